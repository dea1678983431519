//! A rotation's chart: which of four coordinate systems its three coordinates are in.
//!
//! The chart changes when a coordinate crosses a border, and the coordinates then jump although the rotation is smooth.
//! This module makes the same jump in the remembered coordinates and their lanes, so that prediction carries on.

use super::context::context;
use super::lane::Lane;
use super::math::log2;
use super::model::Model;
use super::range::Coder;
use super::tuning::SURE_PRIOR;
use crate::layout::ROTATION_COORDINATES;

/// A coordinate's distance from zero is capped at this, and then grouped in 16ths of an octave.
const LONGEST_DISTANCE: i64 = 1 << 30;
const DISTANCE_SHIFT: i64 = 4;

/// Codes a rotation's chart, and carries its coordinates and their `lanes` over to that chart. `cells` is the chart,
/// then the coordinates.
#[inline(always)]
pub(super) fn code<C: Coder>(model: &mut Model<C>, cells: &mut [i32], lanes: &mut [Lane], input: i32) {
    let [chart, coordinates @ ..] = cells else { unreachable!("a rotation starts with its chart") };

    // The coordinate that is heading farthest from zero is the likeliest to cross a border.
    let ahead: [i64; ROTATION_COORDINATES] =
        std::array::from_fn(|i| (i64::from(coordinates[i]) + i64::from(lanes[i].last_move)).abs());
    let mut farthest = 0;
    for i in 1..ROTATION_COORDINATES {
        if ahead[i] > ahead[farthest] {
            farthest = i;
        }
    }
    let log_distance = log2(ahead[farthest].min(LONGEST_DISTANCE) + 1) >> DISTANCE_SHIFT;
    let is_same = model.expect(SURE_PRIOR, [context!(SameChart, log_distance)], input == *chart);
    if is_same {
        return;
    }

    let flipped_bits = model.number([context!(NewChart, farthest)], (input ^ *chart).into()) as i32;
    *chart ^= flipped_bits;
    // Any other value comes from a chart outside 0 to 3. That is still lossless, but says nothing of the coordinates.
    if let 1..=3 = flipped_bits {
        let crossing = ROTATION_COORDINATES - flipped_bits as usize;
        cross_border(crossing, coordinates, lanes);
    }
}

/// The `crossing` coordinate turns back. The other two swap, and change sign if it is negative.
#[inline(always)]
fn cross_border(crossing: usize, coordinates: &mut [i32], lanes: &mut [Lane]) {
    let a = (crossing + 1) % ROTATION_COORDINATES;
    let b = (crossing + 2) % ROTATION_COORDINATES;
    let sign = if coordinates[crossing] < 0 { -1 } else { 1 };
    coordinates.swap(a, b);
    coordinates[a] = coordinates[a].wrapping_mul(sign);
    coordinates[b] = coordinates[b].wrapping_mul(sign);

    lanes.swap(a, b);
    for (index, lane) in lanes.iter_mut().enumerate() {
        lane.redirect(if index == crossing { -1 } else { sign.into() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::predictive::testing::encoder;

    /// Returns the cells after `chart` is coded, and the lane, from 0 to 2, that each coordinate then has.
    fn carried(mut cells: [i32; 4], chart: i32) -> ([i32; 4], [i32; 3]) {
        let mut lanes = [Lane::default(); 3];
        for (number, lane) in (0..).zip(&mut lanes) {
            lane.last_move = number;
        }
        code(&mut encoder(), &mut cells, &mut lanes, chart);
        (cells, lanes.map(|lane| lane.last_move))
    }

    #[test]
    fn at_a_border_the_other_two_coordinates_swap() {
        assert_eq!(carried([0, 5, 9, 700], 1), ([1, 9, 5, 700], [1, 0, 2]));
        assert_eq!(carried([1, -700, 5, 9], 2), ([2, -700, -9, -5], [0, 2, 1]));
    }

    #[test]
    fn the_same_chart_or_an_unknown_one_leaves_the_coordinates() {
        assert_eq!(carried([2, 5, 9, 700], 2), ([2, 5, 9, 700], [0, 1, 2]));
        assert_eq!(carried([2, 5, 9, 700], 77), ([77, 5, 9, 700], [0, 1, 2]));
    }
}
