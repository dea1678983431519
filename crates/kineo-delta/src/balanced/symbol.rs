//! The sixteen symbols that say where a move fell, relative to its forecast.
//!
//! Moves are sorted into **bins**, which are `2^shift` cells wide. The symbols near the middle stand for one bin each,
//! and those further out for several. Plain bits then say where in those bins the move is.

use super::counters::Counters;
use super::kernel::Forecast;
use crate::adaptive::context::{Context, context};
use crate::adaptive::model::Model;
use crate::adaptive::range::Coder;

pub(super) const SYMBOLS: usize = 16;

/// These two stand for all the bins beyond the others.
pub(super) const LOWEST: i32 = 0;
pub(super) const HIGHEST: i32 = 14;
/// The bin of the forecast.
pub(super) const MIDDLE: i32 = 7;
/// No move at all, where the forecast is far from that.
pub(super) const STOP: i32 = 15;

/// Symbols up to this far from the middle stand for one bin.
pub(super) const NARROW_REACH: i32 = 3;
/// How far from the middle the bins of each further symbol start.
pub(super) const WIDE_STARTS: [i32; 4] = [4, 6, 10, 18];

/// A forecast of at least this many cells makes a move of 0 a [`STOP`]. So do wide bins.
pub(super) const FAR_CENTRE: i32 = 3;

/// A longer move takes the same symbol as this one, which keeps the choice of symbol within 32 bits.
pub(super) const LONGEST_SORTED_MOVE: i32 = 1 << 30;

/// Codes whatever `symbol` leaves open about the move of `cell`, and returns the move.
#[inline(always)]
pub(super) fn code_rest<C: Coder>(
    model: &mut Model<C>,
    counters: &mut Counters,
    forecast: &Forecast,
    (cell, lane): (usize, usize),
    symbol: i32,
    input: i32,
) -> i32 {
    let shift = i64::from(forecast.shift[lane]);
    let direction = if forecast.mean[lane] < 0 { -1 } else { 1 };
    let centre = i64::from(forecast.centre[lane]);
    let input_forward = i64::from(input) * direction;

    let (first_bin, bin_bits) = if symbol == LOWEST || symbol == HIGHEST {
        (centre + code_far_bin(model, counters, cell, symbol, (input_forward >> shift) - centre), 0)
    } else {
        let (first_bin, bin_bits) = BINS[symbol as usize % SYMBOLS];
        (centre + i64::from(first_bin), i64::from(bin_bits))
    };
    let least = first_bin << shift;
    let forward = least + model.raw(shift + bin_bits, input_forward - least);
    (forward * direction) as i32
}

/// For each symbol between the outermost: its lowest bin, counted from the middle, and the bits that count its bins.
const BINS: [(i8, u8); SYMBOLS] = [
    (0, 0),
    (-17, 3),
    (-9, 2),
    (-5, 1),
    (-3, 0),
    (-2, 0),
    (-1, 0),
    (0, 0),
    (1, 0),
    (2, 0),
    (3, 0),
    (4, 1),
    (6, 2),
    (10, 3),
    (0, 0),
    (0, 0),
];

/// Codes a bin that lies beyond all the others, counted from the middle.
#[inline(never)]
fn code_far_bin<C: Coder>(model: &mut Model<C>, counters: &mut Counters, cell: usize, symbol: i32, input: i64) -> i64 {
    let last_near_bin = i64::from(WIDE_STARTS[WIDE_STARTS.len() - 1] - 1);
    let distance =
        last_near_bin + code_magnitude(model, counters, context!(Escape, cell), (input.abs() - last_near_bin) as u32);
    if symbol == LOWEST { -distance } else { distance }
}

/// Codes a magnitude that is not 0, as the position of its top bit and then the rest. Only the position is learned.
pub(super) fn code_magnitude<C: Coder>(
    model: &mut Model<C>,
    counters: &mut Counters,
    context: Context,
    input: u32,
) -> i64 {
    let top = counters.top_bit(&mut model.coder, context, input);
    (1 << top) + model.raw(top.into(), input.into())
}
