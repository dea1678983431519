//! Converts values to cells and back. This is the only lossy step.

#[cfg(test)]
mod tests;

use kineo_delta::Layout;
use kineo_quant::{AngleGrid, Grid, RotationGrid};

use super::{AngleRange, Family, Field, Kind, MOST_COMPONENTS};
use crate::Value;

/// An exact number is stored in two cells: the high half of its bits, and then the low half.
const CELLS_PER_EXACT_NUMBER: usize = 2;
/// An `f32` fills only the top three bits of the low half. Rotating them to the bottom keeps their changes small.
const F32_BITS_IN_LOW_HALF: u32 = 3;

/// No value has more cells than this.
pub(super) const MOST_CELLS: usize = CELLS_PER_EXACT_NUMBER * MOST_COMPONENTS;

/// A layout states its step in millionths.
const MILLION: f64 = 1e6;

/// A quaternion whose length is this near to 1 is as near as `f32`s come.
const UNIT_LENGTH_SLACK: f64 = 1e-5;

/// From here on, a float may not be the whole number that was meant.
const LARGEST_EXACT_FLOAT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// The alpha of a colour that has none.
const OPAQUE: f64 = 1.0;

/// How a field's values become cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Coding {
    /// A lossy float or vector, with one cell for each axis.
    Linear(Grid),
    Angle(AngleGrid),
    Rotation(RotationGrid),
    /// The bits of each `f64`, in two cells.
    Exact,
    Int,
    Bool,
    /// Text or bytes, which have no cells.
    Blob,
}

/// Why a value cannot be converted to cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum QuantiseError {
    /// The value is not finite, or is out of range. It is recorded as unknown.
    Unrecordable,
    /// The value does not suit the field's kind, which is a mistake in the game's code.
    WrongKind,
}

impl Coding {
    /// Returns `None` if 32-bit cells cannot honour the tolerance.
    pub(crate) fn new(kind: Kind, tolerance: f64, range: AngleRange) -> Option<Self> {
        let coding = match kind.family() {
            Family::Int | Family::Entity => Coding::Int,
            Family::Bool => Coding::Bool,
            Family::Text | Family::Bytes | Family::Any => Coding::Blob,
            Family::Linear | Family::Angle | Family::Rotation if tolerance == 0.0 => Coding::Exact,
            Family::Linear => Coding::Linear(Grid::new(tolerance).ok()?),
            Family::Angle => Coding::Angle(AngleGrid::new(tolerance, range.start, range.turn()).ok()?),
            Family::Rotation => {
                let radians = if range.radians { tolerance } else { tolerance.to_radians() };
                Coding::Rotation(RotationGrid::new(radians).ok()?)
            }
        };
        Some(coding)
    }
}

impl Field {
    /// Returns the layouts that tell a codec how to treat this field's cells, one for each flat field that stores it.
    pub(crate) fn layouts(&self) -> impl Iterator<Item = Layout> {
        self.kind.stored_as().iter().map(|stored| self.layout(stored.components() as u8))
    }

    fn layout(&self, axes: u8) -> Layout {
        match self.coding {
            Coding::Linear(grid) => Layout::Smooth { axes, step: whole_millionths(grid.step()) },
            Coding::Angle(grid) => Layout::Wrapping { turn: grid.cells() },
            Coding::Rotation(_) => Layout::Rotation,
            Coding::Exact => Layout::Smooth { axes: CELLS_PER_EXACT_NUMBER as u8 * axes, step: 0 },
            Coding::Int => Layout::Wide,
            Coding::Bool => Layout::Discrete,
            Coding::Blob => Layout::Blob,
        }
    }

    /// Fills `cells` for a value that is known. Text and bytes are only checked.
    #[inline(always)]
    pub(crate) fn quantise(&self, value: &Value<'_>, cells: &mut [i32]) -> Result<(), QuantiseError> {
        match (self.kind.family(), value) {
            (Family::Linear | Family::Angle | Family::Rotation, _) => return self.quantise_components(value, cells),
            (Family::Int, _) => {
                let number = whole_number(value)?;
                cells[..2].copy_from_slice(&split(number));
            }
            (Family::Bool, &Value::Bool(flag)) => cells[0] = flag.into(),
            (Family::Text, Value::Text(_)) => {}
            (Family::Bytes, Value::Bytes(_) | Value::Text(_)) => {}
            (Family::Entity, _) => cells[..2].copy_from_slice(&split(entity_id(value)? as i64)),
            (Family::Any, Value::Any(_)) => {}
            (Family::Bool | Family::Text | Family::Bytes | Family::Any, _) => return Err(QuantiseError::WrongKind),
        }
        Ok(())
    }

