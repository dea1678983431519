//! Encodes frames into blocks, and decides when to close them.
//!
//! All streams write their blocks together, whole or in [parts](super::part). A crash therefore loses the same span of each stream, and a reader that
//! follows the file never finds one stream ahead of another.

mod late;
mod policy;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use kineo_delta::{Encoder, Frame, LONGEST_SPAN};

use late::EventOrder;
pub(crate) use policy::BlockPolicy;
use policy::BlockSize;

use super::{Head, Parts, Stream};
use crate::time::MICROS_PER_SECOND;
use crate::{Error, Result, Schema};

/// A block of events is full at this many, because a player decodes it all at once.
const MOST_EVENTS: u64 = 1 << 14;

/// A step of the clock is a pause if it is longer than this, and over [`PAUSE_RATIO`] times the step before it.
const PAUSE_MICROS: i64 = MICROS_PER_SECOND;
const PAUSE_RATIO: i64 = 10;

/// Where closed blocks go.
pub(crate) trait BlockSink {
    fn store(&mut self, head: Head, payload: &[u8]) -> Result<()>;

    /// Stores what an open block has gained since its `earlier` parts, and adds that to them. Returns `false` if the
    /// block must close instead.
    fn store_part(&mut self, _head: Head, _payload: &[u8], _earlier: &mut Parts) -> Result<bool> {
        Ok(false)
    }

    /// Stores a block that has closed, and has had `earlier` parts.
    fn store_last_part(&mut self, head: Head, payload: &[u8], _earlier: &Parts) -> Result<()> {
        self.store(head, payload)
    }

    /// Notes that an event may be stored this long after its own time.
    fn allow_lateness(&mut self, micros: u64) -> Result<()>;
}

/// The block that one stream is filling.
#[derive(Debug, Default)]
struct OpenBlock {
    /// Created on first use, because a predictive encoder holds a model.
    encoder: Option<Encoder>,
    sequence: u64,
    after_loss: bool,
    size: BlockSize,
    /// What has been written of it so far.
    written: Parts,
}

impl OpenBlock {
    /// Returns the encoder, unless the block is empty.
    #[inline]
    fn encoder_with_frames(&self) -> Option<&Encoder> {
        self.encoder.as_ref().filter(|encoder| encoder.summary().frames > 0)
    }

    /// Starts the stream's next block, and keeps the encoder's memory.
    fn start_next(&mut self) {
        if let Some(encoder) = &mut self.encoder {
            encoder.reset();
        }
        self.sequence += 1;
        self.after_loss = false;
        self.size = BlockSize::default();
        self.written.clear();
    }
}

/// Keeps one open block for each stream, and passes closed blocks to a sink.
#[derive(Debug)]
pub(crate) struct BlockWriter<S> {
    pub(crate) sink: S,
    schema: Arc<Schema>,
    policy: BlockPolicy,
    /// Indexed by stream.
    blocks: Vec<OpenBlock>,
    /// A buffer that is reused for each payload.
    payload: Vec<u8>,
    /// How long the oldest frame has waited to be written, leaving out pauses. It is `None` if no frame is waiting.
    age: Option<i64>,
    /// The sum of the ages at which the open blocks' parts were written.
    age_of_parts: i64,
    /// How many streams have frames in their open block.
    open_blocks: usize,
    /// Whether any block has reached a soft limit.
    is_full: bool,
    now: Option<i64>,
    previous_step: Option<i64>,
    event_order: EventOrder,
}

impl<S: BlockSink> BlockWriter<S> {
    pub(crate) fn new(sink: S, schema: &Arc<Schema>, policy: BlockPolicy) -> Self {
        let blocks = Stream::all(schema).map(|_| OpenBlock::default()).collect();
        BlockWriter {
            sink,
            schema: Arc::clone(schema),
            policy,
            blocks,
            payload: Vec::new(),
            age: None,
            age_of_parts: 0,
            open_blocks: 0,
            is_full: false,
            now: None,
            previous_step: None,
            event_order: EventOrder::default(),
        }
    }

    /// Advances the clock, and closes the blocks if they are old enough or one is full.
    pub(crate) fn advance(&mut self, now: i64) -> Result<()> {
        if self.advance_clock(now) { self.close() } else { Ok(()) }
    }

    /// Advances the clock, and returns whether it is time to [`write`](Self::write).
    #[inline]
    pub(crate) fn advance_clock(&mut self, now: i64) -> bool {
        let step = now - self.now.unwrap_or(now);
        self.now = Some(now);
        if step == 0 {
            return false;
        }

        // A pause counts as one ordinary step, so that it does not use up a block's time.
        let previous_step = self.previous_step.unwrap_or(step);
        self.previous_step = Some(step);
        let is_pause = step > PAUSE_MICROS && step > PAUSE_RATIO * previous_step;
        if let Some(age) = &mut self.age {
            *age += if is_pause { previous_step } else { step };
        }

        let is_old = |age| age >= self.policy.block_length || (self.age_of_parts > 0 && self.is_due_to_restart());
        self.is_full || self.age.is_some_and(is_old)
    }

    fn is_due_to_restart(&self) -> bool {
        self.age_of_parts + self.age.unwrap_or(0) >= self.policy.restart_length
    }

