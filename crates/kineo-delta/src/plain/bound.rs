//! An upper bound on the size of a plain payload: the sum of the longest form of each part of a frame.

use super::row::{COLUMNS_PER_GROUP, LONGEST_CELL, LONGEST_MASK};
use crate::Shape;

/// The bytes that a varint of 64 bits can take.
const LONGEST_VARINT: u64 = 10;
/// The step, and the counts of the entities that left and arrived.
const FRAME_HEADER: u64 = 3 * LONGEST_VARINT;
/// A row's id as it arrives, and its position as it leaves in the next frame.
const PRESENCE: u64 = 2 * LONGEST_VARINT;
/// A run's header takes no more bytes than it has rows.
const RUN_HEADER: u64 = 1;

impl Shape {
    /// Returns the most that a frame of so many rows, whose blobs come to `blob_bytes`, can add to a payload of
    /// [`Codec::Plain`](crate::Codec::Plain). Summed over a block's frames, it bounds the payload.
    #[inline]
    pub fn most_plain_bytes(&self, rows: u64, blob_bytes: u64) -> u64 {
        let masks = LONGEST_MASK * (self.width() / COLUMNS_PER_GROUP + 1);
        let cells = LONGEST_CELL * self.width();
        let blob_lengths = LONGEST_VARINT * self.blobs() as u64;
        let row = PRESENCE + RUN_HEADER + (masks + cells) as u64 + blob_lengths;
        rows.saturating_mul(row).saturating_add(blob_bytes).saturating_add(FRAME_HEADER)
    }
}
