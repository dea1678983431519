//! Serde's thirty kinds of value, reduced to the two that rows care about: a single value, or parts.

use serde::ser::{self, Impossible, Serialize};

use super::Mismatch;
use crate::Value;

pub(super) type Walked = Result<(), Mismatch>;

/// Something that takes one value of a game's.
pub(super) trait Target: Sized {
    type Parts: Parts;

    fn value(self, value: Value<'_>) -> Walked;
    /// The value is a unit variant of an enum.
    #[inline]
    fn variant(self, name: &str) -> Walked {
        self.value(Value::Text(name))
    }
    /// The value is a struct, map, tuple or sequence.
    fn parts(self) -> Result<Self::Parts, Mismatch>;
}

pub(super) trait Parts {
    fn part(&mut self, name: Option<&str>, value: &(impl Serialize + ?Sized)) -> Walked;
    fn end(self) -> Walked;

    /// A place to keep a map's key until its value comes.
    fn key_buffer(&mut self) -> Option<&mut String> {
        None
    }
}

#[inline]
pub(super) fn walk(value: &(impl Serialize + ?Sized), target: impl Target) -> Walked {
    value.serialize(Walker(target))
}

/// A target for values that have no parts.
pub(super) struct Single<F>(pub(super) F);

pub(super) enum NoParts {}

impl<F: FnOnce(Value<'_>) -> Walked> Target for Single<F> {
    type Parts = NoParts;

    #[inline]
    fn value(self, value: Value<'_>) -> Walked {
        self.0(value)
    }

    fn parts(self) -> Result<NoParts, Mismatch> {
        Err(Mismatch::new("it is nested too deeply"))
    }
}

impl Parts for NoParts {
    fn part(&mut self, _: Option<&str>, _: &(impl Serialize + ?Sized)) -> Walked {
        match *self {}
    }

    fn end(self) -> Walked {
        match self {}
    }
}

struct Walker<T>(T);

macro_rules! singles {
    ($($method:ident($($argument:tt: $type:ty),*) => $value:expr;)*) => {$(
        #[inline]
        fn $method(self $(, $argument: $type)*) -> Walked {
            self.0.value($value)
        }
    )*};
}

macro_rules! compounds {
    ($($method:ident($($type:ty),*);)*) => {$(
        #[inline]
        fn $method(self $(, _: $type)*) -> Result<Walker<T::Parts>, Mismatch> {
            self.0.parts().map(Walker)
        }
    )*};
}

/// An integer beyond `i64` is out of range for an `int`, but a `float` can take it.
fn wide(exact: Result<i64, impl Sized>, approximate: f64) -> Value<'static> {
    exact.map_or(Value::Float(if approximate == i64::MIN as f64 { f64::NAN } else { approximate }), Value::Int)
}

fn data_variant<T>(variant: &str) -> Result<T, Mismatch> {
    Err(Mismatch::new(format_args!("the enum variant `{variant}` holds data, and only unit variants can be recorded")))
}

impl<T: Target> ser::Serializer for Walker<T> {
    type Ok = ();
    type Error = Mismatch;
    type SerializeSeq = Walker<T::Parts>;
    type SerializeTuple = Walker<T::Parts>;
    type SerializeTupleStruct = Walker<T::Parts>;
    type SerializeMap = Walker<T::Parts>;
    type SerializeStruct = Walker<T::Parts>;
    type SerializeTupleVariant = Impossible<(), Mismatch>;
    type SerializeStructVariant = Impossible<(), Mismatch>;

    singles! {
        serialize_bool(flag: bool) => Value::Bool(flag);
        serialize_i8(number: i8) => Value::Int(number.into());
        serialize_i16(number: i16) => Value::Int(number.into());
        serialize_i32(number: i32) => Value::Int(number.into());
        serialize_i64(number: i64) => Value::Int(number);
        serialize_i128(number: i128) => wide(number.try_into(), number as f64);
        serialize_u8(number: u8) => Value::Int(number.into());
        serialize_u16(number: u16) => Value::Int(number.into());
        serialize_u32(number: u32) => Value::Int(number.into());
        serialize_u64(number: u64) => wide(number.try_into(), number as f64);
        serialize_u128(number: u128) => wide(number.try_into(), number as f64);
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
        serialize_seq(Option<usize>);
        serialize_tuple(usize);
        serialize_tuple_struct(&'static str, usize);
        serialize_map(Option<usize>);
        serialize_struct(&'static str, usize);
    }

    #[inline]
    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Walked {
        self.0.variant(variant)
    }

    #[inline]
    fn serialize_some<V: Serialize + ?Sized>(self, value: &V) -> Walked {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_struct<V: Serialize + ?Sized>(self, _: &'static str, value: &V) -> Walked {
        value.serialize(self)
    }

    fn serialize_newtype_variant<V: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: &V,
    ) -> Walked {
        data_variant(variant)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Impossible<(), Mismatch>, Mismatch> {
        data_variant(variant)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Impossible<(), Mismatch>, Mismatch> {
        data_variant(variant)
    }

    fn is_human_readable(&self) -> bool {
        true
    }
}

macro_rules! unnamed_parts {
    ($($kind:ident::$method:ident),*) => {$(
        impl<P: Parts> ser::$kind for Walker<P> {
            type Ok = ();
            type Error = Mismatch;

            #[inline]
            fn $method<V: Serialize + ?Sized>(&mut self, value: &V) -> Walked {
                self.0.part(None, value)
            }

            #[inline]
            fn end(self) -> Walked {
                self.0.end()
            }
        }
    )*};
}

unnamed_parts!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field
);

impl<P: Parts> ser::SerializeStruct for Walker<P> {
    type Ok = ();
    type Error = Mismatch;

    #[inline]
    fn serialize_field<V: Serialize + ?Sized>(&mut self, name: &'static str, value: &V) -> Walked {
        self.0.part(Some(name), value)
    }

    fn skip_field(&mut self, name: &'static str) -> Walked {
        self.0.part(Some(name), &())
    }

    #[inline]
    fn end(self) -> Walked {
        self.0.end()
    }
}

impl<P: Parts> ser::SerializeMap for Walker<P> {
    type Ok = ();
    type Error = Mismatch;

    fn serialize_key<K: Serialize + ?Sized>(&mut self, key: &K) -> Walked {
        let keep = |key: Value<'_>| match (key, self.0.key_buffer()) {
            (Value::Text(name), Some(buffer)) => {
                name.clone_into(buffer);
                Ok(())
            }
            _ => Err(Mismatch::new("a map's keys must be text")),
        };
        walk(key, Single(keep))
    }

    fn serialize_value<V: Serialize + ?Sized>(&mut self, value: &V) -> Walked {
        let name = self.0.key_buffer().map(std::mem::take).unwrap_or_default();
        let walked = self.0.part(Some(&name), value);
        if let Some(buffer) = self.0.key_buffer().filter(|buffer| buffer.capacity() < name.capacity()) {
            *buffer = name;
        }
        walked
    }

    fn end(self) -> Walked {
        self.0.end()
    }
}
