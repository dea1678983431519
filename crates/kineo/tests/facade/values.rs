//! Ways in which other replay systems have got values wrong.

use std::f64::consts::{PI, TAU};

use kineo::{Origin, Player, Value};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::support::*;

#[test]
fn a_respawn_holds_then_cuts_all_fields_in_every_mode() {
    for (limit, marked) in [("", true), (", max_speed = 20", false), ("", false)] {
        let toml = format!(
            "[tracks.t.fields]\nposition = {{ kind = 'vec2', tolerance = 0.005{limit} }}\nyaw = {{ kind = 'angle' }}"
        );
        let replay = replay(&toml, 10.0, 10, |recorder, tick| {
            let x = f64::from(tick + if tick < 5 { 0 } else { 100 });
            (marked && tick == 5).then(|| recorder.cut(1));
            recorder.record("t", [(1, json!({ "position": [x, 0], "yaw": x }))])
        });
        for mode in MODES {
            let during = shown(&replay, mode, 0.499);
            assert_eq!((number(&during, "position"), number(&during, "yaw")), (4.0, 4.0));
            assert_eq!(during.sample(1).unwrap().origin(), Origin::Held);
            assert_eq!(number(&shown(&replay, mode, 0.5), "position"), 105.0);
        }
        // The jump does not bend the curves beside it either.
        assert_eq!([0.35, 0.55].map(|time| number(&replay.state_at("t", time).unwrap(), "position")), [3.5, 105.5]);
        let cuts: Vec<_> = replay.cuts("t").unwrap().iter().map(|cut| (cut.time.micros(), cut.marked)).collect();
        assert_eq!(cuts, [(500_000, marked || !limit.is_empty())]);
    }
}

#[test]
fn unmarked_teleports_are_told_from_ordinary_motion() {
    let cuts = |steps: &[&[f64]]| {
        let mut places = steps.concat();
        (1..places.len()).for_each(|index| places[index] += places[index - 1]);
        path(&places).cuts("t").unwrap().len()
    };
    let (rest, update) = ([0.0; 20], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 9.0]);
    assert_eq!(cuts(&[&rest, &[50.0], &rest]), 1, "from rest to rest");
    assert_eq!(cuts(&[&[1.0; 9], &[50.0, -30.0], &[1.0; 9]]), 2, "twice in a row");
    assert_eq!(cuts(&[&rest, &[9.0; 9], &rest]), 0, "a sudden start and stop");
    assert_eq!(cuts(&[&rest, &update, &update, &update, &rest]), 0, "a game that repeats itself");
    assert_eq!(cuts(&[&update, &update, &[0.0, 200.0], &update, &update]), 1, "a teleport in such a game");
    assert_eq!(cuts(&[&update, &update, &[0.5, 0.0, 9.0]]), 0, "its last update, after a partial one");
    assert_eq!(cuts(&[&rest, &[0.2], &rest]), 0, "a nudge");
    assert_eq!(cuts(&[&[0.0, 50.0]]), 0, "too little to judge by");
}

/// The cuts that playback finds in an entity that takes these steps.
fn guessed_cuts(toml: &str, rate: f64, steps: &[&[f64]]) -> usize {
    let (steps, mut place) = (steps.concat(), 0.0);
    let replay = replay(toml, rate, steps.len() as u32, |recorder, tick| {
        place += steps[tick as usize];
        recorder.record("t", [(1, json!({ "position": [place, 0], "heat": 0 }))])
    });
    replay.cuts("t").unwrap().len()
}

#[test]
fn jumps_that_come_close_together_are_cuts_and_a_dash_is_not() {
    let toml = "tracks.t.fields.position = { kind = 'vec2', tolerance = 0.01 }";
    for (rate, drift) in [(10.0, 0.0), (10.0, 0.14), (20.0, 0.0), (60.0, 0.0), (60.0, 0.04)] {
        let calm = |seconds: f64| vec![drift; (seconds * rate) as usize - 1];
        let cuts = |steps: &[&[f64]]| guessed_cuts(toml, rate, &[&calm(3.0), &steps.concat(), &calm(3.0)]);
        for seconds in [0.2, 0.5, 1.0] {
            assert_eq!(cuts(&[&[100.0], &calm(seconds), &[-100.0]]), 2, "back after {seconds} s at {rate} Hz");
        }
        assert_eq!(cuts(&[&[&[100.0][..], &calm(1.0)].concat().repeat(5)]), 5, "every second at {rate} Hz");
        assert_eq!(cuts(&[&[100.0; 3]]), 3, "three in a row at {rate} Hz");
        assert_eq!(cuts(&[&[100.0; 6]]), 0, "flight at {rate} Hz");
        for speed in [30.0, 40.0, 50.0] {
            assert_eq!(cuts(&[&[speed / rate; 2]]), 0, "a dash at {speed} at {rate} Hz");
        }
    }
}

