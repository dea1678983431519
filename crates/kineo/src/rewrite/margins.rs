//! Trimming the margins of a sparse track's clip. A margin is the hidden samples beyond one of the clip's ends.
//!
//! Playback may reach three times `max_gap` beyond a clip, which could be the whole recording. But it looks at only a
//! few samples of each entity there, and a clip that is shared should reveal no more than those.

use std::collections::{HashMap, VecDeque};

use kineo_delta::{Frame, Shape};

use crate::motion::SAMPLES_IN_REACH;
use crate::play::DecodedFrame;
use crate::rows::Sorter;

/// Limits how many samples each entity has in one margin.
#[derive(Default)]
struct SampleQuota {
    /// How many samples each entity has had. An entity that is not listed may have none.
    used: HashMap<u64, usize>,
    sorter: Sorter,
}

impl SampleQuota {
    /// Removes the rows of the entities that may have no more samples, and counts the rest.
    fn apply(&mut self, shape: &Shape, frame: &mut Frame) {
        let mut kept_rows = Vec::new();
        for (row, id) in frame.ids.iter().enumerate() {
            if let Some(used) = self.used.get_mut(id)
                && *used < SAMPLES_IN_REACH
            {
                *used += 1;
                kept_rows.push(row);
            }
        }
        self.sorter.keep_rows(shape, frame, kept_rows.into_iter());
    }
}

/// Trims the frames before `start`, so that each entity keeps only its last few samples there.
pub(super) fn trim_start(shape: &Shape, frames: &mut VecDeque<DecodedFrame>, start: i64) {
    let hidden_count = frames.partition_point(|decoded| decoded.frame.time < start);
    let mut quota = SampleQuota::default();
    for decoded in frames.range_mut(..hidden_count).rev() {
        for &id in &decoded.frame.ids {
            quota.used.entry(id).or_default();
        }
        quota.apply(shape, &mut decoded.frame);
    }

    // The nearest hidden frame stays even if it is empty, because its time says whether there is a gap.
    let Some(nearest) = hidden_count.checked_sub(1) else { return };
    let nearest_time = frames[nearest].frame.time;
    frames.retain(|DecodedFrame { frame, after_loss }| {
        *after_loss || !frame.ids.is_empty() || frame.time >= nearest_time
    });
}

/// Trims the frames after a clip's end. Each entity that was seen up to the end keeps its next few samples, and any
/// other entity keeps none.
#[derive(Default)]
pub(super) struct EndMargin {
    quota: SampleQuota,
    has_passed_end: bool,
}

impl EndMargin {
    /// Trims `frame` if it is after `end`, and returns whether it is still needed. Call it with every frame, in order.
    pub(super) fn trim(&mut self, shape: &Shape, frame: &mut Frame, end: i64) -> bool {
        if frame.time <= end {
            self.quota.used.extend(frame.ids.iter().map(|&id| (id, 0)));
            return true;
        }
        self.quota.apply(shape, frame);

        // As at the start, the nearest hidden frame stays even if it is empty.
        let is_nearest = !self.has_passed_end;
        self.has_passed_end = true;
        is_nearest || !frame.ids.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use kineo_delta::Layout;

    use super::*;

    fn shape() -> Shape {
        Shape::sparse(&[Layout::Smooth { axes: 1, step: 0 }]).unwrap()
    }

    /// Every cell of a row is its id, so that a row can be recognised.
    fn frame(time: i64, ids: &[u64]) -> Frame {
        let cells = ids.iter().flat_map(|&id| vec![id as i32; shape().width()]).collect();
        Frame { time, ids: ids.to_vec(), cells, ..Frame::default() }
    }

    fn decoded(frames: impl IntoIterator<Item = Frame>) -> VecDeque<DecodedFrame> {
        frames.into_iter().map(|frame| DecodedFrame { frame, after_loss: false }).collect()
    }

    fn trimmed_start(mut frames: VecDeque<DecodedFrame>, start: i64) -> Vec<Frame> {
        trim_start(&shape(), &mut frames, start);
        frames.into_iter().map(|decoded| decoded.frame).collect()
    }

    fn trimmed_end(frames: impl IntoIterator<Item = Frame>, end: i64) -> Vec<Frame> {
        let mut margin = EndMargin::default();
        let mut needed = Vec::new();
        for mut frame in frames {
            if margin.trim(&shape(), &mut frame, end) {
                needed.push(frame);
            }
        }
        needed
    }

    fn times(frames: &[Frame]) -> Vec<i64> {
        frames.iter().map(|frame| frame.time).collect()
    }

    #[test]
    fn each_entity_keeps_its_last_14_samples_before_the_start() {
        let frames = (0..40).map(|time| if time == 2 { frame(time, &[1, 2]) } else { frame(time, &[1]) });
        let trimmed = trimmed_start(decoded(frames), 20);

        assert_eq!(trimmed[0], frame(2, &[2]));
        assert_eq!(times(&trimmed[1..]), Vec::from_iter(6..40));
    }

    #[test]
    fn an_empty_frame_before_the_start_stays_only_if_it_is_the_nearest_or_follows_a_loss() {
        let mut frames = decoded((0..6).map(|time| frame(time, &[])));
        frames[1].after_loss = true;
        assert_eq!(times(&trimmed_start(frames, 4)), [1, 3, 4, 5]);
    }

    #[test]
    fn nothing_is_trimmed_if_no_frame_is_before_the_start() {
        let frames = [frame(5, &[]), frame(6, &[1])];
        assert_eq!(trimmed_start(decoded(frames.clone()), 5), frames);
    }

    #[test]
    fn each_entity_keeps_its_first_14_samples_after_the_end() {
        let frames = (0..50).map(|time| if time % 40 == 0 { frame(time, &[1, 2]) } else { frame(time, &[1]) });
        let trimmed = trimmed_end(frames, 20);

        assert_eq!(times(&trimmed[..35]), Vec::from_iter(0..=34));
        assert_eq!(trimmed[35..], [frame(40, &[2])]);
    }

    #[test]
    fn an_entity_that_first_appears_after_the_end_is_left_out() {
        let frames = [frame(0, &[5]), frame(1, &[2]), frame(2, &[2]), frame(3, &[2, 5])];
        assert_eq!(trimmed_end(frames, 0), [frame(0, &[5]), frame(1, &[]), frame(3, &[5])]);
    }
}
