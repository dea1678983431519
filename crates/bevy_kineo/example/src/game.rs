//! The game. All that it knows of Kineo is the `Recorded` marker.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use bevy_kineo::Recorded;
use serde::{Deserialize, Serialize};

const START: Vec3 = Vec3::new(-520.0, -120.0, 0.0);
const GATE_X: f32 = 520.0;
const TURRETS: [Vec3; 2] = [Vec3::new(-100.0, 140.0, 0.0), Vec3::new(200.0, -320.0, 0.0)];
const RUNNER_SPEED: f32 = 300.0;
const SHOT_SPEED: f32 = 420.0;
const SHOT_RANGE: f32 = 1000.0;
const HIT_DISTANCE: f32 = 22.0;
const RELOAD_SECONDS: f32 = 0.9;

#[derive(Component, Serialize, Deserialize, Clone, Copy)]
#[require(Transform)]
pub enum Piece {
    Runner,
    Turret,
    Shot,
}

impl Piece {
    pub fn sprite(self) -> Sprite {
        match self {
            Piece::Runner => Sprite::from_color(Color::srgb(0.25, 0.55, 1.0), Vec2::new(26.0, 38.0)),
            Piece::Turret => Sprite::from_color(Color::srgb(0.85, 0.25, 0.2), Vec2::new(30.0, 56.0)),
            Piece::Shot => Sprite::from_color(Color::srgb(1.0, 0.85, 0.2), Vec2::new(8.0, 18.0)),
        }
    }
}

#[derive(Component)]
pub struct Runner {
    seconds: f32,
}

#[derive(Component)]
struct Turret(Timer);

#[derive(Component)]
struct Shot;

#[derive(Message, Serialize, Deserialize, MapEntities)]
pub struct Hit {
    #[entities]
    pub victim: Entity,
}

#[derive(Message)]
pub struct Arrived {
    pub runner: Entity,
    pub seconds: f32,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Hit>()
        .add_message::<Arrived>()
        .insert_resource(ClearColor(Color::srgb(0.09, 0.1, 0.13)))
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, (start_run, fly, aim, move_shots, end_run).chain());
}

fn piece(piece: Piece, transform: Transform) -> impl Bundle {
    (Recorded, piece, piece.sprite(), transform)
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    let gate = Sprite::from_color(Color::srgb(0.2, 0.7, 0.35), Vec2::new(12.0, 2000.0));
    commands.spawn((gate, Transform::from_xyz(GATE_X, 0.0, 0.0)));
    commands
        .spawn((Text2d::new("Fly to the green gate with the arrow keys."), Transform::from_xyz(-340.0, 330.0, 0.0)));
    for place in TURRETS {
        let reload = Timer::from_seconds(RELOAD_SECONDS, TimerMode::Repeating);
        commands.spawn((Turret(reload), piece(Piece::Turret, Transform::from_translation(place))));
    }
}

fn start_run(runners: Query<(), With<Runner>>, mut commands: Commands) {
    if runners.is_empty() {
        commands.spawn((Runner { seconds: 0.0 }, piece(Piece::Runner, Transform::from_translation(START))));
    }
}

fn fly(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, runner: Single<(&mut Runner, &mut Transform)>) {
    let (mut runner, mut transform) = runner.into_inner();
    runner.seconds += time.delta_secs();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let input = Vec2::new(axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), axis(KeyCode::ArrowDown, KeyCode::ArrowUp));
    if let Some(heading) = input.try_normalize() {
        transform.translation += heading.extend(0.0) * RUNNER_SPEED * time.delta_secs();
        transform.rotation = Quat::from_rotation_z(Vec2::Y.angle_to(heading));
    }
}

fn aim(
    runner: Single<&Transform, With<Runner>>,
    mut turrets: Query<(&mut Turret, &mut Transform), Without<Runner>>,
    time: Res<Time>,
    mut commands: Commands,
) {
    for (mut turret, mut transform) in &mut turrets {
        let towards = (runner.translation - transform.translation).truncate().normalize_or(Vec2::Y);
        transform.rotation = Quat::from_rotation_z(Vec2::Y.angle_to(towards));
        if turret.0.tick(time.delta()).just_finished() {
            commands.spawn((Shot, piece(Piece::Shot, *transform)));
        }
    }
}

fn move_shots(mut shots: Query<(Entity, &mut Transform), With<Shot>>, time: Res<Time>, mut commands: Commands) {
    for (shot, mut transform) in &mut shots {
        let step = transform.up() * SHOT_SPEED * time.delta_secs();
        transform.translation += step;
        if transform.translation.length() > SHOT_RANGE {
            commands.entity(shot).despawn();
        }
    }
}

fn end_run(
    runner: Single<(Entity, &Runner, &Transform)>,
    shots: Query<&Transform, With<Shot>>,
    mut commands: Commands,
) {
    let (entity, runner, transform) = *runner;
    if shots.iter().any(|shot| shot.translation.distance(transform.translation) < HIT_DISTANCE) {
        commands.write_message(Hit { victim: entity });
        commands.entity(entity).despawn();
    } else if transform.translation.x > GATE_X {
        commands.write_message(Arrived { runner: entity, seconds: runner.seconds });
        commands.entity(entity).despawn();
    }
}
