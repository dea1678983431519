//! Finds the form of one value, by serialising it.

use std::any::type_name;

use serde::Serialize;

use super::{ENUM_WITH_DATA, Form, MAP, Shape, type_words};
use crate::Value;
use crate::bind::ser::walk_content;
use crate::bind::walk::{Compound, Target};
use crate::bind::{Content, Mismatch};
use crate::schema::tree::MOST_STEPS;

impl Form {
    #[cold]
    pub(crate) fn of_value<T: Serialize + ?Sized>(value: &T, content: Content) -> Form {
        sketch(value, content, 0)
    }
}

fn sketch<T: Serialize + ?Sized>(value: &T, content: Content, depth: usize) -> Form {
    let mut shape = ENUM_WITH_DATA;
    // Walking fails at whatever only `any` can record, and then leaves a shape that says what that was.
    _ = walk_content(value, content, Sketcher { shape: &mut shape, depth });
    Form { shape, options: 0, type_words: type_words(type_name::<T>()).collect() }
}

struct Sketcher<'a> {
    shape: &'a mut Shape,
    depth: usize,
}

struct PartSketcher<'a> {
    whole: Sketcher<'a>,
    is_sequence: bool,
    named: Vec<(String, Form)>,
    unnamed: Vec<Form>,
    key: String,
}

impl<'a> Sketcher<'a> {
    fn start(self, is_sequence: bool) -> Result<PartSketcher<'a>, Mismatch> {
        // Only a map can fail from here on, if its keys are not text.
        *self.shape = MAP;
        if self.depth > MOST_STEPS {
            return Err(Mismatch::new("it is nested too deeply"));
        }
        Ok(PartSketcher { whole: self, is_sequence, named: Vec::new(), unnamed: Vec::new(), key: String::new() })
    }

    fn found(self, shape: Shape) -> Result<(), Mismatch> {
        *self.shape = shape;
        Ok(())
    }
}

impl<'a> Target for Sketcher<'a> {
    type Compound = PartSketcher<'a>;

    fn scalar(self, value: Value<'_>) -> Result<(), Mismatch> {
        self.found(match value {
            Value::Bool(_) => Shape::Bool,
            Value::Int(_) => Shape::Int,
            Value::Float(_) => Shape::Float,
            Value::Text(_) => Shape::Text,
            Value::Bytes(_) => Shape::Bytes,
            _ => Shape::Nothing,
        })
    }

    fn byte(self, _: u8) -> Result<(), Mismatch> {
        self.found(Shape::Byte)
    }

    fn unsigned(self, number: u64) -> Result<(), Mismatch> {
        self.found(if i64::try_from(number).is_ok() { Shape::Int } else { Shape::Wide })
    }

    fn compound(self) -> Result<PartSketcher<'a>, Mismatch> {
        self.start(false)
    }

    fn sequence(self) -> Result<PartSketcher<'a>, Mismatch> {
        self.start(true)
    }
}

impl Compound for PartSketcher<'_> {
    fn part(&mut self, name: Option<&str>, value: &(impl Serialize + ?Sized)) -> Result<(), Mismatch> {
        let form = sketch(value, Content::Whole, self.whole.depth + 1);
        match name {
            Some(name) => self.named.push((name.into(), form)),
            None => self.unnamed.push(form),
        }
        Ok(())
    }

    fn end(self) -> Result<(), Mismatch> {
        self.whole.found(match (self.is_sequence, self.unnamed.is_empty()) {
            (true, _) => Shape::List(self.unnamed),
            (false, true) => Shape::Struct(self.named),
            (false, false) => Shape::Tuple(self.unnamed),
        })
    }

    fn key_buffer(&mut self) -> Option<&mut String> {
        Some(&mut self.key)
    }
}
