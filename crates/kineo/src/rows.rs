//! Copies, selects and sorts whole rows of frames.

use std::cmp::Reverse;

use kineo_delta::{Frame, Shape};

/// Returns the cells of row `index`.
#[inline]
pub(crate) fn row<'a>(shape: &Shape, frame: &'a Frame, index: usize) -> &'a [i32] {
    &frame.cells[index * shape.width()..][..shape.width()]
}

#[inline]
pub(crate) fn row_mut<'a>(shape: &Shape, frame: &'a mut Frame, index: usize) -> &'a mut [i32] {
    &mut frame.cells[index * shape.width()..][..shape.width()]
}

/// Appends row `index` of `from` to `to`.
#[inline]
pub(crate) fn copy_row(shape: &Shape, from: &Frame, index: usize, to: &mut Frame) {
    to.ids.push(from.ids[index]);
    to.cells.extend_from_slice(row(shape, from, index));
    for blob in index * shape.blobs()..(index + 1) * shape.blobs() {
        to.blobs.push(from.blobs.get(blob));
    }
}

/// Keeps only the first `rows` rows.
pub(crate) fn truncate(shape: &Shape, frame: &mut Frame, rows: usize) {
    frame.ids.truncate(rows);
    frame.cells.truncate(rows * shape.width());
    frame.blobs.truncate(rows * shape.blobs());
}

/// Replaces `sample` with a frame that holds only row `index` of `from`.
pub(crate) fn extract_row(shape: &Shape, from: &Frame, index: usize, sample: &mut Frame) {
    sample.clear();
    sample.time = from.time;
    copy_row(shape, from, index, sample);
}

/// Merges frames of one row each into one frame for each time. Frames are sorted by time, and rows by id.
pub(crate) fn merge_samples<'a>(shape: &Shape, samples: impl Iterator<Item = &'a Frame>) -> Vec<Frame> {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_unstable_by_key(|sample| (sample.time, sample.ids.first().copied()));

    let mut frames = Vec::new();
    for same_time in samples.chunk_by(|a, b| a.time == b.time) {
        let mut frame = Frame { time: same_time[0].time, ..Frame::default() };
        for sample in same_time {
            copy_row(shape, sample, 0, &mut frame);
        }
        frames.push(frame);
    }
    frames
}

/// Selects and sorts rows, and reuses its memory from call to call.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    /// Each row's id and index.
    order: Vec<(u64, usize)>,
    spare: Frame,
}

impl Sorter {
    /// Sorts the rows by id. If several rows have the same id, only the last is kept.
    pub(crate) fn sort(&mut self, shape: &Shape, frame: &mut Frame) {
        if frame.ids.is_sorted_by(|a, b| a < b) {
            return;
        }

        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend(frame.ids.iter().copied().zip(0..));
        // An id's last row sorts first, because `dedup_by_key` keeps the first.
        order.sort_unstable_by_key(|&(id, index)| (id, Reverse(index)));
        order.dedup_by_key(|(id, _)| *id);

        self.keep_rows(shape, frame, order.iter().map(|&(_, index)| index));
        self.order = order;
    }

    /// Keeps the rows at `indices`, in that order.
    pub(crate) fn keep_rows(&mut self, shape: &Shape, frame: &mut Frame, indices: impl Iterator<Item = usize>) {
        self.spare.clear();
        self.spare.time = frame.time;
        for index in indices {
            copy_row(shape, frame, index, &mut self.spare);
        }
        std::mem::swap(frame, &mut self.spare);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Builds a frame whose rows hold one value, and then the marks.
    fn frame(time: i64, rows: &[(u64, i32)]) -> Frame {
        let ids = rows.iter().map(|&(id, _)| id).collect();
        let cells = rows.iter().flat_map(|&(_, value)| [value, 0]).collect();
        Frame { time, ids, cells, ..Frame::default() }
    }

    fn shape() -> Shape {
        Shape::dense(&[kineo_delta::Layout::Discrete]).unwrap()
    }

    #[test]
    fn sorting_keeps_the_last_row_of_each_id() {
        let mut rows = frame(9, &[(5, 10), (2, 20), (5, 30), (1, 40)]);
        Sorter::default().sort(&shape(), &mut rows);
        assert_eq!(rows, frame(9, &[(1, 40), (2, 20), (5, 30)]));
    }

    #[test]
    fn samples_are_gathered_by_time_and_then_id() {
        let samples = [frame(2, &[(7, 10)]), frame(1, &[(9, 20)]), frame(2, &[(3, 30)])];
        assert_eq!(merge_samples(&shape(), samples.iter()), [frame(1, &[(9, 20)]), frame(2, &[(3, 30), (7, 10)])]);
    }
}
