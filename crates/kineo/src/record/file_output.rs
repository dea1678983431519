//! Writes a recorder's blocks and notes to its file, and retries when the writer fails or falls behind.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use kineo_delta::Frame;

use super::note_log::NoteLog;
use super::note_tracker::NoteTracker;
use crate::file::notes::{Part, longest_impersonal};
use crate::file::{BlockPolicy, BlockWriter, FileSink, SchemaRecord, Span, Stream};
use crate::{Config, Result, Schema};

/// Notes that change at every tick are written only at this interval, in microseconds, and whenever a block opens.
const NOTES_INTERVAL: i64 = 1_000_000;
/// Every file keeps room for a record of each part of the notes, except the chapters.
const USUAL_PARTS: usize = Part::ALL.len() - 1;
/// The records that are reserved for closing any file: those parts, and a last list of impersonal fields.
const CLOSING_RECORDS: usize = USUAL_PARTS + 1;
/// The structure is written twice.
const STRUCTURE_RECORDS: usize = 2;

pub(super) type Attachments = BTreeMap<String, Arc<[u8]>>;

#[derive(Debug)]
pub(super) struct FileOutput<W> {
    blocks: BlockWriter<FileSink<W>>,
    /// The most frames that one tick can commit. Each may take a record.
    frames_per_tick: usize,
    has_chapters: bool,
    late_event_limit: i64,
    /// The time of the file's first tick.
    started: Option<i64>,
    log: NoteLog,
    notes_written_at: Option<i64>,
    /// The last write failed, and that has been reported.
    is_failing: bool,
}

/// A file that takes no more blocks, and still needs its final notes.
pub(super) struct ClosingFile<W> {
    sink: FileSink<W>,
    log: NoteLog,
}

impl<W: Write> ClosingFile<W> {
    pub(super) fn finish(mut self, notes: &NoteTracker) -> Result<W> {
        self.log.write_whole(&mut self.sink, notes)?;
        self.sink.finish()
    }
}

/// Starts a file whose span begins at `from`, and checks that the limits leave room to close it.
fn open<W: Write>(writer: W, config: &Config, from: Option<i64>) -> Result<FileSink<W>> {
    let Config { schema, recording, limits, .. } = config;
    let schema_record = SchemaRecord { schema: Arc::clone(schema), span: Span { from, to: None } };
    let sink = FileSink::new(writer, &schema_record, recording.compression, limits, recording.backlog_bytes)?;

    sink.check_room(CLOSING_RECORDS)?;
    limits.check_body(longest_impersonal(schema), || "the schema".into())?;
    Ok(sink)
}

impl<W: Write> FileOutput<W> {
    pub(super) fn new(writer: W, config: &Config) -> Result<Self> {
        let mut sink = open(writer, config, None)?;
        let codec = sink.use_threads(config.recording.usable_threads(), config.recording.codec);
        sink.try_flush()?;

        // Unlike those of the window, the blocks of a file have no target size.
        let block_bytes = u64::MAX;
        let policy = BlockPolicy::new(codec, config.recording.block_length, block_bytes, &config.limits);
        let policy = policy.restarting_after(config.recording.restart_length().unwrap_or(0));
        Ok(FileOutput {
            blocks: BlockWriter::new(sink, &config.schema, policy),
            frames_per_tick: config.schema.tracks.iter().map(|track| 1 + usize::from(track.watches_every_tick())).sum(),
            has_chapters: false,
            late_event_limit: config.recording.late_event_limit,
            started: None,
            log: NoteLog::for_first_file(),
            notes_written_at: None,
            is_failing: false,
        })
    }

    /// Checks that `records` more records fit, with room left to commit the current tick and to close the file.
    #[inline]
    pub(super) fn check_room(&self, records: usize) -> Result<()> {
        let closing = CLOSING_RECORDS + usize::from(self.has_chapters);
        self.blocks.sink.check_room(self.blocks.open_blocks() + self.frames_per_tick + closing + records)
    }

    /// Keeps room for a record of chapters from now on.
    pub(super) fn reserve_chapters(&mut self) -> Result<()> {
        if !self.has_chapters {
            self.check_room(1)?;
            self.has_chapters = true;
        }
        Ok(())
    }

    /// `records` is how many more the caller needs afterwards.
    pub(super) fn write_structure(&mut self, schema: &Schema, records: usize) -> Result<()> {
        self.check_room(STRUCTURE_RECORDS + records)?;
        self.blocks.sink.push_structure(schema)
    }

    pub(super) fn push(&mut self, stream: Stream, frame: &Frame) -> Result<()> {
        self.blocks.push(stream, frame)
    }

    #[inline]
    pub(super) fn write_impersonal(&mut self, notes: &NoteTracker) -> Result<()> {
        self.log.write_impersonal(&mut self.blocks.sink, notes)
    }

