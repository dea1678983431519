//! A track's entities at one time, as a reader sees them.

use std::sync::Arc;

use kineo_delta::Mark;
use serde::Deserialize;

use super::reader::Between;
use crate::{Result, Schema, Time, Track, Value, bind, rows};

/// Whether a value was recorded or filled in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// It was recorded at exactly this time.
    Recorded,
    /// It lies on a curve between two samples.
    Interpolated,
    /// It is the last one recorded, because nothing can honestly be said of what came after.
    Held,
}

/// A track's entities at one time: a recorded frame, or what a player shows between two.
#[derive(Debug, Clone)]
pub struct Frame {
    pub(crate) schema: Arc<Schema>,
    pub(crate) track: usize,
    /// The time, and each entity's last sample.
    pub(crate) rows: kineo_delta::Frame,
    /// For each row, the origin of each field, then of the row. Empty in a recorded frame.
    pub(crate) origins: Vec<Origin>,
    /// For each row, room for all of its numbers. Those of interpolated fields are filled in.
    pub(crate) numbers: Vec<f64>,
    pub(crate) in_gap: bool,
}

impl Frame {
    pub(crate) fn new(schema: &Arc<Schema>, track: usize, rows: kineo_delta::Frame) -> Self {
        Frame { schema: Arc::clone(schema), track, rows, origins: Vec::new(), numbers: Vec::new(), in_gap: false }
    }

    /// The time that it shows.
    pub fn time(&self) -> Time {
        Time(self.rows.time)
    }

    /// The track that it belongs to.
    #[inline]
    pub fn track(&self) -> &Track {
        &self.schema.tracks[self.track]
    }

    /// Whether the recording has a gap here: nothing was recorded for longer than `max_gap`, or a block is lost.
    /// Entities are held as they last were.
    pub fn in_gap(&self) -> bool {
        self.in_gap
    }

    /// The live entities, by ascending id.
    #[inline]
    pub fn samples(&self) -> impl ExactSizeIterator<Item = Sample<'_>> {
        (0..self.rows.ids.len()).map(|row| Sample { frame: self, row })
    }

    /// The entity with this id, if it is live.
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
    /// The entity's id.
    pub fn id(&self) -> u64 {
        self.frame.rows.ids[self.row]
    }

    /// [`Origin::Recorded`] at a sample, [`Origin::Interpolated`] if any field is, and otherwise [`Origin::Held`].
    pub fn origin(&self) -> Origin {
        self.origin_at(self.frame.track().fields().len())
    }

    /// The origin of one field's value. Ints, bools, text and bytes are never interpolated.
    pub fn origin_of(&self, field: &str) -> Option<Origin> {
        self.frame.track().fields.position(field).map(|field| self.origin_at(field))
    }

    /// Whether this is a recorded sample that the game or a `max_speed` marked as a jump or a new lifetime.
    pub fn is_cut(&self) -> bool {
        let shape = self.frame.track().shape();
        let row = rows::row(shape, &self.frame.rows, self.row);
        self.origin() == Origin::Recorded && (shape.has(row, Mark::Cut) || shape.has(row, Mark::Respawn))
    }

    /// The value of the field of this name.
    pub fn get(&self, field: &str) -> Option<Value<'a>> {
        self.frame.track().fields.position(field).map(self.reader())
    }

    /// The value of each field, in the schema's order.
    #[inline]
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value<'a>> + use<'a> {
        let (value, count) = (self.reader(), self.frame.track().fields().len());
        (0..count).map(value)
    }

    /// The entity as one of the game's types, matched by field name. Serde's `rename`, `alias` and `default` bridge a
    /// struct that has changed since the recording.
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

    #[inline]
    fn origin_at(&self, field: usize) -> Origin {
        let stride = self.frame.track().fields().len() + 1;
        self.frame.origins.get(self.row * stride + field).copied().unwrap_or(Origin::Recorded)
    }

    /// Gives the value of the field at each position.
    #[inline]
    fn reader(&self) -> impl Fn(usize) -> Value<'a> + use<'a> {
        let (Sample { frame, row }, fields) = (*self, &self.frame.track().fields);
        let (origins, recorded) =
            (frame.origins.get(row * (fields.list.len() + 1)..).unwrap_or_default(), fields.reader(&frame.rows, row));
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

/// A track's recorded frames in order, from [`Replay::frames`](crate::Replay::frames).
///
/// Each lost block is one [`Error::Damaged`](crate::Error::Damaged), and the frames after it follow. Any other error
/// is the last item.
#[derive(Debug)]
pub struct Frames {
    pub(super) schema: Arc<Schema>,
    pub(super) track: usize,
    pub(super) frames: Between,
}

impl Iterator for Frames {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut rows = kineo_delta::Frame::default();
        Some(self.frames.next(&mut rows)?.map(|()| Frame::new(&self.schema, self.track, rows)))
    }
}
