//! A node's pose, in 2D or 3D.

use godot::prelude::*;
use kineo::{Axes, Axis, Handedness, Value};

/// The fields that every scene with a pose has, in order.
pub const POSE_FIELDS: [&str; 5] = ["position", "rotation", "scale", "visible", "parent"];
pub const SCALE_TOLERANCE: f64 = 0.001;
const METRES_TOLERANCE: f64 = 0.01;
const PIXELS_TOLERANCE: f64 = 0.1;
/// These look along -z, and meshes face +z.
const LOOKING_CLASSES: [&str; 2] = ["Camera3D", "Light3D"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Space {
    /// A node without a pose, such as one that keeps the score.
    Nowhere,
    Flat,
    Solid,
}

impl Space {
    pub fn default_tolerance(self) -> f64 {
        if self == Space::Flat { PIXELS_TOLERANCE } else { METRES_TOLERANCE }
    }

    pub fn usual_forward(self) -> Axis {
        if self == Space::Flat { Axis::X } else { Axis::Z }
    }

    pub fn default_forward(self, root: &Gd<Node>) -> Axis {
        if LOOKING_CLASSES.iter().any(|&class| root.is_class(class)) { Axis::NegativeZ } else { self.usual_forward() }
    }

    pub fn axes(self, forward: Axis) -> Axes {
        // With y running down the screen, it is -z that points out of it.
        let up = if self == Space::Flat { Axis::NegativeZ } else { Axis::Y };
        Axes { up, forward, handedness: Handedness::Right }
    }
}

#[derive(Clone)]
pub enum Body {
    Nowhere,
    Flat(Gd<Node2D>),
    Solid(Gd<Node3D>),
}

/// What a pose is measured from.
#[derive(Clone, Copy)]
pub enum Reference<'a> {
    World,
    /// The node's own parent.
    Parent,
    Ancestor(&'a Body),
}

pub struct Pose {
    /// The position, rotation, scale and visibility.
    pub values: [Value<'static>; 4],
    pub is_mirrored: bool,
}

pub fn vec2(vector: Vector2) -> Value<'static> {
    Value::Vec2(vector.to_array().map(f64::from))
}

pub fn vec3(vector: Vector3) -> Value<'static> {
    Value::Vec3(vector.to_array().map(f64::from))
}

pub fn rotation(Quaternion { x, y, z, w }: Quaternion) -> Value<'static> {
    Value::Rotation([x, y, z, w].map(f64::from))
}

impl Body {
    pub fn of(node: &Gd<Node>) -> Self {
        match node.clone().try_cast() {
            Ok(solid) => Body::Solid(solid),
            Err(node) => node.try_cast().map_or(Body::Nowhere, Body::Flat),
        }
    }

    pub fn space(&self) -> Space {
        match self {
            Body::Nowhere => Space::Nowhere,
            Body::Flat(_) => Space::Flat,
            Body::Solid(_) => Space::Solid,
        }
    }

    pub fn is_top_level(&self) -> bool {
        match self {
            Body::Nowhere => true,
            Body::Flat(node) => node.is_set_as_top_level(),
            Body::Solid(node) => node.is_set_as_top_level(),
        }
    }

    pub fn pose(&self, reference: Reference<'_>) -> Option<Pose> {
        // An ancestor that has no ghost may be what hides it.
        let is_direct = matches!(reference, Reference::Parent);
        match self {
            Body::Nowhere => None,
            Body::Flat(node) => {
                let is_visible = if is_direct { node.is_visible() } else { node.is_visible_in_tree() };
                Some(flat_pose(flat_transform(node, reference), is_visible))
            }
            Body::Solid(node) => {
                let is_visible = if is_direct { node.is_visible() } else { node.is_visible_in_tree() };
                Some(solid_pose(solid_transform(node, reference), is_visible))
            }
        }
    }

