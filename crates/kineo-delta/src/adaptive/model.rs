//! The probability model behind every binary decision: online logistic regression over hashed contexts.
//!
//! A decision's log-odds are the caller's prior plus one learned offset for each context. After the decision, each of
//! those offsets takes a gradient step. A context that has not been seen adds nothing and learns fastest, which matters
//! because every block starts from scratch.
//!
//! A context's learning rate is the product of two things:
//!
//! - its **trust**, a constant that the caller passes, in 16ths;
//! - its **doubt**, which starts at 1 and falls as the context gathers evidence, in 65536ths.

use super::context::Context;
use super::logistic::probability;
use super::math::{PROBABILITY_BITS, PROBABILITY_ONE, clamp_abs, shift_rounded};
use super::range::Coder;
use super::tuning::{CURVATURE, FIRST_CONTEXT_TRUST, OTHER_CONTEXT_TRUST, SETTLED};

const INDEX_BITS: u32 = 15;
const ENTRIES: usize = 1 << INDEX_BITS;

/// Offsets have this many more bits of fraction than log-odds, so that small steps add up.
const OFFSET_EXTRA_BITS: i64 = 3;
const TRUST_BITS: i64 = 4;

/// The log-odds of a probability of one half.
pub(crate) const EVEN_ODDS: i64 = 0;

/// What has been learned about one context. Contexts whose hashes collide share it.
#[derive(Clone, Copy, Default)]
struct Entry {
    offset: i16,
    /// The complement of the doubt, so that a new table is all zeros, which is quick to fill.
    certainty: u16,
}

impl Entry {
    /// Returns the entry after a decision whose probability was wrong by `error`, and had this `variance`.
    #[inline(always)]
    fn updated(self, trust: i64, error: i64, variance: i64) -> Entry {
        // These bring each product back to the units of its result.
        const STEP_SHIFT: i64 = 21;
        const EVIDENCE_SHIFT: i64 = 14;
        const DOUBT_SHIFT: i64 = 24;

        let doubt = i64::from(!self.certainty);
        let rate = (doubt * trust) >> TRUST_BITS;
        let offset = i64::from(self.offset) + shift_rounded(rate * error, STEP_SHIFT);
        // A decision that could have gone either way is the best evidence.
        let evidence = (rate * variance) >> EVIDENCE_SHIFT;
        let doubt = doubt - shift_rounded(doubt * evidence * CURVATURE, DOUBT_SHIFT);
        Entry { offset: clamp_abs(offset, i16::MAX.into()) as i16, certainty: !(doubt as u16) }
    }
}

/// Returns a table on the heap. `Box::new` would fill it on the stack, and then copy it.
pub(crate) fn table_of<T: Clone, const N: usize>(entry: T) -> Box<[T; N]> {
    vec![entry; N].try_into().unwrap_or_else(|_| unreachable!("the lengths are equal"))
}

pub(crate) struct Model<C> {
    pub(crate) coder: C,
    entries: Box<[Entry; ENTRIES]>,
}

impl<C: Coder> Model<C> {
    pub(crate) fn new(coder: C) -> Self {
        Model { coder, entries: table_of(Entry::default()) }
    }

    /// Forgets all that has been learned. The coder is left as it is.
    pub(crate) fn forget(&mut self) {
        self.entries.fill(Entry::default());
    }

    /// Codes one decision, starting from the log-odds `prior`, and learns from it. Each context has its own trust.
    // One shared copy makes the WebAssembly 4 KB smaller gzipped, and no slower.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn decide<const N: usize>(
        &mut self,
        prior: i64,
        contexts: [Context; N],
        trusts: [i64; N],
        input: bool,
    ) -> bool {
        let indices = contexts.map(|context| (context.hash() >> (u32::BITS - INDEX_BITS)) as usize);
        // Every entry is read before any is written. Two contexts may share one, and the format depends on this order.
        let entries = indices.map(|index| self.entries[index]);
        let offsets: i64 = entries.iter().map(|entry| i64::from(entry.offset)).sum();
        let probability = probability(prior + (offsets >> OFFSET_EXTRA_BITS));
        let bit = self.coder.bit(probability as u32, input);

        let error = i64::from(bit) * PROBABILITY_ONE - probability;
        if error.abs() > SETTLED {
            let variance = (probability * (PROBABILITY_ONE - probability)) >> PROBABILITY_BITS;
            for i in 0..N {
                self.entries[indices[i]] = entries[i].updated(trusts[i], error, variance);
            }
        }
        bit
    }

    /// Codes a decision with the usual trusts. The first context should be the most general.
    #[inline(always)]
    pub(crate) fn expect<const N: usize>(&mut self, prior: i64, contexts: [Context; N], input: bool) -> bool {
        let trusts = std::array::from_fn(|i| if i == 0 { FIRST_CONTEXT_TRUST } else { OTHER_CONTEXT_TRUST });
        self.decide(prior, contexts, trusts, input)
    }

    /// Codes a decision with the usual trusts, starting from even odds.
    #[inline(always)]
    pub(crate) fn flag<const N: usize>(&mut self, contexts: [Context; N], input: bool) -> bool {
        self.expect(EVEN_ODDS, contexts, input)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::context::context;
    use crate::adaptive::testing::encoder;

    const CONTEXT: Context = context!(Sleeps);

    fn offset_and_doubt<C>(model: &Model<C>) -> (i16, u16) {
        let entry = model.entries[CONTEXT.hash() as usize >> 17];
        (entry.offset, !entry.certainty)
    }

    #[test]
    fn a_context_follows_its_outcomes_and_loses_doubt() {
        let mut model = encoder();
        for (bit, expected) in [(true, (2865, 51136)), (true, (4107, 44124)), (false, (998, 39972))] {
            model.flag([CONTEXT], bit);
            assert_eq!(offset_and_doubt(&model), expected);
        }
    }

    #[test]
    fn a_confident_and_right_decision_teaches_nothing() {
        let mut model = encoder();
        model.expect(3000, [CONTEXT], true);
        assert_eq!(offset_and_doubt(&model), (0, 65535));
    }

    #[test]
    fn of_two_contexts_that_share_an_entry_only_the_last_updates_it() {
        let mut model = encoder();
        model.decide(EVEN_ODDS, [CONTEXT, CONTEXT], [45, 16], true);
        assert_eq!(offset_and_doubt(&model), (1019, 60415));
    }
}
