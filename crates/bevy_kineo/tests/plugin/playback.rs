use std::collections::HashMap;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_kineo::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_time::{Time, Virtual};
use bevy_transform::prelude::*;
use kineo::{Replay, Role};

use crate::support::*;

const FRAMES: u32 = 120;
const TELEPORT: u32 = 50;
/// What an `f32` adds to a tolerance.
const ROUNDING: f32 = 1e-4;

/// Bodies fall, spin and bounce.
fn physics(time: Res<Time>, mut bodies: Query<(&mut Transform, &mut Velocity)>) {
    for (mut transform, mut velocity) in &mut bodies {
        velocity.0.y -= 9.8 * time.delta_secs();
        transform.translation += velocity.0 * time.delta_secs();
        transform.rotate(Quat::from_scaled_axis(velocity.0 * time.delta_secs()));
        if transform.translation.y < 0.0 {
            velocity.0.y = velocity.0.y.abs() * 0.8;
        }
    }
}

#[derive(Debug)]
struct State {
    local: Transform,
    global: Transform,
    has_parent: bool,
    velocity: Option<Velocity>,
    soldier: Option<Soldier>,
    is_burning: bool,
    tint: Option<Tint>,
}

type History = Vec<(std::time::Duration, HashMap<Entity, State>)>;

fn snapshot(world: &mut World) -> HashMap<Entity, State> {
    let entities = Vec::from_iter(world.query_filtered::<Entity, With<Recorded>>().iter(world));
    let state = |entity: EntityRef<'_>| State {
        local: *entity.get().unwrap(),
        global: entity.get::<GlobalTransform>().unwrap().compute_transform(),
        has_parent: entity.contains::<ChildOf>(),
        velocity: entity.get().cloned(),
        soldier: entity.get().cloned(),
        is_burning: entity.contains::<Burning>(),
        tint: entity.get().cloned(),
    };
    entities.into_iter().map(|entity| (entity, state(world.entity(entity)))).collect()
}

fn body(height: f32) -> impl Bundle {
    (Recorded, Transform::from_xyz(0.0, height, 0.0), Velocity(Vec3::new(2.0, 0.0, height)))
}

/// Plays a match with bodies, a skeleton, spawns, a teleport, reparenting and messages. Returns the soldier too.
fn play_match(app: &mut App) -> (History, Entity) {
    let world = app.world_mut();
    let arena = world.spawn(Transform::from_xyz(30.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(1.0))).id();
    let mut crates = Vec::from_iter([1.0, 2.0, 3.0].map(|height| world.spawn(body(height)).id()));
    world.entity_mut(crates[2]).insert(ChildOf(arena));
    let squad = vec![crates[1], arena];
    let soldier = Soldier { health: 100, name: "Zoë".into(), target: Some(crates[0]), squad };
    let soldier = world.spawn((body(0.5), soldier, Tint::Red)).id();
    let mut bones = vec![soldier];
    for _ in 0..2 {
        bones.push(world.spawn((Recorded, Transform::from_xyz(0.0, 0.4, 0.0), ChildOf(bones[bones.len() - 1]))).id());
    }

    let mut history = Vec::new();
    for frame in 0..FRAMES {
        let world = app.world_mut();
        world.get_mut::<Soldier>(soldier).unwrap().health = 100 - frame as i32 / 7;
        for &bone in &bones[1..] {
            world.get_mut::<Transform>(bone).unwrap().rotation = Quat::from_rotation_x(frame as f32 / 9.0);
        }
        match frame {
            10 => _ = world.entity_mut(soldier).insert((Burning, Tint::Blue)),
            20 => crates.push(world.spawn(body(4.0)).id()),
            30 => _ = world.entity_mut(soldier).remove::<(Burning, Tint)>(),
            TELEPORT => {
                world.get_mut::<Transform>(soldier).unwrap().translation.z += 0.3;
                world.resource_mut::<Recorder>().cut(soldier);
            }
            60 => _ = world.entity_mut(bones[2]).insert(ChildOf(crates[1])),
            70 => {
                world.entity_mut(bones[2]).remove::<ChildOf>().get_mut::<Transform>().unwrap().scale = Vec3::splat(2.0);
                world.write_message(Kill { victim: crates[1], killer: soldier, weapon: "axe".into() });
                world.despawn(crates[1]);
            }
            80 => _ = world.write_message_batch([Round::Won { team: 2 }, Round::Started]),
            _ => {}
        }
        app.update();
        history.push((app.world().resource::<Time>().elapsed(), snapshot(app.world_mut())));
    }
    app.update();
    (history, soldier)
}

fn assert_near(found: Transform, expected: Transform, metres: f32, degrees: f32, place: &str) {
    let between = found.rotation.inverse() * expected.rotation;
    let angle = 2.0 * between.xyz().length().atan2(between.w.abs()).to_degrees();
    let is_near = found.translation.abs_diff_eq(expected.translation, metres + ROUNDING)
        && angle <= degrees + ROUNDING
        && found.scale.abs_diff_eq(expected.scale, 0.001 + ROUNDING);
    assert!(is_near, "{place}: {found:?} is not {expected:?}");
}

