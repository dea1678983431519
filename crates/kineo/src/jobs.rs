//! Blocks on other threads, for those who ask for them.
//!
//! The plain codec is nearly free, and any other is the costly step both ways. So the caller's thread deals
//! in plain blocks, which are also a fifth of the size of their frames, and other threads convert them.

use kineo_delta::{Decoder, Encoder, Frame, Shape};
use kineo_host::{HAS_THREADS, Jobs};

use crate::Codec;

/// `None` for one thread, which is the caller's.
pub(crate) fn on_threads<T: Send + 'static>(threads: usize) -> Option<Jobs<T>> {
    (HAS_THREADS && threads > 1).then(|| Jobs::new(threads))
}

/// The payload of a decoder's frames in another codec, unless they are malformed or come to over `most_bytes`.
pub(crate) fn convert(mut decoder: Decoder, codec: Codec, shape: &Shape, most_bytes: usize) -> Option<Vec<u8>> {
    let (mut encoder, mut frame, mut payload) = (Encoder::new(codec, shape), Frame::default(), Vec::new());
    while decoder.next(&mut frame).ok()? {
        encoder.push(&frame).ok().filter(|()| encoder.size() <= most_bytes)?;
    }
    encoder.payload(&mut payload);
    Some(payload)
}
