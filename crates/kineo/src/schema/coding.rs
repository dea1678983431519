//! Values to cells and back: the only lossy step.

use kineo_delta::Layout;
use kineo_quant::{AngleGrid, Grid, RotationGrid};

use super::{AngleRange, Family, Field, Kind, MOST_COMPONENTS};
use crate::Value;

/// How a field's values become cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Coding {
    Line(Grid),
    Angle(AngleGrid),
    Rotation(RotationGrid),
    /// The bits of each `f64`, in two cells.
    Exact,
    Int,
    Bool,
    Blob,
}

/// Why a value has no cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Misfit {
    /// Not finite, or out of range. It is recorded as unknown.
    Unrecordable,
    /// A mistake in the game's code.
    WrongKind,
}

impl Coding {
    /// `None` if cells cannot honour the tolerance.
    pub(crate) fn new(kind: Kind, tolerance: f64, range: AngleRange) -> Option<Self> {
        let coding = match kind.family() {
            Family::Int => Coding::Int,
            Family::Bool => Coding::Bool,
            Family::Text | Family::Bytes => Coding::Blob,
            Family::Linear | Family::Angle | Family::Rotation if tolerance == 0.0 => Coding::Exact,
            Family::Linear => Coding::Line(Grid::new(tolerance).ok()?),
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
    pub(crate) fn layout(&self) -> Layout {
        let axes = self.kind.components() as u8;
        match self.coding {
            Coding::Line(grid) => {
                let millionths = (grid.step() * 1e6 + 0.5) as u32;
                Layout::Smooth { axes, step: if f64::from(millionths) / 1e6 == grid.step() { millionths } else { 0 } }
            }
            Coding::Angle(grid) => Layout::Wrapping { turn: grid.cells() },
            Coding::Rotation(_) => Layout::Rotation,
            Coding::Exact => Layout::Smooth { axes: 2 * axes, step: 0 },
            Coding::Int => Layout::Wide,
            Coding::Bool => Layout::Discrete,
            Coding::Blob => Layout::Blob,
        }
    }

    /// Fills `cells` for a value that is known. Text and bytes are only checked.
    #[inline]
    pub(crate) fn quantise(&self, value: Value<'_>, cells: &mut [i32]) -> Result<(), Misfit> {
        match (self.kind.family(), value) {
            (Family::Linear | Family::Angle | Family::Rotation, _) => return self.quantise_components(value, cells),
            (Family::Int, _) => cells[..2].copy_from_slice(&split(whole_number(value)?)),
            (Family::Bool, Value::Bool(flag)) => cells[0] = flag.into(),
            (Family::Text, Value::Text(_)) => {}
            (Family::Bytes, Value::Bytes(_) | Value::Text(_)) => {}
            (Family::Bool | Family::Text | Family::Bytes, _) => return Err(Misfit::WrongKind),
        }
        Ok(())
    }

    #[inline]
    fn quantise_components(&self, value: Value<'_>, cells: &mut [i32]) -> Result<(), Misfit> {
        let value = match value {
            Value::Int(whole) => Value::Float(whole as f64),
            other => other,
        };
        if value.numbers().len() != self.kind.components() {
            return Err(Misfit::WrongKind);
        }
        self.quantise_numbers(value.numbers(), cells)
    }

    /// Fills `cells` from as many `numbers` as the kind has components.
    #[inline]
    pub(crate) fn quantise_numbers(&self, numbers: &[f64], cells: &mut [i32]) -> Result<(), Misfit> {
        let unrecordable = |_| Misfit::Unrecordable;
        match (&self.coding, numbers) {
            (Coding::Line(grid), _) => {
                for (cell, &number) in cells.iter_mut().zip(numbers) {
                    *cell = grid.quantise(number).map_err(unrecordable)?;
                }
            }
            (Coding::Angle(grid), &[angle]) => cells[0] = grid.quantise(angle).map_err(unrecordable)?,
            (Coding::Rotation(grid), &[x, y, z, w]) => {
                cells[..4].copy_from_slice(&grid.quantise([x, y, z, w]).map_err(unrecordable)?);
            }
            (Coding::Exact, _) if !self.is_usable(numbers) => return Err(Misfit::Unrecordable),
            (Coding::Exact, _) => {
                for (pair, number) in cells.chunks_exact_mut(2).zip(numbers) {
                    // An `f32` fills three bits of the low half. Rotating them to the bottom keeps their changes small.
                    pair[0] = (number.to_bits() >> 32) as i32;
                    pair[1] = (number.to_bits() as i32).rotate_left(3);
                }
            }
            (Coding::Angle(_) | Coding::Rotation(_) | Coding::Int | Coding::Bool | Coding::Blob, _) => {
                return Err(Misfit::WrongKind);
            }
        }
        Ok(())
    }

    /// The value of `cells`, whatever they are.
    #[inline(always)]
    pub(crate) fn restore(&self, cells: &[i32]) -> Value<'static> {
        match (&self.coding, cells) {
            (Coding::Line(grid), _) => self.kind.build_value(|axis| grid.restore(cells[axis])),
            (Coding::Angle(grid), &[cell]) => Value::Float(grid.restore(cell)),
            (Coding::Rotation(grid), &[chart, a, b, c]) => Value::Rotation(grid.restore([chart, a, b, c])),
            (Coding::Exact, _) => self.restore_exact(cells),
            (Coding::Int, &[low, high]) => Value::Int(join([low, high])),
            (Coding::Bool, &[cell]) => Value::Bool(cell != 0),
            (Coding::Angle(_) | Coding::Rotation(_) | Coding::Int | Coding::Bool | Coding::Blob, _) => Value::Unknown,
        }
    }

    fn restore_exact(&self, cells: &[i32]) -> Value<'static> {
        let mut numbers = [0.0; MOST_COMPONENTS];
        for (number, pair) in numbers.iter_mut().zip(cells.chunks_exact(2)) {
            *number = f64::from_bits(u64::from(pair[0] as u32) << 32 | u64::from(pair[1].rotate_right(3) as u32));
        }
        if !self.is_usable(&numbers[..self.kind.components()]) {
            return Value::Unknown;
        }
        match self.kind.family() {
            Family::Linear => self.kind.build_value(|axis| numbers[axis]),
            Family::Angle => Value::Float(self.range.wrap(numbers[0])),
            Family::Rotation => Value::Rotation(unit_length(numbers)),
            Family::Int | Family::Bool | Family::Text | Family::Bytes => Value::Unknown,
        }
    }

