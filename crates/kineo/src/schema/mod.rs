//! What a recording holds: tracks, kinds of event, and their fields.

mod coding;
mod field;
mod kind;
mod names;
mod space;

use std::time::Duration;

use kineo_delta::Shape;

pub(crate) use coding::{Coding, Misfit, join, split};
pub use field::Field;
pub(crate) use field::{AngleRange, Fields};
pub use kind::Kind;
pub(crate) use kind::{Family, MOST_COMPONENTS, Setting};
pub(crate) use names::Named;
pub use space::{Axis, Handedness, Role};

use crate::error::unknown;
use crate::time::{self, LATEST};
use crate::{Error, Limits, Result, Time};

/// The tracks and kinds of event of a recording. Every file holds its own, so it outlives changes to the game.
#[derive(Debug, Clone, PartialEq)]
pub struct Schema {
    pub(crate) up: Axis,
    pub(crate) forward: Option<Axis>,
    pub(crate) handedness: Handedness,
    /// In microseconds.
    pub(crate) time_tolerance: i64,
    pub(crate) tracks: Named<Track>,
    pub(crate) events: Named<EventKind>,
}

impl Schema {
    /// Which way is up, for viewers.
    pub fn up(&self) -> Axis {
        self.up
    }

    /// Which way an unrotated entity faces, if the config says.
    pub fn forward(&self) -> Option<Axis> {
        self.forward
    }

    /// The handedness of the game's space, for viewers.
    pub fn handedness(&self) -> Handedness {
        self.handedness
    }

    /// Returns the time that a recorder gives the frames of a tick at `now`. Use it to find a tick's frames in a replay.
    ///
    /// It is `now` itself, unless the config has a `time_tolerance`. Then it is the nearest multiple of twice that.
    #[inline]
    pub fn frame_time(&self, now: Time) -> Time {
        if self.time_tolerance == 0 {
            return now;
        }
        let (now, step) = (now.0.clamp(-LATEST, LATEST), 2 * self.time_tolerance);
        Time(((now + self.time_tolerance).div_euclid(step) * step).clamp(-LATEST, LATEST))
    }

    /// In the order of the config.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// The track of this name.
    ///
    /// # Errors
    /// [`Error::Usage`], with the nearest name.
    pub fn track(&self, name: &str) -> Result<&Track> {
        self.track_index(name).map(|index| &self.tracks[index])
    }

    /// The kinds of event that the config declares. A replay may hold others, without fields.
    pub fn events(&self) -> &[EventKind] {
        &self.events
    }

    /// The declared kind of event of this name.
    pub fn event(&self, name: &str) -> Option<&EventKind> {
        self.events.position(name).map(|index| &self.events[index])
    }

    /// The fields of each track, and then of each kind of event.
    pub(crate) fn field_sets(&self) -> impl Iterator<Item = &Fields> {
        self.tracks.iter().map(|track| &track.fields).chain(self.events.iter().map(|kind| &kind.fields))
    }

    pub(crate) fn check_limits(&self, limits: &Limits) -> Result<()> {
        limits.check_tracks(self.tracks.len() as u64)?;
        limits.check_tracks(self.events.len() as u64)?;
        for fields in self.field_sets() {
            limits.check_fields(fields.list.len() as u64)?;
        }
        Ok(())
    }

    pub(crate) fn track_index(&self, name: &str) -> Result<usize> {
        let found = self.tracks.position(name);
        found.ok_or_else(|| Error::Usage(unknown("track", name, self.tracks.iter().map(Track::name))))
    }
}

/// A set of entities with the same fields and one rate.
#[derive(Debug, Clone, PartialEq)]
pub struct Track {
    pub(crate) name: String,
    pub(crate) rate: Option<f64>,
    pub(crate) sparse: bool,
    /// In microseconds, if the config gives it.
    pub(crate) max_gap: Option<i64>,
    /// How often the game has new state for it, in microseconds; 0 if unknown.
    pub(crate) update_interval: i64,
    pub(crate) fields: Fields,
}

impl Track {
    /// Its name in the config.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Samples a second, or `None` if every tick is recorded.
    pub fn rate(&self) -> Option<f64> {
        self.rate
    }

    /// Whether entities report at their own times, rather than all in every frame.
    pub fn is_sparse(&self) -> bool {
        self.sparse
    }

    /// The longest silence that playback interpolates across.
    pub fn max_gap(&self) -> Duration {
        time::duration(self.gap_micros())
    }

    /// In the order of the config.
    pub fn fields(&self) -> &[Field] {
        &self.fields.list
    }

    /// The position among [`fields`](Self::fields) of the one that plays `role`: by its `role`, or else by its name.
    /// Failing both, the first vector is taken for the position.
    pub fn field_with_role(&self, role: Role) -> Option<usize> {
        let suits = |field: &Field| field.kind.roles().contains(&role);
        let is_declared = |field: &Field| field.role == Some(role);
        let is_named = |field: &Field| field.role.is_none() && field.name.eq_ignore_ascii_case(role.name());

        let fields = self.fields();
        fields
            .iter()
            .position(|field| suits(field) && is_declared(field))
            .or_else(|| fields.iter().position(|field| suits(field) && is_named(field)))
            .or_else(|| fields.iter().position(|field| suits(field) && role == Role::Position))
    }

    pub(crate) fn gap_micros(&self) -> i64 {
        let period = self.rate.map_or(0.0, |rate| 1e6 / rate).max(self.update_interval as f64);
        self.max_gap.unwrap_or((3.0 * period).clamp(1e6, 2.0 * LATEST as f64) as i64)
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.fields.shape
    }
}

/// A kind of event, and the fields that each one carries.
#[derive(Debug, Clone, PartialEq)]
pub struct EventKind {
    pub(crate) name: String,
    pub(crate) fields: Fields,
}

impl EventKind {
    /// Its name in the config.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// In the order of the config.
    pub fn fields(&self) -> &[Field] {
        &self.fields.list
    }
}
