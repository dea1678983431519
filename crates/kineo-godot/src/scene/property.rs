//! The properties that a tracker lists.

use godot::prelude::*;
use godot::register::info::PropertyHint;
use kineo::Kind;

use super::Blank;
use super::blank::{find_named, type_in};
use super::body::{POSE_FIELDS, SCALE_TOLERANCE, Space};
use crate::nodes::tracker::Listed;

pub const ROTATION_DEGREES: f64 = 0.5;
const COLOUR_TOLERANCE: f64 = 0.001;
const NUMBER_TOLERANCE: f64 = 0.01;

/// On a scene's root, these say nothing that its pose does not.
const POSE_PROPERTIES: &str = "position quaternion rotation scale visible global_position global_rotation \
    global_rotation_degrees global_transform global_basis global_scale";
/// Setting it resets a sprite's frame.
pub const SPRITE_ANIMATION: &str = "animation";
const ANGLE_PROPERTIES: [&str; 3] = ["rotation", "global_rotation", "skew"];

/// What a path such as `Gun:ammo` leads to.
pub struct Address {
    /// From the scene's root.
    pub node: NodePath,
    pub holder: Gd<Node>,
    /// The property, and any members within it. There is at least one.
    pub steps: Vec<String>,
}

impl Address {
    /// A path that does not start with a node is the root's.
    pub fn parse(text: &str, root: &Gd<Node>) -> Result<Self, String> {
        let mut steps: Vec<String> = text.split(':').filter(|step| !step.is_empty()).map(String::from).collect();
        let first = steps.first().ok_or("it is empty")?;
        let is_outside = first.starts_with('/') || first.split('/').any(|name| name == "..");
        if is_outside {
            return Err("it leads out of the scene".into());
        }

        let mut holder = root.clone();
        if steps.len() > 1
            && let Some(node) = find_node(root, first)
        {
            holder = node;
            steps.remove(0);
        }
        Ok(Address { node: root.get_path_to(&holder), holder, steps })
    }

    fn is_on_root(&self) -> bool {
        self.node.to_string() == "."
    }

    /// Returns its name in a replay.
    pub fn name(&self) -> String {
        let steps = self.steps.join(":");
        if self.is_on_root() { steps } else { format!("{}:{steps}", self.node) }
    }
}

/// Follows a path within a blank. Its nodes have no owner, so Godot cannot find their unique names.
pub fn find_node(root: &Gd<Node>, path: &str) -> Option<Gd<Node>> {
    if path.starts_with('/') {
        return None;
    }
    let Some(unique_name) = path.strip_prefix('%') else { return root.get_node_or_null(path) };
    let (name, rest) = unique_name.split_once('/').unwrap_or((unique_name, "."));
    let mut nodes = super::descendants(root).into_iter();
    nodes.find(|node| node.is_unique_name_in_owner() && node.get_name() == name)?.get_node_or_null(rest)
}

/// One field of a track.
pub struct Property {
    pub field: String,
    pub node: NodePath,
    /// For `Object.get_indexed`.
    pub steps: NodePath,
    pub kind: Kind,
    /// In degrees, for an angle or a rotation.
    pub tolerance: f64,
    /// Whether it is an angle that the game keeps in degrees, and not in radians.
    pub is_in_degrees: bool,
    /// Whether it may hold a player's name.
    pub is_personal: bool,
}

impl Property {
    /// Returns the fields that record a listed property. A transform takes several, and a part of the root's pose none.
    pub fn all_of(listed: &Listed, blank: &Blank, space: Space) -> Result<Vec<Property>, String> {
        let address = Address::parse(&listed.path, blank.root())?;
        let mut properties = Vec::new();
        for steps in expand(&address) {
            let address = Address { steps, node: address.node.clone(), holder: address.holder.clone() };
            let has_pose = address.is_on_root() && space != Space::Nowhere;
            if has_pose && POSE_PROPERTIES.split(' ').any(|name| name == address.steps[0]) {
                continue;
            }

            let name = address.name();
            let is_taken = has_pose && POSE_FIELDS.contains(&name.as_str());
            let found_kind = kind_of(&address, blank)?;
            let kind = listed.kind.unwrap_or(found_kind);
            let usual_tolerance = default_tolerance(kind, &address.steps[0], space);
            properties.push(Property {
                field: if is_taken { format!(":{name}") } else { name },
                steps: NodePath::from(&format!(":{}", address.steps.join(":"))),
                kind,
                tolerance: usual_tolerance.map_or(0.0, |usual| listed.tolerance.unwrap_or(usual)),
                is_in_degrees: address.steps[0].ends_with("_degrees"),
                is_personal: address.steps != [SPRITE_ANIMATION],
                node: address.node,
            });
        }
        Ok(properties)
    }
}

