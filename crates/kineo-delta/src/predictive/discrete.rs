//! Context modelling of cells that change in jumps: integers, enums and booleans.
//!
//! A cell is coded as up to three things: whether it is the same; if not, whether it is an **echo**, which changes by
//! as much as last time; and if not, its new bits. A cell that has not changed for a long time is **calm**.

use super::entity::EntityState;
use super::tuning::{
    BIT_BY_DISTANCE_TRUST, BIT_BY_PREFIX_TRUST, BIT_BY_VALUE_TRUST, CALM_AFTER, CALM_PRIOR, ECHO_BY_JUMP_TRUST,
    ECHO_BY_VALUE_TRUST, ECHO_PRIOR, SAME_BY_CHANGES_TRUST, SAME_BY_RHYTHM_TRUST, SAME_BY_VALUE_TRUST, SAME_PRIOR,
};
use crate::adaptive::context::context;
use crate::adaptive::history::History;
use crate::adaptive::math::bucket;
use crate::adaptive::model::{EVEN_ODDS, Model};
use crate::adaptive::range::Coder;
use crate::{Layout, Shape};

/// The position of a cell's highest bit.
const HIGHEST_BIT: i64 = 31;

/// A discrete field's cell, or the low half of a wide field.
#[derive(Clone, Copy)]
pub(super) struct DiscreteCell {
    pub(super) field: usize,
    pub(super) cell: usize,
}

/// Returns the discrete cells of a row.
pub(super) fn cells(shape: &Shape) -> Vec<DiscreteCell> {
    let mut cells = Vec::new();
    for (field, (layout, cell)) in shape.fields().enumerate() {
        match layout {
            Layout::Discrete | Layout::Wide => cells.push(DiscreteCell { field, cell }),
            Layout::Smooth { .. } | Layout::Wrapping { .. } | Layout::Rotation | Layout::Blob => {}
        }
    }
    cells
}

/// Codes all the discrete cells of a row. `situation` is a context for what is already known about the row.
#[inline(always)]
pub(super) fn code_all<C: Coder>(
    model: &mut Model<C>,
    discrete_cells: &[DiscreteCell],
    state: &mut EntityState,
    situation: u32,
    input: &[i32],
) {
    let skip_calm = code_all_calm_same(model, discrete_cells, state, situation, input);
    // A hash of the situation and of the cells that have changed so far, because changes tend to come together.
    let mut changes = situation;
    for (&DiscreteCell { field, cell }, rhythm) in discrete_cells.iter().zip(state.rhythms.iter_mut()) {
        if skip_calm && rhythm.is_calm() {
            continue;
        }
        model.coder.set_field(Some(field));
        let old = state.cells[cell];
        let new = rhythm.code(model, cell, changes, old, input[cell]);
        if new != old {
            state.cells[cell] = new;
            state.entity.idle = 0;
            changes = context!(SameByChanges, changes, cell).hash();
        }
    }
}

/// Codes whether a row has calm cells and all of them are unchanged. One decision for them all costs 0.15% in size, and
/// saves up to 8% of the time.
#[inline(always)]
fn code_all_calm_same<C: Coder>(
    model: &mut Model<C>,
    discrete_cells: &[DiscreteCell],
    state: &EntityState,
    situation: u32,
    input: &[i32],
) -> bool {
    let calm_cells = || discrete_cells.iter().zip(state.rhythms.iter()).filter(|(_, rhythm)| rhythm.is_calm());
    let count = calm_cells().count();
    if count == 0 {
        return false;
    }
    let input_same = C::ENCODING && calm_cells().all(|(calm, _)| state.cells[calm.cell] == input[calm.cell]);
    model.expect(CALM_PRIOR, [context!(AllCalm, situation, count)], input_same)
}

/// When and how one discrete cell of one entity has changed.
#[derive(Clone, Copy, Default)]
pub(super) struct Rhythm {
    /// Rows since the last change. It stops counting once the cell is calm.
    age: u32,
    /// The bucket of the age at which it last changed.
    interval: u32,
    /// By how much it last changed.
    jump: i32,
    /// For each recent change: was it an echo?
    echoes: History,
}

impl Rhythm {
    #[inline(always)]
    fn is_calm(&self) -> bool {
        self.age >= CALM_AFTER
    }

