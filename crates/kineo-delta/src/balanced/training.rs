//! What `cargo xtask train` needs of the codec. It is no part of `kineo-delta`'s API.

use super::BalancedEncoder;
pub use super::agreement::compare_kernels;
use super::agreement::{encode, with_steps};
use super::frame::FrameCoder;
use super::kernel::Path;
use super::symbol::SYMBOLS;
use super::tables::{self, LEVELS, Logarithms, TABLES, Tables};
use crate::adaptive::range::Coder;
use crate::{Frame, Limits, Shape};

/// How many tables there are for each level of spread.
pub const TABLES_PER_LEVEL: usize = TABLES / LEVELS;

/// For each table, how often each symbol came.
pub type Counts = Vec<[f64; SYMBOLS]>;

/// Returns counts that are all 0.
pub fn no_counts() -> Counts {
    vec![[0.0; SYMBOLS]; TABLES]
}

/// Returns the weight that a logarithm in `tables.txt` stands for.
pub fn weight(logarithm: u8) -> f64 {
    tables::weight(logarithm) as f64
}

/// A coder that writes nothing, and counts the symbols.
struct Counter<'a>(&'a mut Counts);

impl Coder for Counter<'_> {
    const ENCODING: bool = true;

    fn bit(&mut self, _probability: u32, input: bool) -> bool {
        input
    }

    fn narrow(&mut self, _start: u32, _size: u32, _total: u32) {}

    fn tally(&mut self, table: usize, symbol: usize) {
        self.0[table][symbol] += 1.0;
    }
}

/// Adds the symbols of a block to `counts`. They do not depend on the tables.
pub fn count(shape: &Shape, frames: &[Frame], counts: &mut Counts) {
    let mut coder = FrameCoder::new(shape, Counter(counts), Path::fastest(), Tables::trained());
    for (step, frame) in with_steps(frames) {
        coder.code(step, frame, &Limits::NONE).expect("a frame that fits its shape always codes");
    }
}

/// The codec with other tables.
#[derive(Clone, Copy)]
pub struct Trial(&'static Tables);

impl Trial {
    /// Takes a line of logarithms for each table. The tables last until the program ends.
    pub fn new(logarithms: &[[u8; SYMBOLS]]) -> Self {
        let logarithms: &Logarithms = logarithms.try_into().expect("there is a line for each table");
        Trial(Tables::new(logarithms))
    }

    /// Returns the size of a block's payload.
    pub fn size(self, shape: &Shape, frames: &[Frame]) -> usize {
        encode(BalancedEncoder::with(shape, Path::fastest(), self.0), frames).len()
    }
}

/// Returns the name of each kernel that can run here.
pub fn kernels() -> Vec<&'static str> {
    Path::all().map(Path::name).collect()
}
