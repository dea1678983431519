//! One pass over a table's rows.

use super::cell::Numbers;
use super::input::Text;
use super::json::JsonLines;
use super::{Row, Table};
use crate::Result;

pub(super) enum Source<'a> {
    Csv(Box<csv::Reader<Text>>),
    Json(JsonLines),
    Sorted(std::slice::Iter<'a, Row>),
}

pub(crate) struct Rows<'a> {
    table: &'a Table,
    source: Source<'a>,
    row: Row,
    numbers: Numbers,
    /// Most rows have the time of the one before.
    last_time: String,
}

impl<'a> Rows<'a> {
    pub(super) fn new(table: &'a Table, source: Source<'a>) -> Self {
        Rows { table, source, row: Row::default(), numbers: table.numbers(), last_time: String::new() }
    }

    /// The row that [`next`](Self::next) last gave, and the state for reading its numbers.
    pub(crate) fn current(&mut self) -> (&Row, &mut Numbers) {
        (&self.row, &mut self.numbers)
    }

    /// The next row that is not blank.
    pub(crate) fn next(&mut self) -> Result<Option<&Row>> {
        let (table, width) = (self.table, self.table.names.len());
        loop {
            if !self.read()? {
                return Ok(None);
            }
            let row = &mut self.row;
            let filled = |from: usize| (from..row.cells.len()).find(|&column| !row.cell(column).is_empty());
            if filled(0).is_none() {
                continue;
            } else if row.cells.len() < width || filled(width).is_some() {
                let cause = format!("the row has {} cells, but the header has {width}", row.cells.len());
                return Err(table.cell_error(row, row.cells.len().min(width), cause));
            }
            let time = row.cells.get(table.time_column).unwrap_or_default().trim_ascii();
            if time != self.last_time || time.is_empty() {
                time.clone_into(&mut self.last_time);
                let parsed = table.dialect.time_unit.time(time, &mut self.numbers);
                row.time = parsed.map_err(|cause| table.cell_error(row, table.time_column, cause))?;
            }
            return Ok(Some(&self.row));
        }
    }

    fn read(&mut self) -> Result<bool> {
        let (table, row) = (self.table, &mut self.row);
        match &mut self.source {
            Source::Csv(reader) => {
                let more = reader.read_record(&mut row.cells).map_err(|error| match error.kind() {
                    csv::ErrorKind::Utf8 { pos, err } => {
                        let offset = table.header_offset + pos.as_ref().map_or(0, csv::Position::byte);
                        table.error_at(offset, err.field(), "this is not UTF-8; save the table as UTF-8".into())
                    }
                    _ => table.error(error),
                })?;
                row.offset = table.header_offset + row.cells.position().map_or(0, csv::Position::byte);
                Ok(more)
            }
            Source::Json(lines) => {
                let Some(offset) = lines.next(table, |_| {})? else { return Ok(false) };
                row.offset = offset;
                row.cells.clear();
                row.cells.extend(&lines.cells);
                Ok(true)
            }
            Source::Sorted(rows) => Ok(rows.next().map(|next| row.clone_from(next)).is_some()),
        }
    }
}
