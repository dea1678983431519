//! Finds the ticks between samples that must be kept: those of spawns, despawns and watched changes.

use kineo_delta::Frame;

use super::PendingMarks;
use super::entity::EntityState;
use crate::schema::{Coding, Fields};
use crate::{Track, rows};

/// Which of two consecutive ticks must be kept.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Needs {
    pub(super) previous: bool,
    pub(super) current: bool,
}

/// The rows of a tick that was not kept. Only the next tick shows whether it was an entity's last.
#[derive(Debug, Default)]
pub(super) struct SkippedTick {
    pub(super) frame: Frame,
    /// The marks of each of its entities since then.
    marks: Vec<PendingMarks>,
    is_held: bool,
}

impl SkippedTick {
    pub(super) fn get(&self) -> Option<(&Frame, &[PendingMarks])> {
        self.is_held.then_some((&self.frame, &self.marks))
    }

    /// Takes the rows of `frame`, and leaves it others to be cleared.
    pub(super) fn remember(&mut self, frame: &mut Frame) {
        std::mem::swap(&mut self.frame, frame);
        self.marks.clear();
        self.marks.resize(self.frame.ids.len(), PendingMarks::default());
        self.is_held = true;
    }

    pub(super) fn forget(&mut self) {
        self.is_held = false;
    }

    pub(super) fn add_marks(&mut self, id: u64, marks: PendingMarks) {
        if let Ok(row) = self.frame.ids.binary_search(&id) {
            self.marks[row].add(marks);
        }
    }
}

/// Compares a dense track's rows in two consecutive ticks. `marks` are those of the entities of `previous` since then.
pub(super) fn compare_ticks(track: &Track, previous: &Frame, marks: &[PendingMarks], current: &Frame) -> Needs {
    let mut needs = Needs::default();
    let mut survivors = 0;
    for (row, id) in current.ids.iter().enumerate() {
        let Some(old_row) = previous.ids.binary_search(id).ok().filter(|&old_row| !marks[old_row].respawn) else {
            needs.current |= track.sample_on.spawn;
            continue;
        };
        survivors += 1;
        for field in changed_fields(&track.fields, (previous, old_row), (current, row)) {
            needs.current = true;
            // Without the last tick before the change, playback would start blending, or stop moving, too soon.
            needs.previous |= track.fields.list[field].kind.components() > 0 || Some(field) == track.fields.parent;
        }
    }

    if track.sample_on.despawn && survivors < previous.ids.len() {
        return Needs { previous: true, current: true };
    }
    needs
}

/// Returns whether an entity of a sparse track needs this row, although its rate does not call for it.
pub(super) fn is_sparse_row_needed(track: &Track, entity: &EntityState, frame: &Frame, row: usize) -> bool {
    let has_respawned = track.sample_on.spawn && entity.marks.respawn;
    let can_compare = track.sample_on.change && !entity.last_sample.ids.is_empty();
    has_respawned || (can_compare && changed_fields(&track.fields, (&entity.last_sample, 0), (frame, row)).count() > 0)
}

/// Returns the fields with `sample_on_change` that differ between two rows.
fn changed_fields<'a>(
    fields: &'a Fields,
    (old_frame, old_index): (&'a Frame, usize),
    (frame, index): (&'a Frame, usize),
) -> impl Iterator<Item = usize> {
    let old_row = rows::row(&fields.shape, old_frame, old_index);
    let row = rows::row(&fields.shape, frame, index);
    fields.watched.iter().copied().filter(move |&field| {
        let is_blob = fields.list[field].coding == Coding::Blob;
        old_row[fields.cells(field)] != row[fields.cells(field)]
            || fields.is_unknown(old_row, field) != fields.is_unknown(row, field)
            || (is_blob && fields.blob_bytes(old_frame, old_index, field) != fields.blob_bytes(frame, index, field))
    })
}
