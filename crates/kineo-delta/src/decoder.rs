//! Decodes a block with any codec: asks the codec for each frame, and checks it against the summary and the limits.

use crate::block::BlockDecoder;
use crate::error::Fault;
use crate::{Codec, Error, Frame, Limits, Shape, Summary};

/// Decodes one block, a frame at a time.
pub struct Decoder {
    /// What the block says that it holds.
    expected: Summary,
    /// What has been decoded so far.
    done: Summary,
    /// The size of the blobs in all the frames so far.
    blob_bytes: u64,
    limits: Limits,
    state: State,
}

enum State {
    Decoding(Box<dyn BlockDecoder>),
    /// An error leaves the codec in mid-frame, so it is dropped.
    Failed(Error),
}

impl Decoder {
    /// Starts on the `payload` of a block.
    pub fn new(codec: Codec, shape: &Shape, summary: Summary, payload: Vec<u8>, limits: Limits) -> Self {
        let state = State::Decoding(codec.decoder(shape, payload));
        Decoder { expected: summary, done: Summary::starting_at(summary.start), blob_bytes: 0, limits, state }
    }

    /// Decodes the next frame into `frame`, reusing its memory. Returns `false` after the last.
    ///
    /// # Errors
    /// [`Error::Malformed`] or [`Error::Limit`]. Every later call returns the same error.
    pub fn next(&mut self, frame: &mut Frame) -> Result<bool, Error> {
        if self.done.frames == self.expected.frames {
            return Ok(false);
        }
        // A frame cannot have more rows than the block has left, so the codec need not allocate for more.
        let limits = Limits { entities: self.limits.entities.min(self.rows_left()), ..self.limits };
        let decoded = match &mut self.state {
            State::Decoding(codec) => codec.decode(&limits, frame),
            State::Failed(error) => return Err(error.clone()),
        };
        let accepted = match decoded {
            Ok(step) => self.accept(step, frame),
            Err(fault) => Err(fault),
        };
        match accepted {
            Ok(()) => Ok(true),
            Err(fault) => Err(self.fail(fault)),
        }
    }

    /// Returns the bytes that each field has taken so far, in the order of the layouts. Counting slows decoding a
    /// little, so it starts at the first call. The rest of the payload is times, ids and marks.
    pub fn bytes_by_field(&mut self) -> Vec<f64> {
        match &mut self.state {
            State::Decoding(codec) => codec.bytes_by_field(),
            State::Failed(_) => Vec::new(),
        }
    }

    fn rows_left(&self) -> u64 {
        self.expected.rows - self.done.rows
    }

    /// Sets the time of a decoded frame, and counts the frame if it fits the summary and the limits.
    fn accept(&mut self, step: i64, frame: &mut Frame) -> Result<(), Fault> {
        // The first frame must be at the block's start.
        let latest = if self.done.frames == 0 { self.expected.start } else { self.expected.end };
        frame.time = match self.done.end.checked_add(step) {
            Some(time) if (self.done.end..=latest).contains(&time) => time,
            _ => return Err(Fault::Malformed("a time is outside the block's span")),
        };

        let done = self.done.with(frame);
        let is_last = done.frames == self.expected.frames;
        if is_last && done != self.expected {
            return Err(Fault::Malformed("the frames do not add up to what the block declares"));
        }
        self.blob_bytes += frame.blobs.size() as u64;
        self.limits.check_block_blob_bytes(self.blob_bytes)?;
        self.done = done;
        Ok(())
    }

    /// Stops decoding, and returns the error to report.
    #[cold]
    fn fail(&mut self, fault: Fault) -> Error {
        let fault = match fault {
            // `next` lowered this limit to the rows that are left. Exceeding those is damage, which no limit allows.
            Fault::Limit { name: Limits::ENTITIES_NAME, declared, .. } if declared > self.rows_left() => {
                Fault::Malformed("there are more rows than the block declares")
            }
            fault => fault,
        };
        let error = fault.at(self.done.frames);
        self.state = State::Failed(error.clone());
        error
    }
}

impl std::fmt::Debug for Decoder {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Decoder").field("done", &self.done).finish_non_exhaustive()
    }
}
