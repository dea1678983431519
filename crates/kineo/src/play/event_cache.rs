//! A cache of the decoded events around the playhead.

use super::Direction;
use crate::file::Stream;
use crate::replay::TimeRange;
use crate::{Error, Event, Events, Replay, Result};

/// Holds the events of one block's span of time.
#[derive(Debug, Default)]
pub(super) struct EventCache {
    /// The span that `events` covers, or `None` if it is not complete.
    span: Option<TimeRange>,
    events: Vec<Event>,
}

impl EventCache {
    /// Appends the events within `times` to `out`, in the direction of play.
    pub(super) fn collect(
        &mut self,
        replay: &Replay,
        times: TimeRange,
        direction: Direction,
        out: &mut Vec<Event>,
    ) -> Result<()> {
        for block in blocks_within(replay, times, direction) {
            let events = self.events_of_block(replay, block, times)?;
            let start = out.len();
            out.extend_from_slice(events);
            if direction == Direction::Backward {
                out[start..].reverse();
            }
        }
        Ok(())
    }

    /// Returns the first event within `times` that is `wanted`, in the direction of play.
    pub(super) fn find(
        &mut self,
        replay: &Replay,
        times: TimeRange,
        direction: Direction,
        mut wanted: impl FnMut(&Event) -> bool,
    ) -> Result<Option<Event>> {
        for block in blocks_within(replay, times, direction) {
            let events = self.events_of_block(replay, block, times)?;
            let found = match direction {
                Direction::Forward => events.iter().find(|event| wanted(event)),
                Direction::Backward => events.iter().rfind(|event| wanted(event)),
            };
            if let Some(event) = found {
                return Ok(Some(event.clone()));
            }
        }
        Ok(None)
    }

    /// Returns the events that are within both `times` and the span of a block.
    fn events_of_block(&mut self, replay: &Replay, block: usize, times: TimeRange) -> Result<&[Event]> {
        let span = span_of_block(replay, block);
        if self.span != Some(span) {
            self.load(replay, span)?;
        }

        let start = self.events.partition_point(|event| event.time().0 < times.from);
        let rest = &self.events[start..];
        let count = rest.partition_point(|event| event.time().0 <= times.to);
        Ok(&rest[..count])
    }

    fn load(&mut self, replay: &Replay, span: TimeRange) -> Result<()> {
        self.span = None;
        self.events = Vec::new();

        if !span.is_empty() {
            let limit = replay.contents.limits.buffer_bytes;
            let mut events = Events::new(&replay.contents, span);
            let mut bytes = 0;
            while let Some(event) = events.next_intact()? {
                bytes += event.footprint();
                Error::check_limit("buffer_bytes", bytes, limit, || "the events".into())?;
                self.events.push(event);
            }
        }
        self.span = Some(span);
        Ok(())
    }
}

/// Returns the times that a block of events covers, within the replay's bounds. A time that two blocks share belongs to
/// the earlier, so each event is in exactly one span.
fn span_of_block(replay: &Replay, block: usize) -> TimeRange {
    let blocks = &replay.contents.streams[Stream::EVENTS.0];
    let summary = blocks[block].head.summary;
    let after_previous = block.checked_sub(1).map_or(i64::MIN, |previous| blocks[previous].head.summary.end + 1);
    let bounds = replay.event_bounds();
    let start = summary.start - replay.contents.lateness;
    TimeRange { from: start.max(after_previous).max(bounds.from), to: summary.end.min(bounds.to) }
}

/// Returns the blocks that may have events within `times`, in the direction of play.
fn blocks_within(replay: &Replay, times: TimeRange, direction: Direction) -> impl Iterator<Item = usize> + use<> {
    let blocks = &replay.contents.streams[Stream::EVENTS.0];
    let first = replay.contents.block_reaching(Stream::EVENTS, times.from);
    let started = blocks.partition_point(|block| block.head.summary.start - replay.contents.lateness <= times.to);
    let end = started.min(replay.contents.block_reaching(Stream::EVENTS, times.to) + 1);
    (first..end).map(move |index| match direction {
        Direction::Forward => index,
        Direction::Backward => first + end - 1 - index,
    })
}
