//! Frames in, a payload out.

use crate::plain::Plain;
use crate::predictive::{Predictive, RangeEncoder};
use crate::{Codec, Error, Frame, LONGEST_SPAN, Shape};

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

enum State {
    Plain(Box<Plain>, Vec<u8>),
    Predictive(Box<Predictive<RangeEncoder>>),
}

/// Codes one block after another, a frame at a time.
pub struct Encoder {
    shape: Shape,
    summary: Summary,
    state: State,
}

impl Encoder {
    /// Starts an empty block.
    pub fn new(codec: Codec, shape: &Shape) -> Self {
        let state = match codec {
            Codec::Plain => State::Plain(Box::new(Plain::new(shape)), Vec::new()),
            Codec::Predictive => State::Predictive(Box::new(Predictive::new(shape, RangeEncoder::default()))),
        };
        Encoder { shape: shape.clone(), summary: Summary::default(), state }
    }

    /// Adds a frame, at the time of the last one or later.
    ///
    /// # Errors
    /// [`Error::Refused`] if the frame does not fit the shape, is earlier than the last one, or is more than
    /// [`LONGEST_SPAN`] after the first.
    pub fn push(&mut self, frame: &Frame) -> Result<(), Error> {
        let Summary { start, end, frames, rows } = self.summary;
        let (start, end) = if frames == 0 { (frame.time, frame.time) } else { (start, end) };
        let refuse = |cause| Err(Error::Refused { frame: frames, cause });
        if let Some(cause) = self.shape.fault(frame) {
            return refuse(cause);
        } else if frame.time < end {
            return refuse("time runs backwards");
        } else if frame.time.abs_diff(start) > LONGEST_SPAN as u64 {
            return refuse("the block would span too long a time");
        }
        match &mut self.state {
            State::Plain(plain, bytes) => plain.encode(frame.time - end, frame, bytes),
            State::Predictive(predictive) => predictive.encode(frame.time - end, frame),
        }
        self.summary = Summary { start, end: frame.time, frames: frames + 1, rows: rows + frame.ids.len() as u64 };
        Ok(())
    }

    /// What the block holds so far.
    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// The size of the payload so far, to within a byte.
    pub fn size(&self) -> usize {
        match &self.state {
            State::Plain(_, bytes) => bytes.len(),
            State::Predictive(predictive) => predictive.coder().size(),
        }
    }

    /// Appends the payload of the frames so far to `out`. The block stays open.
    pub fn payload(&self, out: &mut Vec<u8>) {
        match &self.state {
            State::Plain(_, bytes) => out.extend_from_slice(bytes),
            State::Predictive(predictive) => predictive.coder().payload(out),
        }
    }

    /// Starts another block, and keeps the memory.
    pub fn reset(&mut self) {
        self.summary = Summary::default();
        match &mut self.state {
            State::Plain(plain, bytes) => {
                plain.reset();
                clear_with_headroom(bytes);
            }
            State::Predictive(predictive) => predictive.reset(),
        }
    }
}

/// Empties a payload, with room for the next to be somewhat larger, so that it need not grow in mid-block.
pub(crate) fn clear_with_headroom(bytes: &mut Vec<u8>) {
    bytes.reserve(bytes.len() / 2);
    bytes.clear();
}

impl std::fmt::Debug for Encoder {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Encoder").field("summary", &self.summary).finish_non_exhaustive()
    }
}

/// Appends `frame` to `out` as its differences from `baseline`, with [`Codec::Plain`]. An empty baseline gives a
/// frame that stands alone.
///
/// # Errors
/// [`Error::Refused`] if either does not fit the shape (the baseline is frame 0), or they are more than
/// [`LONGEST_SPAN`] apart.
pub fn encode_frame(shape: &Shape, baseline: &Frame, frame: &Frame, out: &mut Vec<u8>) -> Result<(), Error> {
    let mut plain = Plain::with_baseline(shape, baseline)?;
    let too_far = frame.time.abs_diff(baseline.time) > LONGEST_SPAN as u64;
    if let Some(cause) = shape.fault(frame).or(too_far.then_some("the baseline is too far away in time")) {
        return Err(Error::Refused { frame: 1, cause });
    }
    plain.encode(frame.time - baseline.time, frame, out);
    Ok(())
}
