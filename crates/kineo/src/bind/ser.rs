//! A game's struct into a row, matched by field name.

use serde::Serialize;

use super::walk::{Parts, Single, Target, Walked, walk};
use super::{COMPONENTS, Mismatch, RowWriter, TextSource};
use crate::schema::{Family, MOST_COMPONENTS};
use crate::{Kind, Value};

/// Fills `writer` from `value`. Gives how many of its parts the schema has no field for.
#[inline]
pub(crate) fn serialize(value: &(impl Serialize + ?Sized), writer: &mut RowWriter<'_>) -> Result<usize, Mismatch> {
    let mut strays = 0;
    walk(value, Row { writer, next: 0, strays: &mut strays }).map(|()| strays)
}

struct Row<'a, 'w> {
    writer: &'a mut RowWriter<'w>,
    /// Structs usually list their fields in the schema's order, so this one is tried first.
    next: usize,
    strays: &'a mut usize,
}

impl Target for Row<'_, '_> {
    type Parts = Self;

    fn value(self, value: Value<'_>) -> Walked {
        match value {
            Value::Unknown => Ok(()),
            other => Err(Mismatch::new(format_args!("expected a struct or map, but was given {}", other.describe()))),
        }
    }

    #[inline]
    fn parts(self) -> Result<Self, Mismatch> {
        Ok(self)
    }
}

impl Parts for Row<'_, '_> {
    #[inline]
    fn part(&mut self, name: Option<&str>, value: &(impl Serialize + ?Sized)) -> Walked {
        let name = name.ok_or_else(|| Mismatch::new("expected a struct or map, whose fields have names"))?;
        let fields = self.writer.fields;
        let expected = fields.list.get(self.next).filter(|field| field.name == name).map(|_| self.next);
        let Some(index) = expected.or_else(|| fields.position(name)) else {
            *self.strays += 1;
            return Ok(());
        };
        self.next = index + 1;
        let field = OneField { writer: self.writer, index, numbers: [0.0; MOST_COMPONENTS], given: 0, count: 0 };
        walk(value, field).map_err(|cause| cause.in_field(name))
    }

    #[inline]
    fn end(self) -> Walked {
        Ok(())
    }

    fn key_buffer(&mut self) -> Option<&mut String> {
        Some(&mut self.writer.scratch.key)
    }
}

/// One field: a single value, the components of a vector, or a sequence of bytes.
struct OneField<'a, 'w> {
    writer: &'a mut RowWriter<'w>,
    index: usize,
    numbers: [f64; MOST_COMPONENTS],
    /// One bit for each of `numbers`.
    given: u8,
    count: usize,
}

impl OneField<'_, '_> {
    #[inline]
    fn kind(&self) -> Kind {
        self.writer.fields.list[self.index].kind
    }

    #[cold]
    fn misshapen(&self) -> Mismatch {
        let wanted = match self.kind().components() {
            count @ 2.. => format!("the numbers {}", COMPONENTS[..count].join(", ")),
            _ if self.kind().family() == Family::Bytes => "numbers from 0 to 255".into(),
            _ => "a single value".into(),
        };
        Mismatch::new(format_args!("its kind is `{}`, which takes {wanted}", self.kind()))
    }
}

impl Target for OneField<'_, '_> {
    type Parts = Self;

    #[inline]
    fn value(self, value: Value<'_>) -> Walked {
        self.writer.set(self.index, value)
    }

    #[inline]
    fn variant(self, name: &str) -> Walked {
        self.writer.set_from(self.index, Value::Text(name), TextSource::Variants)
    }

    #[inline]
    fn parts(self) -> Result<Self, Mismatch> {
        self.writer.scratch.bytes.clear();
        Ok(self)
    }
}

impl Parts for OneField<'_, '_> {
    #[inline]
    fn part(&mut self, name: Option<&str>, value: &(impl Serialize + ?Sized)) -> Walked {
        let at =
            name.map_or(Some(self.count), |name| COMPONENTS.iter().position(|known| known.eq_ignore_ascii_case(name)));
        self.count += 1;
        let take = |value: Value<'_>| {
            let number = match value {
                Value::Int(byte @ 0..=255) if self.kind().family() == Family::Bytes => {
                    self.writer.scratch.bytes.push(byte as u8);
                    return Ok(());
                }
                Value::Float(number) => number,
                Value::Int(number) => number as f64,
                // JSON has no NaN, and writes null for it.
                Value::Unknown => f64::NAN,
                _ => return Err(self.misshapen()),
            };
            let at = at.filter(|&at| at < self.kind().components()).ok_or_else(|| self.misshapen())?;
            self.numbers[at % MOST_COMPONENTS] = number;
            self.given |= 1 << at;
            Ok(())
        };
        walk(value, Single(take))
    }

    #[inline]
    fn end(self) -> Walked {
        let count = self.kind().components();
        if self.kind().family() == Family::Bytes {
            let bytes = std::mem::take(&mut self.writer.scratch.bytes);
            let set = self.writer.set(self.index, Value::Bytes(&bytes));
            self.writer.scratch.bytes = bytes;
            set
        } else if count > 0 && self.given == (1 << count) - 1 {
            self.writer.set(self.index, self.kind().build_value(|axis| self.numbers[axis]))
        } else {
            Err(self.misshapen())
        }
    }

    fn key_buffer(&mut self) -> Option<&mut String> {
        Some(&mut self.writer.scratch.key)
    }
}