/// Replaces a transform, or angles about three axes, with what can be blended.
fn expand(address: &Address) -> Vec<Vec<String>> {
    let is_solid = address.holder.is_class("Node3D");
    let is_flat = address.holder.is_class("Node2D");
    let names: &[&str] = match address.steps.join(":").as_str() {
        "transform" if is_solid => &["position", "quaternion", "scale"],
        "basis" if is_solid => &["quaternion", "scale"],
        "rotation" | "rotation_degrees" if is_solid => &["quaternion"],
        "transform" if is_flat => &["position", "rotation", "scale"],
        "rotation_degrees" if is_flat => &["rotation"],
        _ => return vec![address.steps.clone()],
    };
    names.iter().map(|&name| vec![name.into()]).collect()
}

fn kind_of(address: &Address, blank: &Blank) -> Result<Kind, String> {
    let Address { holder, steps, .. } = address;
    let name = steps[0].as_str();
    let declared = blank.script_variable(holder, name).or_else(|| find_named(&holder.get_property_list(), name));
    let value = holder.get_indexed(&NodePath::from(&format!(":{}", steps.join(":"))));
    if declared.is_none() && value.is_nil() {
        let first_name = name.split('/').next().unwrap_or_default();
        if find_node(holder, first_name).is_some() {
            return Err(format!(
                "\"{first_name}\" is a node; put a colon before its property, as in \"{first_name}:visible\""
            ));
        }
        // A name with a slash, such as a shader's parameter, may exist only in a running game.
        if first_name == name {
            return Err(format!("\"{}\" has no property or child \"{name}\"", holder.get_name()));
        }
    }
    if steps.len() > 1 && value.is_nil() && blank.script_variable(holder, name).is_some() {
        return Err(format!("a ghost has nothing in \"{name}\"; list a variable of the node's own script"));
    }

    let whole = declared.filter(|_| steps.len() == 1).unwrap_or_default();
    let is_resource = whole.get_or_nil("hint") == PropertyHint::RESOURCE_TYPE.to_variant();
    if is_resource || value.try_to::<Gd<Resource>>().is_ok() {
        return Err("a replay cannot load resources; list a property of the resource, or a name for it".into());
    }
    let is_angle = ANGLE_PROPERTIES.contains(&name.trim_end_matches("_degrees"));
    Ok(match if value.is_nil() { type_in(&whole) } else { value.get_type() } {
        VariantType::BOOL => Kind::Bool,
        VariantType::INT => Kind::Int,
        VariantType::FLOAT if is_angle => Kind::Angle,
        VariantType::FLOAT => Kind::Float,
        VariantType::STRING | VariantType::STRING_NAME => Kind::Text,
        VariantType::VECTOR2 => Kind::Vec2,
        VariantType::VECTOR3 => Kind::Vec3,
        VariantType::VECTOR4 => Kind::Vec4,
        VariantType::QUATERNION => Kind::Rotation,
        VariantType::COLOR => Kind::Colour,
        VariantType::PACKED_BYTE_ARRAY => Kind::Bytes,
        VariantType::OBJECT => Kind::Entity,
        _ => Kind::Any,
    })
}

/// Returns `None` for a kind that is always exact.
fn default_tolerance(kind: Kind, name: &str, space: Space) -> Option<f64> {
    match kind {
        Kind::Angle | Kind::Rotation => Some(ROTATION_DEGREES),
        Kind::Colour => Some(COLOUR_TOLERANCE),
        Kind::Vec2 | Kind::Vec3 if name == "scale" => Some(SCALE_TOLERANCE),
        Kind::Vec2 | Kind::Vec3 if name.ends_with("position") => Some(space.default_tolerance()),
        Kind::Float | Kind::Vec2 | Kind::Vec3 | Kind::Vec4 => Some(NUMBER_TOLERANCE),
        _ => None,
    }
}
