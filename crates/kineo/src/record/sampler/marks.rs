//! Cuts and respawns that happen between samples.

use kineo_delta::{Frame, Mark};

use crate::{Track, rows};

/// The marks that an entity's next sample will get.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::record) struct PendingMarks {
    pub(super) cut: bool,
    pub(super) respawn: bool,
}

impl PendingMarks {
    pub(in crate::record) const CUT: Self = PendingMarks { cut: true, respawn: false };
    pub(in crate::record) const RESPAWN: Self = PendingMarks { cut: false, respawn: true };

    pub(super) fn is_empty(self) -> bool {
        !self.cut && !self.respawn
    }

    pub(super) fn add(&mut self, other: PendingMarks) {
        self.cut |= other.cut;
        self.respawn |= other.respawn;
    }

    pub(super) fn clear(&mut self) {
        *self = PendingMarks::default();
    }

    /// Sets these marks on one row of `frame`.
    pub(super) fn apply(self, track: &Track, frame: &mut Frame, row: usize) {
        let shape = track.shape();
        if self.cut {
            shape.mark(rows::row_mut(shape, frame, row), Mark::Cut);
        }
        if self.respawn {
            shape.mark(rows::row_mut(shape, frame, row), Mark::Respawn);
        }
    }
}
