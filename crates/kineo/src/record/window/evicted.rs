//! The samples of a sparse track that must outlive their blocks.

use std::collections::HashMap;

use kineo_delta::{Decoder, Encoder, Frame};

use crate::file::{Block, Body, Head};
use crate::{Codec, Limits, Track, rows};

/// The last evicted sample of each live entity in one sparse track.
///
/// With a long `max_gap`, an entity can be live although its last sample is older than the window.
#[derive(Debug, Default)]
pub(super) struct EvictedSamples {
    /// Each sample is a frame of one row.
    by_id: HashMap<u64, Frame>,
    /// The head of the last block that was evicted.
    last_head: Option<Head>,
}

impl EvictedSamples {
    /// Keeps each entity's last sample in an evicted block, and forgets the entities that have despawned by its end.
    pub(super) fn add_block(&mut self, track: &Track, block: &Block, limits: &Limits) {
        let Body::Memory(payload) = &block.body else { return };
        let shape = track.shape();
        let head = block.head;

        let mut decoder = Decoder::new(head.codec, shape, head.summary, payload.to_vec(), limits.for_decoder(shape));
        let mut frame = Frame::default();
        while let Ok(true) = decoder.next(&mut frame) {
            for (row, &id) in frame.ids.iter().enumerate() {
                let sample = self.by_id.entry(id).or_default();
                rows::extract_row(shape, &frame, row, sample);
            }
        }

        self.by_id.retain(|_, sample| head.summary.end - sample.time <= track.gap_micros());
        self.last_head = Some(head);
    }

    /// Encodes the samples as one block, which replaces all the evicted ones. Returns `None` if none was evicted.
    pub(super) fn to_block(&self, track: &Track) -> Option<Block> {
        let last_head = self.last_head?;

        let mut encoder = Encoder::new(Codec::Plain, track.shape());
        for frame in &rows::merge_samples(track.shape(), self.by_id.values()) {
            encoder.push(frame).ok()?;
        }

        let mut payload = Vec::new();
        encoder.payload(&mut payload);
        let head = Head { summary: encoder.summary(), ..last_head };
        Some(Block::in_memory(head, &payload))
    }
}
