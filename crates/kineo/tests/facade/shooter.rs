//! The shooter of the examples, recorded as it records itself.

#[path = "../../examples/shooter/replays.rs"]
mod replays;
#[path = "../../examples/shooter/state.rs"]
mod state;
#[path = "../../examples/shooter/world.rs"]
mod world;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use glam::{Quat, Vec3};
use kineo::{Config, Player, Recorder, Replay, Space, Time, WriteOptions};
use state::{Character, EntityId, Flags, GameEvent, Match, Projectile, Transform, Vehicle};
use world::{HZ, World};

use crate::support::{holds, recorded_frames, seconds};

const MATCH_SECONDS: u32 = 45;
const RIDER: u64 = 1;
const JEEP: u64 = 100;
/// A centimetre on each axis, and the rounding of an `f32`.
const POSITION_ERROR: f32 = 0.01001;
const ROTATION_DEGREES: f32 = 0.501;

/// The true state at one tick.
struct Truth {
    time: Time,
    characters: Vec<(EntityId, Character)>,
    jeep: Vehicle,
    projectiles: Vec<(EntityId, Projectile)>,
    state: Match,
    events: Vec<GameEvent>,
}

struct Recording {
    truth: Vec<Truth>,
    killcam: Replay,
    file: Replay,
}

fn record(config: &Config, length: u32) -> Recording {
    let (mut world, mut truth) = (World::new(), Vec::new());
    let mut recorder = Recorder::new(Vec::new(), config).unwrap();
    recorder.label(JEEP, "Warthog", None);
    for (id, _) in &world.characters {
        recorder.label(id.0, &format!("Bot {}", id.0), Some(&format!("account-of-bot-{}", id.0)));
    }
    recorder.attach("roster.txt", "Bot 1, Bot 2").unwrap();
    while world.tick < length * HZ {
        world.step();
        replays::record(&mut recorder, &world).unwrap();
        truth.push(Truth {
            time: world.now().into(),
            characters: world.characters.clone(),
            jeep: world.jeep.1.clone(),
            projectiles: world.projectiles.clone(),
            state: world.state.clone(),
            events: world.events.clone(),
        });
    }
    assert_eq!(recorder.unknown_values(), 0);
    let killcam = recorder.last(seconds(8.0)).unwrap();
    Recording { truth, killcam, file: Replay::from_bytes(recorder.finish().unwrap()).unwrap() }
}

static MATCH: LazyLock<Recording> = LazyLock::new(|| record(&replays::CONFIG.parse().unwrap(), MATCH_SECONDS));

#[track_caller]
fn assert_near(shown: Vec3, truth: Vec3, error: f32) {
    assert!(shown.abs_diff_eq(truth, error), "{shown} is not {truth}");
}

#[track_caller]
fn assert_same_rotation(shown: Quat, truth: Quat) {
    let degrees = shown.as_dquat().normalize().angle_between(truth.as_dquat().normalize()).to_degrees();
    assert!(degrees <= ROTATION_DEGREES.into(), "{shown} is {degrees} degrees from {truth}");
}

#[track_caller]
fn assert_same_transform(shown: &Transform, truth: &Transform) {
    assert_near(shown.translation, truth.translation, POSITION_ERROR);
    assert_near(shown.scale, truth.scale, 0.001);
    assert_same_rotation(shown.rotation, truth.rotation);
}

fn assert_same_character(shown: &Character, truth: &Character) {
    assert_same_transform(&shown.transform, &truth.transform);
    for (shown, truth) in shown.skeleton.iter().zip(truth.skeleton) {
        assert_same_rotation(*shown, truth);
    }
    let exact = |it: &Character| (it.parent, it.state, it.target, it.inventory.clone(), it.flags, it.team);
    assert_eq!(exact(shown), exact(truth));
    let health = |it: &Character| Vec3::new(it.health.current, it.health.max, 0.0);
    assert_near(health(shown), health(truth), 0.5);
    let colour = |it: &Character| glam::Vec4::new(it.colour.r, it.colour.g, it.colour.b, it.colour.a);
    assert!(colour(shown).abs_diff_eq(colour(truth), 0.00101));
}

