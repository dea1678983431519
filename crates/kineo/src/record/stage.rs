//! The rows of one track in the current tick, until they commit.

use std::collections::HashSet;

use kineo_delta::Frame;

use crate::bind::Scratch;
use crate::limits::Meter;
use crate::rows::Sorter;
use crate::{Error, Limits, Result, Track};

#[derive(Debug, Default)]
pub(super) struct Stage {
    pub(super) frame: Frame,
    pub(super) scratch: Scratch,
    pub(super) sorter: Sorter,
    /// How many rows are from an earlier tick at the same time. New rows replace them.
    stale: usize,
    /// The ids of this tick have stopped ascending, so it takes a set to find one that comes twice.
    unordered: bool,
    seen: HashSet<u64>,
    meter: Meter,
}

impl Stage {
    /// Appends whatever rows `fill` writes, or none of them.
    pub(super) fn append(
        &mut self,
        track: &Track,
        limits: &Limits,
        fill: impl FnOnce(&mut Frame, &mut Scratch) -> Result<()>,
    ) -> Result<()> {
        let (rows, unrecordable) = (self.frame.ids.len(), self.scratch.unrecordable);
        let meter = self.meter;
        let outcome = fill(&mut self.frame, &mut self.scratch).and_then(|()| self.check(track, limits, rows));
        if outcome.is_err() {
            self.frame.ids.truncate(rows);
            self.frame.cells.truncate(rows * track.shape().width());
            self.frame.blobs.truncate(rows * track.shape().blobs());
            self.scratch.unrecordable = unrecordable;
            self.seen.clear();
            self.meter = meter;
        } else if self.stale > 0 && !track.sparse {
            let fresh = std::mem::take(&mut self.stale)..self.frame.ids.len();
            self.sorter.pick(track.shape(), &mut self.frame, fresh);
            self.meter = Meter::default();
        }
        outcome
    }

    /// Checks the rows from `first_new` on.
    fn check(&mut self, track: &Track, limits: &Limits, first_new: usize) -> Result<()> {
        let place = || format!("track `{}`", track.name);
        let replaced = if track.sparse { 0 } else { self.stale };
        self.meter.check(limits, track.shape(), &self.frame, replaced, place)?;

        let (ids, first_new) = (&self.frame.ids[self.stale..], first_new - self.stale);
        self.unordered |= !ids[first_new.saturating_sub(1)..].is_sorted_by(|a, b| a < b);
        if !self.unordered {
            return Ok(());
        }
        let unseen = &ids[self.seen.len()..];
        match unseen.iter().find(|&&id| !self.seen.insert(id)) {
            Some(id) => Err(Error::Value {
                place: format!("{}, entity {id}", place()),
                cause: "it is recorded twice in one tick".into(),
            }),
            None => Ok(()),
        }
    }

    /// Call when a tick has the same time as the last.
    pub(super) fn repeat_tick(&mut self, track: &Track) {
        self.sort(track);
        (self.stale, self.unordered) = (self.frame.ids.len(), false);
        self.seen.clear();
        self.meter = Meter::default();
    }

    pub(super) fn sort(&mut self, track: &Track) {
        self.sorter.sort(track.shape(), &mut self.frame);
    }

    pub(super) fn clear(&mut self) {
        self.frame.clear();
        self.seen.clear();
        (self.stale, self.unordered) = (0, false);
        self.meter = Meter::default();
    }
}
