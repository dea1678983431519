//! One named value of an entity or event.

use std::f64::consts::TAU;
use std::ops::Range;

use super::coding::MOST_CELLS;
use super::{AngleRange, Coding, Family, Kind, Role, Setting};
use crate::{Interpolation, Value};

/// Rounding moves an angle or rotation by at most this many times `f64::EPSILON`, relative to a turn.
const ANGULAR_ROUNDING: f64 = 16.0;
/// Rounding moves a lossy float or vector by at most this many times `f64::EPSILON`, relative to its size.
const LINEAR_ROUNDING: f64 = 6.0;

/// One named value of an entity or event.
#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) tolerance: f64,
    pub(crate) range: AngleRange,
    pub(crate) coding: Coding,
    pub(crate) max_speed: Option<f64>,
    pub(crate) interpolation: Option<Interpolation>,
    pub(crate) role: Option<Role>,
    pub(crate) columns: Vec<String>,
    /// Whether it may name people, if the config sets that. A file stores this in a separate record.
    pub(crate) personal: Option<bool>,
}

impl Field {
    /// Returns its name in the config and in the game's structs.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the kind of value that it holds.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Returns the largest error that recording may add to a value. It applies to each axis of a vector, and to the
    /// total angle of a rotation. A tolerance of 0 means that values are exact.
    pub fn tolerance(&self) -> f64 {
        self.tolerance
    }

    /// For an angle, returns the range of one turn that its values are restored in. For a rotation, returns a range of
    /// one turn in the unit of its tolerance. Other kinds return `None`.
    pub fn range(&self) -> Option<Range<f64>> {
        let has_unit = self.kind.family().takes(Setting::Unit);
        has_unit.then(|| self.range.start..self.range.start + self.range.turn())
    }

    /// Returns the table columns that the config maps it to, if any.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Returns the distance between two values of this field, measured in the same way as its
    /// [`tolerance`](Self::tolerance).
    ///
    /// For a kind that has no tolerance, such as `text`, the distance is 0 if the values are equal and infinite if they
    /// are not. The same holds if either value is unknown.
    pub fn distance(&self, a: Value<'_>, b: Value<'_>) -> f64 {
        let left = a.numbers();
        let right = b.numbers();
        if left.is_empty() || left.len() != right.len() {
            return if a == b { 0.0 } else { f64::INFINITY };
        }

        let turn = self.range.turn();
        match self.kind.family() {
            Family::Angle => angle_between(left[0], right[0], turn),
            Family::Rotation => radians_between_rotations(left, right) * turn / TAU,
            Family::Linear | Family::Int | Family::Bool | Family::Text | Family::Bytes => {
                let differences = left.iter().zip(right).map(|(a, b)| (a - b).abs());
                differences.fold(0.0, f64::max)
            }
        }
    }

    /// Returns the greatest [`distance`](Self::distance) between `value` and what a replay restores for it. That is the
    /// tolerance, plus rounding in the last few bits of an `f64`.
    ///
    /// Returns `None` if the value would be recorded as unknown.
    pub fn error_bound(&self, value: Value<'_>) -> Option<f64> {
        if value == Value::Unknown {
            return None;
        }
        let mut cells = [0; MOST_CELLS];
        self.quantise(value, &mut cells).ok()?;

        let size = value.numbers().iter().map(|number| number.abs()).fold(0.0, f64::max);
        let rounding = match self.kind.family() {
            Family::Angle | Family::Rotation => ANGULAR_ROUNDING * self.range.turn(),
            Family::Linear if self.tolerance > 0.0 => LINEAR_ROUNDING * (size + self.tolerance),
            Family::Linear | Family::Int | Family::Bool | Family::Text | Family::Bytes => 0.0,
        };
        Some(self.tolerance + rounding * f64::EPSILON)
    }
}

/// Returns the distance between two angles, the short way round.
fn angle_between(a: f64, b: f64, turn: f64) -> f64 {
    let one_way = (a % turn - b % turn).abs() % turn;
    one_way.min(turn - one_way)
}

/// Returns the angle that turns one quaternion into the other. They need not have unit length.
fn radians_between_rotations(left: &[f64], right: &[f64]) -> f64 {
    let left_length = left.iter().copied().fold(0.0, f64::hypot);
    let right_length = right.iter().copied().fold(0.0, f64::hypot);
    let chord = |sign: f64| {
        let differences = left.iter().zip(right).map(|(a, b)| a / left_length - sign * b / right_length);
        differences.map(|difference| difference.powi(2)).sum::<f64>().sqrt()
    };

    // A quaternion and its negation are the same rotation.
    let shorter_chord = chord(1.0).min(chord(-1.0));
    // The chord between two unit quaternions is 2 × sin(angle / 4).
    4.0 * (shorter_chord / 2.0).asin()
}
