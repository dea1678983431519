//! What a sparse track leaves behind when its blocks fall out of the window.

use std::collections::BTreeMap;

use kineo_delta::{Decoder, Encoder, Frame};

use crate::file::{Block, Body, Head};
use crate::{Codec, Limits, Track, rows};

/// The last sample of each entity that is still live, though it has not reported for longer than the window.
#[derive(Debug, Default)]
pub(super) struct Residue {
    samples: BTreeMap<u64, Frame>,
    last_head: Option<Head>,
}

impl Residue {
    pub(super) fn absorb(&mut self, track: &Track, block: &Block, limits: &Limits) {
        let (Body::Memory(payload), shape, head) = (&block.body, track.shape(), block.head) else { return };
        let (mut decoder, mut frame) = (
            Decoder::new(head.codec, shape, head.summary, payload.to_vec(), limits.of_frames(shape)),
            Frame::default(),
        );
        while decoder.next(&mut frame) == Ok(true) {
            for (index, &id) in frame.ids.iter().enumerate() {
                rows::keep_row(shape, &frame, index, self.samples.entry(id).or_default());
            }
        }
        self.samples.retain(|_, sample| head.summary.end - sample.time <= track.gap_micros());
        self.last_head = Some(head);
    }

    /// A block that stands in for those absorbed.
    pub(super) fn block(&self, track: &Track) -> Option<Block> {
        let (head, mut payload) = (self.last_head?, Vec::new());
        let mut encoder = Encoder::new(Codec::Plain, track.shape());
        rows::gather(track.shape(), self.samples.values()).iter().try_for_each(|frame| encoder.push(frame)).ok()?;
        encoder.payload(&mut payload);
        Some(Block::in_memory(Head { summary: encoder.summary(), ..head }, &payload))
    }
}
