//! Every codec returns exactly what went in, and survives whatever bytes it is given.

use std::collections::BTreeMap;

use kineo_delta::*;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

fn layout() -> impl Strategy<Value = Layout> {
    prop_oneof![
        (1..4_u8, prop::sample::select(vec![0, 1, 20_000, 250_000, 800_000, 2_000_000]))
            .prop_map(|(axes, step)| Layout::Smooth { axes, step }),
        prop::sample::select(vec![1, 2, 7, 360, 1 << 30]).prop_map(|turn| Layout::Wrapping { turn }),
        prop::sample::select(vec![Layout::Rotation, Layout::Discrete, Layout::Wide, Layout::Blob]),
    ]
}

#[derive(Debug, Clone)]
struct Block {
    shape: Shape,
    frames: Vec<Frame>,
}

/// Entities that come and go, rest, drift, sit on source grids, repeat, and leap across the whole range of a cell.
fn simulate(layouts: &[Layout], sparse: bool, count: usize, rng: &mut TestRng) -> Block {
    let shape = if sparse { Shape::sparse(layouts) } else { Shape::dense(layouts) }.unwrap();
    let mut below = |bound: u64| rng.next_u64() % bound;
    let (calm, stride) = ([2, 10, 200][below(3) as usize], [1, 5, 50][below(3) as usize]);
    let ids = [0, 1, 2, 9, 1 << 32, (1 << 53) + 1, u64::MAX - 1, u64::MAX];
    let mut world: BTreeMap<u64, _> =
        ids.map(|id| (id, (id % 2 == 0, vec![0; shape.width()], vec![0; shape.width()], Vec::new()))).into();
    let mut time = below(1 << 50) as i64 - (1 << 49);
    let mut frames = Vec::new();
    for _ in 0..count {
        time += if below(calm) > 0 { 16_667 } else { [0, 1, 16_666, 3_000_000, 1 << 39][below(5) as usize] };
        let mut frame = Frame { time, ..Frame::default() };
        for (&id, (present, cells, speeds, blob)) in &mut world {
            *present ^= below(if sparse { 2 } else { calm }) == 0;
            let (resting, mut row) = (id == 0 || below(8) == 0, vec![0; shape.width()]);
            for (field, layout) in layouts.iter().enumerate() {
                for cell in shape.cells(field) {
                    match below(calm * 4) {
                        0 if calm < 200 => cells[cell] = [i32::MIN, i32::MAX, below(1 << 32) as i32][below(3) as usize],
                        1 => speeds[cell] = ((below(41) as i32 - 20) * stride) << if calm == 2 { below(20) } else { 0 },
                        2 => speeds[cell] = 0,
                        _ if resting => {}
                        _ => cells[cell] = cells[cell].wrapping_add(speeds[cell]),
                    }
                    row[cell] = match layout {
                        Layout::Wrapping { turn } => cells[cell].rem_euclid(*turn as i32),
                        Layout::Rotation if cell == shape.cells(field).start => cells[cell] >> 6 & 3,
                        _ => cells[cell],
                    };
                }
                if below(calm * 4) == 0 {
                    shape.mark(&mut row, [Mark::Cut, Mark::Respawn, Mark::Unknown(field)][below(3) as usize]);
                }
                if *layout == Layout::Blob && *present {
                    if below(calm) == 0 {
                        *blob = (0..[0, 1, 2, 150][below(4) as usize]).map(|_| 253 + below(3) as u8).collect();
                    }
                    frame.blobs.push(blob);
                }
            }
            if *present {
                frame.ids.push(id);
                frame.cells.extend(row);
            }
        }
        frames.push(frame);
    }
    Block { shape, frames }
}

fn block() -> impl Strategy<Value = Block> {
    let layouts = prop_oneof![8 => prop::collection::vec(layout(), 0..6), 1 => prop::collection::vec(layout(), 30..45)];
    (layouts, any::<bool>(), 1..120_usize, any::<[u8; 32]>()).prop_map(|(layouts, sparse, count, seed)| {
        simulate(&layouts, sparse, count, &mut TestRng::from_seed(RngAlgorithm::ChaCha, &seed))
    })
}

fn encode(encoder: &mut Encoder, frames: &[Frame]) -> (Summary, Vec<u8>) {
    encoder.reset();
    frames.iter().for_each(|frame| encoder.push(frame).unwrap());
    let mut payload = Vec::new();
    encoder.payload(&mut payload);
    (encoder.summary(), payload)
}

