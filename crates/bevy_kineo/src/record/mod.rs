//! The systems that record.

mod recorder;
mod transforms;

use std::collections::HashSet;

use bevy_app::AppExit;
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};

pub use recorder::Recorder;
use transforms::Transforms;

use crate::registry::Registry;
use crate::report;

/// Marks an entity to be recorded, with its `Transform`, its parent, and the components that the app
/// [records](crate::AppRecordExt).
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Recorded;

pub(crate) fn tick(world: &mut World) {
    let now = world.get_resource::<Time>().map(Time::elapsed).unwrap_or_default();
    if let Some(Err(error)) = world.get_resource_mut::<Recorder>().map(|mut recorder| recorder.tick(now)) {
        report(world, None, error);
    }
}

/// `reported` has the places of the samplers that have failed, which would otherwise be reported in every frame.
pub(crate) fn sample(world: &mut World, mut transforms: Local<Transforms>, mut reported: Local<HashSet<usize>>) {
    let mut outcomes = Vec::new();
    world.try_resource_scope(|world, mut recorder: Mut<Recorder>| {
        world.try_resource_scope(|world, mut registry: Mut<Registry>| {
            let mut running = recorder.begin_sample();
            outcomes.push(running.as_mut().map_or(Ok(()), |recorder| transforms.record(world, recorder)));
            outcomes.extend(registry.samplers.iter_mut().map(|sample| sample(world, running.as_deref_mut())));
        });
    });
    for (place, outcome) in outcomes.into_iter().enumerate() {
        if let Err(error) = outcome
            && reported.insert(place)
        {
            report(world, None, error);
        }
    }
}

pub(crate) fn complete_clips_if_paused(time: Option<Res<Time<Virtual>>>, mut recorder: ResMut<Recorder>) {
    let is_paused = time.is_some_and(|time| time.is_paused() || time.relative_speed() == 0.0);
    if is_paused && let Ok(recorder) = recorder.inner() {
        recorder.complete_clips();
    }
}

/// Some platforms end the process without dropping the world, which would leave the file unfinished.
pub(crate) fn stop_on_exit(mut exits: MessageReader<AppExit>, mut recorder: ResMut<Recorder>, mut commands: Commands) {
    if exits.read().next().is_some()
        && let Err(error) = recorder.stop()
    {
        commands.queue(|world: &mut World| report(world, None, error));
    }
}
