//! Reading a config's values. Each knows where it is, so that every error has a place.

use std::time::Duration;

use toml::Value;

use super::document::{Document, Side};
use crate::error::unknown;
use crate::{Error, Result};

/// A key and its value. An item of a list has the key of the list.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) key: &'a str,
    pub(super) value: &'a Value,
    document: &'a Document<'a>,
}

/// The entries of a table, in the order that they were written.
#[derive(Default)]
pub(super) struct Table<'a> {
    pub(super) entries: Vec<Node<'a>>,
}

impl<'a> Table<'a> {
    pub(super) fn top_of(document: &'a Document<'a>) -> Result<Self> {
        Node { key: "", value: &document.top, document }.table()
    }

    pub(super) fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entries.iter().copied().find(|entry| entry.key == key)
    }

    /// Reads the value of a key that may be missing.
    pub(super) fn read<T>(&self, key: &str, read: impl FnOnce(Node<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Returns the table under a key, or an empty one if the key is missing.
    pub(super) fn table(&self, key: &str) -> Result<Table<'a>> {
        Ok(self.read(key, Node::table)?.unwrap_or_default())
    }

    /// Refuses any key but these.
    pub(super) fn allow_only(&self, keys: &[&str]) -> Result<()> {
        match self.entries.iter().find(|entry| !keys.contains(&entry.key)) {
            Some(stray) => Err(stray.key_error(unknown("key", stray.key, keys.iter().copied()))),
            None => Ok(()),
        }
    }
}

impl<'a> Node<'a> {
    /// Returns an error that points at the key.
    pub(super) fn key_error(self, cause: String) -> Error {
        self.document.error(self.value, Side::Key, cause)
    }

    /// Returns an error that points at the value.
    pub(super) fn error(self, cause: String) -> Error {
        self.document.error(self.value, Side::Value, cause)
    }

    pub(super) fn must_be(self, wanted: &str) -> Error {
        self.error(format!("`{}` must be {wanted}", self.key))
    }

    pub(super) fn table(self) -> Result<Table<'a>> {
        let table = self.value.as_table().ok_or_else(|| self.must_be("a table"))?;
        let entries = table.iter().map(|(key, value)| Node { key, value, ..self }).collect();
        Ok(Table { entries })
    }

    pub(super) fn list(self) -> Result<Vec<Node<'a>>> {
        let items = self.value.as_array().ok_or_else(|| self.must_be("a list"))?;
        Ok(items.iter().map(|value| Node { value, ..self }).collect())
    }

    pub(super) fn text(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub(super) fn flag(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    /// Reads one of `choices` by its name, in any letter case.
    pub(super) fn choice<T: Copy>(self, choices: &[T], name_of: fn(T) -> &'static str) -> Result<T> {
        let names: Vec<_> = choices.iter().copied().map(name_of).collect();
        Ok(choices[self.position_among(&names)?])
    }

    fn position_among(self, names: &[&str]) -> Result<usize> {
        let given = self.text()?;
        let position = names.iter().position(|name| name.eq_ignore_ascii_case(given));
        position.ok_or_else(|| self.error(unknown(self.key, given, names.iter().copied())))
    }

    /// Reads a number that `is_acceptable`. `wanted` says in words which those are.
    pub(super) fn number(self, wanted: &str, is_acceptable: impl Fn(f64) -> bool) -> Result<f64> {
        let number = self.value.as_float().or(self.value.as_integer().map(|whole| whole as f64));
        number.filter(|&number| is_acceptable(number)).ok_or_else(|| self.must_be(wanted))
    }

    pub(super) fn positive(self) -> Result<f64> {
        self.number("a number above 0", |number| number > 0.0)
    }

    /// Reads a whole number, which may be written as `1e9`.
    pub(super) fn count(self) -> Result<u64> {
        let count = self.number("a whole number, 0 or more", |number| number >= 0.0 && number.fract() == 0.0)?;
        Ok(count as u64)
    }

    pub(super) fn seconds(self) -> Result<Duration> {
        let seconds = self.number("a number of seconds, 0 or more", |number| number >= 0.0)?;
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    }

    pub(super) fn positive_seconds(self) -> Result<Duration> {
        self.positive()?;
        self.seconds()
    }
}
