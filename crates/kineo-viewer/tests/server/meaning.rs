//! Roles and axes: as guessed, as configured, and as a visitor chooses.

use serde_json::{Value, json};

use crate::{Site, encoded, numbers, record};

fn row(site: &Site, display: Value) -> Value {
    site.json(&format!("frames?time=0&display={}", encoded(display)), "")[0]["rows"][0].clone()
}

#[test]
fn a_config_or_a_visitor_turns_the_axes_and_silence_leaves_them() {
    let fields = "up = 'z'\ntracks.a.fields = { position.kind = 'vec3', yaw.kind = 'angle' }";
    let file = record(fields, 1, |_, _| json!({ "position": [1, 2, 3], "yaw": 0 }));
    for (config, display, expected) in [
        ("viewer.trail_seconds = 1", json!({}), [1.0, 3.0, -2.0, 1.0, 0.0, 0.0]),
        ("up = 'y'", json!({}), [1.0, 2.0, 3.0, 0.0, 0.0, -1.0]),
        ("up = 'y'\nforward = 'z'", json!({}), [1.0, 2.0, 3.0, 0.0, 0.0, 1.0]),
        ("handedness = 'left'", json!({}), [1.0, 3.0, 2.0, 1.0, 0.0, 0.0]),
        ("up = 'y'", json!({ "up": "z", "forward": "-y" }), [1.0, 3.0, -2.0, 0.0, 0.0, 1.0]),
    ] {
        assert_eq!(numbers(&row(&Site::configured(file.clone(), config), display))[1..7], expected, "{config}");
    }
}

#[test]
fn roles_are_guessed_from_names_and_a_visitor_can_change_them() {
    let fields = "[tracks.a.fields]
        velocity.kind = 'vec3'
        pos.kind = 'vec3'
        teamId.kind = 'int'
        squad.kind = 'text'
        'health.current'.kind = 'float'
        'health.max'.kind = 'float'";
    let values = json!({ "velocity": [9, 9, 9], "pos": [1, 2, 3], "teamId": 2, "squad": "A", "health": { "current": 5, "max": 8 } });
    let site = Site::configured(record(fields, 1, |_, _| values.clone()), "");
    assert_eq!(
        row(&site, json!({})),
        json!([0, "1", 1.0, 2.0, 3.0, { "team": "2", "health": 5.0, "max_health": 8.0 }])
    );

    // A field of the wrong kind, or one that is not there, changes nothing.
    let roles = json!({ "a": { "position": "velocity", "team": "squad", "health": "", "max_health": "squad" }, "b": { "team": "x" } });
    assert_eq!(
        row(&site, json!({ "roles": roles })),
        json!([0, "1", 9.0, 9.0, 9.0, { "team": "A", "max_health": 8.0 }])
    );
    assert_eq!(site.call(&format!("GET /api/replay?display={}", encoded(json!({ "up": "w" }))), "", "").0, 400);
}

#[test]
fn a_rig_is_posed_bone_by_bone_and_turned_with_its_entity() {
    let config = "up = 'z'
        [tracks.a.fields]
        position.kind = 'vec3'
        yaw.kind = 'angle'
        bones = { kind = 'rotation', count = 3, rig = 'arm' }
        [rigs.arm]
        parents = [2, -1, 1]
        offsets = [[0, 0, 1], [0, 0, 1], [0, 0, 1]]";
    // The middle bone bends about y, from up to x. The entity then turns x to y, which is -z in the view.
    let (none, half) = ([0.0, 0.0, 0.0, 1.0], 0.5_f64.sqrt());
    let file = record(
        config,
        1,
        |_, _| json!({ "position": [5, 0, 0], "yaw": 90, "bones": [none, none, [0.0, half, 0.0, half]] }),
    );
    let site = Site::configured(file, "");
    let joints = row(&site, json!({}))[11]["joints"].as_array().unwrap().iter().map(numbers).collect::<Vec<_>>();
    assert_eq!(joints, [[0.0, 2.0, -1.0], [0.0, 1.0, 0.0], [0.0, 2.0, 0.0]]);
    let track = &site.json("replay", "")["tracks"][0];
    assert_eq!([&track["shape"], &track["head"], &track["height"]], [&json!("rig"), &json!(0), &json!(3.0)]);
}

#[test]
fn aim_is_the_yaw_or_the_rotation_as_their_names_say() {
    let (ahead, left, raised) = ([0.0, 0.0, -1.0], [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]);
    for (rotation, angle, expected, aim) in [
        ("rotation", "yaw", ahead, 1),
        ("quaternion", "heading", ahead, 1),
        ("quaternion", "yaw", left, 2),
        ("rotation", "view_yaw", left, 2),
        ("rotation", "pitch", raised, 1),
    ] {
        let fields =
            format!("[tracks.a.fields]\nposition.kind = 'vec3'\n{rotation}.kind = 'rotation'\n{angle}.kind = 'angle'");
        let site = Site::configured(
            record(&fields, 1, |_, _| json!({ "position": [0, 0, 0], rotation: [0, 0, 0, 1], angle: 90 })),
            "",
        );
        assert_eq!(numbers(&row(&site, json!({})))[4..7], expected, "{rotation}, {angle}");
        assert_eq!(site.json("replay", "")["tracks"][0]["aim"], aim);
    }
}
