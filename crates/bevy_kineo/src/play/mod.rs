//! The system that plays.

mod cast;
mod playback;
mod stage;

use std::time::Duration;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_time::{Real, Time};
use kineo::{Error, Result};

use cast::{Cast, Moment};
pub use playback::Playback;
use stage::Stage;

use crate::registry::Registry;
use crate::{Recorder, report};

/// An entity that a [`Playback`] has spawned, to show one that was recorded.
#[derive(Component, Debug, Clone, PartialEq, Eq)]
#[relationship(relationship_target = Ghosts)]
pub struct Ghost {
    /// The entity with the playback.
    #[relationship]
    pub playback: Entity,
    id: u64,
}

impl Ghost {
    /// Returns its id in the replay. For a recording of this run of the game, that is the original's
    /// [`Entity::to_bits`].
    pub fn id(&self) -> u64 {
        self.id
    }
}

/// The ghosts of a [`Playback`], on the same entity.
#[derive(Component, Debug)]
#[relationship_target(relationship = Ghost, linked_spawn)]
pub struct Ghosts(Vec<Entity>);

/// Triggered when a new ghost has all of its components.
#[derive(EntityEvent, Debug, Clone)]
#[non_exhaustive]
pub struct GhostSpawned {
    /// The ghost.
    pub entity: Entity,
}

/// Triggered when a [`Playback`] reaches its end, or fails.
#[derive(EntityEvent, Debug, Clone)]
#[non_exhaustive]
pub struct PlaybackEnded {
    /// The entity with the playback.
    pub entity: Entity,
}

/// It is empty while the system has the stage.
#[derive(Component, Default)]
struct StageSlot(Option<Stage>);

/// A playback that is replaced or removed takes its ghosts with it.
fn clear_stage(mut world: DeferredWorld<'_>, context: HookContext) {
    world.commands().queue(move |world: &mut World| clear(world, context.entity));
}

fn clear(world: &mut World, playback: Entity) {
    if let Ok(mut playback) = world.get_entity_mut(playback) {
        playback.remove::<StageSlot>().despawn_related::<Ghosts>();
    }
}

pub(crate) fn advance(world: &mut World, playbacks: &mut QueryState<Entity, With<Playback>>) {
    for entity in Vec::from_iter(playbacks.iter(world)) {
        let Some(playback) = world.get::<Playback>(entity) else { continue };
        let despawns_at_end = playback.options.despawns_at_end;
        let has_just_ended = step(world, entity).unwrap_or_else(|error| {
            world.get_mut::<Playback>(entity).iter_mut().for_each(|playback| playback.fail());
            clear(world, entity);
            report(world, Some(entity), error);
            true
        });
        if has_just_ended {
            world.trigger(PlaybackEnded { entity });
            if despawns_at_end {
                _ = world.try_despawn(entity);
            }
        }
    }
}

/// Returns whether the playback has just ended.
fn step(world: &mut World, entity: Entity) -> Result<bool> {
    let earlier = world.get_mut::<StageSlot>(entity).and_then(|mut slot| slot.0.take());
    let elapsed = if earlier.is_some() { elapsed_for(world, entity) } else { Duration::ZERO };
    let Some(mut stage) = earlier.map_or_else(|| set_stage(world, entity), |stage| Ok(Some(stage)))? else {
        return Ok(false);
    };
    let Some((player, options)) = world.get_mut::<Playback>(entity).and_then(|it| it.into_inner().ready()) else {
        return Ok(false);
    };

    let moment = stage.cast.advance(player, elapsed)?;
    stage.note_damage(player.replay().damage());
    let ids = live_ids(&moment, options.most_ghosts)?;
    let dressers = options.dressers.clone();
    stage.show(world, entity, &moment, &ids, &dressers);

    // The end is announced a frame late, so that the last ghosts and messages are seen.
    let frames_at_end = stage.frames_at_end + u64::from(!elapsed.is_zero());
    let has_just_ended = moment.step.ended && (stage.frames_at_end, frames_at_end) == (1, 2);
    stage.frames_at_end = if moment.step.ended { frames_at_end } else { 0 };
    let notices = std::mem::take(&mut stage.notices);
    if let Some(mut slot) = world.get_mut::<StageSlot>(entity) {
        slot.0 = Some(stage);
    }
    notices.into_iter().for_each(|error| report(world, Some(entity), error));
    Ok(has_just_ended)
}

fn elapsed_for(world: &World, playback: Entity) -> Duration {
    let is_in_real_time = world.get::<Playback>(playback).is_some_and(|playback| playback.options.is_in_real_time);
    let elapsed = match is_in_real_time {
        true => world.get_resource::<Time<Real>>().map(Time::delta),
        false => world.get_resource::<Time>().map(Time::delta),
    };
    elapsed.unwrap_or_default()
}

/// Returns `None` while there is nothing to play.
fn set_stage(world: &mut World, entity: Entity) -> Result<Option<Stage>> {
    let Some((player, options)) = world.get_mut::<Playback>(entity).and_then(|it| it.into_inner().ready()) else {
        return Ok(None);
    };
    let (replay, options) = (player.replay().clone(), options.clone());
    let (Some(registry), Some(recorder)) = (world.get_resource::<Registry>(), world.get_resource::<Recorder>()) else {
        return Ok(None);
    };
    let mut stage = Stage::default();
    stage.cast = Cast::choose(&replay, &options, (registry, &recorder.setup), &mut stage.notices)?;

    let mut playback = world.entity_mut(entity);
    playback.insert(StageSlot::default());
    // Ghosts follow the frames, so the player need not decode anything to find spawns.
    if let Some(player) = playback.get_mut::<Playback>().and_then(|playback| playback.into_inner().player_mut()) {
        replay.schema().tracks().iter().try_for_each(|track| player.set_followed(track.name(), false))?;
    }
    Ok(Some(stage))
}

fn live_ids(moment: &Moment, most: usize) -> Result<Vec<u64>> {
    let ids = moment.live_ids();
    if ids.len() > most {
        let count = ids.len();
        return Err(Error::Usage(format!(
            "the replay has {count} entities at once, and `with_max_ghosts` allows {most}"
        )));
    }
    Ok(ids)
}
