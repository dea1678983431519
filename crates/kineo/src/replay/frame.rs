//! A track's entities at one time, as a reader sees them.

use std::sync::Arc;

use kineo_delta::Mark;
use serde::Deserialize;

use crate::bind::RowReader;
use crate::schema::Reason;
use crate::{Result, Schema, Space, Time, Track, Value, rows};

/// Whether a value was recorded or filled in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// It was recorded at exactly this time.
    Recorded,
    /// It lies on a curve between two samples.
    Interpolated,
    /// It repeats the last recorded value, because there is nothing to interpolate towards.
    Held,
}

/// Where a frame keeps a value, and how it came about.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Source {
    pub(crate) origin: Origin,
    /// It is among the frame's `numbers`, and not in its cells.
    pub(crate) is_computed: bool,
}

impl Source {
    pub(crate) const RECORDED: Source = Source { origin: Origin::Recorded, is_computed: false };
    pub(crate) const HELD: Source = Source { origin: Origin::Held, is_computed: false };
    pub(crate) const INTERPOLATED: Source = Source { origin: Origin::Interpolated, is_computed: true };
}

/// A track's entities at one time: a recorded frame, or what a player shows between two.
#[derive(Debug, Clone)]
pub struct Frame {
    pub(crate) schema: Arc<Schema>,
    pub(crate) track: usize,
    /// The time, and each entity's last sample.
    pub(crate) rows: kineo_delta::Frame,
    /// For each row, the source of each field and then that of the whole row. It is empty in a recorded frame.
    pub(crate) sources: Vec<Source>,
    /// For each row, room for all of its numbers. Only those that are computed are filled in.
    pub(crate) numbers: Vec<f64>,
    pub(crate) in_gap: bool,
    pub(crate) space: Space,
}

impl Frame {
    pub(crate) fn new(schema: &Arc<Schema>, track: usize, rows: kineo_delta::Frame) -> Self {
        let (sources, numbers) = (Vec::new(), Vec::new());
        Frame { schema: Arc::clone(schema), track, rows, sources, numbers, in_gap: false, space: Space::Local }
    }

    /// Returns one frame of `track` with the entities of all these frames of its layers, which have the same time.
    pub(crate) fn unite(schema: &Arc<Schema>, track: usize, time: i64, layers: &[Frame]) -> Self {
        let fields = &schema.tracks[track].fields;
        let mut united = Frame::new(schema, track, kineo_delta::Frame { time, ..Default::default() });
        united.in_gap = !layers.is_empty() && layers.iter().all(Frame::in_gap);

        let mut samples: Vec<_> = layers.iter().flat_map(Frame::samples).collect();
        samples.sort_by_key(Sample::id);
        samples.dedup_by_key(|sample| sample.id());
        for Sample { frame, row } in samples {
            let sources_per_row = fields.list.len() + 1;
            rows::copy_row(&fields.shape, &frame.rows, row, &mut united.rows);
            united.sources.extend(frame.sources.iter().skip(row * sources_per_row).take(sources_per_row));
            united.numbers.extend(frame.numbers.iter().skip(row * fields.numbers).take(fields.numbers));
        }
        united
    }

    /// Returns what the poses of the entities that have a parent are measured from.
    pub fn space(&self) -> Space {
        self.space
    }

    /// Returns the time of the frame.
    pub fn time(&self) -> Time {
        Time(self.rows.time)
    }

    /// Returns the track that the frame belongs to.
    #[inline]
    pub fn track(&self) -> &Track {
        &self.schema.tracks[self.track]
    }

    /// Returns whether the frame is in a gap, where nothing was recorded for longer than `max_gap` or a block is lost.
    /// In a gap, entities are held at their last samples.
    pub fn in_gap(&self) -> bool {
        self.in_gap
    }

    /// Returns the live entities, by ascending id.
    #[inline]
    pub fn samples(&self) -> impl ExactSizeIterator<Item = Sample<'_>> {
        (0..self.rows.ids.len()).map(|row| Sample { frame: self, row })
    }

    /// Returns the entity with this id, if it is live.
    pub fn sample(&self, id: u64) -> Option<Sample<'_>> {
        self.rows.ids.binary_search(&id).ok().map(|row| Sample { frame: self, row })
    }
}

/// One entity in a [`Frame`].
#[derive(Debug, Clone, Copy)]
pub struct Sample<'a> {
    frame: &'a Frame,
    pub(crate) row: usize,
}

