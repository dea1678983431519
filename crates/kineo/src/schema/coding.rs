//! Values to cells and back: the only lossy step.

use kineo_delta::Layout;
use kineo_quant::{AngleGrid, Grid, RotationGrid};

use super::{AngleRange, Field, Kind};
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
        Some(match kind {
            Kind::Int => Coding::Int,
            Kind::Bool => Coding::Bool,
            Kind::Text | Kind::Bytes => Coding::Blob,
            _ if tolerance == 0.0 => Coding::Exact,
            Kind::Float | Kind::Vec2 | Kind::Vec3 => Coding::Line(Grid::new(tolerance).ok()?),
            Kind::Angle => Coding::Angle(AngleGrid::new(tolerance, range.start, range.turn()).ok()?),
            Kind::Rotation => Coding::Rotation(
                RotationGrid::new(if range.radians { tolerance } else { tolerance.to_radians() }).ok()?,
            ),
        })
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
        match (self.kind, value) {
            (Kind::Int, Value::Int(number)) => [cells[0], cells[1]] = split(number),
            (Kind::Int, Value::Bool(flag)) => [cells[0], cells[1]] = split(flag.into()),
            // Scripts and JSON have only floats.
            (Kind::Int, Value::Float(number)) if !(i64::MIN as f64..i64::MAX as f64).contains(&number) => {
                return Err(Misfit::Unrecordable);
            }
            (Kind::Int, Value::Float(number)) if number.fract() == 0.0 => [cells[0], cells[1]] = split(number as i64),
            (Kind::Bool, Value::Bool(flag)) => cells[0] = flag.into(),
            (Kind::Text, Value::Text(_)) | (Kind::Bytes, Value::Bytes(_) | Value::Text(_)) => {}
            (Kind::Float | Kind::Angle, Value::Int(number)) => return self.quantise_numbers(&[number as f64], cells),
            (kind, _) if kind.components() > 0 && kind.components() == value.numbers().len() => {
                return self.quantise_numbers(value.numbers(), cells);
            }
            _ => return Err(Misfit::WrongKind),
        }
        Ok(())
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
            _ => return Err(Misfit::WrongKind),
        }
        Ok(())
    }

    /// The value of `cells`, whatever they are.
    #[inline(always)]
    pub(crate) fn restore(&self, cells: &[i32]) -> Value<'static> {
        match (&self.coding, cells) {
            (Coding::Line(grid), &[x]) => Value::Float(grid.restore(x)),
            (Coding::Line(grid), &[x, y]) => Value::Vec2([x, y].map(|cell| grid.restore(cell))),
            (Coding::Line(grid), &[x, y, z]) => Value::Vec3([x, y, z].map(|cell| grid.restore(cell))),
            (Coding::Angle(grid), &[cell]) => Value::Float(grid.restore(cell)),
            (Coding::Rotation(grid), &[chart, a, b, c]) => Value::Rotation(grid.restore([chart, a, b, c])),
            (Coding::Exact, _) => self.restore_exact(cells),
            (Coding::Int, &[low, high]) => Value::Int(join([low, high])),
            (Coding::Bool, &[cell]) => Value::Bool(cell != 0),
            _ => Value::Unknown,
        }
    }

    fn restore_exact(&self, cells: &[i32]) -> Value<'static> {
        let mut numbers = [0.0; 4];
        for (number, pair) in numbers.iter_mut().zip(cells.chunks_exact(2)) {
            *number = f64::from_bits(u64::from(pair[0] as u32) << 32 | u64::from(pair[1].rotate_right(3) as u32));
        }
        let used = &numbers[..self.kind.components()];
        match self.kind {
            _ if !self.is_usable(used) => Value::Unknown,
            Kind::Angle => Value::Float(self.range.wrap(numbers[0])),
            Kind::Rotation => Value::Rotation(unit_length(numbers)),
            _ => Value::from_numbers(used),
        }
    }

    fn is_usable(&self, numbers: &[f64]) -> bool {
        numbers.iter().all(|number| number.is_finite()) && (self.kind != Kind::Rotation || numbers != [0.0; 4])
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
