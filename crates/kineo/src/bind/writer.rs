//! Fills one row, a field at a time and in any order.

use kineo_delta::Frame;
use serde::Serialize;

use super::any::{self, JsonWriter};
use super::{Content, Mismatch, TextSource, TextSources};
use crate::schema::{Absence, Coding, Fields, QuantiseError};
use crate::{Kind, Value};

/// Memory that is reused from row to row.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// Whether each field of the row has been set.
    is_set: Vec<bool>,
    /// The row's blobs. They wait here because a frame takes them only in the schema's order.
    blobs: Vec<Vec<u8>>,
    /// A `bytes` value that is arriving one number at a time.
    pub(super) bytes: Vec<u8>,
    /// A map's key, until its value arrives.
    pub(super) key: String,
    /// Text that a value is printing.
    pub(super) text: String,
    json: JsonWriter,
    /// How many values were not finite or out of range.
    pub(crate) unrecordable: u64,
    pub(crate) sources: TextSources,
}

/// A row that is being appended to a frame. If it is not finished, the caller must remove it from the frame.
pub(crate) struct RowWriter<'a> {
    pub(super) fields: &'a Fields,
    pub(super) scratch: &'a mut Scratch,
    frame: &'a mut Frame,
    /// The index of the row's first cell in the frame.
    start: usize,
}

impl<'a> RowWriter<'a> {
    #[inline]
    pub(crate) fn new(fields: &'a Fields, frame: &'a mut Frame, scratch: &'a mut Scratch, id: u64) -> Self {
        let start = frame.cells.len();
        frame.ids.push(id);
        frame.cells.resize(start + fields.shape.width(), 0);

        scratch.is_set.clear();
        scratch.is_set.resize(fields.list.len(), false);
        if scratch.blobs.len() < fields.shape.blobs() {
            scratch.blobs.resize(fields.shape.blobs(), Vec::new());
        }
        RowWriter { fields, scratch, frame, start }
    }

    /// Sets the field at `index`. Any text came from `source`. If the value is unknown, `absence` says why.
    #[inline]
    pub(super) fn set(
        &mut self,
        index: usize,
        value: &Value<'_>,
        source: TextSource,
        absence: Absence,
    ) -> Result<(), Mismatch> {
        let field = &self.fields.list[index];
        let is_set = &mut self.scratch.is_set[index];
        if *is_set {
            return Err(Mismatch::new("it is given twice"));
        }
        *is_set = true;

        if field.coding == Coding::Blob {
            self.set_blob(index, value, source, absence);
        }

        let row = &mut self.frame.cells[self.start..];
        if !matches!(value, Value::Unknown) {
            match field.quantise(value, &mut row[self.fields.cells(index)]) {
                Ok(()) => return Ok(()),
                Err(QuantiseError::Unrecordable) => self.scratch.unrecordable += 1,
                Err(QuantiseError::WrongKind) => return Err(wrong_kind(field.kind, value)),
            }
        }
        self.fields.mark_unknown(row, index, absence);
        Ok(())
    }

    #[inline]
    fn set_blob(&mut self, index: usize, value: &Value<'_>, source: TextSource, absence: Absence) {
        let blob = &mut self.scratch.blobs[self.fields.blob(index)];
        blob.clear();
        match value {
            Value::Text(text) | Value::Any(text) => blob.extend_from_slice(text.as_bytes()),
            Value::Bytes(bytes) => blob.extend_from_slice(bytes),
            _ => return blob.extend(absence.blob()),
        }
        if !blob.is_empty() {
            self.scratch.sources.note(index, source);
        }
    }

    /// Sets an `any` field.
    pub(super) fn set_any(
        &mut self,
        index: usize,
        value: &(impl Serialize + ?Sized),
        content: Content,
    ) -> Result<(), Mismatch> {
        if std::mem::replace(&mut self.scratch.is_set[index], true) {
            return Err(Mismatch::new("it is given twice"));
        }
        let Scratch { json, blobs, sources, .. } = &mut *self.scratch;
        let source = json.write(value, content, &mut blobs[self.fields.blob(index)])?;
        sources.note(index, source);
        Ok(())
    }

    /// Makes each of `fields` unknown.
    pub(super) fn set_absent(&mut self, fields: impl Iterator<Item = usize>, absence: Absence) -> Result<(), Mismatch> {
        for index in fields {
            let outcome = self.set(index, &Value::Unknown, TextSource::Nothing, absence);
            outcome.map_err(|cause| cause.in_field(self.fields, index))?;
        }
        Ok(())
    }

    /// Sets every field, in order.
    pub(crate) fn set_all(&mut self, values: &[Value<'_>]) -> Result<(), Mismatch> {
        let fields = &self.fields.list;
        if values.len() != fields.len() {
            return Err(Mismatch::new(format_args!("{} values were given for {} fields", values.len(), fields.len())));
        }
        for (index, value) in values.iter().enumerate() {
            let checked = if let Value::Any(json) = value { any::check(json) } else { Ok(()) };
            let (value, absence) = match *value {
                Value::Absent(present) => (&Value::Unknown, Absence::after(present)),
                Value::Unknown => (value, Absence::default()),
                // If it cannot be recorded, whatever holds it was there all the same.
                _ => (value, Absence::of_value(&fields[index])),
            };
            let outcome = checked.and_then(|()| self.set(index, value, TextSource::Anywhere, absence));
            outcome.map_err(|cause| cause.in_field(self.fields, index))?;
        }
        Ok(())
    }

    /// Checks that every field has been set, and appends the row's blobs to the frame.
    #[inline]
    pub(crate) fn finish(self) -> Result<(), Mismatch> {
        if let Some(missing) = self.scratch.is_set.iter().position(|is_set| !is_set) {
            let cause = Mismatch::new("it is missing; give `None` for a value that is unknown");
            return Err(cause.in_field(self.fields, missing));
        }
        for blob in &self.scratch.blobs[..self.fields.shape.blobs()] {
            self.frame.blobs.push(blob);
        }
        Ok(())
    }
}

#[cold]
fn wrong_kind(kind: Kind, value: &Value<'_>) -> Mismatch {
    Mismatch::new(format_args!("its kind is `{kind}`, but it was given {}", value.describe()))
}
