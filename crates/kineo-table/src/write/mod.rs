//! A replay's rows and events as a table. Whatever is lost is left out, and [`Replay::damage`] lists it afterwards.

mod sheet;

use std::io::Write;
use std::sync::Arc;

use kineo::{Event, Frame, Interpolation, Player, Replay, Time, Track};
use kineo_host::Jobs;

pub use sheet::Format;

use crate::Result;
use crate::columns::{self, EVENT_COLUMNS, TRACK_COLUMNS, other_column};
use crate::entities::Names;
use sheet::Sheet;

/// Text is written in batches of about this size.
const BATCH_ROWS: usize = 1000;
const BATCH_BYTES: usize = 64 << 10;

fn intact<T>(items: impl Iterator<Item = kineo::Result<T>>) -> impl Iterator<Item = kineo::Result<T>> {
    items.filter(|item| !matches!(item, Err(kineo::Error::Damaged(_))))
}

fn entity(sheet: &mut Sheet, names: &Names, id: u64) {
    match names.get(id) {
        Some(name) => sheet.text(name),
        None => sheet.bare(itoa::Buffer::new().format(id)),
    }
}

fn write_frames(
    replay: &Replay,
    track: &Track,
    frames: impl Iterator<Item = kineo::Result<Frame>>,
    (format, threads): (Format, usize),
    mut out: impl Write,
) -> Result<()> {
    let fields = track.fields().iter().flat_map(|field| columns::names(field, TRACK_COLUMNS));
    let blank = Sheet::new(format, TRACK_COLUMNS.iter().map(ToString::to_string).chain(fields).collect());
    let mut sheet = blank.clone();
    sheet.header();
    sheet.drain(0, &mut out)?;

    let entity_names = Arc::new(Names::of(replay));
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
            let (names, sheet) = (Arc::clone(&entity_names), blank.clone());
            jobs.start(move || fill(sheet, &names, &batch));
        }
        let Some(mut sheet) = jobs.collect() else { return Ok(()) };
        sheet.drain(0, &mut out)?;
    }
}

fn fill(mut sheet: Sheet, names: &Names, frames: &[Frame]) -> Sheet {
    for frame in frames {
        let time = frame.time().to_string();
        for sample in frame.samples() {
            sheet.bare(&time);
            entity(&mut sheet, names, sample.id());
            frame.track().fields().iter().zip(sample.values()).for_each(|(field, value)| sheet.value(field, value));
            sheet.end_row();
        }
    }
    sheet
}

/// Writes the recorded rows of a track, formatting them on this many `threads`.
pub fn write_recorded(replay: &Replay, track: &Track, format: Format, threads: usize, out: impl Write) -> Result<()> {
    write_frames(replay, track, intact(replay.frames(track.name())?), (format, threads), out)
}

/// Writes what a player shows of a track at each multiple of `1 / rate` seconds. The rate is at most a million.
pub fn write_played(
    replay: &Replay,
    track: &Track,
    rate: f64,
    mode: Interpolation,
    format: Format,
    threads: usize,
    out: impl Write,
) -> Result<()> {
    let mut player = Player::new(replay.clone());
    player.set_interpolation(mode);
    let times = ((replay.start().seconds() * rate).floor() as i64 - 1..).map(|count| Time::from(count as f64 / rate));
    let frames = times.skip_while(|&time| time < replay.start()).take_while(|&time| time <= replay.end()).map(|time| {
        player.seek(time);
        player.frame(track.name())
    });
    write_frames(replay, track, frames, (format, threads), out)
}

/// Writes the events: `time,kind,entity,other`, any further entities, then the columns of every declared kind.
pub fn write_events(replay: &Replay, format: Format, mut out: impl Write) -> Result<()> {
    let slots = |event: Event| event.entities().len() + usize::from(event.entity(0).is_none());
    let slots = intact(replay.events()).try_fold(2, |most, event| event.map(|event| slots(event).max(most)))?;
    let mut names: Vec<String> =
        EVENT_COLUMNS.iter().map(ToString::to_string).chain((2..slots).map(other_column)).collect();
    let first_field = names.len();

    // Kinds share the columns that have the same name. For each kind and column: the field and its component.
    let mut layouts = Vec::new();
    for kind in replay.schema().events() {
        let mut layout = Vec::new();
        for field in kind.fields() {
            for (component, name) in columns::names(field, EVENT_COLUMNS).into_iter().enumerate() {
                let column = names[first_field..].iter().position(|known| *known == name).unwrap_or_else(|| {
                    names.push(name);
                    names.len() - first_field - 1
                });
                layout.resize(layout.len().max(column + 1), None);
                layout[column] = Some((field, component));
            }
        }
        layouts.push((kind.name(), layout));
    }

    let width = names.len() - first_field;
    let entity_names = Names::of(replay);
    let mut sheet = Sheet::new(format, names);
    sheet.header();
    for event in intact(replay.events()) {
        let event = event?;
        sheet.bare(&event.time().to_string());
        sheet.text(event.kind());
        for position in 0..slots {
            match event.entity(position) {
                Some(id) => entity(&mut sheet, &entity_names, id),
                None => sheet.empty(),
            }
        }
        let layout = layouts.iter().find(|(kind, _)| *kind == event.kind()).map_or(&[][..], |(_, layout)| layout);
        for column in 0..width {
            match layout
                .get(column)
                .copied()
                .flatten()
                .and_then(|(field, component)| Some((field, event.get(field.name())?, component)))
            {
                Some((field, value, component)) => sheet.component(field, value, component),
                None => sheet.empty(),
            }
        }
        sheet.end_row();
        sheet.drain(BATCH_BYTES, &mut out)?;
    }
    Ok(sheet.drain(0, &mut out)?)
}
