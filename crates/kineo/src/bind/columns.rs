//! Writes whole columns into rows, for games with thousands of entities.

use kineo_delta::Frame;

use super::{Mismatch, Scratch, TextSource, any};
use crate::error::unknown;
use crate::schema::{Absence, Coding, Family, Fields, split};
use crate::{Field, Kind};

/// One field of many entities, for [`Recorder::record_columns`](crate::Recorder::record_columns).
///
/// The components of vectors and rotations lie one after another: `x, y, z, x, y, z`. You can get such a slice from a
/// slice of arrays with [`as_flattened`](slice::as_flattened), or from glam's types with `bytemuck::cast_slice`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Column<'a> {
    /// For a `float`, vector, `angle` or `rotation` field. A `colour` takes all four channels.
    F32(&'a [f32]),
    /// For a `float`, vector, `angle` or `rotation` field. A `colour` takes all four channels.
    F64(&'a [f64]),
    /// For an `int` field.
    I32(&'a [i32]),
    /// For an `int` field.
    I64(&'a [i64]),
    /// For a `bool` field.
    Bool(&'a [bool]),
    /// For a `text` field, or an `any` field as JSON.
    Text(&'a [&'a str]),
    /// For a `bytes` field.
    Bytes(&'a [&'a [u8]]),
    /// For an `entity` field.
    Entity(&'a [Option<u64>]),
}

impl Column<'_> {
    /// Returns the column's length, or `None` if its type does not suit `kind`.
    fn length_as(self, kind: Kind) -> Option<usize> {
        match (kind.family(), self) {
            (Family::Linear | Family::Angle | Family::Rotation, Column::F32(numbers)) => Some(numbers.len()),
            (Family::Linear | Family::Angle | Family::Rotation, Column::F64(numbers)) => Some(numbers.len()),
            (Family::Int, Column::I32(numbers)) => Some(numbers.len()),
            (Family::Int, Column::I64(numbers)) => Some(numbers.len()),
            (Family::Bool, Column::Bool(flags)) => Some(flags.len()),
            (Family::Text | Family::Any, Column::Text(texts)) => Some(texts.len()),
            (Family::Bytes, Column::Bytes(blobs)) => Some(blobs.len()),
            (Family::Entity, Column::Entity(ids)) => Some(ids.len()),
            (Family::Linear | Family::Angle | Family::Rotation, _) => None,
            (Family::Int | Family::Bool | Family::Text | Family::Bytes | Family::Entity | Family::Any, _) => None,
        }
    }
}

/// Returns the column for `field`, which is at `index` in the schema.
#[inline(always)]
fn find_column<'a>(columns: &[(&str, Column<'a>)], index: usize, field: &Field) -> Option<Column<'a>> {
    // Columns usually come in the schema's order.
    let found = match columns.get(index) {
        Some(expected @ (name, _)) if is_same_name(name, &field.name) => Some(expected),
        _ => columns.iter().find(|(name, _)| *name == field.name),
    };
    found.map(|&(_, column)| column)
}

/// `==` would call a function, which costs more than comparing a short name does.
#[inline(always)]
fn is_same_name(a: &str, b: &str) -> bool {
    fn ends<const N: usize>(name: &str) -> Option<(&[u8; N], &[u8; N])> {
        Some((name.as_bytes().first_chunk()?, name.as_bytes().last_chunk()?))
    }

    match a.len() {
        length if length != b.len() => false,
        4..8 => ends::<4>(a) == ends::<4>(b),
        8..=16 => ends::<8>(a) == ends::<8>(b),
        _ => a == b,
    }
}

/// Says why a column could not be written.
#[cold]
fn refusal(column: Option<Column<'_>>, field: &Field, rows: usize) -> Mismatch {
    let Some(column) = column else { return Mismatch::new("it has no column") };
    let wanted = rows * field.kind.components().max(1);
    match column.length_as(field.kind) {
        Some(length) => Mismatch::new(format_args!("its column holds {length} items, but {rows} ids need {wanted}")),
        None => Mismatch::new(format_args!("its kind is `{}`, which this type of column does not suit", field.kind)),
    }
}