fn decode(
    codec: Codec,
    shape: &Shape,
    (summary, payload): (Summary, Vec<u8>),
    limits: Limits,
) -> Result<Vec<Frame>, Error> {
    let (mut decoder, mut frame) = (Decoder::new(codec, shape, summary, payload, limits), Frame::default());
    std::iter::from_fn(|| decoder.next(&mut frame).map(|more| more.then(|| frame.clone())).transpose()).collect()
}

proptest! {
    #[test]
    fn every_codec_decodes_to_the_cells_that_went_in(Block { shape, frames } in block()) {
        for &codec in Codec::ALL {
            let coded = encode(&mut Encoder::new(codec, &shape), &frames);
            prop_assert_eq!(&decode(codec, &shape, coded, Limits::default())?, &frames);
        }
    }

    #[test]
    fn a_plain_payload_is_within_its_stated_worst_case(Block { shape, frames } in block()) {
        let most = |frame: &Frame| shape.most_plain_bytes(frame.ids.len() as u64, frame.blobs.size() as u64);
        let (_, payload) = encode(&mut Encoder::new(Codec::Plain, &shape), &frames);
        prop_assert!(payload.len() as u64 <= frames.iter().map(most).sum());
    }

    /// A halved grid need not contain the one before it, so a cell may have to move by none of its steps.
    #[test]
    fn cells_that_creep_off_a_source_grid_come_back(
        step in prop_oneof![1..20_u32, 1..8000_u32],
        start in -500..500_i64,
        moves in prop::collection::vec((0..3_usize, -2..=2_i32), 1..12),
        sparse: bool,
    ) {
        let layouts = [Layout::Smooth { axes: 1, step }];
        let shape = if sparse { Shape::sparse(&layouts) } else { Shape::dense(&layouts) }?;
        let mut cells = [0, 1, 2].map(|id| (((start + id) * 1_000_000) as f64 / f64::from(step)).round() as i32);
        let mut frames = vec![frame(0, &[0, 1, 2], &cells.map(|cell| [cell, 0]).concat())];
        for (time, (id, by)) in (1..).zip(moves) {
            cells[id] += by;
            frames.push(frame(time, &[id as u64], &[cells[id], 0]));
        }
        let coded = encode(&mut Encoder::new(Codec::Predictive, &shape), &frames);
        prop_assert_eq!(decode(Codec::Predictive, &shape, coded, Limits::default())?, frames);
    }

    #[test]
    fn a_reset_encoder_is_as_good_as_new(Block { shape, frames } in block()) {
        let (earlier, later) = frames.split_at(frames.len() / 2);
        for &codec in Codec::ALL {
            let mut used = Encoder::new(codec, &shape);
            encode(&mut used, earlier);
            prop_assert_eq!(encode(&mut used, later), encode(&mut Encoder::new(codec, &shape), later));
        }
    }

    #[test]
    fn any_frame_codes_against_any_baseline(Block { shape, frames } in block(), picks: [prop::sample::Index; 2]) {
        let (baseline, frame, mut bytes) = (picks[0].get(&frames), picks[1].get(&frames), Vec::new());
        encode_frame(&shape, baseline, frame, &mut bytes)?;
        prop_assert_eq!(&decode_frame(&shape, baseline, &bytes, Limits::default())?, frame);
        prop_assert!(decode_frame(&shape, baseline, &bytes[..bytes.len() - 1], Limits::default()).is_err());
    }

    #[test]
    fn damaged_payloads_give_errors_or_frames_that_fit(
        Block { shape, frames } in block(),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        for &codec in Codec::ALL {
            let (summary, mut payload) = encode(&mut Encoder::new(codec, &shape), &frames);
            damage.iter().for_each(|(at, byte)| *at.get_mut(&mut payload) = *byte);
            let roomy = Summary { end: summary.start + LONGEST_SPAN, frames: 300, rows: 5000, ..summary };
            let mut decoder = Decoder::new(codec, &shape, roomy, payload, Limits::default());
            let (mut checker, mut frame) = (Encoder::new(Codec::Plain, &shape), Frame::default());
            while decoder.next(&mut frame) == Ok(true) {
                prop_assert_eq!(checker.push(&frame), Ok(()));
            }
        }
    }
}

