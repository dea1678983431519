//! Presents a variant of an enum to serde.

use serde::de::{DeserializeSeed, Deserializer, EnumAccess, VariantAccess, Visitor};

use super::Mismatch;

/// A variant's name, and what it holds.
pub(super) struct Variant<N, C> {
    pub(super) name: N,
    pub(super) content: C,
}

impl<'de, N, C> EnumAccess<'de> for Variant<N, C>
where
    N: Deserializer<'de, Error = Mismatch>,
    C: Deserializer<'de, Error = Mismatch>,
{
    type Error = Mismatch;
    type Variant = Variant<(), C>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), Mismatch> {
        Ok((seed.deserialize(self.name)?, Variant { name: (), content: self.content }))
    }
}

impl<'de, C: Deserializer<'de, Error = Mismatch>> VariantAccess<'de> for Variant<(), C> {
    type Error = Mismatch;

    fn unit_variant(self) -> Result<(), Mismatch> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Mismatch> {
        seed.deserialize(self.content)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Mismatch> {
        self.content.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: &'static [&'static str], visitor: V) -> Result<V::Value, Mismatch> {
        self.content.deserialize_struct("", names, visitor)
    }
}
