//! One pass over a table's rows.

use kineo::Time;

use super::Table;
use super::batch::{Batch, Row};
use super::batches::Batches;
use super::cell::Numbers;
use super::header::Syntax;
use crate::Result;

/// A whole table in memory: its batches, and each row's time, batch and place in it.
#[derive(Default)]
pub(super) struct Sorted {
    batches: Vec<Batch>,
    order: Vec<(Time, usize, usize)>,
}

pub(super) enum Source<'a> {
    Stream(Box<Batches<'a>>),
    Sorted(&'a Sorted),
}

pub(crate) struct Rows<'a> {
    table: &'a Table,
    source: Source<'a>,
    /// A stream's current batch, and those before it if they are being kept.
    batch: Batch,
    kept: Option<Vec<Batch>>,
    /// One past the current row, in the batch or in the sorted order.
    next: usize,
    time: Time,
    numbers: Numbers,
    /// Most rows have the time of the one before.
    last_time: String,
}

impl<'a> Rows<'a> {
    pub(super) fn new(table: &'a Table, source: Source<'a>) -> Self {
        let (batch, numbers) = (Batch::default(), table.numbers());
        Rows { table, source, batch, kept: None, next: 0, time: Time::default(), numbers, last_time: String::new() }
    }

    /// Loads the rest of a stream. Rows of one time keep their order.
    pub(super) fn sort(mut self) -> Result<Sorted> {
        let mut order = Vec::new();
        self.kept = Some(Vec::new());
        while let Some(time) = self.next()? {
            order.push((time, self.kept.as_ref().map_or(0, Vec::len), self.next - 1));
        }
        order.sort_unstable();
        Ok(Sorted { batches: self.kept.into_iter().flatten().chain([self.batch]).collect(), order })
    }

    /// The row that [`next`](Self::next) last moved to, and the state for reading its numbers.
    #[inline]
    pub(crate) fn current(&mut self) -> (Row<'_>, &mut Numbers) {
        let row = match &self.source {
            Source::Stream(_) => self.batch.row(self.next - 1, self.time),
            Source::Sorted(Sorted { batches, order }) => {
                let (time, batch, index) = order[self.next - 1];
                batches[batch].row(index, time)
            }
        };
        (row, &mut self.numbers)
    }

    /// Moves to the next row that is not blank, and gives its time.
    pub(crate) fn next(&mut self) -> Result<Option<Time>> {
        let (table, width) = (self.table, self.table.names.len());
        loop {
            match &mut self.source {
                Source::Sorted(sorted) => {
                    self.next += 1;
                    return Ok(sorted.order.get(self.next - 1).map(|&(time, ..)| time));
                }
                Source::Stream(batches) if self.next == self.batch.len() => {
                    let Some(batch) = batches.next()? else { return Ok(None) };
                    let done = std::mem::replace(&mut self.batch, batch);
                    self.kept.iter_mut().zip([done]).for_each(|(kept, done)| kept.push(done));
                    self.next = 0;
                }
                Source::Stream(_) => {}
            }
            let row = self.batch.row(self.next, self.time);
            self.next += 1;
            let filled = |from: usize| (from..row.len()).any(|column| !row.cell(column).is_empty());
            if !filled(0) || row.offset == table.header_offset && table.syntax != Syntax::JsonLines {
                continue;
            } else if row.len() < width || filled(width) {
                let cause = format!("the row has {} cells, but the header has {width}", row.len());
                return Err(table.cell_error(&row, row.len().min(width), cause));
            }
            let time = row.cell(table.time_column);
            if time != self.last_time || time.is_empty() {
                time.clone_into(&mut self.last_time);
                let parsed = table.dialect.time_unit.time(time, &mut self.numbers);
                self.time = parsed.map_err(|cause| table.cell_error(&row, table.time_column, cause))?;
            }
            return Ok(Some(self.time));
        }
    }
}
