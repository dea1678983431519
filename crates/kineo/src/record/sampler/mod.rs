//! Decides which of a track's rows are kept as samples, and marks their cuts and respawns.
//!
//! A dense track is paced as a whole, so a tick's rows are all kept or all dropped. A sparse track is paced one entity
//! at a time.

mod entity;
mod marks;
#[cfg(test)]
mod tests;
mod watch;

use std::collections::HashMap;

use kineo_delta::Frame;

pub(super) use marks::PendingMarks;

use super::pace::Pacer;
use super::stage::Stage;
use crate::{Track, rows};
use entity::EntityState;
use watch::{Needs, SkippedTick};

/// A sparse track sweeps out its silent entities when their number has grown by this factor since the last sweep.
const GROWTH_BETWEEN_SWEEPS: usize = 2;

/// Turns the rows that a game offers for one track into frames.
#[derive(Debug, Default)]
pub(super) struct Sampler {
    pub(super) stage: Stage,
    /// Paces a dense track. It starts at the first tick that asks whether a sample is due.
    pacer: Option<Pacer>,
    /// Whether a sample is due in this tick. `None` until that has been asked.
    due: Option<bool>,
    /// This tick has the same time as the last, so `due` may be decided once more.
    may_decide_again: bool,
    /// The next sample is taken whatever the rate.
    pub(super) is_forced: bool,
    /// The game has recorded this track in this tick, even if with no rows.
    pub(super) was_offered: bool,

    /// The last frame that was kept.
    last_frame: Option<Frame>,
    /// The pending marks of each entity in `last_frame`, in the same order.
    marks: Vec<PendingMarks>,
    /// The previous tick, if the track watches every tick and that one was not kept.
    skipped: SkippedTick,
    /// This stays empty unless the track is sparse or has a `max_speed`.
    entities: HashMap<u64, EntityState>,

    /// For a sparse track: how many entities were left after the last sweep.
    entities_after_sweep: usize,
    /// For a sparse track: the staged rows that are kept. The memory is reused from tick to tick.
    kept_rows: Vec<usize>,
}

impl Sampler {
    /// Returns whether rows offered in this tick could be kept.
    ///
    /// The first answer holds for the whole tick, so that no frame has only some of its rows.
    pub(super) fn is_due(&mut self, track: &Track, now: i64) -> bool {
        if let Some(due) = self.due
            && !self.may_decide_again
        {
            return due;
        }
        self.may_decide_again = false;

        let is_due_by_rate = self.advance_pacer(track, now);
        let was_already_due = self.due == Some(true);
        let due = is_due_by_rate || self.is_forced || was_already_due;
        self.due = Some(due);
        due
    }

    /// Returns whether the track's rate calls for rows at `now`.
    fn advance_pacer(&mut self, track: &Track, now: i64) -> bool {
        // A sparse track always accepts rows, and paces each entity when the tick is committed.
        if track.sparse {
            return true;
        }
        let pacer = self.pacer.get_or_insert(Pacer::new(now));
        pacer.advance(track.rate, now)
    }

    /// Starts a tick that has the same time as the last. Call this in place of [`commit`](Self::commit).
    pub(super) fn repeat_tick(&mut self, track: &Track) {
        self.stage.repeat_tick(track);
        self.may_decide_again = true;
    }

    /// Adds marks to the next sample of `id`. An entity with no earlier sample needs none, so it is ignored.
    pub(super) fn add_marks(&mut self, id: u64, marks: PendingMarks) {
        self.skipped.add_marks(id, marks);
        if let Some(last_frame) = &self.last_frame
            && let Ok(row) = last_frame.ids.binary_search(&id)
        {
            self.marks[row].add(marks);
        } else if let Some(entity) = self.entities.get_mut(&id) {
            entity.marks.add(marks);
        }
    }

    /// Ends the tick, and returns the frames to record: that of the previous tick if it has turned out to matter, and
    /// that of this one.
    pub(super) fn commit(&mut self, track: &Track, time: i64) -> [Option<&Frame>; 2] {
        let was_due = self.due == Some(true);
        let was_offered = self.was_offered;
        self.due = None;
        self.may_decide_again = false;
        self.was_offered = false;

        if !was_offered {
            // A sample that was due, but whose rows were refused, is taken in the next tick.
            self.is_forced |= was_due && !track.sparse;
            return [None, None];
        }

        self.stage.sort(track);
        self.stage.frame.time = time;

        let needs = if track.sparse {
            self.select_sparse_rows(track);
            Needs { previous: false, current: !self.kept_rows.is_empty() }
        } else {
            self.select_dense_frames(track, was_due)
        };
        if !needs.current {
            self.stage.clear();
            return [None, None];
        }
        self.keep_staged_frame();
        [needs.previous.then_some(&self.skipped.frame), self.last_frame.as_ref()]
    }

