//! Rich fields, global tracks and chapters.

use kineo::Replay;
use serde_json::json;

use crate::{Site, WALKER, numbers, record};

#[test]
fn rich_fields_are_described_and_ids_stay_exact() {
    let config = "[tracks.a.fields]
        'body.position' = { kind = 'vec3' }
        plane = { kind = 'vec4' }
        tint = { kind = 'colour' }
        target = { kind = 'entity' }
        state = { kind = 'any' }
        log = { kind = 'any' }
        wheel_spin = { kind = 'float', count = 2 }";
    let file = record(config, 1, |_, _| {
        json!({
            "body": { "position": [1, 2, 3] }, "plane": [1, 2, 3, 4], "tint": [1, 0.5, 0], "target": u64::MAX,
            "state": { "Dead": u64::MAX }, "log": "é".repeat(2000), "wheel_spin": [5],
        })
    });
    let site = Site::of(Replay::from_bytes(file).unwrap());
    let fields = site.json("replay", "")["tracks"][0]["fields"].take();
    assert_eq!(fields[0], json!({ "name": "body.position", "tolerance": 0.0, "kind": "vec3" }));
    assert_eq!([&fields[2]["kind"], &fields[3]["kind"]], ["colour", "entity"]);
    assert_eq!(fields[7]["list"], json!({ "name": "wheel_spin", "index": 1, "count": 2 }));

    let picture = site.json("frames?time=0&entity=1", "")[0].take();
    assert_eq!(numbers(&picture["rows"][0]), [0.0, 1.0, 2.0, 3.0]);
    let expected = [
        json!([1.0, 2.0, 3.0]),
        json!([1.0, 2.0, 3.0, 4.0]),
        json!([1.0, 0.5, 0.0, 1.0]),
        json!("18446744073709551615"),
        json!(r#"{"Dead":18446744073709551615}"#),
        json!(format!("\"{}…", "é".repeat(999))),
        json!([5.0]),
        json!(null),
    ];
    assert_eq!(picture["details"][0][1], json!(expected.map(|value| json!([value, "recorded"]))));
}

#[test]
fn a_global_track_is_state_and_never_an_entity() {
    let config = format!(
        "{WALKER}
        [tracks.match]
        global = true
        fields = {{ position = {{ kind = 'vec2', tolerance = 0.0001, max_speed = 1 }}, score.kind = 'int' }}"
    );
    // It has a cut at 0.2 s, and then no sample for longer than `max_gap`.
    let file = record(&config, 40, |tick, recorder| {
        if [1, 2, 39].contains(&tick) {
            recorder.record_global("match", &json!({ "position": [100 * tick, 0], "score": tick })).unwrap();
        }
        json!({ "position": [tick, 0, 0] })
    });
    let replay = Replay::from_bytes(file).unwrap();
    let site = Site::of(replay.clone());
    let description = site.json("replay", "");
    let track = &description["tracks"][1];
    assert_eq!(json!([track["global"], track["shape"], description["tolerance"]]), json!([true, "none", 0.005]));

    assert_eq!(site.json("frames?time=0", "")[0]["globals"], json!([]));
    let picture = site.json("frames?time=2000000&entity=0", "")[0].take();
    assert_eq!(picture["rows"], json!([[0, "1", 20.0, 0.0, 0.0]]));
    assert_eq!(json!([picture["total"], picture["gap"], picture["details"]]), json!([1, false, []]));
    assert_eq!(json!([picture["globals"][0][0], picture["globals"][0][1][1]]), json!([1, ["2", "held"]]));

    let survey = site.json("survey?from=0&to=4000000", "");
    assert_eq!(survey["paths"].as_array().unwrap().len(), 1);
    assert_eq!(json!([survey["cuts"], survey["gaps"]]), json!([[], []]));
    assert_eq!(site.json("motion?from=0&to=4000000&track=1&entity=0", ""), json!([]));
    assert!(kineo_viewer::plot(replay, &[0], &"".parse().unwrap()).is_err());
}

#[test]
fn chapters_are_listed_and_a_clip_keeps_its_own() {
    let file = record(WALKER, 31, |tick, recorder| {
        if tick % 20 == 0 {
            recorder.chapter(&format!("Round {}", 1 + tick / 20)).unwrap();
        }
        json!({ "position": [tick, 0, 0] })
    });
    let site = Site::of(Replay::from_bytes(file).unwrap());
    let chapter = |name: &str, start: i64, end: i64| json!({ "name": name, "start": start, "end": end });
    let both = [chapter("Round 1", 0, 2_000_000), chapter("Round 2", 2_000_000, 3_000_000)];
    assert_eq!(site.json("replay", "")["chapters"], json!(both));
    let clip = Site::of(site.clip(2_500_000, 2_800_000));
    assert_eq!(clip.json("replay", "")["chapters"], json!([chapter("Round 2", 2_500_000, 2_800_000)]));
}
