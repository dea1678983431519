//! Reading one field of many samples into a slice.

use kineo_delta::Mark;

use super::{Frame, Source};
use crate::error::unknown;
use crate::schema::{Coding, Family, Fields, join};
use crate::{Error, Field, Result, Value};

/// Where [`Frame::read_column`] and [`Batch::read_column`](crate::Batch::read_column) put a field's values.
///
/// The components of vectors and rotations lie one after another: `x, y, z, x, y, z`. You can get such a slice from a
/// slice of arrays with [`as_flattened_mut`](slice::as_flattened_mut), or from glam's types with
/// `bytemuck::cast_slice_mut`.
#[derive(Debug)]
#[non_exhaustive]
pub enum ColumnMut<'out, 'frame> {
    /// For a `float`, vector, `angle`, `rotation` or `colour` field. An unknown value is NaN.
    F32(&'out mut [f32]),
    /// For a `float`, vector, `angle`, `rotation` or `colour` field. An unknown value is NaN.
    F64(&'out mut [f64]),
    /// For an `int` field.
    I64(&'out mut [i64]),
    /// For a `bool` field.
    Bool(&'out mut [bool]),
    /// For a `text` field, or an `any` field as JSON.
    Text(&'out mut [&'frame str]),
    /// For a `bytes` field.
    Bytes(&'out mut [&'frame [u8]]),
    /// For an `entity` field. An unknown value is `None`.
    Entity(&'out mut [Option<u64>]),
}

impl ColumnMut<'_, '_> {
    /// Returns the column's length, or `None` if its type does not suit `field`.
    fn length_for(&self, field: &Field) -> Option<usize> {
        let is_numeric = field.kind.components() > 0;
        match (self, field.kind.family()) {
            (ColumnMut::F32(numbers), _) if is_numeric => Some(numbers.len()),
            (ColumnMut::F64(numbers), _) if is_numeric => Some(numbers.len()),
            (ColumnMut::I64(numbers), Family::Int) => Some(numbers.len()),
            (ColumnMut::Bool(flags), Family::Bool) => Some(flags.len()),
            (ColumnMut::Text(texts), Family::Text | Family::Any) => Some(texts.len()),
            (ColumnMut::Bytes(blobs), Family::Bytes) => Some(blobs.len()),
            (ColumnMut::Entity(ids), Family::Entity) => Some(ids.len()),
            _ => None,
        }
    }

    fn can_show_unknown(&self) -> bool {
        matches!(self, ColumnMut::F32(_) | ColumnMut::F64(_) | ColumnMut::Entity(_))
    }
}

impl Frame {
    /// Returns the ids of the live entities, in ascending order.
    pub fn ids(&self) -> &[u64] {
        &self.rows.ids
    }

    /// Fills `column` with one field of every entity, in the order of [`ids`](Self::ids).
    ///
    /// ```
    /// # let config = "tracks.swarm.fields.position = { kind = 'vec2', tolerance = 0.25 }".parse()?;
    /// # let mut recorder = kineo::Recorder::new(Vec::new(), &config)?;
    /// # recorder.tick(0.0)?;
    /// # recorder.record_columns("swarm", &[7, 8], &[("position", kineo::Column::F32(&[0.0, 1.0, 2.5, 3.0]))])?;
    /// # let mut player = kineo::Player::new(kineo::Replay::from_bytes(recorder.finish()?)?);
    /// let frame = player.frame("swarm")?;
    /// let mut positions = vec![[0.0_f32; 2]; frame.ids().len()];
    /// frame.read_column("position", kineo::ColumnMut::F32(positions.as_flattened_mut()))?;
    /// assert_eq!(positions, [[0.0, 1.0], [2.5, 3.0]]);
    /// # Ok::<(), kineo::Error>(())
    /// ```
    ///
    /// # Errors
    /// - [`Error::Usage`] if there is no such field, or the column has the wrong type or length.
    /// - [`Error::Value`] if a value is unknown, and the column's type cannot show that. Use
    ///   [`read_optional_column`](Self::read_optional_column) for such a field.
    pub fn read_column<'a>(&'a self, field: &str, column: ColumnMut<'_, 'a>) -> Result<()> {
        self.read_into(field, column, None)
    }

    /// Like [`read_column`](Self::read_column), and fills `known` with whether each entity has a value. An unknown int,
    /// bool, text or bytes is 0, `false` or empty.
    ///
    /// # Errors
    /// [`Error::Usage`] if there is no such field, or a slice has the wrong type or length.
    pub fn read_optional_column<'a>(
        &'a self,
        field: &str,
        column: ColumnMut<'_, 'a>,
        known: &mut [bool],
    ) -> Result<()> {
        self.read_into(field, column, Some(known))
    }

    fn read_into<'a>(&'a self, name: &str, column: ColumnMut<'_, 'a>, known: Option<&mut [bool]>) -> Result<()> {
        let track = self.track();
        let misuse = |cause: String| Error::Usage(format!("track `{}`: {cause}", track.name));
        let Some(index) = track.fields.position(name) else {
            return Err(misuse(no_such_column(track.fields(), name)));
        };
        check_lengths(&track.fields()[index], self.ids().len(), &column, known.as_deref()).map_err(misuse)?;

        let must_be_known = known.is_none() && !column.can_show_unknown();
        let mut reader = ColumnReader { frame: self, fields: &track.fields, index, known, first_unknown: None };
        if let Some(known) = &mut reader.known {
            known.fill(true);
        }
        reader.read(column);

        match reader.first_unknown {
            Some(row) if must_be_known => Err(Error::Value {
                place: format!("{}, field `{name}`", track.place_of(self.ids()[row])),
                cause: "it is unknown, which this type of column cannot show; use `read_optional_column`".into(),
            }),
            _ => Ok(()),
        }
    }
}

