//! Angles on a grid that wraps.

use crate::Error;

const MOST_CELLS: u32 = 1 << 30;

/// A grid around a circle, in any unit. Cell 0 is the angle 0, and right angles are cells too.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AngleGrid {
    cells: u32,
    start: f64,
    turn: f64,
    cells_per_unit: f64,
    /// The first cell at or after `start`, not wrapped.
    first: i64,
}

impl AngleGrid {
    /// A grid that restores angles to within `tolerance`, in the range `start..start + turn`.
    /// `turn` is 360 for degrees and τ for radians.
    ///
    /// # Errors
    /// [`Error::Tolerance`] if a turn would take over 2³⁰ cells, or [`Error::Range`].
    pub fn new(tolerance: f64, start: f64, turn: f64) -> Result<Self, Error> {
        if !(tolerance > 0.0 && tolerance.is_finite()) {
            return Err(Error::Tolerance);
        }
        let quarter = libm::ceil(turn / (8.0 * tolerance)).max(1.0);
        Self::with_cells((4.0 * quarter) as u32, start, turn)
    }

    /// The grid with this many [`cells`](Self::cells) in a turn.
    ///
    /// # Errors
    /// [`Error::Tolerance`] unless `cells` is from 1 to 2³⁰, or [`Error::Range`].
    pub fn with_cells(cells: u32, start: f64, turn: f64) -> Result<Self, Error> {
        if !((1e-100..=1e100).contains(&turn) && start.abs() <= 2.0 * turn) {
            return Err(Error::Range);
        }
        if !(1..=MOST_CELLS).contains(&cells) {
            return Err(Error::Tolerance);
        }
        let mut grid = AngleGrid { cells, start, turn, cells_per_unit: f64::from(cells) / turn, first: 0 };
        grid.first = libm::round(start * grid.cells_per_unit) as i64;
        // A cell that is on the seam but for rounding belongs to the start of the range, not to its end.
        grid.first += i64::from(grid.angle(grid.first) < start - 4.0 * f64::EPSILON * turn);
        Ok(grid)
    }

    /// How many cells make a turn.
    pub fn cells(&self) -> u32 {
        self.cells
    }

    /// The most that an angle can move on its way through the grid, floating-point rounding included.
    pub fn error_bound(&self) -> f64 {
        self.turn * (0.5 / f64::from(self.cells) + 8.0 * f64::EPSILON)
    }

    /// The cell nearest to `angle`, from 0 to `cells() - 1`.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    #[inline]
    pub fn quantise(&self, angle: f64) -> Result<i32, Error> {
        let wrapped = if angle.abs() < self.turn {
            angle
        } else if angle.is_finite() {
            libm::fmod(angle, self.turn)
        } else {
            return Err(Error::NotFinite);
        };
        let (cell, cells) = (crate::round(wrapped * self.cells_per_unit), self.cells as i32);
        let cell = if cell < 0 { cell + cells } else { cell };
        Ok(if cell == cells { 0 } else { cell })
    }

    /// The angle of `cell`, within the range. Cells outside `0..cells()` wrap.
    #[inline]
    pub fn restore(&self, cell: i32) -> f64 {
        let (past_first, cells) = (i64::from(cell) - self.first, i64::from(self.cells));
        // The usual ranges need no division.
        let past_first = if past_first >= cells { past_first - cells } else { past_first };
        let past_first = if (0..cells).contains(&past_first) { past_first } else { past_first.rem_euclid(cells) };
        self.angle(self.first + past_first).max(self.start)
    }

    #[inline]
    fn angle(&self, unwrapped_cell: i64) -> f64 {
        unwrapped_cell as f64 * self.turn / f64::from(self.cells)
    }
}
