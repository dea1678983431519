//! Reading events in the order of their own times.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::contents::Contents;
use super::reader::RangeReader;
use super::{Event, TimeRange};
use crate::file::Stream;
use crate::file::event::{self, UnpackedEvent};
use crate::{Error, Result, time};

/// An iterator over events in order, from [`Replay::events`](crate::Replay::events).
///
/// It reports errors in the same way as [`Frames`](crate::Frames).
#[derive(Debug)]
pub struct Events {
    contents: Arc<Contents>,
    range: TimeRange,
    frames: RangeReader,
    frame: kineo_delta::Frame,
    /// The events that a late one may still precede, by their time and then their place in the file.
    waiting: BTreeMap<(i64, u64), Event>,
    waiting_bytes: u64,
    read_count: u64,
    /// Every event before this time has been read.
    complete_until: i64,
}

impl Events {
    pub(crate) fn new(contents: &Arc<Contents>, range: TimeRange) -> Self {
        let stored_range = TimeRange { to: time::shift(range.to, contents.lateness), ..range };
        Events {
            contents: Arc::clone(contents),
            range,
            frames: RangeReader::new(contents, Stream::EVENTS, stored_range),
            frame: kineo_delta::Frame::default(),
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            read_count: 0,
            complete_until: i64::MIN,
        }
    }

    /// Returns the next event, skipping any losses. [`Replay::damage`](crate::Replay::damage) still lists them.
    pub(crate) fn next_intact(&mut self) -> Result<Option<Event>> {
        self.find(|event| !matches!(event, Err(Error::Damaged(_)))).transpose()
    }

    fn next_stored(&mut self) -> Option<Result<Event>> {
        if let Err(error) = self.frames.next(&mut self.frame)? {
            return Some(Err(error));
        }
        self.complete_until = self.frame.time - self.contents.lateness;
        event::undelay(&mut self.frame, self.contents.lateness as u64);

        let schema = &self.contents.schema;
        let fields_of = |kind: &str| schema.event(kind).map(|kind| &kind.fields);
        let Some(parts) = UnpackedEvent::unpack(&self.frame, fields_of) else {
            let damage = self.frames.reader.reject("an event is malformed")?;
            return Some(Err(Error::Damaged(damage)));
        };
        Some(Ok(Event { schema: Arc::clone(schema), parts }))
    }

    fn hold(&mut self, event: Event) -> Result<()> {
        let time = event.time().0;
        if time < self.range.from || time > self.range.to {
            return Ok(());
        }

        self.waiting_bytes += event.footprint();
        self.waiting.insert((time, self.read_count), event);
        self.read_count += 1;

        let limit = self.contents.limits.buffer_bytes;
        let checked = Error::check_limit("buffer_bytes", self.waiting_bytes, limit, || "the late events".into());
        if checked.is_err() {
            self.frames.stop();
            self.waiting.clear();
        }
        checked
    }

    fn release_first(&mut self) -> Option<Result<Event>> {
        let (_, event) = self.waiting.pop_first()?;
        self.waiting_bytes -= event.footprint();
        Some(Ok(event))
    }
}

impl Iterator for Events {
    type Item = Result<Event>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.contents.lateness == 0 {
            return self.next_stored();
        }
        while self.waiting.first_key_value().is_none_or(|(&(time, _), _)| time > self.complete_until) {
            let Some(event) = self.next_stored() else { break };
            if let Err(error) = event.and_then(|event| self.hold(event)) {
                return Some(Err(error));
            }
        }
        self.release_first()
    }
}
