//! What the lanes already coded in a row say about the next. An entity's axes tend to start, stop and swerve together.

use super::filter::Unit;
use super::tuning::{
    LEAST_SURPRISE, LEAST_SURPRISE_SCALE, STRETCH_DOUBT, STRETCH_RESIDUAL_CAP, STRETCH_SPEED_CAP,
    SURPRISE_KEPT_PER_CELL,
};
use crate::adaptive::history::History;
use crate::adaptive::math::{CELL, RATIO_BITS, RATIO_ONE, clamp_abs, log2_cells, times_gain, times_ratio};

/// In a lane that is no faster than this, rounding hides the effect of the time step.
const LEAST_TELLING_SPEED: i64 = 2 * CELL;

/// Starts afresh for each row, and is updated by each of its lanes in turn.
#[derive(Default)]
pub(super) struct Trend {
    /// The entity's expected time step over its last one, in 4096ths.
    pub(super) step_ratio: i64,
    /// How many fast lanes went further than predicted, less how many fell short.
    pub(super) overshoot: i64,
    /// By how many octaves recent residuals exceeded their scales.
    pub(super) surprise: i64,
    /// For each lane so far: did it move?
    pub(super) moves: History,
    pub(super) stretch: Stretch,
}

impl Trend {
    /// Adds a residual of this `size`, which was forecast at `scale`.
    #[inline(always)]
    pub(super) fn add_surprise(&mut self, size: i64, scale: i64) {
        let excess = log2_cells(size) - scale.max(LEAST_SURPRISE_SCALE);
        self.surprise = times_gain(self.surprise, SURPRISE_KEPT_PER_CELL) + excess.max(LEAST_SURPRISE);
    }

    #[inline(always)]
    pub(super) fn add_overshoot(&mut self, residual: i64, velocity: i64) {
        let is_fast = velocity.abs() > LEAST_TELLING_SPEED;
        self.overshoot += residual.signum() * velocity.signum() * i64::from(is_fast);
    }
}

/// A least-squares estimate of how much longer than expected the entity's time step was.
///
/// If the step was 10% longer, each lane's residual is about 10% of its velocity. So the estimate is the slope of
/// residual against speed, over the row's lanes so far.
#[derive(Default)]
pub(super) struct Stretch {
    /// The sum of speed times residual.
    pull: i64,
    /// The sum of speed squared.
    mass: i64,
}

impl Stretch {
    /// Speeds and residuals are measured in 16ths of their own lane's unit.
    const FRACTION_BITS: i64 = 4;

    #[inline(always)]
    pub(super) fn add(&mut self, residual: i64, velocity: i64, unit: Unit) {
        let speed = clamp_abs(unit.measure(velocity, Stretch::FRACTION_BITS), STRETCH_SPEED_CAP);
        let residual = clamp_abs(unit.measure(residual, Stretch::FRACTION_BITS), STRETCH_RESIDUAL_CAP);
        self.pull += speed * residual;
        self.mass += speed * speed;
    }

    /// Returns how much further a lane of this `velocity` goes in the stretched step.
    #[inline(always)]
    pub(super) fn extra_distance(&self, velocity: i64) -> i64 {
        let slope = (self.pull << RATIO_BITS) / (self.mass + STRETCH_DOUBT);
        times_ratio(velocity, clamp_abs(slope, RATIO_ONE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lane_that_goes_a_tenth_too_far_stretches_the_next_by_nearly_that() {
        let mut stretch = Stretch::default();
        stretch.add(CELL, 10 * CELL, Unit::of(0));
        assert_eq!(stretch.extra_distance(-10 * CELL), -3830);
    }

    #[test]
    fn surprise_rises_with_a_large_residual_and_then_fades() {
        let mut trend = Trend::default();
        trend.add_surprise(4 * CELL, 0);
        assert_eq!(trend.surprise, 512);
        trend.add_surprise(1, 0);
        assert_eq!(trend.surprise, 409);
    }
}
