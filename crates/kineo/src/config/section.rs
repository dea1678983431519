//! Reading a table of a config into any serde type, with the wording and places of the config's own errors.

use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Expected, MapAccess, SeqAccess, Unexpected, Visitor,
};
use toml::Value;

use super::document::Document;
use super::node::{Node, Table};
use crate::error::unknown;
use crate::{Error, Result};

pub(super) fn parse<T: DeserializeOwned>(text: &str, name: &str) -> Result<T> {
    let mut document = Document::parse(text)?;
    if let Some(top) = document.top.as_table_mut() {
        top.entry(name).or_insert(Value::Table(toml::Table::new()));
    }
    let top = Table::top_of(&document)?;
    let section = top.get(name).ok_or_else(|| Error::Usage(format!("there is no table `{name}`")))?;
    T::deserialize(Reader(section)).map_err(|failure| failure.placed_at(section))
}

/// A serde type says what is wrong without knowing where. The nearest value then gives the error its place.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("it must be {0}")]
    MustBe(String),
    #[error("{0}")]
    InKey(String),
    #[error("{0}")]
    InValue(String),
    #[error(transparent)]
    Placed(#[from] Error),
}

impl Failure {
    fn placed_at(self, node: Node<'_>) -> Error {
        match self {
            Failure::MustBe(wanted) => node.must_be(&wanted),
            Failure::InKey(cause) => node.key_error(cause),
            Failure::InValue(cause) => node.error(cause),
            Failure::Placed(error) => error,
        }
    }
}

impl de::Error for Failure {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Failure::InValue(cause.to_string())
    }

    fn invalid_type(_: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Failure::MustBe(wanted.to_string())
    }

    fn invalid_value(_: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Failure::MustBe(wanted.to_string())
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Failure::InKey(unknown("key", key, known.iter().copied()))
    }

    fn missing_field(key: &'static str) -> Self {
        Failure::InKey(format!("the key `{key}` is missing"))
    }
}

struct Reader<'a>(Node<'a>);

/// Unsigned numbers are read as the config's own counts are, so `1e9` is one.
macro_rules! counts {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
            visitor.visit_u64(self.0.count()?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Failure;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        match self.0.value {
            Value::String(text) => visitor.visit_str(text),
            Value::Integer(whole) => visitor.visit_i64(*whole),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Boolean(flag) => visitor.visit_bool(*flag),
            Value::Datetime(date) => visitor.visit_string(date.to_string()),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_bool(self.0.flag()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_str(self.0.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        let all = self.0.list()?;
        let mut items = Items(all.iter());
        let value = visitor.visit_seq(&mut items)?;
        // An array or a tuple stops reading when it is full.
        match items.0.len() {
            0 => Ok(value),
            unread => Err(Failure::MustBe(format!("a list of {}", all.len() - unread))),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_map(Entries { rest: self.0.table()?.entries.into_iter(), current: self.0 })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Failure> {
        self.0.table()?.allow_only(keys)?;
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Failure> {
        let variant = self.0.choice(variants, |name| name)?;
        visitor.visit_enum(StrDeserializer::new(variant))
    }

    counts! { deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 f32 f64 char str bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }
}

fn read_value<'de, S: DeserializeSeed<'de>>(seed: S, node: Node<'_>) -> Result<S::Value, Failure> {
    seed.deserialize(Reader(node)).map_err(|failure| failure.placed_at(node).into())
}

struct Items<'a>(std::slice::Iter<'a, Node<'a>>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Failure;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Failure> {
        self.0.next().map(|&item| read_value(seed, item)).transpose()
    }
}

struct Entries<'a> {
    rest: std::vec::IntoIter<Node<'a>>,
    /// The entry whose key was read last.
    current: Node<'a>,
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Failure;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Failure> {
        let Some(entry) = self.rest.next() else { return Ok(None) };
        self.current = entry;
        let key = seed.deserialize(StrDeserializer::<Failure>::new(entry.key));
        key.map(Some).map_err(|failure| failure.placed_at(entry).into())
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Failure> {
        read_value(seed, self.current)
    }
}
