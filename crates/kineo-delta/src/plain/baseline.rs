//! Delta compression for netcode: one frame, coded as if a baseline were the frame before it in a block.

use kineo_wire::varint::Reader;

use super::frame::FrameCoder;
use crate::{Error, Frame, LONGEST_SPAN, Limits, Shape};

/// The numbers that errors give to the two frames.
const BASELINE_NUMBER: u64 = 0;
const FRAME_NUMBER: u64 = 1;

/// Appends `frame` to `out` as its differences from `baseline`, with [`Codec::Plain`](crate::Codec::Plain). An empty
/// baseline gives a frame that stands alone.
///
/// # Errors
/// [`Error::Refused`] if either does not fit the shape (the baseline is frame 0), or they are more than
/// [`LONGEST_SPAN`] apart.
pub fn encode_frame(shape: &Shape, baseline: &Frame, frame: &Frame, out: &mut Vec<u8>) -> Result<(), Error> {
    let mut coder = coder_after(shape, baseline)?;
    let refused = |cause| Error::Refused { frame: FRAME_NUMBER, cause };
    shape.check(frame).map_err(refused)?;
    if frame.time.abs_diff(baseline.time) > LONGEST_SPAN as u64 {
        return Err(refused("the baseline is too far away in time"));
    }
    coder.encode(frame.time - baseline.time, frame, out);
    Ok(())
}

/// Decodes what [`encode_frame`] wrote against the same `baseline`.
///
/// # Errors
/// [`Error::Malformed`] or [`Error::Limit`]; [`Error::Refused`] if the baseline does not fit the shape.
pub fn decode_frame(shape: &Shape, baseline: &Frame, bytes: &[u8], limits: Limits) -> Result<Frame, Error> {
    let mut coder = coder_after(shape, baseline)?;
    let mut reader = Reader::new(bytes);
    let mut frame = Frame::default();
    let step = coder.decode(&mut reader, &limits, &mut frame).map_err(|fault| fault.at(FRAME_NUMBER))?;
    frame.time = match baseline.time.checked_add(step) {
        Some(time) if reader.rest().is_empty() => time,
        _ => return Err(Error::Malformed { frame: FRAME_NUMBER, cause: "the bytes are not exactly one frame" }),
    };
    Ok(frame)
}

/// Returns a coder whose last frame is `baseline`.
fn coder_after(shape: &Shape, baseline: &Frame) -> Result<FrameCoder, Error> {
    shape.check(baseline).map_err(|cause| Error::Refused { frame: BASELINE_NUMBER, cause })?;
    Ok(FrameCoder::with_baseline(shape, baseline))
}