#[test]
fn a_pedestrians_step_at_a_low_rate_glides() {
    for tolerance in [0.0, 0.001, 0.005, 0.01] {
        let toml = format!("tracks.t.fields.position = {{ kind = 'vec2', tolerance = {tolerance} }}");
        assert_eq!(guessed_cuts(&toml, 2.5, &[&[0.0; 20], &[0.55], &[0.0; 20]]), 0);
        assert_eq!(guessed_cuts(&toml, 2.5, &[&[0.0; 20], &[30.0], &[0.0; 20]]), 1);
    }
}

#[test]
fn another_fields_max_speed_does_not_hide_a_jump() {
    let toml = format!("{LINE}tracks.t.fields.heat = {{ kind = 'float', max_speed = 5 }}");
    assert_eq!(guessed_cuts(&toml, 10.0, &[&[0.0; 20], &[100.0], &[0.0; 20]]), 1);
}

#[test]
fn max_speed_is_not_tripped_by_repeated_values() {
    let toml = "tracks.t.fields.position = { kind = 'vec2', tolerance = 0.005, max_speed = 11 }";
    let replay = replay(toml, 60.0, 120, |recorder, tick| recorder.record("t", [(1, at(f64::from(tick / 6)))]));
    assert_eq!(replay.cuts("t").unwrap(), []);
}

#[test]
fn nothing_blends_across_a_despawn_or_a_reused_id() {
    for absent in [true, false] {
        let replay = replay(LINE, 10.0, 6, |recorder, tick| {
            (tick == 3 && !absent).then(|| recorder.respawn(1));
            recorder.record("t", (tick != 3 || !absent).then(|| (1, at(f64::from(tick) / 10.0))))
        });
        for mode in MODES {
            assert_eq!(number(&shown(&replay, mode, 0.29), "position"), 0.2);
            assert_eq!(shown(&replay, mode, 0.35).sample(1).is_none(), absent);
        }
        let mut player = Player::new(replay);
        player.advance(seconds(0.25)).unwrap();
        let step = player.advance(seconds(0.2)).unwrap();
        assert_eq!((step.despawns.len(), step.spawns.len()), (1, 1));
    }
}

#[test]
fn a_standstill_does_not_become_a_slide() {
    for codec in CODECS {
        let toml = format!("{LINE}recording.codec = '{codec}'");
        let replay = replay(&toml, 10.0, 200, |recorder, tick| {
            recorder.record("t", [(1, at(f64::from(tick.max(150) - 150) / 4.0))])
        });
        for mode in MODES {
            assert!(
                [1.05, 9.0, 14.95, 15.0].iter().all(|&time| number(&shown(&replay, mode, time), "position") == 0.0)
            );
        }
        assert_eq!(times(&replay, "t").len(), 200);
    }
}

#[test]
fn yaw_takes_the_shorter_arc_in_every_mode_unit_and_range() {
    let cases = [
        ("", -180.0, 360.0),
        (", range = [0, 360]", 0.0, 360.0),
        (", unit = 'radians'", -PI, TAU),
        (", unit = 'radians', range = [0, 6.2832]", 0.0, TAU),
    ];
    for ((extra, start, turn), tolerance) in cases.into_iter().flat_map(|case| [(case, 0.0), (case, 0.001)]) {
        let toml = format!("tracks.t.fields.yaw = {{ kind = 'angle', tolerance = {tolerance}{extra} }}");
        let angles = [0.97, 0.99, 0.01, 0.03].map(|share| start + share * turn);
        let replay = replay(&toml, 10.0, 4, |recorder, tick| {
            recorder.record("t", [(1, json!({ "yaw": angles[tick as usize] }))])
        });
        for (mode, time) in MODES.into_iter().flat_map(|mode| [0.11, 0.15, 0.19].map(|time| (mode, time))) {
            let share = (number(&shown(&replay, mode, time), "yaw") - start) / turn;
            assert!((0.0..0.011).contains(&share) || (0.989..1.0).contains(&share), "{toml} {mode:?} {share}");
        }
    }
}

