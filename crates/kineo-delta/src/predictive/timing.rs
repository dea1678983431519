//! Estimates how much time really passed between two samples of an entity.
//!
//! In some games the frames' times jitter while the motion is steady. In others the motion follows the times. So the
//! estimate lies between the **nominal** step, which the times give, and the entity's **pace**, which is a moving
//! average of those. The **steadiness** says where: 0 believes the times, and 4096 believes the pace. It is learned
//! from whether fast lanes overshoot their forecasts.

use super::tuning::STEADINESS_RATE;
use crate::adaptive::clock::LONGEST_STEP;
use crate::adaptive::math::{RATIO_BITS, RATIO_ONE, times_ratio};

const LARGEST_RATIO: i64 = 8 * RATIO_ONE;
/// The pace moves a sixteenth of the way to each nominal step.
const PACE_SHIFT: i64 = 4;

/// What one entity remembers of its time steps.
#[derive(Clone, Copy, Default)]
pub(super) struct Timing {
    /// The time of its last row that was not a repeat.
    pub(super) sampled: i64,
    pace: i64,
    /// The estimate of its last step. Zero until it has had one.
    step: i64,
}

/// The time step that leads to the row being coded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    nominal: i64,
    estimate: i64,
    /// This estimate over the last one, in 4096ths.
    pub(super) ratio: i64,
}

impl Timing {
    pub(super) fn starting_at(now: i64) -> Self {
        Timing { sampled: now, ..Timing::default() }
    }

    /// Estimates the step from the last sample to `now`.
    #[inline(always)]
    pub(super) fn begin_step(&mut self, now: i64, steadiness: i64) -> Step {
        let nominal = (now - self.sampled).clamp(1, LONGEST_STEP);
        if self.step == 0 {
            self.pace = nominal;
            self.step = nominal;
        }
        let estimate = nominal + times_ratio(self.pace - nominal, steadiness);
        let ratio = ((estimate << RATIO_BITS) / self.step).min(LARGEST_RATIO);
        Step { nominal, estimate, ratio }
    }

    /// Learns from a `step` in which the row's lanes had this `overshoot`.
    #[inline(always)]
    pub(super) fn end_step(&mut self, now: i64, step: Step, overshoot: i64, steadiness: &mut i64) {
        // Overshoot means that the step was longer than its estimate. If the pace is too, it deserves more weight.
        let pace_excess = (self.pace - step.nominal).max(-self.pace);
        let gradient = pace_excess * STEADINESS_RATE / self.pace;
        *steadiness = (*steadiness + overshoot * gradient).clamp(0, RATIO_ONE);

        self.pace += (step.nominal - self.pace) >> PACE_SHIFT;
        self.step = step.estimate;
        self.sampled = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_frame_is_believed_in_part_and_less_if_lanes_fall_short() {
        let mut steadiness = RATIO_ONE / 2;
        let mut timing = Timing::starting_at(0);
        let first = timing.begin_step(1000, steadiness);
        assert_eq!(first, Step { nominal: 1000, estimate: 1000, ratio: 4096 });
        timing.end_step(1000, first, 0, &mut steadiness);

        let late = timing.begin_step(2200, steadiness);
        assert_eq!(late, Step { nominal: 1200, estimate: 1100, ratio: 4505 });
        timing.end_step(2200, late, -2, &mut steadiness);
        assert_eq!(steadiness, 2150);
        assert_eq!(timing.pace, 1012);
    }

    #[test]
    fn steps_and_ratios_are_capped() {
        let mut timing = Timing { sampled: 0, pace: 1000, step: 1000 };
        assert_eq!(timing.begin_step(0, 0), Step { nominal: 1, estimate: 1, ratio: 4 });
        assert_eq!(timing.begin_step(1 << 40, 0), Step { nominal: 1 << 24, estimate: 1 << 24, ratio: 32768 });
    }
}
