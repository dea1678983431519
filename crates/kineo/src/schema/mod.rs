//! What a recording holds: tracks, kinds of event, and their fields.

mod angle;
mod coding;
mod field;
mod fields;
mod kind;
mod names;
mod space;
mod track;

pub(crate) use angle::AngleRange;
pub(crate) use coding::{Coding, QuantiseError, join, split};
pub use field::Field;
pub(crate) use fields::Fields;
pub use kind::Kind;
pub(crate) use kind::{Family, MOST_COMPONENTS, Setting};
pub(crate) use names::Named;
pub use space::{Axis, Handedness, Role};
pub use track::Track;

use crate::error::unknown;
use crate::time::LATEST;
use crate::{Error, Limits, Result, Time};

/// The tracks and kinds of event of a recording. Every file contains its schema, so it stays readable when the game
/// changes.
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
    /// Returns the axis that points up, for viewers.
    pub fn up(&self) -> Axis {
        self.up
    }

    /// Returns the direction that an unrotated entity faces, if the config sets it.
    pub fn forward(&self) -> Option<Axis> {
        self.forward
    }

    /// Returns the handedness of the game's space, for viewers.
    pub fn handedness(&self) -> Handedness {
        self.handedness
    }

    /// Returns the time that a recorder gives the frames of a tick at `now`. Use it to find a tick's frames in a
    /// replay.
    ///
    /// It is `now` itself, unless the config has a `time_tolerance`. Then it is the nearest multiple of twice that.
    #[inline]
    pub fn frame_time(&self, now: Time) -> Time {
        if self.time_tolerance == 0 {
            return now;
        }
        let now = now.0.clamp(-LATEST, LATEST);
        let step = 2 * self.time_tolerance;
        let nearest = (now + self.time_tolerance).div_euclid(step) * step;
        Time(nearest.clamp(-LATEST, LATEST))
    }

    /// Returns the tracks, in the order of the config.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// Returns the track with this name.
    ///
    /// # Errors
    /// [`Error::Usage`] if there is no such track. The message suggests the nearest name.
    pub fn track(&self, name: &str) -> Result<&Track> {
        self.track_index(name).map(|index| &self.tracks[index])
    }

    /// Returns the kinds of event that the config declares. A replay may also hold other kinds, which have no fields.
    pub fn events(&self) -> &[EventKind] {
        &self.events
    }

    /// Returns the kind of event with this name, if the config declares it.
    pub fn event(&self, name: &str) -> Option<&EventKind> {
        self.events.position(name).map(|index| &self.events[index])
    }

    /// Returns the fields of each track, and then of each kind of event.
    pub(crate) fn field_sets(&self) -> impl Iterator<Item = &Fields> {
        let of_tracks = self.tracks.iter().map(|track| &track.fields);
        let of_events = self.events.iter().map(|kind| &kind.fields);
        of_tracks.chain(of_events)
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

/// A kind of event, and the fields that each one carries.
#[derive(Debug, Clone, PartialEq)]
pub struct EventKind {
    pub(crate) name: String,
    pub(crate) fields: Fields,
}

impl EventKind {
    /// Returns its name in the config.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns its fields, in the order of the config.
    pub fn fields(&self) -> &[Field] {
        &self.fields.list
    }
}
