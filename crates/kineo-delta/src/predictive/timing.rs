//! Estimates how much time really passed between two samples of an entity.
//!
//! In some games the frames' times jitter while the motion is steady. In others the motion follows the times. So the
//! estimate lies between the **nominal** step, which the times give, and the entity's **pace**, which is a moving
//! average of those. The **steadiness** says where: 0 believes the times, and 4096 believes the pace. It is learned from
//! whether fast lanes overshoot their forecasts.

use super::clock::LONGEST_STEP;
use super::math::{RATIO_BITS, RATIO_ONE, times_ratio};
use super::tuning::STEADINESS_RATE;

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
