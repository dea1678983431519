//! A pair of alpha-beta-gamma filters that estimate the position and velocity of one lane.
//!
//! The fast tracker follows sharp turns. The slow one averages out rounding. They are blended, and the one whose recent
//! error is smaller counts for more.

use super::tuning::{
    BLEND_PER_OCTAVE, BLEND_WHEN_EQUAL, ERROR_FLOOR, ERROR_RATE, FAST_ACCELERATION_KEPT, FAST_ALPHA, FAST_BETA,
    FAST_GAMMA, FAST_SMALL_RESIDUAL, FAST_WIDE_BETA, SLOW_ACCELERATION_KEPT, SLOW_ALPHA, SLOW_BETA, SLOW_GAMMA,
    SLOW_SMALL_RESIDUAL, SLOW_WIDE_BETA,
};
use crate::adaptive::math::{
    GAIN_BITS, GAIN_ONE, LONGEST_MOVE, clamp_abs, lerp, log2, shift_rounded, times_gain, times_ratio,
};

/// How strongly a tracker reacts to a residual.
struct Gains {
    /// A residual up to this size may be only rounding. The part beyond it is real, and corrects the position in full.
    small_residual: i64,
    /// The share of the small part that corrects the position.
    alpha: i64,
    /// The share of the small part that corrects the velocity.
    beta: i64,
    /// The share of the part beyond that corrects the velocity.
    wide_beta: i64,
    /// The share of the whole residual that corrects the acceleration.
    gamma: i64,
    /// The share of the acceleration that lasts to the next step.
    acceleration_kept: i64,
}

const FAST: Gains = Gains {
    small_residual: FAST_SMALL_RESIDUAL,
    alpha: FAST_ALPHA,
    beta: FAST_BETA,
    wide_beta: FAST_WIDE_BETA,
    gamma: FAST_GAMMA,
    acceleration_kept: FAST_ACCELERATION_KEPT,
};

const SLOW: Gains = Gains {
    small_residual: SLOW_SMALL_RESIDUAL,
    alpha: SLOW_ALPHA,
    beta: SLOW_BETA,
    wide_beta: SLOW_WIDE_BETA,
    gamma: SLOW_GAMMA,
    acceleration_kept: SLOW_ACCELERATION_KEPT,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Tracker {
    /// Relative to the last cell.
    position: i64,
    /// The unit of time is the last step.
    velocity: i64,
    acceleration: i64,
    /// The moving average of the size of its residuals.
    error: i64,
}

impl Tracker {
    #[inline(always)]
    fn update(&mut self, gains: &Gains, moved: i64, step_ratio: i64) {
        let velocity = times_ratio(self.velocity, step_ratio);
        let residual = moved - self.position - velocity;
        let small_part = clamp_abs(residual, gains.small_residual);
        let wide_part = residual - small_part;

        // The position is now relative to the new cell, so it is whatever was left uncorrected.
        self.position = times_gain(small_part, gains.alpha - GAIN_ONE);
        let acceleration = self.acceleration * gains.acceleration_kept + residual * gains.gamma;
        self.acceleration = shift_rounded(acceleration, GAIN_BITS);
        let correction = shift_rounded(small_part * gains.beta + wide_part * gains.wide_beta, GAIN_BITS);
        self.velocity = clamp_abs(velocity + self.acceleration + correction, LONGEST_MOVE);
        self.error = lerp(self.error, residual.abs(), ERROR_RATE);
    }

    fn redirect(&mut self, sign: i64) {
        self.position = 0;
        self.velocity *= sign;
        self.acceleration *= sign;
    }
}

/// Both trackers, and their blend.
#[derive(Clone, Copy, Default)]
pub(super) struct Trackers {
    fast: Tracker,
    slow: Tracker,
    pub(super) position: i64,
    pub(super) velocity: i64,
}

impl Trackers {
    /// Takes a lane's first move for its velocity.
    pub(super) fn start(&mut self, moved: i64) {
        self.fast = Tracker { velocity: moved, ..Tracker::default() };
        self.slow = self.fast;
        self.velocity = moved;
    }

    /// Learns from a move, over a time step that is `step_ratio` times the last.
    #[inline(always)]
    pub(super) fn update(&mut self, moved: i64, step_ratio: i64) {
        self.fast.update(&FAST, moved, step_ratio);
        self.slow.update(&SLOW, moved, step_ratio);
        self.blend();
    }

    /// Keeps the motion, multiplied by `sign`, and forgets the position.
    pub(super) fn redirect(&mut self, sign: i64) {
        self.fast.redirect(sign);
        self.slow.redirect(sign);
        self.blend();
    }

    /// Returns the fast tracker's velocity less the slow one's.
    #[inline(always)]
    pub(super) fn disagreement(&self) -> i64 {
        self.fast.velocity - self.slow.velocity
    }

    #[inline(always)]
    fn blend(&mut self) {
        let fast_lead = log2(self.slow.error + ERROR_FLOOR) - log2(self.fast.error + ERROR_FLOOR);
        let fast_share = (BLEND_WHEN_EQUAL + times_gain(fast_lead, BLEND_PER_OCTAVE)).clamp(0, GAIN_ONE);
        self.position = lerp(self.slow.position, self.fast.position, fast_share);
        self.velocity = lerp(self.slow.velocity, self.fast.velocity, fast_share);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::math::{CELL, RATIO_ONE};

    /// Trackers that have seen moves of 10 and 11 cells.
    fn speeding_up() -> Trackers {
        let mut trackers = Trackers::default();
        trackers.start(10 * CELL);
        trackers.update(11 * CELL, RATIO_ONE);
        trackers
    }

    #[test]
    fn the_fast_tracker_reacts_more_than_the_slow() {
        let trackers = speeding_up();
        assert_eq!(trackers.fast, Tracker { position: -416, velocity: 43376, acceleration: 960, error: 480 });
        assert_eq!(trackers.slow, Tracker { position: -2084, velocity: 41870, acceleration: 48, error: 480 });
        assert_eq!((trackers.position, trackers.velocity), (-833, 42999));
    }

    #[test]
    fn a_longer_step_scales_the_velocity() {
        let mut trackers = speeding_up();
        trackers.update(30 * CELL, 2 * RATIO_ONE);
        assert_eq!(trackers.fast, Tracker { position: -427, velocity: 128_745, acceleration: 9420, error: 4706 });
        assert_eq!((trackers.position, trackers.velocity), (-732, 123_906));
    }

    #[test]
    fn redirecting_reverses_the_motion_and_forgets_the_position() {
        let mut trackers = speeding_up();
        trackers.redirect(-1);
        assert_eq!(trackers.fast, Tracker { position: 0, velocity: -43376, acceleration: -960, error: 480 });
        assert_eq!((trackers.position, trackers.velocity), (0, -43000));
    }
}
