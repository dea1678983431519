//! Rows of cells as CSV or JSON Lines.

use std::io::{self, Write};
use std::path::Path;

use kineo::{Field, Kind, Value};

use crate::formula;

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
    names: Vec<String>,
    column: usize,
    text: Vec<u8>,
}

impl Sheet {
    pub(super) fn new(format: Format, names: Vec<String>) -> Self {
        Sheet { format, names, column: 0, text: Vec::new() }
    }

    pub(super) fn header(&mut self) {
        if self.format != Format::JsonLines {
            self.names.clone().iter().for_each(|name| self.text(name));
            self.end_row();
        }
    }

    fn begin_cell(&mut self) {
        match self.format {
            Format::Delimited(_) if self.column == 0 => {}
            Format::Delimited(delimiter) => self.text.push(delimiter),
            Format::JsonLines => {
                self.text.push(if self.column == 0 { b'{' } else { b',' });
                _ = serde_json::to_writer(&mut self.text, &self.names[self.column]);
                self.text.push(b':');
            }
        }
        self.column += 1;
    }

    /// A cell that is written as it is in either format.
    pub(super) fn bare(&mut self, cell: &str) {
        self.begin_cell();
        self.text.extend_from_slice(cell.as_bytes());
    }

    pub(super) fn empty(&mut self) {
        self.bare(if self.format == Format::JsonLines { "null" } else { "" });
    }

    pub(super) fn text(&mut self, cell: &str) {
        self.begin_cell();
        if self.format == Format::JsonLines {
            _ = serde_json::to_writer(&mut self.text, cell);
            return;
        }
        // Any of the delimiters is quoted, in case a spreadsheet splits on another.
        let quoted = cell.contains([',', ';', '\t', '"', '\r', '\n']) || cell.trim() != cell;
        let (quote, guard) = (if quoted { "\"" } else { "" }, if formula::needs_guard(cell) { "'" } else { "" });
        for part in [quote, guard, &cell.replace('"', "\"\""), quote] {
            self.text.extend_from_slice(part.as_bytes());
        }
    }

    fn float(&mut self, number: f64) {
        if number.is_finite() {
            let mut buffer = ryu::Buffer::new();
            let digits = buffer.format_finite(number);
            self.bare(digits.strip_suffix(".0").unwrap_or(digits));
        } else {
            self.empty();
        }
    }

    /// One cell for each of the field's columns.
    pub(super) fn value(&mut self, field: &Field, value: Value<'_>) {
        (0..field.kind().components().max(1)).for_each(|component| self.component(field, value, component));
    }

    #[inline]
    pub(super) fn component(&mut self, field: &Field, value: Value<'_>, component: usize) {
        match (value, value.numbers().get(component)) {
            (Value::Bool(flag), _) if self.format == Format::JsonLines => {
                self.bare(if flag { "true" } else { "false" })
            }
            (Value::Bool(flag), _) => self.bare(if flag { "1" } else { "0" }),
            (Value::Int(number), _) => self.bare(itoa::Buffer::new().format(number)),
            (Value::Entity(id), _) => self.bare(itoa::Buffer::new().format(id)),
            (Value::Text(text) | Value::Any(text), _) => self.text(text),
            (Value::Bytes(bytes), _) => self.text(&hex::encode(bytes)),
            // Nine decimals are far inside the margin that such a grid leaves under its tolerance.
            (_, Some(number))
                if field.kind() == Kind::Rotation
                    && field.range().is_some_and(|turn| field.tolerance() > turn.end * 1e-4) =>
            {
                self.float((number * 1e9).round() / 1e9 + 0.0);
            }
            (_, Some(&number)) => self.float(number),
            (_, None) => self.empty(),
        }
    }

    pub(super) fn end_row(&mut self) {
        self.text.extend_from_slice(if self.format == Format::JsonLines { b"}\n" } else { b"\n" });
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
