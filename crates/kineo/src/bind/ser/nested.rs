//! Receives the parts of a game's value that span several fields.

use std::ops::Range;

use serde::Serialize;

use super::field::FieldTarget;
use super::{Content, write_node};
use crate::Value;
use crate::bind::walk::{Compound, Target, walk};
use crate::bind::{Mismatch, RowWriter};
use crate::schema::{Absence, Branch, Member, Reason};

/// Receives a struct, map or tuple.
pub(super) struct BranchTarget<'a, 'w> {
    writer: &'a mut RowWriter<'w>,
    branch: &'w Branch,
    /// The member to try first, because structs usually list theirs in the schema's order.
    next_member: usize,
    parts_seen: usize,
    ignored: &'a mut usize,
}

impl<'a, 'w> BranchTarget<'a, 'w> {
    #[inline]
    pub(super) fn new(writer: &'a mut RowWriter<'w>, branch: &'w Branch, ignored: &'a mut usize) -> Self {
        BranchTarget { writer, branch, next_member: 0, parts_seen: 0, ignored }
    }

    /// Returns the member that the next part belongs to, or `None` if the part is not recorded.
    #[inline]
    fn find(&mut self, name: Option<&str>) -> Result<Option<&'w Member>, Mismatch> {
        let members = &self.branch.members;
        let position = Some(self.parts_seen);
        self.parts_seen += 1;
        let is_part = |member: &Member| name.map_or(member.position == position, |name| *member.key == *name);

        let found = match members.get(self.next_member) {
            Some(expected) if is_part(expected) => Some(self.next_member),
            _ => members.iter().position(is_part),
        };
        let Some(index) = found else { return self.ignore(name).map(|()| None) };
        self.next_member = index + 1;
        Ok(Some(&members[index]))
    }

    /// A member that has a field's very name is that field, so it must not be ignored in favour of a path.
    fn ignore(&mut self, name: Option<&str>) -> Result<(), Mismatch> {
        *self.ignored += 1;
        let Some(name) = name.filter(|name| self.branch.has_dots && name.contains('.')) else { return Ok(()) };
        let fields = self.writer.fields;
        match self.branch.fields.iter().find(|&&index| fields.list[index].stem()[self.branch.offset..] == *name) {
            Some(&index) => Err(Mismatch::new("it is both a member and a path").in_field(fields, index)),
            None => Ok(()),
        }
    }
}

impl Target for BranchTarget<'_, '_> {
    type Compound = Self;

    fn scalar(self, value: Value<'_>) -> Result<(), Mismatch> {
        match value {
            // The row's fields are then reported as missing.
            Value::Unknown if self.branch.depth == 0 => Ok(()),
            Value::Unknown => {
                self.writer.set_absent(self.branch.fields.iter().copied(), Absence::none_at(self.branch.depth))
            }
            other => Err(Mismatch::new(format_args!("expected a struct or map, but was given {}", other.describe()))),
        }
    }

    #[inline]
    fn compound(self) -> Result<Self, Mismatch> {
        Ok(self)
    }
}

impl Compound for BranchTarget<'_, '_> {
    #[inline]
    fn part(&mut self, name: Option<&str>, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        let Some(member) = self.find(name)? else { return Ok(()) };
        write_node(&member.node, self.branch.depth + 1, value, Content::Whole, self.writer, self.ignored)
    }

    fn skipped(&mut self, name: &str) -> Result<(), Mismatch> {
        let Some(member) = self.find(Some(name))? else { return Ok(()) };
        self.writer.set_absent(member.node.fields(), Absence::skipped_at(self.branch.depth + 1))
    }

    #[inline]
    fn end(self) -> Result<(), Mismatch> {
        Ok(())
    }

    fn key_buffer(&mut self) -> Option<&mut String> {
        Some(&mut self.writer.scratch.key)
    }
}

/// Receives an array or a sequence, for a field that has a `count`.
pub(super) struct ListTarget<'a, 'w> {
    writer: &'a mut RowWriter<'w>,
    /// The fields of the elements that have not arrived.
    rest: Range<usize>,
    count: usize,
    depth: u32,
}

impl<'a, 'w> ListTarget<'a, 'w> {
    #[inline]
    pub(super) fn new(writer: &'a mut RowWriter<'w>, fields: Range<usize>, depth: u32) -> Self {
        ListTarget { writer, count: fields.len(), rest: fields, depth }
    }

    #[cold]
    fn refuse(&self, found: &str) -> Mismatch {
        Mismatch::new(format_args!("its `count` is {}, but it was given {found}", self.count))
    }
}

impl Target for ListTarget<'_, '_> {
    type Compound = Self;

    fn scalar(self, value: Value<'_>) -> Result<(), Mismatch> {
        match value {
            Value::Unknown => self.writer.set_absent(self.rest, Absence::none_at(self.depth)),
            other => Err(self.refuse(&other.describe())),
        }
    }

    #[inline]
    fn compound(self) -> Result<Self, Mismatch> {
        Ok(self)
    }
}

impl Compound for ListTarget<'_, '_> {
    #[inline]
    fn part(&mut self, name: Option<&str>, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        if name.is_some() {
            return Err(self.refuse("a struct or map"));
        }
        let index = self.rest.next().ok_or_else(|| self.refuse("more elements than that"))?;
        let fields = self.writer.fields;
        let absence = Absence { present: self.depth + 1, reason: Reason::Nothing };
        walk(value, FieldTarget::new(self.writer, index, absence)).map_err(|cause| cause.in_field(fields, index))
    }

    #[inline]
    fn end(self) -> Result<(), Mismatch> {
        self.writer.set_absent(self.rest, Absence { present: self.depth, reason: Reason::Nothing })
    }
}
