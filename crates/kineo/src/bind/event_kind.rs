//! Finds which kind of event a game's value is.

use std::any::type_name;
use std::fmt;

use serde::Serialize;
use serde::ser::{self, Impossible};

use super::form::type_words;
use super::walk::{ScalarOnly, walk};
use super::{Content, Mismatch};
use crate::{Schema, Value};

/// Returns the kind of `event`, and which part of it holds the fields.
///
/// The kind is the name of an enum's variant, or of a struct. An enum that serde writes with a tag looks like a struct
/// whose first member names the variant.
pub(crate) fn find_kind<'a, E: Serialize + ?Sized>(event: &E, schema: &'a Schema) -> (&'a str, Content) {
    let Err(found) = event.serialize(Finder { schema, name: None });
    let declared = |name: &&str| schema.event(name).is_some();
    let of_type = || type_words(type_name::<E>()).next().unwrap_or_default();
    match found {
        Found::Variant(name) => (name, Content::OfVariant),
        Found::Tag(index) => (&schema.events[index].name, Content::Whole),
        Found::Type(name) => {
            let kind = name.filter(declared).or_else(|| Some(of_type()).filter(declared)).or(name);
            (kind.unwrap_or_else(of_type), Content::Whole)
        }
    }
}

/// The answer travels as an error, which stops serialising at once.
#[derive(Debug)]
enum Found {
    Variant(&'static str),
    /// The index of the declared kind that the first member names.
    Tag(usize),
    /// The name that serde gives the type, if any.
    Type(Option<&'static str>),
}

impl fmt::Display for Found {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

impl std::error::Error for Found {}

impl ser::Error for Found {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Found::Type(None)
    }
}

enum Never {}

struct Finder<'a> {
    schema: &'a Schema,
    name: Option<&'static str>,
}

impl Finder<'_> {
    fn read_tag(&self, first_member: &(impl Serialize + ?Sized)) -> Found {
        let mut found = Found::Type(self.name);
        let look_up = |value: Value<'_>| -> Result<(), Mismatch> {
            if let Value::Text(tag) = value
                && let Some(index) = self.schema.events.position(tag)
            {
                found = Found::Tag(index);
            }
            Ok(())
        };
        // A member that is not text is no tag.
        _ = walk(first_member, ScalarOnly(look_up));
        found
    }
}

macro_rules! nameless {
    ($($method:ident($($type:ty),*) -> $ok:ty;)*) => {$(
        fn $method(self $(, _: $type)*) -> Result<$ok, Found> {
            Err(Found::Type(None))
        }
    )*};
}

type Nothing = Impossible<Never, Found>;

impl ser::Serializer for Finder<'_> {
    type Ok = Never;
    type Error = Found;
    type SerializeSeq = Nothing;
    type SerializeTuple = Nothing;
    type SerializeTupleStruct = Nothing;
    type SerializeTupleVariant = Nothing;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Nothing;

    nameless! {
        serialize_bool(bool) -> Never; serialize_char(char) -> Never; serialize_str(&str) -> Never;
        serialize_i8(i8) -> Never; serialize_i16(i16) -> Never; serialize_i32(i32) -> Never;
        serialize_i64(i64) -> Never; serialize_u8(u8) -> Never; serialize_u16(u16) -> Never;
        serialize_u32(u32) -> Never; serialize_u64(u64) -> Never; serialize_f32(f32) -> Never;
        serialize_f64(f64) -> Never; serialize_bytes(&[u8]) -> Never; serialize_none() -> Never;
        serialize_unit() -> Never; serialize_seq(Option<usize>) -> Nothing; serialize_tuple(usize) -> Nothing;
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Never, Found> {
        value.serialize(self)
    }

    fn serialize_unit_struct(self, name: &'static str) -> Result<Never, Found> {
        Err(Found::Type(Some(name)))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &'static str, value: &T) -> Result<Never, Found> {
        match value.serialize(self) {
            Err(variant @ Found::Variant(_)) => Err(variant),
            _ => Err(Found::Type(Some(name))),
        }
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Result<Nothing, Found> {
        Err(Found::Type(Some(name)))
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Self, Found> {
        if self.schema.event(name).is_some() {
            return Err(Found::Type(Some(name)));
        }
        Ok(Finder { name: Some(name), ..self })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Found> {
        Ok(self)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &'static str) -> Result<Never, Found> {
        Err(Found::Variant(variant))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: &T,
    ) -> Result<Never, Found> {
        Err(Found::Variant(variant))
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Nothing, Found> {
        Err(Found::Variant(variant))
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Nothing, Found> {
        Err(Found::Variant(variant))
    }
}

impl ser::SerializeStruct for Finder<'_> {
    type Ok = Never;
    type Error = Found;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, _: &'static str, value: &T) -> Result<(), Found> {
        Err(self.read_tag(value))
    }

    fn end(self) -> Result<Never, Found> {
        Err(Found::Type(self.name))
    }
}

impl ser::SerializeMap for Finder<'_> {
    type Ok = Never;
    type Error = Found;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, _: &T) -> Result<(), Found> {
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Found> {
        Err(self.read_tag(value))
    }

    fn end(self) -> Result<Never, Found> {
        Err(Found::Type(self.name))
    }
}
