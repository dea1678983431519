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
/// The value of an `any` field. Like `TEXT`.
const JSON: u8 = 10;
/// An unknown value, then how many steps on the way to it exist.
const ABSENT: u8 = 11;
/// Only to JavaScript: a value that a filtered clip left out.
const WITHHELD: u8 = 12;
/// Only from JavaScript: like `WHOLE`, and like a `VECTOR` that is no rotation.
const ENTITY: u8 = 13;
const VEC4: u8 = 14;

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

    /// Empties it, and keeps its memory.
    pub(crate) fn clear(&mut self) -> &mut Self {
        self.numbers.clear();
        self.bytes.clear();
        self
    }

    /// Returns the address and the length of the numbers, and then those of the bytes.
    pub(crate) fn location(&self) -> [usize; 4] {
        [self.numbers.as_ptr().addr(), self.numbers.len(), self.bytes.as_ptr().addr(), self.bytes.len()]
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

    /// A list of a row's values, in which each unknown says how much of its path exists.
    pub(crate) fn fields<'a>(
        &mut self,
        values: impl Iterator<Item = Value<'a>>,
        steps_present: impl Fn(usize) -> Option<usize>,
    ) -> &mut Self {
        self.put(LIST, &[]);
        for (field, value) in values.enumerate() {
            match value {
                Value::Unknown => match steps_present(field) {
                    Some(steps) => self.put(ABSENT, &[steps as f64]),
                    None => self.put(WITHHELD, &[]),
                },
                known => self.value(known),
            };
        }
        self.put(END, &[])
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

    pub(crate) fn index(&mut self, index: Option<usize>) -> &mut Self {
        self.number(index.map(|index| index as f64))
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
            Value::Entity(id) => return self.id(id),
            Value::Any(json) => (JSON, json.as_bytes()),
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
            ABSENT => Value::Absent(take(1)?[0] as u8),
            WHOLE => Value::Int(join_halves(take(2)?)),
            ENTITY => Value::Entity(join_halves(take(2)?) as u64),
            VEC4 => Value::Vec4(take(1).and_then(|count| take(count[0] as usize))?.try_into().ok()?),
            JSON => Value::Any(str::from_utf8(bytes.split_off(..take(1)?[0] as usize)?).ok()?),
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

fn join_halves(halves: &[f64]) -> i64 {
    (halves[0] as i64) << 32 | halves[1] as i64
}

pub(crate) fn id(value: &Value<'_>) -> u64 {
    if let Value::Int(id) = value { *id as u64 } else { 0 }
}

pub(crate) fn text<'a>(value: &Value<'a>) -> &'a str {
    if let Value::Text(text) = value { text } else { "" }
}
