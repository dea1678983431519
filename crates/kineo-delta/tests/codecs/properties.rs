//! Every codec returns exactly what went in, and survives whatever bytes it is given.

use kineo_delta::*;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::simulation::{Block, block};
use crate::{Encoded, decode, encode, frame, push_all};

proptest! {
    #[test]
    fn every_codec_decodes_to_the_cells_that_went_in(Block { shape, frames } in block()) {
        for &codec in Codec::ALL {
            let encoded = encode(codec, &shape, &frames);
            prop_assert_eq!(&decode(codec, &shape, encoded, Limits::default())?, &frames);
        }
    }

    #[test]
    fn a_plain_payload_is_within_its_stated_worst_case(Block { shape, frames } in block()) {
        let most = |frame: &Frame| shape.most_plain_bytes(frame.ids.len() as u64, frame.blobs.size() as u64);
        let payload = encode(Codec::Plain, &shape, &frames).payload;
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
        let cell_at = |units: i64| ((units * 1_000_000) as f64 / f64::from(step)).round() as i32;
        let mut cells = [0, 1, 2].map(|id| cell_at(start + id));
        let mut frames = vec![frame(0, &[0, 1, 2], &cells.map(|cell| [cell, 0]).concat())];
        for (time, (id, by)) in (1..).zip(moves) {
            cells[id] += by;
            frames.push(frame(time, &[id as u64], &[cells[id], 0]));
        }
        for &codec in Codec::ALL {
            let encoded = encode(codec, &shape, &frames);
            prop_assert_eq!(&decode(codec, &shape, encoded, Limits::default())?, &frames);
        }
    }

    #[test]
    fn a_reset_encoder_is_as_good_as_new(Block { shape, frames } in block()) {
        let (earlier, later) = frames.split_at(frames.len() / 2);
        for &codec in Codec::ALL {
            let mut used = Encoder::new(codec, &shape);
            push_all(&mut used, earlier);
            used.reset();
            push_all(&mut used, later);
            prop_assert_eq!(Encoded::of(&used), encode(codec, &shape, later));
        }
    }

    #[test]
    fn any_frame_codes_against_any_baseline(Block { shape, frames } in block(), baseline: Index, frame: Index) {
        let baseline = baseline.get(&frames);
        let frame = frame.get(&frames);
        let mut bytes = Vec::new();
        encode_frame(&shape, baseline, frame, &mut bytes)?;
        prop_assert_eq!(&decode_frame(&shape, baseline, &bytes, Limits::default())?, frame);
        prop_assert!(decode_frame(&shape, baseline, &bytes[..bytes.len() - 1], Limits::default()).is_err());
    }

    #[test]
    fn damaged_payloads_give_errors_or_frames_that_fit(
        Block { shape, frames } in block(),
        damage in prop::collection::vec(any::<(Index, u8)>(), 1..4),
    ) {
        for &codec in Codec::ALL {
            let Encoded { summary, mut payload } = encode(codec, &shape, &frames);
            for (position, byte) in &damage {
                *position.get_mut(&mut payload) = *byte;
            }
            // A generous summary lets the decoder go further into the damage.
            let generous = Summary { end: summary.start + LONGEST_SPAN, frames: 300, rows: 5000, ..summary };
            let mut decoder = Decoder::new(codec, &shape, generous, payload, Limits::default());
            let mut checker = Encoder::new(Codec::Plain, &shape);
            let mut frame = Frame::default();
            while decoder.next(&mut frame) == Ok(true) {
                prop_assert_eq!(checker.push(&frame), Ok(()));
            }
        }
    }
}
