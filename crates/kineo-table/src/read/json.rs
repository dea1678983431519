//! Lines of JSON as named cells.

use std::collections::HashMap;
use std::io::BufRead;

use serde_json::Value;

use super::Table;
use super::input::Text;
use crate::columns::AXES;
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
            self.offset += self.text.read_until(b'\n', &mut self.line).map_err(|error| table.error(error))? as u64;
            if self.line.is_empty() {
                return Ok(None);
            } else if self.line.trim_ascii().is_empty() {
                continue;
            }
            self.cells.iter_mut().for_each(String::clear);
            let mut keep = |name: &str, text: String| match self.columns.get(name) {
                Some(&column) => self.cells[column] = text,
                None => {
                    discovered(name);
                    self.columns.insert(name.into(), self.cells.len());
                    self.cells.push(text);
                }
            };
            return flatten(self.line.trim_ascii_end(), &mut keep).map(|()| Some(start)).map_err(|(column, cause)| {
                Error::At {
                    file: table.file.clone(),
                    line: table.input.line_at(start),
                    column: column.to_string(),
                    cause,
                }
            });
        }
    }
}

/// Calls `cell` with each column name and its text. `{"position": [1, 2]}` and `{"position": {"x": 1, "y": 2}}` both
/// give `position_x` and `position_y`. An error has its character's position and its cause.
fn flatten(line: &[u8], cell: &mut impl FnMut(&str, String)) -> Result<(), (usize, String)> {
    match serde_json::from_slice(line) {
        Ok(Value::Object(entries)) => {
            entries.into_iter().for_each(|(name, value)| flatten_value(&name, value, cell));
            Ok(())
        }
        Ok(_) => Err((1, "each line must be a JSON object".into())),
        Err(error) => {
            let message = error.to_string();
            Err((
                error.column().max(1),
                format!("invalid JSON: {}", message.split(" at line ").next().unwrap_or_default()),
            ))
        }
    }
}

fn flatten_value(name: &str, value: Value, cell: &mut impl FnMut(&str, String)) {
    match value {
        Value::Null => cell(name, String::new()),
        Value::String(text) => cell(name, text),
        Value::Object(entries) => {
            entries.into_iter().for_each(|(key, value)| flatten_value(&format!("{name}_{key}"), value, cell))
        }
        Value::Array(items)
            if (2..=4).contains(&items.len()) && items.iter().all(|item| item.is_number() || item.is_null()) =>
        {
            AXES.iter().zip(items).for_each(|(axis, item)| flatten_value(&format!("{name}_{axis}"), item, cell));
        }
        other => cell(name, other.to_string()),
    }
}
