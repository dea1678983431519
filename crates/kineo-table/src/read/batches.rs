//! A table's text as batches of rows.

use std::io::{Cursor, Read};
use std::sync::Arc;

use kineo_host::Jobs;

use super::Table;
use super::batch::{BATCH_BYTES, Batch};
use super::input::Text;
use super::json::JsonLines;
use super::records::Records;
use crate::Result;

enum Source {
    /// While there are no quotes, every line break ends a row, so chunks can be split on any thread.
    Lines {
        text: Text,
        delimiter: u8,
        rest: Vec<u8>,
    },
    Csv(Box<Records<Text>>),
    Json(JsonLines),
    Ended,
}

pub(super) struct Batches<'a> {
    table: &'a Table,
    source: Source,
    /// Where in the table's text the source started, or its next chunk does.
    offset: u64,
    numeric: Arc<[bool]>,
    jobs: Jobs<Batch>,
}

impl<'a> Batches<'a> {
    /// `text` starts at the header, which is given as a row like any other.
    pub(super) fn delimited(table: &'a Table, text: Text, delimiter: u8, numeric: &[bool]) -> Self {
        Batches::new(table, Source::Lines { text, delimiter, rest: Vec::new() }, numeric)
    }

    pub(super) fn json(table: &'a Table, text: Text) -> Self {
        Batches::new(table, Source::Json(JsonLines::new(text, &table.names)), &[])
    }

    fn new(table: &'a Table, source: Source, numeric: &[bool]) -> Self {
        Batches { table, source, offset: table.header_offset, numeric: numeric.into(), jobs: Jobs::new(table.threads) }
    }

    pub(super) fn next(&mut self) -> Result<Option<Batch>> {
        while self.jobs.has_room() && self.start_chunk().map_err(|error| self.table.error(error))? {}
        if let Some(batch) = self.jobs.collect() {
            return Ok(Some(batch));
        }
        let (table, mut batch) = (self.table, Batch::default());
        while !batch.is_full() {
            match &mut self.source {
                Source::Csv(records) => {
                    let more = records.next();
                    let fault = |(column, cause)| table.error_at(self.offset + records.start, column, cause);
                    if !more.map_err(fault)? {
                        self.source = Source::Ended;
                    } else if let Some(column) = records.cells().position(|cell| str::from_utf8(cell).is_err()) {
                        return Err(fault((column, "this is not UTF-8; save the table as UTF-8".into())));
                    } else {
                        batch.push(self.offset + records.start, records.cells().flat_map(str::from_utf8));
                    }
                }
                Source::Json(lines) => match lines.next(table, |_| {})? {
                    Some(offset) => batch.push(offset, lines.cells.iter().map(String::as_str)),
                    None => self.source = Source::Ended,
                },
                Source::Lines { .. } | Source::Ended => break,
            }
        }
        Ok((batch.len() > 0).then_some(batch))
    }

    /// Starts on the next chunk of whole lines, if there is one without quotes.
    fn start_chunk(&mut self) -> std::io::Result<bool> {
        let Source::Lines { text, delimiter, rest } = &mut self.source else { return Ok(false) };
        let (mut chunk, delimiter) = (Vec::with_capacity(rest.len() + BATCH_BYTES + 1), *delimiter);
        chunk.append(rest);
        let ended = text.take(BATCH_BYTES as u64).read_to_end(&mut chunk)? < BATCH_BYTES;
        let end = if ended { Some(chunk.len()) } else { memchr::memrchr2(b'\n', b'\r', &chunk).map(|at| at + 1) };
        let lines = end
            .filter(|&end| memchr::memchr(b'"', &chunk[..end]).is_none())
            .and_then(|end| str::from_utf8(&chunk[..end]).ok());
        let Some(lines) = lines.map(String::from) else {
            // The general reader takes over, and says where anything is wrong.
            let remaining = Cursor::new(chunk).chain(std::mem::replace(text, Box::new(std::io::empty())));
            self.source = Source::Csv(Box::new(Records::new(Box::new(remaining), delimiter, self.table.bounds())));
            return Ok(false);
        };
        rest.extend_from_slice(&chunk[lines.len()..]);
        let (offset, numeric) = (self.offset, Arc::clone(&self.numeric));
        self.offset += lines.len() as u64;
        self.jobs.start(move || Batch::split(lines, delimiter, offset).with_floats(&numeric));
        if ended {
            self.source = Source::Ended;
        }
        Ok(true)
    }
}
