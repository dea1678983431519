//! Frames into blocks, and when to close them.
//!
//! All streams close together. So a crash loses the same span of each, and a reader that follows the file never finds
//! one stream ahead of another.

use std::sync::Arc;

use kineo_delta::{Encoder, Frame, LONGEST_SPAN, Shape};

use super::{Head, Stream};
use crate::limits::block_cells;
use crate::{Codec, Error, Limits, Result, Schema};

/// A large world's block closes at this many cells, which a seek decodes in a few tens of milliseconds.
const QUICK_CELLS: u64 = 1 << 20;
/// But its first frame costs several times the others, so it gets at least this many.
const FEWEST_FRAMES: u64 = 32;
/// A player decodes a block of events whole.
const MOST_EVENTS: u64 = 1 << 14;
/// A step longer than this, and ten times the last, is a pause. It does not use up a block's time.
const PAUSE: i64 = 1_000_000;

/// Where closed blocks go.
pub(crate) trait BlockSink {
    fn store(&mut self, head: Head, payload: &[u8]) -> Result<()>;
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Policy {
    codec: Codec,
    length: i64,
    bytes: u64,
    /// A block that has reached one of these closes at the next tick, with the others.
    cells: u64,
    blob_bytes: u64,
    /// A block closes at once rather than pass one of these.
    most_cells: u64,
    most_plain_bytes: u64,
}

impl Policy {
    /// Blocks of `length` microseconds, or fewer if they reach `bytes` or near the limits. The limits are judged by
    /// what goes in, so that both codecs close their blocks at the same frames.
    pub(crate) fn new(codec: Codec, length: i64, bytes: u64, limits: &Limits) -> Self {
        Policy {
            codec,
            length,
            bytes,
            cells: (limits.block_cells / 2).min(limits.record_bytes / 12),
            blob_bytes: limits.record_bytes / 8,
            most_cells: limits.most_block_cells(),
            most_plain_bytes: limits.of_file().safe_body_bytes(),
        }
    }
}

/// What some frames count for.
#[derive(Debug, Clone, Copy, Default)]
struct Load {
    cells: u64,
    blob_bytes: u64,
    most_plain_bytes: u64,
}

impl Load {
    fn with(self, shape: &Shape, frame: &Frame) -> Load {
        let rows = frame.ids.len() as u64;
        let blob_bytes = frame.blobs.size() as u64;
        Load {
            cells: self.cells + block_cells(shape, 1, rows),
            blob_bytes: self.blob_bytes + blob_bytes,
            most_plain_bytes: self.most_plain_bytes + shape.most_plain_bytes(rows, blob_bytes),
        }
    }
}

#[derive(Debug, Default)]
struct Open {
    /// Made on first use: a predictive one holds a model.
    encoder: Option<Encoder>,
    sequence: u64,
    after_loss: bool,
    load: Load,
}

#[derive(Debug)]
pub(crate) struct BlockWriter<S> {
    pub(crate) sink: S,
    schema: Arc<Schema>,
    policy: Policy,
    streams: Vec<Open>,
    payload: Vec<u8>,
    /// How much time the open blocks have used up; `None` while they are all empty.
    age: Option<i64>,
    /// How many streams have frames in their open block.
    open_blocks: usize,
    full: bool,
    now: Option<i64>,
    last_step: Option<i64>,
}

impl<S: BlockSink> BlockWriter<S> {
    pub(crate) fn new(sink: S, schema: &Arc<Schema>, policy: Policy) -> Self {
        let streams = Stream::all(schema).map(|_| Open::default()).collect();
        BlockWriter {
            sink,
            schema: Arc::clone(schema),
            policy,
            streams,
            payload: Vec::new(),
            age: None,
            open_blocks: 0,
            full: false,
            now: None,
            last_step: None,
        }
    }

    /// Moves the clock on, and closes the blocks if they are due.
    pub(crate) fn advance(&mut self, now: i64) -> Result<()> {
        let step = self.now.replace(now).map_or(0, |before| now - before);
        if step == 0 {
            return Ok(());
        }
        let usual = self.last_step.replace(step).unwrap_or(step);
        self.age = self.age.map(|age| age + if step > PAUSE.max(10 * usual) { usual } else { step });
        let due = self.full || self.age.is_some_and(|age| age >= self.policy.length);
        if due { self.close() } else { Ok(()) }
    }

