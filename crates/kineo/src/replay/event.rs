//! Events, as a reader sees them.

use std::sync::Arc;

use serde::Deserialize;

use super::contents::Contents;
use super::reader::Between;
use crate::file::Stream;
use crate::file::event::Parts;
use crate::schema::Fields;
use crate::{Error, Field, Result, Schema, Time, Value, bind};

/// Something that happened at an instant.
#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    schema: Arc<Schema>,
    pub(crate) parts: Parts,
}

impl Event {
    /// Exactly when.
    pub fn time(&self) -> Time {
        Time(self.parts.fields.time)
    }

    /// What.
    pub fn kind(&self) -> &str {
        &self.parts.kind
    }

    /// The entities involved, in the order that the game gave them.
    pub fn entities(&self) -> &[u64] {
        &self.parts.entities
    }

    /// The entity at `position`. Unlike [`entities`](Self::entities), this keeps the place of a first entity that an
    /// importer left out.
    pub fn entity(&self, position: usize) -> Option<u64> {
        self.parts.entities.get(position.checked_sub(self.parts.no_first.into())?).copied()
    }

    /// The fields of its kind: none if that is not declared.
    pub fn fields(&self) -> &[Field] {
        &self.layout().list
    }

    /// The value of the field of this name.
    pub fn get(&self, field: &str) -> Option<Value<'_>> {
        let layout = self.layout();
        layout.position(field).map(|field| layout.value(&self.parts.fields, 0, field))
    }

    /// Its fields as one of the game's types, matched by name.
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

    /// Roughly how much memory it takes.
    pub(crate) fn footprint(&self) -> u64 {
        let Parts { kind, entities, fields, .. } = &self.parts;
        (size_of::<Event>() + kind.len() + 8 * entities.len() + 4 * fields.cells.len() + fields.blobs.size()) as u64
    }
}

/// Events in order, from [`Replay::events`](crate::Replay::events). Errors are as for [`Frames`](crate::Frames).
#[derive(Debug)]
pub struct Events {
    schema: Arc<Schema>,
    frames: Between,
    frame: kineo_delta::Frame,
}

impl Events {
    pub(crate) fn new(contents: &Arc<Contents>, from: i64, to: i64) -> Self {
        let frames = Between::new(contents, Stream::EVENTS, from, to);
        Events { schema: Arc::clone(&contents.schema), frames, frame: kineo_delta::Frame::default() }
    }

    /// The next event that is not lost. [`Replay::damage`](crate::Replay::damage) hears of those that are.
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
        match Parts::unpack(&self.frame, |kind| self.schema.event(kind).map(|kind| &kind.fields)) {
            Some(parts) => Some(Ok(Event { schema: Arc::clone(&self.schema), parts })),
            None => self.frames.reader.reject("an event is malformed").map(|damage| Err(Error::Damaged(damage))),
        }
    }
}
