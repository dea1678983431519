//! Quick decisions, each of which learns in one hashed context.
//!
//! A counter holds the running mean of its decisions. That is less exact than the
//! [`Model`](crate::adaptive::model::Model), and takes a third of the time.

use std::hint::select_unpredictable;

use super::tuning::OFTEN;
use crate::adaptive::context::Context;
use crate::adaptive::model::table_of;
use crate::adaptive::range::Coder;

const INDEX_BITS: u32 = 14;
const COUNTERS: usize = 1 << INDEX_BITS;

/// The probability of a decision that could go either way.
pub(super) const EVEN: u16 = 1 << 15;

/// Rates are in 32768ths.
const RATE_BITS: u32 = 15;
/// A counter stops counting at this many decisions, so that it never stops learning.
const MOST_SEEN: usize = 255;
/// For each number of decisions so far: how far the probability moves towards the next, and the number after that.
static LESSONS: [(u16, u16); MOST_SEEN + 1] = {
    let mut lessons = [(0, 0); MOST_SEEN + 1];
    let mut seen = 0;
    while seen <= MOST_SEEN {
        let next = if seen < MOST_SEEN { seen + 1 } else { seen };
        lessons[seen] = (((1 << RATE_BITS) / (seen + 2)) as u16, next as u16);
        seen += 1;
    }
    lessons
};

/// A count is coded in strides of 4, then 2, then 1, and is at most this.
const LONG_STRIDE: u32 = 4;
const LARGEST_COUNT: u32 = 31;

/// Its two halves are the same size, so that a table of them can be cleared quickly.
#[derive(Clone, Copy, Default)]
struct Counter {
    /// Of `true`, in 65536ths. It means nothing until a decision has been seen.
    probability: u16,
    seen: u16,
}

pub(super) struct Counters(Box<[Counter; COUNTERS]>);

impl Counters {
    pub(super) fn new() -> Self {
        Counters(table_of(Counter::default()))
    }

    pub(super) fn forget(&mut self) {
        self.0.fill(Counter::default());
    }

    /// Codes one decision, whose probability is `chance` until its context has been seen.
    ///
    /// Rounding lets a probability come much nearer to 0 than to 1, so the usual answer should be `false`.
    // One shared copy makes the WebAssembly smaller.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(super) fn bit<C: Coder>(&mut self, coder: &mut C, chance: u16, context: Context, input: bool) -> bool {
        let counter = &mut self.0[(context.hash() >> (u32::BITS - INDEX_BITS)) as usize];
        let probability = i32::from(select_unpredictable(counter.seen == 0, chance, counter.probability));
        let bit = coder.bit(probability as u32, input);

        let goal = if bit { i32::from(u16::MAX) } else { 1 };
        let (rate, seen) = LESSONS[usize::from(counter.seen as u8)];
        let change = ((goal - probability) * i32::from(rate)) >> RATE_BITS;
        *counter = Counter { probability: (probability + change) as u16, seen };
        bit
    }

    /// Codes the position of a number's top bit, which is from 0 to 31.
    #[inline(never)]
    pub(super) fn top_bit<C: Coder>(&mut self, coder: &mut C, context: Context, input: u32) -> u32 {
        let input_top = input.checked_ilog2().unwrap_or(0);
        // Each decision asks whether the position is at least some number, and no two ask of the same one.
        let mut reaches = |chance, least: u32| self.bit(coder, chance, context.with(least), input_top >= least);

        let mut top = 0;
        while top + LONG_STRIDE <= LARGEST_COUNT && reaches(OFTEN, top + LONG_STRIDE) {
            top += LONG_STRIDE;
        }
        top += 2 * u32::from(reaches(EVEN, top + 2));
        top + u32::from(reaches(EVEN, top + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::context::context;
    use crate::adaptive::range::RangeEncoder;

    #[test]
    fn a_probability_never_becomes_certain() {
        for (answer, last) in [(false, 1), (true, 65_330)] {
            let mut counters = Counters::new();
            let mut coder = RangeEncoder::default();
            for _ in 0..10_000 {
                counters.bit(&mut coder, EVEN, context!(Guess), answer);
            }
            let used: Vec<_> = counters.0.iter().filter(|counter| counter.seen > 0).collect();
            assert_eq!((used.len(), used[0].probability), (1, last));
        }
    }
}
