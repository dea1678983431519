//! Any bytes are safe to decode, and whatever frames they give or spell go through both codecs unchanged.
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

/// Small moves and leaps, which a codec might lose and so never give when it decodes.
fn spell(shape: &Shape, layouts: &[Layout], bytes: &[u8]) -> Vec<Frame> {
    let mut rows = vec![vec![0_i32; shape.width()]; 3];
    let frame = |(time, moves): (i64, &[u8])| {
        let (ids, mut frame) = ((0..3).filter(|id| moves[0] >> id & 1 == 0), Frame { time, ..Frame::default() });
        let mut moves = moves[1..].iter().map(|&by| i32::from(by as i8 >> 2) << (by % 4 * 7));
        for id in ids {
            for (field, layout) in layouts.iter().enumerate() {
                for (cell, by) in rows[id][shape.cells(field)].iter_mut().zip(&mut moves) {
                    *cell = match *layout {
                        Layout::Wrapping { turn } => cell.wrapping_add(by).rem_euclid(turn as i32),
                        _ => cell.wrapping_add(by),
                    };
                }
                if *layout == Layout::Blob {
                    frame.blobs.push(&bytes[..id]);
                }
            }
            frame.ids.push(id as u64);
            frame.cells.extend(&rows[id]);
        }
        frame
    };
    (0..100).zip(bytes.chunks_exact(8)).map(frame).collect()
}

libfuzzer_sys::fuzz_target!(|input: (bool, [Option<Choice>; 4], &[u8])| {
    let (sparse, layouts, bytes) = input;
    let layouts: Vec<_> = layouts.into_iter().flatten().map(layout).collect();
    let shape = if sparse { Shape::sparse(&layouts) } else { Shape::dense(&layouts) }.unwrap();
    let roomy = Summary { start: 0, end: LONGEST_SPAN, frames: 100, rows: 4000 };
    let decoded = Codec::ALL.iter().map(|&codec| decode(codec, &shape, roomy, bytes.into()));
    for frames in decoded.chain([spell(&shape, &layouts, bytes)]) {
        for &codec in Codec::ALL {
            let (mut encoder, mut payload) = (Encoder::new(codec, &shape), Vec::new());
            frames.iter().for_each(|frame| encoder.push(frame).unwrap());
            encoder.payload(&mut payload);
            assert_eq!(decode(codec, &shape, encoder.summary(), payload), frames);
        }
    }
});