    #[inline(always)]
    fn quantise_components(&self, value: &Value<'_>, cells: &mut [i32]) -> Result<(), QuantiseError> {
        let numbers = match *value {
            Value::Int(whole) => &[whole as f64][..],
            Value::Vec3([red, green, blue]) if self.kind == Kind::Colour => &[red, green, blue, OPAQUE],
            _ => value.numbers(),
        };
        if numbers.len() != self.kind.components() {
            return Err(QuantiseError::WrongKind);
        }
        self.quantise_numbers(numbers, cells)
    }

    /// Fills `cells` from `numbers`, which must hold one number for each of the kind's components.
    #[inline]
    pub(crate) fn quantise_numbers(&self, numbers: &[f64], cells: &mut [i32]) -> Result<(), QuantiseError> {
        let unrecordable = |_| QuantiseError::Unrecordable;
        match (&self.coding, numbers) {
            (Coding::Linear(grid), _) => {
                for (cell, &number) in cells.iter_mut().zip(numbers) {
                    *cell = grid.quantise(number).map_err(unrecordable)?;
                }
            }
            (Coding::Angle(grid), &[angle]) => cells[0] = grid.quantise(angle).map_err(unrecordable)?,
            (Coding::Rotation(grid), &[x, y, z, w]) => {
                let rotation = grid.quantise([x, y, z, w]).map_err(unrecordable)?;
                cells[..4].copy_from_slice(&rotation);
            }
            (Coding::Exact, _) if !self.is_usable(numbers) => return Err(QuantiseError::Unrecordable),
            (Coding::Exact, _) => {
                for (pair, &number) in cells.chunks_exact_mut(CELLS_PER_EXACT_NUMBER).zip(numbers) {
                    pair.copy_from_slice(&exact_to_cells(number));
                }
            }
            (Coding::Angle(_) | Coding::Rotation(_) | Coding::Int | Coding::Bool | Coding::Blob, _) => {
                return Err(QuantiseError::WrongKind);
            }
        }
        Ok(())
    }

    /// Returns the value that `cells` stand for. They may hold anything, because a file is untrusted.
    #[inline(always)]
    pub(crate) fn restore(&self, cells: &[i32]) -> Value<'static> {
        match (&self.coding, cells) {
            (Coding::Linear(grid), _) => self.kind.build_value(|axis| grid.restore(cells[axis])),
            (Coding::Angle(grid), &[cell]) => Value::Float(grid.restore(cell)),
            (Coding::Rotation(grid), &[chart, a, b, c]) => Value::Rotation(grid.restore([chart, a, b, c])),
            (Coding::Exact, _) => self.restore_exact(cells),
            (Coding::Int, &[low, high]) if self.kind == Kind::Entity => Value::Entity(join([low, high]) as u64),
            (Coding::Int, &[low, high]) => Value::Int(join([low, high])),
            (Coding::Bool, &[cell]) => Value::Bool(cell != 0),
            (Coding::Angle(_) | Coding::Rotation(_) | Coding::Int | Coding::Bool | Coding::Blob, _) => Value::Unknown,
        }
    }

    /// Like [`restore`](Self::restore), for a field that is stored as a blob.
    #[inline]
    pub(crate) fn restore_blob<'a>(&self, blob: &'a [u8]) -> Value<'a> {
        match self.kind.family() {
            Family::Text => str::from_utf8(blob).map_or(Value::Unknown, Value::Text),
            Family::Bytes => Value::Bytes(blob),
            Family::Any => str::from_utf8(blob).map_or(Value::Unknown, Value::Any),
            Family::Linear | Family::Angle | Family::Rotation => Value::Unknown,
            Family::Int | Family::Bool | Family::Entity => Value::Unknown,
        }
    }

    fn restore_exact(&self, cells: &[i32]) -> Value<'static> {
        let mut numbers = [0.0; MOST_COMPONENTS];
        for (number, pair) in numbers.iter_mut().zip(cells.chunks_exact(CELLS_PER_EXACT_NUMBER)) {
            *number = exact_from_cells([pair[0], pair[1]]);
        }
        if !self.is_usable(&numbers[..self.kind.components()]) {
            return Value::Unknown;
        }

        match self.kind.family() {
            Family::Linear => self.kind.build_value(|axis| numbers[axis]),
            Family::Angle => Value::Float(self.range.wrap(numbers[0])),
            Family::Rotation => Value::Rotation(normalise(numbers)),
            Family::Int | Family::Bool | Family::Text | Family::Bytes | Family::Entity | Family::Any => Value::Unknown,
        }
    }

    /// Returns whether an exact field can hold these numbers.
    fn is_usable(&self, numbers: &[f64]) -> bool {
        let is_finite = numbers.iter().all(|number| number.is_finite());
        let is_zero_quaternion = self.kind.family() == Family::Rotation && numbers == [0.0; 4];
        is_finite && !is_zero_quaternion
    }
}

