//! Building a replay's [`Contents`] from the list of a file's records.

use std::sync::Arc;

use kineo_wire::varint::Reader;
use kineo_wire::{Entry, Listing};

use super::contents::{Attachment, Contents};
use super::parts::Part;
use super::stored::{Fetched, Stored};
use crate::file::{Block, Body, Form, Head, PartHead, SchemaRecord, Stream, kind};
use crate::limits::block_cells;
use crate::notes::Notes;
use crate::{Damage, Error, Limits, Replay, Result};

/// A file holds its schema twice, in case one copy is damaged.
const SCHEMA_COPIES: usize = 2;

/// The head of a record that has a serial number.
struct NumberedHead<'a> {
    serial: u64,
    /// Only an attachment has a name.
    name: &'a str,
}

impl<'a> NumberedHead<'a> {
    fn parse(entry: &'a Entry) -> Option<Self> {
        let mut reader = Reader::new(&entry.head);
        let serial = reader.unsigned()?;
        let name = str::from_utf8(reader.rest()).ok()?;
        Some(NumberedHead { serial, name })
    }
}

pub(super) fn open(stored: Stored, limits: &Limits) -> Result<Replay> {
    let listing = stored.list()?;
    let SchemaRecord { schema, span } = read_schema_record(&stored, &listing, limits)?;

    let mut contents = Contents::new(schema, limits.clone());
    contents.stored = Some(Arc::new(stored));
    let mut notes = Notes::default();
    contents.extend(listing, &mut notes)?;
    Ok(Replay { contents: Arc::new(contents), span, notes, threads: 1 })
}

fn read_schema_record(stored: &Stored, listing: &Listing, limits: &Limits) -> Result<SchemaRecord> {
    let mut cause = "it is missing, so the file is cut short or badly damaged".to_string();
    let copies = listing.entries.iter().filter(|entry| entry.kind == kind::SCHEMA);
    for entry in copies.take(SCHEMA_COPIES) {
        match stored.fetch_entry(entry)? {
            Fetched::Intact(record) => match SchemaRecord::parse(&record.body, limits)? {
                Some(schema_record) => return Ok(schema_record),
                None => cause = format!("byte {}: it is malformed, or from a later release", entry.place.offset),
            },
            Fetched::Lost(damage) => cause = damage,
        }
    }
    Err(Error::Unreadable(format!("the schema cannot be read: {cause}")))
}

fn from_later_release(entry: &Entry, what: &str) -> Error {
    Error::Newer(format!("byte {}: {what} that this release does not know; update Kineo", entry.place.offset))
}

impl Contents {
    /// Adds the records in `listing`, and brings `notes` up to date with them.
    pub(super) fn extend(&mut self, listing: Listing, notes: &mut Notes) -> Result<()> {
        self.tail = (!listing.closed).then_some(listing.end);
        for place in listing.damage {
            let last_byte = place.offset + place.size - 1;
            self.report(Damage::other(format!("bytes {} to {last_byte} are damaged", place.offset)));
        }

        let mut numbered = Vec::new();
        for entry in listing.entries {
            match entry.kind {
                kind::BLOCK => self.add_block(&entry, Form::Whole)?,
                kind::LAST_PART => self.add_block(&entry, Form::InParts)?,
                kind::PART => self.add_part(&entry)?,
                kind::SCHEMA => {}
                known if kind::NUMBERED.contains(&known) => numbered.push(entry),
                other if other & kind::REQUIRED != 0 => return Err(from_later_release(&entry, "a required record")),
                _ => self.unknown_records.push(entry),
            }
        }

        for stream in Stream::all(&self.schema) {
            self.list_unfinished_blocks(stream)?;
            self.order_blocks(stream);
            if listing.closed {
                self.report_missing_end(stream);
            }
        }
        self.check_sizes(listing.end)?;

        self.add_numbered(numbered, notes)?;
        self.measure_extent();
        Ok(())
    }

