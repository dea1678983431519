//! What a recorder takes, when it samples, and what it refuses.

use glam::{Quat, Vec3};
use kineo::{Column, Player, Recorder, Replay, Time, Value};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::support::*;

const EVERY_KIND: &str = r#"
    [tracks.t.fields]
    position = { kind = "vec3", tolerance = 0.125 }
    aim = { kind = "vec2" }
    rotation = { kind = "rotation", tolerance = 0.5 }
    yaw = { kind = "angle", tolerance = 0.5 }
    shield = { kind = "float", tolerance = 0.25 }
    score = { kind = "int" }
    alive = { kind = "bool" }
    stance = { kind = "text" }
    input = { kind = "bytes" }
"#;

#[derive(Serialize, Deserialize, Debug, PartialEq, Clone)]
enum Stance {
    Standing,
    Prone,
}

#[derive(Serialize, Deserialize, Debug, PartialEq, Clone)]
struct Aim {
    y: f64,
    x: f64,
}

#[derive(Serialize, Deserialize, Debug, PartialEq, Clone)]
struct Degrees(f32);

#[derive(Serialize, Deserialize, Debug, PartialEq, Clone)]
struct Soldier {
    input: Vec<u8>,
    stance: Stance,
    position: Vec3,
    aim: Aim,
    rotation: Quat,
    yaw: Degrees,
    #[serde(skip_serializing_if = "Option::is_none")]
    shield: Option<f32>,
    score: i64,
    alive: bool,
}

fn soldier() -> Soldier {
    Soldier {
        input: vec![0, 255],
        stance: Stance::Prone,
        position: Vec3::new(1.0, -2.25, 3.0),
        aim: Aim { x: 0.1, y: -1e300 },
        rotation: Quat::IDENTITY,
        yaw: Degrees(-90.0),
        shield: Some(0.5),
        score: i64::MIN,
        alive: true,
    }
}

#[test]
fn every_kind_of_field_goes_through_serde_and_back() {
    let other = Soldier { shield: None, stance: Stance::Standing, input: Vec::new(), ..soldier() };
    let replay = replay(EVERY_KIND, 1.0, 1, |recorder, _| recorder.record("t", [(u64::MAX, &other), (0, &soldier())]));
    let entities = Player::new(replay).entities::<Soldier>("t").unwrap();
    assert_eq!(
        entities.into_iter().map(|entity| (entity.id, entity.value)).collect::<Vec<_>>(),
        [(0, soldier()), (u64::MAX, other)]
    );
}

#[test]
fn structs_maps_and_columns_give_the_same_blocks() {
    // Only a struct says that its text came from an enum, which takes a record of its own.
    let blocks = |file: Vec<u8>| {
        let required = records(&file).into_iter().filter(|record| record.kind >= 0x80);
        required.map(|record| record.body).collect::<Vec<_>>()
    };
    let lost = Soldier { position: Vec3::NAN, ..soldier() };
    let from_structs =
        blocks(file(EVERY_KIND, 1.0, 2, |recorder, _| recorder.record("t", [(3, &soldier()), (2, &lost)])));
    let from_maps =
        file(EVERY_KIND, 1.0, 2, |recorder, _| recorder.record("t", [(2, json!(lost)), (3, json!(soldier()))]));
    assert_eq!(blocks(from_maps), from_structs);
    let columns = [
        ("alive", Column::Bool(&[true; 2])),
        ("position", Column::F32(&[1.0, -2.25, 3.0, 0.0, f32::NAN, 0.0])),
        ("aim", Column::F64(&[0.1, -1e300, 0.1, -1e300])),
        ("rotation", Column::F32(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, -1.0])),
        ("yaw", Column::F64(&[270.0, -90.0])),
        ("shield", Column::F32(&[0.5; 2])),
        ("score", Column::I64(&[i64::MIN; 2])),
        ("input", Column::Bytes(&[&[0, 255][..]; 2])),
        ("stance", Column::Text(&["Prone"; 2])),
    ];
    let from_columns = file(EVERY_KIND, 1.0, 2, |recorder, _| recorder.record_columns("t", &[3, 2], &columns));
    assert_eq!(blocks(from_columns), from_structs);
}