fn assert_same_event(shown: &GameEvent, truth: &GameEvent) {
    let split = |event: &GameEvent| {
        let mut event = event.clone();
        let place = match &mut event {
            GameEvent::Kill { at, .. } | GameEvent::Explosion { at, .. } => std::mem::take(at),
            _ => Vec3::ZERO,
        };
        (place, format!("{event:?}"))
    };
    assert_near(split(shown).0, split(truth).0, POSITION_ERROR);
    assert_eq!(split(shown).1, split(truth).1);
}

/// Compares every sample and event of the replay with the truth, in the game's own types.
fn assert_true(replay: &Replay, truth: &[Truth]) {
    let truth_at = |time| &truth[truth.binary_search_by_key(&time, |truth| truth.time).unwrap()];
    for frame in recorded_frames(replay, "characters") {
        let truth = &truth_at(frame.time()).characters;
        assert_eq!(frame.samples().len(), truth.len());
        for (sample, (_, truth)) in frame.samples().zip(truth) {
            assert_same_character(&sample.deserialize().unwrap(), truth);
        }
    }
    for frame in recorded_frames(replay, "vehicles") {
        let jeep: Vehicle = frame.sample(JEEP).unwrap().deserialize().unwrap();
        assert_same_transform(&jeep.transform, &truth_at(frame.time()).jeep.transform);
    }
    for frame in recorded_frames(replay, "projectiles") {
        for (id, truth) in &truth_at(frame.time()).projectiles {
            let shown: Projectile = frame.sample(id.0).unwrap().deserialize().unwrap();
            assert_near(shown.position, truth.position, POSITION_ERROR);
            assert_near(shown.velocity, truth.velocity, 0.1001);
            assert_eq!((shown.owner, shown.victim), (truth.owner, truth.victim));
        }
    }
    let mut player = Player::new(replay.clone());
    for frame in recorded_frames(replay, "match") {
        player.seek(frame.time());
        let (shown, truth) = (player.global::<Match>("match").unwrap().unwrap(), &truth_at(frame.time()).state);
        assert_eq!((shown.score, shown.round), (truth.score, truth.round));
        assert!((shown.timer - truth.timer).abs() <= POSITION_ERROR);
    }

    let ticks = truth.iter().filter(|truth| (replay.start()..=replay.end()).contains(&truth.time));
    let expected: Vec<_> = ticks.flat_map(|tick| tick.events.iter().map(|event| (tick.time, event))).collect();
    assert!(expected.len() > 10);
    assert_eq!(replay.events().count(), expected.len());
    for (event, (time, truth)) in replay.events().map(Result::unwrap).zip(expected) {
        assert_eq!(event.time(), time);
        assert_same_event(&event.deserialize().unwrap(), truth);
        if let GameEvent::Kill { victim, killer, .. } = truth {
            assert_eq!((event.kind(), event.entities()), ("Kill", &[victim.0, killer.0][..]));
        }
    }
}

#[test]
fn recording_takes_at_most_25_lines() {
    assert!(include_str!("../../examples/shooter/replays.rs").lines().count() <= 25);
    let game = [include_str!("../../examples/shooter/state.rs"), include_str!("../../examples/shooter/world.rs")];
    assert!(game.iter().all(|source| !source.contains("kineo") && !source.contains("#[serde")));
}

#[test]
fn the_killcam_and_the_file_give_back_the_games_own_types() {
    assert_true(&MATCH.killcam, &MATCH.truth);
    assert_true(&MATCH.file, &MATCH.truth);
}

#[test]
fn an_inferred_config_does_too() {
    let inferred = Config::infer()
        .track::<Character>("characters")
        .track::<Vehicle>("vehicles")
        .track::<Projectile>("projectiles")
        .global::<Match>("match")
        .events::<GameEvent>();
    let recording = record(&inferred.build().unwrap(), 12);
    assert_true(&recording.killcam, &recording.truth);
    assert_passenger_is_seated(&recording.killcam, 6.0, 11.0);
}

#[test]
fn no_projectile_and_no_shot_is_missed() {
    let frames = recorded_frames(&MATCH.file, "projectiles");
    let shown: BTreeSet<_> = frames.iter().flat_map(|frame| frame.samples().map(|sample| sample.id())).collect();
    let fired: BTreeSet<_> = MATCH.truth.iter().flat_map(|truth| &truth.projectiles).map(|(id, _)| id.0).collect();
    assert_eq!(shown, fired);

    let mut player = Player::new(MATCH.file.clone());
    for truth in &MATCH.truth[..600] {
        player.seek(truth.time);
        let shown = player.entities::<Character>("characters").unwrap();
        let is_firing = |character: &Character| character.flags.contains(Flags::FIRING);
        assert!(shown.iter().map(|it| is_firing(&it.value)).eq(truth.characters.iter().map(|it| is_firing(&it.1))));
    }
}

