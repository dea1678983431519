//! The fields of a track or kind of event, and how to read their values from a row.

use std::ops::Range;
use std::sync::LazyLock;

use kineo_delta::{Frame, Mark, Shape};

use super::{Absence, Coding, Family, Field, Node, Reason, Role, split};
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
    /// The number of flat fields that a file stores them as.
    pub(crate) stored: usize,
    pub(crate) tree: Node,
    /// The field whose role is the parent.
    pub(crate) parent: Option<usize>,
    /// The fields that have `sample_on_change`.
    pub(crate) watched: Vec<usize>,
    /// Some field has a finite `max_speed`.
    pub(crate) has_speed_limit: bool,
}

/// Where a field is among the flat fields, cells, blobs and components of a row.
#[derive(Debug, Clone, PartialEq)]
struct Offsets {
    stored: usize,
    cells: Range<usize>,
    blobs: usize,
    numbers: usize,
    components: usize,
}

impl Fields {
    /// Returns `None` if the fields cannot be laid out in a row.
    pub(crate) fn new(list: Vec<Field>, sparse: bool) -> Option<Self> {
        let layouts: Vec<_> = list.iter().flat_map(Field::layouts).collect();
        let shape = if sparse { Shape::sparse(&layouts) } else { Shape::dense(&layouts) };
        let shape = shape.ok()?;

        let mut offsets = Vec::new();
        let (mut stored, mut blobs, mut numbers) = (0, 0, 0);
        for field in &list {
            let next_stored = stored + field.kind.stored_as().len();
            let cells = shape.cells(stored).start..shape.cells(next_stored - 1).end;
            offsets.push(Offsets { stored, cells, blobs, numbers, components: field.kind.components() });
            stored = next_stored;
            blobs += usize::from(field.coding == Coding::Blob);
            numbers += field.kind.components();
        }
        let tree = Node::of(&list);
        let parent = list.iter().position(|field| field.role == Some(Role::Parent) && field.element.is_none());
        let watched = (0..list.len()).filter(|&field| list[field].sample_on_change).collect();
        let has_speed_limit = list.iter().any(|field| field.max_speed.is_some_and(f64::is_finite));
        Some(Fields { list, shape, offsets, numbers, stored, tree, parent, watched, has_speed_limit })
    }

    /// Changes which dots in each field's name divide its path.
    pub(crate) fn set_splits(&mut self, splits: impl IntoIterator<Item = Vec<usize>>) {
        for (field, splits) in self.list.iter_mut().zip(splits) {
            field.splits = splits;
        }
        self.tree = Node::of(&self.list);
    }

    /// Returns whether any name has a dot, which may or may not divide a path.
    #[inline]
    pub(crate) fn has_dots(&self) -> bool {
        matches!(&self.tree, Node::Branch(root) if root.has_dots)
    }

    /// Returns the indices of the flat fields that store this one.
    pub(crate) fn stored_range(&self, field: usize) -> Range<usize> {
        let start = self.offsets[field].stored;
        start..start + self.list[field].kind.stored_as().len()
    }

    /// Returns the field that starts with this flat field.
    pub(crate) fn starting_at_stored(&self, stored: usize) -> Option<usize> {
        self.offsets.binary_search_by_key(&stored, |offsets| offsets.stored).ok()
    }

    /// Returns where this field's cells lie in a row.
    #[inline]
    pub(crate) fn cells(&self, field: usize) -> Range<usize> {
        self.offsets[field].cells.clone()
    }

    #[inline]
    pub(crate) fn is_unknown(&self, row: &[i32], field: usize) -> bool {
        self.shape.has(row, Mark::Unknown(self.offsets[field].stored))
    }

    /// Makes a field unknown in `row`. If it is a blob, the caller must give it [`Absence::blob`].
    pub(crate) fn mark_unknown(&self, row: &mut [i32], field: usize, absence: Absence) {
        let cells = &mut row[self.cells(field)];
        cells.fill(0);
        if let Some(first) = cells.first_mut() {
            *first = absence.code().into();
            // The coarsest angles have too few cells for every code.
            if let Coding::Angle(grid) = self.list[field].coding {
                *first %= grid.cells() as i32;
            }
        }
        for stored in self.stored_range(field) {
            self.shape.mark(row, Mark::Unknown(stored));
        }
    }

    /// Returns why a field is unknown in row `index` of `frame`, or `None` if it has a value.
    #[inline]
    pub(crate) fn absence(&self, frame: &Frame, index: usize, field: usize) -> Option<Absence> {
        let row = rows::row(&self.shape, frame, index);
        if !self.is_unknown(row, field) {
            return None;
        }
        let code = match row[self.cells(field)].first() {
            Some(&cell) => u8::try_from(cell).ok(),
            None => self.blob_bytes(frame, index, field).first().copied(),
        };
        Some(Absence::from_code(code.unwrap_or(0)))
    }

    /// See [`Sample::steps_present`](crate::Sample::steps_present).
    pub(crate) fn steps_present(&self, frame: &Frame, index: usize, field: usize) -> Option<usize> {
        let declared = self.list.get(field)?;
        match self.absence(frame, index, field) {
            Some(Absence { reason: Reason::Withheld, .. }) => None,
            Some(absence) => Some(absence.present as usize),
            None => Some(declared.depth() as usize + usize::from(declared.element.is_some())),
        }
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
        let Offsets { numbers, components, .. } = self.offsets[field];
        numbers..numbers + components
    }

    /// Returns the value of one field in row `index` of `frame`.
    #[inline]
    pub(crate) fn value<'a>(&self, frame: &'a Frame, index: usize, field: usize) -> Value<'a> {
        let row = rows::row(&self.shape, frame, index);
        self.value_in_row(frame, index, row, field)
    }

    /// Returns the parent of the entity in row `index` of `frame`, if it has one.
    #[inline]
    pub(crate) fn parent_of(&self, frame: &Frame, index: usize) -> Option<u64> {
        self.entity(frame, index, self.parent?)
    }

    /// Returns the id in an `entity` field, unless it is unknown.
    #[inline]
    pub(crate) fn entity(&self, frame: &Frame, index: usize, field: usize) -> Option<u64> {
        match self.value(frame, index, field) {
            Value::Entity(id) => Some(id),
            _ => None,
        }
    }

    /// Returns the indices of the `entity` fields.
    pub(crate) fn entity_fields(&self) -> impl Iterator<Item = usize> {
        (0..self.list.len()).filter(|&field| self.list[field].kind.family() == Family::Entity)
    }

    /// Replaces the id in each `entity` field of every row.
    pub(crate) fn map_entities(&self, frame: &mut Frame, mut map: impl FnMut(u64) -> u64) {
        for field in self.entity_fields() {
            for index in 0..frame.ids.len() {
                let Some(id) = self.entity(frame, index, field) else { continue };
                let row = rows::row_mut(&self.shape, frame, index);
                row[self.cells(field)].copy_from_slice(&split(map(id) as i64));
            }
        }
    }

    /// Returns the stored bytes of a field that is a blob, whether or not it is unknown.
    #[inline]
    pub(crate) fn blob_bytes<'a>(&self, frame: &'a Frame, index: usize, field: usize) -> &'a [u8] {
        frame.blobs.get(index * self.shape.blobs() + self.blob(field))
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
        if self.is_unknown(row, field) {
            return Value::Unknown;
        }
        let declared = &self.list[field];
        if matches!(declared.coding, Coding::Blob) {
            return declared.restore_blob(self.blob_bytes(frame, index, field));
        }
        declared.restore(&row[self.cells(field)])
    }
}