fn no_such_column(fields: &[Field], name: &str) -> String {
    match fields.iter().rfind(|field| field.stem() == name) {
        Some(last) => format!("`{name}` is a list; read each element as a column, from `{name}_0` to `{}`", last.name),
        None => unknown("field", name, fields.iter().map(Field::name)),
    }
}

/// Names the variants of [`ColumnMut`] that suit a field.
fn suitable_columns(field: &Field) -> &'static str {
    match field.kind.family() {
        Family::Linear | Family::Angle | Family::Rotation => "`ColumnMut::F32` or `ColumnMut::F64`",
        Family::Int => "`ColumnMut::I64`",
        Family::Bool => "`ColumnMut::Bool`",
        Family::Text | Family::Any => "`ColumnMut::Text`",
        Family::Bytes => "`ColumnMut::Bytes`",
        Family::Entity => "`ColumnMut::Entity`",
    }
}

fn check_lengths(field: &Field, rows: usize, column: &ColumnMut, known: Option<&[bool]>) -> Result<(), String> {
    let Field { name, kind, .. } = field;
    let wanted = rows * kind.components().max(1);
    match (column.length_for(field), known.map_or(rows, <[bool]>::len)) {
        (None, _) => Err(format!("the kind of `{name}` is `{kind}`, so read it with {}", suitable_columns(field))),
        (Some(length), _) if length != wanted => {
            Err(format!("the column for `{name}` holds {length} items, but {rows} ids need {wanted}"))
        }
        (_, length) if length != rows => Err(format!("`known` holds {length} items, but there are {rows} ids")),
        _ => Ok(()),
    }
}

/// Reads one field of all the rows of a frame.
struct ColumnReader<'a, 'known> {
    frame: &'a Frame,
    fields: &'a Fields,
    /// The field's index.
    index: usize,
    known: Option<&'known mut [bool]>,
    first_unknown: Option<usize>,
}