fn world_pose(player: &mut Player, time: f64) -> (Transform, Transform) {
    player.seek(time);
    let rider = player.entity::<Character>("characters", RIDER).unwrap().unwrap().value;
    (rider.transform, player.entity::<Vehicle>("vehicles", JEEP).unwrap().unwrap().value.transform)
}

fn assert_passenger_is_seated(replay: &Replay, from: f64, to: f64) {
    let mut player = Player::new(replay.clone());
    player.set_space(Space::World);
    for step in 0..1000 {
        let (rider, jeep) = world_pose(&mut player, from + (to - from) * f64::from(step) / 1000.0);
        let seat = jeep.rotation.inverse() * (rider.translation - jeep.translation);
        assert_near(seat, Vec3::new(0.5, 1.0, 1.0), 0.0101);
    }
}

#[test]
fn the_passenger_stays_in_the_seat_and_gets_out_without_a_glide() {
    let (boarding, leaving) = (301.0 / 60.0, 901.0 / 60.0);
    assert_passenger_is_seated(&MATCH.file, boarding + 1e-6, leaving - 1e-6);

    // A blend between the local pose and the one in the world would pass through the middle of the arena.
    let mut player = Player::new(MATCH.file.clone());
    player.set_space(Space::World);
    let door = world_pose(&mut player, leaving).0.translation;
    for step in -50..50 {
        let (rider, _) = world_pose(&mut player, leaving + f64::from(step) / 1000.0);
        assert!(rider.translation.distance(door) < 2.0, "{} at step {step}", rider.translation);
    }
}

#[test]
fn ten_seconds_of_the_jeep_take_under_1000_bytes_and_name_no_one_else() {
    let options = WriteOptions::default().entity(JEEP).rebase(true);
    let bytes = MATCH.file.clip(10.0, 20.0).write(Vec::new(), &options).unwrap();
    assert!(bytes.len() < 1000, "{} bytes", bytes.len());
    for text in ["Bot", "account", "roster", "characters", "soldier", "Kill", "match"] {
        assert!(!holds(&bytes, text), "{text}");
    }

    let ghost = Replay::from_bytes(bytes).unwrap();
    assert_eq!((ghost.start().micros(), ghost.end().micros()), (0, 10_000_000));
    assert_eq!(ghost.labels().map(|(_, label)| &*label.name).collect::<Vec<_>>(), ["Warthog"]);
    for time in [0.0, 0.013, 5.321, 9.99, 10.0] {
        let pose = |replay: &Replay, time: f64| {
            let frame = replay.state_at("vehicles", time).unwrap();
            format!("{:?}", frame.sample(JEEP).unwrap().deserialize::<Vehicle>().unwrap())
        };
        assert_eq!(pose(&ghost, time), pose(&MATCH.file, 10.0 + time));
    }
}

#[test]
fn a_passengers_ghost_rides_a_jeep_that_has_no_name() {
    let bytes = MATCH.file.clip(6.0, 14.0).write(Vec::new(), &WriteOptions::default().entity(RIDER)).unwrap();
    assert!(holds(&bytes, "Bot 1") && !holds(&bytes, "Warthog") && !holds(&bytes, "Bot 2"));
    assert_passenger_is_seated(&Replay::from_bytes(bytes).unwrap(), 6.0, 14.0);
}

#[test]
fn each_round_is_a_chapter() {
    let is_start = |event: &GameEvent| matches!(event, GameEvent::RoundStart { .. });
    let starts: Vec<_> = MATCH.truth.iter().filter(|tick| tick.events.iter().any(is_start)).collect();
    let chapters: Vec<_> = MATCH.file.chapters().into_iter().map(|it| (it.name, it.start, it.end)).collect();
    let expected =
        [("Round 1".into(), starts[0].time, starts[1].time), ("Round 2".into(), starts[1].time, MATCH.file.end())];
    assert_eq!(chapters, expected);
}
