//! One named value of an entity or event.

use std::f64::consts::TAU;
use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use kineo_delta::{Frame, Mark, Shape};

use super::Coding;
use crate::{Interpolation, Value, rows};

/// What sort of value a field holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// One number.
    Float,
    /// Two numbers.
    Vec2,
    /// Three numbers.
    Vec3,
    /// A number that wraps around.
    Angle,
    /// A quaternion.
    Rotation,
    /// An `i64`.
    Int,
    /// True or false.
    Bool,
    /// A string, or the name of a unit enum variant.
    Text,
    /// Any bytes.
    Bytes,
}

/// What a field means to a viewer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Where the entity is. Playback also looks here for teleports.
    Position,
    /// How it is turned.
    Rotation,
    /// Its heading about the up axis.
    Yaw,
    /// How far it looks up or down.
    Pitch,
}

/// Each name in a config. The position of each is its code in a file.
pub(crate) const KINDS: [(&str, Kind); 9] = [
    ("float", Kind::Float),
    ("vec2", Kind::Vec2),
    ("vec3", Kind::Vec3),
    ("angle", Kind::Angle),
    ("rotation", Kind::Rotation),
    ("int", Kind::Int),
    ("bool", Kind::Bool),
    ("text", Kind::Text),
    ("bytes", Kind::Bytes),
];
pub(crate) const ROLES: [(&str, Role); 4] =
    [("position", Role::Position), ("rotation", Role::Rotation), ("yaw", Role::Yaw), ("pitch", Role::Pitch)];
pub(crate) const INTERPOLATIONS: [(&str, Interpolation); 4] = [
    ("hold", Interpolation::Hold),
    ("linear", Interpolation::Linear),
    ("smoothstep", Interpolation::Smoothstep),
    ("cubic", Interpolation::Cubic),
];

impl Kind {
    /// How many [`numbers`](Value::numbers) a value of this kind has: 0 unless it has a tolerance.
    #[inline]
    pub fn components(self) -> usize {
        match self {
            Kind::Float | Kind::Angle => 1,
            Kind::Vec2 => 2,
            Kind::Vec3 => 3,
            Kind::Rotation => 4,
            Kind::Int | Kind::Bool | Kind::Text | Kind::Bytes => 0,
        }
    }
}

/// As a config spells it.
impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(KINDS.iter().find(|(_, kind)| kind == self).map_or("", |(name, _)| name))
    }
}

impl Role {
    pub(crate) fn suits(self, kind: Kind) -> bool {
        match self {
            Role::Position => matches!(kind, Kind::Vec2 | Kind::Vec3),
            Role::Rotation => matches!(kind, Kind::Rotation | Kind::Angle),
            Role::Yaw | Role::Pitch => matches!(kind, Kind::Angle | Kind::Float),
        }
    }
}

/// The unit of an angle or rotation, and the turn that an angle comes back in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct AngleRange {
    pub(crate) radians: bool,
    pub(crate) start: f64,
}

impl AngleRange {
    pub(crate) fn centred(radians: bool) -> Self {
        let range = AngleRange { radians, start: 0.0 };
        AngleRange { start: -range.turn() / 2.0, ..range }
    }

    pub(crate) fn turn(self) -> f64 {
        if self.radians { TAU } else { 360.0 }
    }

    pub(crate) fn wrap(self, angle: f64) -> f64 {
        let range = self.start..self.start + self.turn();
        if range.contains(&angle) {
            return angle;
        }
        let wrapped = self.start + (angle % self.turn() - self.start).rem_euclid(self.turn());
        if range.contains(&wrapped) { wrapped } else { self.start }
    }
}

/// One named value of an entity or event.
#[derive(Debug, Clone, PartialEq)]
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
    /// Whether it may name people, if the config says. Files keep this in a record of its own.
    pub(crate) personal: Option<bool>,
}

impl Field {
    /// Its name in the config, and in the game's structs.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What sort of value it holds.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// How far a value may move: on each axis for vectors, and as the total angle for rotations. 0 is exact.
    pub fn tolerance(&self) -> f64 {
        self.tolerance
    }

    /// For an angle, the turn that its values come back in. For a rotation, a turn in the unit of its tolerance.
    pub fn range(&self) -> Option<Range<f64>> {
        matches!(self.kind, Kind::Angle | Kind::Rotation)
            .then(|| self.range.start..self.range.start + self.range.turn())
    }

