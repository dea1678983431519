//! One named value of an entity or event.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::LazyLock;

use kineo_delta::{Frame, Mark, Shape};

use super::{Coding, Family, Kind, MOST_COMPONENTS, Role, Setting};
use crate::{Interpolation, Value, rows};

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
        let has_unit = self.kind.family().takes(Setting::Unit);
        has_unit.then(|| self.range.start..self.range.start + self.range.turn())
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
        match self.kind.family() {
            Family::Angle => {
                let apart = (left[0] % turn - right[0] % turn).abs() % turn;
                apart.min(turn - apart)
            }
            Family::Rotation => {
                let length = |q: &[f64]| q.iter().fold(0.0_f64, |length, &part| length.hypot(part));
                let (left, right) = (length(left), length(right));
                let chord = |sign: f64| pairs().map(|(a, b)| (a / left - sign * b / right).powi(2)).sum::<f64>().sqrt();
                4.0 * (chord(1.0).min(chord(-1.0)) / 2.0).asin() * turn / TAU
            }
            Family::Linear | Family::Int | Family::Bool | Family::Text | Family::Bytes => {
                pairs().map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
            }
        }
    }

    /// The greatest [`distance`](Self::distance) between `value` and what a replay gives back for it: the tolerance,
    /// and the last few bits of an `f64`. `None` if it would be recorded as unknown.
    pub fn error_bound(&self, value: Value<'_>) -> Option<f64> {
        let size = value.numbers().iter().fold(0.0, |size: f64, number| size.max(number.abs()));
        let rounding = match self.kind.family() {
            Family::Angle | Family::Rotation => 16.0 * self.range.turn(),
            Family::Linear if self.tolerance > 0.0 => 6.0 * (size + self.tolerance),
            Family::Linear | Family::Int | Family::Bool | Family::Text | Family::Bytes => 0.0,
        };
        let known = value != Value::Unknown && self.quantise(value, &mut [0; 2 * MOST_COMPONENTS]).is_ok();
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
        match self.list[field].kind.family() {
            Family::Text => str::from_utf8(blob()).map_or(Value::Unknown, Value::Text),
            Family::Bytes => Value::Bytes(blob()),
            Family::Linear | Family::Angle | Family::Rotation | Family::Int | Family::Bool => {
                self.list[field].restore(&row[self.shape.cells(field)])
            }
        }
    }
}
