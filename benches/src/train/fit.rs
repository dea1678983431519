//! Turns counts of symbols into tables.
//!
//! This uses only arithmetic that every platform rounds alike, so the same counts always give the same tables.

use codec::training::{Counts, TABLES_PER_LEVEL, no_counts, weight};

const SYMBOLS: usize = 16;
type Shares = [f64; SYMBOLS];

/// A table is pulled towards the others of its level, as if this many more symbols had followed them.
const PRIOR_SYMBOLS: f64 = 24.0;

/// The logarithm of each table's likeliest symbol. Any symbol whose logarithm would be negative is as rare as can be.
const LARGEST_LOGARITHM: u8 = 60;

/// Returns the sum of some counts, each multiplied by its weight.
pub(super) fn pool<'a>(parts: impl Iterator<Item = (&'a Counts, f64)>) -> Counts {
    let mut pooled = no_counts();
    for (counts, weight) in parts {
        for (sum, count) in pooled.as_flattened_mut().iter_mut().zip(counts.as_flattened()) {
            *sum += weight * count;
        }
    }
    pooled
}

/// Returns a line of logarithms for each table.
pub(super) fn tables(counts: &Counts) -> Vec<[u8; SYMBOLS]> {
    let even = [1.0 / SYMBOLS as f64; SYMBOLS];
    let mut tables = Vec::new();
    for level in counts.chunks(TABLES_PER_LEVEL) {
        let totals = std::array::from_fn(|symbol| level.iter().map(|table| table[symbol]).sum());
        let prior = shares(&totals, &even);
        tables.extend(level.iter().map(|table| logarithms(&shares(table, &prior))));
    }
    tables
}

fn shares(counts: &Shares, prior: &Shares) -> Shares {
    let total = counts.iter().sum::<f64>() + PRIOR_SYMBOLS;
    std::array::from_fn(|symbol| (counts[symbol] + PRIOR_SYMBOLS * prior[symbol]) / total)
}

fn logarithms(shares: &Shares) -> [u8; SYMBOLS] {
    let largest = shares.iter().copied().fold(0.0, f64::max);
    shares.map(|share| {
        let wanted = share / largest * weight(LARGEST_LOGARITHM);
        let is_too_light = |&logarithm: &u8| weight(logarithm) + weight(logarithm + 1) < 2.0 * wanted;
        (0..LARGEST_LOGARITHM).take_while(is_too_light).count() as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_follow_the_counts_and_an_unseen_table_follows_its_level() {
        let mut counts = no_counts();
        counts[0][7] = 8e6;
        counts[0][8] = 1e6;
        let tables = tables(&counts);
        // An eighth is three octaves, of four steps each.
        assert_eq!(tables[0][6..10], [0, 60, 48, 0]);
        assert_eq!(tables[1], tables[0]);
        assert_eq!(tables[TABLES_PER_LEVEL], [60; SYMBOLS]);
    }
}
