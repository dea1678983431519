//! Measuring what a replay holds, and where its bytes go.

use std::collections::HashSet;

use kineo_delta::{Frame, Mark, Shape};

use super::Replay;
use super::block::{BlockRead, FrameRead};
use crate::file::Stream;
use crate::{Codec, Compression, Result};

/// The counts and sizes of one track, or of the events. They include the hidden samples beyond a clip's ends.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Usage {
    /// The track's name, or `None` for the events.
    pub track: Option<String>,
    /// The number of blocks.
    pub blocks: u64,
    /// The number of frames, or of events.
    pub frames: u64,
    /// The number of samples in all frames together.
    pub samples: u64,
    /// The number of different ids.
    pub entities: u64,
    /// The bytes that the blocks take in the file.
    pub bytes: u64,
    /// How many of those bytes each of a track's fields takes. The rest are times, ids, marks and framing.
    pub bytes_by_field: Vec<f64>,
    /// For each of a track's fields, the number of samples in which it is unknown.
    pub unknown_by_field: Vec<u64>,
    /// The codecs that the blocks use.
    pub codecs: Vec<Codec>,
    /// The compressions that the blocks use.
    pub compressions: Vec<Compression>,
}

impl Usage {
    fn count_frame(&mut self, shape: &Shape, frame: &Frame) {
        self.frames += 1;
        self.samples += frame.ids.len() as u64;
        for (field, count) in self.unknown_by_field.iter_mut().enumerate() {
            let rows = frame.cells.chunks_exact(shape.width());
            *count += rows.filter(|row| shape.has(row, Mark::Unknown(field))).count() as u64;
        }
    }
}

impl Replay {
    /// Decodes every block, and returns the usage of each track followed by that of the events.
    ///
    /// # Errors
    /// As for [`verify`](Self::verify).
    pub fn usage(&self) -> Result<Vec<Usage>> {
        let tracks = (0..self.schema().tracks.len()).map(Stream::of_track);
        tracks.chain([Stream::EVENTS]).map(|stream| self.usage_of(stream)).collect()
    }

    fn usage_of(&self, stream: Stream) -> Result<Usage> {
        let contents = &self.contents;
        let shape = stream.shape(self.schema());
        let fields = stream.track().map_or(0, |track| self.schema().tracks[track].fields().len());
        let mut usage = Usage {
            track: stream.name(self.schema()).map(String::from),
            bytes_by_field: vec![0.0; fields],
            unknown_by_field: vec![0; fields],
            ..Usage::default()
        };

        let mut frame = Frame::default();
        let mut ids = HashSet::<u64>::new();
        for (index, block) in contents.streams[stream.0].iter().enumerate() {
            usage.blocks += 1;
            usage.bytes += block.body.size();
            add_once(&mut usage.codecs, block.head.codec);
            let BlockRead::Intact(mut open) = contents.open_block(stream, index)? else { continue };
            add_once(&mut usage.compressions, open.compression);

            // The decoder counts bytes only from the first call onwards.
            open.decoder.bytes_by_field();
            while let FrameRead::Decoded = open.next(contents, &mut frame)? {
                usage.count_frame(shape, &frame);
                if stream != Stream::EVENTS {
                    ids.extend(frame.ids.as_slice());
                }
            }

            // Assume that compression shrinks all fields alike.
            let ratio = (block.body.size() as f64 / open.payload_size as f64).min(1.0);
            for (sum, bytes) in usage.bytes_by_field.iter_mut().zip(open.decoder.bytes_by_field()) {
                *sum += bytes * ratio;
            }
        }
        usage.entities = ids.len() as u64;
        Ok(usage)
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
