//! Playback: a playhead over a replay.

mod advance;
mod algebra;
mod axes;
mod cursor;
mod event_cache;
mod interpolate;
mod jumps;
mod pose;
mod seek;
mod spawns;
mod timeline;
mod world;

use std::sync::Arc;

use serde::de::DeserializeOwned;

pub use advance::Step;
pub use axes::Pose;
pub(crate) use cursor::{Cursor, DecodedFrame};
pub use spawns::Lifetime;
pub use timeline::{Cut, Gap};

use crate::schema::GLOBAL_ID;
use crate::{Frame, Interpolation, Origin, Replay, Result, Sample, Space, Time};
use cursor::LiveEntity;
use event_cache::EventCache;
use spawns::SpawnTracker;

/// One entity, converted to one of the game's types.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Entity<T> {
    /// The entity's id.
    pub id: u64,
    /// The entity's fields.
    pub value: T,
    /// Whether the fields were recorded or filled in.
    pub origin: Origin,
}

/// The way that the playhead is going.
#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// Returns the next microsecond after `time` in this direction.
    fn just_past(self, time: i64) -> i64 {
        match self {
            Direction::Forward => time + 1,
            Direction::Backward => time - 1,
        }
    }
}

/// What a player keeps for each track.
#[derive(Debug)]
struct TrackState {
    cursor: Cursor,
    spawns: SpawnTracker,
    /// Whether `advance` reports its spawns and despawns.
    is_followed: bool,
}

/// Plays a [`Replay`] at any speed, in either direction. Several players can share one replay.
///
/// The state at a time never depends on how the player got there. Nothing is interpolated across a cut, a despawn or a
/// gap. A lost block plays as a gap, and [`Replay::damage`] then lists it.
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
    tracks: Vec<TrackState>,
    events: EventCache,
    /// Scratch space.
    live: Vec<LiveEntity>,
    /// The playhead, in microseconds.
    time: i64,
    /// The part of a microsecond that the playhead is past `time`.
    fraction: f64,
    speed: f64,
    paused: bool,
    looping: bool,
    interpolation: Interpolation,
    space: Space,
    /// Whether there has been a seek since the last step.
    seeked: bool,
    /// Whether the events at exactly `time` are still to be delivered. They are at the start and after a seek.
    events_pending: bool,
}

impl Player {
    /// Creates a player at the start of `replay`, playing forwards at normal speed.
    pub fn new(replay: Replay) -> Self {
        let track_state = |track| TrackState {
            cursor: Cursor::new(&replay.contents, track),
            spawns: SpawnTracker::default(),
            is_followed: true,
        };
        Player {
            tracks: (0..replay.schema().tracks.len()).map(track_state).collect(),
            events: EventCache::default(),
            live: Vec::new(),
            time: replay.start().0,
            fraction: 0.0,
            speed: 1.0,
            paused: false,
            looping: false,
            interpolation: Interpolation::default(),
            space: Space::Local,
            seeked: false,
            events_pending: true,
            replay,
        }
    }

    /// Returns the replay that is being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Returns the time of the playhead.
    pub fn time(&self) -> Time {
        Time(self.time)
    }

