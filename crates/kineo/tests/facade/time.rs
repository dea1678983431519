//! Ways in which other replay systems have got time wrong.

use kineo::{Error, Interpolation, Origin, Player, Recorder, Replay, Time};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

#[test]
fn a_ghost_keeps_real_time_whatever_the_tick_rate() {
    for (ticks, frames) in [(30, 144), (64, 60), (128, 7)] {
        let rate = f64::from(ticks);
        let mut player = Player::new(replay(LINE, rate, 20 * ticks, |recorder, tick| {
            recorder.record("t", [(1, at(f64::from(tick) / rate))])
        }));
        for _ in 0..15 * frames {
            player.advance(seconds(1.0 / f64::from(frames))).unwrap();
        }
        assert!((player.time().micros() - 15_000_000).abs() <= 2);
        assert!((number(&player.frame("t").unwrap(), "position") - 15.0).abs() <= 0.005);
    }
}

#[test]
fn a_backward_timestamp_is_refused_naming_both_times() {
    let mut recorder = Recorder::new(Vec::new(), &config(LINE)).unwrap();
    recorder.tick(2.5).unwrap();
    assert_eq!(recorder.tick(2.25).unwrap_err().to_string(), "time runs backwards, from 2.5 s to 2.25 s");
    assert!([f64::NAN, 1e10].iter().all(|&time| matches!(recorder.tick(time), Err(Error::TimeOutOfRange))));
    recorder.record("t", [(1, at(0.0))]).unwrap();
    assert_eq!(times(&Replay::from_bytes(recorder.finish().unwrap()).unwrap(), "t"), [2_500_000]);
}

#[test]
fn nothing_moves_through_a_gap_and_the_gap_is_reported() {
    let replay = replay(LINE, 10.0, 50, |recorder, tick| {
        if (11..40).contains(&tick) { Ok(()) } else { recorder.record("t", [(1, at(f64::from(tick)))]) }
    });
    for (mode, time) in MODES.into_iter().flat_map(|mode| [1.01, 2.5, 3.99].map(|time| (mode, time))) {
        let frame = shown(&replay, mode, time);
        assert_eq!(
            (number(&frame, "position"), frame.sample(1).unwrap().origin(), frame.in_gap()),
            (10.0, Origin::Held, true)
        );
    }
    assert!([0.95, 1.0, 4.0].iter().all(|&time| !replay.state_at("t", time).unwrap().in_gap()));
    let gaps: Vec<_> =
        replay.gaps("t").unwrap().iter().map(|gap| (gap.from.seconds(), gap.to.seconds(), gap.lost)).collect();
    assert_eq!(gaps, [(1.0, 4.0, false)]);
}

#[test]
fn a_seek_delivers_no_events_and_says_that_it_happened() {
    let mut player = Player::new(replay("", 1.0, 10, |recorder, tick| recorder.event("kill", &[tick.into()], &())));
    let mut play = |seek: Option<f64>, elapsed: f64| {
        seek.into_iter().for_each(|time| player.seek(time));
        let step = player.advance(seconds(elapsed)).unwrap();
        (step.events.iter().map(|event| event.entities()[0]).collect::<Vec<_>>(), step.seeked)
    };
    assert_eq!(play(None, 2.0), (vec![0, 1, 2], false));
    assert_eq!(play(Some(7.5), 0.0), (vec![], true));
    assert_eq!(play(None, 0.5), (vec![8], false));
    assert_eq!(play(Some(1.5), 0.1), (vec![], true));
}

#[test]
fn a_sample_says_whether_it_was_recorded_interpolated_or_held() {
    let toml = format!(
        "{LINE}tracks.t.fields.ammo.kind = 'int'\ntracks.t.fields.aim = {{ kind = 'angle', interpolation = 'hold' }}"
    );
    let replay = replay(&toml, 10.0, 3, |recorder, tick| {
        recorder.record("t", [(1, json!({ "position": [tick, 0], "ammo": tick, "aim": tick }))])
    });
    let origins = |mode, time| {
        let frame = shown(&replay, mode, time);
        let sample = frame.sample(1).unwrap();
        (sample.origin(), ["position", "ammo", "aim"].map(|field| sample.origin_of(field).unwrap()))
    };
    assert_eq!(origins(Interpolation::Cubic, 0.1), (Origin::Recorded, [Origin::Recorded; 3]));
    assert_eq!(
        origins(Interpolation::Cubic, 0.15),
        (Origin::Interpolated, [Origin::Interpolated, Origin::Held, Origin::Held])
    );
    assert_eq!(origins(Interpolation::Hold, 0.15), (Origin::Held, [Origin::Held; 3]));
}

#[derive(Debug, Clone)]
enum Move {
    Seek(f64),
    Play { speed: f64, frames: u32 },
    StepBack,
}

fn any_move() -> impl Strategy<Value = Move> {
    let speed = prop_oneof![-9.0..9.0, -300.0..300.0];
    prop_oneof![
        (0.0..1.0).prop_map(Move::Seek),
        (speed, 1..6_u32).prop_map(|(speed, frames)| Move::Play { speed, frames }),
        Just(Move::StepBack)
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn playing_delivers_each_event_once_at_any_speed_in_either_direction(replay in any_world(), speed in 0.5..400.0_f64) {
        let mut all: Vec<_> = replay.events().map(Result::unwrap).collect();
        let mut player = Player::new(replay.clone());
        for speed in [speed, -speed] {
            player.seek(if speed > 0.0 { replay.start() } else { replay.end() });
            player.set_speed(speed);
            let mut delivered = Vec::new();
            loop {
                let step = player.advance(seconds(0.03))?;
                delivered.extend(step.events);
                if step.ended {
                    break;
                }
            }
            delivered.extend(player.advance(seconds(0.03))?.events);
            prop_assert!(delivered == all);
            all.reverse();
        }
    }

    #[test]
    fn state_depends_on_time_alone_never_on_the_route(replay in any_world(), looping: bool, moves in prop::collection::vec(any_move(), 1..14)) {
        let mut player = Player::new(replay.clone());
        player.set_looping(looping);
        for next in moves {
            match next {
                Move::Seek(share) => player.seek(part_way(&replay, share)),
                Move::StepBack => drop(player.previous_frame("dense")?),
                Move::Play { speed, frames } => {
                    player.set_speed(speed);
                    (0..frames).try_for_each(|_| player.advance(seconds(0.05)).map(drop))?;
                }
            }
            let time: Time = player.time();
            prop_assert_eq!(["dense", "sparse"].map(|track| describe(&player.frame(track).unwrap())).to_vec(), state(&replay, time));
        }
    }
}
