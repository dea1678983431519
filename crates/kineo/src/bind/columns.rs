//! Whole columns into rows, for games with thousands of entities.

use kineo_delta::{Frame, Mark};

use super::{Mismatch, Scratch};
use crate::error::unknown;
use crate::schema::{Coding, Fields};
use crate::{Field, Kind, Value};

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
        match (self, kind) {
            (Column::F32(numbers), _) if kind.components() > 0 => Some(numbers.len()),
            (Column::F64(numbers), _) if kind.components() > 0 => Some(numbers.len()),
            (Column::I32(numbers), Kind::Int) => Some(numbers.len()),
            (Column::I64(numbers), Kind::Int) => Some(numbers.len()),
            (Column::Bool(flags), Kind::Bool) => Some(flags.len()),
            (Column::Text(texts), Kind::Text) => Some(texts.len()),
            (Column::Bytes(blobs), Kind::Bytes) => Some(blobs.len()),
            _ => None,
        }
    }
}

/// The one column for `field`, checked to hold `rows` values.
fn find<'a>(columns: &[(&str, Column<'a>)], field: &Field, rows: usize) -> Result<Column<'a>, Mismatch> {
    let mut named = columns.iter().filter(|(name, _)| *name == field.name);
    let (Some(&(_, column)), None) = (named.next(), named.next()) else {
        return Err(Mismatch::new("it needs exactly one column"));
    };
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
    if columns.len() > fields.list.len()
        && let Some((stray, _)) = columns.iter().find(|(name, _)| fields.position(name).is_none())
    {
        return Err(Mismatch::new(unknown("field", stray, fields.list.iter().map(Field::name))));
    }
    let start = frame.cells.len();
    frame.ids.extend_from_slice(ids);
    frame.cells.resize(start + ids.len() * fields.shape.width(), 0);
    for (index, field) in fields.list.iter().enumerate() {
        let mut target =
            Target { fields, index, rows: &mut frame.cells[start..], unrecordable: &mut scratch.unrecordable };
        match find(columns, field, ids.len()).map_err(|cause| cause.in_field(&field.name))? {
            Column::F32(numbers) => target.numbers(numbers),
            Column::F64(numbers) => target.numbers(numbers),
            Column::I32(numbers) => target.values(numbers.iter().map(|&number| Value::Int(number.into()))),
            Column::I64(numbers) => target.values(numbers.iter().map(|&number| Value::Int(number))),
            Column::Bool(flags) => target.values(flags.iter().map(|&flag| Value::Bool(flag))),
            Column::Text(_) | Column::Bytes(_) => {}
        }
    }
    if fields.shape.blobs() > 0 {
        for row in 0..ids.len() {
            for field in fields.list.iter().filter(|field| field.coding == Coding::Blob) {
                match find(columns, field, ids.len())? {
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
    fn numbers<T: Copy + Into<f64>>(&mut self, numbers: &[T]) {
        let count = self.fields.list[self.index].kind.components();
        self.values(numbers.chunks_exact(count).map(|chunk| {
            let mut wide = [0.0; 4];
            wide.iter_mut().zip(chunk).for_each(|(wide, &number)| *wide = number.into());
            Value::from_numbers(&wide[..count])
        }));
    }

    #[inline]
    fn values(&mut self, values: impl Iterator<Item = Value<'static>>) {
        let (field, shape) = (&self.fields.list[self.index], &self.fields.shape);
        let cells = shape.cells(self.index);
        for (row, value) in self.rows.chunks_exact_mut(shape.width()).zip(values) {
            if field.quantise(value, &mut row[cells.clone()]).is_err() {
                row[cells.clone()].fill(0);
                shape.mark(row, Mark::Unknown(self.index));
                *self.unrecordable += 1;
            }
        }
    }
}
