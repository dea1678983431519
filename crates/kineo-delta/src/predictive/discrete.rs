//! Cells with no geometry: ints and bools.

use super::context::context;
use super::model::Model;
use super::range::Coder;
use super::tables::bucket;
use super::tuning::{CALM_AFTER, SAME_PRIOR, SAME_TRUST};

/// What one entity remembers of one discrete cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Rhythm {
    /// Rows since the last change.
    age: u32,
    /// The bucket of the interval that the last change ended.
    interval: u32,
}

impl Rhythm {
    /// One flag covers all of a row's calm cells, which costs 0.15% in size and saves up to 8% of the time.
    #[inline(always)]
    pub(super) fn is_calm(&self) -> bool {
        i64::from(self.age) >= CALM_AFTER
    }

    /// Codes the value that follows `old` in `cell`. `changes` says what else changed in the row.
    #[inline(always)]
    pub(super) fn code<C: Coder>(
        &mut self,
        model: &mut Model<C>,
        cell: usize,
        changes: u32,
        old: i32,
        wanted: i32,
    ) -> i32 {
        let age = bucket(self.age);
        self.age += u32::from(!self.is_calm());
        let contexts = [
            context!(SameByChanges, cell, changes),
            context!(SameByValue, cell, old, age),
            context!(SameByRhythm, cell, self.interval, age),
        ];
        if model.decide(SAME_PRIOR, contexts, SAME_TRUST, wanted == old) {
            return old;
        }
        *self = Rhythm { age: 0, interval: age };
        let contexts = [context!(Jump, cell), context!(JumpByValue, cell, old)];
        old.wrapping_add(model.number(contexts, wanted.wrapping_sub(old).into()) as i32)
    }
}