impl<'a> Sample<'a> {
    /// Returns the entity's id.
    pub fn id(&self) -> u64 {
        self.frame.rows.ids[self.row]
    }

    /// Returns [`Origin::Recorded`] at the time of a sample. Between samples it returns [`Origin::Interpolated`] if any
    /// field is interpolated, and otherwise [`Origin::Held`].
    pub fn origin(&self) -> Origin {
        self.origin_at(self.frame.track().fields().len())
    }

    /// Returns the origin of one field's value. Only the kinds that have a tolerance are interpolated.
    pub fn origin_of(&self, field: &str) -> Option<Origin> {
        self.frame.track().fields.position(field).map(|field| self.origin_at(field))
    }

    /// Returns whether this is a recorded sample that the game or a `max_speed` marked as a jump or a new lifetime.
    pub fn is_cut(&self) -> bool {
        let shape = self.frame.track().shape();
        let row = rows::row(shape, &self.frame.rows, self.row);
        self.origin() == Origin::Recorded && (shape.has(row, Mark::Cut) || shape.has(row, Mark::Respawn))
    }

    /// Returns the value of the field with this name.
    pub fn get(&self, field: &str) -> Option<Value<'a>> {
        self.frame.track().fields.position(field).map(self.reader())
    }

    /// Returns the value of each field, in the schema's order.
    #[inline]
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value<'a>> + use<'a> {
        let count = self.frame.track().fields().len();
        (0..count).map(self.reader())
    }

    /// Returns how many steps on the way to a field existed. They are those of its [`path`](crate::Field::path), and one
    /// more for an element of a list. `field` is its index in the schema.
    ///
    /// This is for bindings, which nest the values themselves. A struct or list that `n` steps lead to exists if any
    /// field in it is known, or has at least `n` steps present. A list ends after the last element that exists.
    ///
    /// Returns `None` if there is no such field, a filtered clip left it out, or it is a pose in the world that cannot be
    /// told.
    pub fn steps_present(&self, field: usize) -> Option<usize> {
        self.frame.track().fields.steps_present(&self.frame.rows, self.row, field)
    }

    /// Converts the entity to one of the game's types, matching fields by name. If the struct has changed since the
    /// recording, use serde's `rename`, `alias` and `default`.
    ///
    /// # Errors
    /// [`Error::Value`](crate::Error::Value) if a field is missing or of another kind, or is unknown and not an
    /// `Option`.
    pub fn deserialize<T: Deserialize<'a>>(&self) -> Result<T> {
        let track = self.frame.track();
        let row = RowReader::new(&track.fields, &self.frame.rows, self.row, self.reader());
        row.deserialize(None)
            .map_err(|cause| cause.at(format_args!("{} at {} s", track.place_of(self.id()), self.frame.time())))
    }

    /// Returns whether a filtered clip has left out some of its fields, or its place in the world cannot be told.
    pub(crate) fn is_incomplete(&self) -> bool {
        let fields = &self.frame.track().fields;
        let mut absences = (0..fields.list.len()).filter_map(|field| fields.absence(&self.frame.rows, self.row, field));
        absences.any(|absence| absence.reason == Reason::Withheld)
    }

    #[inline]
    pub(crate) fn value(&self, field: usize) -> Value<'a> {
        self.reader()(field)
    }

    /// The position after the last field holds the origin of the whole row.
    #[inline]
    pub(crate) fn origin_at(&self, field: usize) -> Origin {
        let stride = self.frame.track().fields().len() + 1;
        self.frame.sources.get(self.row * stride + field).map_or(Origin::Recorded, |source| source.origin)
    }

    /// Returns a function from a field's position to its value.
    #[inline]
    fn reader(&self) -> impl Fn(usize) -> Value<'a> + use<'a> {
        let Sample { frame, row } = *self;
        let fields = &frame.track().fields;
        let first_source = row * (fields.list.len() + 1);
        let sources = frame.sources.get(first_source..).unwrap_or_default();
        let recorded = fields.reader(&frame.rows, row);

        #[inline(always)]
        move |field| match sources.get(field) {
            Some(Source { is_computed: true, .. }) => {
                let numbers = &frame.numbers[row * fields.numbers..][fields.numbers_of(field)];
                fields.list[field].kind.build_value(|axis| numbers[axis])
            }
            _ => recorded(field),
        }
    }
}
