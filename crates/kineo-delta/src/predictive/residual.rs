//! Entropy coding of one move, given a forecast of its mean and scale.
//!
//! The forecast picks a [`Distribution`] and centres it on the mean, so what is really coded is the residual. A move is
//! coded in up to four parts:
//!
//! 1. Whether it is zero, which is far more common than a bell curve would say.
//! 2. Its bin.
//! 3. In the first and last bins, how many more bins out it is.
//! 4. Where bins are wider than a cell, its low bits, raw.

use super::distribution::{
    Distribution, LAST_BIN, LEVELS, LEVELS_PER_OCTAVE, MIDDLE_BIN, PLACE_BITS, PLACES, TOTAL_WEIGHT,
};
use super::tuning::{STILL_BY_FORECAST_TRUST, STILL_BY_HISTORY_TRUST, STILL_PRIOR};
use crate::adaptive::context::{Context, context};
use crate::adaptive::math::{CELL, CELL_BITS, OCTAVE};
use crate::adaptive::model::Model;
use crate::adaptive::range::Coder;

/// The scale at which level 0 starts: a little under an eighth of a cell.
const LEVEL_ZERO_SCALE: i64 = -800;
const SCALE_PER_LEVEL: i64 = OCTAVE / LEVELS_PER_OCTAVE;
const HIGHEST_LEVEL: i64 = 80;
/// Levels beyond the table reuse its last octave, which starts here, with wider bins.
const LAST_OCTAVE_LEVEL: i64 = LEVELS - LEVELS_PER_OCTAVE;

/// What is expected of a move.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    /// In 4096ths of a cell.
    pub(super) mean: i64,
    /// The logarithm of the residual's expected size, in cells.
    pub(super) scale: i64,
}

/// Whether a move may be zero.
#[derive(Clone, Copy)]
pub(super) enum Zero {
    /// It may, and `history` is the context of the moves before it.
    Possible { history: Context },
    /// The caller has already coded that it is not.
    RuledOut,
}

/// The bins that a forecast divides the possible moves into.
#[derive(Clone, Copy)]
struct Bins {
    distribution: Distribution,
    /// The scale in quarter octaves, before it is reduced to a level of the table.
    level: i64,
    /// Each bin is 2^`bits` cells wide.
    bits: i64,
    /// Bin 0 starts at a move of `base << bits`.
    base: i64,
}

impl Bins {
    #[inline(always)]
    fn new(forecast: Forecast) -> Self {
        // These divide with shifts, which is quicker than `/` on numbers that may be negative.
        let level = ((forecast.scale - LEVEL_ZERO_SCALE) >> SCALE_PER_LEVEL.ilog2()).clamp(0, HIGHEST_LEVEL);
        let bits = ((level - LAST_OCTAVE_LEVEL) >> LEVELS_PER_OCTAVE.ilog2()).max(0);
        // A move of n cells stands for n - 1/2 to n + 1/2, so half a cell is added to line those up with the bins.
        let mean_in_places = (forecast.mean + CELL / 2) >> (CELL_BITS - PLACE_BITS + bits);
        let place = mean_in_places & (PLACES - 1);
        let base = (mean_in_places >> PLACE_BITS) - MIDDLE_BIN;
        Bins { distribution: Distribution::new(level - LEVELS_PER_OCTAVE * bits, place), level, bits, base }
    }

    /// Returns the bin that holds a move of `cells`.
    #[inline(always)]
    fn bin_of(self, cells: i64) -> i64 {
        ((cells >> self.bits) - self.base).clamp(0, LAST_BIN)
    }
}

