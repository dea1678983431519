//! One field's value, for programs that learn the schema at run time.

/// The value of one field. A game that has its own structs can use serde instead.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// The value could not be recorded, because it was `None`, not finite, or out of range.
    Unknown,
    /// The value of a `bool` field.
    Bool(bool),
    /// The value of an `int` field.
    Int(i64),
    /// The value of a `float` or `angle` field.
    Float(f64),
    /// The value of a `vec2` field.
    Vec2([f64; 2]),
    /// The value of a `vec3` field.
    Vec3([f64; 3]),
    /// The value of a `rotation` field: a unit quaternion, `[x, y, z, w]`.
    Rotation([f64; 4]),
    /// The value of a `text` field.
    Text(&'a str),
    /// The value of a `bytes` field.
    Bytes(&'a [u8]),
    /// The value of a `vec4` field, or of a `colour` as red, green, blue and alpha.
    Vec4([f64; 4]),
    /// The value of an `entity` field: an id.
    Entity(u64),
    /// The value of an `any` field, as JSON.
    Any(&'a str),
    /// Only for recording: an unknown value, with how many [steps](crate::Sample::steps_present) on the way to its field
    /// exist. This tells an empty list from a missing one. A reader returns [`Unknown`](Self::Unknown) for it.
    Absent(u8),
}

impl Value<'_> {
    /// Returns the components of a float, vector or rotation. For any other value, the slice is empty.
    #[inline(always)]
    pub fn numbers(&self) -> &[f64] {
        match self {
            Value::Float(number) => std::slice::from_ref(number),
            Value::Vec2(numbers) => numbers,
            Value::Vec3(numbers) => numbers,
            Value::Rotation(numbers) | Value::Vec4(numbers) => numbers,
            Value::Unknown | Value::Absent(_) | Value::Bool(_) | Value::Int(_) | Value::Entity(_) => &[],
            Value::Text(_) | Value::Bytes(_) | Value::Any(_) => &[],
        }
    }

    /// Describes the value in an error message.
    pub(crate) fn describe(&self) -> String {
        match self {
            Value::Unknown | Value::Absent(_) => "nothing".into(),
            Value::Bool(value) => format!("`{value}`"),
            Value::Int(value) => format!("the number {value}"),
            Value::Float(value) => format!("the number {value}"),
            Value::Text(_) => "text".into(),
            Value::Bytes(_) => "bytes".into(),
            Value::Entity(id) => format!("the entity {id}"),
            Value::Any(_) => "JSON".into(),
            Value::Vec2(_) | Value::Vec3(_) | Value::Vec4(_) | Value::Rotation(_) => {
                format!("{} numbers", self.numbers().len())
            }
        }
    }
}
