//! Clipping and repacking add no error.

use kineo::{Codec, Compression, Replay, WriteOptions};
use proptest::prelude::*;

use crate::support::*;

fn rewritten(replay: &Replay, round: usize) -> Replay {
    let methods =
        [Compression::None, Compression::Gzip, Compression::Zstd].into_iter().filter(|method| method.is_writable());
    let options = WriteOptions::default()
        .codec(Codec::ALL[round / 2 % Codec::ALL.len()])
        .compression(methods.cycle().nth(round).unwrap())
        .block_length(seconds([30.0, 0.7, 2.0][round % 3]));
    Replay::from_bytes(replay.write(Vec::new(), &options).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn clipped_and_repacked_ten_times_over_it_holds_and_plays_the_same(original in any_world(), margin in 0.0..0.04_f64) {
        let mut clip = original.clone();
        for round in 0..10 {
            let share = margin * (round + 1) as f64;
            let (from, to) = (part_way(&original, share), part_way(&original, 1.0 - share));
            clip = rewritten(&rewritten(&clip.clip(from, to), round), round + 1);
            let mut expected = contents(&original);
            expected.retain(|(time, _)| (from..=to).contains(time));
            prop_assert_eq!((clip.start(), clip.end(), contents(&clip)), (from, to, expected));
            for time in [0.0, 0.001, 0.004, 0.01, 0.99, 0.996, 0.999, 1.0].map(|share| part_way(&clip, share)) {
                prop_assert_eq!(state(&clip, time), state(&original, time));
            }
        }
        prop_assert_eq!((clip.verify()?, clip.metadata(), clip.attachment("level.json")?), (vec![], original.metadata(), Some(b"{}".to_vec())));
    }
}

#[test]
fn a_clip_keeps_little_beyond_its_ends_and_only_its_own_labels() {
    let replay = replay(LINE, 10.0, 1000, |recorder, tick| {
        recorder.label(u64::from(tick / 100), "someone", None);
        recorder.record("t", [(u64::from(tick / 100), at(0.0))])
    });
    let clip = rewritten(&replay.clip(52.0, 53.0), 0);
    assert_eq!((times(&clip, "t").len(), clip.usage().unwrap()[0].frames), (11, 11 + 2 * 14));
    assert_eq!(clip.labels().map(|(id, _)| id).collect::<Vec<_>>(), [5]);
    for empty in [replay.clip(200.0, 300.0), replay.clip(9.0, 8.0), clip.clip(0.0, 51.9)] {
        assert!(times(&rewritten(&empty, 0), "t").is_empty() && empty.state_at("t", 0.0).unwrap().samples().len() == 0);
    }
}

#[test]
fn repacking_is_a_fixed_point() {
    let once =
        Replay::from_bytes(world(5, 250, 0.4, "plain")).unwrap().write(Vec::new(), &WriteOptions::default()).unwrap();
    assert_eq!(Replay::from_bytes(once.clone()).unwrap().write(Vec::new(), &WriteOptions::default()).unwrap(), once);
}

#[test]
fn threads_change_no_byte_and_no_report() {
    for codec in [Codec::Predictive, Codec::Balanced] {
        check_threads(codec);
    }
}

fn check_threads(codec: Codec) {
    let mut file = world(6, 400, 0.4, codec.name());
    let middle = file.len() / 2;
    file[middle..middle + 99].fill(0);
    let on = |threads| {
        let open = || Replay::from_bytes(file.clone()).unwrap().with_threads(threads);
        let options = WriteOptions::default().codec(codec).block_length(seconds(1.0));
        let write = |replay: Replay| replay.write(Vec::new(), &options).unwrap();
        let mut config = config(WORLD);
        config.set_codec(codec);
        config.set_threads(threads);
        let (mut recorder, mut rng) = (kineo::Recorder::new(Vec::new(), &config).unwrap(), rng(1));
        for tick in 0..400 {
            recorder.tick(f64::from(tick) / 9.0).unwrap();
            recorder.metadata_mut().set("score", tick / 99);
            world_tick(&mut recorder, tick, &mut rng).unwrap();
        }
        (
            open().verify().unwrap(),
            contents(&open()),
            write(open()),
            write(open().clip(3.0, 9.0)),
            recorder.finish().unwrap(),
        )
    };
    assert!(!on(1).0.is_empty() && on(1) == on(3));
}
