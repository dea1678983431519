//! What each limit counts. Readers and writers both ask here, so they cannot disagree.

use std::ops::{Add, Sub};

use kineo_delta::Shape;

use crate::{Error, Limits, Result};

/// A still world is nearly free, so a small file may expand as much as one of this size.
const SMALLEST_FILE: u64 = 10_000;
/// About what a key, a tag or a label takes in memory besides its text.
const BYTES_PER_NOTE_ITEM: u64 = 32;

/// What a row counts for: a blob costs about as much to keep track of as a cell.
fn row_cells(shape: &Shape) -> u64 {
    (shape.width() + shape.blobs()) as u64
}

/// What so many frames, with so many rows in all, count for.
#[inline]
pub(crate) fn block_cells(shape: &Shape, frames: u64, rows: u64) -> u64 {
    rows.saturating_mul(row_cells(shape)).saturating_add(frames)
}

/// The size of some metadata or labels, as stored.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct NoteSize {
    pub(crate) bytes: u64,
    /// Keys, participants, tags and labels.
    pub(crate) items: u64,
}

impl NoteSize {
    /// What it counts for against `note_bytes`.
    pub(crate) fn cost(self) -> u64 {
        self.items.saturating_mul(BYTES_PER_NOTE_ITEM).saturating_add(self.bytes)
    }
}

impl Add for NoteSize {
    type Output = NoteSize;

    fn add(self, other: NoteSize) -> NoteSize {
        NoteSize { bytes: self.bytes + other.bytes, items: self.items + other.items }
    }
}

impl Sub for NoteSize {
    type Output = NoteSize;

    fn sub(self, other: NoteSize) -> NoteSize {
        NoteSize { bytes: self.bytes - other.bytes, items: self.items - other.items }
    }
}

impl Limits {
    pub(crate) fn of_file(&self) -> kineo_wire::Limits {
        let mut limits = kineo_wire::Limits::default();
        limits.record_bytes = self.record_bytes;
        limits.records = self.records;
        limits
    }

    pub(crate) fn of_frames(&self, shape: &Shape) -> kineo_delta::Limits {
        let mut limits = kineo_delta::Limits::default();
        limits.entities = self.entities.min(self.frame_cells / row_cells(shape));
        limits.blob_bytes = self.blob_bytes;
        limits.block_blob_bytes = self.record_bytes;
        limits
    }

    /// For a number of tracks, or of kinds of event.
    pub(crate) fn check_tracks(&self, count: u64) -> Result<()> {
        Error::check_limit("tracks", count, self.tracks, || "the schema".into())
    }

    pub(crate) fn check_fields(&self, count: u64) -> Result<()> {
        Error::check_limit("fields", count, self.fields, || "the schema".into())
    }

    #[inline]
    pub(crate) fn check_rows(&self, shape: &Shape, rows: u64, place: impl Fn() -> String) -> Result<()> {
        Error::check_limit("entities", rows, self.entities, &place)?;
        Error::check_limit("frame_cells", rows.saturating_mul(row_cells(shape)), self.frame_cells, place)
    }

    #[inline]
    pub(crate) fn check_block_cells(&self, cells: u64, place: impl Fn() -> String) -> Result<()> {
        Error::check_limit("block_cells", cells, self.block_cells, place)
    }

    /// Whether a frame could be decoded, in a block of its own.
    #[inline]
    pub(crate) fn check_frame(
        &self,
        shape: &Shape,
        rows: u64,
        blob_bytes: u64,
        place: impl Fn() -> String,
    ) -> Result<()> {
        self.check_rows(shape, rows, &place)?;
        self.check_block_cells(block_cells(shape, 1, rows), &place)?;
        Error::check_limit("blob_bytes", blob_bytes, self.blob_bytes, &place)?;
        Error::check_limit("record_bytes", blob_bytes, self.record_bytes, place)
    }

    pub(crate) fn check_expansion(&self, cells: u64, file_size: u64) -> Result<()> {
        let expansion = cells.div_ceil(file_size.max(SMALLEST_FILE));
        Error::check_limit("expansion", expansion, self.expansion, || "the cells for each byte".into())
    }

    /// The size that a writer pads a file of so many cells to, so that it passes
    /// [`check_expansion`](Self::check_expansion).
    pub(crate) fn least_file_size(&self, cells: u64) -> Result<u64> {
        if self.expansion == 0 {
            return self.check_expansion(cells, 0).map(|()| 0);
        }
        let size = cells.div_ceil(self.expansion);
        // The first block beyond a small file's allowance must make up all of it, so one record must hold that much.
        let is_allowed = size <= SMALLEST_FILE && SMALLEST_FILE <= self.padding_share();
        Ok(if is_allowed { 0 } else { size })
    }

    /// Whether a block of so many cells could be padded as far as `expansion` may need.
    #[inline]
    pub(super) fn check_padding(&self, cells: u64, place: impl Fn() -> String) -> Result<()> {
        if cells <= self.most_padded_cells() {
            return Ok(());
        }
        Error::check_limit("expansion", cells.div_ceil(self.padding_share().max(1)), self.expansion, place)
    }

    /// The most cells that a writer puts in one block.
    pub(crate) fn most_block_cells(&self) -> u64 {
        self.block_cells.min(self.most_padded_cells())
    }

    fn most_padded_cells(&self) -> u64 {
        self.expansion.saturating_mul(self.padding_share())
    }

    /// A block has this many bytes to pad for its own cells, and as many again for a small file's allowance.
    fn padding_share(&self) -> u64 {
        self.of_file().safe_body_bytes() / 2
    }

    /// For all the notes that a reader must read of one file.
    pub(crate) fn check_notes(&self, size: NoteSize, place: impl FnOnce() -> String) -> Result<()> {
        Error::check_limit("note_bytes", size.cost(), self.note_bytes, place)
    }

    /// No notes within the limit have more items than this.
    pub(crate) fn most_note_items(&self) -> u64 {
        self.note_bytes / BYTES_PER_NOTE_ITEM
    }

    /// Whether a body of this size fits a record, whatever it holds.
    pub(crate) fn check_body(&self, bytes: u64, place: impl FnOnce() -> String) -> Result<()> {
        if bytes <= self.of_file().safe_body_bytes() {
            return Ok(());
        }
        let escaped = bytes.div_ceil(2).saturating_mul(3);
        Error::check_limit("record_bytes", escaped, self.record_bytes, place)
    }
}
