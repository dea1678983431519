//! A least-mean-squares (LMS) filter that corrects the trackers' prediction.
//!
//! The correction is a weighted sum of a few inputs, called hints. All entities share the weights for an axis, so they
//! learn how things move in this particular game.

use super::tuning::{
    DISAGREEMENT_WEIGHT, EARLIER_RESIDUAL_WEIGHT, ERROR_CAP, FILTER_RATE, HINT_CAP, LAST_RESIDUAL_WEIGHT,
    STRETCH_WEIGHT, VELOCITY_WEIGHT,
};
use crate::adaptive::math::{CELL_BITS, GAIN_BITS, LOG_BITS, clamp_abs, shift_rounded};

const HINTS: usize = 5;
/// Weights are in 65536ths, from -2 to 2.
const WEIGHT_BITS: i64 = 16;
const LARGEST_WEIGHT: i64 = 2 << WEIGHT_BITS;
/// In learning, residuals and hints are measured in 64ths of the [`Unit`].
const LEARNING_BITS: i64 = 6;
/// Brings the product of a residual, a hint and the rate to the units of a weight.
const STEP_SHIFT: i64 = 12;

/// The filter's inputs.
#[derive(Clone, Copy)]
pub(super) struct Hints {
    /// The trackers' residuals for the last move, and for the one before.
    pub(super) last_residual: i64,
    pub(super) earlier_residual: i64,
    /// How much further the lane would go, if its time step were stretched as the row's other lanes suggest.
    pub(super) stretch: i64,
    /// The difference between the trackers' velocities.
    pub(super) disagreement: i64,
    /// An eighth of the velocity.
    pub(super) velocity: i64,
}

impl Hints {
    #[inline(always)]
    fn to_array(self) -> [i64; HINTS] {
        [self.last_residual, self.earlier_residual, self.stretch, self.disagreement, self.velocity]
    }
}

/// A forecast's scale, rounded down to a power of two. Measuring in it makes learning alike at any speed.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    bits: i64,
}

impl Unit {
    /// From half a cell to the longest move.
    const LEAST_BITS: i64 = 11;
    const MOST_BITS: i64 = 29;

    #[inline(always)]
    pub(super) fn of(scale: i64) -> Self {
        let bits = (scale >> LOG_BITS) + CELL_BITS;
        Unit { bits: bits.clamp(Unit::LEAST_BITS, Unit::MOST_BITS) }
    }

    /// Returns `distance` as a number of units, with so many bits of fraction.
    #[inline(always)]
    pub(super) fn measure(self, distance: i64, fraction_bits: i64) -> i64 {
        (distance << fraction_bits) >> self.bits
    }

    /// Returns the distance of `count` units.
    #[inline(always)]
    pub(super) fn times(self, count: i64) -> i64 {
        count << self.bits
    }
}

#[derive(Clone, Copy)]
pub(super) struct Filter {
    /// In the order of [`Hints::to_array`].
    weights: [i64; HINTS],
}

impl Default for Filter {
    fn default() -> Self {
        let weights = Hints {
            last_residual: LAST_RESIDUAL_WEIGHT,
            earlier_residual: EARLIER_RESIDUAL_WEIGHT,
            stretch: STRETCH_WEIGHT,
            disagreement: DISAGREEMENT_WEIGHT,
            velocity: VELOCITY_WEIGHT,
        };
        Filter { weights: weights.to_array().map(|weight| weight << (WEIGHT_BITS - GAIN_BITS)) }
    }
}

impl Filter {
    /// Returns what to add to the trackers' prediction.
    #[inline(always)]
    pub(super) fn correction(&self, hints: Hints) -> i64 {
        let hints = hints.to_array();
        let sum: i64 = (0..HINTS).map(|i| hints[i] * self.weights[i]).sum();
        sum >> WEIGHT_BITS
    }

    /// Moves each weight in the direction that would have made the `residual` smaller.
    #[inline(always)]
    pub(super) fn learn(&mut self, hints: Hints, residual: i64, unit: Unit) {
        // The caps stop one outlier from undoing what has been learned.
        let error = clamp_abs(unit.measure(residual, LEARNING_BITS), ERROR_CAP) * FILTER_RATE;
        for (weight, hint) in self.weights.iter_mut().zip(hints.to_array()) {
            let hint = clamp_abs(unit.measure(hint, LEARNING_BITS), HINT_CAP);
            let step = shift_rounded(error * hint, STEP_SHIFT);
            *weight = clamp_abs(*weight + step, LARGEST_WEIGHT);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::math::CELL;

    const NO_HINTS: Hints = Hints { last_residual: 0, earlier_residual: 0, stretch: 0, disagreement: 0, velocity: 0 };

    #[test]
    fn the_correction_is_a_weighted_sum() {
        let filter = Filter::default();
        assert_eq!(filter.correction(Hints { last_residual: CELL, ..NO_HINTS }), 224);
        assert_eq!(filter.correction(Hints { last_residual: CELL, stretch: -CELL, ..NO_HINTS }), 224 - 1488);
    }

    #[test]
    fn a_hint_that_agrees_with_the_residual_gains_weight() {
        let mut filter = Filter::default();
        filter.learn(Hints { last_residual: CELL, ..NO_HINTS }, CELL, Unit::of(0));
        assert_eq!(filter.weights, [3584 + 267, -768, 23808, -1280, -1280]);
    }

    #[test]
    fn an_outlier_moves_a_weight_only_so_far() {
        let mut filter = Filter::default();
        filter.learn(Hints { earlier_residual: -1000 * CELL, ..NO_HINTS }, 1000 * CELL, Unit::of(0));
        assert_eq!(filter.weights, [3584, -768 - 2070, 23808, -1280, -1280]);
    }
}