impl<'a> ColumnReader<'a, '_> {
    fn read(&mut self, column: ColumnMut<'_, 'a>) {
        match column {
            ColumnMut::F32(numbers) => self.restore(numbers, |number| number as f32),
            ColumnMut::F64(numbers) => self.restore(numbers, |number| number),
            ColumnMut::I64(numbers) => self.fill(numbers, 0, join),
            ColumnMut::Bool(flags) => self.fill(flags, false, |[cell]| cell != 0),
            ColumnMut::Entity(ids) => self.fill(ids, None, |cells| Some(join(cells) as u64)),
            ColumnMut::Text(texts) => self.fill_from_values(texts, "", |value| match value {
                Value::Text(text) | Value::Any(text) => Some(text),
                _ => None,
            }),
            ColumnMut::Bytes(blobs) => self.fill_from_values(blobs, &[], |value| match value {
                Value::Bytes(bytes) => Some(bytes),
                _ => None,
            }),
        }
    }

    /// Fills a column of floats. For speed, each coding has its own loop, with nothing left to decide inside it.
    fn restore<T: Copy>(&mut self, numbers: &mut [T], convert: impl Fn(f64) -> T + Copy) {
        match self.fields.list[self.index].kind.components() {
            1 => self.restore_values::<T, 1>(numbers.as_chunks_mut().0, convert),
            2 => self.restore_values::<T, 2>(numbers.as_chunks_mut().0, convert),
            3 => self.restore_values::<T, 3>(numbers.as_chunks_mut().0, convert),
            _ => self.restore_values::<T, 4>(numbers.as_chunks_mut().0, convert),
        }
    }

    fn restore_values<T: Copy, const N: usize>(&mut self, values: &mut [[T; N]], convert: impl Fn(f64) -> T + Copy) {
        let unknown = [convert(f64::NAN); N];
        let is_computed = |source: &Source| source.is_computed;
        match self.fields.list[self.index].coding {
            _ if self.frame.sources.iter().skip(self.index).step_by(self.fields.list.len() + 1).any(is_computed) => {
                self.restore_slowly(values, convert);
            }
            Coding::Linear(grid) => {
                self.fill(values, unknown, |cells: [i32; N]| cells.map(|cell| convert(grid.restore(cell))))
            }
            Coding::Angle(grid) => self.fill(values, unknown, |[cell]| [convert(grid.restore(cell)); N]),
            Coding::Rotation(grid) => self.fill(values, unknown, |cells| {
                let quaternion = grid.restore(cells);
                std::array::from_fn(|component| convert(quaternion[component]))
            }),
            Coding::Exact | Coding::Int | Coding::Bool | Coding::Blob => self.restore_slowly(values, convert),
        }
    }

    fn restore_slowly<T: Copy, const N: usize>(&mut self, values: &mut [[T; N]], convert: impl Fn(f64) -> T + Copy) {
        let numbers = |value: Value<'_>| Some(value.numbers().first_chunk()?.map(convert));
        self.fill_from_values(values, [convert(f64::NAN); N], numbers);
    }

    /// Fills `values` from the field's `CELLS` cells in each row.
    #[inline(always)]
    fn fill<T: Copy, const CELLS: usize>(&mut self, values: &mut [T], unknown: T, restore: impl Fn([i32; CELLS]) -> T) {
        let first_cell = self.fields.cells(self.index).start;
        let rows = self.frame.rows.cells.chunks_exact(self.fields.shape.width());
        for (value, row) in values.iter_mut().zip(rows.clone()) {
            *value = row[first_cell..].first_chunk().map_or(unknown, |&cells| restore(cells));
        }

        // Unknown values are rare, so they are put right afterwards.
        let (mark_cell, mark) = self.fields.shape.place_of(Mark::Unknown(self.fields.stored_range(self.index).start));
        for (index, row) in rows.enumerate() {
            if row[mark_cell] & mark != 0 {
                values[index] = unknown;
                self.note_unknown(index);
            }
        }
    }

    fn fill_from_values<T: Copy>(&mut self, values: &mut [T], unknown: T, convert: impl Fn(Value<'a>) -> Option<T>) {
        let frame = self.frame;
        for (value, sample) in values.iter_mut().zip(frame.samples()) {
            let converted = convert(sample.value(self.index));
            if converted.is_none() {
                self.note_unknown(sample.row);
            }
            *value = converted.unwrap_or(unknown);
        }
    }

    #[cold]
    fn note_unknown(&mut self, row: usize) {
        self.first_unknown.get_or_insert(row);
        if let Some(known) = &mut self.known {
            known[row] = false;
        }
    }
}
