//! One pass over a table's rows.

use kineo::Time;

use super::Table;
use super::batch::{Batch, Row};
use super::batches::Batches;
use super::header::Syntax;
use super::numbers::Numbers;
use super::time::Clock;
use crate::Result;
use crate::error::{over_limit, quoted};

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
    /// How the first row's time was written.
    pub(super) clock: Option<Clock>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(table: &'a Table, source: Source<'a>) -> Self {
        let (batch, numbers) = (Batch::default(), table.numbers.clone());
        Rows {
            table,
            source,
            batch,
            kept: None,
            next: 0,
            time: Time::default(),
            numbers,
            last_time: String::new(),
            clock: None,
        }
    }

    /// Loads the rest of a stream. Rows of one time keep their order.
    pub(super) fn sort(mut self) -> Result<Sorted> {
        let (mut order, mut counted, mut bytes, most) = (Vec::new(), 0, 0, self.table.dialect.limits.buffer_bytes);
        let size = self.table.input.size();
        self.kept = Some(Vec::new());
        while let Some(time) = self.next()? {
            let kept = self.kept.as_deref().unwrap_or_default();
            bytes += kept[counted..].iter().map(Batch::footprint).sum::<usize>();
            counted = kept.len();
            order.push((time, counted, self.next - 1));
            if size.max((bytes + size_of_val(&order[..])) as u64) > most {
                return Err(self.table.error(over_limit(
                    "the rows are not in order of time, and sorting them",
                    "buffer_bytes",
                    most,
                )));
            }
        }
        order.sort_unstable();
        Ok(Sorted { batches: self.kept.into_iter().flatten().chain([self.batch]).collect(), order })
    }

    /// The row that [`next`](Self::next) last moved to, and the state for reading its numbers.
    #[inline]
    pub(crate) fn current(&mut self) -> (Row<'_>, &mut Numbers) {
        let row = match &self.source {
            Source::Stream(_) => self.batch.row(self.next - 1, self.table.since_origin(self.time)),
            Source::Sorted(Sorted { batches, order }) => {
                let (time, batch, index) = order[self.next - 1];
                batches[batch].row(index, self.table.since_origin(time))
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
                    return Ok(sorted.order.get(self.next - 1).map(|&(time, ..)| table.since_origin(time)));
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
            let Some(time_column) = table.time_column else { return Ok(Some(self.time)) };
            let time = row.cell(time_column);
            if time != self.last_time || time.is_empty() {
                time.clone_into(&mut self.last_time);
                let parsed = table.dialect.time_unit.time(time, &mut self.numbers);
                let (clock, parsed) = parsed.map_err(|cause| table.cell_error(&row, time_column, cause))?;
                let usual = *self.clock.get_or_insert(clock);
                if clock != usual {
                    let cause = format!(
                        "{} cannot be set against the times above, which are {}",
                        quoted(time),
                        usual.describe()
                    );
                    return Err(table.cell_error(&row, time_column, cause));
                }
                self.time = parsed;
            }
            return Ok(Some(table.since_origin(self.time)));
        }
    }
}
