//! The shape of one segment, in one dimension.

use crate::Mode;

/// One moment of a segment. Durations are in units of the segment's own.
pub(crate) struct Curve {
    mode: Mode,
    before: Option<f64>,
    after: Option<f64>,
    progress: f64,
}

impl Curve {
    #[inline]
    pub(crate) fn new(mode: Mode, before: Option<f64>, duration: f64, after: Option<f64>, elapsed: f64) -> Self {
        let relative = |neighbour: Option<f64>| neighbour.map(|span| span / duration).filter(|span| *span > 0.0);
        Curve { mode, before: relative(before), after: relative(after), progress: elapsed / duration }
    }

    /// How much of the middle change has happened, given the changes before and after it.
    #[inline]
    pub(crate) fn advance(&self, [earlier, change, later]: [f64; 3]) -> f64 {
        let (t, rest) = (self.progress, 1.0 - self.progress);
        let eased = change * t * t * (3.0 - 2.0 * t);
        match self.mode {
            Mode::Hold => 0.0,
            Mode::Linear => change * t,
            Mode::Smoothstep => eased,
            Mode::Cubic => {
                let start = self.before.map(|span| slope(change, earlier / span, span));
                let end = self.after.map(|span| slope(change, later / span, span));
                // With one neighbour the curve is the parabola through all three samples, as far as that is monotone.
                let mirror = |other: Option<f64>| other.map_or(change, |slope| limit(2.0 * change - slope, change));
                let (start, end) = (start.unwrap_or_else(|| mirror(end)), end.unwrap_or_else(|| mirror(start)));
                eased + t * rest * (start * rest - end * t)
            }
        }
    }
}

/// The slope at a sample between two segments: the parabola's, limited by both so that both are monotone.
#[inline]
fn slope(own: f64, neighbour: f64, neighbour_span: f64) -> f64 {
    limit(limit((own * neighbour_span + neighbour) / (neighbour_span + 1.0), own), neighbour)
}

/// A cubic is monotone if its end slopes lie between zero and three times its mean slope.
#[inline]
fn limit(slope: f64, mean: f64) -> f64 {
    slope.max((3.0 * mean).min(0.0)).min((3.0 * mean).max(0.0))
}
