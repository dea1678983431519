//! Measuring what a replay holds, and where its bytes go.

use std::collections::HashSet;

use kineo_delta::Frame;

use super::Replay;
use super::block::{BlockRead, FrameRead};
use crate::file::Stream;
use crate::schema::Fields;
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
    fn count_frame(&mut self, fields: &Fields, frame: &Frame) {
        self.frames += 1;
        self.samples += frame.ids.len() as u64;
        for (field, count) in self.unknown_by_field.iter_mut().enumerate() {
            let rows = frame.cells.chunks_exact(fields.shape.width());
            *count += rows.filter(|row| fields.is_unknown(row, field)).count() as u64;
        }
    }
}

impl Replay {
    /// Decodes every block, and returns the usage of each track followed by that of the events.
    ///
    /// # Errors
    /// As for [`verify`](Self::verify).
    pub fn usage(&self) -> Result<Vec<Usage>> {
        let schema = self.schema();
        let mut usages = Vec::new();
        for (index, track) in schema.tracks().iter().enumerate() {
            let mut usage = Usage {
                track: Some(track.name.clone()),
                bytes_by_field: vec![0.0; track.fields().len()],
                unknown_by_field: vec![0; track.fields().len()],
                ..Usage::default()
            };
            let mut ids = HashSet::new();
            for layer in schema.layers_of(index) {
                self.add_usage(Stream::of_track(layer), &track.fields, &mut usage, &mut ids)?;
            }
            usage.entities = if track.global { 0 } else { ids.len() as u64 };
            usages.push(usage);
        }

        let mut of_events = Usage::default();
        self.add_usage(Stream::EVENTS, Fields::none(), &mut of_events, &mut HashSet::new())?;
        usages.push(of_events);
        Ok(usages)
    }

    fn add_usage(&self, stream: Stream, fields: &Fields, usage: &mut Usage, ids: &mut HashSet<u64>) -> Result<()> {
        let contents = &self.contents;
        let mut frame = Frame::default();
        for (index, block) in contents.streams[stream.0].iter().enumerate() {
            usage.blocks += 1;
            let stored_size = contents.stored_size(block);
            usage.bytes += stored_size;
            add_once(&mut usage.codecs, block.head.codec);
            let BlockRead::Intact(mut open) = contents.open_block(stream, index)? else { continue };
            add_once(&mut usage.compressions, open.compression);

            // The decoder counts bytes only from the first call onwards.
            open.decoder.bytes_by_field();
            while let FrameRead::Decoded = open.next(contents, &mut frame)? {
                usage.count_frame(fields, &frame);
                if stream != Stream::EVENTS {
                    ids.extend(frame.ids.as_slice());
                }
            }

            // Assume that compression shrinks all fields alike.
            let ratio = (stored_size as f64 / open.payload_size as f64).min(1.0);
            let stored_bytes = open.decoder.bytes_by_field();
            for (field, sum) in usage.bytes_by_field.iter_mut().enumerate() {
                *sum += stored_bytes.get(fields.stored_range(field)).unwrap_or_default().iter().sum::<f64>() * ratio;
            }
        }
        Ok(())
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
