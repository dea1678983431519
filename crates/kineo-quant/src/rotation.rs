//! Rotations as points of a cubic lattice on one of four charts.
//!
//! The chart is the quaternion's largest component `w`, made positive. The other three, `v`, map to
//! `v (1 + K) / (K + w)`: nearly the rotation vector, but algebraic. The map never shrinks a distance while
//! `w >= 0.44`, so the lattice's covering radius bounds the error.

use crate::Error;
use crate::quaternion::{largest, measure, normalise, squared_length};

const K: f64 = 1.8;
/// Coarser cells could reach where the chart shrinks distances. About 6°.
const COARSEST_TOLERANCE: f64 = 0.105;
const STEPS: core::ops::RangeInclusive<f64> = 1e-8..=0.061;

/// A grid over all rotations. A point is four cells: a chart from 0 to 3, and three coordinates.
///
/// Steady turning moves the coordinates steadily, so they suit delta coding. For a fixed width, see
/// [`pack32`](crate::pack32).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RotationGrid {
    step: f64,
}

impl RotationGrid {
    /// A grid that restores every rotation to within a total angle of `tolerance` radians.
    ///
    /// # Errors
    /// [`Error::Tolerance`] unless `tolerance` is finite and at least 2e-8.
    pub fn new(tolerance: f64) -> Result<Self, Error> {
        if !tolerance.is_finite() {
            return Err(Error::Tolerance);
        }
        // A quaternion moves by half the angle, and a cube's corner is √3/2 steps from its centre. The margin covers
        // rounding.
        Self::with_step(0.9999 * tolerance.min(COARSEST_TOLERANCE) / libm::sqrt(3.0))
    }

    /// The grid with this [`step`](Self::step).
    ///
    /// # Errors
    /// [`Error::Tolerance`] unless `step` is between 1e-8 and 0.061.
    pub fn with_step(step: f64) -> Result<Self, Error> {
        if STEPS.contains(&step) { Ok(RotationGrid { step }) } else { Err(Error::Tolerance) }
    }

    /// The distance between neighbouring cells on a chart.
    pub fn step(&self) -> f64 {
        self.step
    }

    /// The cells of the quaternion `[x, y, z, w]`, which need not have unit length.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::ZeroQuaternion`].
    #[inline]
    pub fn quantise(&self, q: [f64; 4]) -> Result<[i32; 4], Error> {
        let (q, length) = measure(q)?;
        let chart = largest(q);
        let border = q[chart].abs() - 1.5 * self.step * length;
        if q.iter().filter(|part| part.abs() > border).count() > 1
            && let Some(cells) = self.exact_point(q, length, border)
        {
            return Ok(cells);
        }
        Ok(cells(chart, self.project(q, length, chart)))
    }

    /// The unit quaternion of these cells. Any cells give one.
    #[inline]
    pub fn restore(&self, [chart, a, b, c]: [i32; 4]) -> [f64; 4] {
        let chart = chart as usize % 4;
        let u = [a, b, c].map(|cell| f64::from(cell) * (self.step * (1.0 / (1.0 + K))));
        let n = squared_length(u);
        let root = 1.0 + n * (1.0 - K * K);
        let w = (libm::sqrt(root.max(0.0)) - n * K) / (1.0 + n);
        let mut q = [w; 4];
        for axis in 0..3 {
            q[chart ^ (3 - axis)] = u[axis] * (K + w);
        }
        // Only cells that `quantise` never gives lie beyond the chart.
        if root < 0.0 { normalise(q).unwrap_or([0.0, 0.0, 0.0, 1.0]) } else { q }
    }

    /// A restored point may lie just over its chart's border. It keeps its chart, or quantising again would move it.
    #[cold]
    fn exact_point(&self, q: [f64; 4], length: f64, border: f64) -> Option<[i32; 4]> {
        (0..4).rev().filter(|&chart| q[chart].abs() > border).find_map(|chart| {
            let point = self.project(q, length, chart);
            let miss = point.map(|along| along - f64::from(crate::round(along)));
            (squared_length(miss) < 1e-8).then(|| cells(chart, point))
        })
    }

    /// Chart coordinates of `q`, in steps.
    #[inline]
    fn project(&self, q: [f64; 4], length: f64, chart: usize) -> [f64; 3] {
        let scale = ((1.0 + K) / ((K * length + q[chart % 4].abs()) * self.step)).copysign(q[chart]);
        // Indexing by xor keeps the axes of motion apart in the same way on every chart.
        [3, 2, 1].map(|axis| q[(chart ^ axis) % 4] * scale)
    }
}

#[inline]
fn cells(chart: usize, point: [f64; 3]) -> [i32; 4] {
    let [a, b, c] = point.map(crate::round);
    [chart as i32, a, b, c]
}
