//! Rows of cells as CSV or JSON Lines.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use kineo::{Field, Kind, Time, Value};

use super::layout::Part;
use crate::names::Names;
use crate::{any, formula};

/// How a table is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// With a header, and this between the cells.
    Delimited(u8),
    /// One JSON object on each line.
    JsonLines,
}

impl Format {
    /// Plain CSV.
    pub const CSV: Format = Format::Delimited(b',');

    /// The format that a file's name asks for, and whether it asks for gzip.
    pub fn of(path: &Path) -> (Format, bool) {
        let name = path.to_string_lossy().to_lowercase();
        let bare = name.strip_suffix(".gz");
        let format = match bare.unwrap_or(&name).rsplit('.').next() {
            Some("jsonl" | "ndjson" | "json") => Format::JsonLines,
            Some("tsv") => Format::Delimited(b'\t'),
            _ => Format::CSV,
        };
        (format, bare.is_some())
    }
}

/// Text for rows, built up in memory.
#[derive(Clone)]
pub(super) struct Sheet {
    format: Format,
    columns: Arc<[String]>,
    entity_names: Arc<Names>,
    /// The time of the current row, and how it is written.
    time: Time,
    time_text: String,
    column: usize,
    text: Vec<u8>,
}

impl Sheet {
    pub(super) fn new(format: Format, columns: Arc<[String]>, entity_names: Names) -> Self {
        Sheet {
            format,
            columns,
            entity_names: Arc::new(entity_names),
            time: Time::default(),
            time_text: String::new(),
            column: 0,
            text: Vec::new(),
        }
    }

    fn is_json(&self) -> bool {
        self.format == Format::JsonLines
    }

    pub(super) fn header(&mut self) {
        if !self.is_json() {
            Arc::clone(&self.columns).iter().for_each(|name| self.text(name));
            self.end_row();
        }
    }

    pub(super) fn set_time(&mut self, time: Time) {
        self.time = time;
        self.time_text = time.to_string();
    }

    pub(super) fn time(&mut self) {
        self.begin_cell();
        self.text.extend_from_slice(self.time_text.as_bytes());
    }

    pub(super) fn entity(&mut self, id: Option<u64>) {
        self.begin_cell();
        match id {
            Some(id) => self.put_entity(id),
            None => self.put_unknown(),
        }
    }

    pub(super) fn empty(&mut self) {
        self.begin_cell();
        self.put_unknown();
    }

    pub(super) fn text(&mut self, cell: &str) {
        self.begin_cell();
        self.put_text(cell);
    }

    /// Writes the cell that holds a part of a row, which has these `values` for these `fields`.
    #[inline]
    pub(super) fn part(&mut self, part: &Part, fields: &[Field], values: &[Value<'_>]) {
        match *part {
            Part::Component { field, .. } if fields[field].kind() == Kind::Any => self.any(values[field]),
            Part::Component { field, component } => {
                self.begin_cell();
                self.put_component(&fields[field], &values[field], component);
            }
            Part::List(ref elements) => {
                self.begin_cell();
                self.put_array(elements.clone(), |sheet, field| sheet.put_element(&fields[field], &values[field]));
            }
        }
    }

    fn any(&mut self, value: Value<'_>) {
        match value {
            // A stranger's file may hold anything here, and must not be able to add keys or lines.
            Value::Any(json) if self.is_json() => {
                self.begin_cell();
                match any::compact(json) {
                    Ok(json) => self.put(&json),
                    Err(_) => self.put_text(json),
                }
            }
            Value::Any(json) => self.text(json),
            // `null` would be a value, so the key is left out.
            _ if self.is_json() => self.column += 1,
            _ => self.empty(),
        }
    }

    fn begin_cell(&mut self) {
        match self.format {
            Format::Delimited(_) if self.column == 0 => {}
            Format::Delimited(delimiter) => self.text.push(delimiter),
            Format::JsonLines => {
                self.text.push(if self.column == 0 { b'{' } else { b',' });
                _ = serde_json::to_writer(&mut self.text, &self.columns[self.column]);
                self.text.push(b':');
            }
        }
        self.column += 1;
    }

    fn put(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    fn put_unknown(&mut self) {
        if self.is_json() {
            self.put("null");
        }
    }

    fn put_text(&mut self, cell: &str) {
        put_text(&mut self.text, self.format, cell);
    }

    fn put_entity(&mut self, id: u64) {
        match self.entity_names.get(id, self.time) {
            Some(name) => put_text(&mut self.text, self.format, name),
            None => self.put(itoa::Buffer::new().format(id)),
        }
    }

    fn put_float(&mut self, number: f64) {
        if number.is_finite() {
            let mut buffer = ryu::Buffer::new();
            let digits = buffer.format_finite(number);
            self.put(digits.strip_suffix(".0").unwrap_or(digits));
        } else {
            self.put_unknown();
        }
    }

    fn put_array(&mut self, positions: Range<usize>, mut put_item: impl FnMut(&mut Self, usize)) {
        self.put("[");
        for position in positions.clone() {
            if position > positions.start {
                self.put(",");
            }
            put_item(self, position);
        }
        self.put("]");
    }

    fn put_element(&mut self, field: &Field, value: &Value<'_>) {
        match value.numbers().len() {
            0 | 1 => self.put_component(field, value, 0),
            count => self.put_array(0..count, |sheet, component| sheet.put_component(field, value, component)),
        }
    }

    #[inline]
    fn put_component(&mut self, field: &Field, value: &Value<'_>, component: usize) {
        match (*value, value.numbers().get(component)) {
            (Value::Bool(flag), _) if self.is_json() => self.put(if flag { "true" } else { "false" }),
            (Value::Bool(flag), _) => self.put(if flag { "1" } else { "0" }),
            (Value::Int(number), _) => self.put(itoa::Buffer::new().format(number)),
            (Value::Entity(id), _) => self.put_entity(id),
            (Value::Text(text), _) => self.put_text(text),
            (Value::Bytes(bytes), _) => self.put_text(&hex::encode(bytes)),
            // Nine decimals are far inside the margin that such a grid leaves under its tolerance.
            (_, Some(number))
                if field.kind() == Kind::Rotation
                    && field.range().is_some_and(|turn| field.tolerance() > turn.end * 1e-4) =>
            {
                self.put_float((number * 1e9).round() / 1e9 + 0.0);
            }
            (_, Some(&number)) => self.put_float(number),
            (_, None) => self.put_unknown(),
        }
    }

    pub(super) fn end_row(&mut self) {
        self.put(if self.is_json() { "}\n" } else { "\n" });
        self.column = 0;
    }

    /// Writes the rows so far, if there are at least this many bytes of them.
    pub(super) fn drain(&mut self, least: usize, out: &mut impl Write) -> io::Result<()> {
        if self.text.len() >= least {
            out.write_all(&self.text)?;
            self.text.clear();
        }
        Ok(())
    }
}

fn put_text(out: &mut Vec<u8>, format: Format, cell: &str) {
    if format == Format::JsonLines {
        _ = serde_json::to_writer(out, cell);
        return;
    }
    // Any of the delimiters is quoted, in case a spreadsheet splits on another.
    let is_quoted = cell.contains([',', ';', '\t', '"', '\r', '\n']) || cell.trim() != cell;
    let quote = if is_quoted { "\"" } else { "" };
    let guard = if formula::needs_guard(cell) { "'" } else { "" };
    for part in [quote, guard, &cell.replace('"', "\"\""), quote] {
        out.extend_from_slice(part.as_bytes());
    }
}
