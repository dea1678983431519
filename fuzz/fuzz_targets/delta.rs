//! Any bytes are safe to decode, and whatever frames they give go through both codecs unchanged.
#![no_main]

use kineo_delta::{Codec, Decoder, Encoder, Frame, LONGEST_SPAN, Layout, Limits, Shape, Summary};

/// A kind of layout, and its parameter.
type Choice = (u8, u32);

fn layout((kind, size): Choice) -> Layout {
    match kind % 6 {
        0 => Layout::Smooth { axes: 1 + kind / 64, step: size % 1_100_000 },
        1 => Layout::Wrapping { turn: 1 + size % (1 << 30) },
        2 => Layout::Rotation,
        3 => Layout::Discrete,
        4 => Layout::Wide,
        _ => Layout::Blob,
    }
}

fn decode(codec: Codec, shape: &Shape, summary: Summary, payload: Vec<u8>) -> Vec<Frame> {
    let mut limits = Limits::default();
    (limits.entities, limits.blob_bytes) = (40, 2000);
    let (mut decoder, mut frame) = (Decoder::new(codec, shape, summary, payload, limits), Frame::default());
    std::iter::from_fn(|| (decoder.next(&mut frame) == Ok(true)).then(|| frame.clone())).collect()
}

libfuzzer_sys::fuzz_target!(|input: (bool, [Option<Choice>; 4], &[u8])| {
    let (sparse, layouts, bytes) = input;
    let layouts: Vec<_> = layouts.into_iter().flatten().map(layout).collect();
    let shape = if sparse { Shape::sparse(&layouts) } else { Shape::dense(&layouts) }.unwrap();
    let codecs = [Codec::Plain, Codec::Predictive];
    for source in codecs {
        let frames =
            decode(source, &shape, Summary { start: 0, end: LONGEST_SPAN, frames: 100, rows: 4000 }, bytes.into());
        for codec in codecs {
            let (mut encoder, mut payload) = (Encoder::new(codec, &shape), Vec::new());
            frames.iter().for_each(|frame| encoder.push(frame).unwrap());
            encoder.payload(&mut payload);
            assert_eq!(decode(codec, &shape, encoder.summary(), payload), frames);
        }
    }
});
