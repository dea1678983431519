//! One move, given its expected size and spread.

use super::context::{Context, context};
use super::lane::CELL;
use super::model::Model;
use super::range::Coder;
use super::tables::{BINS, LEVELS, TOTAL, distribution};
use super::tuning::{STILL_PRIOR, STILL_TRUST};

/// What is expected of a move.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    /// In 4096ths of a cell.
    pub(super) mean: i64,
    /// The logarithm of the spread, in cells.
    pub(super) scale: i64,
}

/// Codes a move of `wanted` cells: "still?" in the context `ask`, then a bin, then the place within the bin. With no
/// context, a move of zero is already ruled out.
#[inline(always)]
pub(super) fn code<C: Coder>(
    model: &mut Model<C>,
    cell: usize,
    ask: Option<Context>,
    forecast: Forecast,
    wanted: i32,
) -> i32 {
    // Bins are 2^bits cells wide, and bin 0 starts at `base << bits`.
    let (level, wanted) = (((forecast.scale + 800) >> 6).clamp(0, 80), i64::from(wanted));
    let bits = ((level - (LEVELS - 4)) >> 2).max(0);
    let place = (forecast.mean + CELL / 2) >> (8 + bits);
    let ((sums, odds), base) = (distribution(level - 4 * bits, place & 15), (place >> 4) - 7);
    let edge = |bin: i64| i64::from(sums[bin as usize % 16]);

    let still = (-base).clamp(0, BINS - 1);
    if let Some(history) = ask {
        let prior = i64::from(odds[still as usize]) - 256 * bits + STILL_PRIOR;
        if model.decide(prior, [history, context!(StillByForecast, cell, level >> 1, still)], STILL_TRUST, wanted == 0)
        {
            return 0;
        }
    }
    // Once zero is ruled out, a bin that holds nothing else is taken out.
    let taken = (edge(still + 1) - edge(still)) * i64::from(bits == 0 && 0 < still && still < BINS - 1);
    let total = (TOTAL - taken) as u32;
    let bin = if C::ENCODING {
        ((wanted >> bits) - base).clamp(0, BINS - 1)
    } else {
        let target = i64::from(model.coder.peek(total));
        let target = (target + taken * i64::from(target >= edge(still))) as u16;
        i64::from(sums.iter().map(|&sum| u16::from(sum <= target)).sum::<u16>()) - 1
    };
    model.coder.narrow((edge(bin) - taken * i64::from(bin > still)) as u32, (edge(bin + 1) - edge(bin)) as u32, total);

    let mut index = base + bin;
    if bin == 0 || bin == BINS - 1 {
        index += model.escape(((wanted >> bits) - index).abs()) * if bin == 0 { -1 } else { 1 };
    }
    ((index << bits) + model.raw(bits, wanted)) as i32
}