    fn add_block(&mut self, entry: &Entry, form: Form) -> Result<()> {
        let head = Head::parse(&entry.head).filter(|head| head.stream.0 < self.streams.len());
        let Some(head) = head else { return Err(from_later_release(entry, "a sort of block")) };
        self.streams[head.stream.0].push(Block { head, body: Body::Stored(entry.place), form, after_missing: false });
        Ok(())
    }

    fn add_part(&mut self, entry: &Entry) -> Result<()> {
        let head = PartHead::parse(&entry.head).filter(|head| head.stream.0 < self.streams.len());
        let Some(head) = head else { return Err(from_later_release(entry, "a sort of block")) };
        self.parts[head.stream.0].push(Part { head, place: entry.place });
        Ok(())
    }

    /// Adds notes and attachments, in the order of their serial numbers.
    fn add_numbered(&mut self, mut entries: Vec<Entry>, notes: &mut Notes) -> Result<()> {
        entries.sort_by_cached_key(|entry| NumberedHead::parse(entry).map_or(0, |head| head.serial));
        self.read_structure(&entries)?;
        self.read_lateness(&entries)?;
        self.read_notes(&entries, notes)?;
        for entry in entries {
            match entry.kind {
                kind::ATTACHMENT => self.add_attachment(&entry),
                kind::ALL_LABELS | kind::NEW_LABELS => self.label_records.push(entry),
                _ => {}
            }
        }
        Ok(())
    }

    fn add_attachment(&mut self, entry: &Entry) {
        if let Some(head) = NumberedHead::parse(entry) {
            let attachment = Attachment { head: entry.head.clone(), body: Body::Stored(entry.place) };
            self.attachments.insert(head.name.into(), attachment);
        }
    }

    /// Sorts a stream's blocks, drops any that overlap an earlier one, and reports any that are missing.
    fn order_blocks(&mut self, stream: Stream) {
        let mut blocks = std::mem::take(&mut self.streams[stream.0]);
        blocks.sort_by_cached_key(|block| block.head.sequence);

        let mut previous: Option<Head> = None;
        let mut follows_unfinished = false;
        blocks.retain_mut(|block| {
            let sequence = block.head.sequence;
            if previous.is_some_and(|previous| overlaps(&previous, &block.head)) {
                let stream = stream.describe(&self.schema);
                self.report(Damage::other(format!("block {sequence} of {stream} overlaps another")));
                return false;
            }

            let expected = previous.map_or(0, |previous| previous.sequence + 1);
            block.after_missing = sequence != expected || follows_unfinished;
            follows_unfinished = block.form == Form::Unfinished;
            if block.after_missing {
                self.report(self.missing_before(block, previous));
            }
            previous = Some(block.head);
            true
        });

        blocks.shrink_to_fit();
        self.streams[stream.0] = blocks;
    }

    /// Checks the sizes that the blocks declare against the limits, so that a file is refused before any is decoded.
    fn check_sizes(&self, file_size: u64) -> Result<()> {
        let mut total_cells = 0_u64;
        for stream in Stream::all(&self.schema) {
            let shape = stream.shape(&self.schema);
            for (index, block) in self.streams[stream.0].iter().enumerate() {
                let summary = block.head.summary;
                let place = || self.describe_block(stream, index);

                let rows_per_frame = summary.rows.div_ceil(summary.frames);
                self.limits.check_rows(shape, rows_per_frame, place)?;

                let cells = block_cells(shape, summary.frames, summary.rows);
                self.limits.check_block_cells(cells, place)?;
                total_cells = total_cells.saturating_add(cells);
            }
        }
        self.limits.check_expansion(total_cells, file_size)
    }
}

/// Returns whether `next` repeats the sequence number of `previous`, or starts too early to follow it.
fn overlaps(previous: &Head, next: &Head) -> bool {
    // Events may share a time, and frames may not.
    let earliest_start = if next.stream == Stream::EVENTS { previous.summary.end } else { previous.summary.end + 1 };
    next.summary.start < earliest_start || next.sequence == previous.sequence
}