    /// Writes the frames that are waiting. The blocks stay open if they can, and the file `has_room` for their parts.
    ///
    /// Unless a block is full, the events after `held_after` go on waiting, so that a late event can still be stored
    /// before them.
    pub(crate) fn write(&mut self, held_after: Option<i64>, has_room: bool) -> Result<()> {
        let stay_open = has_room && !self.is_full && !self.is_due_to_restart();
        self.write_blocks(held_after.filter(|_| !self.is_full), stay_open)
    }

    /// Adds a frame to the open block of `stream`. If it does not fit, all the blocks close first.
    #[inline]
    pub(crate) fn push(&mut self, stream: Stream, frame: &Frame) -> Result<()> {
        if stream == Stream::EVENTS { self.push_event(frame) } else { self.push_in_order(stream, frame) }
    }

    fn push_in_order(&mut self, stream: Stream, frame: &Frame) -> Result<()> {
        let added = BlockSize::of(stream.shape(&self.schema), frame);
        if self.must_close_before(stream, frame.time, added) {
            self.close()?;
        }

        let shape = stream.shape(&self.schema);
        let block = &mut self.blocks[stream.0];
        let encoder = block.encoder.get_or_insert_with(|| Encoder::new(self.policy.codec, shape));
        encoder.push(frame).map_err(|error| Error::Usage(format!("{}: {error}", stream.describe(&self.schema))))?;
        block.size = block.size.plus(added);

        let frames = encoder.summary().frames;
        if frames == 1 {
            self.open_blocks += 1;
        }
        if self.age.is_none() {
            self.age = Some(0);
        }

        let has_most_events = stream == Stream::EVENTS && frames >= MOST_EVENTS;
        if has_most_events || self.policy.reaches_soft_limit(block.size, frames, encoder.size() as u64) {
            self.is_full = true;
        }
        Ok(())
    }

    fn must_close_before(&self, stream: Stream, time: i64, added: BlockSize) -> bool {
        let block = &self.blocks[stream.0];
        let Some(encoder) = block.encoder_with_frames() else { return false };

        let is_too_large = self.policy.passes_hard_limit(block.size.plus(added));
        let is_too_long = time - encoder.summary().start > LONGEST_SPAN;
        // One tick may hold any number of events, so they cannot wait for the next.
        let cannot_wait = self.is_full && stream == Stream::EVENTS;
        is_too_large || is_too_long || cannot_wait
    }

    /// Closes the blocks, and marks the next block of `stream` as following lost frames.
    pub(crate) fn mark_loss(&mut self, stream: Stream) -> Result<()> {
        self.close()?;
        self.blocks[stream.0].after_loss = true;
        Ok(())
    }

    /// Passes every block that has frames to the sink, starting with the events.
    pub(crate) fn close(&mut self) -> Result<()> {
        self.write_blocks(None, false)
    }

    fn write_blocks(&mut self, held_after: Option<i64>, stay_open: bool) -> Result<()> {
        let held = self.sort_events(held_after)?;
        let mut payload = std::mem::take(&mut self.payload);
        for stream in Stream::all(&self.schema) {
            let Some(head) = self.peek(stream, &mut payload) else { continue };
            let block = &mut self.blocks[stream.0];
            // A part cannot say that frames were lost before it.
            if stay_open && !head.after_loss {
                let is_up_to_date = head.summary == block.written.summary;
                if is_up_to_date || self.sink.store_part(head, &payload, &mut block.written)? {
                    continue;
                }
            }

            if block.written.parts == 0 {
                self.sink.store(head, &payload)?;
            } else {
                self.sink.store_last_part(head, &payload, &block.written)?;
            }
            block.start_next();
            self.open_blocks -= 1;
        }

        self.payload = payload;
        let age = self.age.take().unwrap_or(0);
        self.age_of_parts = if self.open_blocks == 0 { 0 } else { self.age_of_parts + age };
        self.is_full = false;
        for event in &held {
            self.push_in_order(Stream::EVENTS, event)?;
        }
        Ok(())
    }

    /// Returns the head that the open block of `stream` would have if it closed now, and fills in its `payload`.
    /// Returns `None` if the block is empty.
    pub(crate) fn peek(&self, stream: Stream, payload: &mut Vec<u8>) -> Option<Head> {
        let block = &self.blocks[stream.0];
        let encoder = block.encoder_with_frames()?;
        payload.clear();
        encoder.payload(payload);
        Some(Head {
            stream,
            sequence: block.sequence,
            codec: self.policy.codec,
            after_loss: block.after_loss,
            summary: encoder.summary(),
        })
    }

    /// Returns the number of bytes in the open blocks that have not been written.
    pub(crate) fn open_size(&self) -> u64 {
        let size = |block: &OpenBlock| block.encoder.as_ref().map_or(0, Encoder::size);
        self.blocks.iter().map(|block| size(block).saturating_sub(block.written.payload.len()) as u64).sum()
    }

    /// Returns the number of open blocks that have frames.
    pub(crate) fn open_blocks(&self) -> usize {
        self.open_blocks
    }

    /// Returns whether every frame has been written.
    pub(crate) fn is_empty(&self) -> bool {
        self.age.is_none()
    }

    /// Closes the open blocks and switches to another sink, keeping the encoders' memory. Returns the old sink.
    pub(crate) fn replace_sink(&mut self, sink: S) -> Result<S> {
        self.close()?;
        for block in &mut self.blocks {
            block.sequence = 0;
        }
        self.event_order = EventOrder::default();
        Ok(std::mem::replace(&mut self.sink, sink))
    }
}