    fn is_usable(&self, numbers: &[f64]) -> bool {
        numbers.iter().all(|number| number.is_finite())
            && (self.kind.family() != Family::Rotation || numbers != [0.0; 4])
    }
}

/// Returns what an `int` field stores for a value.
#[inline]
fn whole_number(value: Value<'_>) -> Result<i64, Misfit> {
    match value {
        Value::Int(number) => Ok(number),
        Value::Bool(flag) => Ok(flag.into()),
        // Scripts and JSON have only floats.
        Value::Float(number) if !(i64::MIN as f64..i64::MAX as f64).contains(&number) => Err(Misfit::Unrecordable),
        Value::Float(number) if number.fract() == 0.0 => Ok(number as i64),
        _ => Err(Misfit::WrongKind),
    }
}

/// Leaves alone a quaternion that is as near to unit length as `f32`s come.
fn unit_length(q: [f64; 4]) -> [f64; 4] {
    let length = |q: [f64; 4]| q.iter().map(|part| part * part).sum::<f64>().sqrt();
    if (length(q) - 1.0).abs() < 1e-5 {
        return q;
    }
    let largest = q.iter().fold(0.0, |largest: f64, part| largest.max(part.abs()));
    let q = q.map(|part| part / largest);
    q.map(|part| part / length(q))
}

/// The low half is signed, so the high half of any number that fits an `i32` is zero.
#[inline]
pub(crate) fn split(number: i64) -> [i32; 2] {
    [number as i32, (number.wrapping_sub((number as i32).into()) >> 32) as i32]
}

#[inline]
pub(crate) fn join([low, high]: [i32; 2]) -> i64 {
    (i64::from(high) << 32).wrapping_add(low.into())
}
