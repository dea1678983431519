//! Converts the cells of the axes that have a [source grid](crate::adaptive::axis) to points of that grid, and back.
//!
//! The rest of the codec sees only the points.

use super::counters::Counters;
use super::entity::GroupState;
use super::lanes::GROUP;
use super::tuning::SELDOM;
use crate::Shape;
use crate::adaptive::axis::{Axis, Geometry, push_axes, rescale};
use crate::adaptive::clock::Clock;
use crate::adaptive::context::context;
use crate::adaptive::model::Model;
use crate::adaptive::range::Coder;

pub(super) struct Grids {
    /// The axes that still have a source grid.
    axes: Vec<Axis>,
    width: usize,
}

impl Grids {
    pub(super) fn new(shape: &Shape) -> Self {
        let mut grids = Grids { axes: Vec::new(), width: shape.width() };
        grids.reset(shape);
        grids
    }

    pub(super) fn reset(&mut self, shape: &Shape) {
        self.axes.clear();
        push_axes(shape, &mut self.axes);
        self.forget_the_gridless();
    }

    fn forget_the_gridless(&mut self) {
        self.axes.retain(|axis| matches!(axis.geometry, Geometry::Coarse { .. }));
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.axes.is_empty()
    }

    /// Codes a frame's grids. When encoding, `points` is a copy of the `input`, and its cells become points.
    pub(super) fn code<C: Coder>(
        &mut self,
        (model, counters): (&mut Model<C>, &mut Counters),
        clock: &Clock,
        states: &mut [GroupState],
        input: &[i32],
        points: &mut [i32],
    ) {
        let input_changes = C::ENCODING && !self.find_points(points);
        let is_first = clock.is_first_frame();
        let chance = if is_first { u16::MAX - SELDOM } else { SELDOM };
        if !counters.bit(&mut model.coder, chance, context!(OnGrid, is_first), input_changes) {
            return;
        }

        for axis in &mut self.axes {
            let old = axis.geometry;
            if axis.code_grid(model, clock, input, self.width) {
                for state in states.iter_mut().skip(axis.cell / GROUP).step_by(self.width.div_ceil(GROUP)) {
                    let point = &mut state.cells[axis.cell % GROUP];
                    *point = axis.geometry.change(0, old.apply(0, *point));
                }
            }
        }
        self.forget_the_gridless();
        if C::ENCODING {
            points.copy_from_slice(input);
            self.find_points(points);
        }
    }

    /// Converts a frame's cells to points. Returns `false` if one is not on its grid.
    fn find_points(&self, cells: &mut [i32]) -> bool {
        let mut are_all_on = true;
        for axis in &self.axes {
            let Geometry::Coarse { step, grid } = axis.geometry else { continue };
            let points_per_cell = step as f64 / grid as f64;
            for cell in cells.iter_mut().skip(axis.cell).step_by(self.width) {
                // Dividing is slow. So the point is estimated, and then checked in whole numbers.
                let size = i64::from(*cell).abs();
                let estimate = (size as f64 * points_per_cell + 0.5) as i64;
                if (0..step).contains(&(estimate * grid + step / 2 - size * step)) {
                    *cell = (estimate * i64::from(cell.signum())) as i32;
                } else {
                    let point = rescale(*cell, step, grid);
                    are_all_on &= rescale(point, grid, step) == *cell;
                    *cell = point;
                }
            }
        }
        are_all_on
    }

    /// Converts a frame's points to cells.
    pub(super) fn restore(&self, points: &mut [i32]) {
        for axis in &self.axes {
            let Geometry::Coarse { step, grid } = axis.geometry else { continue };
            for point in points.iter_mut().skip(axis.cell).step_by(self.width) {
                *point = rescale(*point, grid, step);
            }
        }
    }
}
