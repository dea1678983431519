//! The cells that move, and the units that their moves are coded in.

use super::context::context;
use super::model::Model;
use super::range::Coder;
use crate::circle;

/// One source unit, in the millionths that steps and grids are measured in.
const UNIT: i64 = 1_000_000;

#[derive(Clone, Copy)]
pub(super) enum Geometry {
    Line,
    /// A line whose cells, `step` apart, have all been on a coarser `grid` so far. Moves are in steps of that grid.
    Coarse {
        step: i64,
        grid: i64,
    },
    Circle {
        turn: i32,
    },
    /// A line that follows its rotation's chart in the row.
    FirstOfRotation,
}

#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub(super) field: usize,
    pub(super) cell: usize,
    pub(super) geometry: Geometry,
}

impl Geometry {
    /// A line is taken to be rounded to whole source units until a cell disproves it.
    pub(super) fn line(step: u32) -> Self {
        match i64::from(step) {
            step @ 1..UNIT => Geometry::Coarse { step, grid: UNIT },
            _ => Geometry::Line,
        }
    }

    #[inline(always)]
    pub(super) fn change(self, old: i32, new: i32) -> i32 {
        match self {
            Geometry::Coarse { step, grid } => rescale(new, step, grid).wrapping_sub(rescale(old, step, grid)),
            Geometry::Circle { turn } => circle::shorter_arc(old, new, turn),
            Geometry::Line | Geometry::FirstOfRotation => new.wrapping_sub(old),
        }
    }

    #[inline(always)]
    pub(super) fn apply(self, old: i32, change: i32) -> i32 {
        match self {
            Geometry::Coarse { step, grid } => rescale(rescale(old, step, grid).wrapping_add(change), grid, step),
            Geometry::Circle { turn } => circle::add(old, change, turn),
            Geometry::Line | Geometry::FirstOfRotation => old.wrapping_add(change),
        }
    }
}

impl Axis {
    /// Halves the source grid until all of this frame's `cells` are on it, or it is no coarser than they are.
    /// Gives whether it changed.
    pub(super) fn code_grid<C: Coder>(
        &mut self,
        model: &mut Model<C>,
        first_frame: bool,
        cells: &[i32],
        width: usize,
    ) -> bool {
        let mut changed = false;
        while let Geometry::Coarse { step, grid } = self.geometry {
            let on_grid = |row: &[i32]| rescale(rescale(row[self.cell], step, grid), grid, step) == row[self.cell];
            if model.flag([context!(OnGrid, first_frame)], cells.chunks_exact(width).all(on_grid)) {
                break;
            }
            self.geometry = if grid / 2 > step { Geometry::Coarse { step, grid: grid / 2 } } else { Geometry::Line };
            changed = true;
        }
        changed
    }
}

/// `value * times / over`, rounded half away from zero, modulo 2^32.
#[inline(always)]
fn rescale(value: i32, times: i64, over: i64) -> i32 {
    ((i64::from(value).abs() * times + over / 2) / over * i64::from(value.signum())) as i32
}
