//! The unit and range of an angle.

use std::f64::consts::TAU;

const DEGREES_PER_TURN: f64 = 360.0;

/// The unit of an angle or rotation, and the range that an angle is restored in. The range is one turn from `start`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct AngleRange {
    pub(crate) radians: bool,
    pub(crate) start: f64,
}

impl AngleRange {
    /// Returns the default range, which is half a turn on each side of zero.
    pub(crate) fn centred(radians: bool) -> Self {
        let from_zero = AngleRange { radians, start: 0.0 };
        AngleRange { radians, start: -from_zero.turn() / 2.0 }
    }

    /// Returns the size of a whole turn in this unit.
    pub(crate) fn turn(self) -> f64 {
        if self.radians { TAU } else { DEGREES_PER_TURN }
    }

    /// Adds or subtracts whole turns, to bring `angle` into the range.
    pub(crate) fn wrap(self, angle: f64) -> f64 {
        let turn = self.turn();
        let range = self.start..self.start + turn;
        if range.contains(&angle) {
            return angle;
        }

        let wrapped = self.start + (angle % turn - self.start).rem_euclid(turn);
        // Rounding can land on the range's end, which is the same angle as its start.
        if range.contains(&wrapped) { wrapped } else { self.start }
    }
}