    pub(crate) fn push(&mut self, stream: Stream, frame: &Frame) -> Result<()> {
        if self.must_close_before(stream, frame) {
            self.close()?;
        }
        let (shape, open) = (stream.shape(&self.schema), &mut self.streams[stream.0]);
        let encoder = open.encoder.get_or_insert_with(|| Encoder::new(self.policy.codec, shape));
        encoder.push(frame).map_err(|error| Error::Usage(format!("{}: {error}", stream.describe(&self.schema))))?;
        self.age.get_or_insert(0);

        let frames = encoder.summary().frames;
        self.open_blocks += usize::from(frames == 1);
        open.load = open.load.with(shape, frame);
        self.full |= encoder.size() as u64 >= self.policy.bytes
            || open.load.cells >= self.policy.cells
            || open.load.cells >= QUICK_CELLS && frames >= FEWEST_FRAMES
            || open.load.blob_bytes >= self.policy.blob_bytes
            || stream == Stream::EVENTS && frames >= MOST_EVENTS;
        Ok(())
    }

    fn must_close_before(&self, stream: Stream, frame: &Frame) -> bool {
        let open = &self.streams[stream.0];
        let Some(summary) = open.encoder.as_ref().map(Encoder::summary).filter(|summary| summary.frames > 0) else {
            return false;
        };
        let load = open.load.with(stream.shape(&self.schema), frame);
        let is_too_large = load.cells > self.policy.most_cells || load.most_plain_bytes > self.policy.most_plain_bytes;
        let is_too_long = frame.time - summary.start > LONGEST_SPAN;
        // One tick may hold any number of events, so they cannot wait for the next.
        is_too_large || is_too_long || self.full && stream == Stream::EVENTS
    }

    /// Says that frames are missing before the next one of `stream`.
    pub(crate) fn mark_loss(&mut self, stream: Stream) -> Result<()> {
        self.close()?;
        self.streams[stream.0].after_loss = true;
        Ok(())
    }

    pub(crate) fn close(&mut self) -> Result<()> {
        for stream in Stream::all(&self.schema) {
            let mut payload = std::mem::take(&mut self.payload);
            if let Some(head) = self.peek(stream, &mut payload) {
                self.sink.store(head, &payload)?;
                let open = &mut self.streams[stream.0];
                open.encoder.iter_mut().for_each(Encoder::reset);
                open.sequence += 1;
                open.after_loss = false;
                open.load = Load::default();
                self.open_blocks -= 1;
            }
            self.payload = payload;
        }
        (self.age, self.full) = (None, false);
        Ok(())
    }

    /// The open block of `stream` as it would be if it closed now, unless it is empty.
    pub(crate) fn peek(&self, stream: Stream, payload: &mut Vec<u8>) -> Option<Head> {
        let Open { encoder, sequence, after_loss, .. } = &self.streams[stream.0];
        let encoder = encoder.as_ref().filter(|encoder| encoder.summary().frames > 0)?;
        payload.clear();
        encoder.payload(payload);
        Some(Head {
            stream,
            sequence: *sequence,
            codec: self.policy.codec,
            after_loss: *after_loss,
            summary: encoder.summary(),
        })
    }

    /// Bytes in the open blocks.
    pub(crate) fn open_size(&self) -> u64 {
        self.streams.iter().filter_map(|open| open.encoder.as_ref()).map(|encoder| encoder.size() as u64).sum()
    }

    pub(crate) fn open_blocks(&self) -> usize {
        self.open_blocks
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.age.is_none()
    }

    /// Closes the open blocks, and starts on another sink with the same memory. Gives the old one.
    pub(crate) fn move_to(&mut self, sink: S) -> Result<S> {
        self.close()?;
        self.streams.iter_mut().for_each(|open| open.sequence = 0);
        Ok(std::mem::replace(&mut self.sink, sink))
    }
}
