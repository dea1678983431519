//! Predictive coding of a lane, which is one axis of one entity.
//!
//! For each move, [`Trackers`] predict it from the lane's past, and a [`Filter`] corrects that prediction. Moving
//! averages of past residuals give the scale: how wrong the prediction is likely to be. The move is coded against that
//! forecast, and then everything learns from it.
//!
//! A lane that has not moved for a while is **dormant**. Until it moves, it costs one decision and is not predicted.

use super::filter::{Filter, Hints, Unit};
use super::residual::{self, Forecast, Zero};
use super::tracker::Trackers;
use super::trend::Trend;
use super::tuning::*;
use crate::adaptive::context::context;
use crate::adaptive::history::History;
use crate::adaptive::math::{CELL, GAIN_BITS, LONGEST_MOVE, clamp_abs, lerp, log2_cells, times_gain, times_ratio};
use crate::adaptive::model::Model;
use crate::adaptive::range::Coder;

/// What all entities have taught about one axis.
#[derive(Clone, Copy, Default)]
pub(super) struct AxisModel {
    /// For lanes whose residuals are mostly rounding.
    rounding_filter: Filter,
    /// For the rest.
    motion_filter: Filter,
    /// The scale of a move from an unknown velocity.
    first_scale: i64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    trackers: Trackers,
    /// Moving averages of the size of the residual. They are zero while the velocity is unknown, and only then.
    short_term_size: i64,
    long_term_size: i64,
    /// The trackers' residuals, without the filter's correction, for the last move and for the one before.
    last_residual: i64,
    earlier_residual: i64,
    /// In cells.
    pub(super) last_move: i32,
    /// For each recent sample: did it move?
    moves: History,
}

impl Lane {
    /// Codes a move of `input` cells. `cell` is the position in the row of the cell that moves.
    #[inline(always)]
    pub(super) fn code<C: Coder>(
        &mut self,
        model: &mut Model<C>,
        axis: &mut AxisModel,
        cell: usize,
        row: &mut Trend,
        input: i32,
    ) -> i32 {
        let zero = if self.is_dormant() {
            let is_still = model.expect(DORMANT_PRIOR, [context!(Dormant, cell, row.moves.latest(6))], input == 0);
            if is_still {
                row.moves.push(false);
                return 0;
            }
            Zero::RuledOut
        } else {
            Zero::Possible { history: context!(StillByHistory, cell, row.moves.latest(5), self.moves.latest(4)) }
        };

        // Forecast the move.
        let knows_velocity = self.short_term_size > 0;
        let velocity = times_ratio(self.trackers.velocity, row.step_ratio);
        let tracked = self.trackers.position + velocity;
        let hints = self.hints(row, velocity);
        let is_only_rounding = self.short_term_size <= ROUNDING_ONLY;
        let filter = if is_only_rounding { &mut axis.rounding_filter } else { &mut axis.motion_filter };
        let forecast = Forecast {
            mean: tracked + filter.correction(hints),
            scale: if knows_velocity { self.scale(row, velocity) } else { axis.first_scale },
        };

        // Code it.
        let change = residual::code(model, cell, zero, forecast, input);
        row.moves.push(change != 0);
        self.moves.push(change != 0);
        self.last_move = change;

        // Learn from it.
        let moved = clamp_abs(i64::from(change) * CELL, LONGEST_MOVE);
        if !knows_velocity {
            axis.first_scale = lerp(axis.first_scale, log2_cells(moved.abs() + FIRST_FLOOR), FIRST_RATE);
            row.surprise += FIRST_SURPRISE;
            self.start(moved);
            return change;
        }
        let residual = moved - forecast.mean;
        let size = residual.abs().min(LONGEST_MOVE) + 1;
        row.add_surprise(size, forecast.scale);
        row.add_overshoot(residual, velocity);

        let unit = Unit::of(forecast.scale);
        filter.learn(hints, residual, unit);
        self.earlier_residual = self.last_residual;
        self.last_residual = clamp_abs(moved - tracked, unit.times(RESIDUAL_CAP));
        row.stretch.add(self.last_residual, velocity, unit);
        self.track(moved, size, row.step_ratio);
        change
    }

