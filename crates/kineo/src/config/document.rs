//! A whole config before it is checked, and where each of its values was written.

use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

use crate::{Error, Result};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// One step on the way from the top of a config to a value.
#[derive(Debug, Clone, Copy)]
pub(super) enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// The half of `key = value` that an error points at.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Side {
    Key,
    Value,
}

/// The text that a config came from, and where each key and value is in it.
struct Source<'a> {
    text: &'a str,
    spans: Spanned<DeValue<'a>>,
}

pub(super) struct Document<'a> {
    /// A table.
    pub(super) top: Value,
    /// `None` for a config that was built in code.
    source: Option<Source<'a>>,
}

impl<'a> Document<'a> {
    pub(super) fn built(top: toml::Table) -> Self {
        Document { top: Value::Table(top), source: None }
    }

    pub(super) fn parse(text: &'a str) -> Result<Self> {
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let table = DeTable::parse(text).map_err(|error| {
            let (line, column) = line_and_column(text, error.span().map_or(0, |span| span.start));
            Error::Config { line, column, key: String::new(), cause: error.message().into() }
        })?;
        let spans = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        Ok(Document { top: without_spans(spans.get_ref()), source: Some(Source { text, spans }) })
    }

    /// Returns an error about `value`, which is a part of this document.
    pub(super) fn error(&self, value: &Value, side: Side, cause: String) -> Error {
        let path = path_to(value, &self.top).unwrap_or_default();
        let (line, column) = match &self.source {
            Some(source) => line_and_column(source.text, source.offset(&path, side).unwrap_or(0)),
            None => (0, 0),
        };
        let mut keys = Vec::new();
        for step in path {
            if let Step::Key(key) = step {
                keys.push(key);
            }
        }
        Error::Config { line, column, key: keys.join("."), cause }
    }
}

impl Source<'_> {
    /// Returns where a key or value starts. An item of a list has the key of the list.
    fn offset(&self, path: &[Step<'_>], side: Side) -> Option<usize> {
        let mut key_offset = 0;
        let mut value = &self.spans;
        for step in path {
            match *step {
                Step::Key(name) => {
                    let (key, inner) = value.get_ref().as_table()?.iter().find(|(key, _)| key.get_ref() == name)?;
                    key_offset = key.span().start;
                    value = inner;
                }
                Step::Index(index) => value = value.get_ref().as_array()?.get(index)?,
            }
        }
        match side {
            Side::Key => Some(key_offset),
            Side::Value => Some(value.span().start),
        }
    }
}

/// Searches `within` for `target` itself, and not for a value that equals it.
fn path_to<'a>(target: &Value, within: &'a Value) -> Option<Vec<Step<'a>>> {
    if std::ptr::eq(target, within) {
        return Some(Vec::new());
    }
    let search = |step: Step<'a>, child: &'a Value| {
        let mut path = path_to(target, child)?;
        path.insert(0, step);
        Some(path)
    };
    match within {
        Value::Table(table) => table.iter().find_map(|(key, child)| search(Step::Key(key), child)),
        Value::Array(items) => items.iter().enumerate().find_map(|(index, child)| search(Step::Index(index), child)),
        _ => None,
    }
}

/// The `toml` crate's own conversion refuses numbers that overflow, such as `1e999` for infinity. Released configs may
/// have those.
fn without_spans(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::Table(table) => {
            // Tracks and fields are numbered in the order that they were written.
            let mut entries: Vec<_> = table.iter().collect();
            entries.sort_by_key(|(key, _)| key.span().start);
            let entries = entries.into_iter().map(|(key, value)| (key.to_string(), without_spans(value.get_ref())));
            Value::Table(entries.collect())
        }
        DeValue::Array(items) => Value::Array(items.iter().map(|item| without_spans(item.get_ref())).collect()),
        DeValue::String(text) => Value::String(text.to_string()),
        DeValue::Boolean(flag) => Value::Boolean(*flag),
        DeValue::Datetime(date) => Value::Datetime(*date),
        // No key takes NaN, so an unusable number is refused where it is read.
        DeValue::Float(float) => Value::Float(float.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Integer(whole) => {
            i64::from_str_radix(whole.as_str(), whole.radix()).map_or(Value::Float(f64::NAN), Value::Integer)
        }
    }
}

/// Both count from 1.
fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = text.get(..offset).unwrap_or(text);
    let line_so_far = before.rsplit('\n').next().unwrap_or_default();
    (before.matches('\n').count() + 1, line_so_far.chars().count() + 1)
}
