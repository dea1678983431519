//! What a recording holds: tracks, kinds of event, and their fields.

mod absence;
mod angle;
mod coding;
mod field;
mod fields;
mod kind;
mod names;
mod rig;
mod space;
mod track;
pub(crate) mod tree;

pub(crate) use absence::{Absence, Reason};
pub(crate) use angle::AngleRange;
pub(crate) use coding::{Coding, QuantiseError, join, split};
pub(crate) use field::Element;
pub use field::Field;
pub(crate) use fields::Fields;
pub use kind::Kind;
pub(crate) use kind::{Family, MOST_COMPONENTS, Setting};
pub(crate) use names::Named;
pub use rig::{Bone, Rig};
pub use space::{Axes, Axis, Handedness, Role, Space};
pub use track::Track;
pub(crate) use track::{GLOBAL_ID, SampleOn};
pub(crate) use tree::{Branch, Member, Node};

use crate::error::unknown;
use crate::time::{LATEST, Span};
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
    /// Every track that is stored. Those that are further layers of another come last.
    pub(crate) tracks: Named<Track>,
    /// How many of `tracks` are further layers.
    pub(crate) layers: usize,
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
        &self.tracks[..self.tracks.len() - self.layers]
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
            limits.check_fields(fields.stored as u64)?;
        }
        Ok(())
    }

    pub(crate) fn track_index(&self, name: &str) -> Result<usize> {
        let found = self.tracks.position(name).filter(|&index| index < self.tracks().len());
        found.ok_or_else(|| Error::Usage(unknown("track", name, self.tracks().iter().map(Track::name))))
    }

    pub(crate) fn global_index(&self, name: &str) -> Result<usize> {
        let index = self.track_index(name)?;
        if !self.tracks[index].global {
            return Err(Error::Usage(format!("track `{name}` has entities; a global track needs `global = true`")));
        }
        Ok(index)
    }

    /// Returns the stored tracks that make up a track, starting with itself.
    pub(crate) fn layers_of(&self, track: usize) -> impl Iterator<Item = usize> {
        [track].into_iter().chain(self.tracks[track].layers.iter().copied())
    }

    /// Returns the fields of a track or kind of event, by its position in [`field_sets`](Self::field_sets).
    pub(crate) fn field_set(&self, set: usize) -> &Fields {
        match set.checked_sub(self.tracks.len()) {
            None => &self.tracks[set].fields,
            Some(kind) => &self.events[kind].fields,
        }
    }

    pub(crate) fn field_set_mut(&mut self, set: usize) -> Option<&mut Fields> {
        match set.checked_sub(self.tracks.len()) {
            None => Some(&mut self.tracks[set].fields),
            Some(kind) => self.events.get_mut(kind).map(|kind| &mut kind.fields),
        }
    }

    /// Returns whether the schema record alone cannot describe it.
    pub(crate) fn is_rich(&self) -> bool {
        let is_rich_track = |track: &Track| {
            track.global || track.forward.is_some() || !track.layers.is_empty() || track.span != Span::default()
        };
        self.tracks.iter().any(is_rich_track) || self.field_sets().flat_map(|fields| &fields.list).any(Field::is_rich)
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
