//! One track's way from offered rows to committed frames: which are kept, and the marks that they carry.

use std::collections::HashMap;

use kineo_delta::{Frame, Mark};

use super::pace::Pace;
use super::stage::Stage;
use crate::motion::speed::{self, Sighting};
use crate::{Track, rows};

/// Marks that wait for an entity's next sample.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Breaks {
    pub(super) cut: bool,
    pub(super) respawn: bool,
}

impl Breaks {
    fn add(&mut self, other: Breaks) {
        self.cut |= other.cut;
        self.respawn |= other.respawn;
    }

    fn apply(self, track: &Track, frame: &mut Frame, index: usize) {
        for (_, mark) in [(self.cut, Mark::Cut), (self.respawn, Mark::Respawn)].into_iter().filter(|(due, _)| *due) {
            track.shape().mark(rows::row_mut(track.shape(), frame, index), mark);
        }
    }
}

/// What is remembered of an entity that reports at its own times, or whose speed is watched.
#[derive(Debug)]
struct Memo {
    seen: i64,
    sightings: Vec<Sighting>,
    /// The rest is for sparse tracks alone.
    pace: Pace,
    breaks: Breaks,
    last_kept: Frame,
}

#[derive(Debug, Default)]
pub(super) struct Sampler {
    pub(super) stage: Stage,
    pace: Option<Pace>,
    /// Whether a sample is due in this tick, once that has been asked.
    due: Option<bool>,
    /// A tick at the same time as the last may ask again.
    may_ask_again: bool,
    pub(super) forced: bool,
    /// Rows were offered in this tick, if only to say that there are none.
    pub(super) offered: bool,
    /// Dense tracks: the last frame that was kept, and the marks that wait for each of its entities.
    last_kept: Option<Frame>,
    breaks: Vec<Breaks>,
    memos: HashMap<u64, Memo>,
    /// Sparse tracks: how many memos survived the last sweep, and which rows are being kept.
    swept_to: usize,
    keeping: Vec<usize>,
}

impl Sampler {
    /// Whether rows offered in this tick could be kept. The first answer holds for the tick, so no frame is partial.
    pub(super) fn is_due(&mut self, track: &Track, now: i64) -> bool {
        if self.due.is_none() || std::mem::take(&mut self.may_ask_again) {
            let paced = track.sparse || self.pace.get_or_insert(Pace::new(now)).take(track.rate, now);
            self.due = Some(paced || self.forced || self.due == Some(true));
        }
        self.due == Some(true)
    }

    pub(super) fn repeat_tick(&mut self, track: &Track) {
        self.stage.repeat_tick(track);
        self.may_ask_again = true;
    }

    /// An entity with no earlier sample needs no mark, so nothing is kept for it.
    pub(super) fn add_breaks(&mut self, id: u64, breaks: Breaks) {
        if let Some(Ok(index)) = self.last_kept.as_ref().map(|frame| frame.ids.binary_search(&id)) {
            self.breaks[index].add(breaks);
        } else if let Some(memo) = self.memos.get_mut(&id) {
            memo.breaks.add(breaks);
        }
    }

    /// Ends the tick. Gives the frame to record, if there is one.
    pub(super) fn commit(&mut self, track: &Track, time: i64) -> Option<&Frame> {
        let due = self.due.take() == Some(true);
        self.may_ask_again = false;
        if !std::mem::take(&mut self.offered) {
            // A sample that was due but whose rows were refused is still owed.
            self.forced |= due && !track.sparse;
            return None;
        }
        self.stage.sort(track);
        self.stage.frame.time = time;
        let kept = if track.sparse { self.commit_sparse(track) } else { self.commit_dense(track, due) };
        if kept {
            self.forced = false;
            std::mem::swap(self.last_kept.get_or_insert_default(), &mut self.stage.frame);
            self.breaks.clear();
            self.breaks.resize(self.last_kept.as_ref().map_or(0, |frame| frame.ids.len()), Breaks::default());
        }
        self.stage.clear();
        self.last_kept.as_ref().filter(|_| kept)
    }

    fn commit_dense(&mut self, track: &Track, due: bool) -> bool {
        let time = self.stage.frame.time;
        if speed::limited(track).next().is_some() {
            for index in 0..self.stage.frame.ids.len() {
                let cut = observe(&mut self.memos, track, &self.stage.frame, index).1;
                if cut {
                    self.add_breaks(self.stage.frame.ids[index], Breaks { cut, respawn: false });
                }
            }
            if self.memos.len() > self.stage.frame.ids.len() {
                self.memos.retain(|_, memo| memo.seen == time);
            }
        }
        let frame = &mut self.stage.frame;
        for (id, breaks) in self.last_kept.iter().flat_map(|last| &last.ids).zip(&mut self.breaks) {
            if !due {
                breaks.respawn |= frame.ids.binary_search(id).is_err();
            } else if (breaks.cut || breaks.respawn)
                && let Ok(index) = frame.ids.binary_search(id)
            {
                breaks.apply(track, frame, index);
            }
        }
        due
    }

    fn commit_sparse(&mut self, track: &Track) -> bool {
        let (frame, gap) = (&mut self.stage.frame, track.gap_micros());
        for (id, breaks) in self.last_kept.iter().flat_map(|last| &last.ids).zip(&mut self.breaks) {
            self.memos.entry(*id).and_modify(|memo| memo.breaks.add(std::mem::take(breaks)));
        }
        self.keeping.clear();
        for index in 0..frame.ids.len() {
            let (memo, cut) = observe(&mut self.memos, track, frame, index);
            memo.breaks.cut |= cut;
            if memo.pace.take(track.rate, frame.time) || self.forced {
                std::mem::take(&mut memo.breaks).apply(track, frame, index);
                rows::keep_row(track.shape(), frame, index, &mut memo.last_kept);
                self.keeping.push(index);
            }
        }
        if self.memos.len() > 2 * self.swept_to {
            self.memos.retain(|_, memo| frame.time - memo.seen <= gap);
            self.swept_to = self.memos.len();
        }
        if self.keeping.len() < frame.ids.len() {
            self.stage.sorter.pick(track.shape(), frame, self.keeping.iter().copied());
        }
        !self.keeping.is_empty()
    }

    /// The frames that hold each live entity's latest sample, in order.
    pub(super) fn latest_state(&self, track: &Track) -> Vec<Frame> {
        if !track.sparse {
            return self.last_kept.iter().cloned().collect();
        }
        rows::gather(track.shape(), self.memos.values().map(|memo| &memo.last_kept))
    }
}

/// Notes that the entity in row `index` was seen. Gives its memo, and whether it jumped.
fn observe<'a>(memos: &'a mut HashMap<u64, Memo>, track: &Track, frame: &Frame, index: usize) -> (&'a mut Memo, bool) {
    let memo = memos.entry(frame.ids[index]).or_insert_with(|| Memo {
        seen: frame.time,
        sightings: Vec::new(),
        pace: Pace::new(frame.time),
        breaks: Breaks::default(),
        last_kept: Frame::default(),
    });
    // What is kept must not depend on whether a sweep has yet forgotten an entity that fell silent.
    if track.sparse && frame.time - memo.seen > track.gap_micros() {
        memo.sightings.clear();
        (memo.pace, memo.breaks) = (Pace::new(frame.time), Breaks::default());
    }
    let jumped = speed::jumped(track, frame, index, std::mem::replace(&mut memo.seen, frame.time), &mut memo.sightings);
    (memo, jumped)
}
