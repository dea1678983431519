//! Events that arrive after their time.

use std::io::Write;

use kineo::{ClipRequest, Error, Player, Recorder, Replay, Time, WriteOptions};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::*;

const TICK_MICROS: i64 = 100_000;

#[derive(Serialize, Deserialize)]
struct Hit {
    number: usize,
}

fn hits_config(recording: &str) -> kineo::Config {
    config(&format!("{LINE}events.Hit.fields.number.kind = 'int'\n[recording]\n{recording}"))
}

fn tick(recorder: &mut Recorder<impl Write>, tick: i64) {
    recorder.tick(Time::from_micros(tick * TICK_MICROS)).unwrap();
    recorder.record("t", [(1, at(0.0))]).unwrap();
}

fn hit(event: &kineo::Event) -> (i64, usize) {
    (event.time().micros(), event.deserialize::<Hit>().unwrap().number)
}

fn hits(replay: &Replay) -> Vec<(i64, usize)> {
    replay.events().map(|event| hit(&event.unwrap())).collect()
}

fn within(all: &[(i64, usize)], replay: &Replay) -> Vec<(i64, usize)> {
    let span = replay.start().micros()..=replay.end().micros();
    let mut kept: Vec<_> = all.iter().copied().filter(|(time, _)| span.contains(time)).collect();
    kept.sort();
    kept
}

/// For each tick, how late each of its events is, in microseconds.
fn any_lateness() -> impl Strategy<Value = Vec<Vec<i64>>> {
    let lateness = prop_oneof![Just(0), Just(1_000_000), 0..1_000_000_i64];
    prop::collection::vec(prop::collection::vec(lateness, 0..3), 60)
}

