//! A replay's rows and events as a table. Whatever is lost is left out, and [`Replay::damage`] lists it afterwards.

mod layout;
mod sheet;

use std::io::Write;
use std::sync::Arc;

use kineo::{Event, Frame, Interpolation, Player, Replay, Space, Time, Track, Value};
use kineo_host::Jobs;

pub use sheet::Format;

use crate::Result;
use crate::columns::{EVENT_COLUMNS, TRACK_COLUMNS, other_column};
use crate::names::Names;
use layout::{EventColumns, Part};
use sheet::Sheet;

/// Text is written in batches of about this size.
const BATCH_ROWS: usize = 1000;
const BATCH_BYTES: usize = 64 << 10;

/// How to write a track.
#[derive(Debug, Clone, Copy)]
pub struct Export {
    /// CSV or JSON Lines.
    pub format: Format,
    /// How many threads format the rows.
    pub threads: usize,
    /// In place of the recorded rows, write what a player shows at each multiple of `1 / rate` seconds. The rate is at
    /// most a million.
    pub rate: Option<f64>,
    /// How rows at a `rate`, and the poses of parents, are filled in between samples.
    pub interpolation: Interpolation,
    /// What the pose of an entity with a parent is measured from.
    pub space: Space,
}

fn intact<T>(items: impl Iterator<Item = kineo::Result<T>>) -> impl Iterator<Item = kineo::Result<T>> {
    items.filter(|item| !matches!(item, Err(kineo::Error::Damaged(_))))
}

/// Writes the rows of a track as they were recorded, formatting them on this many `threads`.
pub fn write_recorded(replay: &Replay, track: &Track, format: Format, threads: usize, out: impl Write) -> Result<()> {
    let export = Export { format, threads, rate: None, interpolation: Interpolation::default(), space: Space::Local };
    write_track(replay, track, export, out)
}

/// Writes the rows of a track.
pub fn write_track(replay: &Replay, track: &Track, export: Export, out: impl Write) -> Result<()> {
    let mut player = Player::new(replay.clone());
    player.set_interpolation(export.interpolation);
    player.set_space(export.space);

    let Some(rate) = export.rate else {
        let frames = intact(replay.frames(track.name())?).map(|frame| match export.space {
            Space::Local => frame,
            Space::World => player.in_world(frame?),
        });
        return write_frames(replay, track, frames, export, out);
    };
    let times = ((replay.start().seconds() * rate).floor() as i64 - 1..).map(|count| Time::from(count as f64 / rate));
    let frames = times.skip_while(|&time| time < replay.start()).take_while(|&time| time <= replay.end()).map(|time| {
        player.seek(time);
        player.frame(track.name())
    });
    write_frames(replay, track, frames, export, out)
}

fn write_frames(
    replay: &Replay,
    track: &Track,
    frames: impl Iterator<Item = kineo::Result<Frame>>,
    Export { format, threads, .. }: Export,
    mut out: impl Write,
) -> Result<()> {
    let own_columns = if track.is_global() { &TRACK_COLUMNS[..1] } else { TRACK_COLUMNS };
    let (field_columns, parts): (Vec<_>, Vec<_>) =
        layout::columns(track.fields(), TRACK_COLUMNS, format).into_iter().unzip();
    let columns = own_columns.iter().map(ToString::to_string).chain(field_columns).collect();
    let blank = Sheet::new(format, columns, Names::of(replay));
    let mut sheet = blank.clone();
    sheet.header();
    sheet.drain(0, &mut out)?;

    let parts: Arc<[Part]> = parts.into();
    let (mut frames, mut jobs) = (frames.peekable(), Jobs::new(threads));
    loop {
        while jobs.has_room() && frames.peek().is_some() {
            let (mut batch, mut rows) = (Vec::new(), 0);
            while rows < BATCH_ROWS
                && let Some(frame) = frames.next().transpose()?
            {
                rows += 4 + frame.samples().len();
                batch.push(frame);
            }
            let (parts, sheet) = (Arc::clone(&parts), blank.clone());
            jobs.start(move || fill(sheet, &parts, &batch));
        }
        let Some(mut sheet) = jobs.collect() else { return Ok(()) };
        sheet.drain(0, &mut out)?;
    }
}

fn fill(mut sheet: Sheet, parts: &[Part], frames: &[Frame]) -> Sheet {
    let mut values = Vec::new();
    for frame in frames {
        let track = frame.track();
        sheet.set_time(frame.time());
        for sample in frame.samples() {
            sheet.time();
            if !track.is_global() {
                sheet.entity(Some(sample.id()));
            }
            values.clear();
            values.extend(sample.values());
            for part in parts {
                sheet.part(part, track.fields(), &values);
            }
            sheet.end_row();
        }
    }
    sheet
}

/// Writes the events: `time,kind,entity,other`, any further entities, then the columns of every declared kind.
pub fn write_events(replay: &Replay, format: Format, mut out: impl Write) -> Result<()> {
    let slots = |event: Event| event.entities().len() + usize::from(event.entity(0).is_none());
    let slots = intact(replay.events()).try_fold(2, |most, event| event.map(|event| slots(event).max(most)))?;
    let field_columns = EventColumns::new(replay.schema().events(), format);
    let own_columns = EVENT_COLUMNS.iter().map(ToString::to_string).chain((2..slots).map(other_column));
    let columns = own_columns.chain(field_columns.names.iter().cloned()).collect();

    let mut sheet = Sheet::new(format, columns, Names::of(replay));
    sheet.header();
    for event in intact(replay.events()) {
        let event = event?;
        sheet.set_time(event.time());
        sheet.time();
        sheet.text(event.kind());
        for position in 0..slots {
            sheet.entity(event.entity(position));
        }

        let values: Vec<Value> = event.values().collect();
        for part in field_columns.of_kind(event.kind()) {
            match part {
                Some(part) => sheet.part(part, event.fields(), &values),
                None => sheet.empty(),
            }
        }
        sheet.end_row();
        sheet.drain(BATCH_BYTES, &mut out)?;
    }
    Ok(sheet.drain(0, &mut out)?)
}
