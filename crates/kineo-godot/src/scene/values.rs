//! Between a property's `Variant` and a field's value.

use godot::prelude::*;
use kineo::{Field, Kind, Value};

use super::body::{quaternion, reals, rotation, vec2, vec3};
use super::json;
use super::property::Property;

const DEGREES_IN_TURN: f64 = 360.0;

/// A value that owns its text.
pub enum Cell {
    Plain(Value<'static>),
    Text(String),
    Json(String),
    Bytes(Vec<u8>),
}

impl Cell {
    pub fn value(&self) -> Value<'_> {
        match self {
            Cell::Plain(value) => *value,
            Cell::Text(text) => Value::Text(text),
            Cell::Json(json) => Value::Any(json),
            Cell::Bytes(bytes) => Value::Bytes(bytes),
        }
    }
}

/// Returns `None` if the variant does not suit the kind. `id_of` gives the id of a node that is recorded.
pub fn to_cell(variant: &Variant, kind: Kind, id_of: impl Fn(InstanceId) -> Option<u64>) -> Option<Cell> {
    let value = match (kind, variant.get_type()) {
        (Kind::Any, _) => return Some(Cell::Json(json::from_variant(variant).to_string())),
        (_, VariantType::NIL) => Value::Unknown,
        (Kind::Text, VariantType::STRING | VariantType::STRING_NAME) => return Some(Cell::Text(variant.to_string())),
        (Kind::Bytes, _) => return Some(Cell::Bytes(variant.try_to::<PackedByteArray>().ok()?.to_vec())),
        (Kind::Bool, _) => Value::Bool(variant.try_to().ok()?),
        (Kind::Int, _) => Value::Int(variant.try_to().ok()?),
        (Kind::Float | Kind::Angle, _) => Value::Float(variant.try_to_relaxed().ok()?),
        (Kind::Vec2, _) => vec2(variant.try_to_relaxed().ok()?),
        (Kind::Vec3, _) => vec3(variant.try_to_relaxed().ok()?),
        (Kind::Vec4, _) => Value::Vec4(variant.try_to_relaxed::<Vector4>().ok()?.to_array().map(f64::from)),
        (Kind::Rotation, _) => rotation(variant.try_to().ok()?),
        (Kind::Colour, _) => {
            let Color { r, g, b, a } = variant.try_to().ok()?;
            Value::Vec4([r, g, b, a].map(f64::from))
        }
        (Kind::Entity, VariantType::OBJECT) => {
            variant.object_id_unchecked().and_then(id_of).map_or(Value::Unknown, Value::Entity)
        }
        _ => return None,
    };
    Some(Cell::Plain(value))
}

/// Returns whether a replay's field may be written to a property. A table does not tell ints from floats.
pub fn suits(field: &Field, property: &Property) -> bool {
    let is_number = |kind| matches!(kind, Kind::Int | Kind::Float | Kind::Angle);
    let kind = field.kind();
    kind == property.kind || property.kind == Kind::Any || (is_number(kind) && is_number(property.kind))
}

/// Returns what to set a property to, or `None` to leave it.
pub fn for_property(
    value: Value<'_>,
    field: &Field,
    property: &Property,
    ghost_of: impl Fn(u64) -> Variant,
) -> Option<Variant> {
    match (value, field.range()) {
        (Value::Unknown, _) => (property.kind == Kind::Entity).then(Variant::nil),
        (Value::Float(angle), Some(range)) if property.kind == Kind::Angle => {
            let turn = if property.is_in_degrees { DEGREES_IN_TURN } else { std::f64::consts::TAU };
            Some((angle * turn / (range.end - range.start)).to_variant())
        }
        _ => to_variant(value, field.kind(), ghost_of),
    }
}

/// Returns `None` for a value that is unknown, or too large for Godot.
pub fn to_variant(value: Value<'_>, kind: Kind, ghost_of: impl Fn(u64) -> Variant) -> Option<Variant> {
    Some(match value {
        Value::Bool(flag) => flag.to_variant(),
        Value::Int(number) => number.to_variant(),
        Value::Float(number) => number.to_variant(),
        Value::Vec2(_) => Vector2::from_array(reals(value)?).to_variant(),
        Value::Vec3(_) => Vector3::from_array(reals(value)?).to_variant(),
        Value::Vec4(_) if kind == Kind::Colour => {
            let [r, g, b, a] = reals(value)?;
            Color::from_rgba(r, g, b, a).to_variant()
        }
        Value::Vec4(_) => Vector4::from_array(reals(value)?).to_variant(),
        Value::Rotation(_) => quaternion(value)?.to_variant(),
        Value::Text(text) => text.to_variant(),
        Value::Bytes(bytes) => PackedByteArray::from(bytes).to_variant(),
        Value::Entity(id) => ghost_of(id),
        Value::Any(text) => json::to_variant(&serde_json::from_str(text).ok()?),
        _ => return None,
    })
}