    pub(super) fn attach(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.check_room(1)?;
        self.blocks.sink.attachment(name, bytes)
    }

    /// Returns the time after which a label must have ended to belong in this file.
    pub(super) fn labels_ended_after(&self) -> i64 {
        self.log.ended_after()
    }

    /// Advances the clock to `now`, and writes whatever is due.
    pub(super) fn advance(&mut self, now: i64, notes: &mut NoteTracker) -> Result<()> {
        self.started.get_or_insert(now);
        if self.blocks.advance_clock(now) {
            // Events that are held back are lost in a crash, so that is done only in a game that has late ones.
            let holds_events = self.blocks.has_had_late_event() && self.check_room(1).is_ok();
            self.write_blocks(holds_events.then(|| now - self.late_event_limit))?;
        }
        if self.are_notes_due(now) && self.log.has_changes(notes) {
            self.write_changes(notes)?;
            self.notes_written_at = Some(now);
        }

        self.write_backlog()?;
        match self.blocks.sink.take_drop_error() {
            Some(dropped) => Err(dropped.into()),
            None => Ok(()),
        }
    }

    fn write_blocks(&mut self, held_after: Option<i64>) -> Result<()> {
        let has_room_for_parts = self.check_room(self.blocks.open_blocks()).is_ok();
        self.blocks.write(held_after, has_room_for_parts)
    }

    fn are_notes_due(&self, now: i64) -> bool {
        let is_between_blocks = self.blocks.is_empty();
        is_between_blocks || self.notes_written_at.is_none_or(|then| now - then >= NOTES_INTERVAL)
    }

    /// Offers any unwritten bytes to the writer. Of several failures in a row, only the first is returned.
    fn write_backlog(&mut self) -> Result<()> {
        if self.blocks.sink.backlog() == 0 {
            return Ok(());
        }

        let was_failing = self.is_failing;
        let outcome = self.blocks.sink.try_flush();
        self.is_failing = outcome.is_err();
        if !was_failing {
            outcome?;
        }
        Ok(())
    }

    /// Returns whether there is room for one more record of each part of the notes.
    fn has_room_for_notes(&self) -> bool {
        self.check_room(USUAL_PARTS + usize::from(self.has_chapters)).is_ok()
    }

    fn write_changes(&mut self, notes: &mut NoteTracker) -> Result<()> {
        if !self.has_room_for_notes() {
            self.log.fall_behind(notes);
            return Ok(());
        }
        self.log.write_changes(&mut self.blocks.sink, notes)
    }

    /// Writes the open blocks, and waits until the writer has accepted everything.
    pub(super) fn flush(&mut self, notes: &mut NoteTracker) -> Result<()> {
        self.blocks.sink.flush_blocking()?;
        self.is_failing = false;

        self.write_blocks(None)?;
        self.blocks.sink.wait_for_workers()?;
        self.write_changes(notes)?;
        self.blocks.sink.flush_blocking()?;
        Ok(())
    }

    /// Returns whether it is time to roll over. A file is never full in its first tick.
    pub(super) fn is_full(&self, config: &Config, now: i64) -> bool {
        let size = self.blocks.sink.size() + self.blocks.open_size();
        let age = self.started.map_or(0, |started| now - started);

        let is_long_enough = config.recording.roll_length.is_some_and(|length| age >= length);
        let is_large_enough = config.recording.roll_bytes.is_some_and(|bytes| size >= bytes);
        let is_short_of_records = self.blocks.sink.is_half_full() || !self.has_room_for_notes();
        age > 0 && (is_long_enough || is_large_enough || is_short_of_records)
    }

    /// Switches to a new file in the tick at `now`, and returns the old file. The new file's span begins at `from`.
    ///
    /// Its notes wait for the next tick, so that the game can first remove the players who have left.
    pub(super) fn roll_over(
        &mut self,
        writer: W,
        config: &Config,
        from: Option<i64>,
        now: Option<i64>,
        attachments: &Attachments,
    ) -> Result<ClosingFile<W>> {
        let mut new_sink = open(writer, config, from)?;
        new_sink.use_threads(config.recording.usable_threads(), config.recording.codec);
        for (name, bytes) in attachments {
            new_sink.attachment(name, bytes)?;
        }

        self.blocks.sink.stop_dropping();
        let old_sink = self.blocks.replace_sink(new_sink)?;
        let new_log = NoteLog::for_next_file(now.unwrap_or(i64::MIN));
        let old_log = std::mem::replace(&mut self.log, new_log);

        self.started = now;
        self.notes_written_at = None;
        self.is_failing = false;
        Ok(ClosingFile { sink: old_sink, log: old_log })
    }

    pub(super) fn finish(mut self, notes: &NoteTracker) -> Result<W> {
        self.blocks.sink.stop_dropping();
        self.blocks.close()?;
        let file = ClosingFile { sink: self.blocks.sink, log: self.log };
        file.finish(notes)
    }
}
