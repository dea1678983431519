//! The sizes at which a block closes.

use kineo_delta::{Frame, Shape};

use crate::limits::block_cells;
use crate::{Codec, Limits};

/// A large world's block closes at this many cells, which a seek decodes in a few tens of milliseconds.
const QUICK_SEEK_CELLS: u64 = 1 << 20;
/// A block's first frame costs several times as much as the others, so [`QUICK_SEEK_CELLS`] waits for this many frames.
const QUICK_SEEK_FEWEST_FRAMES: u64 = 32;

/// A block is full when its cells reach `block_cells` divided by this.
const BLOCK_CELLS_DIVISOR: u64 = 2;
/// A block is full when it has one cell for every so many of `record_bytes`.
const RECORD_BYTES_PER_CELL: u64 = 12;
/// A block is full when it has one byte of blobs for every so many of `record_bytes`.
const RECORD_BYTES_PER_BLOB_BYTE: u64 = 8;

/// How blocks are encoded, and when they close.
///
/// A block that reaches a soft limit is full, and closes with the others at the next tick. A block that would pass a
/// hard limit closes at once.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BlockPolicy {
    pub(super) codec: Codec,
    /// In microseconds.
    pub(super) block_length: i64,
    /// If this is the longer, a block stays open for this long, and a part of it is written after each `block_length`.
    pub(super) restart_length: i64,
    soft_encoded_bytes: u64,
    soft_cells: u64,
    soft_blob_bytes: u64,
    hard_cells: u64,
    hard_plain_bytes: u64,
}

impl BlockPolicy {
    /// Blocks last `length` microseconds, or less if they reach `bytes` or come near the limits.
    ///
    /// The limits are checked against the frames that go in, so that every codec closes its blocks at the same frames.
    pub(crate) fn new(codec: Codec, length: i64, bytes: u64, limits: &Limits) -> Self {
        BlockPolicy {
            codec,
            block_length: length,
            restart_length: 0,
            soft_encoded_bytes: bytes,
            soft_cells: (limits.block_cells / BLOCK_CELLS_DIVISOR).min(limits.record_bytes / RECORD_BYTES_PER_CELL),
            soft_blob_bytes: limits.record_bytes / RECORD_BYTES_PER_BLOB_BYTE,
            hard_cells: limits.most_block_cells(),
            hard_plain_bytes: limits.for_container().safe_body_bytes(),
        }
    }

    /// Keeps each block open for this many microseconds, and writes it in parts.
    pub(crate) fn restarting_after(self, restart_length: i64) -> Self {
        BlockPolicy { restart_length, ..self }
    }

    #[inline]
    pub(super) fn reaches_soft_limit(&self, size: BlockSize, frames: u64, encoded_bytes: u64) -> bool {
        let is_slow_to_seek = size.cells >= QUICK_SEEK_CELLS && frames >= QUICK_SEEK_FEWEST_FRAMES;
        encoded_bytes >= self.soft_encoded_bytes
            || size.cells >= self.soft_cells
            || size.blob_bytes >= self.soft_blob_bytes
            || is_slow_to_seek
    }

    #[inline]
    pub(super) fn passes_hard_limit(&self, size: BlockSize) -> bool {
        size.cells > self.hard_cells || size.most_plain_bytes > self.hard_plain_bytes
    }
}

/// The size of a block's frames, measured in ways that do not depend on the codec.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct BlockSize {
    cells: u64,
    blob_bytes: u64,
    /// The plain codec's worst case.
    most_plain_bytes: u64,
}

impl BlockSize {
    /// Returns the size of one frame.
    #[inline]
    pub(super) fn of(shape: &Shape, frame: &Frame) -> BlockSize {
        let rows = frame.ids.len() as u64;
        let blob_bytes = frame.blobs.size() as u64;
        let most_plain_bytes = shape.most_plain_bytes(rows, blob_bytes);
        BlockSize { cells: block_cells(shape, 1, rows), blob_bytes, most_plain_bytes }
    }

    #[inline]
    pub(super) fn plus(self, other: BlockSize) -> BlockSize {
        BlockSize {
            cells: self.cells + other.cells,
            blob_bytes: self.blob_bytes + other.blob_bytes,
            most_plain_bytes: self.most_plain_bytes + other.most_plain_bytes,
        }
    }
}
