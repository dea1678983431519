//! The time step from one frame to the next, coded with a cache of two recent steps.
//!
//! A fixed rate, rounded to microseconds, alternates between two steps in a pattern: 60 Hz gives 16667, 16667, 16666.
//! The cache holds both, and the model learns the pattern. Any other step is coded by [`StepCounts`].

use super::context::context;
use super::model::Model;
use super::range::Coder;
use super::step_counts::StepCounts;
use crate::LONGEST_SPAN;

/// Longer steps count as this long in prediction. It is 17 seconds, in microseconds.
pub(super) const LONGEST_STEP: i64 = 1 << 24;

/// A step of more than this many times the pace is a gap.
const GAP_PACES: i64 = 10;
/// In updating the pace, a gap counts as only this many times the pace.
const GAP_COUNTS_AS_PACES: i64 = 2;
/// The pace moves an eighth of the way to each step.
const PACE_SHIFT: i64 = 3;

const CHOICE_BITS: u32 = 2;
/// The context for a choice is the last six.
const HISTORY_BITS: u32 = 6 * CHOICE_BITS;

/// Which cached step a frame has. The numbers are part of the format.
#[derive(Clone, Copy)]
enum Choice {
    Last = 0,
    Other = 1,
    Neither = 2,
}

#[derive(Default)]
pub(super) struct Clock {
    /// The time since the block's first frame.
    pub(super) now: i64,
    /// The last step was so long that motion before it says nothing of motion after.
    pub(super) gap: bool,
    frames: u64,
    /// The moving average of the steps.
    pace: i64,
    last_step: i64,
    /// The last step that differed from `last_step`.
    other_step: i64,
    /// The recent choices, with the latest in the lowest bits.
    history: u32,
    counts: StepCounts,
}

impl Clock {
    /// Starts another block, and keeps the memory.
    pub(super) fn reset(&mut self) {
        let mut counts = std::mem::take(&mut self.counts);
        counts.reset();
        *self = Clock { counts, ..Clock::default() };
    }

    pub(super) fn is_first_frame(&self) -> bool {
        self.frames == 1
    }

    /// Codes the step to the next frame. The first frame has none.
    pub(super) fn code<C: Coder>(&mut self, model: &mut Model<C>, input: i64) -> i64 {
        self.frames += 1;
        if self.is_first_frame() {
            return 0;
        }
        let choice = self.code_choice(model, input);
        let step = match choice {
            Choice::Last => self.last_step,
            Choice::Other => self.other_step,
            Choice::Neither => self.counts.code(model, [self.last_step, self.other_step], input),
        };
        self.history = self.history << CHOICE_BITS | choice as u32;
        if step != self.last_step {
            self.other_step = self.last_step;
            self.last_step = step;
        }
        self.advance(step);
        step
    }

    fn code_choice<C: Coder>(&self, model: &mut Model<C>, input: i64) -> Choice {
        let history = self.history % (1 << HISTORY_BITS);
        for (choice, step) in [(Choice::Last, self.last_step), (Choice::Other, self.other_step)] {
            let contexts = [context!(StepByHistory, choice, history), context!(StepByValue, self.last_step, step)];
            let is_chosen = model.flag(contexts, input == step);
            if is_chosen {
                return choice;
            }
        }
        Choice::Neither
    }

    fn advance(&mut self, step: i64) {
        // A damaged payload may give any step. The clamp keeps the arithmetic in range until the caller refuses it.
        self.now = (self.now + step).clamp(0, LONGEST_SPAN);

        let is_first_step = self.frames == 2;
        self.gap = !is_first_step && step > GAP_PACES * self.pace;
        let usual = if self.gap { GAP_COUNTS_AS_PACES * self.pace } else { step };
        let usual = usual.clamp(1, LONGEST_STEP);
        if is_first_step {
            self.pace = usual;
        } else {
            self.pace += (usual - self.pace) >> PACE_SHIFT;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::predictive::testing::{decoder, encoder, payload};

    /// Returns the clock after a first frame and then these steps, and the payload.
    fn encoded(steps: &[i64]) -> (Clock, Vec<u8>) {
        let mut model = encoder();
        let mut clock = Clock::default();
        clock.code(&mut model, 0);
        for &step in steps {
            clock.code(&mut model, step);
        }
        (clock, payload(&model.coder))
    }

    fn check(steps: &[i64], bytes: &[u8]) {
        assert_eq!(encoded(steps).1, bytes);
        let mut model = decoder(bytes);
        let mut clock = Clock::default();
        assert_eq!(clock.code(&mut model, 0), 0);
        for &step in steps {
            assert_eq!(clock.code(&mut model, 0), step);
        }
    }

    #[test]
    fn a_second_at_sixty_hertz_takes_eight_bytes() {
        check(&[16667, 16667, 16666].repeat(20), &[0xAF, 0xF7, 0x3D, 0x9A, 0xA0, 0xAE, 0x8B, 0x27]);
    }

    #[test]
    fn steps_that_have_left_the_cache_are_coded_by_count() {
        check(&[10, 20, 30, 10, 20, 30], &[0xD4, 0x08, 0x0B, 0xC7, 0x2E]);
    }

    #[test]
    fn a_gap_is_over_ten_paces_and_counts_as_two() {
        let gap_and_pace = |steps| {
            let (clock, _) = encoded(steps);
            (clock.gap, clock.pace)
        };
        assert_eq!(gap_and_pace(&[5000]), (false, 5000));
        assert_eq!(gap_and_pace(&[100, 1000]), (false, 212));
        assert_eq!(gap_and_pace(&[100, 1001]), (true, 112));
    }
}
