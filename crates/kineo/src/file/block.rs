//! One stream's frames for a span of time.

use std::sync::Arc;

use kineo_delta::{Shape, Summary};
use kineo_wire::Place;
use kineo_wire::varint::{self, Reader};

use super::event;
use crate::{Codec, Schema, Time};

/// A run of blocks: the events, or one track.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stream(pub(crate) usize);

impl Stream {
    pub(crate) const EVENTS: Stream = Stream(0);

    pub(crate) fn of_track(index: usize) -> Self {
        Stream(index + 1)
    }

    pub(crate) fn all(schema: &Schema) -> impl Iterator<Item = Stream> + use<> {
        (0..=schema.tracks.len()).map(Stream)
    }

    pub(crate) fn track(self) -> Option<usize> {
        self.0.checked_sub(1)
    }

    pub(crate) fn shape(self, schema: &Schema) -> &Shape {
        self.track().map_or(event::shape(), |track| schema.tracks[track].shape())
    }

    pub(crate) fn name(self, schema: &Schema) -> Option<&str> {
        self.track().map(|track| schema.tracks[track].name())
    }

    pub(crate) fn describe(self, schema: &Schema) -> String {
        self.name(schema).map_or("the events".into(), |name| format!("track `{name}`"))
    }
}

/// A head's first byte holds this flag, and the codec's code in the bits above it.
const AFTER_LOSS: u8 = 1;
const CODEC_SHIFT: u32 = 1;

/// What can be known of a block without reading it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Head {
    pub(crate) stream: Stream,
    /// From 0 in each stream, so a missing block shows.
    pub(crate) sequence: u64,
    pub(crate) codec: Codec,
    /// Frames were lost before this block, and the file was repaired.
    pub(crate) after_loss: bool,
    pub(crate) summary: Summary,
}

impl Head {
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let Summary { start, end, frames, rows } = self.summary;
        let loss_flag = if self.after_loss { AFTER_LOSS } else { 0 };
        out.push(self.codec.code() << CODEC_SHIFT | loss_flag);
        varint::put(out, self.stream.0 as u64);
        varint::put(out, self.sequence);
        varint::put(out, frames);
        varint::put(out, rows);
        varint::put_signed(out, start);
        varint::put(out, end.abs_diff(start));
    }

    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader::new(bytes);
        let flags = reader.byte()?;
        let codec = *Codec::ALL.iter().find(|codec| codec.code() == flags >> CODEC_SHIFT)?;
        let after_loss = flags & AFTER_LOSS != 0;

        let stream = Stream(reader.unsigned()?.try_into().ok()?);
        let sequence = reader.unsigned()?;
        let frames = reader.unsigned().filter(|&frames| frames > 0)?;
        let rows = reader.unsigned()?;
        let start = Time(reader.signed()?).checked_micros()?;
        let length = reader.unsigned()?;
        let end = Time(start.checked_add_unsigned(length)?).checked_micros()?;
        Some(Head { stream, sequence, codec, after_loss, summary: Summary { start, end, frames, rows } })
    }
}

/// Where the bytes of a block or attachment are.
#[derive(Debug, Clone)]
pub(crate) enum Body {
    Stored(Place),
    Memory(Arc<[u8]>),
}

impl Body {
    pub(crate) fn size(&self) -> u64 {
        match self {
            Body::Stored(place) => place.size,
            Body::Memory(bytes) => bytes.len() as u64,
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Block {
    pub(crate) head: Head,
    pub(crate) body: Body,
    /// The file lacks the block before this one.
    pub(crate) after_missing: bool,
}

impl Block {
    pub(crate) fn in_memory(head: Head, payload: &[u8]) -> Self {
        Block { head, body: Body::Memory(payload.into()), after_missing: false }
    }
}