/// Logs the events of one tick, and adds them to `all`.
fn log(recorder: &mut Recorder<impl Write>, tick: i64, lateness: &[i64], all: &mut Vec<(i64, usize)>) {
    for late in lateness {
        let time = (tick * TICK_MICROS - late).max(0);
        recorder.log_at(Time::from_micros(time), &Hit { number: all.len() }).unwrap();
        all.push((time, all.len()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn they_keep_their_times_in_files_killcams_clips_and_playback(
        lateness in any_lateness(),
        block_seconds in prop::sample::select(vec![0.01, 0.35, 5.0]),
        codec in prop::sample::select(vec!["predictive", "balanced"]),
    ) {
        let disk = Disk::default();
        let settings = format!("block_seconds = {block_seconds}\nrestart_seconds = 2.5\ncodec = '{codec}'");
        let mut recorder = Recorder::new(disk.clone(), &hits_config(&settings))?;
        let mut all = Vec::new();
        for (now, lateness) in (0..).zip(&lateness) {
            tick(&mut recorder, now);
            log(&mut recorder, now, lateness, &mut all);
            if now % 13 == 12 {
                let killcam = recorder.last(seconds(1.5))?;
                prop_assert_eq!(hits(&killcam), within(&all, &killcam));
                recorder.flush()?;
                let mut so_far = all.clone();
                so_far.sort();
                prop_assert_eq!(hits(&Replay::from_bytes(disk.bytes())?), so_far);
            }
        }

        let replay = Replay::from_bytes(recorder.finish()?.bytes())?;
        all.sort();
        prop_assert_eq!((hits(&replay), replay.verify()?), (all.clone(), vec![]));
        let clip = replay.clip(1.23, 3.21);
        prop_assert_eq!(hits(&clip), within(&all, &clip));
        prop_assert_eq!(hits(&Replay::from_bytes(clip.write(Vec::new(), &WriteOptions::default())?)?), hits(&clip));

        let (mut player, mut played) = (Player::new(replay), Vec::new());
        for _ in 0..100 {
            played.extend(player.advance(seconds(0.07))?.events.iter().map(hit));
        }
        prop_assert_eq!(played, all);
    }

    #[test]
    fn each_is_in_exactly_one_rolled_file(lateness in any_lateness(), codec in prop::sample::select(&CODECS)) {
        let mut recorder = Recorder::new(Vec::new(), &hits_config(&format!("block_seconds = 0.5\ncodec = '{codec}'")))?;
        let (mut all, mut files) = (Vec::new(), Vec::new());
        for (now, lateness) in (0..).zip(&lateness) {
            recorder.tick(Time::from_micros(now * TICK_MICROS))?;
            if now % 17 == 16 {
                files.push(recorder.roll_over(Vec::new())?);
            }
            recorder.record("t", [(1, at(0.0))])?;
            log(&mut recorder, now, lateness, &mut all);
        }
        files.push(recorder.finish()?);

        let replays: Vec<_> = files.into_iter().map(|file| Replay::from_bytes(file).unwrap()).collect();
        let mut found: Vec<_> = replays.iter().flat_map(hits).collect();
        found.sort();
        all.sort();
        prop_assert_eq!(&found, &all);

        let merge = replays.into_iter().fold(kineo::Merge::default(), |merge, replay| merge.with(replay, 0.0));
        let (merged, _) = merge.write(Vec::new(), &WriteOptions::default())?;
        prop_assert_eq!(hits(&Replay::from_bytes(merged)?), all);
    }
}

#[test]
fn a_waiting_clip_takes_in_one_that_arrives_before_it_is_ready() {
    let mut recorder = Recorder::window(&hits_config(""));
    (0..20).for_each(|now| tick(&mut recorder, now));
    let clip = recorder.clip(ClipRequest::new(seconds(1.0), seconds(0.5))).unwrap();
    (20..23).for_each(|now| tick(&mut recorder, now));
    recorder.log(&Hit { number: 0 }).unwrap();
    recorder.log_at(1.5, &Hit { number: 1 }).unwrap();
    (23..30).for_each(|now| tick(&mut recorder, now));
    assert_eq!(hits(&clip.ready().unwrap()), [(1_500_000, 1), (2_200_000, 0)]);
}

#[test]
fn one_that_is_too_late_is_refused_and_the_limit_is_a_setting() {
    for (setting, earliest) in [("", 4.0), ("late_event_seconds = 2.5", 2.5), ("late_event_seconds = 0", 5.0)] {
        let mut recorder = Recorder::new(Vec::new(), &hits_config(setting)).unwrap();
        (0..=50).for_each(|now| tick(&mut recorder, now));
        recorder.log(&Hit { number: 0 }).unwrap();
        let error = recorder.log_at(earliest - 1e-6, &Hit { number: 1 }).unwrap_err();
        assert!(matches!(error, Error::TimeRunsBackwards { .. }), "{error}");
        assert_eq!(error.to_string().contains("late_event_seconds"), earliest < 5.0, "{error}");
        recorder.log_at(earliest, &Hit { number: 2 }).unwrap();
        assert_eq!(hits(&Replay::from_bytes(recorder.finish().unwrap()).unwrap()).len(), 2);
    }
}

#[test]
fn those_that_wait_for_the_next_part_do_not_fill_the_block() {
    let toml = "events.Chat.fields.line.kind = 'text'\n[recording]\ncodec = 'balanced'\nblock_seconds = 0.1";
    let mut config = config(toml);
    let mut limits = kineo::Limits::default();
    limits.record_bytes = 160_000;
    config.set_limits(limits);

    let mut recorder = Recorder::new(Vec::new(), &config).unwrap();
    let mut all = Vec::new();
    for now in 1..100 {
        recorder.tick(Time::from_micros(now * TICK_MICROS)).unwrap();
        for time in [now * TICK_MICROS, now * TICK_MICROS - 10] {
            let line = serde_json::json!({ "line": "x".repeat(90) });
            all.extend(recorder.event_at(Time::from_micros(time), "Chat", &[], &line).map(|()| time));
        }
    }
    let file = recorder.finish().unwrap();
    let blocks = records(&file).iter().filter(|record| [0x82, 0x84].contains(&record.kind)).count();
    let times: Vec<_> =
        Replay::from_bytes(file).unwrap().events().map(|event| event.unwrap().time().micros()).collect();
    all.sort();
    assert!(all.len() >= 197 && blocks <= 2, "{blocks} blocks");
    assert_eq!(times, all);
}
