//! Filling one row, a field at a time and in any order.

use kineo_delta::{Frame, Mark};

use super::{Mismatch, TextSource, TextSources};
use crate::Value;
use crate::schema::{Coding, Fields, Misfit};

/// Memory that is reused from row to row.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    given: Vec<bool>,
    blobs: Vec<Vec<u8>>,
    pub(super) bytes: Vec<u8>,
    pub(super) key: String,
    /// How many values were not finite or out of range.
    pub(crate) unrecordable: u64,
    pub(crate) sources: TextSources,
}

/// A row that is being appended to a frame. If it is not finished, the caller must take it off again.
pub(crate) struct RowWriter<'a> {
    pub(super) fields: &'a Fields,
    pub(super) scratch: &'a mut Scratch,
    frame: &'a mut Frame,
    start: usize,
}

impl<'a> RowWriter<'a> {
    #[inline]
    pub(crate) fn new(fields: &'a Fields, frame: &'a mut Frame, scratch: &'a mut Scratch, id: u64) -> Self {
        let start = frame.cells.len();
        frame.ids.push(id);
        frame.cells.resize(start + fields.shape.width(), 0);
        scratch.given.clear();
        scratch.given.resize(fields.list.len(), false);
        if scratch.blobs.len() < fields.shape.blobs() {
            scratch.blobs.resize(fields.shape.blobs(), Vec::new());
        }
        RowWriter { fields, scratch, frame, start }
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: Value<'_>) -> Result<(), Mismatch> {
        self.set_from(index, value, TextSource::Anywhere)
    }

    #[inline]
    pub(super) fn set_from(&mut self, index: usize, value: Value<'_>, source: TextSource) -> Result<(), Mismatch> {
        let (field, shape) = (&self.fields.list[index], &self.fields.shape);
        if std::mem::replace(&mut self.scratch.given[index], true) {
            return Err(Mismatch::new("it is given twice"));
        }
        if field.coding == Coding::Blob {
            let bytes = match value {
                Value::Text(text) => text.as_bytes(),
                Value::Bytes(bytes) => bytes,
                _ => &[],
            };
            if !bytes.is_empty() {
                self.scratch.sources.note(index, source);
            }
            bytes.clone_into(&mut self.scratch.blobs[self.fields.blob(index)]);
        }
        let row = &mut self.frame.cells[self.start..];
        let cells = &mut row[shape.cells(index)];
        if !matches!(value, Value::Unknown) {
            match field.quantise(value, cells) {
                Ok(()) => return Ok(()),
                Err(Misfit::Unrecordable) => self.scratch.unrecordable += 1,
                Err(Misfit::WrongKind) => {
                    return Err(Mismatch::new(format_args!(
                        "its kind is `{}`, but it was given {}",
                        field.kind,
                        value.describe()
                    )));
                }
            }
        }
        cells.fill(0);
        shape.mark(row, Mark::Unknown(index));
        Ok(())
    }

    /// Sets every field, in order.
    pub(crate) fn set_all(&mut self, values: &[Value<'_>]) -> Result<(), Mismatch> {
        let fields = &self.fields.list;
        if values.len() != fields.len() {
            return Err(Mismatch::new(format_args!("{} values were given for {} fields", values.len(), fields.len())));
        }
        values
            .iter()
            .enumerate()
            .try_for_each(|(at, &value)| self.set(at, value).map_err(|cause| cause.in_field(&fields[at].name)))
    }

    #[inline]
    pub(crate) fn finish(self) -> Result<(), Mismatch> {
        if let Some(missing) = self.scratch.given.iter().position(|given| !given) {
            return Err(Mismatch::new("it is missing; give `None` for a value that is unknown")
                .in_field(&self.fields.list[missing].name));
        }
        self.scratch.blobs[..self.fields.shape.blobs()].iter().for_each(|blob| self.frame.blobs.push(blob));
        Ok(())
    }
}
