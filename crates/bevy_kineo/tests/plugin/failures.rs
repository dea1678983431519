use std::fmt::Write;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_kineo::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use kineo::{Replay, WriteOptions};
use serde::{Deserialize, Serialize};

use crate::support::*;

fn short_replay() -> Replay {
    let mut app = new_app(KineoPlugin::default());
    app.world_mut().spawn((Recorded, Transform::from_xyz(1.0, 2.0, 3.0), Velocity(Vec3::X)));
    update(&mut app, 10);
    everything(&mut app)
}

/// Returns the errors, and how many ghosts there are after a few frames.
fn play(app: &mut App, playback: Playback) -> (Vec<String>, usize) {
    let playback = app.world_mut().spawn(playback).id();
    let mut found = Vec::new();
    for _ in 0..5 {
        app.update();
        found.extend(errors(app));
    }
    let count = ghosts(app).len();
    app.world_mut().despawn(playback);
    (found, count)
}

fn assert_one_error((errors, ghosts): (Vec<String>, usize), text: &str, expected_ghosts: usize) {
    assert!(errors.len() == 1 && errors[0].contains(text), "{errors:?}");
    assert_eq!(ghosts, expected_ghosts);
}

#[test]
fn what_the_app_does_not_know_is_an_error_and_the_game_goes_on() {
    let mut app = bare_app(KineoPlugin::default());
    assert_one_error(play(&mut app, Playback::new(short_replay())), "component `Velocity` is left out", 1);
    assert_eq!(play(&mut app, Playback::new(short_replay()).ignore_track("Velocity")), (vec![], 1));

    let fish = pack("time,entity,x\n0,1,2\n", "tracks.fish.fields.x.kind = 'int'");
    assert_one_error(play(&mut app, Playback::new(fish.clone())), r#"none of the replay's tracks ["fish"]"#, 0);
    assert_one_error(play(&mut app, Playback::new(fish).map_track("fish", (), 1.0)), "`fish` has no position", 0);

    let mut app = bare_app(KineoPlugin::default());
    app.record_as::<Soldier>("Velocity");
    assert_one_error(play(&mut app, Playback::new(short_replay())), "track `Velocity`, entity", 1);
    assert_one_error(play(&mut app, Playback::new(short_replay()).with_max_ghosts(0)), "`with_max_ghosts` allows 0", 0);
}

#[test]
fn damage_is_reported_and_what_is_left_plays() {
    let bytes = short_replay().write(Vec::new(), &WriteOptions::default()).unwrap();
    let mut app = new_app(KineoPlugin::default());
    let mut reports = 0;
    for place in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[place] ^= 0x55;
        for replay in [flipped, bytes[..place].to_vec()].into_iter().flat_map(Replay::from_bytes) {
            let (errors, ghosts) = play(&mut app, Playback::new(replay));
            assert!(!errors.is_empty() || ghosts == 1, "a silent loss at byte {place}");
            reports += errors.len();
        }
    }
    assert!(reports > bytes.len() / 2, "{reports}");
}

#[test]
fn circles_and_endless_chains_of_parents_have_no_ghosts() {
    let schema =
        "tracks.Transform.fields = { translation.kind = 'vec3', parent = { kind = 'entity', role = 'parent' } }";
    let mut table = "time,entity,translation_x,translation_y,translation_z,parent\n0,0,0,0,0,\n".to_string();
    let chain = (1..5000).map(|id| (id, id - 1));
    for (id, parent) in chain.chain([(6001, 6002), (6002, 6001), (6003, 6003), (6004, 9999)]) {
        writeln!(table, "0,{id},1e300,0,0,{parent}").unwrap();
    }
    assert_eq!(play(&mut new_app(KineoPlugin::default()), Playback::new(pack(&table, schema))), (vec![], 256));
}

mod other {
    #[derive(super::Component, super::Serialize, super::Deserialize)]
    pub(super) struct Velocity(f32);
}

#[test]
fn a_mistake_in_the_set_up_is_one_error() {
    let first_errors = |app: &mut App| play(app, Playback::new(short_replay()));
    let mut clashing = new_app(KineoPlugin::default());
    clashing.record::<Burning>().record::<other::Velocity>();
    clashing.update();
    assert_eq!(errors(&mut clashing), ["two of the recorded types are called `Velocity`; record one with `record_as`"]);

    assert!(recorder(&mut clashing).last(FRAME).unwrap_err().to_string().contains("could not start: two of"));

    for (config, text) in [
        ("recording.windo_seconds = 1", "did you mean `window_seconds`"),
        ("[", "is not TOML"),
        ("tracks.Solider.rate = 30", "no recorded component is called that"),
    ] {
        assert_one_error(first_errors(&mut new_app(KineoPlugin::default().with_config(config))), text, 1);
    }
    let mut waiting = new_app(KineoPlugin::default().without_autostart());
    waiting.update();
    assert!(recorder(&mut waiting).last(FRAME).unwrap_err().to_string().contains("call `Recorder::start`"));
}

#[test]
fn recording_goes_on_if_a_file_cannot_be_started() {
    let mut app = new_app(KineoPlugin::default());
    app.update();
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = recorder(&mut app).start_file(file.path().join("inside-a-file.kineo")).unwrap_err();
    assert!(error.to_string().contains("inside-a-file.kineo") && recorder(&mut app).is_recording(), "{error}");
}
