//! One named value of an entity or event.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use super::coding::MOST_CELLS;
use super::{AngleRange, Coding, Family, Kind, Rig, Role, Setting};
use crate::{Interpolation, Value};

/// Rounding moves an angle or rotation by at most this many times `f64::EPSILON`, relative to a turn.
const ANGULAR_ROUNDING: f64 = 16.0;
/// Rounding moves a lossy float or vector by at most this many times `f64::EPSILON`, relative to its size.
const LINEAR_ROUNDING: f64 = 6.0;

/// One named value of an entity or event.
#[derive(Debug, Clone)]
pub struct Field {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) tolerance: f64,
    pub(crate) range: AngleRange,
    pub(crate) coding: Coding,
    pub(crate) max_speed: Option<f64>,
    pub(crate) interpolation: Option<Interpolation>,
    pub(crate) role: Option<Role>,
    pub(crate) columns: Vec<String>,
    /// Whether it may name people, if the config sets that. A file stores this in a separate record.
    pub(crate) personal: Option<bool>,
    /// Where in its name the dots are that divide the steps of its path. Any other dot is part of a step.
    pub(crate) splits: Vec<usize>,
    /// It holds the game's whole value, and not one of its members.
    pub(crate) is_whole: bool,
    pub(crate) element: Option<Element>,
    pub(crate) rig: Option<Arc<Rig>>,
    /// Only a recorder needs this, so a file does not store it.
    pub(crate) sample_on_change: bool,
}

/// A config's field equals the one in its files. So this ignores the settings that only a recorder has.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        let Field {
            name,
            kind,
            tolerance,
            range,
            coding,
            max_speed,
            interpolation,
            role,
            columns,
            splits,
            is_whole,
            element,
            rig,
            personal: _,
            sample_on_change: _,
        } = other;
        (&self.name, &self.splits, &self.is_whole, &self.element) == (name, splits, is_whole, element)
            && (&self.kind, &self.tolerance, &self.range, &self.coding) == (kind, tolerance, range, coding)
            && (&self.max_speed, &self.interpolation) == (max_speed, interpolation)
            && (&self.role, &self.columns, &self.rig) == (role, columns, rig)
    }
}

/// A field's place in a list.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Element {
    pub(crate) index: usize,
    pub(crate) count: usize,
}

impl Field {
    /// Returns its name in the config. A list has a field for each element, named as in `skeleton_0`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the names of the members that lead from the game's value to this field, or to the list that it is in.
    /// There are none if it holds the whole value.
    pub fn path(&self) -> impl Iterator<Item = &str> {
        let stem = self.stem();
        let starts = [0].into_iter().chain(self.splits.iter().map(|dot| dot + 1));
        let ends = self.splits.iter().copied().chain([stem.len()]);
        starts.zip(ends).map(|(start, end)| &stem[start..end]).filter(|_| !self.is_whole)
    }

    /// Returns its name without the last step of its [`path`](Self::path).
    pub(crate) fn holder(&self) -> &str {
        &self.name[..self.splits.last().copied().unwrap_or(0)]
    }

    /// If it is an element of a list, returns its index and the list's `count`. A list's fields follow each other.
    pub fn element(&self) -> Option<(usize, usize)> {
        self.element.map(|element| (element.index, element.count))
    }

    /// If it is a bone, returns its rig.
    pub fn rig(&self) -> Option<&Rig> {
        self.rig.as_deref()
    }

    /// Returns how many steps its [`path`](Self::path) has.
    #[inline]
    pub(crate) fn depth(&self) -> u32 {
        if self.is_whole { 0 } else { self.splits.len() as u32 + 1 }
    }

    /// Returns its name in the config, without an element's index.
    pub(crate) fn stem(&self) -> &str {
        match (self.element, self.name.rsplit_once('_')) {
            (Some(_), Some((stem, _))) => stem,
            _ => &self.name,
        }
    }

    pub(crate) fn can_play(&self, role: Role) -> bool {
        self.kind.roles().contains(&role) && self.element.is_none()
    }

    /// Returns whether the schema record alone cannot describe it.
    pub(crate) fn is_rich(&self) -> bool {
        let has_rich_role = self.role.is_some_and(|role| !role.is_flat());
        !self.kind.is_flat() || has_rich_role || self.is_whole || self.element.is_some() || !self.splits.is_empty()
    }

