//! What a config or a visitor says about a replay, in place of what the replay says or the viewer guesses.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::parts::Part;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    pub(crate) up: Option<Direction>,
    pub(crate) forward: Option<Direction>,
    pub(crate) handedness: Option<Hand>,
    pub(crate) invert_pitch: Option<bool>,
    pub(crate) eye_height: Option<f64>,
    /// For a track's name, the name of the field that plays each part. An empty name means none.
    pub(crate) roles: BTreeMap<String, BTreeMap<Part, String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Direction {
    X,
    Y,
    Z,
    #[serde(rename = "-x")]
    NegativeX,
    #[serde(rename = "-y")]
    NegativeY,
    #[serde(rename = "-z")]
    NegativeZ,
}

impl Direction {
    pub(crate) fn vector(self) -> DVec3 {
        match self {
            Direction::X => DVec3::X,
            Direction::Y => DVec3::Y,
            Direction::Z => DVec3::Z,
            Direction::NegativeX => DVec3::NEG_X,
            Direction::NegativeY => DVec3::NEG_Y,
            Direction::NegativeZ => DVec3::NEG_Z,
        }
    }
}

impl From<kineo::Axis> for Direction {
    fn from(axis: kineo::Axis) -> Self {
        match axis {
            kineo::Axis::X => Direction::X,
            kineo::Axis::Y => Direction::Y,
            kineo::Axis::Z => Direction::Z,
            kineo::Axis::NegativeX => Direction::NegativeX,
            kineo::Axis::NegativeY => Direction::NegativeY,
            kineo::Axis::NegativeZ => Direction::NegativeZ,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Hand {
    Right,
    Left,
}

impl From<kineo::Handedness> for Hand {
    fn from(handedness: kineo::Handedness) -> Self {
        match handedness {
            kineo::Handedness::Right => Hand::Right,
            kineo::Handedness::Left => Hand::Left,
        }
    }
}
