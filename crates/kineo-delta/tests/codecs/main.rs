//! Tests through the public API. Those that loop over `Codec::ALL` cover a new codec without being changed.

mod examples;
mod properties;
mod simulation;
mod specification;

use kineo_delta::{Codec, Decoder, Encoder, Error, Frame, Limits, Shape, Summary};

/// An encoded block.
#[derive(Debug, Clone, PartialEq)]
struct Encoded {
    summary: Summary,
    payload: Vec<u8>,
}

impl Encoded {
    /// Returns the block that `encoder` holds so far.
    fn of(encoder: &Encoder) -> Self {
        let mut payload = Vec::new();
        encoder.payload(&mut payload);
        Encoded { summary: encoder.summary(), payload }
    }
}

fn frame(time: i64, ids: &[u64], cells: &[i32]) -> Frame {
    Frame { time, ids: ids.to_vec(), cells: cells.to_vec(), ..Frame::default() }
}

fn push_all(encoder: &mut Encoder, frames: &[Frame]) {
    for frame in frames {
        encoder.push(frame).unwrap();
    }
}

fn encode(codec: Codec, shape: &Shape, frames: &[Frame]) -> Encoded {
    let mut encoder = Encoder::new(codec, shape);
    push_all(&mut encoder, frames);
    Encoded::of(&encoder)
}

fn decode(codec: Codec, shape: &Shape, block: Encoded, limits: Limits) -> Result<Vec<Frame>, Error> {
    let mut decoder = Decoder::new(codec, shape, block.summary, block.payload, limits);
    let mut frames = Vec::new();
    let mut frame = Frame::default();
    while decoder.next(&mut frame)? {
        frames.push(frame.clone());
    }
    Ok(frames)
}
