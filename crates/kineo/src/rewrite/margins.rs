//! Trimming the hidden samples of a sparse track's clip.
//!
//! Playback may reach three times `max_gap` beyond a clip, which could be the whole recording. But it looks at only a few
//! samples of each entity there, and a clip that is shared should give away no more than those.

use std::collections::{HashMap, VecDeque};

use kineo_delta::{Frame, Shape};

use crate::motion::SAMPLES_IN_REACH;
use crate::rows::Sorter;

#[derive(Debug, Default)]
pub(super) struct Margins {
    /// How many hidden samples each entity has had on this side. After the end, only those seen before are here.
    counts: HashMap<u64, usize>,
    past_end: bool,
    sorter: Sorter,
}

impl Margins {
    /// Trims the frames before `from`. Each comes with whether it follows a loss.
    pub(super) fn trim_before(shape: &Shape, frames: &mut VecDeque<(Frame, bool)>, from: i64) {
        let (mut margins, hidden) = (Margins::default(), frames.partition_point(|(frame, _)| frame.time < from));
        for (frame, _) in frames.range_mut(..hidden).rev() {
            frame.ids.iter().for_each(|&id| _ = margins.counts.entry(id).or_default());
            margins.trim(shape, frame);
        }
        // The nearest frame stays even if empty, because it says whether there is a gap.
        let nearest = hidden.checked_sub(1).map(|index| frames[index].0.time);
        frames.retain(|(frame, after_loss)| *after_loss || !frame.ids.is_empty() || Some(frame.time) >= nearest);
    }

    /// Takes each frame in turn, and trims those after `to`. Gives whether the frame is needed.
    pub(super) fn trim_after(&mut self, shape: &Shape, frame: &mut Frame, to: i64) -> bool {
        if frame.time <= to {
            self.counts.extend(frame.ids.iter().map(|&id| (id, 0)));
            return true;
        }
        self.trim(shape, frame);
        !std::mem::replace(&mut self.past_end, true) || !frame.ids.is_empty()
    }

    fn trim(&mut self, shape: &Shape, frame: &mut Frame) {
        let mut needed = |id: &u64| {
            self.counts.get_mut(id).filter(|count| **count < SAMPLES_IN_REACH).map(|count| *count += 1).is_some()
        };
        let rows: Vec<_> = (0..frame.ids.len()).filter(|&row| needed(&frame.ids[row])).collect();
        self.sorter.pick(shape, frame, rows.into_iter());
    }
}
