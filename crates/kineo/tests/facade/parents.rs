//! A child's pose, as local and in the world.

use glam::{DQuat, DVec3};
use kineo::{Player, Replay, Space, Value};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::support::*;

const BODIES: &str = r#"
    [tracks.t]
    rate = 5
    [tracks.t.fields]
    position = { kind = "vec3", max_speed = 50 }
    rotation = { kind = "rotation" }
    size = { kind = "float", role = "scale" }
    parent = { kind = "entity", role = "parent" }
"#;

#[derive(Serialize, Deserialize, Clone, Copy)]
struct Body {
    position: DVec3,
    rotation: DQuat,
    size: f64,
    parent: Option<u64>,
}

fn body(position: DVec3, parent: Option<u64>) -> Body {
    Body { position, rotation: DQuat::IDENTITY, size: 1.0, parent }
}

fn player_in(space: Space, replay: &Replay, time: f64) -> Player {
    let mut player = Player::new(replay.clone());
    player.set_space(space);
    player.seek(time);
    player
}

fn body_at(space: Space, replay: &Replay, id: u64, time: f64) -> Body {
    player_in(space, replay, time).entity("t", id).unwrap().unwrap().value
}

#[test]
fn a_chain_of_parents_is_composed_after_interpolating() {
    let replay = replay(BODIES, 60.0, 120, |recorder, tick| {
        let angle = f64::from(tick) / 20.0;
        let ship = Body { rotation: DQuat::from_rotation_y(angle), size: 2.0, ..body(DVec3::X * angle, None) };
        let turret = Body { rotation: DQuat::from_rotation_z(angle / 2.0), ..body(DVec3::Z * 10.0, Some(9)) };
        recorder.record("t", [(1, body(DVec3::Y, Some(5))), (5, turret), (9, ship)])
    });
    for time in (0..180).map(|step| f64::from(step) / 100.0) {
        let [gunner, turret, ship] = [1, 5, 9].map(|id| body_at(Space::Local, &replay, id, time));
        let on_ship = turret.position + turret.rotation * gunner.position;
        let shown = body_at(Space::World, &replay, 1, time);
        assert_eq!((gunner.position, shown.size, shown.parent), (DVec3::Y, 2.0, Some(5)));
        assert!(shown.position.distance(ship.position + ship.rotation * on_ship * 2.0) < 1e-6);
        assert!(shown.rotation.angle_between(ship.rotation * turret.rotation) < 1e-4);
    }
}

#[test]
fn boarding_and_leaving_are_neither_a_glide_nor_a_jump() {
    // The walker goes at the train's speed, and so follows one straight line whether on board or not.
    let place = |time: f64| DVec3::new(1000.0 + 3.0 * time, 0.0, 1.0);
    let replay = replay(BODIES, 60.0, 180, |recorder, tick| {
        let place = place(f64::from(tick) / 60.0);
        let walker = if (50..113).contains(&tick) { body(DVec3::Z, Some(2)) } else { body(place, None) };
        recorder.record("t", [(1, walker), (2, body(place - DVec3::Z, None))])
    });
    let one_tick = 3.0 / 60.0 + 1e-4;
    for time in (0..2700).map(|step| f64::from(step) / 1000.0) {
        let shown = body_at(Space::World, &replay, 1, time).position;
        assert!(shown.distance(place(time)) <= one_tick, "{shown} at {time}");
    }
    assert!(replay.cuts("t").unwrap().is_empty());
}

#[test]
fn a_pose_is_unknown_in_the_world_if_its_parent_is_missing_or_in_a_circle() {
    let replay = replay(BODIES, 1.0, 1, |recorder, _| {
        let parents = [(1, 404), (2, 2), (3, 4), (4, 3), (5, 3)];
        recorder.record("t", parents.map(|(id, parent)| (id, body(DVec3::ONE, Some(parent)))))?;
        recorder.record("t", [(6, body(DVec3::ONE, None))])
    });
    let mut player = player_in(Space::World, &replay, 0.0);
    let frame = player.frame("t").unwrap();
    let known: Vec<_> = frame.samples().filter(|it| it.get("position") != Some(Value::Unknown)).collect();
    assert_eq!((frame.space(), known.len(), known[0].id()), (Space::World, 1, 6));
    assert_eq!(player.entities::<Body>("t").unwrap().len(), 1);
    assert_eq!(player_in(Space::Local, &replay, 0.0).entities::<Body>("t").unwrap().len(), 6);
}

#[test]
fn a_flat_game_turns_by_its_angle() {
    let toml = "[tracks.t.fields]\nposition.kind = 'vec2'\nrotation.kind = 'angle'\n\
                parent = { kind = 'entity', role = 'parent' }";
    let replay = replay(toml, 1.0, 1, |recorder, _| {
        let child = json!({ "position": [2, 0], "rotation": 10, "parent": 2 });
        recorder.record("t", [(1, child), (2, json!({ "position": [5, 5], "rotation": 90, "parent": null }))])
    });
    let frame = player_in(Space::World, &replay, 0.0).frame("t").unwrap();
    let sample = frame.sample(1).unwrap();
    let shown = [sample.get("position").unwrap().numbers(), sample.get("rotation").unwrap().numbers()].concat();
    assert!(shown.iter().zip([5.0, 7.0, 100.0]).all(|(shown, right)| (shown - right).abs() < 1e-9), "{shown:?}");
}

#[test]
fn the_rotation_of_a_part_is_not_taken_for_that_of_the_entity() {
    let toml = r#"
        [tracks.t.fields]
        "turret.position".kind = "vec3"
        "turret.rotation".kind = "rotation"
        position.kind = "vec3"
        heading = { kind = "angle", role = "yaw" }
        parent = { kind = "entity", role = "parent" }
    "#;
    let thing = |x: f64, parent: Option<u64>| {
        let turret = json!({ "position": [0, 5, 0], "rotation": [0, 1, 0, 0] });
        json!({ "turret": turret, "position": [x, 0, 0], "heading": 0, "parent": parent })
    };
    let replay =
        replay(toml, 1.0, 1, |recorder, _| recorder.record("t", [(1, thing(1.0, Some(2))), (2, thing(100.0, None))]));
    let frame = player_in(Space::World, &replay, 0.0).frame("t").unwrap();
    assert_eq!(frame.sample(1).unwrap().get("position"), Some(Value::Vec3([101.0, 0.0, 0.0])));
}
