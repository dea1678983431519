//! Playback: a playhead over a replay.

mod agenda;
mod blend;
mod breaks;
mod cast;
mod cursor;
mod cuts;

use std::time::Duration;

use serde::de::DeserializeOwned;

pub use breaks::{Cut, Gap};
pub use cast::Lifetime;
pub(crate) use cursor::Cursor;

use crate::time::LATEST;
use crate::{Event, Frame, Interpolation, Origin, Replay, Result, Sample, Time};
use agenda::Agenda;
use cast::Cast;
use cursor::At;

/// One entity as one of the game's types.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Entity<T> {
    /// Its id.
    pub id: u64,
    /// Its fields.
    pub value: T,
    /// Whether they were recorded or filled in.
    pub origin: Origin,
}

/// What happened in one [`Player::advance`].
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The events that the playhead passed, in the order that it passed them.
    pub events: Vec<Event>,
    /// The entities that have gone since the last step. Handle these first: an id that names a new lifetime is in both
    /// lists, and so may any id be after a seek or a loop.
    pub despawns: Vec<Lifetime>,
    /// The entities that have appeared since the last step. In the first step, that is all of them.
    pub spawns: Vec<Lifetime>,
    /// The playhead was moved since the last step, and the events that it skipped were not delivered.
    pub seeked: bool,
    /// The playhead went round from one end to the other.
    pub looped: bool,
    /// The playhead has come to the end that it was heading for, and stays there.
    pub ended: bool,
}

/// Plays a [`Replay`] at any speed, in either direction. Several players can share one replay.
///
/// The state at a time never depends on how the player got there, and no motion is invented across a cut, a despawn or
/// a gap. A lost block is a gap, which [`Replay::damage`] then lists.
///
/// ```
/// # let config = "tracks.cars.fields.x = { kind = 'float', tolerance = 0.01 }".parse()?;
/// # let mut recorder = kineo::Recorder::new(Vec::new(), &config)?;
/// # recorder.label(7, "Ada", Some("user-17"));
/// # for tick in 0..=100 {
/// #     recorder.tick(f64::from(tick) / 10.0)?;
/// #     recorder.record_values("cars", [(7, [kineo::Value::Float(tick.into())])])?;
/// # }
/// # let bytes = recorder.finish()?;
/// let mut player = kineo::Player::new(kineo::Replay::from_bytes(bytes)?);
/// player.seek(8.0);
/// player.set_speed(-2.0);
/// player.advance(std::time::Duration::from_secs(1))?;
/// assert_eq!(player.frame("cars")?.sample(7).and_then(|car| car.get("x")), Some(kineo::Value::Float(60.0)));
/// # Ok::<(), kineo::Error>(())
/// ```
#[derive(Debug)]
pub struct Player {
    replay: Replay,
    tracks: Vec<(Cursor, Cast)>,
    agenda: Agenda,
    live: Vec<(u64, At)>,
    time: i64,
    /// The part of a microsecond that the playhead is past `time`.
    fraction: f64,
    speed: f64,
    paused: bool,
    looping: bool,
    interpolation: Interpolation,
    seeked: bool,
    /// The playhead was put where it is, so the events at that very time are still to be delivered.
    fresh: bool,
}

impl Player {
    /// A player at the start of `replay`, playing forwards at normal speed.
    pub fn new(replay: Replay) -> Self {
        Player {
            tracks: (0..replay.schema().tracks.len())
                .map(|track| (Cursor::new(&replay.contents, track), Cast::default()))
                .collect(),
            agenda: Agenda::default(),
            live: Vec::new(),
            time: replay.start().0,
            fraction: 0.0,
            speed: 1.0,
            paused: false,
            looping: false,
            interpolation: Interpolation::default(),
            seeked: false,
            fresh: true,
            replay,
        }
    }

    /// What it plays.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Where the playhead is.
    pub fn time(&self) -> Time {
        Time(self.time)
    }