    /// Codes the value that follows `old` in `cell`. `changes` says what else has changed in the row.
    #[inline(always)]
    fn code<C: Coder>(&mut self, model: &mut Model<C>, cell: usize, changes: u32, old: i32, input: i32) -> i32 {
        let age_bucket = bucket(self.age);
        self.age += u32::from(!self.is_calm());
        let contexts = [
            context!(SameByChanges, cell, changes),
            context!(SameByValue, cell, old, age_bucket),
            context!(SameByRhythm, cell, self.interval, age_bucket),
        ];
        let trusts = [SAME_BY_CHANGES_TRUST, SAME_BY_VALUE_TRUST, SAME_BY_RHYTHM_TRUST];
        let is_same = model.decide(SAME_PRIOR, contexts, trusts, input == old);
        if is_same {
            return old;
        }

        let is_echo = self.code_is_echo(model, cell, old, input);
        let new = if is_echo { old.wrapping_add(self.jump) } else { code_bits(model, cell, old, input) };
        self.age = 0;
        self.interval = age_bucket;
        self.jump = new.wrapping_sub(old);
        self.echoes.push(is_echo);
        new
    }

    /// Counters and timers take the same step over and over, through values that have never been seen.
    #[inline(always)]
    fn code_is_echo<C: Coder>(&self, model: &mut Model<C>, cell: usize, old: i32, input: i32) -> bool {
        if self.jump == 0 {
            return false;
        }
        let contexts =
            [context!(EchoByJump, cell, self.echoes.latest(2), self.jump), context!(EchoByValue, cell, old, self.jump)];
        let trusts = [ECHO_BY_JUMP_TRUST, ECHO_BY_VALUE_TRUST];
        model.decide(ECHO_PRIOR, contexts, trusts, input == old.wrapping_add(self.jump))
    }
}

/// Codes the highest bit in which `input` differs from `old`, then its bits below that. Unlike a difference, this
/// learns the common values of an enum and the single bits of a mask.
fn code_bits<C: Coder>(model: &mut Model<C>, cell: usize, old: i32, input: i32) -> i32 {
    let input_top = ((old ^ input) as u32).checked_ilog2().unwrap_or(0);
    let contexts = [context!(TopBit, cell), context!(TopBitByValue, cell, old)];
    let top = model.count(contexts, HIGHEST_BIT, input_top.into());

    // The new value's bits so far. Those above the top are the old value's, and the top one is flipped.
    let mut prefix = (old >> top) ^ 1;
    for place in (0..top).rev() {
        // These two say how close the new value is staying to the old.
        let distance = (prefix << 1).wrapping_sub(old >> place);
        let old_bit_below = (old << 1 >> place) & 1;
        let contexts = [
            context!(BitByPrefix, cell, place, prefix),
            context!(BitByValue, cell, place, prefix, old),
            context!(BitByDistance, cell, place, distance, old_bit_below),
        ];
        let trusts = [BIT_BY_PREFIX_TRUST, BIT_BY_VALUE_TRUST, BIT_BY_DISTANCE_TRUST];
        let bit = model.decide(EVEN_ODDS, contexts, trusts, (input >> place) & 1 == 1);
        prefix = prefix << 1 | i32::from(bit);
    }
    prefix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::testing::encoder;

    /// Returns the rhythm of a cell that starts at 0 and then has these values.
    fn after(values: &[i32]) -> Rhythm {
        let mut model = encoder();
        let mut rhythm = Rhythm::default();
        let mut old = 0;
        for &value in values {
            assert_eq!(rhythm.code(&mut model, 0, 0, old, value), value);
            old = value;
        }
        rhythm
    }

    #[test]
    fn a_second_change_of_the_same_size_is_an_echo() {
        let rhythm = after(&[-5, -5, -5, -10, -10]);
        assert_eq!((rhythm.age, rhythm.interval, rhythm.jump), (1, 2, -5));
        assert_eq!(rhythm.echoes.latest(2), 0b01);
    }

    #[test]
    fn a_cell_is_calm_after_sixty_four_rows_and_ages_no_more() {
        assert!(!after(&[0; 63]).is_calm());
        assert!(after(&[0; 64]).is_calm());
        assert_eq!(after(&[0; 100]).age, 64);
    }
}
