//! Types that are made up while a test runs. They ask serde for just what a derived type of that shape would.

use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;

use proptest::prelude::*;
use proptest::sample::subsequence;
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::ser::{SerializeStruct, SerializeStructVariant, SerializeTuple, SerializeTupleVariant, Serializer};
use serde::{Deserialize, Serialize};

type Names = &'static [&'static str];

/// What `#[serde(rename)]` might make of a member: names that look like paths, components, elements and roles.
const NAMES: Names = &[
    "a",
    "b",
    "a.b",
    "b.0",
    "x",
    "y",
    "z",
    "slot",
    "slot_0",
    "0",
    "Größe",
    "two words",
    "\"",
    "position",
    "owner",
    "health",
    "tint",
    "$map",
];
const VARIANTS: Names = &["Idle", "Dead", "in-between", "ü"];

#[derive(Debug, Clone)]
pub(super) enum Shape {
    Unit,
    Bool,
    U8,
    I32,
    I64,
    U64,
    F32,
    F64,
    Char,
    Text,
    Option(Box<Shape>),
    Newtype(Box<Shape>),
    Tuple(Vec<Shape>),
    List(Box<Shape>),
    Map(Box<Shape>, Box<Shape>),
    Struct(Names, Vec<Shape>),
    /// Each variant is a `Unit`, `Newtype`, `Tuple` or `Struct`.
    Enum(Vec<Shape>),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Data {
    Unit,
    Bool(bool),
    U8(u8),
    I32(i32),
    I64(i64),
    U64(u64),
    F32(f32),
    F64(f64),
    Char(char),
    Text(String),
    Option(Option<Box<Data>>),
    Newtype(Box<Data>),
    Tuple(Vec<Data>),
    List(Vec<Data>),
    Map(Vec<(Data, Data)>),
    Struct(Names, Vec<Data>),
    Variant(usize, Box<Data>),
}

fn any_struct(member: BoxedStrategy<Shape>) -> impl Strategy<Value = Shape> {
    (subsequence(NAMES, 0..5).prop_shuffle(), prop::collection::vec(member, 4))
        .prop_map(|(names, members)| Shape::Struct(names.clone().leak(), members[..names.len()].to_vec()))
}

pub(super) fn any_enum(inner: BoxedStrategy<Shape>) -> impl Strategy<Value = Shape> {
    let variant = prop_oneof![
        Just(Shape::Unit),
        inner.clone().prop_map(|shape| Shape::Newtype(shape.into())),
        prop::collection::vec(inner.clone(), 2..4).prop_map(Shape::Tuple),
        any_struct(inner),
    ];
    prop::collection::vec(variant, 1..=VARIANTS.len()).prop_map(Shape::Enum)
}

pub(super) fn any_shape(depth: u32) -> BoxedStrategy<Shape> {
    use Shape::{Bool, Char, F32, F64, I32, I64, Text, U8, U64, Unit};
    let leaf = prop::sample::select(vec![Unit, Bool, U8, I32, I64, U64, F32, F32, F32, F64, Char, Text]);
    if depth == 0 {
        return leaf.boxed();
    }
    let inner = any_shape(depth - 1);
    let key = prop::sample::select(vec![Text, U64, I32, Bool, Shape::Tuple(vec![U8, U8])]);
    prop_oneof![
        2 => leaf,
        2 => inner.clone().prop_map(|shape| Shape::Option(shape.into())),
        1 => inner.clone().prop_map(|shape| Shape::Newtype(shape.into())),
        1 => prop::collection::vec(inner.clone(), 1..4).prop_map(Shape::Tuple),
        1 => (inner.clone(), 1..6_usize).prop_map(|(shape, length)| Shape::Tuple(vec![shape; length])),
        1 => inner.clone().prop_map(|shape| Shape::List(shape.into())),
        1 => (key, inner.clone()).prop_map(|(key, value)| Shape::Map(key.into(), value.into())),
        6 => any_struct(inner.clone()),
        1 => any_enum(inner),
    ]
    .boxed()
}

pub(super) fn any_data(shape: &Shape) -> BoxedStrategy<Data> {
    let each = |shapes: &[Shape]| shapes.iter().map(any_data).collect::<Vec<_>>();
    match shape {
        Shape::Unit => Just(Data::Unit).boxed(),
        Shape::Bool => any::<bool>().prop_map(Data::Bool).boxed(),
        Shape::U8 => any::<u8>().prop_map(Data::U8).boxed(),
        Shape::I32 => any::<i32>().prop_map(Data::I32).boxed(),
        Shape::I64 => any::<i64>().prop_map(Data::I64).boxed(),
        Shape::U64 => prop_oneof![any::<u64>(), Just(0), Just(u64::MAX)].prop_map(Data::U64).boxed(),
        Shape::F32 => (-900.0..900.0_f32).prop_map(Data::F32).boxed(),
        Shape::F64 => (-900.0..900.0_f64).prop_map(Data::F64).boxed(),
        Shape::Char => any::<char>().prop_map(Data::Char).boxed(),
        Shape::Text => "null|\\$?[a\"ü\\x00]{0,3}".prop_map(Data::Text).boxed(),
        Shape::Option(inner) => prop::option::of(any_data(inner).prop_map(Box::new)).prop_map(Data::Option).boxed(),
        Shape::Newtype(inner) => any_data(inner).prop_map(|data| Data::Newtype(data.into())).boxed(),
        Shape::Tuple(parts) => each(parts).prop_map(Data::Tuple).boxed(),
        Shape::List(element) => prop::collection::vec(any_data(element), 0..3).prop_map(Data::List).boxed(),
        Shape::Map(key, value) => {
            prop::collection::vec((any_data(key), any_data(value)), 0..3).prop_map(Data::Map).boxed()
        }
        &Shape::Struct(names, ref members) => each(members).prop_map(move |data| Data::Struct(names, data)).boxed(),
        Shape::Enum(variants) => {
            let variant = |(index, shape)| any_data(shape).prop_map(move |data| Data::Variant(index, data.into()));
            prop::strategy::Union::new(variants.iter().enumerate().map(variant)).boxed()
        }
    }
}

impl Data {
    /// Whether they are equal, apart from floats that differ by up to `tolerance`.
    pub(super) fn is_near(&self, other: &Data, tolerance: f64) -> bool {
        let near = |a: &Data, b: &Data| a.is_near(b, tolerance);
        match (self, other) {
            (Data::F32(a), Data::F32(b)) => f64::from(a - b).abs() <= tolerance,
            (Data::F64(a), Data::F64(b)) => (a - b).abs() <= tolerance,
            (Data::Option(Some(a)), Data::Option(Some(b))) | (Data::Newtype(a), Data::Newtype(b)) => near(a, b),
            (Data::Variant(i, a), Data::Variant(j, b)) => i == j && near(a, b),
            (Data::Tuple(a), Data::Tuple(b)) | (Data::Struct(_, a), Data::Struct(_, b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| near(a, b))
            }
            // Lists and maps are recorded as `any`, which is exact.
            _ => self == other,
        }
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Data::Unit => out.serialize_unit(),
            Data::Bool(value) => value.serialize(out),
            Data::U8(value) => value.serialize(out),
            Data::I32(value) => value.serialize(out),
            Data::I64(value) => value.serialize(out),
            Data::U64(value) => value.serialize(out),
            Data::F32(value) => value.serialize(out),
            Data::F64(value) => value.serialize(out),
            Data::Char(value) => value.serialize(out),
            Data::Text(value) => value.serialize(out),
            Data::Option(value) => value.serialize(out),
            Data::Newtype(value) => out.serialize_newtype_struct("Wrapper", value),
            Data::List(elements) => elements.serialize(out),
            Data::Map(entries) => out.collect_map(entries.iter().map(|(key, value)| (key, value))),
            Data::Tuple(parts) => {
                let mut out = out.serialize_tuple(parts.len())?;
                parts.iter().try_for_each(|part| out.serialize_element(part))?;
                out.end()
            }
            Data::Struct(names, members) => {
                let mut out = out.serialize_struct("Struct", names.len())?;
                names.iter().zip(members).try_for_each(|(name, member)| out.serialize_field(name, member))?;
                out.end()
            }
            Data::Variant(index, content) => serialize_variant(*index, content, out),
        }
    }
}

