//! The time step from one frame to the next, coded with a cache of two recent steps.
//!
//! A fixed rate, rounded to microseconds, alternates between two steps in a pattern: 60 Hz gives 16667, 16667, 16666.
//! The cache holds both, and the model learns the pattern. Any other step is coded by [`StepCounts`].

use super::context::context;
use super::model::Model;
use super::range::Coder;
use super::step_counts::{KnownStep, StepCounts};
use crate::LONGEST_SPAN;

/// Longer steps count as this long in prediction. It is 17 seconds, in microseconds.
pub(crate) const LONGEST_STEP: i64 = 1 << 24;

/// A step of more than this many times the pace is a gap.
const GAP_PACES: i64 = 10;
/// In updating the pace, a gap counts as only this many times the pace.
const GAP_COUNTS_AS_PACES: i64 = 2;
/// The pace moves an eighth of the way to each step.
const PACE_SHIFT: i64 = 3;

pub(crate) const CHOICE_BITS: u32 = 2;
/// The context for a choice is the last six.
const HISTORY_BITS: u32 = 6 * CHOICE_BITS;

/// Which cached step a frame has. The numbers are part of the format.
#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Last = 0,
    Other = 1,
    Neither = 2,
}

#[derive(Default)]
pub(crate) struct Clock {
    /// The time since the block's first frame.
    pub(crate) now: i64,
    /// The last step was so long that motion before it says nothing of motion after.
    pub(crate) gap: bool,
    frames: u64,
    /// The moving average of the steps.
    pace: i64,
    last: KnownStep,
    /// The last step that differed from `last`.
    other: KnownStep,
    /// The recent choices, with the latest in the lowest bits.
    history: u32,
    counts: StepCounts,
}

impl Clock {
    /// Starts another block, and keeps the memory.
    pub(crate) fn reset(&mut self) {
        let mut counts = std::mem::take(&mut self.counts);
        counts.reset();
        *self = Clock { counts, ..Clock::default() };
    }

    pub(crate) fn is_first_frame(&self) -> bool {
        self.frames == 1
    }

    /// Codes the step to the next frame. The first frame has none.
    pub(crate) fn code<C: Coder>(&mut self, model: &mut Model<C>, input: i64) -> i64 {
        self.code_with(model, input, |model, history, [last, step], choice| {
            let history = history % (1 << HISTORY_BITS);
            model.flag([context!(StepByHistory, choice, history), context!(StepByValue, last, step)], input == step)
        })
    }

    /// Like [`code`](Self::code), but `code_is_chosen` codes whether the step is one that is cached. It gets the recent
    /// choices, the last step and the cached one, and the choice that it would be.
    #[inline(always)]
    pub(crate) fn code_with<C: Coder>(
        &mut self,
        model: &mut Model<C>,
        input: i64,
        mut code_is_chosen: impl FnMut(&mut Model<C>, u32, [i64; 2], Choice) -> bool,
    ) -> i64 {
        self.frames += 1;
        if self.is_first_frame() {
            return 0;
        }

        let cached = [(Choice::Last, self.last.step), (Choice::Other, self.other.step)];
        let is_chosen = |&(choice, step): &_| code_is_chosen(model, self.history, [self.last.step, step], choice);
        let choice = cached.into_iter().find(is_chosen).map_or(Choice::Neither, |(choice, _)| choice);
        let known = match choice {
            Choice::Last => self.last,
            Choice::Other => self.other,
            Choice::Neither => self.counts.code(model, [self.last, self.other], input),
        };

        self.history = self.history << CHOICE_BITS | choice as u32;
        if known.step != self.last.step {
            self.other = self.last;
            self.last = known;
        }
        self.advance(known.step);
        known.step
    }

    #[inline]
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
    use crate::adaptive::testing::{decoder, encoder, payload};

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
