//! A block holds one stream's frames for a span of time. Its head describes it, and its body is a codec's payload.

use std::sync::Arc;

use kineo_delta::{Shape, Summary};
use kineo_wire::Place;
use kineo_wire::varint::{self, Reader};

use super::event;
use crate::{Codec, Schema, Time};

/// A series of blocks. Stream 0 is the events, and the tracks follow in order.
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

    /// Returns the track's index, or `None` for the events.
    pub(crate) fn track(self) -> Option<usize> {
        self.0.checked_sub(1)
    }

    pub(crate) fn shape(self, schema: &Schema) -> &Shape {
        match self.track() {
            Some(track) => schema.tracks[track].shape(),
            None => event::shape(),
        }
    }

    /// Returns the track's name, or `None` for the events.
    pub(crate) fn name(self, schema: &Schema) -> Option<&str> {
        self.track().map(|track| schema.tracks[track].name())
    }

    /// Names the stream in a message.
    pub(crate) fn describe(self, schema: &Schema) -> String {
        match self.name(schema) {
            Some(name) => format!("track `{name}`"),
            None => "the events".into(),
        }
    }
}

/// A head's first byte holds this flag, and the codec's code in the bits above it.
const AFTER_LOSS: u8 = 1;
const CODEC_SHIFT: u32 = 1;

/// Describes a block, so that a reader can seek without reading its body.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Head {
    pub(crate) stream: Stream,
    /// Counts from 0 in each stream. A skipped number means that a block is missing.
    pub(crate) sequence: u64,
    pub(crate) codec: Codec,
    /// Whether frames were lost before this block, and the file was then repaired.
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

    /// Returns `None` if the head is malformed, or its codec is unknown.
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

/// Whether a block is one record, or several [parts](super::part).
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Whole,
    /// The block's body is its last part.
    InParts,
    /// The file has only earlier parts of the block, and its body is empty.
    Unfinished,
}

#[derive(Debug, Clone)]
pub(crate) struct Block {
    pub(crate) head: Head,
    pub(crate) body: Body,
    pub(crate) form: Form,
    /// Whether the block before this one is missing from the file.
    pub(crate) after_missing: bool,
}

impl Block {
    pub(crate) fn in_memory(head: Head, payload: &[u8]) -> Self {
        Block { head, body: Body::Memory(payload.into()), form: Form::Whole, after_missing: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEAD: Head = Head {
        stream: Stream(2),
        sequence: 300,
        codec: Codec::Predictive,
        after_loss: true,
        summary: Summary { start: -3, end: 997, frames: 5, rows: 128 },
    };

    #[rustfmt::skip]
    const BYTES: &[u8] = &[
        0b11,       // predictive, after a loss
        2,          // stream
        0xAC, 0x02, // sequence 300
        5,          // frames
        0x80, 0x01, // 128 rows
        5,          // starts at -3
        0xE8, 0x07, // lasts 1000
    ];

    fn to_bytes(head: Head) -> Vec<u8> {
        let mut bytes = Vec::new();
        head.write(&mut bytes);
        bytes
    }

    #[test]
    fn a_head_has_the_bytes_that_the_format_specifies() {
        assert_eq!(to_bytes(HEAD), BYTES);
        assert_eq!(Head::parse(BYTES), Some(HEAD));
    }

    #[test]
    fn the_first_byte_holds_the_codec_above_the_loss_flag() {
        for (codec, after_loss, byte) in
            [(Codec::Plain, false, 0), (Codec::Plain, true, 1), (Codec::Predictive, false, 2)]
        {
            let head = Head { codec, after_loss, ..HEAD };
            let bytes = to_bytes(head);
            assert_eq!(bytes[0], byte);
            assert_eq!(Head::parse(&bytes), Some(head));
        }
    }

    #[test]
    fn a_head_that_is_cut_short_is_malformed() {
        for length in 0..BYTES.len() {
            assert_eq!(Head::parse(&BYTES[..length]), None, "{length} bytes");
        }
    }

    #[test]
    fn a_head_needs_a_known_codec_and_a_frame() {
        assert!(Head::parse(&[0, 0, 0, 1, 0, 0, 0]).is_some());
        assert_eq!(Head::parse(&[0xFE, 0, 0, 1, 0, 0, 0]), None);
        assert_eq!(Head::parse(&[0, 0, 0, 0, 0, 0, 0]), None);
    }

    #[test]
    fn the_magnitude_of_each_time_must_be_below_2_to_the_52() {
        let parses = |start, end| {
            let head = Head { summary: Summary { start, end, ..HEAD.summary }, ..HEAD };
            Head::parse(&to_bytes(head)).is_some()
        };
        let limit = 1 << 52;
        assert!(parses(1 - limit, limit - 1));
        assert!(!parses(-limit, 0));
        assert!(!parses(0, limit));
    }
}
