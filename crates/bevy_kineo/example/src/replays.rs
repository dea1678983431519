//! The killcam, and the ghost of the best run.

use std::time::Duration;

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{ScalingMode, Viewport};
use bevy::prelude::*;
use bevy_kineo::kineo::{Replay, WriteOptions};
use bevy_kineo::prelude::*;
use kineo_bests::{Bests, Wins};

use crate::game::{Arrived, Hit, Piece, Runner};

const BOARD: &str = "gauntlet";
const ACCOUNT: &str = "player";
const BEFORE_HIT: Duration = Duration::from_secs(2);
const AFTER_HIT: Duration = Duration::from_millis(400);
const KILLCAM_LAYER: RenderLayers = RenderLayers::layer(1);
const KILLCAM_PIXELS: UVec2 = UVec2::new(400, 240);
const BLAST_WIDTH: f32 = 60.0;
const KILLCAM_WIDTH: f32 = 700.0;

/// On the killcam's camera, which also holds its playback.
#[derive(Component)]
struct Killcam {
    victim: Entity,
}

/// On the playback of the best run.
#[derive(Component)]
struct BestRun;

pub fn plugin(app: &mut App) {
    app.add_plugins(KineoPlugin::default().in_2d().on_fixed_timestep().with_config("recording.window_seconds = 120"))
        .record::<Piece>()
        .record_mapped_message::<Hit>()
        .add_observer(dress_ghost)
        .add_systems(Update, (start_killcam, follow_victim, mark_hits, (keep_best, race_best).chain()));
}

fn dress_ghost(
    add: On<Add, Replayed<Piece>>,
    ghosts: Query<(&Ghost, &Replayed<Piece>)>,
    best_runs: Query<(), With<BestRun>>,
    mut commands: Commands,
) -> Result {
    let (ghost, piece) = ghosts.get(add.entity)?;
    let mut sprite = piece.sprite();
    if best_runs.contains(ghost.playback) {
        sprite.color = Color::WHITE.with_alpha(0.25);
    }
    commands.entity(add.entity).insert(sprite);
    Ok(())
}

fn start_killcam(
    mut hits: MessageReader<Hit>,
    killcams: Query<(), With<Killcam>>,
    window: Single<&Window>,
    mut recorder: ResMut<Recorder>,
    mut commands: Commands,
) -> Result {
    let Some(hit) = hits.read().last().filter(|_| killcams.is_empty()) else { return Ok(()) };
    let size = KILLCAM_PIXELS.min(window.physical_size());
    let corner = UVec2::new(window.physical_width() - size.x, 0);
    let viewport = Viewport { physical_position: corner, physical_size: size, ..default() };
    let scaling_mode = ScalingMode::FixedHorizontal { viewport_width: KILLCAM_WIDTH };
    let backdrop = Sprite::from_color(Color::srgb(0.2, 0.12, 0.14), Vec2::splat(KILLCAM_WIDTH));
    commands.spawn((
        Killcam { victim: hit.victim },
        Playback::of_clip(recorder.clip(BEFORE_HIT, AFTER_HIT)?).with_bundle(KILLCAM_LAYER).despawn_at_end(),
        (Camera2d, KILLCAM_LAYER),
        Camera { order: 1, viewport: Some(viewport), ..default() },
        Projection::Orthographic(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }),
        children![
            (backdrop, Transform::from_xyz(0.0, 0.0, -1.0), KILLCAM_LAYER),
            (
                Text2d::new("KILLCAM"),
                Transform::from_xyz(-260.0, 180.0, 1.0).with_scale(Vec3::splat(1.75)),
                KILLCAM_LAYER
            ),
        ],
    ));
    Ok(())
}

fn follow_victim(killcam: Single<(&Killcam, &mut Transform)>, ghosts: Query<(&Ghost, &Transform), Without<Killcam>>) {
    let (killcam, mut camera) = killcam.into_inner();
    if let Some((_, victim)) = ghosts.iter().find(|(ghost, _)| ghost.id() == killcam.victim.to_bits()) {
        camera.translation = victim.translation;
    }
}

/// The replayed message refers to the victim's ghost.
fn mark_hits(
    mut hits: MessageReader<ReplayedMessage<Hit>>,
    ghosts: Query<(&Ghost, &Transform)>,
    mut commands: Commands,
) {
    for (ghost, &place) in hits.read().filter_map(|hit| ghosts.get(hit.message.victim).ok()) {
        let blast = Sprite::from_color(Color::srgb(1.0, 0.5, 0.1), Vec2::splat(BLAST_WIDTH));
        // As one of the playback's ghosts, it goes when they do.
        commands.spawn((blast, place, KILLCAM_LAYER, ghost.clone()));
    }
}

fn bests() -> Result<Bests> {
    Ok(Bests::open(std::env::temp_dir().join("kineo-bevy-example"))?)
}

fn keep_best(mut arrivals: MessageReader<Arrived>, mut recorder: ResMut<Recorder>) -> Result {
    for &Arrived { runner, seconds } in arrivals.read() {
        let everything = recorder.last(Duration::from_secs_f32(seconds))?;
        let run = everything.write(Vec::new(), &WriteOptions::default().entity(runner.to_bits()))?;
        bests()?.submit(BOARD, Wins::Lower, ACCOUNT, seconds.into(), &Replay::from_bytes(run)?)?;
    }
    Ok(())
}

fn race_best(_new: Single<(), Added<Runner>>, earlier: Query<Entity, With<BestRun>>, mut commands: Commands) -> Result {
    earlier.iter().for_each(|playback| commands.entity(playback).despawn());
    if let Some(best) = bests()?.best(BOARD, ACCOUNT)? {
        commands.spawn((BestRun, Playback::new(best.replay).despawn_at_end()));
    }
    Ok(())
}
