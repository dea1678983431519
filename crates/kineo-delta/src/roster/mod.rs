//! Each entity's last row, which codecs code its next row against.
//!
//! Rows are stored in numbered slots, so that they need not move when entities come and go. A dense roster frees the
//! slot of an entity that leaves, and reuses it. A sparse roster keeps it, and finds it again through a hash map.

use std::collections::HashMap;
use std::mem;

use crate::error::Fault;
use crate::ids::{Cursor, missing};
use crate::layout::TRANSIENT_MARKS;
use crate::{Frame, Limits, Shape};

/// A sparse roster forgets every entity once it has more than this many, and more than the last frame had.
const MOST_REMEMBERED: usize = 1 << 18;

/// Where one row of the current frame is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) slot: usize,
    /// The entity has no earlier row, so its slot starts with zero cells and empty blobs.
    pub(crate) arrived: bool,
}

/// The contents of one slot.
pub(crate) struct StoredRow<'a> {
    pub(crate) cells: &'a mut [i32],
    pub(crate) blobs: &'a mut [Vec<u8>],
}

/// What becomes of the slots of entities that are not in the current frame.
enum Retention {
    Dense { free_slots: Vec<usize> },
    Sparse { slots_by_id: HashMap<u64, usize> },
}

pub(crate) struct Roster {
    width: usize,
    blobs_per_row: usize,
    /// The ids of the current frame.
    pub(crate) ids: Vec<u64>,
    /// One for each of `ids`.
    pub(crate) entries: Vec<Entry>,
    /// `width` cells for each slot.
    pub(crate) cells: Vec<i32>,
    /// `blobs_per_row` blobs for each slot. There may be more, which are kept for their memory.
    pub(crate) blobs: Vec<Vec<u8>>,
    /// For each slot, the id that it was last given to.
    pub(crate) owners: Vec<u64>,
    retention: Retention,
    /// Whether any entry may say `arrived`. If not, `begin_frame` can skip a pass over them.
    has_arrivals: bool,
    /// The entries before the last change of ids. The two buffers are swapped, so that a change allocates nothing.
    old_entries: Vec<Entry>,
}

impl Roster {
    pub(crate) fn new(shape: &Shape) -> Self {
        let retention = if shape.is_sparse() {
            Retention::Sparse { slots_by_id: HashMap::new() }
        } else {
            Retention::Dense { free_slots: Vec::new() }
        };
        Roster {
            width: shape.width(),
            blobs_per_row: shape.blobs(),
            ids: Vec::new(),
            entries: Vec::new(),
            cells: Vec::new(),
            blobs: Vec::new(),
            owners: Vec::new(),
            retention,
            has_arrivals: false,
            old_entries: Vec::new(),
        }
    }

    /// Returns a roster of ids and blobs, for a codec that keeps the cells itself.
    pub(crate) fn without_cells(shape: &Shape) -> Self {
        Roster { width: 0, ..Roster::new(shape) }
    }

