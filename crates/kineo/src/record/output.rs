//! The file that a recorder writes: its blocks, its notes as they change, and what to do when the output lags.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::sync::Arc;

use crate::file::{BlockWriter, FileSink, Policy};
use crate::metadata::Notes;
use crate::schema::{Header, Span};
use crate::{Config, Metadata, Result};

/// Notes that change on every tick are written no more often than this, besides when a block opens.
const NOTES_INTERVAL: i64 = 1_000_000;

pub(super) type Attachments = BTreeMap<String, Arc<[u8]>>;

#[derive(Debug)]
pub(super) struct Output<W> {
    pub(super) blocks: BlockWriter<FileSink<W>>,
    /// The time of the file's first tick.
    pub(super) started: Option<i64>,
    /// The metadata as the file has it. A recorder that changes its own gets a copy.
    written_metadata: Arc<Metadata>,
    pub(super) changed_labels: BTreeSet<u64>,
    notes_written_at: Option<i64>,
    /// The last write failed, and that has been reported.
    failing: bool,
}

fn open<W: Write>(writer: W, config: &Config, from: Option<i64>) -> Result<FileSink<W>> {
    let header = Header { schema: Arc::clone(&config.schema), span: Span { from, to: None } };
    FileSink::new(writer, &header, config.recording.compression, &config.limits, config.recording.backlog_bytes)
}

impl<W: Write> Output<W> {
    pub(super) fn new(writer: W, config: &Config) -> Result<Self> {
        let mut sink = open(writer, config, None)?;
        let codec = sink.use_threads(config.recording.threads, config.recording.codec);
        sink.offer()?;
        let policy = Policy::new(codec, config.recording.block_length, u64::MAX, &config.limits);
        Ok(Output {
            blocks: BlockWriter::new(sink, &config.schema, policy),
            started: None,
            written_metadata: Arc::default(),
            changed_labels: BTreeSet::new(),
            notes_written_at: None,
            failing: false,
        })
    }

    /// Moves the clock on, and writes whatever is due.
    pub(super) fn advance(&mut self, now: i64, notes: &Notes) -> Result<()> {
        self.started.get_or_insert(now);
        self.blocks.advance(now)?;
        if (self.blocks.is_empty() || self.notes_written_at.is_none_or(|then| now - then >= NOTES_INTERVAL))
            && self.write_changes(notes)?
        {
            self.notes_written_at = Some(now);
        }
        let sink = &mut self.blocks.shelf;
        if sink.backlog() > 0 {
            let offered = sink.offer();
            if !std::mem::replace(&mut self.failing, offered.is_err()) {
                offered?;
            }
        }
        sink.take_dropped().map_or(Ok(()), |dropped| Err(dropped.into()))
    }

    /// Gives whether there were any.
    fn write_changes(&mut self, Notes { metadata, labels }: &Notes) -> Result<bool> {
        let mut changed = !self.changed_labels.is_empty();
        if !Arc::ptr_eq(&self.written_metadata, metadata) {
            let written = std::mem::replace(&mut self.written_metadata, Arc::clone(metadata));
            if written != *metadata {
                changed = true;
                self.blocks.shelf.metadata(metadata)?;
            }
        }
        if !self.changed_labels.is_empty() {
            let ids = std::mem::take(&mut self.changed_labels);
            self.blocks.shelf.new_labels(ids.into_iter().map(|id| (id, labels.get(&id))))?;
        }
        Ok(changed)
    }

    /// Closes the open blocks, and waits until the output has taken everything.
    pub(super) fn flush(&mut self, notes: &Notes) -> Result<()> {
        self.blocks.shelf.drain()?;
        self.blocks.close()?;
        self.blocks.shelf.settle()?;
        self.write_changes(notes)?;
        Ok(self.blocks.shelf.drain()?)
    }

    pub(super) fn is_full(&self, config: &Config, now: i64) -> bool {
        let size = self.blocks.shelf.size() + self.blocks.open_size();
        let age = self.started.map_or(0, |started| now - started);
        let reached = config.recording.roll_length.is_some_and(|length| age >= length)
            || config.recording.roll_bytes.is_some_and(|bytes| size >= bytes);
        age > 0 && (reached || self.blocks.shelf.is_crowded())
    }

    /// Carries on in a new file that shows from `from` on. Gives the old one, not yet finished.
    pub(super) fn roll(
        &mut self,
        writer: W,
        config: &Config,
        from: Option<i64>,
        notes: &Notes,
        attachments: &Attachments,
    ) -> Result<FileSink<W>> {
        let mut sink = open(writer, config, from)?;
        sink.use_threads(config.recording.threads, config.recording.codec);
        sink.notes(notes)?;
        attachments.iter().try_for_each(|(name, bytes)| sink.attachment(name, bytes))?;
        self.write_changes(notes)?;
        self.blocks.shelf.stop_dropping();
        self.failing = false;
        self.blocks.move_to(sink)
    }

    pub(super) fn finish(mut self, notes: &Notes) -> Result<W> {
        self.blocks.shelf.stop_dropping();
        self.blocks.close()?;
        // What is not empty is written in full. What has become empty must say so.
        if *notes.metadata != Metadata::default() {
            self.written_metadata = Arc::clone(&notes.metadata);
        }
        if !notes.labels.is_empty() {
            self.changed_labels.clear();
        }
        self.write_changes(notes)?;
        self.blocks.shelf.finish(notes)
    }
}
