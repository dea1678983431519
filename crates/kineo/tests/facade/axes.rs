//! Poses in another engine's axes.

use glam::{DQuat, DVec3};
use kineo::{Axes, Axis, Handedness, Player, Pose, Replay, Role, WriteOptions};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{config, replay};

const GODOT: Axes = Axes { up: Axis::Y, forward: Axis::Z, handedness: Handedness::Right };
const GODOT_2D: Axes = Axes { up: Axis::NegativeZ, forward: Axis::X, handedness: Handedness::Right };
const WALKER: &str = "tracks.t.fields = { position.kind = 'vec3', yaw.kind = 'angle', scale.kind = 'vec3' }";
const AXES: [(&str, Axis, DVec3); 6] = [
    ("x", Axis::X, DVec3::X),
    ("y", Axis::Y, DVec3::Y),
    ("z", Axis::Z, DVec3::Z),
    ("-x", Axis::NegativeX, DVec3::NEG_X),
    ("-y", Axis::NegativeY, DVec3::NEG_Y),
    ("-z", Axis::NegativeZ, DVec3::NEG_Z),
];

fn poses(toml: &str, values: &[Value], axes: Axes) -> Vec<Pose> {
    let replay = replay(toml, 1.0, 1, |recorder, _| recorder.record("t", (1..).zip(values)));
    Player::new(replay).poses("t", axes).unwrap().into_iter().map(|entity| entity.value).collect()
}

fn turned(pose: Pose, axis: DVec3) -> DVec3 {
    DQuat::from_array(pose.rotation.unwrap()) * axis
}

#[test]
fn each_engines_walker_stands_and_faces_as_in_the_viewer() {
    let walker = json!({ "position": [1, 2, 3], "yaw": 90, "scale": [4, 5, 6] });
    for (axes, position, facing, scale) in [
        ("up = 'y'", [1.0, 2.0, 3.0], DVec3::NEG_X, [4.0, 5.0, 6.0]),
        ("forward = 'z'", [1.0, 2.0, 3.0], DVec3::X, [4.0, 5.0, 6.0]),
        ("forward = 'z'\ntracks.t.forward = '-z'", [1.0, 2.0, 3.0], DVec3::NEG_X, [4.0, 5.0, 6.0]),
        ("handedness = 'left'", [1.0, 2.0, -3.0], DVec3::X, [4.0, 5.0, 6.0]),
        ("up = 'z'", [1.0, 3.0, -2.0], DVec3::NEG_Z, [5.0, 6.0, 4.0]),
        ("up = 'z'\nhandedness = 'left'", [1.0, 3.0, 2.0], DVec3::Z, [5.0, 6.0, 4.0]),
    ] {
        let pose = poses(&format!("{axes}\n{WALKER}"), std::slice::from_ref(&walker), GODOT)[0];
        assert_eq!((pose.position, pose.scale), (position, Some(scale)), "{axes}");
        assert!(turned(pose, DVec3::Z).abs_diff_eq(facing, 1e-12), "{axes}");
    }
}

#[test]
fn a_flat_replay_stays_the_right_way_up_on_the_screen() {
    for (up, down_the_screen) in [("y", -1.0), ("z", -1.0), ("-y", 1.0)] {
        let toml = format!("up = '{up}'\ntracks.t.fields = {{ position.kind = 'vec2', rotation.kind = 'angle' }}");
        let pose = poses(&toml, &[json!({ "position": [1, 2], "rotation": 90 })], GODOT_2D)[0];
        assert_eq!(pose.position, [1.0, 2.0 * down_the_screen, 0.0], "{up}");
        assert!(turned(pose, DVec3::X).abs_diff_eq(DVec3::Y * down_the_screen, 1e-12), "{up}");
    }
}

#[test]
fn what_is_unknown_is_left_out_and_a_passenger_is_in_the_world() {
    let toml = WALKER.replace("scale.kind = 'vec3'", "parent = { kind = 'entity', role = 'parent' }");
    let values = [
        json!({ "position": [1, 0, 0], "yaw": 0, "parent": null }),
        json!({ "position": [0, 2, 0], "yaw": 0, "parent": 1 }),
        json!({ "position": null, "yaw": 0, "parent": null }),
        json!({ "position": [0, 0, 3], "yaw": null, "parent": null }),
    ];
    let found =
        Vec::from_iter(poses(&toml, &values, GODOT).iter().map(|pose| (pose.position, pose.rotation.is_some())));
    assert_eq!(found, [([1.0, 0.0, 0.0], true), ([1.0, 2.0, 0.0], true), ([0.0, 0.0, 3.0], false)]);
}

#[test]
fn a_vector_with_the_role_other_is_no_position_and_a_track_keeps_its_forward() {
    let toml = "tracks.t = { forward = '-z', fields.velocity = { kind = 'vec3', role = 'other' } }";
    let recorded = replay(toml, 1.0, 1, |recorder, _| recorder.record("t", [(1, json!({ "velocity": [1, 2, 3] }))]));
    let rewritten = Replay::from_bytes(recorded.write(Vec::new(), &WriteOptions::default()).unwrap()).unwrap();
    assert_eq!(rewritten.schema().tracks()[0].forward(), Some(Axis::NegativeZ));
    assert_eq!(rewritten.schema().tracks()[0].field_with_role(Role::Position), None);
    assert_eq!(config(WALKER).schema().tracks()[0].forward(), None);

    let error = Player::new(rewritten).poses("t", GODOT).unwrap_err();
    assert_eq!(error.to_string(), "track `t` has no position; give it a `vec2` or `vec3` field");
}

fn any_axes() -> impl Strategy<Value = (usize, usize, bool)> {
    (0..AXES.len(), 0..AXES.len(), any::<bool>())
        .prop_filter("forward is not up", |(up, forward, _)| up % 3 != forward % 3)
}

proptest! {
    /// Entities 2 and 3 stand one unit before entity 1's nose, and one above its head.
    #[test]
    fn what_is_ahead_and_above_stays_so_between_any_axes(
        (up, forward, is_left) in any_axes(),
        (our_up, our_forward, are_we_left) in any_axes(),
        turn in prop::array::uniform3(-3.0..3.0_f64),
    ) {
        let rotation = DQuat::from_scaled_axis(turn.into());
        let toml = format!(
            "up = '{}'\nforward = '{}'\nhandedness = '{}'\n\
             tracks.t.fields = {{ position.kind = 'vec3', rotation.kind = 'rotation' }}",
            AXES[up].0,
            AXES[forward].0,
            if is_left { "left" } else { "right" },
        );
        let places = [DVec3::ZERO, AXES[forward].2, AXES[up].2];
        let values = places.map(|place| json!({ "position": rotation * place, "rotation": rotation }));
        let handedness = if are_we_left { Handedness::Left } else { Handedness::Right };
        let poses = poses(&toml, &values, Axes { up: AXES[our_up].1, forward: AXES[our_forward].1, handedness });

        prop_assert!(turned(poses[0], AXES[our_forward].2).abs_diff_eq(poses[1].position.into(), 1e-9));
        prop_assert!(turned(poses[0], AXES[our_up].2).abs_diff_eq(poses[2].position.into(), 1e-9));
    }
}
