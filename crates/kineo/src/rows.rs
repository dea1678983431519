//! Moving whole rows between frames.

use kineo_delta::{Frame, Shape};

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

/// Makes `sample` a frame of nothing but row `index` of `from`.
pub(crate) fn keep_row(shape: &Shape, from: &Frame, index: usize, sample: &mut Frame) {
    sample.clear();
    sample.time = from.time;
    copy_row(shape, from, index, sample);
}

/// Frames of one row each, gathered by time.
pub(crate) fn gather<'a>(shape: &Shape, samples: impl Iterator<Item = &'a Frame>) -> Vec<Frame> {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_unstable_by_key(|sample| (sample.time, sample.ids.first().copied()));
    let frame = |samples: &[&Frame]| {
        let mut frame = Frame { time: samples[0].time, ..Frame::default() };
        samples.iter().for_each(|sample| copy_row(shape, sample, 0, &mut frame));
        frame
    };
    samples.chunk_by(|a, b| a.time == b.time).map(frame).collect()
}

/// Scratch space for picking and ordering rows without allocating each time.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    order: Vec<(u64, usize)>,
    spare: Frame,
}

impl Sorter {
    /// Orders the rows by id. Of rows with the same id, the last stays.
    pub(crate) fn sort(&mut self, shape: &Shape, frame: &mut Frame) {
        if frame.ids.is_sorted_by(|a, b| a < b) {
            return;
        }
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend(frame.ids.iter().copied().zip(0..));
        order.sort_unstable_by_key(|&(id, index)| (id, std::cmp::Reverse(index)));
        order.dedup_by_key(|(id, _)| *id);
        self.pick(shape, frame, order.iter().map(|&(_, index)| index));
        self.order = order;
    }

    /// Keeps the rows at `indices`, in that order.
    pub(crate) fn pick(&mut self, shape: &Shape, frame: &mut Frame, indices: impl Iterator<Item = usize>) {
        self.spare.clear();
        self.spare.time = frame.time;
        indices.for_each(|index| copy_row(shape, frame, index, &mut self.spare));
        std::mem::swap(frame, &mut self.spare);
    }
}
