//! Makes up a value of any type, so that a probe can get past it.

use serde::de::value::{BorrowedStrDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer, VariantAccess, Visitor};

use super::probe::Answer;

/// An enum whose first variant holds the enum again has no dummy.
const MOST_DEPTH: u8 = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Dummy {
    depth: u8,
}

impl Dummy {
    fn inner(self) -> Result<Dummy, Answer> {
        if self.depth == MOST_DEPTH { Err(Answer::Refused) } else { Ok(Dummy { depth: self.depth + 1 }) }
    }
}

impl IntoDeserializer<'_, Answer> for Dummy {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! constants {
    ($($($method:ident)+ => $visit:ident $value:tt;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Answer> {
            visitor.$visit $value
        }
    )+)*};
}

impl<'de> Deserializer<'de> for Dummy {
    type Error = Answer;

    // Numbers are 1, because some types refuse 0.
    constants! {
        deserialize_any deserialize_ignored_any deserialize_unit => visit_unit();
        deserialize_bool => visit_bool(false);
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128 => visit_i64(1);
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u128 => visit_u64(1);
        deserialize_f32 deserialize_f64 => visit_f64(1.0);
        deserialize_char => visit_char('a');
        deserialize_str deserialize_string deserialize_identifier => visit_borrowed_str("");
        deserialize_bytes deserialize_byte_buf => visit_borrowed_bytes(&[]);
        deserialize_option => visit_none();
        deserialize_seq => visit_seq(SeqDeserializer::new(std::iter::empty::<Dummy>()));
        deserialize_map => visit_map(MapDeserializer::new(std::iter::empty::<(Dummy, Dummy)>()));
    }

    /// An ECS packs an index and a generation into the halves of an id, and refuses a generation of 0.
    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Answer> {
        visitor.visit_u64(if size_of::<V::Value>() < size_of::<u64>() { 1 } else { 1 << u32::BITS | 1 })
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Answer> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Answer> {
        visitor.visit_newtype_struct(self.inner()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Answer> {
        visitor.visit_seq(SeqDeserializer::new(std::iter::repeat_n(self.inner()?, length)))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Answer> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, members: &[&str], visitor: V) -> Result<V::Value, Answer> {
        self.deserialize_tuple(members.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Answer> {
        let name = variants.first().ok_or(Answer::Refused)?;
        visitor.visit_enum(FirstVariant { name, content: self.inner()? })
    }
}

struct FirstVariant {
    name: &'static str,
    content: Dummy,
}

impl<'de> EnumAccess<'de> for FirstVariant {
    type Error = Answer;
    type Variant = Dummy;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Dummy), Answer> {
        Ok((seed.deserialize(BorrowedStrDeserializer::new(self.name))?, self.content))
    }
}

impl<'de> VariantAccess<'de> for Dummy {
    type Error = Answer;

    fn unit_variant(self) -> Result<(), Answer> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Answer> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Answer> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, members: &[&str], visitor: V) -> Result<V::Value, Answer> {
        self.deserialize_tuple(members.len(), visitor)
    }
}