#[test]
fn renaming_or_adding_a_field_breaks_no_earlier_replay() {
    #[derive(Deserialize, Debug, PartialEq)]
    struct Later {
        #[serde(alias = "position")]
        place: [f32; 3],
        #[serde(default)]
        armour: u8,
    }
    let mut player = Player::new(replay(EVERY_KIND, 1.0, 1, |recorder, _| recorder.record("t", [(1, soldier())])));
    assert_eq!(player.entity::<Later>("t", 1).unwrap().unwrap().value, Later { place: [1.0, -2.25, 3.0], armour: 0 });
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let toml = format!("{LINE}events.hit.fields.damage.kind = 'int'\nlimits.entities = 4");
    let good = |recorder: &mut Recorder<Vec<u8>>| recorder.record("t", [(5, at(1.0)), (1, at(2.0))]);
    let troubled = file(&toml, 1.0, 3, |recorder, _| {
        good(recorder)?;
        let refusals = [
            (recorder.record("T", [(2, at(0.0))]), "there is no track `T`; did you mean `t`?"),
            (
                recorder.record("t", [(2, at(f64::NAN)), (5, at(0.0))]),
                "track `t`, entity 5: it is recorded twice in one tick",
            ),
            (
                recorder.record("t", [(2, at(0.0)), (3, json!({ "pos": [0, 0] }))]),
                "track `t`, entity 3: field `position`: it is missing",
            ),
            (recorder.record("t", [(2, json!({ "position": "here" }))]), "its kind is `vec2`, but it was given text"),
            (
                recorder.record("t", [(2, json!({ "position": [1, 2, 3] }))]),
                "its kind is `vec2`, which takes the numbers x, y",
            ),
            (recorder.record("t", [(2, 7)]), "expected a struct or map"),
            (recorder.record("t", (6..9).map(|id| (id, at(0.0)))), "track `t`: 5 is over the limit `entities` of 4"),
            (
                recorder.record_columns("t", &[2], &[("position", Column::F32(&[0.0]))]),
                "its column holds 1 items, but 1 ids need 2",
            ),
            (recorder.event("hit", &[], &json!({ "damage": 1.5 })), "event `hit`: field `damage`: its kind is `int`"),
            (recorder.event("hti", &[], &json!({ "damage": 1 })), "must be declared"),
            (recorder.attach("", []), "1 to 240 bytes"),
        ];
        for (refusal, expected) in refusals {
            let message = refusal.unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
        assert_eq!(recorder.unknown_values(), 0);
        recorder.record("t", [(2, at(3.0))])
    });
    assert_eq!(
        troubled,
        file(&toml, 1.0, 3, |recorder, _| good(recorder).and_then(|()| recorder.record("t", [(2, at(3.0))])))
    );
    assert!(
        Recorder::window(&config(LINE))
            .record("t", [(1, at(0.0))])
            .unwrap_err()
            .to_string()
            .contains("call `tick` first")
    );
}

fn sampled(rate: f64, ticks: impl Iterator<Item = i64>) -> Vec<i64> {
    let mut recorder = Recorder::new(Vec::new(), &config(&format!("{LINE}tracks.t.rate = {rate}"))).unwrap();
    for now in ticks {
        recorder.tick(Time::from_micros(now)).unwrap();
        recorder.record("t", [(1, at(0.0))]).unwrap();
    }
    times(&Replay::from_bytes(recorder.finish().unwrap()).unwrap(), "t")
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn a_rate_never_drifts_and_keeps_true_tick_times(rate in 1.0..30.0_f64, step in 5_000..17_000_i64) {
        for (slot, time) in sampled(rate, (0..5000).map(|tick| tick * step)).into_iter().enumerate() {
            prop_assert!(time % step == 0 && (time as f64 - slot as f64 * 1e6 / rate).abs() <= step as f64 / 2.0 + 1.0);
        }
    }
}

#[test]
fn a_rate_neither_bursts_after_a_stall_nor_drops_jittery_ticks() {
    let stalled = sampled(10.0, (0..200).filter(|tick| !(15..150).contains(tick)).map(|tick| tick * 10_000));
    assert_eq!(stalled, [0, 100_000, 1_500_000, 1_600_000, 1_700_000, 1_800_000, 1_900_000]);
    assert_eq!(sampled(60.0, (0..600).map(|tick| tick * 1_000_000 / 60 + tick * 7919 % 3000)).len(), 600);
}

#[test]
fn entities_are_iterated_only_when_due_or_forced() {
    let mut looks = 0;
    let replay = replay(&format!("{LINE}tracks.t.rate = 10"), 100.0, 25, |recorder, tick| {
        (tick == 3).then(|| recorder.force_sample());
        recorder.record("t", std::iter::once_with(|| (1, at(0.0))).inspect(|_| looks += 1))?;
        // Too late for this tick, in which a second call must not start a frame that lacks the first's entities.
        (tick == 14).then(|| recorder.force_sample());
        recorder.record("t", [(2, at(0.0))])
    });
    assert_eq!((times(&replay, "t"), looks), (vec![0, 30_000, 100_000, 150_000, 200_000], 5));
}

#[test]
fn subsampling_carries_cuts_and_absences_to_the_next_sample() {
    for sparse in [false, true] {
        let toml = format!(
            "[tracks.t]\nrate = 10\nsparse = {sparse}\nfields.position = {{ kind = 'vec2', tolerance = 0.01, max_speed = 50 }}"
        );
        let replay = replay(&toml, 100.0, 41, |recorder, tick| {
            (tick == 4).then(|| recorder.cut(1));
            recorder.record_values(
                "t",
                (tick != 25).then_some((1, [Value::Vec2([if tick < 15 { 0.0 } else { 2.0 }, f64::from(tick) / 10.0])])),
            )
        });
        let cut = replay.frames("t").unwrap().map(|frame| frame.unwrap().sample(1).unwrap().is_cut());
        assert_eq!(cut.collect::<Vec<_>>(), [false, true, true, !sparse, false]);
    }
}

#[test]
fn each_sparse_entity_keeps_the_rate_at_its_own_times() {
    let toml = format!("{LINE}tracks.t.sparse = true\ntracks.t.rate = 10");
    let replay = replay(&toml, 100.0, 300, |recorder, tick| recorder.record("t", [(u64::from(tick % 5), at(0.0))]));
    let usage = &replay.usage().unwrap()[0];
    assert_eq!((usage.entities, usage.samples), (5, 150));
}

#[test]
fn a_paused_clock_records_over_its_last_tick() {
    for (sparse, ids) in [(false, vec![1, 3]), (true, vec![1, 2, 3])] {
        let replay = replay(&format!("{LINE}tracks.t.sparse = {sparse}"), 1.0, 1, |recorder, _| {
            recorder.record("t", [(1, at(1.0)), (2, at(1.0))])?;
            recorder.tick(0.0)?;
            recorder.record("t", [(3, at(2.0)), (1, at(2.0))])
        });
        let frame = replay.state_at("t", 0.0).unwrap();
        assert_eq!(
            (frame.samples().map(|sample| sample.id()).collect::<Vec<_>>(), number(&frame, "position")),
            (ids, 2.0)
        );
    }
}

#[test]
fn a_time_tolerance_rounds_frames_but_not_events() {
    let replay = replay(&format!("{LINE}recording.time_tolerance = 0.0005"), 3000.0, 7, |recorder, tick| {
        (tick == 4).then(|| recorder.event("ping", &[], &()).unwrap());
        recorder.record("t", [(1, at(0.0))])
    });
    assert_eq!(
        (times(&replay, "t"), replay.events().next().unwrap().unwrap().time().micros()),
        (vec![0, 1000, 2000], 1333)
    );
}

#[test]
fn events_keep_their_order_entities_and_fields() {
    let toml = EVERY_KIND.replace("tracks.t", "events.spawn");
    let replay = replay(&toml, 1.0, 1, |recorder, _| {
        recorder.event("spawn", &[u64::MAX, 0, 7, 1 << 60], &soldier())?;
        (0..40_000).try_for_each(|id| recorder.event("undeclared", &[id], &()))?;
        recorder.event_values(0.5, "assist", (None, &[4]), &[])
    });
    let events: Vec<_> = replay.events().map(Result::unwrap).collect();
    assert_eq!(
        (events[0].entities(), events[0].deserialize::<Soldier>().unwrap()),
        (&[u64::MAX, 0, 7, 1 << 60][..], soldier())
    );
    assert!(events[1..=40_000].iter().map(|event| event.entities()[0]).eq(0..40_000));
    assert_eq!([0, 1].map(|position| events[40_001].entity(position)), [None, Some(4)]);
    assert!(
        replay.usage().unwrap()[0].blocks > 1 && Player::new(replay).advance(seconds(1.0)).unwrap().events == events
    );
}

#[test]
fn the_last_metadata_label_and_attachment_win() {
    let replay = replay("", 10.0, 30, |recorder, tick| {
        recorder.metadata_mut().set("score", tick).add_tag("ranked");
        recorder.label(tick.min(2).into(), &format!("name {tick}"), Some("account"));
        (tick == 20).then(|| recorder.remove_label(1));
        recorder.attach("thumbnail", [tick as u8])
    });
    let metadata = replay.metadata();
    assert_eq!(
        (metadata.score(), metadata.tags(), metadata.participants()),
        (Some(29.0), &["ranked".into()][..], &["account".into()][..])
    );
    assert_eq!(
        replay.labels().map(|(id, label)| (id, &*label.name)).collect::<Vec<_>>(),
        [(0, "name 0"), (2, "name 29")]
    );
    assert_eq!((replay.attachment("thumbnail").unwrap(), replay.attachment("level").unwrap()), (Some(vec![29]), None));
}

#[test]
fn the_whole_range_of_time_can_be_recorded() {
    let ticks = [-4_503_599_627_370_495, -1, 0, 4_503_599_627_370_495];
    assert_eq!(sampled(1e9, ticks.into_iter()), ticks);
}

#[test]
fn one_event_far_in_the_future_is_refused_and_shuts_out_no_other() {
    let recorded = replay(LINE, 1.0, 3, |recorder, tick| {
        let now = f64::from(tick);
        let error = recorder.event_at(now + 1e6, "typo", &[], &()).unwrap_err();
        assert!(error.to_string().contains("60 s"), "{error}");
        recorder.event_at(now + 0.5, "hit", &[], &())
    });
    let times: Vec<_> = recorded.events().map(|event| event.unwrap().time().seconds()).collect();
    assert_eq!(times, [0.5, 1.5, 2.5]);
}