fn serialize_variant<S: Serializer>(index: usize, content: &Data, out: S) -> Result<S::Ok, S::Error> {
    let (number, name) = (index as u32, VARIANTS[index]);
    match content {
        Data::Newtype(value) => out.serialize_newtype_variant("Enum", number, name, value),
        Data::Tuple(parts) => {
            let mut out = out.serialize_tuple_variant("Enum", number, name, parts.len())?;
            parts.iter().try_for_each(|part| out.serialize_field(part))?;
            out.end()
        }
        Data::Struct(names, members) => {
            let mut out = out.serialize_struct_variant("Enum", number, name, names.len())?;
            names.iter().zip(members).try_for_each(|(name, member)| out.serialize_field(name, member))?;
            out.end()
        }
        _ => out.serialize_unit_variant("Enum", number, name),
    }
}

thread_local! {
    /// The shape that [`Generated`] has for now.
    pub(super) static SHAPE: RefCell<Shape> = const { RefCell::new(Shape::Unit) };
}

pub(super) struct Generated(pub(super) Data);

impl<'de> Deserialize<'de> for Generated {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let shape = SHAPE.with_borrow(Shape::clone);
        Reader::<Depth0>::of(&shape).deserialize(input).map(|read| Generated(read.0))
    }
}

/// Each depth is a type of its own. With only one, every shape would seem to contain itself.
trait Depth {
    type Next: Depth;
}

