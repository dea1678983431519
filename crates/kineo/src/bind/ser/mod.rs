//! Serialises a game's value into a row, matching its members to the fields by name.

mod field;
mod nested;

use kineo_delta::Frame;
use serde::Serialize;

use super::form::{self, Form};
use super::walk::{Target, walk, walk_variant};
use super::{Mismatch, RowWriter, Scratch};
use crate::rows;
use crate::schema::{Absence, Family, Fields, Node};
use field::FieldTarget;
use nested::{BranchTarget, ListTarget};

/// Which part of a value is recorded.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Content {
    Whole,
    /// What an enum's variant holds, because its name is recorded as the kind of event.
    OfVariant,
}

/// Appends rows to a frame.
pub(crate) struct RowSerializer<'a> {
    declared: &'a Fields,
    /// The same fields, if a value has shown that their names divide into other paths than was thought.
    pub(crate) learned: Option<Fields>,
    /// How many of the game's members were left out because there is no field for them.
    pub(crate) ignored: usize,
}

impl<'a> RowSerializer<'a> {
    pub(crate) fn new(declared: &'a Fields) -> Self {
        RowSerializer { declared, learned: None, ignored: 0 }
    }

    /// Appends one row. After an error, the caller must remove it from the frame.
    #[inline]
    pub(crate) fn append<T: Serialize + ?Sized>(
        &mut self,
        (id, value): (u64, &T),
        content: Content,
        frame: &mut Frame,
        scratch: &mut Scratch,
    ) -> Result<(), Mismatch> {
        let (rows_before, unrecordable_before) = (frame.ids.len(), scratch.unrecordable);
        let mut may_learn = true;
        loop {
            let fields = self.learned.as_ref().unwrap_or(self.declared);
            let mut writer = RowWriter::new(fields, frame, scratch, id);
            let written = write_node(&fields.tree, 0, value, content, &mut writer, &mut self.ignored);
            let Err(mismatch) = written.and_then(|()| writer.finish()) else { return Ok(()) };

            let found = Form::of_value(value, content);
            let Some(learned) = form::learn_paths(fields, &found).filter(|_| may_learn) else {
                let advice = form::advise_recording(fields, mismatch.field(), &found);
                return Err(mismatch.with_advice(advice));
            };
            rows::truncate(&fields.shape, frame, rows_before);
            scratch.unrecordable = unrecordable_before;
            self.learned = Some(learned);
            may_learn = false;
        }
    }
}

/// Writes the part of the game's value that `depth` steps lead to.
#[inline]
fn write_node<'w>(
    node: &'w Node,
    depth: u32,
    value: &(impl Serialize + ?Sized),
    content: Content,
    writer: &mut RowWriter<'w>,
    ignored: &mut usize,
) -> Result<(), Mismatch> {
    let fields = writer.fields;
    match node {
        &Node::Field(index) => {
            let outcome = if fields.list[index].kind.family() == Family::Any {
                writer.set_any(index, value, content)
            } else {
                walk_content(value, content, FieldTarget::new(writer, index, Absence::none_at(depth)))
            };
            outcome.map_err(|cause| cause.in_field(fields, index))
        }
        Node::List(range) => {
            let outcome = walk_content(value, content, ListTarget::new(writer, range.clone(), depth));
            outcome.map_err(|cause| cause.in_list(fields, range.start))
        }
        Node::Branch(branch) => {
            let outcome = walk_content(value, content, BranchTarget::new(writer, branch, ignored));
            match branch.fields.first() {
                Some(&first) if depth > 0 => outcome.map_err(|cause| cause.in_field(fields, first)),
                _ => outcome,
            }
        }
    }
}

#[inline(always)]
pub(super) fn walk_content(
    value: &(impl Serialize + ?Sized),
    content: Content,
    target: impl Target,
) -> Result<(), Mismatch> {
    match content {
        Content::Whole => walk(value, target),
        Content::OfVariant => walk_variant(value, target),
    }
}
