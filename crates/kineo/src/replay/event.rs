//! Events, as a reader sees them.

use std::sync::Arc;

use serde::Deserialize;

use crate::bind::RowReader;
use crate::file::event::UnpackedEvent;
use crate::schema::Fields;
use crate::{Field, Result, Schema, Time, Value};

/// Something that happened at an instant.
#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    pub(super) schema: Arc<Schema>,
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

    /// Returns the value of each field, in the schema's order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value<'_>> {
        let layout = self.layout();
        (0..layout.list.len()).map(|field| layout.value(&self.parts.fields, 0, field))
    }

    /// Like [`Sample::steps_present`](crate::Sample::steps_present), for a field of this event.
    pub fn steps_present(&self, field: usize) -> Option<usize> {
        self.layout().steps_present(&self.parts.fields, 0, field)
    }

    /// Converts the event to one of the game's types, matching fields by name. If that is an enum, the event's kind
    /// selects the variant.
    ///
    /// # Errors
    /// As for [`Sample::deserialize`](crate::Sample::deserialize).
    pub fn deserialize<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        let (fields, frame) = (self.layout(), &self.parts.fields);
        let row = RowReader::new(fields, frame, 0, |field| fields.value(frame, 0, field));
        row.deserialize(Some(self.kind()))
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
