//! A track's entities at one time, as a reader sees them.

use std::sync::Arc;

use kineo_delta::Mark;
use serde::Deserialize;

use super::reader::RangeReader;
use crate::{Result, Schema, Time, Track, Value, bind, rows};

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

/// A track's entities at one time: a recorded frame, or what a player shows between two.
#[derive(Debug, Clone)]
pub struct Frame {
    pub(crate) schema: Arc<Schema>,
    pub(crate) track: usize,
    /// The time, and each entity's last sample.
    pub(crate) rows: kineo_delta::Frame,
    /// For each row, the origin of each field and then that of the whole row. It is empty in a recorded frame.
    pub(crate) origins: Vec<Origin>,
    /// For each row, room for all of its numbers. Only those of interpolated fields are filled in.
    pub(crate) numbers: Vec<f64>,
    pub(crate) in_gap: bool,
}

impl Frame {
    pub(crate) fn new(schema: &Arc<Schema>, track: usize, rows: kineo_delta::Frame) -> Self {
        Frame { schema: Arc::clone(schema), track, rows, origins: Vec::new(), numbers: Vec::new(), in_gap: false }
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
    row: usize,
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

    /// Returns the origin of one field's value. Ints, bools, text and bytes are never interpolated.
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

    /// Converts the entity to one of the game's types, matching fields by name. If the struct has changed since the
    /// recording, use serde's `rename`, `alias` and `default`.
    ///
    /// # Errors
    /// [`Error::Value`](crate::Error::Value) if a field is missing or of another kind, or is unknown and not an
    /// `Option`.
    pub fn deserialize<T: Deserialize<'a>>(&self) -> Result<T> {
        let track = self.frame.track();
        bind::deserialize(track.fields(), self.reader()).map_err(|cause| {
            cause.at(format_args!("track `{}`, entity {} at {} s", track.name, self.id(), self.frame.time()))
        })
    }

    /// The position after the last field holds the origin of the whole row.
    #[inline]
    fn origin_at(&self, field: usize) -> Origin {
        let stride = self.frame.track().fields().len() + 1;
        self.frame.origins.get(self.row * stride + field).copied().unwrap_or(Origin::Recorded)
    }

    /// Returns a function from a field's position to its value.
    #[inline]
    fn reader(&self) -> impl Fn(usize) -> Value<'a> + use<'a> {
        let Sample { frame, row } = *self;
        let fields = &frame.track().fields;
        let first_origin = row * (fields.list.len() + 1);
        let origins = frame.origins.get(first_origin..).unwrap_or_default();
        let recorded = fields.reader(&frame.rows, row);

        #[inline(always)]
        move |field| match origins.get(field) {
            Some(Origin::Interpolated) => {
                let numbers = &frame.numbers[row * fields.numbers..][fields.numbers_of(field)];
                fields.list[field].kind.build_value(|axis| numbers[axis])
            }
            _ => recorded(field),
        }
    }
}

/// An iterator over a track's recorded frames in order, from [`Replay::frames`](crate::Replay::frames).
///
/// Each lost block yields one [`Error::Damaged`](crate::Error::Damaged), and the frames after it follow. Any other
/// error ends the iteration.
#[derive(Debug)]
pub struct Frames {
    pub(super) schema: Arc<Schema>,
    pub(super) track: usize,
    pub(super) frames: RangeReader,
}

impl Iterator for Frames {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut rows = kineo_delta::Frame::default();
        let result = self.frames.next(&mut rows)?;
        Some(result.map(|()| Frame::new(&self.schema, self.track, rows)))
    }
}
