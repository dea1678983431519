//! Estimates how much time really passed between two samples of an entity.
//!
//! In some games the frames' times jitter while the motion is steady. In others the motion follows the times. So the
//! estimate is pulled from the **nominal** step, which the times give, towards the **usual** step. How far is learned
//! from whether fast lanes overshoot their forecasts.

use super::lanes::{FRACTION_BITS, LARGEST_RATIO, ONE};

/// Longer steps count as this long. It is 8 seconds, in microseconds.
const LONGEST_STEP: i64 = 1 << 23;
/// A step is steady if it differs from the usual one and the last by less than this, in microseconds.
const STEADY_WITHIN: i64 = 64;
/// The usual step moves a sixteenth of the way to each nominal step.
const USUAL_SHIFT: u32 = 4;
/// A pull is in 4096ths.
const PULL_BITS: u32 = 12;
pub(super) const FULL_PULL: i32 = 1 << PULL_BITS;

/// What one entity remembers of its time steps.
#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    /// The time of its last row that was not a repeat.
    pub(super) sampled: i64,
    usual: i32,
    /// The estimate of its last step. Zero until it has had one.
    last: i32,
}

/// The time step that leads to a row.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    /// Its estimate over the last one.
    pub(super) ratio: i32,
    /// How much the pull grows for each lane that overshoots.
    pub(super) lesson: i32,
}

impl Step {
    const STEADY: Step = Step { ratio: ONE, lesson: 0 };
}

impl Pace {
    pub(super) fn starting_at(now: i64) -> Self {
        Pace { sampled: now, ..Pace::default() }
    }

    /// Takes the step from the last sample to `now`.
    #[inline(always)]
    pub(super) fn advance(&mut self, now: i64, pull: i32) -> Step {
        let nominal = now - self.sampled;
        self.sampled = now;
        let is_near = |step: i32| (nominal - i64::from(step)).abs() < STEADY_WITHIN;
        if is_near(self.usual) && is_near(self.last) {
            return Step::STEADY;
        }

        let nominal = nominal.clamp(1, LONGEST_STEP) as i32;
        if self.last == 0 {
            (self.usual, self.last) = (nominal, nominal);
            return Step::STEADY;
        }

        let excess = self.usual - nominal;
        let estimate = nominal + ((i64::from(excess) * i64::from(pull)) >> PULL_BITS) as i32;
        let last = self.last as u32;
        let ratio = (((estimate as u32) << FRACTION_BITS) + last / 2) / last;
        // Overshoot means that the step was longer than its estimate. If the usual one is too, it deserves more weight.
        let lesson = (excess.max(-self.usual) << FRACTION_BITS) >> (self.usual | 1).ilog2();

        self.usual += -excess >> USUAL_SHIFT;
        self.last = estimate;
        Step { ratio: ratio.min(LARGEST_RATIO as u32) as i32, lesson }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratios(pull: i32, times: &[i64]) -> Vec<i32> {
        let mut pace = Pace::starting_at(0);
        times.iter().map(|&now| pace.advance(now, pull).ratio).collect()
    }

    #[test]
    fn the_pull_says_whether_to_believe_the_times() {
        let times = [16_667, 33_333, 66_667, 83_333];
        assert_eq!(ratios(0, &times), [256, 256, 512, 128]);
        assert_eq!(ratios(FULL_PULL, &times), [256, 256, 256, 272]);
    }

    #[test]
    fn the_longest_and_shortest_steps_stay_in_range() {
        assert_eq!(ratios(0, &[100, 1 << 40, 1 << 40]), [256, LARGEST_RATIO, 0]);
        assert_eq!(ratios(FULL_PULL, &[1 << 40, 1 << 40, 1 << 41]), [256, 256, 240]);
    }
}