    pub fn set_visible(&mut self, is_visible: bool) {
        match self {
            Body::Nowhere => {}
            Body::Flat(node) => node.set_visible(is_visible),
            Body::Solid(node) => node.set_visible(is_visible),
        }
    }

    /// Sets those parts of the pose that are known, and suit this space.
    pub fn set_pose(&mut self, position: Value<'_>, rotation: Value<'_>, scale: Value<'_>) {
        match self {
            Body::Nowhere => {}
            Body::Flat(node) => {
                if let Some(position) = reals(position) {
                    node.set_position(Vector2::from_array(position));
                }
                if let Some([angle]) = reals(rotation) {
                    node.set_rotation(angle);
                }
                if let Some(scale) = reals(scale) {
                    node.set_scale(Vector2::from_array(scale));
                }
            }
            Body::Solid(node) => {
                if let Some(position) = reals(position) {
                    node.set_position(Vector3::from_array(position));
                }
                // One call for both, since Godot cannot turn a node whose scale is zero.
                let turn = quaternion(rotation).map(Basis::from_quaternion);
                let scale = reals(scale).map(Vector3::from_array).unwrap_or_else(|| node.get_scale());
                match turn {
                    Some(turn) => node.set_basis(turn * Basis::from_scale(scale)),
                    None => node.set_scale(scale),
                }
            }
        }
    }
}

/// Returns a value's numbers, if there are `N` and Godot can hold them.
pub fn reals<const N: usize>(value: Value<'_>) -> Option<[real; N]> {
    let numbers: [f64; N] = value.numbers().try_into().ok()?;
    Some(numbers.map(|number| number as real)).filter(|reals| reals.iter().all(|real| real.is_finite()))
}

pub fn quaternion(value: Value<'_>) -> Option<Quaternion> {
    let [x, y, z, w] = reals(value)?;
    Some(Quaternion::new(x, y, z, w)).filter(|quaternion| quaternion.is_normalized())
}

fn flat_transform(node: &Gd<Node2D>, reference: Reference<'_>) -> Transform2D {
    match reference {
        Reference::Parent => node.get_transform(),
        Reference::Ancestor(Body::Flat(ancestor)) => {
            let outer = ancestor.get_global_transform();
            if outer.determinant() == 0.0 {
                return Transform2D::IDENTITY;
            }
            outer.affine_inverse() * node.get_global_transform()
        }
        _ => node.get_global_transform(),
    }
}

fn solid_transform(node: &Gd<Node3D>, reference: Reference<'_>) -> Transform3D {
    match reference {
        Reference::Parent => node.get_transform(),
        Reference::Ancestor(Body::Solid(ancestor)) => {
            let outer = ancestor.get_global_transform();
            if outer.basis.determinant() == 0.0 {
                return Transform3D::IDENTITY;
            }
            outer.affine_inverse() * node.get_global_transform()
        }
        _ => node.get_global_transform(),
    }
}

fn flat_pose(transform: Transform2D, is_visible: bool) -> Pose {
    let is_mirrored = transform.determinant() < 0.0;
    let height = transform.b.length();
    let scale = Vector2::new(transform.a.length(), if is_mirrored { -height } else { height });
    let angle = Value::Float(transform.a.angle().into());
    Pose { values: [vec2(transform.origin), angle, vec2(scale), Value::Bool(is_visible)], is_mirrored }
}

fn solid_pose(transform: Transform3D, is_visible: bool) -> Pose {
    let scale = transform.basis.get_scale();
    let [x, y, z] = transform.basis.to_cols();
    let turn = Basis::from_cols(x / scale.x, y / scale.y, z / scale.z);
    // A node that is scaled to nothing has no rotation.
    let turn = if turn.determinant() > real::EPSILON { turn.get_quaternion() } else { Quaternion::IDENTITY };
    let values = [vec3(transform.origin), rotation(turn), vec3(scale), Value::Bool(is_visible)];
    Pose { values, is_mirrored: scale.x < 0.0 }
}
