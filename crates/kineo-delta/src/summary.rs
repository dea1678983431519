//! The totals of a block, which are stored beside its payload.

use crate::Frame;

/// What a block holds. A [`Decoder`](crate::Decoder) needs it, and checks the payload against it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Summary {
    /// The time of the first frame.
    pub start: i64,
    /// The time of the last frame.
    pub end: i64,
    /// How many frames there are.
    pub frames: u64,
    /// How many rows they have together.
    pub rows: u64,
}

impl Summary {
    /// Returns the summary of a block that has no frames yet, and whose first will be at `start`.
    pub(crate) fn starting_at(start: i64) -> Self {
        Summary { start, end: start, frames: 0, rows: 0 }
    }

    /// Returns this summary with `frame` added at the end.
    pub(crate) fn with(self, frame: &Frame) -> Self {
        let rows = self.rows + frame.ids.len() as u64;
        Summary { start: self.start, end: frame.time, frames: self.frames + 1, rows }
    }
}
