//! Cells with no geometry: ints and bools.

use super::context::context;
use super::model::Model;
use super::range::Coder;
use super::tables::bucket;

/// What one entity remembers of one discrete cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Rhythm {
    /// Rows since the last change.
    age: u32,
    /// The bucket of the interval that the last change ended.
    interval: u32,
}

impl Rhythm {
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
        self.age = self.age.saturating_add(1);
        let contexts = [
            context!(SameByChanges, cell, changes),
            context!(SameByValue, cell, old, age),
            context!(SameByRhythm, cell, self.interval, age),
        ];
        if model.flag(contexts, wanted == old) {
            return old;
        }
        *self = Rhythm { age: 0, interval: age };
        let contexts = [context!(Jump, cell), context!(JumpByValue, cell, old)];
        old.wrapping_add(model.number(contexts, wanted.wrapping_sub(old).into()) as i32)
    }
}
