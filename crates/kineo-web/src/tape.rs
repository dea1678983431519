//! Values cross to and from JavaScript as one array of numbers and one of bytes, since each crossing is costly.
//!
//! A value is a tag, then its numbers. `js/tape.js` is the other half.

use kineo::{Time, Value};
use wasm_bindgen::prelude::*;

use crate::{Failure, Result};

const NULL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const NUMBER: u8 = 3;
/// Its high half, signed unless it is an id, then its low half.
const WHOLE: u8 = 4;
/// For these two, how many bytes.
const TEXT: u8 = 5;
const BYTES: u8 = 6;
/// How many numbers, then those.
const VECTOR: u8 = 7;
/// Values follow, until an `END`.
const LIST: u8 = 8;
const END: u8 = 9;

#[wasm_bindgen]
#[derive(Default)]
pub struct Tape {
    numbers: Vec<f64>,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Tape {
    pub fn numbers(&mut self) -> Vec<f64> {
        std::mem::take(&mut self.numbers)
    }

    /// This frees the tape.
    pub fn bytes(self) -> Vec<u8> {
        self.bytes
    }
}

impl Tape {
    /// A tape of one list.
    pub(crate) fn of(fill: impl FnOnce(&mut Tape)) -> Self {
        let mut tape = Tape::default();
        tape.list(fill);
        tape
    }

    fn put(&mut self, tag: u8, numbers: &[f64]) -> &mut Self {
        self.numbers.push(tag.into());
        self.numbers.extend(numbers);
        self
    }

    pub(crate) fn list(&mut self, fill: impl FnOnce(&mut Tape)) -> &mut Self {
        fill(self.put(LIST, &[]));
        self.put(END, &[])
    }

    /// A list with a list for each item.
    pub(crate) fn rows<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut fill: impl FnMut(&mut Tape, T),
    ) -> &mut Self {
        self.list(|tape| items.into_iter().for_each(|item| _ = tape.list(|tape| fill(tape, item))))
    }

    pub(crate) fn values<'a>(&mut self, values: impl IntoIterator<Item = Value<'a>>) -> &mut Self {
        self.list(|tape| values.into_iter().for_each(|value| _ = tape.value(value)))
    }

    pub(crate) fn id(&mut self, id: u64) -> &mut Self {
        self.put(WHOLE, &[(id >> 32) as f64, f64::from(id as u32)])
    }

    pub(crate) fn flag(&mut self, flag: bool) -> &mut Self {
        self.put(if flag { TRUE } else { FALSE }, &[])
    }

    pub(crate) fn number(&mut self, number: impl Into<Option<f64>>) -> &mut Self {
        self.value(number.into().map_or(Value::Unknown, Value::Float))
    }

    pub(crate) fn time(&mut self, time: impl Into<Option<Time>>) -> &mut Self {
        self.number(time.into().map(Time::seconds))
    }

    pub(crate) fn text<'a>(&mut self, text: impl Into<Option<&'a str>>) -> &mut Self {
        self.value(text.into().map_or(Value::Unknown, Value::Text))
    }

    pub(crate) fn value(&mut self, value: Value<'_>) -> &mut Self {
        let (tag, bytes) = match value {
            Value::Unknown => return self.put(NULL, &[]),
            Value::Bool(flag) => return self.flag(flag),
            Value::Float(number) => return self.put(NUMBER, &[number]),
            Value::Int(whole) => return self.put(WHOLE, &[(whole >> 32) as f64, f64::from(whole as u32)]),
            Value::Text(text) => (TEXT, text.as_bytes()),
            Value::Bytes(bytes) => (BYTES, bytes),
            vector => {
                self.put(VECTOR, &[vector.numbers().len() as f64]).numbers.extend(vector.numbers());
                return self;
            }
        };
        self.bytes.extend(bytes);
        self.put(tag, &[bytes.len() as f64])
    }
}

/// The values on a tape from JavaScript, which has no lists. Ids come as ints.
pub(crate) fn read<'a>(mut numbers: &[f64], mut bytes: &'a [u8]) -> Result<Vec<Value<'a>>> {
    let mut values = Vec::with_capacity(numbers.len() / 2);
    let mut next = |numbers: &mut &[f64]| {
        let mut take = |count: usize| numbers.split_off(..count);
        Some(match take(1)?[0] as u8 {
            NULL => Value::Unknown,
            tag @ (FALSE | TRUE) => Value::Bool(tag == TRUE),
            NUMBER => Value::Float(take(1)?[0]),
            WHOLE => take(2).map(|halves| Value::Int((halves[0] as i64) << 32 | halves[1] as i64))?,
            TEXT => Value::Text(str::from_utf8(bytes.split_off(..take(1)?[0] as usize)?).ok()?),
            BYTES => Value::Bytes(bytes.split_off(..take(1)?[0] as usize)?),
            VECTOR => match take(1).and_then(|count| take(count[0] as usize))? {
                &[x, y] => Value::Vec2([x, y]),
                &[x, y, z] => Value::Vec3([x, y, z]),
                four => Value::Rotation(four.try_into().ok()?),
            },
            _ => return None,
        })
    };
    while !numbers.is_empty() {
        values.push(next(&mut numbers).ok_or_else(|| Failure::usage("the values are malformed"))?);
    }
    Ok(values)
}

pub(crate) fn id(value: &Value<'_>) -> u64 {
    if let Value::Int(id) = value { *id as u64 } else { 0 }
}
