use std::collections::HashSet;

use bevy_kineo::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use kineo::Replay;

use crate::support::*;

#[test]
fn another_engines_trace_stands_up_and_faces_the_way_it_did() {
    let schema = "up = 'z'\ntracks.walkers.fields = { position.kind = 'vec3', yaw.kind = 'angle' }";
    let replay = pack("time,entity,position_x,position_y,position_z,yaw\n0,7,100,200,300,180\n", schema);
    let solid = (KineoPlugin::default(), Vec3::new(1.0, 3.0, -2.0), Vec3::NEG_Z);
    let flat = (KineoPlugin::default().in_2d(), Vec3::new(1.0, 2.0, 3.0), Vec3::Y);
    for (plugin, position, nose) in [solid, flat] {
        let mut app = bare_app(plugin);
        app.world_mut().spawn(Playback::new(replay.clone()).map_track("walkers", Burning, 0.01));
        app.update();
        let [(7, ghost)] = ghosts(&mut app)[..] else { panic!("there is one ghost") };
        let transform: &Transform = app.world().get(ghost).unwrap();
        assert!(transform.translation.abs_diff_eq(position, 1e-6), "{transform:?}");
        assert!((transform.rotation * nose).abs_diff_eq(Vec3::NEG_X, 1e-6), "{transform:?}");
        assert!(app.world().get::<Burning>(ghost).is_some());
    }
}

#[test]
fn each_packed_trace_plays() {
    let files = Vec::from_iter(given("KINEO_TRACES").read_dir().unwrap().map(|file| file.unwrap().path()));
    assert!(!files.is_empty());
    for file in files {
        let replay = Replay::open(&file).unwrap();
        let track = replay.schema().tracks()[0].name().to_string();
        let speed = replay.duration().div_duration_f64(FRAME * 50);
        let mut app = bare_app(KineoPlugin::default());
        app.world_mut().spawn(Playback::new(replay).map_track(track, (), 1.0).with_speed(speed));
        let mut places = HashSet::new();
        for _ in 0..50 {
            app.update();
            let world = app.world_mut();
            places.extend(world.query::<&Transform>().iter(world).map(|ghost| ghost.translation.to_string()));
            assert_eq!(errors(&mut app), [""; 0]);
        }
        assert!(places.len() > 25, "{}", file.display());
    }
}

/// The xtask opens these in the viewer.
#[test]
fn files_for_the_viewer_are_written() {
    let facing_east = Transform::from_xyz(0.0, 5.0, 0.0).looking_to(Vec3::X, Vec3::Y);
    let facing_up_the_screen = Transform::from_xyz(0.0, 5.0, 0.0);
    for (name, plugin, transform) in [
        ("facing-3d.kineo", KineoPlugin::default(), facing_east),
        ("facing-2d.kineo", KineoPlugin::default().in_2d(), facing_up_the_screen),
    ] {
        let mut app = new_app(plugin);
        recorder(&mut app).start_file(given("KINEO_OUT").join(name)).unwrap();
        app.world_mut().spawn((Recorded, transform, Velocity(Vec3::ONE)));
        update(&mut app, 3);
        recorder(&mut app).stop().unwrap();
        assert_eq!(errors(&mut app), [""; 0]);
    }
}