/// Appends one row for each id.
pub(crate) fn write_columns(
    fields: &Fields,
    ids: &[u64],
    columns: &[(&str, Column<'_>)],
    frame: &mut Frame,
    scratch: &mut Scratch,
) -> Result<(), Mismatch> {
    if columns.len() > fields.list.len() {
        return Err(too_many_columns(fields, columns));
    }

    let start = frame.cells.len();
    frame.ids.extend_from_slice(ids);
    frame.cells.resize(start + ids.len() * fields.shape.width(), 0);
    let mut writer = ColumnWriter { fields, index: 0, rows: &mut frame.cells[start..], count: ids.len(), scratch };
    for (index, field) in fields.list.iter().enumerate() {
        writer.index = index;
        let column = find_column(columns, index, field);
        if !column.is_some_and(|column| writer.write(field, column)) {
            return Err(refusal(column, field, ids.len()).in_field(fields, index));
        }
    }

    if fields.shape.blobs() > 0 {
        write_blobs(fields, ids.len(), columns, frame)?;
    }
    Ok(())
}

#[cold]
fn too_many_columns(fields: &Fields, columns: &[(&str, Column<'_>)]) -> Mismatch {
    let without_field = columns.iter().find(|(name, _)| fields.position(name).is_none());
    let cause = match without_field {
        Some((name, _)) => unknown("field", name, fields.list.iter().map(Field::name)),
        None => "a field has two columns".into(),
    };
    Mismatch::new(cause)
}

/// Appends the text and bytes. Unlike cells, they can only be added to a frame in order, row by row.
#[inline]
fn write_blobs(
    fields: &Fields,
    rows: usize,
    columns: &[(&str, Column<'_>)],
    frame: &mut Frame,
) -> Result<(), Mismatch> {
    for row in 0..rows {
        for (index, field) in fields.list.iter().enumerate().filter(|(_, field)| field.coding == Coding::Blob) {
            match find_column(columns, index, field) {
                Some(Column::Text(texts)) if field.kind == Kind::Any => {
                    any::check(texts[row]).map_err(|cause| cause.in_field(fields, index))?;
                    frame.blobs.push(texts[row].as_bytes());
                }
                Some(Column::Text(texts)) => frame.blobs.push(texts[row].as_bytes()),
                Some(Column::Bytes(blobs)) => frame.blobs.push(blobs[row]),
                _ => {}
            }
        }
    }
    Ok(())
}

/// Fills one field's cells in all the new rows.
struct ColumnWriter<'a> {
    fields: &'a Fields,
    /// The field's index.
    index: usize,
    rows: &'a mut [i32],
    /// How many rows there are.
    count: usize,
    scratch: &'a mut Scratch,
}

impl ColumnWriter<'_> {
    /// Writes a column, unless its type or its length does not suit the field. Returns whether it did.
    #[inline(always)]
    fn write(&mut self, field: &Field, column: Column<'_>) -> bool {
        match column {
            Column::F32(numbers) => self.quantise(field, numbers),
            Column::F64(numbers) => self.quantise(field, numbers),
            Column::I32(numbers) => {
                field.kind == Kind::Int && self.fill(numbers, |[number]| Some(split(number.into())))
            }
            Column::I64(numbers) => field.kind == Kind::Int && self.fill(numbers, |[number]| Some(split(number))),
            Column::Bool(flags) => field.kind == Kind::Bool && self.fill(flags, |[flag]| Some([flag.into()])),
            Column::Entity(ids) => {
                // Having no entity is no fault.
                let faults = self.scratch.unrecordable;
                let suits = field.kind == Kind::Entity && self.fill(ids, |[id]| Some(split(id? as i64)));
                self.scratch.unrecordable = faults;
                suits
            }
            Column::Text(_) | Column::Bytes(_) => {
                let suits = column.length_as(field.kind) == Some(self.count);
                if suits {
                    self.scratch.sources.note(self.index, TextSource::Anywhere);
                }
                suits
            }
        }
    }

    /// Quantises a column of floats. For speed, each coding has its own loop, with nothing left to decide inside it.
    #[inline(always)]
    fn quantise<T: Copy + Into<f64>>(&mut self, field: &Field, numbers: &[T]) -> bool {
        match (&field.coding, self.fields.numbers_of(self.index).len()) {
            (Coding::Linear(grid), 1) => self.fill(numbers, |x: [T; 1]| grid.quantise_vector(x.map(T::into)).ok()),
            (Coding::Linear(grid), 2) => self.fill(numbers, |xy: [T; 2]| grid.quantise_vector(xy.map(T::into)).ok()),
            (Coding::Linear(grid), 3) => self.fill(numbers, |xyz: [T; 3]| grid.quantise_vector(xyz.map(T::into)).ok()),
            (Coding::Linear(grid), _) => self.fill(numbers, |all: [T; 4]| grid.quantise_vector(all.map(T::into)).ok()),
            (Coding::Angle(grid), _) => self.fill(numbers, |[angle]| Some([grid.quantise(angle.into()).ok()?])),
            (Coding::Rotation(grid), _) => self.fill(numbers, |q| grid.quantise(q.map(T::into)).ok()),
            (Coding::Exact, _) => self.copy_exactly(field, numbers),
            (Coding::Int | Coding::Bool | Coding::Blob, _) => false,
        }
    }

    #[inline(never)]
    fn copy_exactly<T: Copy + Into<f64>>(&mut self, field: &Field, numbers: &[T]) -> bool {
        match field.kind.components() {
            1 => self.fill(numbers, |x: [T; 1]| exact_cells::<2>(field, &x.map(T::into))),
            2 => self.fill(numbers, |xy: [T; 2]| exact_cells::<4>(field, &xy.map(T::into))),
            3 => self.fill(numbers, |xyz: [T; 3]| exact_cells::<6>(field, &xyz.map(T::into))),
            _ => self.fill(numbers, |q: [T; 4]| exact_cells::<8>(field, &q.map(T::into))),
        }
    }

    /// Fills each row from the next `ITEMS` of `column`. Where they have no cells, it marks the field unknown. Returns
    /// `false` if the column's length is wrong.
    #[inline(always)]
    fn fill<T: Copy, const ITEMS: usize, const CELLS: usize>(
        &mut self,
        column: &[T],
        to_cells: impl Fn([T; ITEMS]) -> Option<[i32; CELLS]>,
    ) -> bool {
        if column.len() != self.count * ITEMS {
            return false;
        }
        let width = self.fields.shape.width();
        let mut at = self.fields.cells(self.index).start;
        for &value in column.as_chunks().0 {
            match to_cells(value) {
                Some(cells) => self.rows[at..at + CELLS].copy_from_slice(&cells),
                None => self.mark_unknown(at / width),
            }
            at += width;
        }
        true
    }

    #[cold]
    fn mark_unknown(&mut self, row: usize) {
        let width = self.fields.shape.width();
        self.fields.mark_unknown(&mut self.rows[row * width..][..width], self.index, Absence::default());
        self.scratch.unrecordable += 1;
    }
}

/// Returns the `N` cells of an exact value, which has two for each number.
fn exact_cells<const N: usize>(field: &Field, numbers: &[f64]) -> Option<[i32; N]> {
    let mut cells = [0; N];
    field.quantise_numbers(numbers, &mut cells).ok()?;
    Some(cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_any_length_differ_in_any_byte() {
        for length in 0..20 {
            let name = "n".repeat(length);
            assert!(is_same_name(&name, &name.clone()));
            assert!(!is_same_name(&name, &"n".repeat(length + 1)));
            for place in 0..length {
                let mut other = name.clone();
                other.replace_range(place..=place, "x");
                assert!(!is_same_name(&name, &other), "{other}");
            }
        }
    }
}
