//! The events around the playhead.

use std::ops::RangeInclusive;

use crate::file::Stream;
use crate::{Error, Event, Events, Replay, Result};

/// The events of one block's span, decoded.
#[derive(Debug, Default)]
pub(super) struct Agenda {
    span: Option<RangeInclusive<i64>>,
    events: Vec<Event>,
}

impl Agenda {
    /// The events within `times` that fall in the span of block `index`. A time that two blocks share belongs to the
    /// earlier, so each event is in exactly one span.
    fn page(&mut self, replay: &Replay, index: usize, times: &RangeInclusive<i64>) -> Result<&[Event]> {
        let (contents, (from, to)) = (&replay.contents, replay.bounds());
        let blocks = &contents.streams[Stream::EVENTS.0];
        let after_last = index.checked_sub(1).map_or(i64::MIN, |last| blocks[last].head.summary.end + 1);
        let span = blocks[index].head.summary.start.max(after_last).max(from)..=blocks[index].head.summary.end.min(to);
        if self.span.as_ref() != Some(&span) {
            (self.span, self.events) = (None, Vec::new());
            let (mut events, mut bytes) = (Events::new(contents, *span.start(), *span.end()), 0);
            while !span.is_empty()
                && let Some(event) = events.next_intact()?
            {
                bytes += event.footprint();
                Error::check_limit("buffer_bytes", bytes, contents.limits.buffer_bytes, || "the events".into())?;
                self.events.push(event);
            }
            self.span = Some(span);
        }
        let rest = &self.events[self.events.partition_point(|event| event.time().0 < *times.start())..];
        Ok(&rest[..rest.partition_point(|event| event.time().0 <= *times.end())])
    }

    /// The blocks that may have events within `times`, in the direction of play.
    fn pages(replay: &Replay, times: &RangeInclusive<i64>, forwards: bool) -> impl Iterator<Item = usize> + use<> {
        let first = replay.contents.block_reaching(Stream::EVENTS, *times.start());
        let end =
            replay.contents.streams[Stream::EVENTS.0].partition_point(|block| block.head.summary.start <= *times.end());
        (first..end).map(move |index| if forwards { index } else { first + end - 1 - index })
    }

    /// Appends the events within `times`, in the direction of play.
    pub(super) fn collect(
        &mut self,
        replay: &Replay,
        times: RangeInclusive<i64>,
        forwards: bool,
        out: &mut Vec<Event>,
    ) -> Result<()> {
        for index in Self::pages(replay, &times, forwards) {
            let start = out.len();
            out.extend_from_slice(self.page(replay, index, &times)?);
            if !forwards {
                out[start..].reverse();
            }
        }
        Ok(())
    }

    /// The first event within `times` that is `wanted`, in the direction of play.
    pub(super) fn find(
        &mut self,
        replay: &Replay,
        times: RangeInclusive<i64>,
        forwards: bool,
        mut wanted: impl FnMut(&Event) -> bool,
    ) -> Result<Option<Event>> {
        for index in Self::pages(replay, &times, forwards) {
            let mut events = self.page(replay, index, &times)?.iter();
            if let Some(event) =
                if forwards { events.find(|event| wanted(event)) } else { events.rfind(|event| wanted(event)) }
            {
                return Ok(Some(event.clone()));
            }
        }
        Ok(None)
    }
}
