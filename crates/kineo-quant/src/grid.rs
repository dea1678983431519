//! Scalars on a uniform grid.

use crate::Error;

/// Lifts a quotient that rounding left on or just under a tie over it. Decimal ties then all go away from zero, which
/// lets a codec notice that the source was itself on a grid.
const TIE_NUDGE: f64 = 1.0 + 3.0 * f64::EPSILON;

/// A uniform grid through zero, with cells twice the tolerance apart.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grid {
    step: f64,
    cells_per_unit: f64,
    /// The step as a decimal fraction where it is one, so that three cells of 0.1 restore to 0.3 and print as such.
    numerator: f64,
    denominator: f64,
}

impl Grid {
    /// A grid that restores every value to within `tolerance`.
    ///
    /// # Errors
    /// [`Error::Tolerance`] unless `tolerance` is between 1e-100 and 1e100.
    pub fn new(tolerance: f64) -> Result<Self, Error> {
        if !(1e-100..=1e100).contains(&tolerance) {
            return Err(Error::Tolerance);
        }
        let step = 2.0 * tolerance;
        let (numerator, denominator) = decimal_fraction(step).unwrap_or((step, 1.0));
        Ok(Grid { step, cells_per_unit: TIE_NUDGE / step, numerator, denominator })
    }

    /// The distance between neighbouring cells.
    pub fn step(&self) -> f64 {
        self.step
    }

    /// The most that `value` can move on its way through the grid, floating-point rounding included.
    pub fn error_bound(&self, value: f64) -> f64 {
        let tolerance = self.step / 2.0;
        tolerance + 6.0 * f64::EPSILON * (value.abs() + tolerance)
    }

    /// The cell nearest to `value`.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::OutOfRange`].
    #[inline]
    pub fn quantise(&self, value: f64) -> Result<i32, Error> {
        self.quantise_vector([value]).map(|[cell]| cell)
    }

    /// The cell nearest to each component, with one check for them all.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::OutOfRange`].
    #[inline]
    pub fn quantise_vector<const N: usize>(&self, vector: [f64; N]) -> Result<[i32; N], Error> {
        let scaled = vector.map(|value| value * self.cells_per_unit);
        if scaled.iter().fold(true, |fits, scaled| fits & (scaled.abs() < i32::MAX as f64 + 0.5)) {
            Ok(scaled.map(crate::round))
        } else if vector.iter().all(|value| value.is_finite()) {
            Err(Error::OutOfRange)
        } else {
            Err(Error::NotFinite)
        }
    }

    /// The value at the centre of `cell`.
    #[inline]
    pub fn restore(&self, cell: i32) -> f64 {
        f64::from(cell) * self.numerator / self.denominator
    }
}

/// `step` as a whole number over a power of ten, small enough that its product with any cell is exact.
fn decimal_fraction(step: f64) -> Option<(f64, f64)> {
    let mut denominator = 1.0;
    for _ in 0..=22 {
        let numerator = libm::round(step * denominator);
        if numerator <= f64::from(1 << 21) && numerator / denominator == step {
            return Some((numerator, denominator));
        }
        denominator *= 10.0;
    }
    None
}
