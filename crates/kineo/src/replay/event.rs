//! Events, as a reader sees them.

use std::sync::Arc;

use serde::Deserialize;

use super::TimeRange;
use super::contents::Contents;
use super::reader::RangeReader;
use crate::file::Stream;
use crate::file::event::UnpackedEvent;
use crate::schema::Fields;
use crate::{Error, Field, Result, Schema, Time, Value, bind};

/// Something that happened at an instant.
#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    schema: Arc<Schema>,
    pub(crate) parts: UnpackedEvent,
}

impl Event {
    /// Returns the exact time of the event.
    pub fn time(&self) -> Time {
        Time(self.parts.fields.time)
    }

    /// Returns the kind of event, such as `kill`.
    pub fn kind(&self) -> &str {
        &self.parts.kind
    }

    /// Returns the entities involved, in the order that the game gave them.
    pub fn entities(&self) -> &[u64] {
        &self.parts.entities
    }

    /// Returns the entity at `position`. If an importer left out the first entity, position 0 is `None` and the others
    /// keep their positions. In [`entities`](Self::entities) they would move up.
    pub fn entity(&self, position: usize) -> Option<u64> {
        let left_out = usize::from(self.parts.first_is_absent);
        let index = position.checked_sub(left_out)?;
        self.parts.entities.get(index).copied()
    }

    /// Returns the fields of the event's kind. A kind that is not declared has none.
    pub fn fields(&self) -> &[Field] {
        &self.layout().list
    }

    /// Returns the value of the field with this name.
    pub fn get(&self, field: &str) -> Option<Value<'_>> {
        let layout = self.layout();
        layout.position(field).map(|field| layout.value(&self.parts.fields, 0, field))
    }

    /// Converts the event to one of the game's types, matching fields by name.
    ///
    /// # Errors
    /// As for [`Sample::deserialize`](crate::Sample::deserialize).
    pub fn deserialize<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        let layout = self.layout();
        bind::deserialize(&layout.list, |field| layout.value(&self.parts.fields, 0, field))
            .map_err(|cause| cause.at(format_args!("event `{}` at {} s", self.kind(), self.time())))
    }

    pub(super) fn layout(&self) -> &Fields {
        self.schema.event(self.kind()).map_or(Fields::none(), |kind| &kind.fields)
    }

    /// Returns roughly how many bytes of memory the event takes.
    pub(crate) fn footprint(&self) -> u64 {
        let UnpackedEvent { kind, entities, fields, .. } = &self.parts;
        let entity_bytes = entities.len() * size_of::<u64>();
        let field_bytes = fields.cells.len() * size_of::<i32>() + fields.blobs.size();
        (size_of::<Event>() + kind.len() + entity_bytes + field_bytes) as u64
    }
}

/// An iterator over events in order, from [`Replay::events`](crate::Replay::events).
///
/// It reports errors in the same way as [`Frames`](crate::Frames).
#[derive(Debug)]
pub struct Events {
    schema: Arc<Schema>,
    frames: RangeReader,
    frame: kineo_delta::Frame,
}

impl Events {
    pub(crate) fn new(contents: &Arc<Contents>, range: TimeRange) -> Self {
        let frames = RangeReader::new(contents, Stream::EVENTS, range);
        Events { schema: Arc::clone(&contents.schema), frames, frame: kineo_delta::Frame::default() }
    }

    /// Returns the next event, skipping any losses. [`Replay::damage`](crate::Replay::damage) still lists them.
    pub(crate) fn next_intact(&mut self) -> Result<Option<Event>> {
        self.find(|event| !matches!(event, Err(Error::Damaged(_)))).transpose()
    }
}

impl Iterator for Events {
    type Item = Result<Event>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.frames.next(&mut self.frame)? {
            return Some(Err(error));
        }

        let fields_of = |kind: &str| self.schema.event(kind).map(|kind| &kind.fields);
        let Some(parts) = UnpackedEvent::unpack(&self.frame, fields_of) else {
            let damage = self.frames.reader.reject("an event is malformed")?;
            return Some(Err(Error::Damaged(damage)));
        };
        Some(Ok(Event { schema: Arc::clone(&self.schema), parts }))
    }
}
