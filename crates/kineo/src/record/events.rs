//! Things that happen at an instant.

use std::io::Write;

use kineo_delta::Frame;
use serde::Serialize;

use super::Recorder;
use crate::bind::{self, Mismatch, RowWriter, Scratch, TextSources};
use crate::error::unknown;
use crate::file::{Stream, event};
use crate::limits::Meter;
use crate::schema::Fields;
use crate::{Config, Error, EventKind, Result, Schema, Time, Value};

/// Events must come in order, so one with a wrong time far ahead would shut out all the others.
const MOST_AHEAD: i64 = 60_000_000;
/// An event may open a block, and change the list of impersonal fields.
const RECORDS_PER_EVENT: usize = 2;

/// Memory that is reused from event to event.
#[derive(Debug, Default)]
pub(super) struct EventWriter {
    /// No event may be earlier.
    pub(super) latest: Option<i64>,
    parts: event::Parts,
    frame: Frame,
    rest: Vec<u8>,
    scratch: Scratch,
    /// One for each declared kind.
    sources: Vec<TextSources>,
}

impl EventWriter {
    pub(super) fn new(schema: &Schema) -> Self {
        let sources = schema.events.iter().map(|_| TextSources::default()).collect();
        EventWriter { sources, ..EventWriter::default() }
    }

    pub(super) fn unrecordable(&self) -> u64 {
        self.scratch.unrecordable
    }

    /// Makes `frame` of `parts`, whose kind and entities are set, and of the fields that `fill` writes.
    fn pack(&mut self, config: &Config, time: i64, fill: impl Fill) -> Result<()> {
        let EventWriter { parts, frame, rest, scratch, .. } = self;
        let Config { schema, limits, .. } = config;
        let declared = schema.event(&parts.kind);
        let fields = declared.map_or(Fields::none(), |kind| &kind.fields);

        parts.fields.clear();
        let mut writer = RowWriter::new(fields, &mut parts.fields, scratch, 0);
        let filled = fill(&mut writer).and_then(|strays| writer.finish().map(|()| strays));
        let strays = filled.map_err(|cause| cause.at(place(&parts.kind)))?;
        if declared.is_none() {
            if strays > 0 {
                let cause = unknown("declared kind of event", &parts.kind, schema.events.iter().map(EventKind::name));
                return Err(Error::Usage(format!("an event with fields must be declared, but {cause}")));
            }
            parts.fields.clear();
        }
        parts.fields.time = time;
        parts.pack(frame, rest);
        Meter::default().check(limits, event::shape(), frame, 0, || place(&parts.kind))
    }

    /// Exchanges the scratch's sources of text for those of a declared kind.
    fn swap_sources(&mut self, declared: Option<usize>) {
        if let Some(index) = declared {
            std::mem::swap(&mut self.scratch.sources, &mut self.sources[index]);
        }
    }
}

/// Writes an event's fields, and returns how many of the game's fields the kind lacks.
trait Fill: FnOnce(&mut RowWriter<'_>) -> Result<usize, Mismatch> {}

impl<F: FnOnce(&mut RowWriter<'_>) -> Result<usize, Mismatch>> Fill for F {}

fn place(kind: &str) -> String {
    format!("event `{kind}`")
}

impl<W: Write> Recorder<W> {
    /// Logs an event at the time of the current tick, with the entities involved and its kind's `fields` as a struct
    /// or map. Give `&()` for a kind without fields; such a kind need not be declared.
    ///
    /// # Errors
    /// As for [`record`](Self::record).
    pub fn event(&mut self, kind: &str, entities: &[u64], fields: &(impl Serialize + ?Sized)) -> Result<()> {
        self.event_at(Time(self.current_tick()?), kind, entities, fields)
    }

    /// Like [`event`](Self::event), at an exact time between ticks.
    ///
    /// # Errors
    /// As for [`record`](Self::record), and [`Error::TimeRunsBackwards`] if it is earlier than the last event,
    /// or belongs in a file that has been rolled over. [`Error::Usage`] if it is more than 60 s after both the current
    /// tick and the last event.
    pub fn event_at(
        &mut self,
        time: impl Into<Time>,
        kind: &str,
        entities: &[u64],
        fields: &(impl Serialize + ?Sized),
    ) -> Result<()> {
        self.log(time.into(), kind, false, entities.iter().copied(), |writer| bind::serialize(fields, writer))
    }

    fn check_not_far_ahead(&self, time: Time, kind: &str) -> Result<()> {
        let Some(now) = self.now else { return Ok(()) };
        let reached = self.events.latest.map_or(now, |latest| latest.max(now));
        if time.checked_micros().ok_or(Error::TimeOutOfRange)? - reached <= MOST_AHEAD {
            return Ok(());
        }
        let (most, now) = (Time(MOST_AHEAD), Time(now));
        Err(Error::Usage(format!(
            "event `{kind}` at {time} s is more than {most} s ahead of the tick at {now} s; give it a time on the same \
             clock, or tick first"
        )))
    }

    /// Like [`event_at`](Self::event_at), with one [`Value`] for each field, in the schema's order.
    ///
    /// `entities` is the first entity, and then the others. The first may be `None`, as for a kill without a killer.
    ///
    /// # Errors
    /// As for [`event_at`](Self::event_at).
    pub fn event_values(
        &mut self,
        time: impl Into<Time>,
        kind: &str,
        entities: (Option<u64>, &[u64]),
        values: &[Value<'_>],
    ) -> Result<()> {
        let (first, others) = entities;
        let (no_first, entities) = (first.is_none() && !others.is_empty(), first.iter().chain(others).copied());
        self.log(time.into(), kind, no_first, entities, |writer| writer.set_all(values).map(|()| 0))
    }

    fn log(
        &mut self,
        time: Time,
        kind: &str,
        no_first: bool,
        entities: impl Iterator<Item = u64>,
        fill: impl Fill,
    ) -> Result<()> {
        self.check_not_far_ahead(time, kind)?;
        let (events, schema) = (&mut self.events, &self.config.schema);
        let now = time.checked_micros().ok_or(Error::TimeOutOfRange)?;
        if let Some(previous) = events.latest.filter(|&previous| now < previous) {
            return Err(Error::TimeRunsBackwards { previous: Time(previous), now: time });
        }
        self.outlets.check_room(RECORDS_PER_EVENT)?;

        kind.clone_into(&mut events.parts.kind);
        events.parts.entities.clear();
        events.parts.entities.extend(entities);
        events.parts.no_first = no_first;

        let declared = schema.events.position(kind);
        let unrecordable = events.scratch.unrecordable;
        events.swap_sources(declared);
        let packed = events.pack(&self.config, now, fill);
        events.swap_sources(declared);
        if packed.is_err() {
            events.scratch.unrecordable = unrecordable;
            return packed;
        }

        if let Some(index) = declared {
            let set = schema.tracks.len() + index;
            self.notes.classify(set, &schema.events[index].fields, &mut events.sources[index]);
        }
        self.outlets.write_impersonal(&self.notes)?;
        events.latest = Some(now);
        self.outlets.push(Stream::EVENTS, &events.frame)
    }
}