    /// Forgets every entity, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.ids.clear();
        self.entries.clear();
        self.cells.clear();
        self.owners.clear();
        match &mut self.retention {
            Retention::Dense { free_slots } => free_slots.clear(),
            Retention::Sparse { slots_by_id } => slots_by_id.clear(),
        }
    }

    /// Must be called before each frame. The last frame's arrivals stop counting as new.
    pub(crate) fn begin_frame(&mut self) {
        let is_sparse = matches!(self.retention, Retention::Sparse { .. });
        if is_sparse && self.owners.len() > MOST_REMEMBERED.max(self.ids.len()) {
            self.clear();
        }
        if self.has_arrivals {
            for entry in &mut self.entries {
                entry.arrived = false;
            }
            self.has_arrivals = false;
        }
    }

    /// Returns the slot of an entity that a sparse roster remembers.
    pub(crate) fn remembered_slot(&self, id: u64) -> Option<usize> {
        match &self.retention {
            Retention::Dense { .. } => None,
            Retention::Sparse { slots_by_id } => slots_by_id.get(&id).copied(),
        }
    }

    /// Makes `ids`, which ascend, the current frame's, and finds a slot for each.
    pub(crate) fn set_ids(&mut self, ids: &[u64]) {
        mem::swap(&mut self.entries, &mut self.old_entries);
        self.entries.clear();
        self.entries.reserve(ids.len());
        match &mut self.retention {
            Retention::Dense { free_slots } => {
                // Slots are freed first, so that this frame's arrivals can reuse them.
                for (position, _) in missing(&self.ids, ids) {
                    free_slots.push(self.old_entries[position].slot);
                }
                self.fill_dense_entries(ids);
            }
            Retention::Sparse { .. } => self.fill_sparse_entries(ids),
        }
        self.ids.clear();
        self.ids.extend_from_slice(ids);
    }

    fn fill_dense_entries(&mut self, ids: &[u64]) {
        // Moved out for the loop, because `admit` borrows the whole roster.
        let old_ids = mem::take(&mut self.ids);
        let mut cursor = Cursor::new(&old_ids);
        for &id in ids {
            let entry = match cursor.seek(id) {
                Some(position) => self.old_entries[position],
                None => self.admit(id),
            };
            self.entries.push(entry);
        }
        self.ids = old_ids;
    }

    fn fill_sparse_entries(&mut self, ids: &[u64]) {
        for &id in ids {
            let entry = match self.remembered_slot(id) {
                Some(slot) => Entry { slot, arrived: false },
                None => self.admit(id),
            };
            self.entries.push(entry);
        }
    }

    /// Gives an empty slot to an entity that has just arrived.
    fn admit(&mut self, id: u64) -> Entry {
        let new_slot = self.owners.len();
        let slot = match &mut self.retention {
            Retention::Dense { free_slots } => free_slots.pop().unwrap_or(new_slot),
            Retention::Sparse { slots_by_id } => {
                slots_by_id.insert(id, new_slot);
                new_slot
            }
        };
        if slot == new_slot {
            self.add_slot();
        }
        self.owners[slot] = id;

        let row = self.row(slot);
        row.cells.fill(0);
        for blob in row.blobs {
            blob.clear();
        }
        self.has_arrivals = true;
        Entry { slot, arrived: true }
    }

    fn add_slot(&mut self) {
        self.owners.push(0);
        let slots = self.owners.len();
        self.cells.resize(slots * self.width, 0);
        if self.blobs.len() < slots * self.blobs_per_row {
            self.blobs.resize(slots * self.blobs_per_row, Vec::new());
        }
    }

    #[inline(always)]
    pub(crate) fn row(&mut self, slot: usize) -> StoredRow<'_> {
        StoredRow {
            cells: &mut self.cells[slot * self.width..][..self.width],
            blobs: &mut self.blobs[slot * self.blobs_per_row..][..self.blobs_per_row],
        }
    }

    /// Clears the [`TRANSIENT_MARKS`] of the current rows, so that only a new cut or respawn is coded as a change.
    #[inline]
    pub(crate) fn clear_transient_marks(&mut self, first_mark: usize) {
        for entry in &self.entries {
            self.cells[entry.slot * self.width + first_mark] &= !TRANSIENT_MARKS;
        }
    }

    /// Copies the current rows into `frame`, or fails if their blobs are over the limit.
    pub(crate) fn export(&self, frame: &mut Frame, limits: &Limits) -> Result<(), Fault> {
        frame.cells.clear();
        frame.cells.reserve(self.ids.len() * self.width);
        for entry in &self.entries {
            frame.cells.extend_from_slice(&self.cells[entry.slot * self.width..][..self.width]);
        }
        self.export_ids_and_blobs(frame, limits)
    }

    /// Like [`export`](Self::export), but leaves the frame's cells as they are.
    #[inline]
    pub(crate) fn export_ids_and_blobs(&self, frame: &mut Frame, limits: &Limits) -> Result<(), Fault> {
        frame.ids.clone_from(&self.ids);
        frame.blobs.truncate(0);
        if self.blobs_per_row == 0 {
            return Ok(());
        }

        let most_blob_bytes = limits.blob_bytes;
        let mut blob_bytes = 0;
        for entry in &self.entries {
            for blob in &self.blobs[entry.slot * self.blobs_per_row..][..self.blobs_per_row] {
                // Blobs past the limit are not copied. They are still counted, so that the error has the whole size.
                blob_bytes += blob.len() as u64;
                frame.blobs.push(if blob_bytes <= most_blob_bytes { blob } else { &[] });
            }
        }
        limits.check_blob_bytes(blob_bytes)
    }

    /// Makes `frame`, which fits the shape, the current one.
    pub(crate) fn import(&mut self, frame: &Frame) {
        self.set_ids(&frame.ids);
        for (index, cells) in frame.cells.chunks_exact(self.width).enumerate() {
            let first_blob = index * self.blobs_per_row;
            let row = self.row(self.entries[index].slot);
            row.cells.copy_from_slice(cells);
            for (offset, blob) in row.blobs.iter_mut().enumerate() {
                frame.blobs.get(first_blob + offset).clone_into(blob);
            }
        }
    }
}

#[cfg(test)]
mod tests;