#[test]
fn a_quaternion_and_its_negative_are_one_rotation() {
    for tolerance in [0.0, 0.1] {
        let toml = format!("tracks.t.fields.q = {{ kind = 'rotation', tolerance = {tolerance} }}");
        let turned = |time: f64| [0.0, (3.0 * time).sin(), 0.0, (3.0 * time).cos()];
        let replay = replay(&toml, 10.0, 30, |recorder, tick| {
            recorder.record(
                "t",
                [(
                    1,
                    json!({ "q": turned(f64::from(tick) / 10.0).map(|part| if tick % 2 == 0 { part } else { -part }) }),
                )],
            )
        });
        for time in (0..290).map(|step| f64::from(step) / 100.0) {
            let frame = replay.state_at("t", time).unwrap();
            let got = frame.sample(1).unwrap().get("q").unwrap();
            assert!(frame.track().fields()[0].distance(got, Value::Rotation(turned(time))) < 0.15, "at {time}");
        }
    }
}

#[test]
fn zero_and_the_identity_survive_and_resting_objects_do_not_shiver() {
    let toml = "[tracks.t.fields]\np = { kind = 'vec3', tolerance = 0.079 }\nq = { kind = 'rotation', tolerance = 3 }\nr = { kind = 'rotation', tolerance = 1 }";
    let replay = replay(toml, 10.0, 120, |recorder, _| {
        recorder.record("t", [(1, json!({ "p": [0, 0, 0], "q": [0, 0, 0, 1], "r": [0.5, 0.5, 0.5, 0.5] }))])
    });
    let first = shown(&replay, MODES[0], 0.0);
    let first: Vec<_> = first.sample(1).unwrap().values().collect();
    assert_eq!(first[..2], [Value::Vec3([0.0; 3]), Value::Rotation([0.0, 0.0, 0.0, 1.0])]);
    for (mode, time) in MODES.into_iter().flat_map(|mode| [0.03, 4.97, 11.9].map(|time| (mode, time))) {
        assert!(shown(&replay, mode, time).sample(1).unwrap().values().eq(first.iter().copied()));
    }
}

fn round_trip(kind: &str, tolerance: f64, value: Value<'_>) -> (f64, Option<f64>) {
    let toml = format!("tracks.t.fields.v = {{ kind = '{kind}', tolerance = {tolerance:e} }}");
    let frame =
        replay(&toml, 1.0, 1, |recorder, _| recorder.record_values("t", [(1, [value])])).state_at("t", 0.0).unwrap();
    let field = &frame.track().fields()[0];
    (field.distance(value, frame.sample(1).unwrap().get("v").unwrap()), field.error_bound(value))
}

proptest! {
    #[test]
    fn the_error_never_passes_the_bound_even_at_ties(tolerance in 1e-4..1.0, cell in -9999..9999, q: [i16; 4]) {
        let tie = (2.0 * f64::from(cell) + 1.0) * tolerance;
        for (kind, value) in [("float", Value::Float(tie)), ("angle", Value::Float(tie)), ("rotation", Value::Rotation(q.map(|part| f64::from(part) + 0.5)))] {
            let (error, bound) = round_trip(kind, tolerance, value);
            prop_assert!(error <= bound.unwrap() && bound.unwrap() <= tolerance + 3e-11, "{kind}");
        }
    }

    #[test]
    fn objects_do_not_shake_far_from_the_origin(x in 3.9e7..4.2e7_f64) {
        let (error, _) = round_trip("vec3", 0.01, Value::Vec3([x, -x, 0.123]));
        prop_assert!(error <= 0.01 + 6.0 * f64::EPSILON * x);
    }

    #[test]
    fn a_tolerance_of_zero_is_exact(numbers: [f64; 2], whole: i64) {
        prop_assert_eq!(round_trip("vec2", 0.0, Value::Vec2(numbers)), (0.0, Some(0.0)));
        prop_assert_eq!(round_trip("int", 0.0, Value::Int(whole)), (0.0, Some(0.0)));
    }

    #[test]
    fn names_are_never_cut_inside_a_character(name in "\\PC{0,300}") {
        let replay = replay("tracks.t.fields.name.kind = 'text'", 1.0, 1, |recorder, _| {
            recorder.label(1, &name, Some(&name));
            recorder.metadata_mut().set(&name, &name);
            recorder.event(&name, &[], &())?;
            recorder.record("t", [(1, json!({ "name": name }))])
        });
        let frame = replay.state_at("t", 0.0)?;
        prop_assert_eq!(frame.sample(1).unwrap().get("name"), Some(Value::Text(&name)));
        prop_assert_eq!((&*replay.label(1).unwrap().name, replay.metadata().get(&name)), (&*name, Some(&*name)));
        prop_assert_eq!(replay.events().next().unwrap()?.kind().to_string(), name);
    }
}

