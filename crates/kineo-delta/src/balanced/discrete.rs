//! The new value of a discrete cell that is known to have changed.
//!
//! It is **guessed** to be what last followed the old value in that cell, of any entity. That suits states and
//! animations. If nothing has, it is guessed to change by as much as last time, which suits counters. If the guess is
//! wrong, its bits are coded.

use super::counters::{Counters, EVEN};
use super::tuning::OFTEN;
use crate::adaptive::context::context;
use crate::adaptive::model::table_of;
use crate::adaptive::range::Coder;

const INDEX_BITS: u32 = 12;
const SUCCESSORS: usize = 1 << INDEX_BITS;

/// A guess is coded in the context of this many before it.
const HITS_REMEMBERED: u32 = 2;

/// What is remembered of one entity's discrete cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Discrete {
    /// By how much it last changed.
    jump: i32,
    /// Rows since it changed, while it is live.
    pub(super) age: u8,
    /// For each recent change: was it guessed?
    hits: u8,
}

/// For a hash of a cell and a value, the change that last followed. It is 0 if none has.
pub(super) struct Successors(Box<[i32; SUCCESSORS]>);

impl Successors {
    pub(super) fn new() -> Self {
        Successors(table_of(0))
    }

    pub(super) fn forget(&mut self) {
        self.0.fill(0);
    }

    /// Codes the value that replaces `old` in `cell`.
    #[inline(never)]
    pub(super) fn code<C: Coder>(
        &mut self,
        coder: &mut C,
        counters: &mut Counters,
        discrete: &mut Discrete,
        cell: usize,
        [old, input]: [i32; 2],
    ) -> i32 {
        let successor = &mut self.0[(context!(Successor, old, cell, 0).hash() >> (u32::BITS - INDEX_BITS)) as usize];
        let jump = if *successor != 0 { *successor } else { discrete.jump };
        let guess = old.wrapping_add(jump);

        let situation = 4 * discrete.hits + 2 * u8::from(*successor != 0) + u8::from(jump == discrete.jump);
        let is_hit = jump != 0 && counters.bit(coder, OFTEN, context!(Guess, situation, cell), input == guess);
        let new = if is_hit { guess } else { code_bits(coder, counters, cell, old, input) };

        *successor = new.wrapping_sub(old);
        let hits = (2 * discrete.hits + u8::from(is_hit)) % (1 << HITS_REMEMBERED);
        *discrete = Discrete { jump: *successor, age: 0, hits };
        new
    }
}

/// Codes the highest bit in which `input` differs from `old`, then its bits below that.
#[inline(always)]
fn code_bits<C: Coder>(coder: &mut C, counters: &mut Counters, cell: usize, old: i32, input: i32) -> i32 {
    let top = counters.top_bit(coder, context!(TopBit, cell, old.leading_zeros()), (old ^ input) as u32);

    // The new value's bits so far. Those above the top are the old value's, and the top one is flipped.
    let mut prefix = (old >> top) ^ 1;
    for place in (0..top).rev() {
        let bit = counters.bit(coder, EVEN, context!(BitByPrefix, cell, place, prefix), (input >> place) & 1 == 1);
        prefix = prefix << 1 | i32::from(bit);
    }
    prefix
}