macro_rules! depths {
    ($($depth:ident => $next:ident),*) => {$(
        struct $depth;
        impl Depth for $depth {
            type Next = $next;
        }
    )*};
}
depths!(Depth0 => Depth1, Depth1 => Depth2, Depth2 => Depth3, Depth3 => Depth4, Depth4 => Depth4);

struct Read<At>(Data, PhantomData<At>);
struct Reader<'a, At>(&'a Shape, PhantomData<At>);

impl<'a, At: Depth> Reader<'a, At> {
    fn of(shape: &'a Shape) -> Self {
        Reader(shape, PhantomData)
    }

    fn inner(shape: &'a Shape) -> Reader<'a, At::Next> {
        Reader::of(shape)
    }

    fn done<E>(data: Data) -> Result<Read<At>, E> {
        Ok(Read(data, PhantomData))
    }
}

impl<'de, At: Depth> DeserializeSeed<'de> for Reader<'_, At> {
    type Value = Read<At>;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Read<At>, D::Error> {
        Self::done(match self.0 {
            Shape::Unit => <()>::deserialize(input).map(|()| Data::Unit)?,
            Shape::Bool => Data::Bool(Deserialize::deserialize(input)?),
            Shape::U8 => Data::U8(Deserialize::deserialize(input)?),
            Shape::I32 => Data::I32(Deserialize::deserialize(input)?),
            Shape::I64 => Data::I64(Deserialize::deserialize(input)?),
            Shape::U64 => Data::U64(Deserialize::deserialize(input)?),
            Shape::F32 => Data::F32(Deserialize::deserialize(input)?),
            Shape::F64 => Data::F64(Deserialize::deserialize(input)?),
            Shape::Char => Data::Char(Deserialize::deserialize(input)?),
            Shape::Text => Data::Text(Deserialize::deserialize(input)?),
            Shape::Option(_) => input.deserialize_option(self)?.0,
            Shape::Newtype(_) => input.deserialize_newtype_struct("Wrapper", self)?.0,
            Shape::Tuple(parts) => input.deserialize_tuple(parts.len(), self)?.0,
            Shape::List(_) => input.deserialize_seq(self)?.0,
            Shape::Map(..) => input.deserialize_map(self)?.0,
            Shape::Struct(names, _) => input.deserialize_struct("Struct", names, self)?.0,
            Shape::Enum(variants) => input.deserialize_enum("Enum", &VARIANTS[..variants.len()], self)?.0,
        })
    }
}

