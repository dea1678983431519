//! Particular blocks, with the bytes and errors that they must give.

use kineo_delta::*;

use crate::{Encoded, decode, encode, frame};

#[test]
fn plain_bytes_are_fixed() {
    let shape = Shape::dense(&[Layout::Smooth { axes: 1, step: 0 }, Layout::Wrapping { turn: 360 }]).unwrap();
    let frames =
        [frame(50, &[3, 4], &[5, 359, 0, 0, 0, 0]), frame(60, &[3, 4], &[5, 1, 0, 0, 0, 0]), frame(70, &[4], &[0; 3])];
    let expected =
        [[2, 0, 2, 3, 0, 0x01, 0b11, 10, 1, 0x10].as_slice(), &[40, 0x01, 0b10, 4, 0x10], &[2, 1, 0, 0, 0x10]];
    assert_eq!(encode(Codec::Plain, &shape, &frames).payload, expected.concat());
}

#[test]
fn a_refused_frame_changes_nothing() {
    let shape = Shape::dense(&[Layout::Wrapping { turn: 360 }]).unwrap();
    let refusals = [
        (frame(9, &[], &[]), "frame 1: time runs backwards"),
        (frame(i64::MAX, &[], &[]), "frame 1: the block would span too long a time"),
        (frame(11, &[1], &[0]), "frame 1: the cells or blobs do not make one row for each id"),
        (frame(11, &[1], &[360, 0]), "frame 1: a wrapping cell is outside its turn"),
        (frame(11, &[2, 2], &[0; 4]), "frame 1: the ids do not ascend"),
    ];
    for &codec in Codec::ALL {
        let mut encoder = Encoder::new(codec, &shape);
        encoder.push(&frame(10, &[1], &[0, 0])).unwrap();
        let before = Encoded::of(&encoder);
        for (frame, message) in &refusals {
            let error = encoder.push(frame).unwrap_err();
            assert!(matches!(error, Error::Refused { .. }));
            assert_eq!(error.to_string(), *message);
        }
        assert_eq!(Encoded::of(&encoder), before);
    }
}

#[test]
fn limits_are_named() {
    let shape = Shape::dense(&[Layout::Blob]).unwrap();
    let mut crowd = frame(0, &[1, 2, 3], &[0; 3]);
    for _ in 0..3 {
        crowd.blobs.push(b"the same name");
    }
    let mut few = Limits::default();
    few.entities = 2;
    let mut short = Limits::default();
    short.blob_bytes = 38;
    let mut brief = Limits::default();
    brief.block_blob_bytes = 77;
    for &codec in Codec::ALL {
        let encoded = encode(codec, &shape, &[crowd.clone(), crowd.clone()]);
        let error = |limits| decode(codec, &shape, encoded.clone(), limits).unwrap_err();
        assert!(matches!(error(few), Error::Limit { frame: 0, name: "entities", declared: 3, limit: 2, .. }));
        assert!(matches!(error(short), Error::Limit { frame: 0, name: "blob_bytes", declared: 39, limit: 38, .. }));
        assert!(matches!(error(brief), Error::Limit { frame: 1, name: "block_blob_bytes", declared: 78, .. }));
    }
}

#[test]
fn a_payload_that_contradicts_its_summary_is_malformed() {
    let shape = Shape::dense(&[]).unwrap();
    let frames = [frame(10, &[1], &[0]), frame(20, &[1], &[0])];
    let summary = Summary { start: 10, end: 20, frames: 2, rows: 2 };
    let contradictions = [
        (Summary { rows: 1, ..summary }, "frame 1: there are more rows than the block declares"),
        (Summary { rows: 3, ..summary }, "frame 1: the frames do not add up to what the block declares"),
        (Summary { end: 19, ..summary }, "frame 1: a time is outside the block's span"),
    ];
    for &codec in Codec::ALL {
        let encoded = encode(codec, &shape, &frames);
        assert_eq!(encoded.summary, summary);
        for (summary, message) in contradictions {
            let mut decoder = Decoder::new(codec, &shape, summary, encoded.payload.clone(), Limits::default());
            let mut frame = Frame::default();
            assert_eq!(decoder.next(&mut frame), Ok(true));
            let error = decoder.next(&mut frame).unwrap_err();
            assert_eq!(error.to_string(), message);
            assert_eq!(decoder.next(&mut frame), Err(error));
        }
    }
}

#[test]
fn a_sparse_block_outlives_its_memory_of_entities() {
    let shape = Shape::sparse(&[Layout::Discrete]).unwrap();
    let crowd = |time: i64, first: u64| {
        let ids: Vec<u64> = (first..first + 100_000).collect();
        let cells: Vec<i32> = ids.iter().flat_map(|id| [(id % 3) as i32, 0]).collect();
        frame(time, &ids, &cells)
    };
    let frames = [crowd(0, 0), crowd(1, 100_000), crowd(2, 190_000), crowd(3, 0), crowd(4, 10)];
    for &codec in Codec::ALL {
        let encoded = encode(codec, &shape, &frames);
        // `assert_eq!` would print half a million rows.
        assert!(decode(codec, &shape, encoded, Limits::default()).unwrap() == frames);
    }
}

#[test]
fn a_counter_costs_next_to_nothing_whatever_its_step() {
    let shape = Shape::dense(&[Layout::Discrete]).unwrap();
    for step in [1, -1, 16, 16_667, -123_456_789] {
        let frames: Vec<_> =
            (0..2000).map(|tick: i32| frame(tick.into(), &[1], &[tick.wrapping_mul(step), 0])).collect();
        let size = encode(Codec::Predictive, &shape, &frames).payload.len();
        assert!(size < 40, "{size} bytes for a step of {step}");
    }
}
