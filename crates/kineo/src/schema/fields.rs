//! The fields of a track or kind of event, and how to read their values from a row.

use std::ops::Range;
use std::sync::LazyLock;

use kineo_delta::{Frame, Mark, Shape};

use super::{Coding, Field};
use crate::{Value, rows};

/// The fields of a track or kind of event, and where each lies in a row.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Fields {
    pub(crate) list: Vec<Field>,
    pub(crate) shape: Shape,
    /// Indexed by field.
    offsets: Vec<Offsets>,
    /// The number of components in all the fields together.
    pub(crate) numbers: usize,
}

/// How many blobs and how many components come before a field.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Offsets {
    blobs: usize,
    numbers: usize,
}

impl Fields {
    /// Returns `None` if the fields cannot be laid out in a row.
    pub(crate) fn new(list: Vec<Field>, sparse: bool) -> Option<Self> {
        let layouts: Vec<_> = list.iter().map(Field::layout).collect();
        let shape = if sparse { Shape::sparse(&layouts) } else { Shape::dense(&layouts) };
        let shape = shape.ok()?;

        let mut offsets = Vec::new();
        let mut next = Offsets { blobs: 0, numbers: 0 };
        for field in &list {
            offsets.push(next);
            if field.coding == Coding::Blob {
                next.blobs += 1;
            }
            next.numbers += field.kind.components();
        }
        Some(Fields { list, shape, offsets, numbers: next.numbers })
    }

    /// Returns an empty set of fields, for a kind of event that is not declared.
    pub(crate) fn none() -> &'static Fields {
        static NONE: LazyLock<Fields> =
            LazyLock::new(|| Fields::new(Vec::new(), false).expect("no layout can be wrong"));
        &NONE
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.list.iter().position(|field| field.name == name)
    }

    /// Returns the index of this field among a row's blobs.
    #[inline]
    pub(crate) fn blob(&self, field: usize) -> usize {
        self.offsets[field].blobs
    }

    /// Returns where this field's components lie among those of all the fields.
    #[inline]
    pub(crate) fn numbers_of(&self, field: usize) -> Range<usize> {
        let start = self.offsets[field].numbers;
        start..start + self.list[field].kind.components()
    }

    /// Returns the value of one field in row `index` of `frame`.
    #[inline]
    pub(crate) fn value<'a>(&self, frame: &'a Frame, index: usize, field: usize) -> Value<'a> {
        let row = rows::row(&self.shape, frame, index);
        self.value_in_row(frame, index, row, field)
    }

    /// Returns a function that reads any field of row `index`. It finds the row only once, for all the fields.
    #[inline(always)]
    pub(crate) fn reader<'a>(&'a self, frame: &'a Frame, index: usize) -> impl Fn(usize) -> Value<'a> {
        let row = rows::row(&self.shape, frame, index);
        #[inline(always)]
        move |field| self.value_in_row(frame, index, row, field)
    }

    #[inline(always)]
    fn value_in_row<'a>(&self, frame: &'a Frame, index: usize, row: &[i32], field: usize) -> Value<'a> {
        if self.shape.has(row, Mark::Unknown(field)) {
            return Value::Unknown;
        }
        let declared = &self.list[field];
        if matches!(declared.coding, Coding::Blob) {
            return declared.restore_blob(frame.blobs.get(index * self.shape.blobs() + self.blob(field)));
        }
        declared.restore(&row[self.shape.cells(field)])
    }
}