impl<'de, At: Depth> Visitor<'de> for Reader<'_, At> {
    type Value = Read<At>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}", self.0)
    }

    fn visit_none<E: de::Error>(self) -> Result<Read<At>, E> {
        Self::done(Data::Option(None))
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<Read<At>, D::Error> {
        let Shape::Option(inner) = self.0 else { return Err(de::Error::custom("not an option")) };
        Self::done(Data::Option(Some(Self::inner(inner).deserialize(input)?.0.into())))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, input: D) -> Result<Read<At>, D::Error> {
        let Shape::Newtype(inner) = self.0 else { return Err(de::Error::custom("not a newtype")) };
        Self::done(Data::Newtype(Self::inner(inner).deserialize(input)?.0.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Read<At>, A::Error> {
        let mut elements = Vec::new();
        if let Shape::List(element) = self.0 {
            while let Some(read) = input.next_element_seed(Self::inner(element))? {
                elements.push(read.0);
            }
            return Self::done(Data::List(elements));
        }

        let (Shape::Tuple(parts) | Shape::Struct(_, parts)) = self.0 else {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        };
        for (index, part) in parts.iter().enumerate() {
            let read = input.next_element_seed(Self::inner(part))?;
            elements.push(read.ok_or_else(|| de::Error::invalid_length(index, &self))?.0);
        }
        Self::done(match self.0 {
            Shape::Struct(names, _) => Data::Struct(names, elements),
            _ => Data::Tuple(elements),
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Read<At>, A::Error> {
        if let Shape::Map(key, value) = self.0 {
            let mut entries = Vec::new();
            while let Some((key, value)) = input.next_entry_seed(Self::inner(key), Self::inner(value))? {
                entries.push((key.0, value.0));
            }
            return Self::done(Data::Map(entries));
        }

        let Shape::Struct(names, shapes) = self.0 else {
            return Err(de::Error::invalid_type(de::Unexpected::Map, &self));
        };
        let mut members = vec![None; names.len()];
        while let Some(index) = input.next_key_seed(Identifier(names))? {
            match index {
                Some(index) if members[index].is_some() => return Err(de::Error::duplicate_field(names[index])),
                Some(index) => members[index] = Some(input.next_value_seed(Self::inner(&shapes[index]))?.0),
                None => _ = input.next_value::<de::IgnoredAny>()?,
            }
        }
        let present = |(member, name): (Option<Data>, &&'static str)| member.ok_or(de::Error::missing_field(name));
        Self::done(Data::Struct(names, members.into_iter().zip(*names).map(present).collect::<Result<_, A::Error>>()?))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, input: A) -> Result<Read<At>, A::Error> {
        let Shape::Enum(variants) = self.0 else { return Err(de::Error::invalid_type(de::Unexpected::Enum, &self)) };
        let (index, input) = input.variant_seed(Identifier(&VARIANTS[..variants.len()]))?;
        let index = index.ok_or_else(|| de::Error::custom("unknown variant"))?;
        let content = match &variants[index] {
            Shape::Newtype(inner) => Data::Newtype(input.newtype_variant_seed(Self::inner(inner))?.0.into()),
            shape @ Shape::Tuple(parts) => input.tuple_variant(parts.len(), Self::of(shape))?.0,
            shape @ Shape::Struct(names, _) => input.struct_variant(names, Self::of(shape))?.0,
            _ => input.unit_variant().map(|()| Data::Unit)?,
        };
        Self::done(Data::Variant(index, content.into()))
    }
}

/// Reads the name of a member or variant, and gives its index.
struct Identifier(Names);

impl<'de> DeserializeSeed<'de> for Identifier {
    type Value = Option<usize>;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Option<usize>, D::Error> {
        input.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Identifier {
    type Value = Option<usize>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a name")
    }

    fn visit_str<E>(self, name: &str) -> Result<Option<usize>, E> {
        Ok(self.0.iter().position(|known| *known == name))
    }

    fn visit_u64<E>(self, index: u64) -> Result<Option<usize>, E> {
        Ok(Some(index as usize).filter(|&index| index < self.0.len()))
    }
}