#[test]
fn nan_reads_back_as_unknown_is_counted_and_harms_no_other_value() {
    #[derive(Serialize, Deserialize, Debug)]
    struct Body<P> {
        position: P,
        health: u64,
    }
    for bad in [f64::NAN, f64::INFINITY, 1e300] {
        let replay = replay(&format!("{LINE}tracks.t.fields.health.kind = 'int'"), 10.0, 5, |recorder, tick| {
            let x = if tick == 2 { bad } else { f64::from(tick) / 10.0 };
            recorder.record(
                "t",
                [(1, Body { position: [x, 0.0], health: 9 }), (2, Body { position: [1.0; 2], health: u64::MAX })],
            )?;
            assert_eq!(recorder.unknown_values(), u64::from(tick + 1 + u32::from(tick >= 2)));
            Ok(())
        });
        assert_eq!(replay.usage().unwrap()[0].unknown_by_field, [1, 5]);
        let mut player = Player::new(replay);
        let positions = [0.05, 0.15, 0.2, 0.25, 0.3].map(|time| {
            player.seek(time);
            let body = player.entity::<Body<Option<[f32; 2]>>>("t", 1).unwrap().unwrap().value;
            assert_eq!(body.health, 9);
            body.position.map(|[x, _]| x)
        });
        assert_eq!(positions, [Some(0.05), Some(0.1), None, None, Some(0.3)]);
        player.seek(0.2);
        let error = player.entity::<Body<[f32; 2]>>("t", 1).unwrap_err().to_string();
        assert_eq!(
            error,
            "track `t`, entity 1 at 0.2 s: field `position`: it is unknown in this sample, which only an `Option` can hold; \
             a number that is not finite or is out of range is recorded as unknown, unless its kind is `any`"
        );
    }
}

#[test]
fn values_in_order_can_say_how_much_of_a_path_exists() {
    let toml = "[tracks.t.fields]\n'body.health'.kind = 'float'\nlaps = { kind = 'float', count = 2 }";
    let rows = [
        [Value::Absent(0), Value::Absent(1), Value::Absent(1)],
        [Value::Absent(1), Value::Float(1.0), Value::Absent(1)],
        [Value::Float(f64::NAN), Value::Float(1.0), Value::Float(f64::NAN)],
    ];
    let replay = replay(toml, 1.0, 3, |recorder, tick| recorder.record_values("t", [(1, rows[tick as usize])]));

    let expected = [
        (json!({ "body": null, "laps": [] }), [0, 1, 1]),
        (json!({ "body": { "health": null }, "laps": [1.0] }), [1, 2, 1]),
        (json!({ "body": { "health": null }, "laps": [1.0, null] }), [1, 2, 2]),
    ];
    for (time, (value, steps)) in [0.0, 1.0, 2.0].into_iter().zip(expected) {
        let frame = replay.state_at("t", time).unwrap();
        let sample = frame.sample(1).unwrap();
        assert_eq!(sample.deserialize::<serde_json::Value>().unwrap(), value);
        assert_eq!([0, 1, 2].map(|field| sample.steps_present(field)), steps.map(Some));
        assert_eq!(sample.steps_present(3), None);
    }
}
