//! Receives the value of one field.

use std::fmt::{Display, Write};

use serde::Serialize;

use crate::bind::walk::{Compound, NoCompound, Target, large_integer, walk};
use crate::bind::{FULL_CHANNEL, Mismatch, RowWriter, TextSource, component_named};
use crate::schema::{Absence, Family, MOST_COMPONENTS};
use crate::{Kind, Value};

/// The `set_axes` of a colour without alpha.
const RED_GREEN_BLUE: u8 = 0b111;

/// Receives a single value, the components of a vector, or a sequence of bytes.
pub(super) struct FieldTarget<'a, 'w> {
    writer: &'a mut RowWriter<'w>,
    index: usize,
    kind: Kind,
    /// What to record if the value is unknown.
    absence: Absence,
    numbers: [f64; MOST_COMPONENTS],
    /// Bit `n` is set once `numbers[n]` has arrived.
    set_axes: u8,
    parts_seen: usize,
}

impl<'a, 'w> FieldTarget<'a, 'w> {
    #[inline]
    pub(super) fn new(writer: &'a mut RowWriter<'w>, index: usize, absence: Absence) -> Self {
        let kind = writer.fields.list[index].kind;
        FieldTarget { writer, index, kind, absence, numbers: [0.0; MOST_COMPONENTS], set_axes: 0, parts_seen: 0 }
    }

    #[inline]
    fn set(&mut self, value: Value<'_>) -> Result<(), Mismatch> {
        self.writer.set(self.index, &value, TextSource::Anywhere, self.absence)
    }

    #[cold]
    fn wrong_shape(&self) -> Mismatch {
        let wanted = match self.kind.components() {
            2.. => format!("the numbers {}", self.kind.component_names().join(", ")),
            _ if self.kind.family() == Family::Bytes => "numbers from 0 to 255".into(),
            _ => "a single value".into(),
        };
        Mismatch::new(format_args!("its kind is `{}`, which takes {wanted}", self.kind))
    }
}

impl Target for FieldTarget<'_, '_> {
    type Compound = Self;

    #[inline]
    fn scalar(mut self, value: Value<'_>) -> Result<(), Mismatch> {
        self.set(value)
    }

    #[inline]
    fn variant(self, name: &str) -> Result<(), Mismatch> {
        self.writer.set(self.index, &Value::Text(name), TextSource::Variants, self.absence)
    }

    #[inline]
    fn unsigned(self, number: u64) -> Result<(), Mismatch> {
        let is_id = self.kind.family() == Family::Entity;
        self.scalar(if is_id { Value::Entity(number) } else { large_integer(number.try_into(), number as f64) })
    }

    fn printed(mut self, value: &(impl Display + ?Sized)) -> Result<(), Mismatch> {
        // The buffer is moved out and back because `set` borrows the whole writer.
        let mut text = std::mem::take(&mut self.writer.scratch.text);
        text.clear();
        let outcome = write!(text, "{value}").map_err(Mismatch::new).and_then(|()| self.set(Value::Text(&text)));
        self.writer.scratch.text = text;
        outcome
    }

    /// A set of flags is text when it is readable, and a number when it is not.
    #[inline]
    fn wants_readable(&self) -> bool {
        self.kind != Kind::Int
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
            Some(name) => component_named(self.kind, name),
            None => Some(self.parts_seen),
        };
        self.parts_seen += 1;
        walk(value, ComponentTarget { field: self, axis })
    }

    #[inline]
    fn end(mut self) -> Result<(), Mismatch> {
        if self.kind.family() == Family::Bytes {
            let bytes = std::mem::take(&mut self.writer.scratch.bytes);
            let outcome = self.set(Value::Bytes(&bytes));
            self.writer.scratch.bytes = bytes;
            return outcome;
        }

        let components = self.kind.components();
        let all_axes = (1 << components) - 1;
        let numbers = self.numbers;
        if components > 0 && self.set_axes == all_axes {
            self.set(self.kind.build_value(|axis| numbers[axis]))
        } else if self.kind == Kind::Colour && self.set_axes == RED_GREEN_BLUE {
            self.set(Kind::Vec3.build_value(|axis| numbers[axis]))
        } else {
            Err(self.wrong_shape())
        }
    }

    fn key_buffer(&mut self) -> Option<&mut String> {
        Some(&mut self.writer.scratch.key)
    }
}

/// Receives one component of a vector, or one byte.
struct ComponentTarget<'f, 'a, 'w> {
    field: &'f mut FieldTarget<'a, 'w>,
    axis: Option<usize>,
}

impl Target for ComponentTarget<'_, '_, '_> {
    type Compound = NoCompound;

    #[inline]
    fn scalar(self, value: Value<'_>) -> Result<(), Mismatch> {
        let ComponentTarget { field, axis } = self;
        let number = match value {
            Value::Int(byte @ 0..=255) if field.kind.family() == Family::Bytes => {
                field.writer.scratch.bytes.push(byte as u8);
                return Ok(());
            }
            Value::Float(number) => number,
            Value::Int(number) => number as f64,
            // JSON has no NaN, and writes null for it.
            Value::Unknown => f64::NAN,
            _ => return Err(field.wrong_shape()),
        };
        let Some(axis) = axis.filter(|&axis| axis < field.kind.components()) else {
            return Err(field.wrong_shape());
        };
        // The remainder changes nothing, but saves a bounds check.
        field.numbers[axis % MOST_COMPONENTS] = number;
        field.set_axes |= 1 << axis;
        Ok(())
    }

    #[inline]
    fn byte(self, number: u8) -> Result<(), Mismatch> {
        let is_channel = self.field.kind == Kind::Colour;
        self.scalar(if is_channel { Value::Float(f64::from(number) / FULL_CHANNEL) } else { Value::Int(number.into()) })
    }

    fn compound(self) -> Result<NoCompound, Mismatch> {
        Err(Mismatch::new("it is nested too deeply"))
    }
}
