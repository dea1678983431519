//! A change of a rotation's chart, which is the system that its three coordinates are in.
//!
//! The chart changes when a coordinate crosses a border, and the coordinates then jump although the rotation is smooth.
//! A codec makes the same jump in what it remembers, so that prediction carries on.

use super::context::context;
use super::math::log2;
use super::model::Model;
use super::range::Coder;
use crate::layout::ROTATION_COORDINATES;

/// A coordinate's distance from zero is capped at this, and then grouped in 16ths of an octave.
const LONGEST_DISTANCE: i64 = 1 << 30;
const DISTANCE_SHIFT: i64 = 4;

/// The coordinate that is heading farthest from zero, which is the likeliest to cross a border.
#[derive(Clone, Copy)]
pub(crate) struct Heading {
    farthest: usize,
    pub(crate) log_distance: i64,
}

/// The coordinate `turning` turned back. The two that are `swapped` changed places, and were multiplied by `sign`.
pub(crate) struct Crossing {
    turning: usize,
    pub(crate) swapped: [usize; 2],
    sign: i32,
}

impl Crossing {
    /// Returns what a coordinate's velocity must be multiplied by, after the swap.
    pub(crate) fn direction(&self, coordinate: usize) -> i32 {
        if coordinate == self.turning { -1 } else { self.sign }
    }
}

impl Heading {
    /// `cells` is a chart and then its coordinates, which are expected to make these `moves`.
    #[inline(always)]
    pub(crate) fn of(cells: &[i32], moves: [i32; ROTATION_COORDINATES]) -> Self {
        let ahead: [i64; ROTATION_COORDINATES] =
            std::array::from_fn(|i| (i64::from(cells[1 + i]) + i64::from(moves[i])).abs());
        let mut farthest = 0;
        for i in 1..ROTATION_COORDINATES {
            if ahead[i] > ahead[farthest] {
                farthest = i;
            }
        }
        let log_distance = log2(ahead[farthest].min(LONGEST_DISTANCE) + 1) >> DISTANCE_SHIFT;
        Heading { farthest, log_distance }
    }

    /// Codes a chart that is known to have changed, and carries the coordinates over to it.
    pub(crate) fn code_chart<C: Coder>(self, model: &mut Model<C>, cells: &mut [i32], input: i32) -> Option<Crossing> {
        let (chart, coordinates) = cells.split_first_mut()?;
        let flipped_bits = model.number([context!(NewChart, self.farthest)], (input ^ *chart).into()) as i32;
        *chart ^= flipped_bits;
        // Any other value comes from a chart outside 0 to 3. That is lossless, but says nothing of the coordinates.
        let 1..=3 = flipped_bits else { return None };

        let turning = ROTATION_COORDINATES - flipped_bits as usize;
        let a = (turning + 1) % ROTATION_COORDINATES;
        let b = (turning + 2) % ROTATION_COORDINATES;
        let sign = if coordinates[turning] < 0 { -1 } else { 1 };
        coordinates.swap(a, b);
        coordinates[a] = coordinates[a].wrapping_mul(sign);
        coordinates[b] = coordinates[b].wrapping_mul(sign);
        Some(Crossing { turning, swapped: [a, b], sign })
    }
}