    /// Seconds of replay per second. Negative is reverse.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Sets the speed. One that is not finite counts as 0.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = if speed.is_finite() { speed } else { 0.0 };
    }

    /// Whether [`advance`](Self::advance) leaves the playhead where it is.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops the playhead, and keeps the speed.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Lets the playhead move again.
    pub fn play(&mut self) {
        self.paused = false;
    }

    /// Whether to go round at the ends, rather than stop.
    pub fn set_looping(&mut self, looping: bool) {
        self.looping = looping;
    }

    /// How to fill in between samples, for fields that do not fix their own way. The default is the cubic.
    pub fn set_interpolation(&mut self, interpolation: Interpolation) {
        self.interpolation = interpolation;
    }

    /// Moves the playhead to `time`, or to the nearer end. Events on the way are not delivered.
    pub fn seek(&mut self, time: impl Into<Time>) {
        self.time = time.into().clamp(self.replay.start(), self.replay.end()).0;
        (self.fraction, self.seeked, self.fresh) = (0.0, true, true);
    }

    /// Plays for `elapsed` of real time. Call it once per frame, paused or not.
    ///
    /// # Errors
    /// [`Error::Io`](crate::Error::Io) or [`Error::Limit`](crate::Error::Limit), with the playhead where it was.
    pub fn advance(&mut self, elapsed: Duration) -> Result<Step> {
        let (start, end) = (self.replay.start().0, self.replay.end().0);
        let (speed, forwards) = (if self.paused { 0.0 } else { self.speed }, self.speed >= 0.0);
        let travel =
            (self.fraction + elapsed.as_nanos() as f64 / 1e3 * speed).clamp(-2.0 * LATEST as f64, 2.0 * LATEST as f64);
        let (near, far) = if forwards { (start, end) } else { (end, start) };
        let target = self.time + travel.trunc() as i64;
        let mut time = target.clamp(start, end);
        let mut step = Step { seeked: self.seeked, ..Step::default() };

        let moving = speed != 0.0 && !elapsed.is_zero();
        if moving {
            self.pass(self.time, self.fresh, time, forwards, &mut step)?;
        }
        step.looped = self.looping && time != target && start < end;
        if step.looped {
            time = near + (target - far) % (end - start);
            self.pass(near, true, time, forwards, &mut step)?;
        }
        step.ended = time == far && !(self.looping && start < end);

        let from = Some(self.time).filter(|_| !self.seeked && !step.looped);
        self.tracks.iter_mut().try_for_each(|(cursor, cast)| cast.prepare(cursor, from, time))?;
        self.tracks.iter_mut().for_each(|(cursor, cast)| cast.commit(cursor, &mut step.spawns, &mut step.despawns));
        (self.time, self.fraction, self.seeked, self.fresh) = (time, travel.fract(), false, self.fresh && !moving);
        Ok(step)
    }

    /// Collects the events on the way to `to`, which counts. `from` counts if it is `included`.
    fn pass(&mut self, from: i64, included: bool, to: i64, forwards: bool, step: &mut Step) -> Result<()> {
        let skip = i64::from(!included);
        let times = if forwards { from + skip..=to } else { to..=from - skip };
        self.agenda.collect(&self.replay, times, forwards, &mut step.events)
    }

    /// Seeks to the next recorded frame of a track. Gives its time, or `None` if there is none.
    ///
    /// # Errors
    /// As for [`frame`](Self::frame).
    pub fn next_frame(&mut self, track: &str) -> Result<Option<Time>> {
        self.seek_frame(track, self.time, 0)
    }

    /// Seeks to the previous recorded frame of a track. Gives its time, or `None` if there is none.
    ///
    /// # Errors
    /// As for [`frame`](Self::frame).
    pub fn previous_frame(&mut self, track: &str) -> Result<Option<Time>> {
        self.seek_frame(track, self.time - 1, 1)
    }

    /// Seeks to the frame that is `back` before the first one after `time`.
    fn seek_frame(&mut self, track: &str, time: i64, back: usize) -> Result<Option<Time>> {
        let cursor = &mut self.tracks[self.replay.schema().track_index(track)?].0;
        cursor.move_to(time)?;
        let found = cursor.slice(cursor.frame_after(time).wrapping_sub(back)).map(|slice| Time(slice.frame.time));
        Ok(found
            .filter(|time| (self.replay.start()..=self.replay.end()).contains(time))
            .inspect(|&time| self.seek(time)))
    }

    /// Seeks to the first later event that is `wanted`, and gives it. Playing on delivers it.
    ///
    /// # Errors
    /// As for [`advance`](Self::advance).
    pub fn next_event(&mut self, wanted: impl FnMut(&Event) -> bool) -> Result<Option<Event>> {
        let found = self.agenda.find(&self.replay, self.time + 1..=LATEST, true, wanted)?;
        Ok(found.inspect(|event| self.seek(event.time())))
    }

    /// Seeks to the last earlier event that is `wanted`, and gives it. Playing on delivers it.
    ///
    /// # Errors
    /// As for [`advance`](Self::advance).
    pub fn previous_event(&mut self, wanted: impl FnMut(&Event) -> bool) -> Result<Option<Event>> {
        let found = self.agenda.find(&self.replay, -LATEST..=self.time - 1, false, wanted)?;
        Ok(found.inspect(|event| self.seek(event.time())))
    }

    /// Takes in whatever has been added to a file that is still being written, so that play can go on from the old
    /// end. Gives whether anything has.
    ///
    /// # Errors
    /// As for [`Replay::refresh`].
    pub fn refresh(&mut self) -> Result<bool> {
        let grown = self.replay.refresh()?;
        if grown {
            self.tracks.iter_mut().for_each(|(cursor, _)| cursor.follow(&self.replay.contents));
            self.agenda = Agenda::default();
            // A file that had no block yet had no start either.
            if !(self.replay.start()..=self.replay.end()).contains(&self.time()) {
                self.seek(self.replay.start());
            }
        }
        Ok(grown)
    }

    /// A track's entities at the playhead.
    ///
    /// # Errors
    /// [`Error::Usage`](crate::Error::Usage) if there is no such track; [`Error::Io`](crate::Error::Io) or
    /// [`Error::Limit`](crate::Error::Limit).
    pub fn frame(&mut self, track: &str) -> Result<Frame> {
        self.show(track, None)
    }

    /// A track's entities at the playhead, as one of the game's types.
    ///
    /// # Errors
    /// Those of [`frame`](Self::frame) and [`Sample::deserialize`].
    pub fn entities<T: DeserializeOwned>(&mut self, track: &str) -> Result<Vec<Entity<T>>> {
        self.frame(track)?.samples().map(typed).collect()
    }

    /// One entity at the playhead, if it is live. Only that one is interpolated.
    ///
    /// # Errors
    /// As for [`entities`](Self::entities).
    pub fn entity<T: DeserializeOwned>(&mut self, track: &str, id: u64) -> Result<Option<Entity<T>>> {
        self.show(track, Some(id))?.sample(id).map(typed).transpose()
    }

    fn show(&mut self, track: &str, only: Option<u64>) -> Result<Frame> {
        let cursor = &mut self.tracks[self.replay.schema().track_index(track)?].0;
        cursor.move_to(self.time)?;
        cursor.live_at(self.time, &mut self.live);
        let (from, to) = self.replay.bounds();
        self.live.retain(|&(id, _)| from <= to && only.is_none_or(|only| id == only));
        Ok(cursor.blend(self.time, &self.live, self.interpolation))
    }
}

fn typed<T: DeserializeOwned>(sample: Sample<'_>) -> Result<Entity<T>> {
    Ok(Entity { id: sample.id(), value: sample.deserialize()?, origin: sample.origin() })
}

impl Replay {
    /// What a [`Player`] shows of a track at `time`. For many times in a row, a player is much faster.
    ///
    /// # Errors
    /// As for [`Player::frame`].
    pub fn state_at(&self, track: &str, time: impl Into<Time>) -> Result<Frame> {
        let mut player = Player::new(self.clone());
        player.seek(time);
        player.frame(track)
    }
}
