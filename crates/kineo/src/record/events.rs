//! Logging events.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use kineo_delta::Frame;
use serde::Serialize;

use super::Recorder;
use super::event_writer::{Entities, WriteRow, Written, serializer};
use crate::bind::{self, Content, RowWriter, Scratch};
use crate::file::Stream;
use crate::schema::Fields;
use crate::{Error, Result, Time, Value};

/// How far ahead an event may be, in microseconds. Every event that follows it must be stored after it, so one with a
/// wrong time far ahead would make all the others late.
const MOST_AHEAD: i64 = 60_000_000;
/// An event may take one record to open a block, and another to change the list of impersonal fields.
const RECORDS_PER_EVENT: usize = 2;

impl<W: Write> Recorder<W> {
    /// Logs one of the game's own events at the time of the current tick.
    ///
    /// Its kind is the name of its variant, or of its struct. The entities that it involves are those in its `entity`
    /// fields. [`Event::deserialize`](crate::Event::deserialize) gives it back.
    ///
    /// ```
    /// #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    /// enum GameEvent {
    ///     Kill { victim: u64, killer: u64 },
    ///     RoundOver,
    /// }
    ///
    /// let config = kineo::Config::infer().events::<GameEvent>().build()?;
    /// let mut recorder = kineo::Recorder::new(Vec::new(), &config)?;
    /// recorder.tick(0.0)?;
    /// recorder.log(&GameEvent::Kill { victim: 4, killer: 9 })?;
    ///
    /// let event = kineo::Replay::from_bytes(recorder.finish()?)?.events().next().unwrap()?;
    /// assert_eq!((event.kind(), event.entities()), ("Kill", &[4, 9][..]));
    /// assert_eq!(event.deserialize::<GameEvent>()?, GameEvent::Kill { victim: 4, killer: 9 });
    /// # Ok::<(), kineo::Error>(())
    /// ```
    ///
    /// # Errors
    /// The errors are those of [`record`](Self::record).
    pub fn log(&mut self, event: &(impl Serialize + ?Sized)) -> Result<()> {
        let now = self.current_tick()?;
        self.log_at(Time(now), event)
    }

    /// Logs an event as [`log`](Self::log) does, but at an exact time, which may be between ticks or already past.
    ///
    /// # Errors
    /// The errors are those of [`event_at`](Self::event_at).
    pub fn log_at(&mut self, time: impl Into<Time>, event: &(impl Serialize + ?Sized)) -> Result<()> {
        let schema = Arc::clone(&self.config.schema);
        let (kind, content) = bind::find_kind(event, &schema);
        self.log_event(time.into(), kind, Entities::default(), serializer(event, content))
    }

    /// Logs an event at the time of the current tick.
    ///
    /// `entities` are the entities involved. If it is empty, they are those in the event's `entity` fields. `fields` is
    /// a struct or map with the fields of this kind of event. For a kind without fields, pass `&()`. Such a kind does
    /// not need to be declared.
    ///
    /// # Errors
    /// The errors are those of [`record`](Self::record).
    pub fn event(&mut self, kind: &str, entities: &[u64], fields: &(impl Serialize + ?Sized)) -> Result<()> {
        let now = self.current_tick()?;
        self.event_at(Time(now), kind, entities, fields)
    }

    /// Logs an event as [`event`](Self::event) does, but at an exact time, which may be between ticks or already past.
    ///
    /// # Errors
    /// The errors are those of [`record`](Self::record), and also:
    ///
    /// - [`Error::TimeRunsBackwards`] if `time` is more than `late_event_seconds` before the current tick, and is also
    ///   before the latest event or the start of the file.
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
        self.log_event(time.into(), kind, entities, serializer(fields, Content::Whole))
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
        let write_row = |fields: &Fields, frame: &mut Frame, scratch: &mut Scratch| {
            let mut writer = RowWriter::new(fields, frame, scratch, 0);
            writer.set_all(values)?;
            writer.finish().map(|()| Written::default())
        };
        self.log_event(time.into(), kind, Entities { first, others }, write_row)
    }

    fn log_event(&mut self, time: Time, kind: &str, entities: Entities<'_>, write_row: impl WriteRow) -> Result<()> {
        let time = time.checked_micros().ok_or(Error::TimeOutOfRange)?;
        self.check_not_far_ahead(time, kind)?;
        self.check_not_too_late(time)?;
        // A late event may take another record, which says how late.
        let records = RECORDS_PER_EVENT + usize::from(self.events.latest > Some(time));
        self.outputs.check_room(records)?;

        let kind_index = self.config.schema.events.position(kind);
        let field_set = kind_index.map(|index| self.config.schema.tracks.len() + index);
        let unrecordable_before = self.events.scratch.unrecordable;
        self.events.begin(kind, entities);
        let encoded = self.events.encode(&self.config, time, kind_index, write_row);
        let outcome = encoded.and_then(|learned| match field_set.zip(learned) {
            Some((set, fields)) => self.adopt_fields(set, fields, records),
            None => Ok(()),
        });
        if outcome.is_err() {
            self.events.scratch.unrecordable = unrecordable_before;
            return outcome;
        }

        if let Some((index, set)) = kind_index.zip(field_set) {
            let fields = &self.config.schema.events[index].fields;
            self.notes.update_impersonal(set, fields, &mut self.events.sources[index]);
        }
        self.outputs.write_impersonal(&self.notes)?;

        self.events.latest = self.events.latest.max(Some(time));
        self.outputs.push(Stream::EVENTS, &self.events.frame)
    }

    fn check_not_far_ahead(&self, time: i64, kind: &str) -> Result<()> {
        let Some(now) = self.now else { return Ok(()) };
        let reached = self.events.latest.map_or(now, |latest| latest.max(now));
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

    fn check_not_too_late(&self, time: i64) -> Result<()> {
        let Some(latest) = self.events.latest else { return Ok(()) };
        let limit = self.config.recording.late_event_limit;
        let is_in_time = limit > 0 && time >= self.now.unwrap_or(latest) - limit;
        if time < latest && !is_in_time {
            let late_limit = Duration::from_micros(limit.unsigned_abs());
            return Err(Error::TimeRunsBackwards { previous: Time(latest), now: Time(time), late_limit });
        }
        Ok(())
    }
}