    /// The table columns that the config maps it to, if any.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// How far apart two values of this field are, measured as its [`tolerance`](Self::tolerance) is. Values with no
    /// tolerance are either 0 or infinitely far apart, and so is an unknown from anything.
    pub fn distance(&self, a: Value<'_>, b: Value<'_>) -> f64 {
        let (left, right, turn) = (a.numbers(), b.numbers(), self.range.turn());
        if left.is_empty() || left.len() != right.len() {
            return if a == b { 0.0 } else { f64::INFINITY };
        }
        let pairs = || left.iter().zip(right);
        match self.kind {
            Kind::Angle => {
                let apart = (left[0] % turn - right[0] % turn).abs() % turn;
                apart.min(turn - apart)
            }
            Kind::Rotation => {
                let length = |q: &[f64]| q.iter().fold(0.0_f64, |length, &part| length.hypot(part));
                let (left, right) = (length(left), length(right));
                let chord = |sign: f64| pairs().map(|(a, b)| (a / left - sign * b / right).powi(2)).sum::<f64>().sqrt();
                4.0 * (chord(1.0).min(chord(-1.0)) / 2.0).asin() * turn / TAU
            }
            _ => pairs().map(|(a, b)| (a - b).abs()).fold(0.0, f64::max),
        }
    }

    /// The greatest [`distance`](Self::distance) between `value` and what a replay gives back for it: the tolerance,
    /// and the last few bits of an `f64`. `None` if it would be recorded as unknown.
    pub fn error_bound(&self, value: Value<'_>) -> Option<f64> {
        let size = value.numbers().iter().fold(0.0, |size: f64, number| size.max(number.abs()));
        let rounding = match self.kind {
            Kind::Angle | Kind::Rotation => 16.0 * self.range.turn(),
            _ if self.tolerance == 0.0 => 0.0,
            _ => 6.0 * (size + self.tolerance),
        };
        let known = value != Value::Unknown && self.quantise(value, &mut [0; 8]).is_ok();
        known.then_some(self.tolerance + rounding * f64::EPSILON)
    }
}

/// The fields of a track or kind of event, and where each lies in a row.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Fields {
    pub(crate) list: Vec<Field>,
    pub(crate) shape: Shape,
    /// For each field, how many blobs and how many numbers come before it.
    offsets: Vec<(usize, usize)>,
    /// Numbers in all fields together.
    pub(crate) numbers: usize,
}

impl Fields {
    pub(crate) fn new(list: Vec<Field>, sparse: bool) -> Option<Self> {
        let layouts: Vec<_> = list.iter().map(Field::layout).collect();
        let shape = if sparse { Shape::sparse(&layouts) } else { Shape::dense(&layouts) }.ok()?;
        let (mut offsets, mut blobs, mut numbers) = (Vec::new(), 0, 0);
        for field in &list {
            offsets.push((blobs, numbers));
            blobs += usize::from(field.coding == Coding::Blob);
            numbers += field.kind.components();
        }
        Some(Fields { list, shape, offsets, numbers })
    }

    /// The fields of a kind of event that is not declared.
    pub(crate) fn none() -> &'static Fields {
        static NONE: LazyLock<Fields> =
            LazyLock::new(|| Fields::new(Vec::new(), false).expect("no layout can be wrong"));
        &NONE
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.list.iter().position(|field| field.name == name)
    }

    /// Which of a row's blobs this field is.
    #[inline]
    pub(crate) fn blob(&self, field: usize) -> usize {
        self.offsets[field].0
    }

    /// Which of a row's numbers this field's are.
    #[inline]
    pub(crate) fn numbers_of(&self, field: usize) -> Range<usize> {
        self.offsets[field].1..self.offsets[field].1 + self.list[field].kind.components()
    }

    /// The value of one field in row `index` of `frame`.
    #[inline]
    pub(crate) fn value<'a>(&self, frame: &'a Frame, index: usize, field: usize) -> Value<'a> {
        self.cell_value(frame, index, rows::row(&self.shape, frame, index), field)
    }

    /// The same for any number of fields.
    #[inline(always)]
    pub(crate) fn reader<'a>(&'a self, frame: &'a Frame, index: usize) -> impl Fn(usize) -> Value<'a> {
        let row = rows::row(&self.shape, frame, index);
        #[inline(always)]
        move |field| self.cell_value(frame, index, row, field)
    }

    #[inline(always)]
    fn cell_value<'a>(&self, frame: &'a Frame, index: usize, row: &[i32], field: usize) -> Value<'a> {
        if self.shape.has(row, Mark::Unknown(field)) {
            return Value::Unknown;
        }
        let blob = || frame.blobs.get(index * self.shape.blobs() + self.blob(field));
        match self.list[field].kind {
            Kind::Text => str::from_utf8(blob()).map_or(Value::Unknown, Value::Text),
            Kind::Bytes => Value::Bytes(blob()),
            _ => self.list[field].restore(&row[self.shape.cells(field)]),
        }
    }
}
