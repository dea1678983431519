//! The cells that move, and the units that their moves are coded in.
//!
//! A game may have rounded its values before they were recorded: to quarters of a unit, say, when cells are hundredths.
//! Every move is then a multiple of 25 cells, and it is cheaper to code it in quarters. Such a **source grid** is found
//! by trial. It starts at one whole unit, and is halved whenever a frame has a cell that is not on it.

use super::clock::Clock;
use super::context::context;
use super::model::Model;
use super::range::Coder;
use crate::{Layout, Shape, circle};

/// One source unit, in the millionths that steps and grids are measured in.
const UNIT: i64 = 1_000_000;

/// How a move is measured.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Geometry {
    /// In cells.
    Line,
    /// In steps of a source `grid`, which is coarser than the cells' own `step`.
    Coarse { step: i64, grid: i64 },
    /// In cells, the shorter way around.
    Circle { turn: i32 },
    /// In cells. This is a rotation's first coordinate, so the cell before it is a chart.
    FirstOfRotation,
}

impl Geometry {
    /// Returns the geometry that a smooth axis has at the start of a block.
    fn of_smooth(step: u32) -> Self {
        let step = i64::from(step);
        if (1..UNIT).contains(&step) { Geometry::Coarse { step, grid: UNIT } } else { Geometry::Line }
    }

    /// Returns the move from `old` to `new`.
    #[inline(always)]
    pub(crate) fn change(self, old: i32, new: i32) -> i32 {
        match self {
            Geometry::Coarse { step, grid } => rescale(new, step, grid).wrapping_sub(rescale(old, step, grid)),
            Geometry::Circle { turn } => circle::shorter_arc(old, new, turn),
            Geometry::Line | Geometry::FirstOfRotation => new.wrapping_sub(old),
        }
    }

    /// Returns the cell that a move of `change` leads to from `old`.
    #[inline(always)]
    pub(crate) fn apply(self, old: i32, change: i32) -> i32 {
        match self {
            Geometry::Coarse { step, grid } => {
                let grid_point = rescale(old, step, grid).wrapping_add(change);
                rescale(grid_point, grid, step)
            }
            Geometry::Circle { turn } => circle::add(old, change, turn),
            Geometry::Line | Geometry::FirstOfRotation => old.wrapping_add(change),
        }
    }
}

/// A smooth cell, a wrapping cell or a rotation's coordinate.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    pub(crate) field: usize,
    pub(crate) cell: usize,
    pub(crate) geometry: Geometry,
}

/// Appends the axes of `shape`, as they are at the start of a block.
pub(crate) fn push_axes(shape: &Shape, axes: &mut Vec<Axis>) {
    for (field, (layout, first_cell)) in shape.fields().enumerate() {
        let axis = |cell, geometry| Axis { field, cell, geometry };
        match layout {
            Layout::Smooth { step, .. } => {
                axes.extend(shape.cells(field).map(|cell| axis(cell, Geometry::of_smooth(step))));
            }
            Layout::Wrapping { turn } => axes.push(axis(first_cell, Geometry::Circle { turn: turn as i32 })),
            Layout::Rotation => axes.extend([
                axis(first_cell + 1, Geometry::FirstOfRotation),
                axis(first_cell + 2, Geometry::Line),
                axis(first_cell + 3, Geometry::Line),
            ]),
            Layout::Discrete | Layout::Wide | Layout::Blob => {}
        }
    }
}

impl Axis {
    /// Returns the cell of the chart that is coded just before this axis, if there is one.
    #[inline(always)]
    pub(crate) fn chart_cell(&self) -> Option<usize> {
        match self.geometry {
            Geometry::FirstOfRotation => Some(self.cell - 1),
            Geometry::Line | Geometry::Coarse { .. } | Geometry::Circle { .. } => None,
        }
    }

    /// Returns whether two rows agree on this axis, and on its chart if it has one.
    #[inline(always)]
    pub(crate) fn is_same(&self, old: &[i32], new: &[i32]) -> bool {
        old[self.cell] == new[self.cell] && self.chart_cell().is_none_or(|chart| old[chart] == new[chart])
    }

    /// Halves the source grid until every row of the `input` is on it, or it is no coarser than the cells. Returns
    /// whether it changed.
    pub(crate) fn code_grid<C: Coder>(
        &mut self,
        model: &mut Model<C>,
        clock: &Clock,
        input: &[i32],
        width: usize,
    ) -> bool {
        let mut changed = false;
        while let Geometry::Coarse { step, grid } = self.geometry {
            let input_on_grid = input.chunks_exact(width).all(|row| is_on_grid(row[self.cell], step, grid));
            let on_grid = model.flag([context!(OnGrid, clock.is_first_frame())], input_on_grid);
            if on_grid {
                break;
            }
            let half = grid / 2;
            self.geometry = if half > step { Geometry::Coarse { step, grid: half } } else { Geometry::Line };
            changed = true;
        }
        changed
    }
}

#[inline(always)]
fn is_on_grid(value: i32, step: i64, grid: i64) -> bool {
    let grid_point = rescale(value, step, grid);
    rescale(grid_point, grid, step) == value
}

/// Converts a count of steps of size `from` to steps of size `to`. It rounds halves away from zero, and wraps.
#[inline(always)]
pub(crate) fn rescale(value: i32, from: i64, to: i64) -> i32 {
    let magnitude = (i64::from(value).abs() * from + to / 2) / to;
    (magnitude * i64::from(value.signum())) as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::testing::encoder;

    /// Cells of a hundredth of a unit.
    const STEP: i64 = 10_000;
    const QUARTERS: Geometry = Geometry::Coarse { step: STEP, grid: 250_000 };

    fn geometry_for(cells: &[i32]) -> Geometry {
        let mut axis = Axis { field: 0, cell: 0, geometry: Geometry::of_smooth(STEP as u32) };
        axis.code_grid(&mut encoder(), &Clock::default(), cells, 1);
        axis.geometry
    }

    #[test]
    fn the_grid_is_halved_until_every_cell_is_on_it() {
        assert_eq!(geometry_for(&[100, -200]), Geometry::Coarse { step: STEP, grid: 1_000_000 });
        assert_eq!(geometry_for(&[100, -25]), QUARTERS);
        assert_eq!(geometry_for(&[100, 26]), Geometry::Line);
    }

    #[test]
    fn moves_on_a_grid_are_in_its_steps() {
        assert_eq!(QUARTERS.change(-25, 50), 3);
        assert_eq!(QUARTERS.apply(-25, 3), 50);
    }

    #[test]
    fn halves_round_away_from_zero() {
        assert_eq!([-3, -1, 1, 3].map(|value| rescale(value, 1, 2)), [-2, -1, 1, 2]);
    }
}
