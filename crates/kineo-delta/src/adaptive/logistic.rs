//! The logistic function, from log-odds to a probability, as a lookup table.

use super::math::{OCTAVE, PROBABILITY_ONE, exp2};

/// Each entry covers 8 values of the log-odds, so the table runs from -16 octaves to 16.
const STEP_BITS: i64 = 3;
const STEP: i64 = 1 << STEP_BITS;
const ENTRIES: i64 = 32 * OCTAVE / STEP;
/// The first entry whose odds are better than even.
const MIDDLE: i64 = ENTRIES / 2;

static PROBABILITIES: [u16; ENTRIES as usize] = {
    let mut table = [0; ENTRIES as usize];
    let mut index = 0;
    while index < ENTRIES {
        table[index as usize] = entry(index) as u16;
        index += 1;
    }
    table
};

const fn entry(index: i64) -> i64 {
    // The odds in the middle of the entry, in 65536ths.
    let odds = exp2(STEP * index + STEP / 2);
    let against = (PROBABILITY_ONE - 1) * PROBABILITY_ONE / (PROBABILITY_ONE + odds);
    // The upper half is lowered by one, so that nothing is certain.
    PROBABILITY_ONE - against - index / MIDDLE
}

/// Returns a probability from 1 to 65535, in 65536ths.
#[inline(always)]
pub(crate) fn probability(log_odds: i64) -> i64 {
    let index = ((log_odds >> STEP_BITS) + MIDDLE).clamp(0, ENTRIES - 1);
    PROBABILITIES[index as usize].into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn log_odds_give_probabilities() {
        assert_eq!([-256, 0, 256, 1500].map(probability), [21997, 32937, 43841, 64428]);
    }

    #[test]
    fn nothing_is_certain_or_impossible() {
        assert_eq!([i64::MIN, i64::MAX].map(probability), [2, 65534]);
        assert!(PROBABILITIES.iter().all(|&probability| probability > 0));
    }
}
