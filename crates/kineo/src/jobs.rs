//! Converts blocks between codecs on other threads, if the user asks for threads.
//!
//! The plain codec is nearly free, while any other is the costly step of both writing and reading. So the caller's
//! thread handles only plain blocks, and other threads convert them. A plain block is also a fifth of the size of its
//! frames.

use kineo_delta::{Decoder, Encoder, Frame, Shape};
use kineo_host::{HAS_THREADS, Jobs};

use crate::Codec;

/// Returns a job queue for this many threads, or `None` if the caller's thread is the only one.
pub(crate) fn on_threads<T: Send + 'static>(threads: usize) -> Option<Jobs<T>> {
    (HAS_THREADS && threads > 1).then(|| Jobs::new(threads))
}

/// Like `as_mut`, but the compiler can tell that this is `None` in WebAssembly, and leaves out what would follow.
#[inline(always)]
pub(crate) fn if_threaded<T>(jobs: &mut Option<T>) -> Option<&mut T> {
    if HAS_THREADS { jobs.as_mut() } else { None }
}

/// Encodes a decoder's frames in another codec, and returns the payload. Returns `None` if the frames are malformed,
/// or the payload is over `most_bytes`.
pub(crate) fn convert(mut decoder: Decoder, codec: Codec, shape: &Shape, most_bytes: usize) -> Option<Vec<u8>> {
    let mut encoder = Encoder::new(codec, shape);
    let mut frame = Frame::default();
    while decoder.next(&mut frame).ok()? {
        encoder.push(&frame).ok()?;
        if encoder.size() > most_bytes {
            return None;
        }
    }

    let mut payload = Vec::new();
    encoder.payload(&mut payload);
    Some(payload)
}
