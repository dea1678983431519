//! Stores events that arrive out of order, in a stream whose times cannot run backwards.
//!
//! A late event is appended at the time of the event before it, and says how late that is. When its block is written, the
//! block is sorted and encoded again. So the only events that stay late in a file are those that belong among
//! those that had already been written.

use kineo_delta::{Decoder, Frame, LONGEST_SPAN, Limits};

use super::{BlockSink, BlockSize, BlockWriter};
use crate::file::{Stream, event};
use crate::{Error, Result, rows};

#[derive(Debug, Default)]
pub(super) struct EventOrder {
    /// The time of the last event, as it is stored.
    last_time: Option<i64>,
    /// The same for the events that have been written.
    closed_time: Option<i64>,
    /// The open block has a late event.
    is_unsorted: bool,
    has_had_late_event: bool,
    /// A buffer that is reused for each late event.
    delayed: Frame,
}

impl<S: BlockSink> BlockWriter<S> {
    pub(crate) fn has_had_late_event(&self) -> bool {
        self.event_order.has_had_late_event
    }

    pub(super) fn push_event(&mut self, event: &Frame) -> Result<()> {
        let Some(last_time) = self.event_order.last_time.filter(|&last_time| event.time < last_time) else {
            self.push_in_order(Stream::EVENTS, event)?;
            self.event_order.last_time = Some(event.time);
            return Ok(());
        };

        self.sink.allow_lateness(last_time.abs_diff(event.time))?;
        let mut delayed = std::mem::take(&mut self.event_order.delayed);
        rows::extract_row(event::shape(), event, 0, &mut delayed);
        event::delay(&mut delayed, last_time);
        self.push_in_order(Stream::EVENTS, &delayed)?;

        self.event_order.delayed = delayed;
        self.event_order.is_unsorted = true;
        self.event_order.has_had_late_event = true;
        Ok(())
    }

    /// Sorts the open block of events, which is about to be written. Takes out those after `held_after`, and returns them.
    pub(super) fn sort_events(&mut self, held_after: Option<i64>) -> Result<Vec<Frame>> {
        let EventOrder { last_time, closed_time, is_unsorted, .. } = self.event_order;
        let has_held = held_after.is_some() && last_time > held_after;
        if !is_unsorted && !has_held {
            self.event_order.closed_time = last_time;
            return Ok(Vec::new());
        }

        let mut events = self.decode_open_events()?;
        let Some(last) = events.last() else { return Ok(events) };
        let earliest = closed_time.unwrap_or(i64::MIN).max(last.time - LONGEST_SPAN);
        // Those in earlier parts of the block stay as they are.
        let written = self.blocks[Stream::EVENTS.0].written.summary.frames as usize;
        let waiting = &mut events[written..];
        for event in waiting.iter_mut() {
            event::undelay(event, u64::MAX);
        }
        waiting.sort_by_key(|event| event.time);
        let due = waiting.partition_point(|event| held_after.is_none_or(|time| event.time <= time.max(earliest)));
        for event in &mut waiting[..due] {
            event::delay(event, earliest);
        }
        let held = events.split_off(written + due);

        let block = &mut self.blocks[Stream::EVENTS.0];
        let Some(encoder) = &mut block.encoder else { return Ok(held) };
        encoder.reset();
        block.size = BlockSize::default();
        for event in &events {
            block.size = block.size.plus(BlockSize::of(event::shape(), event));
            encoder.push(event).map_err(|error| Error::Usage(format!("the events: {error}")))?;
        }
        if events.is_empty() {
            self.open_blocks -= 1;
        }

        self.event_order.is_unsorted = false;
        self.event_order.closed_time = events.last().map(|event| event.time).or(closed_time);
        Ok(held)
    }

    fn decode_open_events(&self) -> Result<Vec<Frame>> {
        let mut payload = Vec::new();
        let Some(head) = self.peek(Stream::EVENTS, &mut payload) else { return Ok(Vec::new()) };

        // These events were checked against the real limits when they were logged.
        let mut limits = Limits::default();
        limits.blob_bytes = u64::MAX;
        limits.block_blob_bytes = u64::MAX;
        let mut decoder = Decoder::new(head.codec, event::shape(), head.summary, payload, limits);

        let mut events = Vec::new();
        let mut event = Frame::default();
        while decoder.next(&mut event).map_err(|error| Error::Usage(format!("the events: {error}")))? {
            events.push(event.clone());
        }
        Ok(events)
    }
}
