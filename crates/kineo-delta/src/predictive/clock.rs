//! The time from one frame to the next.
//!
//! Fixed rates rounded to microseconds alternate between two steps in a pattern. Uneven rates reuse a set of exact
//! steps, which are coded by how often each has come.

use super::context::context;
use super::model::Model;
use super::range::Coder;

/// Longer steps count as this long for prediction. 17 seconds.
pub(super) const LONGEST_STEP: i64 = 1 << 24;

const MOST_STEPS: usize = 192;
/// Counts are halved once they add up to more.
const MOST_COUNTED: u32 = 1 << 13;

#[derive(Default)]
pub(super) struct Clock {
    /// Since the block's first frame.
    pub(super) now: i64,
    /// The last step was so long that motion before it says nothing of motion after.
    pub(super) gap: bool,
    frames: u64,
    /// The usual step.
    pace: i64,
    /// The last step, and the last one that differed from it.
    known: [i64; 2],
    /// Two bits per recent frame: which of `known` it used, if either.
    history: u32,
    /// The first different steps, and how often each was coded by its count.
    counts: Vec<(i64, u32)>,
    /// How often a step was none of those.
    novel: u32,
}

impl Clock {
    pub(super) fn reset(&mut self) {
        self.counts.clear();
        *self = Clock { counts: std::mem::take(&mut self.counts), ..Clock::default() };
    }

    /// Codes the step to the next frame. The first frame has none.
    pub(super) fn code<C: Coder>(&mut self, model: &mut Model<C>, wanted: i64) -> i64 {
        self.frames += 1;
        if self.frames == 1 {
            return 0;
        }
        let [last, other] = self.known;
        let choice = (0..2).find(|&i| {
            let contexts =
                [context!(StepByHistory, i, self.history % 4096), context!(StepByValue, last, self.known[i])];
            model.flag(contexts, wanted == self.known[i])
        });
        let step = choice.map_or_else(|| self.code_by_count(model, wanted), |i| [last, other][i]);
        self.known = [step, if step == last { other } else { last }];
        self.history = self.history << 2 | choice.unwrap_or(2) as u32;

        self.now = (self.now + step).clamp(0, crate::LONGEST_SPAN);
        self.gap = self.frames > 2 && step > 10 * self.pace;
        let usual = if self.gap { 2 * self.pace } else { step }.clamp(1, LONGEST_STEP);
        self.pace = if self.frames == 2 { usual } else { self.pace + ((usual - self.pace) >> 3) };
        step
    }

    /// Codes a step that is neither of the two known ones.
    fn code_by_count<C: Coder>(&mut self, model: &mut Model<C>, wanted: i64) -> i64 {
        let known = self.known;
        let weight = |&(step, count): &(i64, u32)| if known.contains(&step) { 0 } else { count };
        let listed: u32 = self.counts.iter().map(weight).sum();
        let total = listed + self.novel / 2 + 1;
        let (target, mut start) = (model.coder.peek(total), 0);
        let found = self.counts.iter().position(|entry| {
            let here = if C::ENCODING { entry.0 == wanted } else { target < start + weight(entry) };
            start += if here { 0 } else { weight(entry) };
            here
        });
        model.coder.narrow(start, found.map_or(total - listed, |at| self.counts[at].1), total);

        if total > MOST_COUNTED {
            self.novel /= 2;
            self.counts.iter_mut().for_each(|(_, count)| *count = count.div_ceil(2));
        }
        if let Some(at) = found {
            self.counts[at].1 += 1;
            return self.counts[at].0;
        }
        let step = model.number([context!(NewStep)], wanted);
        self.novel += 1;
        if self.counts.len() < MOST_STEPS {
            self.counts.push((step, 1));
        }
        step
    }

    pub(super) fn is_first_frame(&self) -> bool {
        self.frames == 1
    }
}
