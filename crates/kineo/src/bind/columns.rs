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

/// Returns the column for `field`, which is at `index` in the schema, and checks that it holds `rows` values.
#[inline(always)]
fn find_column<'a>(
    columns: &[(&str, Column<'a>)],
    index: usize,
    field: &Field,
    rows: usize,
) -> Result<Column<'a>, Mismatch> {
    // Columns usually come in the schema's order.
    let found = match columns.get(index) {
        Some(expected @ (name, _)) if *name == field.name => Some(expected),
        _ => columns.iter().find(|(name, _)| *name == field.name),
    };
    let Some(&(_, column)) = found else { return Err(Mismatch::new("it has no column")) };

    let wanted = rows * field.kind.components().max(1);
    match column.length_as(field.kind) {
        Some(length) if length == wanted => Ok(column),
        Some(length) => {
            Err(Mismatch::new(format_args!("its column holds {length} items, but {rows} ids need {wanted}")))
        }
        None => {
            Err(Mismatch::new(format_args!("its kind is `{}`, which this type of column does not suit", field.kind)))
        }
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
    for (index, field) in fields.list.iter().enumerate() {
        let column = find_column(columns, index, field, ids.len()).map_err(|cause| cause.in_field(fields, index))?;
        let mut writer =
            ColumnWriter { fields, index, rows: &mut frame.cells[start..], unrecordable: &mut scratch.unrecordable };
        match column {
            Column::F32(numbers) => writer.quantise(numbers),
            Column::F64(numbers) => writer.quantise(numbers),
            Column::I32(numbers) => writer.fill(numbers.iter().map(|&number| Some(split(number.into())))),
            Column::I64(numbers) => writer.fill(numbers.iter().map(|&number| Some(split(number)))),
            Column::Bool(flags) => writer.fill(flags.iter().map(|&flag| Some([flag.into()]))),
            Column::Entity(ids) => {
                // Having no entity is no fault.
                let faults = *writer.unrecordable;
                writer.fill(ids.iter().map(|id| id.map(|id| split(id as i64))));
                *writer.unrecordable = faults;
            }
            Column::Text(_) | Column::Bytes(_) => scratch.sources.note(index, TextSource::Anywhere),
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
            match find_column(columns, index, field, rows)? {
                Column::Text(texts) if field.kind == Kind::Any => {
                    any::check(texts[row]).map_err(|cause| cause.in_field(fields, index))?;
                    frame.blobs.push(texts[row].as_bytes());
                }
                Column::Text(texts) => frame.blobs.push(texts[row].as_bytes()),
                Column::Bytes(blobs) => frame.blobs.push(blobs[row]),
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
    /// Counts the values that are not finite or are out of range.
    unrecordable: &'a mut u64,
}

impl ColumnWriter<'_> {
    /// Quantises a column of floats. For speed, each coding has its own loop, with nothing left to decide inside it.
    #[inline]
    fn quantise<T: Copy + Into<f64>>(&mut self, numbers: &[T]) {
        let field = &self.fields.list[self.index];
        match (&field.coding, field.kind.components()) {
            (Coding::Linear(grid), 1) => self.fill(values::<T, 1>(numbers).map(|x| grid.quantise_vector(x).ok())),
            (Coding::Linear(grid), 2) => self.fill(values::<T, 2>(numbers).map(|xy| grid.quantise_vector(xy).ok())),
            (Coding::Linear(grid), 3) => self.fill(values::<T, 3>(numbers).map(|xyz| grid.quantise_vector(xyz).ok())),
            (Coding::Linear(grid), _) => self.fill(values::<T, 4>(numbers).map(|xyzw| grid.quantise_vector(xyzw).ok())),
            (Coding::Angle(grid), _) => {
                self.fill(values(numbers).map(|[angle]| grid.quantise(angle).ok().map(|cell| [cell])))
            }
            (Coding::Rotation(grid), _) => self.fill(values(numbers).map(|q| grid.quantise(q).ok())),
            (Coding::Exact, 1) => self.fill(values::<T, 1>(numbers).map(|x| exact_cells::<2>(field, &x))),
            (Coding::Exact, 2) => self.fill(values::<T, 2>(numbers).map(|xy| exact_cells::<4>(field, &xy))),
            (Coding::Exact, 3) => self.fill(values::<T, 3>(numbers).map(|xyz| exact_cells::<6>(field, &xyz))),
            (Coding::Exact, _) => self.fill(values::<T, 4>(numbers).map(|q| exact_cells::<8>(field, &q))),
            // `find_column` has refused a column of floats for these.
            (Coding::Int | Coding::Bool | Coding::Blob, _) => {}
        }
    }

    /// Copies each value's cells into its row. A value of `None` marks the field unknown.
    #[inline(always)]
    fn fill<const N: usize>(&mut self, values: impl Iterator<Item = Option<[i32; N]>>) {
        let first_cell = self.fields.cells(self.index).start;
        let width = self.fields.shape.width();
        let mut rest = &mut *self.rows;
        for value in values {
            // `chunks_exact_mut` would divide, which is a measurable cost in a frame of a few rows.
            let Some(row) = rest.split_off_mut(..width) else { return };
            match value {
                Some(cells) => row[first_cell..][..N].copy_from_slice(&cells),
                None => {
                    self.fields.mark_unknown(row, self.index, Absence::default());
                    *self.unrecordable += 1;
                }
            }
        }
    }
}

/// Splits a flat column into values of `N` components each.
fn values<T: Copy + Into<f64>, const N: usize>(numbers: &[T]) -> impl Iterator<Item = [f64; N]> {
    let (chunks, _) = numbers.as_chunks::<N>();
    chunks.iter().map(|chunk| chunk.map(Into::into))
}

/// Returns the `N` cells of an exact value, which has two for each number.
fn exact_cells<const N: usize>(field: &Field, numbers: &[f64]) -> Option<[i32; N]> {
    let mut cells = [0; N];
    field.quantise_numbers(numbers, &mut cells).ok()?;
    Some(cells)
}