    /// Decides which of this tick and the previous one are kept, and sets their marks.
    fn select_dense_frames(&mut self, track: &Track, was_due: bool) -> Needs {
        self.detect_dense_cuts(track);

        let mut needs = Needs { previous: false, current: was_due };
        let last_kept = self.last_frame.as_ref().map(|frame| (frame, &self.marks[..]));
        if track.watches_every_tick()
            && let Some((previous, marks)) = self.skipped.get().or(last_kept)
        {
            let seen = watch::compare_ticks(track, previous, marks, &self.stage.frame);
            needs.previous = seen.previous && self.skipped.get().is_some();
            needs.current |= seen.current;
        }

        let since = if needs.previous { self.skipped.get() } else { last_kept };
        if let Some((earlier, marks)) = since.filter(|_| needs.current || track.watches_every_tick()) {
            apply_marks(track, earlier, marks, &mut self.stage.frame);
        }
        self.skipped.forget();
        if !needs.current {
            self.detect_dense_absences();
            if track.watches_every_tick() {
                self.skipped.remember(&mut self.stage.frame);
            }
        }
        needs
    }

    /// Makes the staged frame the last frame, and empties the stage.
    fn keep_staged_frame(&mut self) {
        self.is_forced = false;

        // Swapping lets the stage reuse the memory of the previous frame.
        let last_frame = self.last_frame.get_or_insert_default();
        std::mem::swap(last_frame, &mut self.stage.frame);
        self.stage.clear();

        self.marks.clear();
        self.marks.resize(last_frame.ids.len(), PendingMarks::default());
    }

    /// Adds a pending cut for each staged entity that moved faster than a `max_speed`.
    fn detect_dense_cuts(&mut self, track: &Track) {
        if !track.fields.has_speed_limit {
            return;
        }

        let time = self.stage.frame.time;
        for row in 0..self.stage.frame.ids.len() {
            let id = self.stage.frame.ids[row];
            let entity = self.entities.entry(id).or_insert_with(|| EntityState::new(time));
            let jumped = entity.observe(track, &self.stage.frame, row);
            if jumped {
                self.add_marks(id, PendingMarks::CUT);
            }
        }

        let has_despawns = self.entities.len() > self.stage.frame.ids.len();
        if has_despawns {
            self.entities.retain(|_, entity| entity.last_seen == time);
        }
    }

    /// Adds a pending respawn for each entity that is missing from a tick between samples.
    fn detect_dense_absences(&mut self) {
        let Some(last_frame) = &self.last_frame else { return };
        for (id, marks) in last_frame.ids.iter().zip(&mut self.marks) {
            let is_absent = self.stage.frame.ids.binary_search(id).is_err();
            marks.respawn |= is_absent;
        }
    }

    /// Reduces the staged frame to the entities that are due, and sets their pending marks.
    fn select_sparse_rows(&mut self, track: &Track) {
        self.move_marks_to_entities();

        let frame = &mut self.stage.frame;
        self.kept_rows.clear();
        for row in 0..frame.ids.len() {
            let entity = self.entities.entry(frame.ids[row]).or_insert_with(|| EntityState::new(frame.time));
            let jumped = entity.observe(track, frame, row);
            entity.marks.cut |= jumped;

            let is_due = entity.pacer.advance(track.rate, frame.time);
            if is_due || self.is_forced || watch::is_sparse_row_needed(track, entity, frame, row) {
                entity.marks.apply(track, frame, row);
                entity.marks.clear();
                rows::extract_row(track.shape(), frame, row, &mut entity.last_sample);
                self.kept_rows.push(row);
            }
        }

        if self.kept_rows.len() < frame.ids.len() {
            self.stage.sorter.keep_rows(track.shape(), frame, self.kept_rows.iter().copied());
        }
        self.sweep_silent_entities(track);
    }

    /// In a sparse track, an entity's marks may have to wait for longer than it stays in `last_frame`.
    fn move_marks_to_entities(&mut self) {
        let Some(last_frame) = &self.last_frame else { return };
        for (id, marks) in last_frame.ids.iter().zip(&mut self.marks) {
            if let Some(entity) = self.entities.get_mut(id) {
                entity.marks.add(*marks);
                marks.clear();
            }
        }
    }

    /// Now and then, forgets the entities that have had no row for longer than `max_gap`.
    fn sweep_silent_entities(&mut self, track: &Track) {
        if self.entities.len() <= GROWTH_BETWEEN_SWEEPS * self.entities_after_sweep {
            return;
        }
        let now = self.stage.frame.time;
        let max_gap = track.gap_micros();
        self.entities.retain(|_, entity| now - entity.last_seen <= max_gap);
        self.entities_after_sweep = self.entities.len();
    }

    /// Returns frames that hold the latest sample of each live entity, oldest first.
    pub(super) fn latest_state(&self, track: &Track) -> Vec<Frame> {
        if !track.sparse {
            return self.last_frame.iter().cloned().collect();
        }
        let samples = self.entities.values().map(|entity| &entity.last_sample);
        rows::merge_samples(track.shape(), samples)
    }
}

/// Sets on the rows of `frame` the `marks` that its entities have gathered since the `earlier` frame.
fn apply_marks(track: &Track, earlier: &Frame, marks: &[PendingMarks], frame: &mut Frame) {
    for (id, marks) in earlier.ids.iter().zip(marks) {
        if !marks.is_empty()
            && let Ok(row) = frame.ids.binary_search(id)
        {
            marks.apply(track, frame, row);
        }
    }
}
