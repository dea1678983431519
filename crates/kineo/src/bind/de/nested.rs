//! Presents the parts of a game's value that span several fields.

use std::ops::Range;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::RowReader;
use crate::Value;
use crate::bind::Mismatch;
use crate::schema::tree::{can_split, possible_splits};
use crate::schema::{Branch, Field, Member, Reason};

/// Presents a struct, map or tuple.
pub(super) struct BranchReader<'a, 'de, F> {
    pub(super) row: &'a RowReader<'de, F>,
    pub(super) branch: &'a Branch,
}

impl<'de, F: Fn(usize) -> Value<'de>> BranchReader<'_, 'de, F> {
    #[inline]
    fn is_present(&self) -> bool {
        self.branch.depth == 0 || self.row.is_present(self.branch.fields.iter().copied(), self.branch.depth)
    }

    fn is_tuple(&self) -> bool {
        self.branch.depth > 0 && self.branch.members.iter().all(|member| member.key.parse::<usize>().is_ok())
    }
}

/// Returns whether a branch divides the names of its fields as a struct with these `members` does.
#[inline]
fn divides_like(branch: &Branch, members: &[&str]) -> bool {
    let keys = || branch.members.iter().map(|member| &*member.key);
    let is_dotted = |name: &&str| name.as_bytes().contains(&b'.');
    let has_own_keys = !branch.has_dotted_key || keys().filter(is_dotted).all(|key| members.contains(&key));
    has_own_keys && members.iter().copied().filter(is_dotted).all(|member| keys().any(|key| key == member))
}

/// Returns the branch with the names of its fields divided to suit a struct with these `members`.
#[cold]
fn divide_for(branch: &Branch, members: &[&str], list: &[Field]) -> Branch {
    let next_split = |field: usize, start: usize| {
        let stem = list[field].stem();
        if start > branch.offset {
            return possible_splits(list, stem, start).first().copied();
        }
        if members.contains(&&stem[start..]) {
            return None;
        }
        let mut dots = stem.rmatch_indices('.').map(|(dot, _)| dot).filter(|&dot| dot >= start);
        dots.find(|&dot| members.contains(&&stem[start..dot]) && can_split(list, stem, dot))
    };
    Branch::new(list, branch.fields.clone(), branch.offset, branch.depth, &next_split)
}

impl<'de, F: Fn(usize) -> Value<'de>> Deserializer<'de> for BranchReader<'_, 'de, F> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if !self.is_present() {
            visitor.visit_none()
        } else if self.is_tuple() {
            self.deserialize_seq(visitor)
        } else {
            self.deserialize_map(visitor)
        }
    }

    #[inline]
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_map(Members { reader: self, next: 0 })
    }

    #[inline]
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        members: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        let BranchReader { row, branch } = self;
        let divided;
        let branch = if branch.has_dots && !divides_like(branch, members) {
            divided = divide_for(branch, members, &row.fields.list);
            &divided
        } else {
            branch
        };
        BranchReader { row, branch }.deserialize_map(visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_seq(Members { reader: self, next: 0 })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_seq(visitor)
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.is_present() { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct enum
        identifier
    }
}

/// Gives a branch's members by name, or by position.
struct Members<'a, 'de, F> {
    reader: BranchReader<'a, 'de, F>,
    next: usize,
}

impl<'de, F: Fn(usize) -> Value<'de>> Members<'_, 'de, F> {
    /// A member that serde skipped is left out, so that it gets its default.
    #[inline]
    fn was_skipped(&self, member: &Member) -> bool {
        let absence = self.reader.row.absence(member.first_field);
        absence.is_some_and(|absence| absence.reason == Reason::Skipped && absence.present == self.reader.branch.depth)
    }
}

impl<'de, F: Fn(usize) -> Value<'de>> MapAccess<'de> for Members<'_, 'de, F> {
    type Error = Mismatch;

    #[inline]
    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Mismatch> {
        let BranchReader { row, branch } = self.reader;
        while let Some(member) = branch.members.get(self.next) {
            if !self.was_skipped(member) {
                // Unlike the member's own key, the field's name lives long enough for a type to borrow it.
                let key = &row.fields.list[member.first_field].name[branch.offset..branch.offset + member.key.len()];
                return seed.deserialize(BorrowedStrDeserializer::new(key)).map(Some);
            }
            self.next += 1;
        }
        Ok(None)
    }

    #[inline]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mismatch> {
        let BranchReader { row, branch } = self.reader;
        let member = branch.members.get(self.next).ok_or_else(|| Mismatch::new("there are no more fields"))?;
        self.next += 1;
        row.read(&member.node, branch.depth + 1, seed)
    }
}

impl<'de, F: Fn(usize) -> Value<'de>> SeqAccess<'de> for Members<'_, 'de, F> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        let BranchReader { row, branch } = self.reader;
        let Some(member) = branch.members.iter().find(|member| member.position == Some(self.next)) else {
            // A list with a hole in it would otherwise be cut short in silence.
            let has_more = self.next < branch.members.len();
            return if has_more { Err(Mismatch::new(format_args!("it has no part {}", self.next))) } else { Ok(None) };
        };
        self.next += 1;
        row.read(&member.node, branch.depth + 1, seed).map(Some)
    }
}

/// Presents a field that has a `count`.
pub(super) struct ListReader<'a, 'de, F> {
    pub(super) row: &'a RowReader<'de, F>,
    pub(super) fields: Range<usize>,
    pub(super) depth: u32,
}

impl<'de, F: Fn(usize) -> Value<'de>> Deserializer<'de> for ListReader<'_, 'de, F> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let is_present = self.row.is_present(self.fields.clone(), self.depth);
        if is_present { self.deserialize_seq(visitor) } else { visitor.visit_none() }
    }

    /// A list that was imported without any element is empty, unless the type has an `Option` to say so.
    fn deserialize_seq<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.row.absence(self.fields.start).is_some_and(|absence| absence.reason == Reason::Withheld) {
            return Err(Mismatch::new("a filtered clip has left it out"));
        }
        let last = self.fields.clone().rfind(|&field| self.row.is_present([field].into_iter(), self.depth + 1));
        self.fields.end = last.map_or(self.fields.start, |last| last + 1);
        visitor.visit_seq(self)
    }

    #[inline]
    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Mismatch> {
        if self.row.is_present(self.fields.clone().skip(length), self.depth + 1) {
            return Err(Mismatch::new(format_args!("it has more elements than the {length} that the type holds")));
        }
        visitor.visit_seq(self)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.row.is_present(self.fields.clone(), self.depth) {
            visitor.visit_some(self)
        } else {
            visitor.visit_none()
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct map struct
        enum identifier
    }
}

impl<'de, F: Fn(usize) -> Value<'de>> SeqAccess<'de> for ListReader<'_, 'de, F> {
    type Error = Mismatch;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        self.fields.next().map(|index| self.row.read_field(index, seed)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.fields.len())
    }
}