fn assert_shows(app: &mut App, states: &HashMap<Entity, State>, place: &str) {
    let ghosts: HashMap<_, _> = ghosts(app).into_iter().collect();
    assert_eq!(ghosts.len(), states.len(), "{place}");
    let ghost_of = |original: Entity| ghosts.get(&original.to_bits()).copied().unwrap_or(Entity::PLACEHOLDER);
    for (&original, state) in states {
        let ghost = app.world().entity(ghost_of(original));
        let global = ghost.get::<GlobalTransform>().unwrap().compute_transform();
        if ghost.contains::<ChildOf>() {
            assert!(state.has_parent, "{place}");
            assert_near(*ghost.get().unwrap(), state.local, 0.01, 0.5, place);
            // In the world, a child's error adds those of its two ancestors.
            assert_near(global, state.global, 0.06, 1.5, place);
        } else {
            assert_near(global, state.global, 0.01, 0.5, place);
        }

        let velocity = ghost.get::<Replayed<Velocity>>().map(|velocity| velocity.0.0);
        assert_eq!(velocity.is_some(), state.velocity.is_some(), "{place}");
        assert!(velocity.zip(state.velocity.clone()).is_none_or(|(a, b)| a.abs_diff_eq(b.0, 0.01 + ROUNDING)));
        let soldier = state.soldier.clone().map(|soldier| Soldier {
            target: soldier.target.map(ghost_of),
            squad: soldier.squad.iter().copied().map(ghost_of).collect(),
            ..soldier
        });
        assert_eq!(ghost.get::<Replayed<Soldier>>().map(|replayed| &replayed.0), soldier.as_ref(), "{place}");
        assert_eq!(ghost.contains::<Replayed<Burning>>(), state.is_burning, "{place}");
        assert_eq!(ghost.get::<Tint>(), state.tint.as_ref(), "{place}");
    }
}

fn seek(app: &mut App, playback: Entity, time: std::time::Duration) {
    app.world_mut().get_mut::<Playback>(playback).unwrap().player_mut().unwrap().seek(time);
    app.update();
}

#[test]
fn every_ghost_is_within_tolerance_at_every_tick_on_either_clock() {
    for is_fixed in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("match.kineo");
        let plugin = KineoPlugin::default();
        let mut app = new_app(if is_fixed { plugin.on_fixed_timestep() } else { plugin });
        app.add_systems(FixedUpdate, physics);
        recorder(&mut app).start_file(&file).unwrap();
        let (mut history, soldier) = play_match(&mut app);
        // No fixed update runs in an app's first frame.
        history.drain(..usize::from(is_fixed));
        let window = everything(&mut app);
        app.world_mut().write_message(AppExit::Success);
        app.update();

        for replay in [window, Replay::open(&file).unwrap()] {
            let playback = app.world_mut().spawn(Playback::new(replay).with_speed(0.0)).id();
            for frame in (0..history.len()).chain([100, 3, 65, 15, 65, 0]) {
                seek(&mut app, playback, history[frame].0);
                assert_shows(&mut app, &history[frame].1, &format!("frame {frame}"));
            }
            let (time, before_teleport) = &history[TELEPORT as usize - 1 - usize::from(is_fixed)];
            seek(&mut app, playback, *time + FRAME / 2);
            let ghost = ghost_of(&mut app, soldier);
            assert_near(*app.world().get(ghost).unwrap(), before_teleport[&soldier].global, 0.01, 0.5, "teleport");

            app.world_mut().despawn(playback);
            assert_eq!((ghosts(&mut app), errors(&mut app)), (vec![], vec![]));
        }
    }
}

#[test]
fn messages_come_once_and_refer_to_ghosts() {
    let mut app = new_app(KineoPlugin::default());
    let (_, soldier) = play_match(&mut app);
    let replay = everything(&mut app);
    let kill = replay.events().next().unwrap().unwrap();
    assert_eq!((kill.kind(), kill.entities()[1]), ("Kill", soldier.to_bits()));

    let playback = app.world_mut().spawn(Playback::new(replay).with_speed(3.0)).id();
    let (mut kills, mut rounds) = (0, Vec::new());
    for _ in 0..FRAMES {
        app.update();
        for replayed in drain::<ReplayedMessage<Kill>>(&mut app) {
            assert_eq!((replayed.playback, replayed.message.killer), (playback, ghost_of(&mut app, soldier)));
            assert!(app.world().get::<Replayed<Velocity>>(replayed.message.victim).is_some());
            kills += 1;
        }
        rounds.extend(drain::<ReplayedMessage<Round>>(&mut app).into_iter().map(|replayed| replayed.message));
        assert_eq!(drain::<Kill>(&mut app), []);
    }
    assert_eq!((kills, rounds), (1, vec![Round::Won { team: 2 }, Round::Started]));
}

