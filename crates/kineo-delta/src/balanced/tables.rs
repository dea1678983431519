//! The trained tables, which say how likely each symbol is in each situation. They are part of the format.
//!
//! `tables.txt` has a line for each table, with the logarithm of each symbol's weight. `cargo xtask train` wrote it.

use std::sync::OnceLock;

use super::symbol::{MIDDLE, SYMBOLS};

/// A table is chosen by four numbers. The last three have [`CHOICES`] values each.
pub(super) const LEVELS: usize = 10;
pub(super) const CHOICE_BITS: u32 = 2;
pub(super) const CHOICES: i32 = 1 << CHOICE_BITS;
pub(super) const TABLES: usize = LEVELS << (3 * CHOICE_BITS);

/// The shares of a table's symbols add up to this.
pub(super) const TOTAL: u32 = 1 << 15;

/// A logarithm goes up by this for each doubling of the weight.
const STEPS_PER_OCTAVE: u8 = 4;

pub(super) type Logarithms = [[u8; SYMBOLS]; TABLES];

static TRAINED: Logarithms = parse(include_bytes!("tables.txt"));

/// Reads numbers that each end in a space or a line break. It runs when the crate is compiled.
const fn parse(text: &[u8]) -> Logarithms {
    let mut logarithms = [[0; SYMBOLS]; TABLES];
    let mut count = 0;
    let mut at = 0;
    while at < text.len() {
        if text[at].is_ascii_digit() {
            let number = &mut logarithms[count / SYMBOLS][count % SYMBOLS];
            *number = 10 * *number + (text[at] - b'0');
            count += !text[at + 1].is_ascii_digit() as usize;
        }
        at += 1;
    }
    assert!(count == TABLES * SYMBOLS, "tables.txt has too few numbers");
    logarithms
}

pub(super) fn weight(logarithm: u8) -> u64 {
    u64::from(STEPS_PER_OCTAVE + logarithm % STEPS_PER_OCTAVE) << (logarithm / STEPS_PER_OCTAVE)
}

/// One situation's probabilities.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Table {
    /// For each symbol, the shares of those before it.
    pub(super) starts: [u16; SYMBOLS],
    sizes: [u16; SYMBOLS],
}

impl Table {
    fn new(logarithms: &[u8; SYMBOLS]) -> Self {
        // Every symbol gets at least 1, and the middle one gets what rounding leaves over.
        let to_share = u64::from(TOTAL) - SYMBOLS as u64;
        let weights = logarithms.map(weight);
        let whole_weight: u64 = weights.iter().sum();
        let mut sizes = weights.map(|weight| 1 + (weight * to_share / whole_weight) as u16);
        sizes[MIDDLE as usize] += TOTAL as u16 - sizes.iter().sum::<u16>();

        let mut starts = [0; SYMBOLS];
        for symbol in 1..SYMBOLS {
            starts[symbol] = starts[symbol - 1] + sizes[symbol - 1];
        }
        Table { starts, sizes }
    }

    /// Returns where a symbol's share starts, and its size.
    #[inline(always)]
    pub(super) fn share(&self, symbol: usize) -> (u32, u32) {
        (self.starts[symbol % SYMBOLS].into(), self.sizes[symbol % SYMBOLS].into())
    }
}

/// There is room for a power of two, so that a lookup needs no check.
const ROOM: usize = TABLES.next_power_of_two();

pub(super) struct Tables([Table; ROOM]);

impl Tables {
    /// The tables last until the program ends.
    pub(super) fn new(logarithms: &Logarithms) -> &'static Tables {
        let mut tables = Box::new(Tables([Table { starts: [0; SYMBOLS], sizes: [0; SYMBOLS] }; ROOM]));
        for (table, logarithms) in tables.0.iter_mut().zip(logarithms) {
            *table = Table::new(logarithms);
        }
        Box::leak(tables)
    }

    /// Returns the tables of the format. They are built on first use, which keeps them out of a download.
    pub(super) fn trained() -> &'static Tables {
        static TABLES: OnceLock<&Tables> = OnceLock::new();
        TABLES.get_or_init(|| Tables::new(&TRAINED))
    }

    #[inline(always)]
    pub(super) fn get(&self, table: usize) -> &Table {
        &self.0[table % ROOM]
    }
}
