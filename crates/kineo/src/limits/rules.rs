//! What each limit counts. Readers and writers both use these checks, so they cannot disagree.

use std::ops::{Add, Sub};

use kineo_delta::Shape;

use crate::{Error, Limits, Result};

/// For `expansion`, a smaller file counts as this many bytes, because a world that stands still takes almost no space.
const SMALLEST_FILE: u64 = 10_000;
/// Roughly the memory that a key, a tag or a label takes besides its text.
const BYTES_PER_NOTE_ITEM: u64 = 32;
/// In the worst case, escaping turns every [`BYTES_BEFORE_ESCAPING`] bytes of a record's body into this many.
const BYTES_AFTER_ESCAPING: u64 = 3;
const BYTES_BEFORE_ESCAPING: u64 = 2;

/// Returns how many cells a row counts as. Each blob counts as one, because it costs about as much to keep track of.
fn row_cells(shape: &Shape) -> u64 {
    (shape.width() + shape.blobs()) as u64
}

/// Returns how many cells a block counts as, if it has `frames` frames with `rows` rows in total.
#[inline]
pub(crate) fn block_cells(shape: &Shape, frames: u64, rows: u64) -> u64 {
    rows.saturating_mul(row_cells(shape)).saturating_add(frames)
}

/// The size of some metadata or labels, as stored.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct NoteSize {
    pub(crate) bytes: u64,
    /// The number of keys, participants, tags and labels.
    pub(crate) items: u64,
}

impl NoteSize {
    /// Returns how much this counts against `note_bytes`.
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
    /// Returns the limits for the container, which reads and writes records.
    pub(crate) fn for_container(&self) -> kineo_wire::Limits {
        let mut limits = kineo_wire::Limits::default();
        limits.record_bytes = self.record_bytes;
        limits.records = self.records;
        limits
    }

    /// Returns the limits for a decoder of frames that have this shape.
    pub(crate) fn for_decoder(&self, shape: &Shape) -> kineo_delta::Limits {
        let mut limits = kineo_delta::Limits::default();
        limits.entities = self.entities.min(self.frame_cells / row_cells(shape));
        limits.blob_bytes = self.blob_bytes;
        limits.block_blob_bytes = self.record_bytes;
        limits
    }

    /// Checks the number of tracks, or the number of kinds of event.
    pub(crate) fn check_tracks(&self, count: u64) -> Result<()> {
        Error::check_limit("tracks", count, self.tracks, || "the schema".into())
    }

    pub(crate) fn check_fields(&self, count: u64) -> Result<()> {
        Error::check_limit("fields", count, self.fields, || "the schema".into())
    }

    #[inline]
    pub(crate) fn check_rows(&self, shape: &Shape, rows: u64, place: impl Fn() -> String) -> Result<()> {
        Error::check_limit("entities", rows, self.entities, &place)?;
        let cells = rows.saturating_mul(row_cells(shape));
        Error::check_limit("frame_cells", cells, self.frame_cells, place)
    }

    #[inline]
    pub(crate) fn check_block_cells(&self, cells: u64, place: impl Fn() -> String) -> Result<()> {
        Error::check_limit("block_cells", cells, self.block_cells, place)
    }

    /// Checks that a frame could be decoded in a block of its own.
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

    /// Returns the size to which a writer must pad a file of `cells` cells, so that it passes
    /// [`check_expansion`](Self::check_expansion).
    pub(crate) fn least_file_size(&self, cells: u64) -> Result<u64> {
        if self.expansion == 0 {
            self.check_expansion(cells, 0)?;
            return Ok(0);
        }

        let size = cells.div_ceil(self.expansion);
        // A small file needs no padding. But the first block that takes it past `SMALLEST_FILE` must then add all the
        // padding that was skipped, so one record must be able to hold that much.
        let can_pad_later = SMALLEST_FILE <= self.padding_per_block();
        if size <= SMALLEST_FILE && can_pad_later { Ok(0) } else { Ok(size) }
    }

    /// Checks that a block of `cells` cells could hold all the padding that `expansion` may require.
    #[inline]
    pub(super) fn check_padding(&self, cells: u64, place: impl Fn() -> String) -> Result<()> {
        if cells <= self.most_padded_cells() {
            return Ok(());
        }
        let expansion = cells.div_ceil(self.padding_per_block().max(1));
        Error::check_limit("expansion", expansion, self.expansion, place)
    }

    /// Returns the most cells that a writer puts in one block.
    pub(crate) fn most_block_cells(&self) -> u64 {
        self.block_cells.min(self.most_padded_cells())
    }

    fn most_padded_cells(&self) -> u64 {
        self.expansion.saturating_mul(self.padding_per_block())
    }

    /// Returns how many bytes of padding a block may use for its own cells. That is half of a record. The other half is
    /// kept for the padding that a small file has skipped.
    fn padding_per_block(&self) -> u64 {
        self.for_container().safe_body_bytes() / 2
    }

    /// Checks the total size of the notes that a reader must read from one file.
    pub(crate) fn check_notes(&self, size: NoteSize, place: impl FnOnce() -> String) -> Result<()> {
        Error::check_limit("note_bytes", size.cost(), self.note_bytes, place)
    }

    /// Returns the most items that notes can have within `note_bytes`.
    pub(crate) fn most_note_items(&self) -> u64 {
        self.note_bytes / BYTES_PER_NOTE_ITEM
    }

    /// Checks that a body of this size fits in a record, however much escaping it needs.
    pub(crate) fn check_body(&self, bytes: u64, place: impl FnOnce() -> String) -> Result<()> {
        if bytes <= self.for_container().safe_body_bytes() {
            return Ok(());
        }
        let escaped = bytes.div_ceil(BYTES_BEFORE_ESCAPING).saturating_mul(BYTES_AFTER_ESCAPING);
        Error::check_limit("record_bytes", escaped, self.record_bytes, place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_file_skips_its_padding_only_if_one_record_can_add_it_later() {
        let roomy = Limits { expansion: 10, record_bytes: 30_000, ..Limits::default() };
        assert_eq!(roomy.least_file_size(100_000).unwrap(), 0);
        assert_eq!(roomy.least_file_size(100_001).unwrap(), 10_001);

        let cramped = Limits { record_bytes: 29_999, ..roomy };
        assert_eq!(cramped.least_file_size(100_000).unwrap(), 10_000);
    }

    #[test]
    fn a_body_is_judged_by_its_size_after_the_worst_escaping() {
        let limits = Limits { record_bytes: 300, ..Limits::default() };
        assert!(limits.check_body(200, String::new).is_ok());
        assert!(matches!(limits.check_body(201, String::new), Err(Error::Limit { declared: 303, limit: 300, .. })));
    }
}
