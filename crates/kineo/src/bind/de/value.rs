//! Presents the value of one field.

use serde::de::value::{BorrowedStrDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};

use super::naming::{CHANNELS_WITHOUT_ALPHA, Naming, Spelling};
use crate::bind::{FULL_CHANNEL, Mismatch, component_named};
use crate::schema::MOST_COMPONENTS;
use crate::{Kind, Value};

/// Presents one field's value, or one component of it.
pub(super) struct ValueReader<'a, 'de> {
    pub(super) value: Value<'de>,
    /// The field's kind.
    pub(super) kind: Kind,
    /// The field's index. The elements of a list share a type, so they all have the index of the first.
    pub(super) field: usize,
    pub(super) naming: &'a Naming,
}

impl<'de> IntoDeserializer<'de, Mismatch> for ValueReader<'_, 'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'a, 'de> ValueReader<'a, 'de> {
    #[inline]
    fn components(&self) -> impl ExactSizeIterator<Item = ValueReader<'a, 'de>> {
        self.value.numbers().iter().map(|&number| ValueReader { value: Value::Float(number), ..*self })
    }

    /// Gives the value as it is. That of a vector is a list.
    #[inline]
    fn visit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.value {
            Value::Unknown | Value::Absent(_) => visitor.visit_none(),
            Value::Bool(flag) => visitor.visit_bool(flag),
            Value::Int(number) => visitor.visit_i64(number),
            Value::Entity(id) => visitor.visit_u64(id),
            Value::Float(number) => visitor.visit_f64(number),
            Value::Text(text) | Value::Any(text) => visitor.visit_borrowed_str(text),
            Value::Bytes(bytes) => SeqDeserializer::new(bytes.iter().copied()).deserialize_any(visitor),
            Value::Vec2(_) | Value::Vec3(_) | Value::Vec4(_) | Value::Rotation(_) => {
                SeqDeserializer::new(self.components()).deserialize_any(visitor)
            }
        }
    }
}

/// Defines the methods for integer types. They can also read a `float` field, rounded to the nearest whole number.
macro_rules! integers {
    ($($method:ident)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
            match self.value {
                Value::Float(number) if number.abs() < i64::MAX as f64 => visitor.visit_i64(number.round() as i64),
                _ => self.visit(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for ValueReader<'_, 'de> {
    type Error = Mismatch;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.value.numbers().len() <= 1 {
            return self.visit(visitor);
        }
        match self.naming.spelling(self.field, self.kind) {
            Spelling::InOrder => self.visit(visitor),
            Spelling::Twice(name) => visitor.visit_map(MapDeserializer::new([(name, 0_u8); 2].into_iter())),
            Spelling::Named(names) => {
                visitor.visit_map(MapDeserializer::new(names.iter().copied().zip(self.components())))
            }
        }
    }

    #[inline]
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.visit(visitor)
    }

    #[inline]
    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.value {
            Value::Float(level) if self.kind == Kind::Colour => visitor.visit_u8((level * FULL_CHANNEL).round() as u8),
            _ => self.deserialize_i64(visitor),
        }
    }

    #[inline]
    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Mismatch> {
        if self.kind == Kind::Colour && length == CHANNELS_WITHOUT_ALPHA {
            return SeqDeserializer::new(self.components().take(length)).deserialize_any(visitor);
        }
        self.visit(visitor)
    }

    #[inline]
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if matches!(self.value, Value::Unknown) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if matches!(self.value, Value::Unknown) { visitor.visit_unit() } else { self.visit(visitor) }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if let Value::Bytes(bytes) = self.value { visitor.visit_borrowed_bytes(bytes) } else { self.visit(visitor) }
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
        let mut keys = [None; MOST_COMPONENTS];
        for &name in names {
            if let Some(axis) = component_named(self.kind, name) {
                keys[axis].get_or_insert(name);
            }
        }

        let count = self.value.numbers().len();
        let needed = if self.kind == Kind::Colour { count.min(CHANNELS_WITHOUT_ALPHA) } else { count };
        if count <= 1 || keys[..needed].contains(&None) {
            return self.visit(visitor);
        }
        visitor.visit_map(MapDeserializer::new(keys.into_iter().flatten().zip(self.components())))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Mismatch> {
        match self.value {
            Value::Text(variant) => visitor.visit_enum(BorrowedStrDeserializer::new(variant)),
            _ => self.visit(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    /// As for recording, a set of flags in an `int` field is a number.
    fn is_human_readable(&self) -> bool {
        self.kind != Kind::Int
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    serde::forward_to_deserialize_any! {
        bool f32 f64 char str string map identifier
    }
}
