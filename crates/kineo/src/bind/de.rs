//! Deserialises a row into a game's struct, matching its fields by name.

use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, Visitor};

use super::{COMPONENTS, Mismatch};
use crate::{Field, Value};

/// Builds a `T` from a row. `value_of` returns the value of the field at an index.
pub(crate) fn deserialize<'de, T: Deserialize<'de>>(
    fields: &'de [Field],
    value_of: impl Fn(usize) -> Value<'de>,
) -> Result<T, Mismatch> {
    T::deserialize(RowDeserializer { fields, value_of, next: 0 })
}

/// Presents a row as a map from field names to values.
struct RowDeserializer<'de, F> {
    fields: &'de [Field],
    value_of: F,
    /// The index of the next field.
    next: usize,
}

impl<'de, F: Fn(usize) -> Value<'de>> Deserializer<'de> for RowDeserializer<'de, F> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        MapAccessDeserializer::new(self).deserialize_any(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option seq tuple
        tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de, F: Fn(usize) -> Value<'de>> MapAccess<'de> for RowDeserializer<'de, F> {
    type Error = Mismatch;

    #[inline]
    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Mismatch> {
        let Some(field) = self.fields.get(self.next) else { return Ok(None) };
        seed.deserialize(BorrowedStrDeserializer::new(&field.name)).map(Some)
    }

    #[inline]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mismatch> {
        let field = self.fields.get(self.next).ok_or_else(|| Mismatch::new("there are no more fields"))?;
        let value = (self.value_of)(self.next);
        self.next += 1;

        let outcome = match value {
            Value::Unknown => seed
                .deserialize(ValueDeserializer(Value::Unknown))
                .map_err(|_| Mismatch::new("it is unknown in this sample, which only an `Option` can hold")),
            known => seed.deserialize(ValueDeserializer(known)),
        };
        outcome.map_err(|cause| cause.in_field(&field.name))
    }
}

/// Presents one field's value, or one component of it.
struct ValueDeserializer<'de>(Value<'de>);

impl<'de> IntoDeserializer<'de, Mismatch> for ValueDeserializer<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl ValueDeserializer<'_> {
    fn components<'de>(&self) -> impl ExactSizeIterator<Item = ValueDeserializer<'de>> {
        self.0.numbers().iter().map(|&number| ValueDeserializer(Value::Float(number)))
    }
}

/// Defines the methods for integer types. They can also read a `float` field, rounded to the nearest whole number.
macro_rules! integers {
    ($($method:ident)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
            match self.0 {
                Value::Float(number) if number.abs() < i64::MAX as f64 => visitor.visit_i64(number.round() as i64),
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for ValueDeserializer<'de> {
    type Error = Mismatch;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::Unknown => visitor.visit_none(),
            Value::Bool(flag) => visitor.visit_bool(flag),
            Value::Int(number) => visitor.visit_i64(number),
            Value::Float(number) => visitor.visit_f64(number),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::Bytes(bytes) => SeqDeserializer::new(bytes.iter().copied()).deserialize_any(visitor),
            Value::Vec2(_) | Value::Vec3(_) | Value::Rotation(_) => {
                SeqDeserializer::new(self.components()).deserialize_any(visitor)
            }
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if matches!(self.0, Value::Unknown) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if let Value::Bytes(bytes) = self.0 {
            visitor.visit_borrowed_bytes(bytes)
        } else {
            self.deserialize_any(visitor)
        }
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    /// Matches components by name if the struct has them all, because it may declare `w` first. Otherwise it fills the
    /// struct's fields in order.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        let name_in_struct = |component: &str| names.iter().copied().find(|name| name.eq_ignore_ascii_case(component));
        let count = self.0.numbers().len();
        let has_all_names =
            count > 1 && COMPONENTS[..count].iter().all(|component| name_in_struct(component).is_some());
        if !has_all_names {
            return self.deserialize_any(visitor);
        }

        let keys = COMPONENTS.into_iter().filter_map(name_in_struct);
        visitor.visit_map(MapDeserializer::new(keys.zip(self.components())))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::Text(variant) => visitor.visit_enum(BorrowedStrDeserializer::new(variant)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    serde::forward_to_deserialize_any! {
        bool f32 f64 char str string unit unit_struct seq tuple tuple_struct map identifier
    }
}
