//! A rotation's chart: which of four coordinate systems its three coordinates are in.

use super::lane::Lane;
use crate::adaptive::border::Heading;
use crate::adaptive::context::context;
use crate::adaptive::model::Model;
use crate::adaptive::range::Coder;
use crate::adaptive::tuning::SURE_PRIOR;

/// Codes a rotation's chart, and carries its coordinates and their `lanes` over to that chart. `cells` is the chart,
/// then the coordinates.
#[inline(always)]
pub(super) fn code<C: Coder>(model: &mut Model<C>, cells: &mut [i32], lanes: &mut [Lane], input: i32) {
    let heading = Heading::of(cells, std::array::from_fn(|i| lanes[i].last_move));
    let is_same = model.expect(SURE_PRIOR, [context!(SameChart, heading.log_distance)], input == cells[0]);
    if is_same {
        return;
    }

    let Some(crossing) = heading.code_chart(model, cells, input) else { return };
    let [a, b] = crossing.swapped;
    lanes.swap(a, b);
    for (coordinate, lane) in lanes.iter_mut().enumerate() {
        lane.redirect(crossing.direction(coordinate).into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::testing::encoder;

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
