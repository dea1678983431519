//! The rules that recording, playback and rewriting share: what counts as a jump, and how far playback looks.

pub(crate) mod jump;
mod pose_fields;
mod reach;
pub(crate) mod speed;

pub(crate) use pose_fields::PoseFields;
pub(crate) use reach::{Reach, SAMPLES_IN_REACH, reach};

use crate::Value;

/// Returns a float or vector as a point in space.
#[inline]
pub(crate) fn point(value: Value<'_>) -> Option<[f64; 3]> {
    match value {
        Value::Float(x) => Some([x, 0.0, 0.0]),
        Value::Vec2([x, y]) => Some([x, y, 0.0]),
        Value::Vec3(point) => Some(point),
        Value::Unknown | Value::Absent(_) | Value::Bool(_) | Value::Int(_) | Value::Rotation(_) | Value::Vec4(_) => {
            None
        }
        Value::Text(_) | Value::Bytes(_) | Value::Entity(_) | Value::Any(_) => None,
    }
}

/// Returns the Euclidean distance between two points.
#[inline]
pub(crate) fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    let x = a[0] - b[0];
    let y = a[1] - b[1];
    let z = a[2] - b[2];
    (x * x + y * y + z * z).sqrt()
}
