//! Composes a child's pose with its parent's.
//!
//! All poses are worked out in three dimensions. A `vec2` lies on the ground, and its angle turns its first axis towards
//! its second. Any other angle turns about the up axis.

use std::f64::consts::TAU;

use super::algebra::{NO_TURN, Quaternion, Vector, cross, dot, multiply, rotate, turn_about};
use crate::motion::PoseFields;
use crate::{Axis, Field, Kind, Origin, Sample, Track, Value};

#[derive(Debug, Clone, Copy)]
pub(super) struct Placement {
    position: Vector,
    rotation: Quaternion,
    scale: Vector,
    /// How the values that went into it came about.
    pub(super) origin: Origin,
}

/// How one track's fields stand for a pose.
#[derive(Debug, Clone, Copy)]
pub(super) struct Layout<'a> {
    pub(super) fields: PoseFields,
    list: &'a [Field],
    /// The axes that the two numbers of a `vec2` lie along.
    ground: [usize; 2],
    /// The axis that an angle turns about.
    turn_axis: Vector,
}

impl<'a> Layout<'a> {
    pub(super) fn new(track: &'a Track, up: Axis) -> Self {
        let ground = match up {
            Axis::X | Axis::NegativeX => [1, 2],
            Axis::Y | Axis::NegativeY => [0, 2],
            Axis::Z | Axis::NegativeZ => [0, 1],
        };
        let fields = PoseFields::of(track);
        let is_kind = |field: Option<usize>, kind| field.is_some_and(|field| track.fields()[field].kind == kind);
        let is_flat = is_kind(fields.position, Kind::Vec2);
        // A quaternion beside a `vec2` turns about z, as in every engine that draws 2D in 3D.
        let ground = if is_flat && is_kind(fields.turn, Kind::Rotation) { [0, 1] } else { ground };

        let unit = |axis: usize| std::array::from_fn(|index| f64::from(u8::from(index == axis)));
        let turn_axis = if is_flat { cross(unit(ground[0]), unit(ground[1])) } else { up.vector() };
        Layout { fields, list: track.fields(), ground, turn_axis }
    }

    /// Returns `None` if a part of the pose is unknown.
    pub(super) fn read(&self, sample: Sample<'_>) -> Option<Placement> {
        let mut pose = Placement { position: [0.0; 3], rotation: NO_TURN, scale: [1.0; 3], origin: Origin::Recorded };
        if let Some(field) = self.fields.position {
            pose.position = self.vector(sample.value(field), 0.0)?;
        }
        if let Some(field) = self.fields.turn {
            pose.rotation = self.rotation(&self.list[field], sample.value(field))?;
        }
        if let Some(field) = self.fields.scale {
            pose.scale = self.vector(sample.value(field), 1.0)?;
        }
        pose.origin = self.fields.parts().map(|field| sample.origin_at(field)).fold(Origin::Recorded, least_certain);
        Some(pose)
    }

    /// `height` is the third number of a `vec2`.
    pub(super) fn vector(&self, value: Value<'_>, height: f64) -> Option<Vector> {
        match *value.numbers() {
            [all] => Some([all; 3]),
            [first, second] => {
                let mut vector = [height; 3];
                vector[self.ground[0]] = first;
                vector[self.ground[1]] = second;
                Some(vector)
            }
            [x, y, z] => Some([x, y, z]),
            _ => None,
        }
    }

    pub(super) fn rotation(&self, field: &Field, value: Value<'_>) -> Option<Quaternion> {
        match *value.numbers() {
            [angle] => Some(turn_about(self.turn_axis, angle / field.range.turn() * TAU)),
            [x, y, z, w] => Some([x, y, z, w]),
            _ => None,
        }
    }

    /// Fills in the `numbers` of one of the pose's fields.
    pub(super) fn write(&self, pose: &Placement, field: usize, numbers: &mut [f64]) {
        let vector = if Some(field) == self.fields.position { pose.position } else { pose.scale };
        match numbers {
            [angle] if Some(field) == self.fields.turn => {
                let range = self.list[field].range;
                let [x, y, z, w] = pose.rotation;
                let radians = 2.0 * libm::atan2(dot([x, y, z], self.turn_axis), w);
                *angle = range.wrap(radians / TAU * range.turn());
            }
            [all] => *all = vector[self.ground[0]],
            [_, _] => numbers.copy_from_slice(&self.ground.map(|axis| vector[axis])),
            [_, _, _] => numbers.copy_from_slice(&vector),
            _ => numbers.copy_from_slice(&pose.rotation),
        }
    }
}

impl Placement {
    /// Returns the pose of a child that has the pose `local` within this one.
    pub(super) fn compose(&self, local: &Placement) -> Placement {
        let scaled = |vector: Vector| std::array::from_fn(|axis| self.scale[axis] * vector[axis]);
        let offset = rotate(self.rotation, scaled(local.position));
        Placement {
            position: std::array::from_fn(|axis| self.position[axis] + offset[axis]),
            rotation: multiply(self.rotation, local.rotation),
            scale: scaled(local.scale),
            origin: least_certain(self.origin, local.origin),
        }
    }
}

fn least_certain(a: Origin, b: Origin) -> Origin {
    match (a, b) {
        (Origin::Interpolated, _) | (_, Origin::Interpolated) => Origin::Interpolated,
        (Origin::Held, _) | (_, Origin::Held) => Origin::Held,
        (Origin::Recorded, Origin::Recorded) => Origin::Recorded,
    }
}
