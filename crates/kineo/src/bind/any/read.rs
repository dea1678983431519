//! Reads a serde value from JSON, which is untrusted.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserialize, Deserializer, IntoDeserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{FLOAT_KEY, MAP_KEY, MOST_DEPTH, SOME_KEY, too_deep};
use crate::bind::Mismatch;
use crate::bind::variant::Variant;

/// Each level of a value takes at most this many of the reader's: an enum's object, and then its content.
const LEVELS_PER_DEPTH: u32 = 2;

/// Presents one JSON value. Its parts are split off as they are asked for.
#[derive(Clone, Copy)]
pub(in crate::bind) struct JsonReader<'de> {
    json: &'de str,
    level: u32,
}

type Pair<'de> = (JsonReader<'de>, JsonReader<'de>);

/// A string, which is borrowed unless it has escapes.
#[derive(serde::Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// The members of an object, in order.
struct Members<'de>(Vec<(&'de RawValue, &'de RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

impl<'de> JsonReader<'de> {
    pub(in crate::bind) fn new(json: &'de str) -> Self {
        JsonReader { json: json.trim_ascii(), level: 0 }
    }

    fn parse<T: Deserialize<'de>>(self) -> Result<T, Mismatch> {
        self.check_level()?;
        serde_json::from_str(self.json).map_err(Mismatch::new)
    }

    fn check_level(self) -> Result<(), Mismatch> {
        if self.level > LEVELS_PER_DEPTH * (MOST_DEPTH + 1) { Err(too_deep()) } else { Ok(()) }
    }

    fn part(self, json: &'de str) -> Self {
        JsonReader { json, level: self.level + 1 }
    }

    fn members(self) -> Result<Vec<Pair<'de>>, Mismatch> {
        let Members(members) = self.parse()?;
        Ok(members.into_iter().map(|(key, value)| (self.part(key.get()), self.part(value.get()))).collect())
    }

    /// Returns the value of the special `key`, if this is an object that starts with it.
    fn special(self, key: &str) -> Result<Option<Self>, Mismatch> {
        let first_key = self.json.strip_prefix('{').and_then(|rest| rest.trim_ascii_start().strip_prefix('"'));
        if !first_key.and_then(|rest| rest.strip_prefix(key)).is_some_and(|rest| rest.starts_with('"')) {
            return Ok(None);
        }
        Ok(if let [(_, value)] = self.members()?[..] { Some(value) } else { None })
    }

    fn visit_object<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if let Some(name) = self.special(FLOAT_KEY)? {
            let Text(name) = name.parse()?;
            return visitor.visit_f64(name.parse().map_err(Mismatch::new)?);
        }
        if let Some(content) = self.special(SOME_KEY)? {
            return visitor.visit_some(content);
        }
        let pairs = match self.special(MAP_KEY)? {
            Some(list) => {
                let pairs: Vec<(&RawValue, &RawValue)> = list.parse()?;
                pairs.into_iter().map(|(key, value)| (self.part(key.get()), self.part(value.get()))).collect()
            }
            None => self.members()?,
        };
        MapDeserializer::new(pairs.into_iter()).deserialize_any(visitor)
    }

    fn visit_number<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if let Ok(number) = self.json.parse() {
            visitor.visit_u64(number)
        } else if let Ok(number) = self.json.parse() {
            visitor.visit_i64(number)
        } else {
            visitor.visit_f64(self.parse()?)
        }
    }
}

impl<'de> IntoDeserializer<'de, Mismatch> for JsonReader<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Defines methods that parse a number as its own type, so that it is neither rounded twice nor too large. Quotes are
/// allowed, because other programs write a map's numeric keys as text.
macro_rules! numbers {
    ($($method:ident => $visit:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
            match self.json.trim_matches('"').parse() {
                Ok(number) => visitor.$visit(number),
                Err(_) => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for JsonReader<'de> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.json.as_bytes().first() {
            Some(b'n') => self.parse().and_then(|()| visitor.visit_unit()),
            Some(b't' | b'f') => visitor.visit_bool(self.parse()?),
            Some(b'"') => match self.parse()? {
                Text(Cow::Borrowed(text)) => visitor.visit_borrowed_str(text),
                Text(Cow::Owned(text)) => visitor.visit_string(text),
            },
            Some(b'[') => {
                let elements: Vec<&RawValue> = self.parse()?;
                let readers = elements.into_iter().map(|element| self.part(element.get()));
                SeqDeserializer::new(readers).deserialize_any(visitor)
            }
            Some(b'{') => self.visit_object(visitor),
            _ => self.visit_number(visitor),
        }
    }

    numbers! {
        deserialize_i8 => visit_i8 deserialize_i16 => visit_i16 deserialize_i32 => visit_i32
        deserialize_i64 => visit_i64 deserialize_i128 => visit_i128
        deserialize_u8 => visit_u8 deserialize_u16 => visit_u16 deserialize_u32 => visit_u32
        deserialize_u64 => visit_u64 deserialize_u128 => visit_u128
        deserialize_f32 => visit_f32 deserialize_f64 => visit_f64
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.json == "null" {
            return visitor.visit_none();
        }
        self.check_level()?;
        visitor.visit_some(self.special(SOME_KEY)?.unwrap_or(self.part(self.json)))
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.json.starts_with('[') { visitor.visit_byte_buf(self.parse()?) } else { self.deserialize_any(visitor) }
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Mismatch> {
        if !self.json.starts_with('{') {
            return visitor.visit_enum(Variant { name: self, content: self.part("null") });
        }
        match self.members()?[..] {
            [(name, content)] => visitor.visit_enum(Variant { name, content }),
            _ => Err(Mismatch::new("an enum must be an object with one key")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool char str string unit unit_struct seq tuple tuple_struct map struct identifier
    }
}
