//! A set of entities that have the same fields and are recorded at the same rate.

use std::time::Duration;

use kineo_delta::Shape;

use super::{Field, Fields, Role};
use crate::time::{self, LONGEST_DURATION, MICROS_PER_SECOND};

/// The default `max_gap` is this many sample periods, and at least [`LEAST_DEFAULT_GAP_MICROS`].
const DEFAULT_GAP_PERIODS: f64 = 3.0;
const LEAST_DEFAULT_GAP_MICROS: f64 = MICROS_PER_SECOND as f64;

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
}

impl Track {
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
        self.sparse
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
    /// It looks for a field that declares the `role`, and then for a field that is named after it. If there is neither,
    /// the first vector is used as the position.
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
