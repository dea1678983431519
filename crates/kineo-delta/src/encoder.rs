//! Encodes a block with any codec: checks each frame, passes it to the codec, and keeps the summary.

use crate::block::BlockEncoder;
use crate::{Codec, Error, Frame, LONGEST_SPAN, Shape, Summary};

/// Encodes one block after another, a frame at a time.
pub struct Encoder {
    shape: Shape,
    summary: Summary,
    codec: Box<dyn BlockEncoder>,
}

impl Encoder {
    /// Starts an empty block.
    pub fn new(codec: Codec, shape: &Shape) -> Self {
        Encoder { shape: shape.clone(), summary: Summary::default(), codec: codec.encoder(shape) }
    }

    /// Adds a frame, at the time of the last one or later.
    ///
    /// # Errors
    /// [`Error::Refused`] if the frame does not fit the shape, is earlier than the last one, or is more than
    /// [`LONGEST_SPAN`] after the first.
    pub fn push(&mut self, frame: &Frame) -> Result<(), Error> {
        let before = if self.summary.frames == 0 { Summary::starting_at(frame.time) } else { self.summary };
        let refused = |cause| Error::Refused { frame: before.frames, cause };
        self.shape.check(frame).map_err(refused)?;
        if frame.time < before.end {
            return Err(refused("time runs backwards"));
        }
        if frame.time.abs_diff(before.start) > LONGEST_SPAN as u64 {
            return Err(refused("the block would span too long a time"));
        }

        self.codec.encode(frame.time - before.end, frame);
        self.summary = before.with(frame);
        Ok(())
    }

    /// Returns what the block holds so far.
    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// Returns the size of the payload so far, to within a byte.
    pub fn size(&self) -> usize {
        self.codec.size()
    }

    /// Appends the payload of the frames so far to `out`. The block stays open.
    pub fn payload(&self, out: &mut Vec<u8>) {
        self.codec.payload(out);
    }

    /// Starts another block, and keeps the memory.
    pub fn reset(&mut self) {
        self.summary = Summary::default();
        self.codec.reset();
    }
}

impl std::fmt::Debug for Encoder {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Encoder").field("summary", &self.summary).finish_non_exhaustive()
    }
}