#[test]
fn the_live_world_is_undisturbed() {
    let mut apps = [(); 2].map(|()| new_app(KineoPlugin::default()));
    for app in &mut apps {
        play_match(app.add_systems(Update, physics));
    }
    let replay = everything(&mut apps[0]);
    apps[0].world_mut().spawn(Playback::new(replay).looping());
    for _ in 0..2 * FRAMES {
        let [haunted, quiet] = apps.each_mut().map(|app| {
            app.update();
            let world = app.world_mut();
            let mut bodies = world.query_filtered::<(Entity, &Transform), With<Velocity>>();
            let moved: HashMap<_, _> = bodies.iter(world).map(|(body, &transform)| (body, transform)).collect();
            (moved, snapshot(world).len())
        });
        assert_eq!(haunted, quiet);
        assert!(ghosts(&mut apps[0]).len() >= 6);
    }
}

#[test]
fn only_the_transform_has_a_pose_and_the_game_may_override_any_key() {
    let plugin = KineoPlugin::default().with_config("tracks.Transform.rate = 8");
    let mut app = new_app(plugin.with_config("tracks.Velocity.fields.value.tolerance = 0.5"));
    play_match(&mut app);
    let replay = everything(&mut app);
    let has_position = |track: &&kineo::Track| track.field_with_role(Role::Position).is_some();
    let placed = Vec::from_iter(replay.schema().tracks().iter().filter(has_position));
    assert_eq!((placed.len(), placed[0].name(), placed[0].rate()), (1, "Transform", Some(8.0)));
    assert_eq!(replay.schema().track("Velocity").unwrap().fields()[0].tolerance(), 0.5);
}

#[derive(Resource, Default)]
struct Count(u32);

#[test]
fn a_playback_ends_once_and_takes_its_ghosts_with_it() {
    let mut app = new_app(KineoPlugin::default());
    app.init_resource::<Count>().add_observer(|_: On<PlaybackEnded>, mut count: ResMut<Count>| count.0 += 1);
    play_match(&mut app);
    let replay = everything(&mut app);
    let state = |app: &mut App| (app.world().resource::<Count>().0, ghosts(app).len());

    let playback = app.world_mut().spawn(Playback::new(replay.clone()).with_speed(10.0)).id();
    update(&mut app, 30);
    assert_eq!(state(&mut app), (1, 6));

    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    let again = Playback::new(replay).with_speed(10.0).in_real_time().despawn_at_end();
    app.world_mut().entity_mut(playback).insert(again);
    update(&mut app, 4);
    assert_eq!(state(&mut app), (1, 7));
    update(&mut app, 30);
    assert_eq!(state(&mut app), (2, 0));
    assert!(app.world().get_entity(playback).is_err());
}

#[test]
fn observers_may_despawn_ghosts_or_the_playback() {
    for despawns_playback in [false, true] {
        let mut app = new_app(KineoPlugin::default());
        play_match(&mut app);
        app.add_observer(move |add: On<Add, Transform>, ghosts: Query<&Ghost>, mut commands: Commands| {
            let doomed = if despawns_playback { ghosts.get(add.entity).unwrap().playback } else { add.entity };
            commands.entity(doomed).try_despawn();
        });
        let replay = everything(&mut app);
        app.world_mut().spawn(Playback::new(replay));
        update(&mut app, 100);
        assert_eq!((ghosts(&mut app), errors(&mut app)), (vec![], vec![]));
    }
}

#[derive(Message, serde::Serialize, serde::Deserialize, Debug, PartialEq)]
enum Game {
    Started,
    Won(u32),
}

#[derive(Component, serde::Serialize, serde::Deserialize, Debug, PartialEq)]
struct Aim(bevy_math::Dir3);

#[test]
fn a_paused_game_gets_its_killcam_with_whole_ghosts_and_messages_that_share_names() {
    let mut app = new_app(KineoPlugin::default());
    app.record_message::<Game>().record::<Aim>().init_resource::<Count>();
    let aim = || Aim(bevy_math::Dir3::from_xyz(1.0, 2.0, 3.0).unwrap());
    app.add_observer(
        move |spawn: On<GhostSpawned>, ghosts: Query<(&Replayed<Aim>, &Tint)>, mut seen: ResMut<Count>| {
            assert_eq!(ghosts.get(spawn.entity).unwrap().0.0, aim());
            seen.0 += 1;
        },
    );
    app.world_mut().spawn((Recorded, aim(), Tint::Red));
    update(&mut app, 10);
    app.world_mut().write_message_batch([Game::Started, Game::Won(2)]);
    app.world_mut().write_message(Round::Started);
    let clip = recorder(&mut app).clip(FRAME * 5, FRAME * 500).unwrap();
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    app.world_mut().spawn(Playback::of_clip(clip).in_real_time());

    let (mut games, mut rounds) = (Vec::new(), Vec::new());
    for _ in 0..10 {
        app.update();
        games.extend(drain::<ReplayedMessage<Game>>(&mut app).into_iter().map(|replayed| replayed.message));
        rounds.extend(drain::<ReplayedMessage<Round>>(&mut app).into_iter().map(|replayed| replayed.message));
        assert_eq!(errors(&mut app), [""; 0]);
    }
    assert_eq!((games, rounds), (vec![Game::Started, Game::Won(2)], vec![Round::Started]));
    assert_eq!(app.world().resource::<Count>().0, 1);
}
