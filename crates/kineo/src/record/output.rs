//! The file that a recorder writes: its blocks, its notes as they change, and what to do when the output lags.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use kineo_delta::Frame;

use super::keeper::NoteKeeper;
use super::note_log::NoteLog;
use crate::file::notes::{Part, longest_impersonal};
use crate::file::{BlockWriter, FileSink, Header, Policy, Span, Stream};
use crate::{Config, Result};

/// Notes that change on every tick are written no more often than this, besides when a block opens.
const NOTES_INTERVAL: i64 = 1_000_000;
/// The records that are kept free for the end: the notes in full, and a last list of impersonal fields.
const CLOSING_RECORDS: usize = Part::ALL.len() + 1;

pub(super) type Attachments = BTreeMap<String, Arc<[u8]>>;

#[derive(Debug)]
pub(super) struct Output<W> {
    blocks: BlockWriter<FileSink<W>>,
    tracks: usize,
    /// The time of the file's first tick.
    started: Option<i64>,
    log: NoteLog,
    notes_written_at: Option<i64>,
    /// The last write failed, and that has been reported.
    failing: bool,
}

/// A file that a recorder has left, and that is not yet finished.
pub(super) struct Retired<W> {
    sink: FileSink<W>,
    log: NoteLog,
}

impl<W: Write> Retired<W> {
    pub(super) fn finish(mut self, notes: &NoteKeeper) -> Result<W> {
        self.log.write_whole(&mut self.sink, notes)?;
        self.sink.finish()
    }
}

fn open<W: Write>(writer: W, config: &Config, from: Option<i64>) -> Result<FileSink<W>> {
    let Config { schema, recording, limits, .. } = config;
    let header = Header { schema: Arc::clone(schema), span: Span { from, to: None } };
    let sink = FileSink::new(writer, &header, recording.compression, limits, recording.backlog_bytes)?;
    sink.check_room(CLOSING_RECORDS)?;
    limits.check_body(longest_impersonal(schema), || "the schema".into())?;
    Ok(sink)
}

impl<W: Write> Output<W> {
    pub(super) fn new(writer: W, config: &Config) -> Result<Self> {
        let mut sink = open(writer, config, None)?;
        let codec = sink.use_threads(config.recording.threads, config.recording.codec);
        sink.offer()?;
        let policy = Policy::new(codec, config.recording.block_length, u64::MAX, &config.limits);
        Ok(Output {
            blocks: BlockWriter::new(sink, &config.schema, policy),
            tracks: config.schema.tracks.len(),
            started: None,
            log: NoteLog::for_first_file(),
            notes_written_at: None,
            failing: false,
        })
    }

    /// Checks that so many records fit, and that the current tick can then still commit, and the file close.
    #[inline]
    pub(super) fn check_room(&self, records: usize) -> Result<()> {
        let reserved = self.blocks.open_blocks() + self.tracks + CLOSING_RECORDS;
        self.blocks.sink.check_room(reserved + records)
    }

    pub(super) fn push(&mut self, stream: Stream, frame: &Frame) -> Result<()> {
        self.blocks.push(stream, frame)
    }

    #[inline]
    pub(super) fn write_impersonal(&mut self, notes: &NoteKeeper) -> Result<()> {
        self.log.write_impersonal(&mut self.blocks.sink, notes)
    }

    pub(super) fn attach(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.check_room(1)?;
        self.blocks.sink.attachment(name, bytes)
    }

    /// Labels that ended at or before this time are not this file's.
    pub(super) fn labels_ended_after(&self) -> i64 {
        self.log.ended_after()
    }

    /// Moves the clock on, and writes whatever is due.
    pub(super) fn advance(&mut self, now: i64, notes: &mut NoteKeeper) -> Result<()> {
        self.started.get_or_insert(now);
        self.blocks.advance(now)?;
        let are_notes_due =
            self.blocks.is_empty() || self.notes_written_at.is_none_or(|then| now - then >= NOTES_INTERVAL);
        if are_notes_due && self.log.has_changes(notes) {
            self.write_changes(notes)?;
            self.notes_written_at = Some(now);
        }
        let sink = &mut self.blocks.sink;
        if sink.backlog() > 0 {
            let offered = sink.offer();
            let was_failing = std::mem::replace(&mut self.failing, offered.is_err());
            if !was_failing {
                offered?;
            }
        }
        sink.take_dropped().map_or(Ok(()), |dropped| Err(dropped.into()))
    }

    fn write_changes(&mut self, notes: &mut NoteKeeper) -> Result<()> {
        if self.check_room(Part::ALL.len()).is_err() {
            self.log.fall_behind(notes);
            return Ok(());
        }
        self.log.write_changes(&mut self.blocks.sink, notes)
    }

    /// Closes the open blocks, and waits until the output has taken everything.
    pub(super) fn flush(&mut self, notes: &mut NoteKeeper) -> Result<()> {
        self.blocks.sink.drain()?;
        self.failing = false;
        self.blocks.close()?;
        self.blocks.sink.settle()?;
        self.write_changes(notes)?;
        Ok(self.blocks.sink.drain()?)
    }

    pub(super) fn is_full(&self, config: &Config, now: i64) -> bool {
        let size = self.blocks.sink.size() + self.blocks.open_size();
        let age = self.started.map_or(0, |started| now - started);
        let reached = config.recording.roll_length.is_some_and(|length| age >= length)
            || config.recording.roll_bytes.is_some_and(|bytes| size >= bytes);
        let is_crowded = self.blocks.sink.is_crowded() || self.check_room(Part::ALL.len()).is_err();
        age > 0 && (reached || is_crowded)
    }

    /// Carries on, in the tick at `now`, in a new file that shows from `from` on. Its notes wait for the next tick, so
    /// that the game can first remove the players who have left.
    pub(super) fn roll(
        &mut self,
        writer: W,
        config: &Config,
        from: Option<i64>,
        now: Option<i64>,
        attachments: &Attachments,
    ) -> Result<Retired<W>> {
        let mut sink = open(writer, config, from)?;
        sink.use_threads(config.recording.threads, config.recording.codec);
        attachments.iter().try_for_each(|(name, bytes)| sink.attachment(name, bytes))?;
        self.blocks.sink.stop_dropping();
        let sink = self.blocks.move_to(sink)?;
        let log = std::mem::replace(&mut self.log, NoteLog::for_next_file(now.unwrap_or(i64::MIN)));
        self.started = now;
        self.notes_written_at = None;
        self.failing = false;
        Ok(Retired { sink, log })
    }

    pub(super) fn finish(mut self, notes: &NoteKeeper) -> Result<W> {
        self.blocks.sink.stop_dropping();
        self.blocks.close()?;
        Retired { sink: self.blocks.sink, log: self.log }.finish(notes)
    }
}