    /// Returns the flat fields that a file stores it as.
    pub(crate) fn to_stored(&self) -> Vec<Field> {
        let mut stored = Vec::new();
        let mut first_component = 0;
        for &kind in self.kind.stored_as() {
            let mut flat = Field { kind, role: self.role.filter(|role| role.is_flat()), ..self.clone() };
            if first_component > 0 {
                flat.name = format!("{}_{}", self.name, self.kind.component_names()[first_component]);
            }
            let width = kind.components().max(1);
            flat.columns = self.columns.iter().skip(first_component).take(width).cloned().collect();
            first_component += width;
            stored.push(flat);
        }
        stored
    }

    /// Returns the kind of value that it holds.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Returns the largest error that recording may add to a value. It applies to each axis of a vector, and to the
    /// total angle of a rotation. A tolerance of 0 means that values are exact.
    pub fn tolerance(&self) -> f64 {
        self.tolerance
    }

    /// For an angle, returns the range of one turn that its values are restored in. For a rotation, returns a range of
    /// one turn in the unit of its tolerance. Other kinds return `None`.
    pub fn range(&self) -> Option<Range<f64>> {
        let has_unit = self.kind.family().takes(Setting::Unit);
        has_unit.then(|| self.range.start..self.range.start + self.range.turn())
    }

    /// Returns the table columns that the config maps it to, if any. A colour always has them.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Returns the distance between two values of this field, measured in the same way as its
    /// [`tolerance`](Self::tolerance).
    ///
    /// For a kind that has no tolerance, such as `text`, the distance is 0 if the values are equal and infinite if they
    /// are not. The same holds if either value is unknown.
    pub fn distance(&self, a: Value<'_>, b: Value<'_>) -> f64 {
        let left = a.numbers();
        let right = b.numbers();
        if left.is_empty() || left.len() != right.len() {
            return if a == b { 0.0 } else { f64::INFINITY };
        }

        let turn = self.range.turn();
        match self.kind.family() {
            Family::Angle => angle_between(left[0], right[0], turn),
            Family::Rotation => radians_between_rotations(left, right) * turn / TAU,
            Family::Linear
            | Family::Int
            | Family::Bool
            | Family::Text
            | Family::Bytes
            | Family::Entity
            | Family::Any => {
                let differences = left.iter().zip(right).map(|(a, b)| (a - b).abs());
                differences.fold(0.0, f64::max)
            }
        }
    }

    /// Returns the greatest [`distance`](Self::distance) between `value` and what a replay restores for it. That is the
    /// tolerance, plus rounding in the last few bits of an `f64`.
    ///
    /// Returns `None` if the value would be recorded as unknown.
    pub fn error_bound(&self, value: Value<'_>) -> Option<f64> {
        if value == Value::Unknown {
            return None;
        }
        let mut cells = [0; MOST_CELLS];
        self.quantise(&value, &mut cells).ok()?;

        let size = value.numbers().iter().map(|number| number.abs()).fold(0.0, f64::max);
        let rounding = match self.kind.family() {
            Family::Angle | Family::Rotation => ANGULAR_ROUNDING * self.range.turn(),
            Family::Linear if self.tolerance > 0.0 => LINEAR_ROUNDING * (size + self.tolerance),
            Family::Linear | Family::Int | Family::Bool | Family::Entity => 0.0,
            Family::Text | Family::Bytes | Family::Any => 0.0,
        };
        Some(self.tolerance + rounding * f64::EPSILON)
    }
}

/// Returns the distance between two angles, the short way round.
fn angle_between(a: f64, b: f64, turn: f64) -> f64 {
    let one_way = (a % turn - b % turn).abs() % turn;
    one_way.min(turn - one_way)
}

/// Returns the angle that turns one quaternion into the other. They need not have unit length.
fn radians_between_rotations(left: &[f64], right: &[f64]) -> f64 {
    let left_length = left.iter().copied().fold(0.0, f64::hypot);
    let right_length = right.iter().copied().fold(0.0, f64::hypot);
    let chord = |sign: f64| {
        let differences = left.iter().zip(right).map(|(a, b)| a / left_length - sign * b / right_length);
        differences.map(|difference| difference.powi(2)).sum::<f64>().sqrt()
    };

    // A quaternion and its negation are the same rotation.
    let shorter_chord = chord(1.0).min(chord(-1.0));
    // The chord between two unit quaternions is 2 × sin(angle / 4).
    4.0 * (shorter_chord / 2.0).asin()
}
