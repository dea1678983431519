//! The probability distributions that residuals are coded with, as tables of cumulative weights.
//!
//! Each is a bell curve with heavy tails (Student's t with two degrees of freedom, slightly bent), cut into 15 bins.
//! The first and last bins hold the tails, and no bin is empty. There is one distribution for each pair of:
//!
//! - a **level**, which sets the width. Level `l` has a scale of about 2^(l/4 - 3) bins.
//! - a **place**, which sets the mean. Place `p` has its mean `(p + 1/2) / 16` of the way into the middle bin.

use super::tuning::{BEND_AT_LEVEL_ZERO, BEND_PER_LEVEL};
use crate::adaptive::math::{GAIN_BITS, OCTAVE, exp2, log2};

pub(super) const LEVELS: i64 = 18;
pub(super) const LEVELS_PER_OCTAVE: i64 = 4;
pub(super) const PLACE_BITS: i64 = 4;
pub(super) const PLACES: i64 = 1 << PLACE_BITS;

const BINS: i64 = 15;
pub(super) const MIDDLE_BIN: i64 = BINS / 2;
pub(super) const LAST_BIN: i64 = BINS - 1;
const EDGES: usize = BINS as usize + 1;

/// The weight that the curve has on each side of its mean.
const HALF_WEIGHT: i64 = 32736;
/// Each bin has this much more, so that none is empty.
const LEAST_WEIGHT: i64 = 2;
/// What the weights of all the bins add up to.
pub(super) const TOTAL_WEIGHT: i64 = 2 * HALF_WEIGHT + LEAST_WEIGHT * BINS;

const DISTRIBUTIONS: usize = (LEVELS * PLACES) as usize;

/// Defines a table with a row for each distribution, whose entries are `$entry(level, place, bin)`.
///
/// It is a constant, except in WebAssembly. There it is computed on first use, because a table does not compress.
macro_rules! table {
    ($name:ident: $type:ty = $entry:ident) => {
        table!(@static $name: [[$type; EDGES]; DISTRIBUTIONS] = {
            let mut table = [[0; EDGES]; DISTRIBUTIONS];
            let mut index = 0;
            while index < DISTRIBUTIONS * EDGES {
                let row = index / EDGES;
                let bin = index % EDGES;
                table[row][bin] = $entry(row as i64 / PLACES, row as i64 % PLACES, bin as i64) as $type;
                index += 1;
            }
            table
        });
    };
    (@static $name:ident: $type:ty = $value:expr) => {
        #[cfg(not(target_family = "wasm"))]
        static $name: $type = $value;
        #[cfg(target_family = "wasm")]
        static $name: std::sync::LazyLock<$type> = std::sync::LazyLock::new(|| $value);
    };
}

table!(EDGE_TABLE: u16 = edge);
table!(LOG_ODDS_TABLE: i16 = log_odds);

/// The bins of one level and place.
#[derive(Clone, Copy)]
pub(super) struct Distribution {
    edges: &'static [u16; EDGES],
    log_odds: &'static [i16; EDGES],
}

impl Distribution {
    #[inline(always)]
    pub(super) fn new(level: i64, place: i64) -> Self {
        let row = (level * PLACES + place) as usize;
        Distribution { edges: &EDGE_TABLE[row], log_odds: &LOG_ODDS_TABLE[row] }
    }

    /// Returns the total weight of the bins below `bin`.
    #[inline(always)]
    pub(super) fn edge(self, bin: i64) -> i64 {
        // The remainder changes nothing, but saves a bounds check.
        self.edges[bin as usize % EDGES].into()
    }

    #[inline(always)]
    pub(super) fn weight(self, bin: i64) -> i64 {
        self.edge(bin + 1) - self.edge(bin)
    }

    /// Returns the log-odds of `bin` against all the others.
    #[inline(always)]
    pub(super) fn log_odds(self, bin: i64) -> i64 {
        self.log_odds[bin as usize].into()
    }

    /// Returns the bin whose span of the total weight holds `target`.
    #[inline(always)]
    pub(super) fn find(self, target: u16) -> i64 {
        // Counting all 16 edges in `u16` takes a few vector instructions. A search would mispredict its branches.
        let edges_passed: u16 = self.edges.iter().map(|&edge| u16::from(edge <= target)).sum();
        i64::from(edges_passed) - 1
    }
}

/// Computes the total weight of the bins below `bin`.
const fn edge(level: i64, place: i64, bin: i64) -> i64 {
    // Lengths here are in 8192ths of a bin, and `x` is in 32768ths.
    const BIN: i64 = 8192;
    const PLACE: i64 = BIN / PLACES;
    const LOG_LEAST_SCALE: i64 = log2(BIN / 8);
    const X_BITS: i64 = 15;
    const X_ONE: i64 = 1 << X_BITS;
    // The quotient under the root needs 30 bits of fraction. Taking only these before dividing stays below 2^53.
    const EARLY_BITS: i64 = 18;
    const MOST_BEND: i64 = 128;

    if bin == 0 {
        return 0;
    }
    if bin == BINS {
        return TOTAL_WEIGHT;
    }
    let from_mean = (bin - MIDDLE_BIN) * BIN - place * PLACE - PLACE / 2;
    let scale = exp2(LOG_LEAST_SCALE + level * OCTAVE / LEVELS_PER_OCTAVE - level * level / 4);

    // The share of one side's weight that is between the mean and this edge: x = t / sqrt(t² + 5 scale²).
    let t_squared = from_mean * from_mean;
    let x_squared = (t_squared << EARLY_BITS) / (t_squared + 5 * scale * scale);
    let x = (x_squared << (2 * X_BITS - EARLY_BITS)).isqrt();

    // Adding bend * x * (1 - x²) lightens the tails, most of all at small scales.
    let bend = BEND_AT_LEVEL_ZERO - BEND_PER_LEVEL * level;
    let bend = if bend < MOST_BEND { bend } else { MOST_BEND };
    let bent = x + ((bend * x * (X_ONE * X_ONE - x * x)) >> (GAIN_BITS + 2 * X_BITS));

    let weight_from_mean = bent * HALF_WEIGHT / X_ONE;
    LEAST_WEIGHT * bin + HALF_WEIGHT + weight_from_mean * from_mean.signum()
}

/// Computes the log-odds of `bin` against all the others.
const fn log_odds(level: i64, place: i64, bin: i64) -> i64 {
    // The last entry of a row is only padding.
    if bin == BINS {
        return 0;
    }
    let weight = edge(level, place, bin + 1) - edge(level, place, bin);
    log2(weight) - log2(TOTAL_WEIGHT - weight)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_narrowest_and_widest_distributions_are_fixed() {
        let narrowest = Distribution::new(0, 0);
        assert_eq!(
            narrowest.edges,
            &[0, 3, 5, 7, 9, 15, 72, 27319, 65413, 65485, 65491, 65493, 65495, 65497, 65499, 65502]
        );
        assert_eq!(narrowest.log_odds(7), 125);
        assert_eq!(
            Distribution::new(17, 15).edges,
            &[0, 3673, 4760, 6338, 8687, 12215, 17406, 24523, 33020, 41479, 48478, 53554, 56993, 59284, 60824, 65502]
        );
    }

    #[test]
    fn a_bin_includes_its_lower_edge() {
        let narrowest = Distribution::new(0, 0);
        assert_eq!([0, 27318, 27319, 65501].map(|target| narrowest.find(target)), [0, 6, 7, 14]);
    }

    #[test]
    fn no_bin_is_empty() {
        assert!(EDGE_TABLE.iter().all(|edges| edges.is_sorted_by(|a, b| a < b)));
    }
}
