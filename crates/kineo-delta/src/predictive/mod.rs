//! The predictive codec: predicts each cell from its entity's history, and range-codes the residual with probabilities
//! that adapt as the block goes on. `docs/codecs.md` specifies it.
//!
//! | Layer | Modules |
//! |---|---|
//! | A frame | [`frame`], which calls [`row`] |
//! | A row | [`row`], which calls [`discrete`], [`timing`], [`chart`] and [`lane`] |
//! | A move | [`lane`] predicts it with [`tracker`], [`filter`] and [`trend`], and [`residual`] codes it |
//!
//! [`adaptive`](crate::adaptive) has the layers beneath, and the rules that all this code follows.

mod chart;
mod discrete;
mod distribution;
mod entity;
mod filter;
mod frame;
mod lane;
mod residual;
mod row;
mod timing;
mod tracker;
mod trend;
mod tuning;

use crate::adaptive::range::{Coder, RangeDecoder, RangeEncoder};
use crate::block::{BlockDecoder, BlockEncoder};
use crate::error::Fault;
use crate::{Frame, Limits, Shape};
use frame::FrameCoder;

pub(crate) struct PredictiveEncoder {
    frames: FrameCoder<RangeEncoder>,
}

impl PredictiveEncoder {
    pub(crate) fn new(shape: &Shape) -> Self {
        PredictiveEncoder { frames: FrameCoder::new(shape, RangeEncoder::default()) }
    }
}

impl BlockEncoder for PredictiveEncoder {
    fn encode(&mut self, step: i64, frame: &Frame) {
        let coded = self.frames.code(step, frame, &Limits::NONE);
        debug_assert!(coded.is_ok(), "a frame that fits its shape always codes");
    }

    fn size(&self) -> usize {
        self.frames.model.coder.size()
    }

    fn payload(&self, out: &mut Vec<u8>) {
        self.frames.model.coder.payload(out);
    }

    fn reset(&mut self) {
        self.frames.model.coder.reset();
        self.frames.reset();
    }
}

pub(crate) struct PredictiveDecoder {
    frames: FrameCoder<RangeDecoder>,
}

impl PredictiveDecoder {
    pub(crate) fn new(shape: &Shape, payload: Vec<u8>) -> Self {
        PredictiveDecoder { frames: FrameCoder::new(shape, RangeDecoder::new(payload)) }
    }
}

impl BlockDecoder for PredictiveDecoder {
    fn decode(&mut self, limits: &Limits, frame: &mut Frame) -> Result<i64, Fault> {
        let dummy_step = 0;
        let dummy_frame = Frame::default();
        let step = self.frames.code(dummy_step, &dummy_frame, limits)?;
        if self.frames.model.coder.overrun() {
            return Err(Fault::CUT_SHORT);
        }
        self.frames.roster.export(frame, limits)?;
        Ok(step)
    }

    fn bytes_by_field(&mut self) -> Vec<f64> {
        let fields = self.frames.shape.fields().count();
        self.frames.model.coder.bytes_by_field(fields)
    }
}
