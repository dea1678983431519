//! Reduces serde's thirty types of value to the two that matter to a row: a scalar, and a compound of parts.
//!
//! [`walk`] serialises a game's value, and calls a [`Target`] with what it finds.

use std::fmt::Display;

use serde::ser::{self, Serialize};

use super::Mismatch;
use crate::Value;

/// Receives one of a game's values. Exactly one of its methods is called.
pub(super) trait Target: Sized {
    type Compound: Compound;

    /// Receives a value that has no parts.
    fn scalar(self, value: Value<'_>) -> Result<(), Mismatch>;

    /// Receives a unit variant of an enum.
    #[inline]
    fn variant(self, name: &str) -> Result<(), Mismatch> {
        self.scalar(Value::Text(name))
    }

    #[inline]
    fn byte(self, number: u8) -> Result<(), Mismatch> {
        self.scalar(Value::Int(number.into()))
    }

    #[inline]
    fn unsigned(self, number: u64) -> Result<(), Mismatch> {
        self.scalar(large_integer(number.try_into(), number as f64))
    }

    /// Receives a value that prints itself as text.
    fn printed(self, text: &(impl Display + ?Sized)) -> Result<(), Mismatch> {
        self.scalar(Value::Text(&text.to_string()))
    }

    /// Returns whether a value that has a readable form and a compact one should give the readable one.
    #[inline]
    fn wants_readable(&self) -> bool {
        true
    }

    /// Starts a struct, map or tuple.
    fn compound(self) -> Result<Self::Compound, Mismatch>;

    /// Starts a sequence, whose length may vary.
    #[inline]
    fn sequence(self) -> Result<Self::Compound, Mismatch> {
        self.compound()
    }
}

/// Receives the parts of a struct, map, tuple or sequence.
pub(super) trait Compound {
    /// Receives the next part. Only the parts of structs and maps have names.
    fn part(&mut self, name: Option<&str>, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch>;

    /// Receives a member that serde skips.
    fn skipped(&mut self, name: &str) -> Result<(), Mismatch> {
        self.part(Some(name), &())
    }

    fn end(self) -> Result<(), Mismatch>;

    /// Returns a place to keep a map's key until its value arrives.
    fn key_buffer(&mut self) -> Option<&mut String> {
        None
    }
}

#[inline]
pub(super) fn walk(value: &(impl Serialize + ?Sized), target: impl Target) -> Result<(), Mismatch> {
    value.serialize(Walker::<_, false>(target))
}

/// Like [`walk`], but if the value is a variant of an enum, the target receives what the variant holds.
pub(super) fn walk_variant(value: &(impl Serialize + ?Sized), target: impl Target) -> Result<(), Mismatch> {
    value.serialize(Walker::<_, true>(target))
}

/// A target that passes a scalar to a function, and refuses a compound.
pub(super) struct ScalarOnly<F>(pub(super) F);

/// The compound of a target that never starts one.
pub(super) enum NoCompound {}

impl<F: FnOnce(Value<'_>) -> Result<(), Mismatch>> Target for ScalarOnly<F> {
    type Compound = NoCompound;

    #[inline]
    fn scalar(self, value: Value<'_>) -> Result<(), Mismatch> {
        self.0(value)
    }

    fn compound(self) -> Result<NoCompound, Mismatch> {
        Err(Mismatch::new("it is nested too deeply"))
    }
}

impl Compound for NoCompound {
    fn part(&mut self, _: Option<&str>, _: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        match *self {}
    }

    fn end(self) -> Result<(), Mismatch> {
        match self {}
    }
}

/// Implements serde's traits for a [`Target`] or a [`Compound`].
struct Walker<T, const OPENS_VARIANTS: bool = false>(T);

/// Defines methods that each convert their argument to a [`Value`].
macro_rules! scalars {
    ($($method:ident($($argument:tt: $type:ty),*) => $value:expr;)*) => {$(
        #[inline]
        fn $method(self $(, $argument: $type)*) -> Result<(), Mismatch> {
            self.0.scalar($value)
        }
    )*};
}

/// Defines methods that each start a compound.
macro_rules! compounds {
    ($($method:ident($($type:ty),*);)*) => {$(
        #[inline]
        fn $method(self $(, _: $type)*) -> Result<Walker<T::Compound>, Mismatch> {
            self.0.compound().map(Walker)
        }
    )*};
}

/// Converts an integer that may not fit an `i64`. If it does not, it becomes a float, which is out of range for an
/// `int` field but which a `float` field can hold.
pub(super) fn large_integer(exact: Result<i64, impl Sized>, approximate: f64) -> Value<'static> {
    match exact {
        Ok(number) => Value::Int(number),
        // A number just below `i64::MIN` rounds up to it, and an `int` field would then accept it.
        Err(_) if approximate == i64::MIN as f64 => Value::Float(f64::NAN),
        Err(_) => Value::Float(approximate),
    }
}

fn refuse_data_variant<T>(variant: &str) -> Result<T, Mismatch> {
    Err(Mismatch::new(format_args!("the enum variant `{variant}` holds data, which only an `any` field can record")))
}

impl<T: Target, const OPENS_VARIANTS: bool> ser::Serializer for Walker<T, OPENS_VARIANTS> {
    type Ok = ();
    type Error = Mismatch;
    type SerializeSeq = Walker<T::Compound>;
    type SerializeTuple = Walker<T::Compound>;
    type SerializeTupleStruct = Walker<T::Compound>;
    type SerializeMap = Walker<T::Compound>;
    type SerializeStruct = Walker<T::Compound>;
    type SerializeTupleVariant = Walker<T::Compound>;
    type SerializeStructVariant = Walker<T::Compound>;

