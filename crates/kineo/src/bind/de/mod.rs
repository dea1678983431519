//! Deserialises a row into a game's type, matching its members to the fields by name.

mod naming;
mod nested;
mod value;

use kineo_delta::Frame;
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Visitor};

use super::Mismatch;
use super::any::JsonReader;
use super::form::{self, Form};
use super::variant::Variant;
use crate::schema::{Absence, Fields, Node};
use crate::{Kind, Value};
use naming::Naming;
use nested::{BranchReader, ListReader};
use value::ValueReader;

const UNKNOWN_VALUE: &str = "it is unknown in this sample, which only an `Option` can hold; a number that is not finite \
    or is out of range is recorded as unknown, unless its kind is `any`";

/// One row of a frame.
pub(crate) struct RowReader<'de, F> {
    fields: &'de Fields,
    frame: &'de Frame,
    index: usize,
    value_of: F,
    naming: Naming,
}

impl<'de, F: Fn(usize) -> Value<'de>> RowReader<'de, F> {
    /// `value_of` returns the value of the field at an index. It may be interpolated, so it need not be the frame's.
    #[inline]
    pub(crate) fn new(fields: &'de Fields, frame: &'de Frame, index: usize, value_of: F) -> Self {
        RowReader { fields, frame, index, value_of, naming: Naming::default() }
    }

    /// Builds a `T`. If the row is an event, `kind` is its kind, which selects the variant of an enum.
    #[inline]
    pub(crate) fn deserialize<T: Deserialize<'de>>(&self, kind: Option<&'de str>) -> Result<T, Mismatch> {
        let read = || T::deserialize(Root { row: self, kind });
        let mut outcome = read();
        if self.naming.was_asked()
            && let Some(by_name) = self.naming.read_by_name(read)
        {
            outcome = by_name;
        }
        outcome.map_err(|mismatch| {
            let advice = mismatch.missing().and_then(|path| form::advise_reading(path, &Form::of_type::<T>(kind)));
            mismatch.with_advice(advice)
        })
    }

    #[inline]
    fn absence(&self, field: usize) -> Option<Absence> {
        self.fields.absence(self.frame, self.index, field)
    }

    /// Returns whether the part that `depth` steps lead to was there, given the fields beneath it.
    #[inline]
    fn is_present(&self, mut fields: impl Iterator<Item = usize>, depth: u32) -> bool {
        fields.any(|field| self.absence(field).is_none_or(|absence| absence.present >= depth))
    }

    /// Gives `seed` the part that `depth` steps lead to.
    #[inline]
    fn read<S: DeserializeSeed<'de>>(&self, node: &Node, depth: u32, seed: S) -> Result<S::Value, Mismatch> {
        match node {
            &Node::Field(index) => self.read_field(index, seed),
            Node::List(range) => {
                let outcome = seed.deserialize(ListReader { row: self, fields: range.clone(), depth });
                outcome.map_err(|cause| cause.in_list(self.fields, range.start))
            }
            Node::Branch(branch) => {
                let outcome = seed.deserialize(BranchReader { row: self, branch });
                match branch.fields.first() {
                    Some(&first) if depth > 0 => {
                        outcome.map_err(|cause| cause.under(&self.fields.list[first].name[..branch.offset - 1]))
                    }
                    _ => outcome,
                }
            }
        }
    }

    #[inline]
    fn read_field<S: DeserializeSeed<'de>>(&self, index: usize, seed: S) -> Result<S::Value, Mismatch> {
        let kind = self.fields.list[index].kind;
        let field = index - self.fields.list[index].element().map_or(0, |(position, _)| position);
        let naming = &self.naming;
        let outcome = match (self.value_of)(index) {
            Value::Any(json) => seed.deserialize(JsonReader::new(json)),
            Value::Unknown => seed
                .deserialize(ValueReader { value: Value::Unknown, kind, field, naming })
                .map_err(|_| Mismatch::new(UNKNOWN_VALUE)),
            value => seed.deserialize(ValueReader { value, kind, field, naming }),
        };
        outcome.map_err(|cause| cause.in_field(self.fields, index))
    }
}

/// Presents the whole row, by passing each request on to the root of its tree.
struct Root<'a, 'de, F> {
    row: &'a RowReader<'de, F>,
    kind: Option<&'de str>,
}

/// Defines methods that repeat the request to whichever deserialiser the root of the tree has.
macro_rules! pass_on {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Mismatch> {
            struct Request<V>($($type,)* V);

            impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Request<V> {
                type Value = V::Value;

                #[inline]
                fn deserialize<D: Deserializer<'de>>(self, root: D) -> Result<V::Value, D::Error> {
                    let Request($($argument,)* visitor) = self;
                    root.$method($($argument,)* visitor)
                }
            }
            self.row.read(&self.row.fields.tree, 0, Request($($argument,)* visitor))
        }
    )*};
}

/// The request for an enum that is a field's value.
struct EnumRequest<V>(&'static str, &'static [&'static str], V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for EnumRequest<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, root: D) -> Result<V::Value, D::Error> {
        root.deserialize_enum(self.0, self.1, self.2)
    }
}

impl<'de, F: Fn(usize) -> Value<'de>> Deserializer<'de> for Root<'_, 'de, F> {
    type Error = Mismatch;

    pass_on! {
        deserialize_any() deserialize_bool() deserialize_char() deserialize_str() deserialize_string()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_f32() deserialize_f64() deserialize_bytes() deserialize_byte_buf() deserialize_option()
        deserialize_seq() deserialize_map() deserialize_identifier() deserialize_ignored_any()
        deserialize_tuple(length: usize)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_struct(name: &'static str, members: &'static [&'static str])
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        let tree = &self.row.fields.tree;
        match self.kind {
            Some(kind) if variants.contains(&kind) || matches!(tree, Node::Branch(_)) => {
                let content = Root { kind: None, ..self };
                visitor.visit_enum(Variant { name: BorrowedStrDeserializer::new(kind), content })
            }
            _ => self.row.read(tree, 0, EnumRequest(name, variants, visitor)),
        }
    }

    fn is_human_readable(&self) -> bool {
        let fields = self.row.fields;
        !matches!(fields.tree, Node::Field(index) if fields.list[index].kind == Kind::Int)
    }
}
