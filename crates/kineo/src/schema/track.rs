//! A set of entities that have the same fields and are recorded at the same rate.

use std::time::Duration;

use kineo_delta::Shape;

use super::{Axis, Field, Fields, Role};
use crate::time::{self, LONGEST_DURATION, MICROS_PER_SECOND, Span};

/// The id of the one row of a global track.
pub(crate) const GLOBAL_ID: u64 = 0;

/// The default `max_gap` is this many sample periods, and at least [`LEAST_DEFAULT_GAP_MICROS`].
const DEFAULT_GAP_PERIODS: f64 = 3.0;
const LEAST_DEFAULT_GAP_MICROS: f64 = MICROS_PER_SECOND as f64;

/// A vector whose name ends in one of these is no position.
const NO_PLACES: &str = "velocity vel acceleration accel scale size direction dir force";

/// A set of entities that have the same fields and are recorded at the same rate.
#[derive(Debug, Clone, PartialEq)]
pub struct Track {
    pub(crate) name: String,
    pub(crate) rate: Option<f64>,
    pub(crate) sparse: bool,
    /// In microseconds, if the config sets it.
    pub(crate) max_gap: Option<i64>,
    /// The microseconds between the game's updates of this track's state, or 0 if that is unknown.
    pub(crate) update_interval: i64,
    pub(crate) fields: Fields,
    pub(crate) global: bool,
    /// The axis that its entities face along, if the track has one of its own.
    pub(crate) forward: Option<Axis>,
    /// Only a recorder needs this, so a file does not store it.
    pub(crate) sample_on: SampleOn,
    /// The stored tracks that play as further *layers* of this one. Merging makes them, since recordings that overlap
    /// have frames at different times.
    pub(crate) layers: Vec<usize>,
    /// When this layer's entities are shown.
    pub(crate) span: Span,
}

/// What causes a sample, besides the rate.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct SampleOn {
    pub(crate) spawn: bool,
    pub(crate) despawn: bool,
    /// Some field has `sample_on_change`.
    pub(crate) change: bool,
}

fn last_step(field: &Field) -> &str {
    field.path().last().unwrap_or(&field.name)
}

impl Track {
    pub(crate) fn new(name: String, sparse: bool, fields: Fields) -> Self {
        Track {
            name,
            rate: None,
            sparse,
            max_gap: None,
            update_interval: 0,
            fields,
            global: false,
            forward: None,
            sample_on: SampleOn::default(),
            layers: Vec::new(),
            span: Span::default(),
        }
    }

    /// Returns its name in the config.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the number of samples a second, or `None` if every tick is recorded.
    pub fn rate(&self) -> Option<f64> {
        self.rate
    }

    /// Returns whether each entity is sampled at its own times. Otherwise, every frame lists every live entity.
    pub fn is_sparse(&self) -> bool {
        self.sparse || (!self.layers.is_empty() && !self.global)
    }

    /// Returns whether it plays several [merged](crate::Merge) recordings, each with frames at its own times. If so, its
    /// frames do not show where an entity's lifetime ends, and [`Player::advance`](crate::Player::advance) does.
    pub fn has_layers(&self) -> bool {
        !self.layers.is_empty()
    }

    /// Returns whether it holds one value, such as the score, and no entities. Its one row has the id 0.
    pub fn is_global(&self) -> bool {
        self.global
    }

    /// Returns the axis along which its unrotated entities face, if the track sets one. Otherwise that is the
    /// [schema's](crate::Schema::forward).
    pub fn forward(&self) -> Option<Axis> {
        self.forward
    }

    /// Returns whether every tick must be read, to see whether it calls for a sample.
    pub(crate) fn watches_every_tick(&self) -> bool {
        self.rate.is_some() && self.sample_on != SampleOn::default()
    }

    /// Returns the longest time without a sample that playback interpolates across.
    pub fn max_gap(&self) -> Duration {
        time::duration(self.gap_micros())
    }

    /// Returns its fields, in the order of the config.
    pub fn fields(&self) -> &[Field] {
        &self.fields.list
    }

    /// Returns the index in [`fields`](Self::fields) of the field that plays `role`.
    ///
    /// It looks for a field that declares the `role`, and then for one that has its name or a common synonym. If there
    /// is neither, the position is the first vector that is not named as a velocity, a size or the like. A parent must
    /// be declared, and a global track has no position.
    pub fn field_with_role(&self, role: Role) -> Option<usize> {
        let is_any_vector = |field: &Field| {
            let name = last_step(field).to_ascii_lowercase();
            let is_no_place = NO_PLACES.split(' ').any(|ending| name.ends_with(ending));
            field.can_play(role) && field.role.is_none_or(Role::is_flat) && !is_no_place
        };
        let guess = || self.fields().iter().position(is_any_vector).filter(|_| role == Role::Position && !self.global);
        self.named_field_with_role(role).or_else(guess)
    }

    /// Returns the field that declares a role, or else one that is named after it.
    pub(crate) fn named_field_with_role(&self, role: Role) -> Option<usize> {
        let declared = self.fields().iter().position(|field| field.can_play(role) && field.role == Some(role));
        if declared.is_some() || role == Role::Parent || self.global {
            return declared;
        }
        // The rotation of a turret, say, is not that of the entity.
        let position = if role.goes_with_position() { self.named_field_with_role(Role::Position) } else { None };
        let is_own = |field: &Field| {
            let is_beside = |position: usize| field.holder() == self.fields()[position].holder();
            field.holder().is_empty() || position.is_none_or(is_beside)
        };
        let named = |name: &str| {
            let is_named = |field: &Field| {
                field.can_play(role) && field.role.is_none() && last_step(field).eq_ignore_ascii_case(name)
            };
            let candidates = self.fields().iter().enumerate().filter(|(_, field)| is_named(field) && is_own(field));
            candidates.min_by_key(|(_, field)| field.depth()).map(|(index, _)| index)
        };
        role.names().split(' ').find_map(named)
    }

    /// Names one of its rows in a message.
    #[cold]
    pub(crate) fn place_of(&self, id: u64) -> String {
        if self.global { format!("track `{}`", self.name) } else { format!("track `{}`, entity {id}", self.name) }
    }

    /// Returns `max_gap` in microseconds, or its default.
    pub(crate) fn gap_micros(&self) -> i64 {
        if let Some(max_gap) = self.max_gap {
            return max_gap;
        }
        let rate_period = self.rate.map_or(0.0, |rate| MICROS_PER_SECOND as f64 / rate);
        let period = rate_period.max(self.update_interval as f64);
        (DEFAULT_GAP_PERIODS * period).clamp(LEAST_DEFAULT_GAP_MICROS, LONGEST_DURATION as f64) as i64
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.fields.shape
    }
}
