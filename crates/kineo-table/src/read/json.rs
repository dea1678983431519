//! Lines of JSON as named cells.

use std::collections::HashMap;
use std::io::{BufRead, Read};

use super::Table;
use super::flatten::flatten;
use super::input::Text;
use crate::{Error, Result};

pub(super) struct JsonLines {
    text: Text,
    offset: u64,
    line: Vec<u8>,
    columns: HashMap<String, usize>,
    pub(super) cells: Vec<String>,
}

impl JsonLines {
    pub(super) fn new(text: Text, names: &[String]) -> Self {
        let columns = names.iter().cloned().zip(0..).collect();
        JsonLines { text, offset: 0, line: Vec::new(), columns, cells: vec![String::new(); names.len()] }
    }

    /// Reads the next line into `cells`, and gives where it starts. `discovered` hears of each name that is new.
    pub(super) fn next(&mut self, table: &Table, mut discovered: impl FnMut(&str)) -> Result<Option<u64>> {
        loop {
            self.line.clear();
            let start = self.offset;
            let bounds = table.bounds();
            let mut text = self.text.by_ref().take(bounds.row_bytes() as u64);
            self.offset += text.read_until(b'\n', &mut self.line).map_err(|error| table.error(error))? as u64;
            let fault = |(column, cause): (usize, String)| Error::At {
                file: table.file.clone(),
                line: table.input.line_at(start),
                column: column.to_string(),
                cause,
            };
            if self.line.len() >= bounds.row_bytes() {
                return Err(fault((1, bounds.too_long())));
            } else if self.line.len() / 2 > bounds.columns() && count_values(&self.line) / 16 > bounds.columns() {
                return Err(fault((1, bounds.too_many_columns())));
            } else if self.line.is_empty() {
                return Ok(None);
            } else if self.line.trim_ascii().is_empty() {
                continue;
            }
            self.cells.iter_mut().for_each(String::clear);
            let mut keep = |name: &str, text: String| match self.columns.get(name) {
                // An event has `null` for the columns of other kinds, and an array of its own may have filled them.
                Some(_) if text.is_empty() => {}
                Some(&column) => self.cells[column] = text,
                None => {
                    discovered(name);
                    self.columns.insert(name.into(), self.cells.len());
                    self.cells.push(text);
                }
            };
            flatten(self.line.trim_ascii_end(), &table.shapes, &mut keep).map_err(fault)?;
            return if self.cells.len() > bounds.columns() {
                Err(fault((1, bounds.too_many_columns())))
            } else {
                Ok(Some(start))
            };
        }
    }
}

/// About how many values a line has. Parsed, each takes a hundred bytes or so.
fn count_values(line: &[u8]) -> usize {
    let (mut count, mut in_string, mut escaped) = (0, false, false);
    for &byte in line {
        count += usize::from(!in_string && matches!(byte, b',' | b'[' | b'{'));
        (in_string, escaped) = (in_string != (byte == b'"' && !escaped), byte == b'\\' && !escaped);
    }
    count
}
