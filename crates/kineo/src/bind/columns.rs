//! Whole columns into rows, for games with thousands of entities.

use kineo_delta::{Frame, Mark};

use super::{Mismatch, Scratch, TextSource};
use crate::error::unknown;
use crate::schema::{Coding, Family, Fields, split};
use crate::{Field, Kind};

/// One field of many entities, for [`Recorder::record_columns`](crate::Recorder::record_columns).
///
/// Vectors and rotations lie one after another: `x, y, z, x, y, z`. Get that from a slice of arrays with
/// [`as_flattened`](slice::as_flattened), or from glam's types with `bytemuck::cast_slice`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Column<'a> {
    /// For a `float`, `vec2`, `vec3`, `angle` or `rotation` field.
    F32(&'a [f32]),
    /// For the same.
    F64(&'a [f64]),
    /// For an `int` field.
    I32(&'a [i32]),
    /// For the same.
    I64(&'a [i64]),
    /// For a `bool` field.
    Bool(&'a [bool]),
    /// For a `text` field.
    Text(&'a [&'a str]),
    /// For a `bytes` field.
    Bytes(&'a [&'a [u8]]),
}

impl Column<'_> {
    /// Its length, if it suits `kind`.
    fn length_as(self, kind: Kind) -> Option<usize> {
        match (kind.family(), self) {
            (Family::Linear | Family::Angle | Family::Rotation, Column::F32(numbers)) => Some(numbers.len()),
            (Family::Linear | Family::Angle | Family::Rotation, Column::F64(numbers)) => Some(numbers.len()),
            (Family::Int, Column::I32(numbers)) => Some(numbers.len()),
            (Family::Int, Column::I64(numbers)) => Some(numbers.len()),
            (Family::Bool, Column::Bool(flags)) => Some(flags.len()),
            (Family::Text, Column::Text(texts)) => Some(texts.len()),
            (Family::Bytes, Column::Bytes(blobs)) => Some(blobs.len()),
            (Family::Linear | Family::Angle | Family::Rotation, _) => None,
            (Family::Int | Family::Bool | Family::Text | Family::Bytes, _) => None,
        }
    }
}

/// The column for the field at `index`, checked to hold `rows` values. Columns usually come in the schema's order.
#[inline(always)]
fn find<'a>(columns: &[(&str, Column<'a>)], index: usize, field: &Field, rows: usize) -> Result<Column<'a>, Mismatch> {
    let named = |(name, _): &&(&str, Column<'_>)| *name == field.name;
    let &(_, column) = columns
        .get(index)
        .filter(named)
        .or_else(|| columns.iter().find(named))
        .ok_or_else(|| Mismatch::new("it has no column"))?;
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
        let stray = columns.iter().find(|(name, _)| fields.position(name).is_none());
        let cause = stray.map(|(name, _)| unknown("field", name, fields.list.iter().map(Field::name)));
        return Err(Mismatch::new(cause.unwrap_or("a field has two columns".into())));
    }
    let start = frame.cells.len();
    frame.ids.extend_from_slice(ids);
    frame.cells.resize(start + ids.len() * fields.shape.width(), 0);
    for (index, field) in fields.list.iter().enumerate() {
        let mut target =
            Target { fields, index, rows: &mut frame.cells[start..], unrecordable: &mut scratch.unrecordable };
        match find(columns, index, field, ids.len()).map_err(|cause| cause.in_field(&field.name))? {
            Column::F32(numbers) => target.numbers(numbers),
            Column::F64(numbers) => target.numbers(numbers),
            Column::I32(numbers) => target.fill(numbers.iter().map(|&number| Some(split(number.into())))),
            Column::I64(numbers) => target.fill(numbers.iter().map(|&number| Some(split(number)))),
            Column::Bool(flags) => target.fill(flags.iter().map(|&flag| Some([flag.into()]))),
            Column::Text(_) | Column::Bytes(_) => scratch.sources.note(index, TextSource::Anywhere),
        }
    }
    if fields.shape.blobs() > 0 {
        for row in 0..ids.len() {
            for (index, field) in fields.list.iter().enumerate().filter(|(_, field)| field.coding == Coding::Blob) {
                match find(columns, index, field, ids.len())? {
                    Column::Text(texts) => frame.blobs.push(texts[row].as_bytes()),
                    Column::Bytes(blobs) => frame.blobs.push(blobs[row]),
                    _ => {}
                }
            }
        }
    }
    Ok(())
}

/// One field of the new rows.
struct Target<'a> {
    fields: &'a Fields,
    index: usize,
    rows: &'a mut [i32],
    unrecordable: &'a mut u64,
}

impl Target<'_> {
    /// Each coding gets a loop of its own, with nothing left to decide inside it.
    #[inline]
    fn numbers<T: Copy + Into<f64>>(&mut self, numbers: &[T]) {
        fn wide<T: Copy + Into<f64>, const N: usize>(numbers: &[T]) -> impl Iterator<Item = [f64; N]> {
            numbers.as_chunks::<N>().0.iter().map(|chunk| chunk.map(Into::into))
        }
        let field = &self.fields.list[self.index];
        match (&field.coding, field.kind.components()) {
            (Coding::Line(grid), 1) => self.fill(wide::<T, 1>(numbers).map(|x| grid.quantise_vector(x).ok())),
            (Coding::Line(grid), 2) => self.fill(wide::<T, 2>(numbers).map(|xy| grid.quantise_vector(xy).ok())),
            (Coding::Line(grid), 3) => self.fill(wide::<T, 3>(numbers).map(|xyz| grid.quantise_vector(xyz).ok())),
            (Coding::Line(grid), _) => self.fill(wide::<T, 4>(numbers).map(|xyzw| grid.quantise_vector(xyzw).ok())),
            (Coding::Angle(grid), _) => {
                self.fill(wide(numbers).map(|[angle]| grid.quantise(angle).ok().map(|cell| [cell])))
            }
            (Coding::Rotation(grid), _) => self.fill(wide(numbers).map(|q| grid.quantise(q).ok())),
            (Coding::Exact, 1) => self.fill(wide::<T, 1>(numbers).map(|x| exact::<2>(field, &x))),
            (Coding::Exact, 2) => self.fill(wide::<T, 2>(numbers).map(|xy| exact::<4>(field, &xy))),
            (Coding::Exact, 3) => self.fill(wide::<T, 3>(numbers).map(|xyz| exact::<6>(field, &xyz))),
            (Coding::Exact, _) => self.fill(wide::<T, 4>(numbers).map(|q| exact::<8>(field, &q))),
            // `find` has refused a column of floats for these.
            (Coding::Int | Coding::Bool | Coding::Blob, _) => {}
        }
    }

    /// Gives each row its cells, or marks it unknown.
    #[inline(always)]
    fn fill<const N: usize>(&mut self, cells: impl Iterator<Item = Option<[i32; N]>>) {
        let shape = &self.fields.shape;
        let (first, width, mut rest) = (shape.cells(self.index).start, shape.width(), &mut *self.rows);
        for cells in cells {
            // `chunks_exact_mut` would divide, which shows in a frame of a few rows.
            let Some(row) = rest.split_off_mut(..width) else { return };
            match cells {
                Some(cells) => row[first..][..N].copy_from_slice(&cells),
                None => {
                    shape.mark(row, Mark::Unknown(self.index));
                    *self.unrecordable += 1;
                }
            }
        }
    }
}

fn exact<const N: usize>(field: &Field, numbers: &[f64]) -> Option<[i32; N]> {
    let mut cells = [0; N];
    field.quantise_numbers(numbers, &mut cells).ok().map(|()| cells)
}