/// Returns `step` in millionths, or 0 if it is not a whole number of them that fits a `u32`.
fn whole_millionths(step: f64) -> u32 {
    let millionths = (step * MILLION + 0.5) as u32;
    let is_whole = f64::from(millionths) / MILLION == step;
    if is_whole { millionths } else { 0 }
}

#[inline]
fn exact_to_cells(number: f64) -> [i32; CELLS_PER_EXACT_NUMBER] {
    let bits = number.to_bits();
    let high = (bits >> 32) as i32;
    let low = bits as i32;
    [high, low.rotate_left(F32_BITS_IN_LOW_HALF)]
}

#[inline]
fn exact_from_cells([high, rotated_low]: [i32; CELLS_PER_EXACT_NUMBER]) -> f64 {
    let high = high as u32;
    let low = rotated_low.rotate_right(F32_BITS_IN_LOW_HALF) as u32;
    f64::from_bits(u64::from(high) << 32 | u64::from(low))
}

/// Returns what an `int` field stores for a value.
#[inline]
fn whole_number(value: &Value<'_>) -> Result<i64, QuantiseError> {
    match *value {
        Value::Int(number) => Ok(number),
        Value::Bool(flag) => Ok(flag.into()),
        // Scripts and JSON have only floats.
        Value::Float(number) if !(i64::MIN as f64..i64::MAX as f64).contains(&number) => {
            Err(QuantiseError::Unrecordable)
        }
        Value::Float(number) if number.fract() == 0.0 => Ok(number as i64),
        _ => Err(QuantiseError::WrongKind),
    }
}

/// Returns what an `entity` field stores for a value.
#[inline]
fn entity_id(value: &Value<'_>) -> Result<u64, QuantiseError> {
    match *value {
        Value::Entity(id) => Ok(id),
        Value::Int(id) => id.try_into().map_err(|_| QuantiseError::WrongKind),
        Value::Float(id) if id.fract() == 0.0 && (0.0..LARGEST_EXACT_FLOAT).contains(&id) => Ok(id as u64),
        _ => Err(QuantiseError::WrongKind),
    }
}

/// Scales a quaternion to unit length, unless it is within [`UNIT_LENGTH_SLACK`] of that already.
fn normalise(q: [f64; 4]) -> [f64; 4] {
    let length = |q: [f64; 4]| q.iter().map(|part| part * part).sum::<f64>().sqrt();
    if (length(q) - 1.0).abs() < UNIT_LENGTH_SLACK {
        return q;
    }

    // Dividing by the largest part first keeps the squares from overflowing or vanishing.
    let largest = q.iter().map(|part| part.abs()).fold(0.0, f64::max);
    let scaled = q.map(|part| part / largest);
    let scaled_length = length(scaled);
    scaled.map(|part| part / scaled_length)
}

/// Splits an integer into its low and high cells. The low cell is signed, so the high cell is 0 for any number that
/// fits an `i32`.
#[inline]
pub(crate) fn split(number: i64) -> [i32; 2] {
    let low = number as i32;
    let high = (number.wrapping_sub(low.into()) >> 32) as i32;
    [low, high]
}

/// Reverses [`split`].
#[inline]
pub(crate) fn join([low, high]: [i32; 2]) -> i64 {
    (i64::from(high) << 32).wrapping_add(low.into())
}
