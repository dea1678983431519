//! Asks a type what it expects at one place within it, by starting to deserialise it.
//!
//! A probe follows one route into the type, and stops with an "error" that holds the answer. So no value is ever
//! completed, and a type that checks its values cannot get in the way.

use std::any::type_name;
use std::fmt;

use serde::de::value::{BorrowedStrDeserializer, MapDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

use super::dummy::Dummy;
use super::{MAP, Shape};

type Names = &'static [&'static str];

/// One step of a route.
#[derive(Debug, Clone, Copy)]
pub(super) enum Step {
    /// Into an `Option` or a newtype.
    Inner,
    Member(&'static str),
    Element(usize),
    Variant(&'static str),
    /// Gives a member twice. The complaint has its main name, which tells an alias from a member.
    Repeat(&'static str),
    /// Gives a map that is empty, or that has a wrong value for this tag. The complaints name an enum's tag, and then
    /// its variants.
    Tag(Option<&'static str>),
}

/// What a type asked for.
#[derive(Debug)]
pub(super) enum Request {
    Plain(Shape),
    UnitVariant,
    Option,
    Newtype,
    Struct(Names),
    Tuple(usize),
    Enum(Names),
    /// It decides by what it is given.
    Anything,
}

#[derive(Debug)]
pub(super) enum Answer {
    Asked {
        request: Request,
        /// The Rust type of the member or element.
        outer_type: &'static str,
        /// The Rust type that made the request.
        inner_type: &'static str,
    },
    Repeated(&'static str),
    Missing(&'static str),
    Variants(Names),
    Refused,
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

impl std::error::Error for Answer {}

impl de::Error for Answer {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Answer::Refused
    }

    fn duplicate_field(name: &'static str) -> Self {
        Answer::Repeated(name)
    }

    fn missing_field(name: &'static str) -> Self {
        Answer::Missing(name)
    }

    fn unknown_variant(_: &str, variants: Names) -> Self {
        Answer::Variants(variants)
    }
}

pub(super) fn probe<'de, T: de::Deserialize<'de>>(route: &[Step]) -> Answer {
    T::deserialize(Probe::of::<T>(route)).err().unwrap_or(Answer::Refused)
}

#[derive(Clone, Copy)]
struct Probe<'a> {
    route: &'a [Step],
    outer_type: &'static str,
}

impl<'a> Probe<'a> {
    fn of<T>(route: &'a [Step]) -> Self {
        Probe { route, outer_type: type_name::<T>() }
    }

    /// Takes the next step, or answers if this is the end of the route.
    fn follow<'de, V: Visitor<'de>>(self, request: Request, visitor: V) -> Result<V::Value, Answer> {
        let Some((&step, route)) = self.route.split_first() else {
            return Err(Answer::Asked { request, outer_type: self.outer_type, inner_type: type_name::<V::Value>() });
        };
        let inner = Probe { route, ..self };
        match (step, request) {
            (Step::Inner, Request::Option) => visitor.visit_some(inner),
            (Step::Inner, _) => visitor.visit_newtype_struct(inner),
            (Step::Member(name), _) => visitor.visit_map(OneMember { name, route: Some(route), times: 1 }),
            (Step::Repeat(name), _) => visitor.visit_map(OneMember { name, route: None, times: 2 }),
            (Step::Element(dummies), _) => visitor.visit_seq(OneElement { dummies, route }),
            (Step::Variant(name), _) => visitor.visit_enum(OneVariant { name, content: inner }),
            (Step::Tag(tag), _) => visitor.visit_map(MapDeserializer::new(tag.map(|tag| (tag, "\0")).into_iter())),
        }
    }
}

macro_rules! requests {
    ($($method:ident($($argument:tt: $type:ty),*) => $request:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Answer> {
            self.follow($request, visitor)
        }
    )*};
}

macro_rules! plain_requests {
    ($($($method:ident)+ => $shape:expr;)*) => {$($(
        requests! { $method() => Request::Plain($shape); }
    )+)*};
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Answer;

    plain_requests! {
        deserialize_bool => Shape::Bool;
        deserialize_u8 => Shape::Byte;
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_u16 deserialize_u32 => Shape::Int;
        deserialize_u64 deserialize_i128 deserialize_u128 => Shape::Wide;
        deserialize_f32 deserialize_f64 => Shape::Float;
        deserialize_char deserialize_str deserialize_string deserialize_identifier => Shape::Text;
        deserialize_bytes deserialize_byte_buf => Shape::Bytes;
        deserialize_unit deserialize_ignored_any => Shape::Nothing;
        deserialize_seq => Shape::List(Vec::new());
        deserialize_map => MAP;
    }

    requests! {
        deserialize_any() => Request::Anything;
        deserialize_unit_struct(_: &str) => Request::Plain(Shape::Nothing);
        deserialize_option() => Request::Option;
        deserialize_newtype_struct(_: &str) => Request::Newtype;
        deserialize_tuple(length: usize) => Request::Tuple(length);
        deserialize_tuple_struct(_: &str, length: usize) => Request::Tuple(length);
        deserialize_struct(_: &str, members: Names) => Request::Struct(members);
        deserialize_enum(_: &str, variants: Names) => Request::Enum(variants);
    }
}

/// A struct with one member, which is probed along `route` or else gets a dummy.
struct OneMember<'a> {
    name: &'static str,
    route: Option<&'a [Step]>,
    times: u8,
}

impl<'de> MapAccess<'de> for OneMember<'_> {
    type Error = Answer;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Answer> {
        self.times = self.times.checked_sub(1).ok_or(Answer::Refused)?;
        seed.deserialize(BorrowedStrDeserializer::new(self.name)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Answer> {
        match self.route {
            Some(route) => seed.deserialize(Probe::of::<S::Value>(route)),
            None => seed.deserialize(Dummy::default()),
        }
    }
}

/// A tuple whose elements must come in order, so those before the one that is probed get dummies.
struct OneElement<'a> {
    dummies: usize,
    route: &'a [Step],
}

impl<'de> SeqAccess<'de> for OneElement<'_> {
    type Error = Answer;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Answer> {
        if self.dummies == 0 {
            return seed.deserialize(Probe::of::<S::Value>(self.route)).map(Some);
        }
        self.dummies -= 1;
        seed.deserialize(Dummy::default()).map(Some)
    }
}

struct OneVariant<'a> {
    name: &'static str,
    content: Probe<'a>,
}

impl<'de, 'a> EnumAccess<'de> for OneVariant<'a> {
    type Error = Answer;
    type Variant = Probe<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Probe<'a>), Answer> {
        Ok((seed.deserialize(BorrowedStrDeserializer::new(self.name))?, self.content))
    }
}

impl<'de> VariantAccess<'de> for Probe<'_> {
    type Error = Answer;

    fn unit_variant(self) -> Result<(), Answer> {
        Err(Answer::Asked { request: Request::UnitVariant, outer_type: "", inner_type: "" })
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Answer> {
        seed.deserialize(Probe::of::<S::Value>(self.route))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Answer> {
        self.follow(Request::Tuple(length), visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, members: Names, visitor: V) -> Result<V::Value, Answer> {
        self.follow(Request::Struct(members), visitor)
    }
}
