//! The plain codec: delta coding with varints, and run-length coding of the rows that did not change.
//!
//! A frame is its time step, the entities that left and arrived, then a bit mask and the differences for each row that
//! changed. Everything takes whole bytes, and nothing is learned from earlier frames but their values.

mod baseline;
mod bound;
mod columns;
mod frame;
mod presence;
mod row;
mod run;

pub use baseline::{decode_frame, encode_frame};

use kineo_wire::varint::Reader;

use crate::block::{BlockDecoder, BlockEncoder, clear_with_headroom};
use crate::error::Fault;
use crate::{Frame, Limits, Shape};
use frame::FrameCoder;

pub(crate) struct PlainEncoder {
    frames: FrameCoder,
    payload: Vec<u8>,
}

impl PlainEncoder {
    pub(crate) fn new(shape: &Shape) -> Self {
        PlainEncoder { frames: FrameCoder::new(shape), payload: Vec::new() }
    }
}

impl BlockEncoder for PlainEncoder {
    fn encode(&mut self, step: i64, frame: &Frame) {
        self.frames.encode(step, frame, &mut self.payload);
    }

    fn size(&self) -> usize {
        self.payload.len()
    }

    fn payload(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.payload);
    }

    fn reset(&mut self) {
        self.frames.reset();
        clear_with_headroom(&mut self.payload);
    }
}

pub(crate) struct PlainDecoder {
    frames: FrameCoder,
    payload: Vec<u8>,
    bytes_read: usize,
}

impl PlainDecoder {
    pub(crate) fn new(shape: &Shape, payload: Vec<u8>) -> Self {
        PlainDecoder { frames: FrameCoder::new(shape), payload, bytes_read: 0 }
    }
}

impl BlockDecoder for PlainDecoder {
    fn decode(&mut self, limits: &Limits, frame: &mut Frame) -> Result<i64, Fault> {
        let mut reader = Reader::new(&self.payload[self.bytes_read..]);
        let step = self.frames.decode(&mut reader, limits, frame)?;
        self.bytes_read = self.payload.len() - reader.rest().len();
        Ok(step)
    }

    fn bytes_by_field(&mut self) -> Vec<f64> {
        self.frames.bytes_by_field()
    }
}
