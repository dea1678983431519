//! The two traits that every codec implements: one to encode a block, and one to decode it.
//!
//! [`Encoder`](crate::Encoder) and [`Decoder`](crate::Decoder) make the checks that all codecs share, and keep the
//! block's [`Summary`](crate::Summary). A codec only turns frames into bytes and back. It is called once for each
//! frame, so dynamic dispatch stays out of the loops over rows and cells.

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::error::Fault;
use crate::{Frame, Limits};

/// The encoding half of a codec, for one shape.
///
/// The supertraits are the auto traits that the public `Encoder` has. A trait object has only those that it names.
pub(crate) trait BlockEncoder: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Adds a frame that comes `step` after the last. The first frame's step is 0.
    ///
    /// The caller has checked that the frame fits the shape, and that the step is not negative and keeps the block
    /// within [`LONGEST_SPAN`](crate::LONGEST_SPAN).
    fn encode(&mut self, step: i64, frame: &Frame);

    /// Returns the size of the payload so far, to within a byte.
    fn size(&self) -> usize;

    /// Appends the payload of the frames so far to `out`. More frames may follow.
    fn payload(&self, out: &mut Vec<u8>);

    /// Starts another block, and keeps the memory. The block must get the bytes that a new encoder would give it.
    fn reset(&mut self);
}

/// The decoding half of a codec, for one payload. It has the same supertraits as [`BlockEncoder`], for the same reason.
pub(crate) trait BlockDecoder: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Decodes the next frame's ids, cells and blobs into `frame`, and returns its step. The caller checks the step and
    /// sets the frame's time. It does not call again after an error.
    ///
    /// The payload is untrusted. This must not panic, must check `limits.entities` and `limits.blob_bytes` before it
    /// allocates, and must return only frames that fit the shape.
    fn decode(&mut self, limits: &Limits, frame: &mut Frame) -> Result<i64, Fault>;

    /// Returns the bytes that each field has taken since the first call.
    fn bytes_by_field(&mut self) -> Vec<f64>;
}

/// Empties a payload, and leaves room for the next to be half as large again, so that it need not grow in mid-block.
pub(crate) fn clear_with_headroom(bytes: &mut Vec<u8>) {
    bytes.reserve(bytes.len() / 2);
    bytes.clear();
}
