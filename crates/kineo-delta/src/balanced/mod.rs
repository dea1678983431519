//! The balanced codec: forecasts eight cells at once, and codes each move as one symbol from a trained table.
//! `docs/codecs.md` specifies it.
//!
//! A cell that changed lately is **live**, and is coded in every row. Any other is **dormant**. One decision says that a
//! row is **usual**: that no dormant cell has changed, and nothing else has happened. So a row mostly costs that
//! decision, and a symbol for each axis that is moving.
//!
//! | Layer | Modules |
//! |---|---|
//! | A frame | [`frame`], which has [`grids`] convert the cells on their way in or out, and then [`squad`] |
//! | A row | [`row`], which calls [`unusual`] now and then. [`plan`], [`entity`] and [`pace`] hold what they need |
//! | The moves of many rows | [`motion`], which has a [`kernel`] forecast them and learn from them, eight at a time |
//! | One move | [`symbol`] and [`tables`] |
//! | One discrete cell, and quick decisions | [`discrete`] and [`counters`] |
//!
//! [`adaptive`](crate::adaptive) has the layers beneath, and the rules that all this code follows.

#[cfg(any(test, feature = "training"))]
mod agreement;
mod counters;
mod discrete;
mod entity;
mod frame;
mod grids;
mod kernel;
mod lanes;
mod motion;
mod pace;
mod plan;
mod row;
mod squad;
mod symbol;
mod tables;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
pub mod training;
mod tuning;
mod unusual;

use crate::adaptive::range::{Coder, RangeDecoder, RangeEncoder};
use crate::block::{BlockDecoder, BlockEncoder};
use crate::error::Fault;
use crate::{Frame, Limits, Shape};
use frame::FrameCoder;
use kernel::Path;
use tables::Tables;

pub(crate) struct BalancedEncoder {
    frames: FrameCoder<RangeEncoder>,
}

impl BalancedEncoder {
    pub(crate) fn new(shape: &Shape) -> Self {
        BalancedEncoder::with(shape, Path::fastest(), Tables::trained())
    }

    fn with(shape: &Shape, path: Path, tables: &'static Tables) -> Self {
        BalancedEncoder { frames: FrameCoder::new(shape, RangeEncoder::default(), path, tables) }
    }
}

impl BlockEncoder for BalancedEncoder {
    fn encode(&mut self, step: i64, frame: &Frame) {
        let coded = self.frames.code(step, frame, &Limits::NONE);
        debug_assert!(coded.is_ok(), "a frame that fits its shape always codes");
    }

    fn size(&self) -> usize {
        self.frames.rows.model.coder.size()
    }

    fn payload(&self, out: &mut Vec<u8>) {
        self.frames.rows.model.coder.payload(out);
    }

    fn reset(&mut self) {
        self.frames.rows.model.coder.reset();
        self.frames.reset();
    }
}

pub(crate) struct BalancedDecoder {
    frames: FrameCoder<RangeDecoder>,
}

impl BalancedDecoder {
    pub(crate) fn new(shape: &Shape, payload: Vec<u8>) -> Self {
        BalancedDecoder::with(shape, payload, Path::fastest(), Tables::trained())
    }

    fn with(shape: &Shape, payload: Vec<u8>, path: Path, tables: &'static Tables) -> Self {
        BalancedDecoder { frames: FrameCoder::new(shape, RangeDecoder::new(payload), path, tables) }
    }
}

impl BlockDecoder for BalancedDecoder {
    fn decode(&mut self, limits: &Limits, frame: &mut Frame) -> Result<i64, Fault> {
        let dummy_step = 0;
        let dummy_frame = Frame::default();
        let step = self.frames.code(dummy_step, &dummy_frame, limits)?;
        if self.frames.rows.model.coder.overrun() {
            return Err(Fault::CUT_SHORT);
        }
        self.frames.export_cells(&mut frame.cells);
        self.frames.roster.export_ids_and_blobs(frame, limits)?;
        Ok(step)
    }

    fn bytes_by_field(&mut self) -> Vec<f64> {
        let fields = self.frames.shape.fields().count();
        self.frames.rows.model.coder.bytes_by_field(fields)
    }
}