fn frame(time: i64, ids: &[u64], cells: &[i32]) -> Frame {
    Frame { time, ids: ids.to_vec(), cells: cells.to_vec(), ..Frame::default() }
}

#[test]
fn plain_bytes_are_fixed() {
    let shape = Shape::dense(&[Layout::Smooth { axes: 1, step: 0 }, Layout::Wrapping { turn: 360 }]).unwrap();
    let frames =
        [frame(50, &[3, 4], &[5, 359, 0, 0, 0, 0]), frame(60, &[3, 4], &[5, 1, 0, 0, 0, 0]), frame(70, &[4], &[0; 3])];
    let expected =
        [[2, 0, 2, 3, 0, 0x01, 0b11, 10, 1, 0x10].as_slice(), &[40, 0x01, 0b10, 4, 0x10], &[2, 1, 0, 0, 0x10]];
    assert_eq!(encode(&mut Encoder::new(Codec::Plain, &shape), &frames).1, expected.concat());
}

#[test]
fn a_refused_frame_changes_nothing() {
    let shape = Shape::dense(&[Layout::Wrapping { turn: 360 }]).unwrap();
    let mut encoder = Encoder::new(Codec::Predictive, &shape);
    let before = encode(&mut encoder, &[frame(10, &[1], &[0, 0])]);
    let bad = [
        frame(9, &[], &[]),
        frame(i64::MAX, &[], &[]),
        frame(11, &[1], &[0]),
        frame(11, &[1], &[360, 0]),
        frame(11, &[2, 2], &[0; 4]),
    ];
    for frame in bad {
        assert!(matches!(encoder.push(&frame), Err(Error::Refused { frame: 1, .. })), "{frame:?}");
    }
    let mut payload = Vec::new();
    encoder.payload(&mut payload);
    assert_eq!((encoder.summary(), payload), before);
    assert!(matches!(Shape::dense(&[Layout::Blob, Layout::Wrapping { turn: 0 }]), Err(Error::Layout { field: 1, .. })));
}

#[test]
fn limits_are_named() {
    let shape = Shape::dense(&[Layout::Blob]).unwrap();
    let mut crowd = frame(0, &[1, 2, 3], &[0; 3]);
    (0..3).for_each(|_| crowd.blobs.push(b"the same name"));
    let (mut few, mut short) = (Limits::default(), Limits::default());
    (few.entities, short.blob_bytes) = (2, 38);
    for &codec in Codec::ALL {
        let coded = encode(&mut Encoder::new(codec, &shape), &[crowd.clone()]);
        let error = |limits| decode(codec, &shape, coded.clone(), limits).unwrap_err();
        assert!(matches!(error(few), Error::Limit { frame: 0, name: "entities", declared: 3, limit: 2, .. }));
        assert!(matches!(error(short), Error::Limit { frame: 0, name: "blob_bytes", declared: 39, limit: 38, .. }));
    }
}

#[test]
fn a_sparse_block_outlives_its_memory_of_entities() {
    let shape = Shape::sparse(&[Layout::Discrete]).unwrap();
    let crowd = |time: i64, first: u64| {
        let ids: Vec<u64> = (first..first + 100_000).collect();
        frame(time, &ids, &ids.iter().flat_map(|id| [(id % 3) as i32, 0]).collect::<Vec<_>>())
    };
    let frames = [crowd(0, 0), crowd(1, 100_000), crowd(2, 190_000), crowd(3, 0), crowd(4, 10)];
    for &codec in Codec::ALL {
        let coded = encode(&mut Encoder::new(codec, &shape), &frames);
        assert!(decode(codec, &shape, coded, Limits::default()).unwrap() == frames);
    }
}

#[test]
fn a_counter_costs_next_to_nothing_whatever_its_step() {
    let shape = Shape::dense(&[Layout::Discrete]).unwrap();
    for step in [1, -1, 16, 16_667, -123_456_789] {
        let frames: Vec<_> =
            (0..2000).map(|tick: i32| frame(tick.into(), &[1], &[tick.wrapping_mul(step), 0])).collect();
        let coded = encode(&mut Encoder::new(Codec::Predictive, &shape), &frames);
        assert!(coded.1.len() < 40, "{} bytes for a step of {step}", coded.1.len());
    }
}