    /// Carries the lane over to another rotation chart, on which it runs in the direction `sign`.
    pub(super) fn redirect(&mut self, sign: i64) {
        self.trackers.redirect(sign);
        self.last_residual = 0;
        self.earlier_residual = 0;
        // A change of chart counts as a move, so it wakes a dormant lane.
        self.moves.set_latest();
    }

    #[inline(always)]
    fn is_dormant(&self) -> bool {
        self.moves.latest(DORMANT_AFTER) == 0
    }

    /// `velocity` is the trackers', adjusted to this time step.
    #[inline(always)]
    fn hints(&self, row: &Trend, velocity: i64) -> Hints {
        const EIGHTH_SHIFT: i64 = 3;
        Hints {
            last_residual: self.last_residual,
            earlier_residual: self.earlier_residual,
            stretch: row.stretch.extra_distance(velocity),
            disagreement: self.trackers.disagreement(),
            velocity: velocity >> EIGHTH_SHIFT,
        }
    }

    /// Returns the logarithm of the next residual's expected size. `velocity` is as for [`Self::hints`].
    #[inline(always)]
    fn scale(&self, row: &Trend, velocity: i64) -> i64 {
        let speed = self.trackers.velocity.abs().min(SPEED_CAP);
        let step_effect = (velocity - self.trackers.velocity).abs();
        let sum = self.short_term_size * SCALE_PER_SHORT_TERM_SIZE
            + self.long_term_size * SCALE_PER_LONG_TERM_SIZE
            + speed * SCALE_PER_SPEED
            + step_effect * SCALE_PER_STEP_EFFECT
            + self.trackers.disagreement().abs() * SCALE_PER_DISAGREEMENT;
        let size = ((sum >> GAIN_BITS) - ROUNDING).max(LEAST_SCALE);
        log2_cells(size) + times_gain(row.surprise, SCALE_PER_SURPRISE)
    }

    /// Learns from the first move since the velocity was unknown.
    fn start(&mut self, moved: i64) {
        const SIXTEENTH_SHIFT: i64 = 4;
        self.trackers.start(moved);
        self.short_term_size = FIRST_SIZE + (moved.abs() >> SIXTEENTH_SHIFT);
        self.long_term_size = self.short_term_size;
    }

    /// Learns from any later move, whose residual had this `size`.
    #[inline(always)]
    fn track(&mut self, moved: i64, size: i64, step_ratio: i64) {
        let teleported = size > TELEPORT_CELLS * CELL + TELEPORT_SIZES * self.short_term_size;
        if teleported || self.is_dormant() {
            // The old velocity no longer applies. The next move will give a new one.
            *self = Lane { moves: self.moves, ..Lane::default() };
            return;
        }
        self.short_term_size = lerp(self.short_term_size, size, SHORT_TERM_SIZE_RATE);
        self.long_term_size = lerp(self.long_term_size, size, LONG_TERM_SIZE_RATE);
        self.trackers.update(moved, step_ratio);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::math::RATIO_ONE;
    use crate::adaptive::testing::encoder;

    fn after(moves: &[i32]) -> (Lane, AxisModel) {
        let mut model = encoder();
        let mut lane = Lane::default();
        let mut axis = AxisModel::default();
        for &cells in moves {
            let mut row = Trend { step_ratio: RATIO_ONE, ..Trend::default() };
            lane.code(&mut model, &mut axis, 0, &mut row, cells);
        }
        (lane, axis)
    }

    #[test]
    fn the_first_move_becomes_the_velocity() {
        let (lane, axis) = after(&[10]);
        assert_eq!(lane.trackers.velocity, 10 * CELL);
        assert_eq!(lane.short_term_size, 6560);
        assert_eq!(axis.first_scale, 349);
    }

    #[test]
    fn a_teleport_is_not_taken_for_a_velocity() {
        assert_eq!(after(&[10, 5000]).0.trackers.velocity, 0);
        assert_eq!(after(&[10, 5000, -3]).0.trackers.velocity, -3 * CELL);
    }

    #[test]
    fn a_lane_is_dormant_after_thirty_one_still_samples() {
        let mut moves = [0; 32];
        moves[0] = 10;
        assert!(!after(&moves[..31]).0.is_dormant());
        assert!(after(&moves).0.is_dormant());
    }
}