/// Codes a move of `input` cells. `cell` is the position in the row of the cell that moves.
#[inline(always)]
pub(super) fn code<C: Coder>(model: &mut Model<C>, cell: usize, zero: Zero, forecast: Forecast, input: i32) -> i32 {
    let input = i64::from(input);
    let bins = Bins::new(forecast);
    let still_bin = bins.bin_of(0);

    if let Zero::Possible { history } = zero {
        // Zero is only one of the 2^bits moves in its bin.
        let prior = bins.distribution.log_odds(still_bin) - OCTAVE * bins.bits + STILL_PRIOR;
        let contexts = [history, context!(StillByForecast, cell, bins.level >> 1, still_bin)];
        let is_still = model.decide(prior, contexts, [STILL_BY_HISTORY_TRUST, STILL_BY_FORECAST_TRUST], input == 0);
        if is_still {
            return 0;
        }
    }

    let bin = code_bin(&mut model.coder, bins, still_bin, input);
    let mut high_bits = bins.base + bin;
    if bin == 0 || bin == LAST_BIN {
        let input_excess = ((input >> bins.bits) - high_bits).abs();
        let excess = model.escape(input_excess);
        high_bits += if bin == 0 { -excess } else { excess };
    }
    let low_bits = model.raw(bins.bits, input);
    ((high_bits << bins.bits) + low_bits) as i32
}

/// Codes the bin of a move that is not zero.
#[inline(always)]
fn code_bin<C: Coder>(coder: &mut C, bins: Bins, still_bin: i64, input: i64) -> i64 {
    let distribution = bins.distribution;
    // A bin that holds nothing but zero cannot be the answer. Its weight is removed, and the bins above it move down.
    // Conditions are multiplied in, because the processor could not predict branches on them.
    let holds_only_zero = bins.bits == 0 && 0 < still_bin && still_bin < LAST_BIN;
    let removed = distribution.weight(still_bin) * i64::from(holds_only_zero);
    let total = (TOTAL_WEIGHT - removed) as u32;

    let bin = if C::ENCODING {
        bins.bin_of(input)
    } else {
        let target = i64::from(coder.peek(total));
        let is_above = target >= distribution.edge(still_bin);
        distribution.find((target + removed * i64::from(is_above)) as u16)
    };
    let start = distribution.edge(bin) - removed * i64::from(bin > still_bin);
    coder.narrow(start as u32, distribution.weight(bin) as u32, total);
    bin
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::testing::{decoder, encoder, payload};

    const MAY_BE_ZERO: Zero = Zero::Possible { history: context!(StillByHistory) };
    /// No move, give or take a cell.
    const AT_REST: Forecast = Forecast { mean: 0, scale: 0 };

    /// Checks that four moves of `cells` take these `bytes`, and that they decode.
    fn check(zero: Zero, forecast: Forecast, cells: i32, bytes: &[u8]) {
        let mut encoder = encoder();
        let mut decoder = decoder(bytes);
        for _ in 0..4 {
            assert_eq!(code(&mut encoder, 0, zero, forecast, cells), cells);
            assert_eq!(code(&mut decoder, 0, zero, forecast, 0), cells);
        }
        assert_eq!(payload(&encoder.coder), bytes);
    }

    #[test]
    fn moves_near_the_forecast_take_a_few_bits() {
        check(MAY_BE_ZERO, AT_REST, 0, &[0x00]);
        check(Zero::RuledOut, AT_REST, 1, &[0xB0]);
        check(MAY_BE_ZERO, Forecast { mean: 10 * CELL, scale: 0 }, 11, &[0xD1, 0xBB]);
    }

    #[test]
    fn moves_beyond_the_bins_escape() {
        check(
            MAY_BE_ZERO,
            AT_REST,
            5000,
            &[0xFE, 0xCB, 0x9E, 0x7A, 0xF5, 0x58, 0x29, 0xF0, 0x8F, 0xB7, 0x83, 0x47, 0x32],
        );
        check(
            MAY_BE_ZERO,
            AT_REST,
            -5000,
            &[0xB1, 0x28, 0xEF, 0x7F, 0xDE, 0xFA, 0x8D, 0x96, 0xB4, 0x05, 0xED, 0x76, 0xD6],
        );
    }

    #[test]
    fn a_large_scale_widens_the_bins() {
        let forecast = Forecast { mean: 1000 * CELL, scale: 8 * OCTAVE };
        let bins = Bins::new(forecast);
        assert_eq!((bins.level, bins.bits, bins.base), (44, 7, 0));
        check(MAY_BE_ZERO, forecast, 1100, &[0x9D, 0x29, 0xE9, 0x08, 0x39]);
    }
}