    /// Returns the speed, in seconds of replay per real second. A negative speed plays in reverse.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Sets the speed. A speed that is not finite counts as 0.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = if speed.is_finite() { speed } else { 0.0 };
    }

    /// Returns whether the player is paused. If so, [`advance`](Self::advance) leaves the playhead where it is.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops the playhead, without changing the speed.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Lets the playhead move again.
    pub fn play(&mut self) {
        self.paused = false;
    }

    /// Sets whether the playhead loops when it reaches an end, instead of stopping.
    pub fn set_looping(&mut self, looping: bool) {
        self.looping = looping;
    }

    /// Sets the interpolation for the fields that do not declare their own. The default is cubic.
    pub fn set_interpolation(&mut self, interpolation: Interpolation) {
        self.interpolation = interpolation;
    }

    /// Sets what the poses of entities that have a parent are measured from. The default is [`Space::Local`], which
    /// gives them back as they were recorded. See [`in_world`](Self::in_world) for the other.
    pub fn set_space(&mut self, space: Space) {
        self.space = space;
    }

    /// Sets whether [`advance`](Self::advance) reports a track's spawns and despawns, as it does at first. A track that
    /// is not followed is decoded only when you ask for its entities. Those that were live despawn in the next step.
    ///
    /// # Errors
    /// [`Error::Usage`](crate::Error::Usage) if there is no such track.
    pub fn set_followed(&mut self, track: &str, followed: bool) -> Result<()> {
        let schema = self.replay.schema();
        for layer in schema.layers_of(schema.track_index(track)?) {
            self.tracks[layer].is_followed = followed;
        }
        Ok(())
    }

    /// Picks up whatever has been added to a file that is still being written, so that playback can carry on past the
    /// old end. Returns whether there was anything.
    ///
    /// # Errors
    /// As for [`Replay::refresh`].
    pub fn refresh(&mut self) -> Result<bool> {
        let has_grown = self.replay.refresh()?;
        if !has_grown {
            return Ok(false);
        }

        for track in &mut self.tracks {
            track.cursor.follow(&self.replay.contents);
        }
        self.events = EventCache::default();

        // A file that had no block yet had no start either.
        if !self.is_in_replay(self.time()) {
            self.seek(self.replay.start());
        }
        Ok(true)
    }

    /// Returns a track's entities at the playhead.
    ///
    /// # Errors
    /// [`Error::Usage`](crate::Error::Usage) if there is no such track; [`Error::Io`](crate::Error::Io) or
    /// [`Error::Limit`](crate::Error::Limit).
    pub fn frame(&mut self, track: &str) -> Result<Frame> {
        self.show(track, None)
    }

    /// Returns a track's entities at the playhead, converted to one of the game's types.
    ///
    /// An entity is left out if the type needs a field that a filtered clip has withheld, or a pose in the world that
    /// cannot be told.
    ///
    /// # Errors
    /// Those of [`frame`](Self::frame) and [`Sample::deserialize`].
    pub fn entities<T: DeserializeOwned>(&mut self, track: &str) -> Result<Vec<Entity<T>>> {
        self.frame(track)?.samples().filter_map(to_entity).collect()
    }

    /// Returns one entity at the playhead, if it is live. Only that entity is interpolated.
    ///
    /// # Errors
    /// As for [`entities`](Self::entities).
    pub fn entity<T: DeserializeOwned>(&mut self, track: &str, id: u64) -> Result<Option<Entity<T>>> {
        let frame = self.show(track, Some(id))?;
        frame.sample(id).and_then(to_entity).transpose()
    }

    /// Returns the value of a global track at the playhead, or `None` before its first sample.
    ///
    /// # Errors
    /// As for [`entities`](Self::entities). It is also an [`Error::Usage`](crate::Error::Usage) if the track is not
    /// global.
    pub fn global<T: DeserializeOwned>(&mut self, track: &str) -> Result<Option<T>> {
        self.replay.schema().global_index(track)?;
        Ok(self.entity(track, GLOBAL_ID)?.map(|row| row.value))
    }

    /// Returns the frame at the playhead, with all of its entities or `only` one.
    fn show(&mut self, track: &str, only: Option<u64>) -> Result<Frame> {
        let track = self.replay.schema().track_index(track)?;
        let frame = self.local_frame(track, self.time, only)?;
        match self.space {
            Space::Local => Ok(frame),
            Space::World => self.in_world(frame),
        }
    }

    #[inline]
    fn local_frame(&mut self, track: usize, time: i64, only: Option<u64>) -> Result<Frame> {
        if self.replay.schema().tracks[track].layers.is_empty() {
            return self.layer_frame(track, time, only);
        }
        let schema = Arc::clone(&self.replay.contents.schema);
        let shown = schema.layers_of(track).filter(|&layer| schema.tracks[layer].span.contains(time));
        let frames: Vec<_> = shown.map(|layer| self.layer_frame(layer, time, only)).collect::<Result<_>>()?;
        Ok(Frame::unite(&schema, track, time, &frames))
    }

    fn layer_frame(&mut self, layer: usize, time: i64, only: Option<u64>) -> Result<Frame> {
        let cursor = &mut self.tracks[layer].cursor;
        cursor.move_to(time)?;

        cursor.live_at(time, &mut self.live);
        if self.replay.bounds().is_empty() {
            self.live.clear();
        }
        if let Some(id) = only {
            self.live.retain(|entity| entity.id == id);
        }
        Ok(cursor.interpolate(time, &self.live, self.interpolation))
    }

    fn is_in_replay(&self, time: Time) -> bool {
        self.replay.start() <= time && time <= self.replay.end()
    }
}

fn to_entity<T: DeserializeOwned>(sample: Sample<'_>) -> Option<Result<Entity<T>>> {
    match sample.deserialize() {
        Ok(value) => Some(Ok(Entity { id: sample.id(), value, origin: sample.origin() })),
        Err(_) if sample.is_incomplete() => None,
        Err(error) => Some(Err(error)),
    }
}

impl Replay {
    /// Returns what a [`Player`] would show of a track at `time`. For many times in a row, a player is much faster.
    ///
    /// # Errors
    /// As for [`Player::frame`].
    pub fn state_at(&self, track: &str, time: impl Into<Time>) -> Result<Frame> {
        let mut player = Player::new(self.clone());
        player.seek(time);
        player.frame(track)
    }
}
