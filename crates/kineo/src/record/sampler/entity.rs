//! What a sampler remembers about one entity.

use kineo_delta::Frame;

use super::PendingMarks;
use crate::Track;
use crate::motion::speed::{self, LastPosition};
use crate::record::pace::Pacer;

/// The state of an entity whose track is sparse, or has a field with a `max_speed`.
#[derive(Debug)]
pub(super) struct EntityState {
    /// The time of the entity's latest row, whether or not that row was kept.
    pub(super) last_seen: i64,
    positions: Vec<LastPosition>,
    parent: Option<u64>,

    // Only sparse tracks use the remaining fields.
    pub(super) pacer: Pacer,
    pub(super) marks: PendingMarks,
    /// The entity's latest sample, as a frame of one row.
    pub(super) last_sample: Frame,
}

impl EntityState {
    pub(super) fn new(now: i64) -> Self {
        EntityState {
            last_seen: now,
            positions: Vec::new(),
            parent: None,
            pacer: Pacer::new(now),
            marks: PendingMarks::default(),
            last_sample: Frame::default(),
        }
    }

    /// Updates the state from the entity's row in `frame`. Returns whether it moved faster than a `max_speed`.
    #[inline]
    pub(super) fn observe(&mut self, track: &Track, frame: &Frame, row: usize) -> bool {
        // An entity that fell silent starts afresh. Otherwise the samples would depend on whether a sweep had run.
        if track.sparse && frame.time - self.last_seen > track.gap_micros() {
            self.positions.clear();
            self.pacer = Pacer::new(frame.time);
            self.marks.clear();
        }

        // Positions under different parents cannot be compared.
        let parent = track.fields.parent_of(frame, row);
        if std::mem::replace(&mut self.parent, parent) != parent {
            self.positions.clear();
        }

        let jumped = speed::detect_jump(track, frame, row, self.last_seen, &mut self.positions);
        self.last_seen = frame.time;
        jumped
    }
}
