//! One field's value, for programs that learn the schema at run time.

/// The value of one field. Games with their own structs use serde instead.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// No value: it was `None`, not finite, or out of range.
    Unknown,
    /// A `bool` field.
    Bool(bool),
    /// An `int` field.
    Int(i64),
    /// A `float` or `angle` field.
    Float(f64),
    /// A `vec2` field.
    Vec2([f64; 2]),
    /// A `vec3` field.
    Vec3([f64; 3]),
    /// A `rotation` field: a unit quaternion, `[x, y, z, w]`.
    Rotation([f64; 4]),
    /// A `text` field.
    Text(&'a str),
    /// A `bytes` field.
    Bytes(&'a [u8]),
}

impl Value<'_> {
    /// The components of a float, vector or rotation; none for other values.
    #[inline]
    pub fn numbers(&self) -> &[f64] {
        match self {
            Value::Float(number) => std::slice::from_ref(number),
            Value::Vec2(numbers) => numbers,
            Value::Vec3(numbers) => numbers,
            Value::Rotation(numbers) => numbers,
            Value::Unknown | Value::Bool(_) | Value::Int(_) | Value::Text(_) | Value::Bytes(_) => &[],
        }
    }

    pub(crate) fn describe(&self) -> String {
        match self {
            Value::Unknown => "nothing".into(),
            Value::Bool(value) => format!("`{value}`"),
            Value::Int(value) => format!("the number {value}"),
            Value::Float(value) => format!("the number {value}"),
            Value::Text(_) => "text".into(),
            Value::Bytes(_) => "bytes".into(),
            Value::Vec2(_) | Value::Vec3(_) | Value::Rotation(_) => format!("{} numbers", self.numbers().len()),
        }
    }
}
