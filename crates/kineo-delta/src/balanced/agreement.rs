//! Checks that the kernels agree. Only tests and `cargo xtask train` need it.

use super::kernel::Path;
use super::tables::Tables;
use super::{BalancedDecoder, BalancedEncoder};
use crate::block::{BlockDecoder, BlockEncoder};
use crate::{Frame, Limits, Shape};

/// Returns each frame with the step that leads to it.
pub(super) fn with_steps(frames: &[Frame]) -> impl Iterator<Item = (i64, &Frame)> {
    let earlier = frames.iter().take(1).chain(frames);
    earlier.zip(frames).map(|(earlier, frame)| (frame.time - earlier.time, frame))
}

pub(super) fn encode(mut encoder: BalancedEncoder, frames: &[Frame]) -> Vec<u8> {
    for (step, frame) in with_steps(frames) {
        encoder.encode(step, frame);
    }
    let mut payload = Vec::new();
    encoder.payload(&mut payload);
    payload
}

/// Checks that every kernel gives a block the same bytes as the reference, and gets its frames back from them.
///
/// # Errors
/// Names the first kernel that does not.
#[cfg_attr(not(feature = "training"), allow(unreachable_pub))]
pub fn compare_kernels(shape: &Shape, frames: &[Frame]) -> Result<(), String> {
    let tables = Tables::trained();
    let reference = encode(BalancedEncoder::with(shape, Path::Scalar, tables), frames);
    for path in Path::all() {
        if encode(BalancedEncoder::with(shape, path, tables), frames) != reference {
            return Err(format!("{} writes other bytes than the reference", path.name()));
        }

        let mut decoder = BalancedDecoder::with(shape, reference.clone(), path, tables);
        for (step, frame) in with_steps(frames) {
            let mut decoded = Frame { time: frame.time, ..Frame::default() };
            if decoder.decode(&Limits::NONE, &mut decoded) != Ok(step) || decoded != *frame {
                return Err(format!("{} misreads the frame at {} µs", path.name(), frame.time));
            }
        }
    }
    Ok(())
}
