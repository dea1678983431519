//! Logging events.

use std::io::Write;

use kineo_delta::Frame;
use serde::Serialize;

use super::Recorder;
use crate::bind::{self, Mismatch, RowWriter, Scratch, TextSources};
use crate::error::unknown;
use crate::file::{Stream, event};
use crate::limits::FrameChecker;
use crate::schema::Fields;
use crate::{Config, Error, EventKind, Result, Schema, Time, Value};

/// How far ahead an event may be, in microseconds. Events must come in order, so one with a wrong time far ahead would
/// shut out all the others.
const MOST_AHEAD: i64 = 60_000_000;
/// An event may take one record to open a block, and another to change the list of impersonal fields.
const RECORDS_PER_EVENT: usize = 2;

/// The entities that an event involves.
#[derive(Clone, Copy)]
struct Entities<'a> {
    /// This may be `None` even if there are others, as for a kill without a killer.
    first: Option<u64>,
    others: &'a [u64],
}

/// Writes an event's fields. Returns how many of the game's fields were ignored because the kind does not have them.
trait WriteFields: FnOnce(&mut RowWriter<'_>) -> Result<usize, Mismatch> {}

impl<F: FnOnce(&mut RowWriter<'_>) -> Result<usize, Mismatch>> WriteFields for F {}

/// Encodes events as frames, and reuses its memory from one event to the next.
#[derive(Debug, Default)]
pub(super) struct EventWriter {
    /// The time of the last event, or the start of the current file if that is later.
    pub(super) earliest_allowed: Option<i64>,
    parts: event::UnpackedEvent,
    /// The last event that was encoded.
    frame: Frame,
    pack_buffer: Vec<u8>,
    scratch: Scratch,
    /// One item for each declared kind.
    sources: Vec<TextSources>,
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
    fn begin(&mut self, kind: &str, entities: Entities<'_>) {
        kind.clone_into(&mut self.parts.kind);
        self.parts.entities.clear();
        self.parts.entities.extend(entities.first.iter().chain(entities.others));
        self.parts.first_is_absent = entities.first.is_none() && !entities.others.is_empty();
    }

    /// Completes the event that was begun, and leaves it in `self.frame`.
    ///
    /// `kind_index` is the index of its kind in the schema, or `None` if the kind is not declared.
    fn encode(
        &mut self,
        config: &Config,
        time: i64,
        kind_index: Option<usize>,
        write_fields: impl WriteFields,
    ) -> Result<()> {
        let unrecordable_before = self.scratch.unrecordable;

        // All kinds share one scratch, so the sources of this kind are lent to it.
        self.swap_sources(kind_index);
        let outcome = self.pack(config, time, write_fields);
        self.swap_sources(kind_index);

        if outcome.is_err() {
            self.scratch.unrecordable = unrecordable_before;
        }
        outcome
    }

    fn swap_sources(&mut self, kind_index: Option<usize>) {
        if let Some(index) = kind_index {
            std::mem::swap(&mut self.scratch.sources, &mut self.sources[index]);
        }
    }

    /// Writes the fields, packs the event into `self.frame`, and checks it against the limits.
    fn pack(&mut self, config: &Config, time: i64, write_fields: impl WriteFields) -> Result<()> {
        let EventWriter { parts, frame, pack_buffer, scratch, .. } = self;
        let Config { schema, limits, .. } = config;
        let declared = schema.event(&parts.kind);
        let fields = declared.map_or(Fields::none(), |kind| &kind.fields);

        parts.fields.clear();
        let in_event = |cause: Mismatch| cause.at(place(&parts.kind));
        let mut writer = RowWriter::new(fields, &mut parts.fields, scratch, 0);
        let ignored_fields = write_fields(&mut writer).map_err(in_event)?;
        writer.finish().map_err(in_event)?;

        if declared.is_none() {
            if ignored_fields > 0 {
                let cause = unknown("declared kind of event", &parts.kind, schema.events.iter().map(EventKind::name));
                return Err(Error::Usage(format!("an event with fields must be declared, but {cause}")));
            }
            parts.fields.clear();
        }

        parts.fields.time = time;
        parts.pack(frame, pack_buffer);
        FrameChecker::default().check(limits, event::shape(), frame, 0, || place(&parts.kind))
    }
}

/// Names an event in an error message.
fn place(kind: &str) -> String {
    format!("event `{kind}`")
}

impl<W: Write> Recorder<W> {
    /// Logs an event at the time of the current tick.
    ///
    /// `entities` are the entities involved. `fields` is a struct or map with the fields of this kind of event. For a
    /// kind without fields, pass `&()`. Such a kind does not need to be declared.
    ///
    /// # Errors
    /// The errors are those of [`record`](Self::record).
    pub fn event(&mut self, kind: &str, entities: &[u64], fields: &(impl Serialize + ?Sized)) -> Result<()> {
        let now = self.current_tick()?;
        self.event_at(Time(now), kind, entities, fields)
    }

    /// Logs an event as [`event`](Self::event) does, but at an exact time, which may be between ticks.
    ///
    /// # Errors
    /// The errors are those of [`record`](Self::record), and also:
    ///
    /// - [`Error::TimeRunsBackwards`] if `time` is before the last event, or belongs in a file that has been rolled
    ///   over.
    /// - [`Error::Usage`] if `time` is more than 60 s after both the current tick and the last event.
    pub fn event_at(
        &mut self,
        time: impl Into<Time>,
        kind: &str,
        entities: &[u64],
        fields: &(impl Serialize + ?Sized),
    ) -> Result<()> {
        let entities = match entities {
            [] => Entities { first: None, others: &[] },
            [first, others @ ..] => Entities { first: Some(*first), others },
        };
        self.log_event(time.into(), kind, entities, |writer| bind::serialize(fields, writer))
    }

    /// Logs an event as [`event_at`](Self::event_at) does, from one [`Value`] for each field in the schema's order.
    ///
    /// `entities` holds the first entity and then the others. The first may be `None`, as for a kill without a killer.
    ///
    /// # Errors
    /// The errors are those of [`event_at`](Self::event_at).
    pub fn event_values(
        &mut self,
        time: impl Into<Time>,
        kind: &str,
        entities: (Option<u64>, &[u64]),
        values: &[Value<'_>],
    ) -> Result<()> {
        let (first, others) = entities;
        self.log_event(time.into(), kind, Entities { first, others }, |writer| {
            writer.set_all(values)?;
            // Values are matched by position, so none is ignored.
            Ok(0)
        })
    }

    fn log_event(
        &mut self,
        time: Time,
        kind: &str,
        entities: Entities<'_>,
        write_fields: impl WriteFields,
    ) -> Result<()> {
        let time = time.checked_micros().ok_or(Error::TimeOutOfRange)?;
        self.check_not_far_ahead(time, kind)?;
        self.check_in_order(time)?;
        self.outputs.check_room(RECORDS_PER_EVENT)?;

        let schema = &self.config.schema;
        let kind_index = schema.events.position(kind);
        self.events.begin(kind, entities);
        self.events.encode(&self.config, time, kind_index, write_fields)?;

        if let Some(index) = kind_index {
            let field_set = schema.tracks.len() + index;
            self.notes.update_impersonal(field_set, &schema.events[index].fields, &mut self.events.sources[index]);
        }
        self.outputs.write_impersonal(&self.notes)?;

        self.events.earliest_allowed = Some(time);
        self.outputs.push(Stream::EVENTS, &self.events.frame)
    }

    fn check_not_far_ahead(&self, time: i64, kind: &str) -> Result<()> {
        let Some(now) = self.now else { return Ok(()) };
        let reached = self.events.earliest_allowed.map_or(now, |earliest| earliest.max(now));
        if time - reached <= MOST_AHEAD {
            return Ok(());
        }

        let time = Time(time);
        let most = Time(MOST_AHEAD);
        let now = Time(now);
        Err(Error::Usage(format!(
            "event `{kind}` at {time} s is more than {most} s ahead of the tick at {now} s; give it a time on the same \
             clock, or tick first"
        )))
    }

    fn check_in_order(&self, time: i64) -> Result<()> {
        if let Some(earliest) = self.events.earliest_allowed
            && time < earliest
        {
            return Err(Error::TimeRunsBackwards { previous: Time(earliest), now: Time(time) });
        }
        Ok(())
    }
}