    scalars! {
        serialize_bool(flag: bool) => Value::Bool(flag);
        serialize_i8(number: i8) => Value::Int(number.into());
        serialize_i16(number: i16) => Value::Int(number.into());
        serialize_i32(number: i32) => Value::Int(number.into());
        serialize_i64(number: i64) => Value::Int(number);
        serialize_i128(number: i128) => large_integer(number.try_into(), number as f64);
        serialize_u16(number: u16) => Value::Int(number.into());
        serialize_u32(number: u32) => Value::Int(number.into());
        serialize_u128(number: u128) => large_integer(number.try_into(), number as f64);
        serialize_f32(number: f32) => Value::Float(number.into());
        serialize_f64(number: f64) => Value::Float(number);
        serialize_char(character: char) => Value::Text(character.encode_utf8(&mut [0; 4]));
        serialize_str(text: &str) => Value::Text(text);
        serialize_bytes(bytes: &[u8]) => Value::Bytes(bytes);
        serialize_none() => Value::Unknown;
        serialize_unit() => Value::Unknown;
        serialize_unit_struct(_: &'static str) => Value::Unknown;
    }

    compounds! {
        serialize_tuple(usize);
        serialize_tuple_struct(&'static str, usize);
        serialize_map(Option<usize>);
        serialize_struct(&'static str, usize);
    }

    #[inline]
    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<(), Mismatch> {
        if OPENS_VARIANTS { self.0.scalar(Value::Unknown) } else { self.0.variant(variant) }
    }

    #[inline]
    fn serialize_u8(self, number: u8) -> Result<(), Mismatch> {
        self.0.byte(number)
    }

    #[inline]
    fn serialize_u64(self, number: u64) -> Result<(), Mismatch> {
        self.0.unsigned(number)
    }

    #[inline]
    fn collect_str<V: Display + ?Sized>(self, text: &V) -> Result<(), Mismatch> {
        self.0.printed(text)
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Walker<T::Compound>, Mismatch> {
        self.0.sequence().map(Walker)
    }

    #[inline]
    fn serialize_some<V: Serialize + ?Sized>(self, value: &V) -> Result<(), Mismatch> {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_struct<V: Serialize + ?Sized>(self, _: &'static str, value: &V) -> Result<(), Mismatch> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<V: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &V,
    ) -> Result<(), Mismatch> {
        if OPENS_VARIANTS { walk(value, self.0) } else { refuse_data_variant(variant) }
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Walker<T::Compound>, Mismatch> {
        if OPENS_VARIANTS { self.0.compound().map(Walker) } else { refuse_data_variant(variant) }
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Walker<T::Compound>, Mismatch> {
        if OPENS_VARIANTS { self.0.compound().map(Walker) } else { refuse_data_variant(variant) }
    }

    #[inline]
    fn is_human_readable(&self) -> bool {
        self.0.wants_readable()
    }
}

/// Implements serde's traits for the compounds whose parts have no names.
macro_rules! unnamed_parts {
    ($($kind:ident::$method:ident),*) => {$(
        impl<P: Compound> ser::$kind for Walker<P> {
            type Ok = ();
            type Error = Mismatch;

            #[inline]
            fn $method<V: Serialize + ?Sized>(&mut self, value: &V) -> Result<(), Mismatch> {
                self.0.part(None, value)
            }

            #[inline]
            fn end(self) -> Result<(), Mismatch> {
                self.0.end()
            }
        }
    )*};
}

unnamed_parts!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

/// Implements serde's traits for the compounds whose parts have names.
macro_rules! named_parts {
    ($($kind:ident),*) => {$(
        impl<P: Compound> ser::$kind for Walker<P> {
            type Ok = ();
            type Error = Mismatch;

            #[inline]
            fn serialize_field<V: Serialize + ?Sized>(&mut self, name: &'static str, value: &V) -> Result<(), Mismatch> {
                self.0.part(Some(name), value)
            }

            fn skip_field(&mut self, name: &'static str) -> Result<(), Mismatch> {
                self.0.skipped(name)
            }

            #[inline]
            fn end(self) -> Result<(), Mismatch> {
                self.0.end()
            }
        }
    )*};
}

named_parts!(SerializeStruct, SerializeStructVariant);

impl<P: Compound> ser::SerializeMap for Walker<P> {
    type Ok = ();
    type Error = Mismatch;

    fn serialize_key<K: Serialize + ?Sized>(&mut self, key: &K) -> Result<(), Mismatch> {
        let save_key = |key: Value<'_>| match (key, self.0.key_buffer()) {
            (Value::Text(name), Some(buffer)) => {
                name.clone_into(buffer);
                Ok(())
            }
            _ => Err(Mismatch::new("a map's keys must be text")),
        };
        walk(key, ScalarOnly(save_key))
    }

    fn serialize_value<V: Serialize + ?Sized>(&mut self, value: &V) -> Result<(), Mismatch> {
        // The key is moved out because the value may be another map, which needs the buffer for its own keys.
        let name = match self.0.key_buffer() {
            Some(buffer) => std::mem::take(buffer),
            None => String::new(),
        };
        let outcome = self.0.part(Some(&name), value);

        // Keep the larger allocation for the next key.
        if let Some(buffer) = self.0.key_buffer()
            && buffer.capacity() < name.capacity()
        {
            *buffer = name;
        }
        outcome
    }

    fn end(self) -> Result<(), Mismatch> {
        self.0.end()
    }
}
