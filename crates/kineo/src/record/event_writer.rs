//! Encodes each event as a frame.

use kineo_delta::Frame;
use serde::Serialize;

use crate::bind::form::{self, Form};
use crate::bind::{Content, Mismatch, RowSerializer, Scratch, TextSources};
use crate::error::unknown;
use crate::file::event;
use crate::limits::FrameChecker;
use crate::schema::Fields;
use crate::{Config, Error, EventKind, Result, Schema};

/// The entities that an event involves. If there are none, those in its `entity` fields are used.
#[derive(Clone, Copy, Default)]
pub(super) struct Entities<'a> {
    /// This may be `None` even if there are others, as for a kill without a killer.
    pub(super) first: Option<u64>,
    pub(super) others: &'a [u64],
}

/// Appends the row of an event's fields to a frame.
pub(super) trait WriteRow: FnOnce(&Fields, &mut Frame, &mut Scratch) -> Result<Written, Mismatch> {}

impl<F: FnOnce(&Fields, &mut Frame, &mut Scratch) -> Result<Written, Mismatch>> WriteRow for F {}

#[derive(Default)]
pub(super) struct Written {
    /// The kind's fields, if the value has shown new paths for them.
    learned: Option<Fields>,
    /// If the kind has no fields and the value has members, the lines of config that would record them.
    undeclared: Option<String>,
}

pub(super) fn serializer<T: Serialize + ?Sized>(value: &T, content: Content) -> impl WriteRow {
    move |fields: &Fields, frame: &mut Frame, scratch: &mut Scratch| {
        let mut rows = RowSerializer::new(fields);
        rows.append((0, value), content, frame, scratch)?;
        let is_undeclared = std::ptr::eq(fields, Fields::none()) && rows.ignored > 0;
        let undeclared = is_undeclared.then(|| form::advise_declaring(&Form::of_value(value, content)));
        Ok(Written { learned: rows.learned, undeclared })
    }
}

/// Encodes events as frames, and reuses its memory from one event to the next.
#[derive(Debug, Default)]
pub(super) struct EventWriter {
    /// The time of the latest event, or the start of the current file if that is later.
    pub(super) latest: Option<i64>,
    parts: event::UnpackedEvent,
    /// The last event that was encoded.
    pub(super) frame: Frame,
    pack_buffer: Vec<u8>,
    pub(super) scratch: Scratch,
    /// One item for each declared kind.
    pub(super) sources: Vec<TextSources>,
}

impl EventWriter {
    pub(super) fn new(schema: &Schema) -> Self {
        let sources = schema.events.iter().map(|_| TextSources::default()).collect();
        EventWriter { sources, ..EventWriter::default() }
    }

    /// Returns how many values were not finite or were out of range.
    pub(super) fn unrecordable(&self) -> u64 {
        self.scratch.unrecordable
    }

    /// Starts the next event.
    pub(super) fn begin(&mut self, kind: &str, entities: Entities<'_>) {
        kind.clone_into(&mut self.parts.kind);
        self.parts.entities.clear();
        self.parts.entities.extend(entities.first.iter().chain(entities.others));
        self.parts.first_is_absent = entities.first.is_none() && !entities.others.is_empty();
    }

    /// Completes the event that was begun, and leaves it in `self.frame`. Returns any fields that it has learnt.
    ///
    /// `kind_index` is the index of its kind in the schema, or `None` if the kind is not declared.
    pub(super) fn encode(
        &mut self,
        config: &Config,
        time: i64,
        kind_index: Option<usize>,
        write_row: impl WriteRow,
    ) -> Result<Option<Fields>> {
        // All kinds share one scratch, so the sources of this kind are lent to it.
        self.swap_sources(kind_index);
        let outcome = self.pack(config, time, write_row);
        self.swap_sources(kind_index);
        outcome
    }

    fn swap_sources(&mut self, kind_index: Option<usize>) {
        if let Some(index) = kind_index {
            std::mem::swap(&mut self.scratch.sources, &mut self.sources[index]);
        }
    }

    /// Writes the fields, packs the event into `self.frame`, and checks it against the limits.
    fn pack(&mut self, config: &Config, time: i64, write_row: impl WriteRow) -> Result<Option<Fields>> {
        let EventWriter { parts, frame, pack_buffer, scratch, .. } = self;
        let Config { schema, limits, .. } = config;
        let declared = schema.event(&parts.kind);
        let fields = declared.map_or(Fields::none(), |kind| &kind.fields);

        parts.fields.clear();
        let written = write_row(fields, &mut parts.fields, scratch).map_err(|cause| cause.at(place(&parts.kind)))?;
        if let Some(lines) = written.undeclared {
            let cause = unknown("declared kind of event", &parts.kind, schema.events.iter().map(EventKind::name));
            let table = format!("[events.{}.fields]", form::toml_key(&parts.kind));
            return Err(Error::Usage(format!(
                "an event with fields must be declared, but {cause} (`{table}` {lines})"
            )));
        }

        if parts.entities.is_empty() {
            for field in fields.entity_fields() {
                let id = fields.entity(&parts.fields, 0, field);
                parts.first_is_absent |= id.is_none() && parts.entities.is_empty();
                parts.entities.extend(id);
            }
            parts.first_is_absent &= !parts.entities.is_empty();
        }
        if declared.is_none() {
            parts.fields.clear();
        }

        parts.fields.time = time;
        parts.pack(frame, pack_buffer);
        FrameChecker::default().check(limits, event::shape(), frame, 0, || place(&parts.kind))?;
        Ok(written.learned)
    }
}

/// Names an event in an error message.
fn place(kind: &str) -> String {
    format!("event `{kind}`")
}
