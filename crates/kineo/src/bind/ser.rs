//! Serialises a game's struct into a row, matching its fields by name.

use serde::Serialize;

use super::walk::{Compound, ScalarOnly, Target, walk};
use super::{COMPONENTS, Mismatch, RowWriter, TextSource};
use crate::schema::{Family, MOST_COMPONENTS};
use crate::{Kind, Value};

/// Fills `writer` from `value`. Returns the number of its fields that were ignored because the schema lacks them.
#[inline]
pub(crate) fn serialize(value: &(impl Serialize + ?Sized), writer: &mut RowWriter<'_>) -> Result<usize, Mismatch> {
    let mut ignored = 0;
    walk(value, RowTarget { writer, next: 0, ignored: &mut ignored })?;
    Ok(ignored)
}

/// Receives a whole entity or event, which must be a struct or a map.
struct RowTarget<'a, 'w> {
    writer: &'a mut RowWriter<'w>,
    /// The index of the field to try first, because structs usually list their fields in the schema's order.
    next: usize,
    ignored: &'a mut usize,
}

impl Target for RowTarget<'_, '_> {
    type Compound = Self;

    fn scalar(self, value: Value<'_>) -> Result<(), Mismatch> {
        match value {
            Value::Unknown => Ok(()),
            other => Err(Mismatch::new(format_args!("expected a struct or map, but was given {}", other.describe()))),
        }
    }

    #[inline]
    fn compound(self) -> Result<Self, Mismatch> {
        Ok(self)
    }
}

impl Compound for RowTarget<'_, '_> {
    #[inline]
    fn part(&mut self, name: Option<&str>, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        let name = name.ok_or_else(|| Mismatch::new("expected a struct or map, whose fields have names"))?;
        let fields = self.writer.fields;
        let found = match fields.list.get(self.next) {
            Some(expected) if expected.name == name => Some(self.next),
            _ => fields.position(name),
        };
        let Some(index) = found else {
            *self.ignored += 1;
            return Ok(());
        };
        self.next = index + 1;

        let field =
            FieldTarget { writer: self.writer, index, numbers: [0.0; MOST_COMPONENTS], set_axes: 0, parts_seen: 0 };
        walk(value, field).map_err(|cause| cause.in_field(name))
    }

    #[inline]
    fn end(self) -> Result<(), Mismatch> {
        Ok(())
    }

    fn key_buffer(&mut self) -> Option<&mut String> {
        Some(&mut self.writer.scratch.key)
    }
}

/// Receives one field: a single value, the components of a vector, or a sequence of bytes.
struct FieldTarget<'a, 'w> {
    writer: &'a mut RowWriter<'w>,
    index: usize,
    numbers: [f64; MOST_COMPONENTS],
    /// Bit `n` is set once `numbers[n]` has arrived.
    set_axes: u8,
    parts_seen: usize,
}

impl FieldTarget<'_, '_> {
    #[inline]
    fn kind(&self) -> Kind {
        self.writer.fields.list[self.index].kind
    }

    #[cold]
    fn wrong_shape(&self) -> Mismatch {
        let wanted = match self.kind().components() {
            count @ 2.. => format!("the numbers {}", COMPONENTS[..count].join(", ")),
            _ if self.kind().family() == Family::Bytes => "numbers from 0 to 255".into(),
            _ => "a single value".into(),
        };
        Mismatch::new(format_args!("its kind is `{}`, which takes {wanted}", self.kind()))
    }
}

impl Target for FieldTarget<'_, '_> {
    type Compound = Self;

    #[inline]
    fn scalar(self, value: Value<'_>) -> Result<(), Mismatch> {
        self.writer.set(self.index, value)
    }

    #[inline]
    fn variant(self, name: &str) -> Result<(), Mismatch> {
        self.writer.set_from(self.index, Value::Text(name), TextSource::Variants)
    }

    #[inline]
    fn compound(self) -> Result<Self, Mismatch> {
        self.writer.scratch.bytes.clear();
        Ok(self)
    }
}

impl Compound for FieldTarget<'_, '_> {
    #[inline]
    fn part(&mut self, name: Option<&str>, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        let axis = match name {
            Some(name) => COMPONENTS.iter().position(|component| component.eq_ignore_ascii_case(name)),
            None => Some(self.parts_seen),
        };
        self.parts_seen += 1;

        let add_number = |value: Value<'_>| {
            let number = match value {
                Value::Int(byte @ 0..=255) if self.kind().family() == Family::Bytes => {
                    self.writer.scratch.bytes.push(byte as u8);
                    return Ok(());
                }
                Value::Float(number) => number,
                Value::Int(number) => number as f64,
                // JSON has no NaN, and writes null for it.
                Value::Unknown => f64::NAN,
                _ => return Err(self.wrong_shape()),
            };
            let Some(axis) = axis.filter(|&axis| axis < self.kind().components()) else {
                return Err(self.wrong_shape());
            };
            // The remainder changes nothing, but saves a bounds check.
            self.numbers[axis % MOST_COMPONENTS] = number;
            self.set_axes |= 1 << axis;
            Ok(())
        };
        walk(value, ScalarOnly(add_number))
    }

    #[inline]
    fn end(self) -> Result<(), Mismatch> {
        let kind = self.kind();
        if kind.family() == Family::Bytes {
            // The buffer is moved out and back because `set` borrows the whole writer.
            let bytes = std::mem::take(&mut self.writer.scratch.bytes);
            let outcome = self.writer.set(self.index, Value::Bytes(&bytes));
            self.writer.scratch.bytes = bytes;
            return outcome;
        }

        let components = kind.components();
        let all_axes = (1 << components) - 1;
        if components == 0 || self.set_axes != all_axes {
            return Err(self.wrong_shape());
        }
        self.writer.set(self.index, kind.build_value(|axis| self.numbers[axis]))
    }

    fn key_buffer(&mut self) -> Option<&mut String> {
        Some(&mut self.writer.scratch.key)
    }
}
