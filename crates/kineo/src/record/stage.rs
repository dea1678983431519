//! Holds one track's rows for the current tick, until the tick is committed.

use std::collections::HashSet;

use kineo_delta::Frame;

use crate::bind::Scratch;
use crate::limits::FrameChecker;
use crate::rows::{self, Sorter};
use crate::schema::GLOBAL_ID;
use crate::{Error, Limits, Result, Track};

#[derive(Debug, Default)]
pub(super) struct Stage {
    pub(super) frame: Frame,
    pub(super) scratch: Scratch,
    pub(super) sorter: Sorter,
    /// How many rows at the start of `frame` are from an earlier tick at the same time. New rows replace them: all at
    /// once in a dense track, and id by id in a sparse one.
    stale_rows: usize,
    /// The ids of this tick have stopped ascending, so finding a duplicate needs `seen_ids`.
    is_unordered: bool,
    seen_ids: HashSet<u64>,
    frame_checker: FrameChecker,
}

/// The state that a refused call restores.
pub(super) struct Checkpoint {
    rows: usize,
    unrecordable: u64,
    frame_checker: FrameChecker,
}

impl Stage {
    /// Call this before appending rows. Then [`check`](Self::check) them, and [`accept`](Self::accept) them or
    /// [`roll_back`](Self::roll_back).
    #[inline]
    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            rows: self.frame.ids.len(),
            unrecordable: self.scratch.unrecordable,
            frame_checker: self.frame_checker,
        }
    }

    #[inline]
    pub(super) fn accept(&mut self, track: &Track) {
        if self.stale_rows > 0 && !track.sparse {
            self.drop_stale_rows(track);
        }
    }

    pub(super) fn roll_back(&mut self, track: &Track, checkpoint: Checkpoint) {
        rows::truncate(track.shape(), &mut self.frame, checkpoint.rows);
        self.scratch.unrecordable = checkpoint.unrecordable;
        self.frame_checker = checkpoint.frame_checker;
        // The next check fills the set again from the rows that are left.
        self.seen_ids.clear();
    }

    fn drop_stale_rows(&mut self, track: &Track) {
        let fresh_rows = self.stale_rows..self.frame.ids.len();
        self.sorter.keep_rows(track.shape(), &mut self.frame, fresh_rows);
        self.stale_rows = 0;
        self.frame_checker = FrameChecker::default();
    }

    /// Checks the frame against the limits, and the rows since the checkpoint for duplicate ids.
    pub(super) fn check(&mut self, track: &Track, limits: &Limits, checkpoint: &Checkpoint) -> Result<()> {
        let first_new_row = checkpoint.rows;
        let place = || format!("track `{}`", track.name);
        if track.global && self.frame.ids[first_new_row..].iter().any(|&id| id != GLOBAL_ID) {
            let cause = format!("it is global, so its one row has the id {GLOBAL_ID}; use `record_global`");
            return Err(Error::Value { place: place(), cause });
        }
        let replaced_rows = if track.sparse { 0 } else { self.stale_rows };
        self.frame_checker.check(limits, track.shape(), &self.frame, replaced_rows, place)?;

        match self.find_duplicate(first_new_row) {
            Some(id) => {
                Err(Error::Value { place: track.place_of(id), cause: "it is recorded twice in one tick".into() })
            }
            None => Ok(()),
        }
    }

    /// Returns an id that occurs twice in this tick. The rows before `first_new_row` are known to have none.
    fn find_duplicate(&mut self, first_new_row: usize) -> Option<u64> {
        let ids = &self.frame.ids[self.stale_rows..];

        // Ascending ids cannot repeat, so most games never need the set.
        let last_checked = (first_new_row - self.stale_rows).saturating_sub(1);
        let still_ascends = ids[last_checked..].is_sorted_by(|a, b| a < b);
        self.is_unordered |= !still_ascends;
        if !self.is_unordered {
            return None;
        }

        for &id in &ids[self.seen_ids.len()..] {
            let is_new = self.seen_ids.insert(id);
            if !is_new {
                return Some(id);
            }
        }
        None
    }

    /// Starts a tick that has the same time as the last. The rows so far stay, until new ones replace them.
    pub(super) fn repeat_tick(&mut self, track: &Track) {
        self.sort(track);
        self.stale_rows = self.frame.ids.len();
        self.reset_checks();
    }

    /// Sorts the rows by id. Of several rows with the same id, only the last is kept.
    pub(super) fn sort(&mut self, track: &Track) {
        if self.is_unordered || self.stale_rows > 0 {
            self.sorter.sort(track.shape(), &mut self.frame);
        }
    }

    pub(super) fn clear(&mut self) {
        self.frame.clear();
        self.stale_rows = 0;
        self.reset_checks();
    }

    fn reset_checks(&mut self) {
        self.is_unordered = false;
        self.seen_ids.clear();
        self.frame_checker = FrameChecker::default();
    }
}
