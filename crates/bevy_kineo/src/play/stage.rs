//! The ghosts of one playback.

use std::collections::{HashMap, HashSet};

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use kineo::{Damage, Error, Result};

use super::cast::{Cast, Moment};
use super::playback::Dresser;
use super::{Ghost, GhostSpawned};
use crate::registry::{Registry, ToGhosts};

/// The game's observers run while this works, and may despawn any ghost. Such a ghost is not spawned again.
#[derive(Default)]
pub(super) struct Stage {
    pub(super) cast: Cast,
    /// For how many frames the playhead has been at the end, while time has been running.
    pub(super) frames_at_end: u64,
    /// Errors that are yet to be reported.
    pub(super) notices: Vec<Error>,
    ghosts: HashMap<u64, Entity>,
    /// Entities that left the replay in the latest frame, and still have their ghosts.
    lingering: HashSet<u64>,
    /// For each of the cast's components, the ids that have it, in order.
    holders: Vec<Vec<u64>>,
    /// The tracks, kinds of event and damage that have been reported.
    reported: HashSet<String>,
}

impl Stage {
    pub(super) fn show(
        &mut self,
        world: &mut World,
        playback: Entity,
        moment: &Moment,
        ids: &[u64],
        dressers: &[Dresser],
    ) {
        let spawned = self.spawn(world, playback, moment, ids, dressers);
        self.place(world, moment, ids);
        self.despawn(world, moment, ids);
        self.write_components(world, moment, ids);
        for entity in spawned {
            if world.get_entity(entity).is_ok() {
                world.trigger(GhostSpawned { entity });
            }
        }
        self.write_messages(world, playback, moment);
    }

    fn despawn(&mut self, world: &mut World, moment: &Moment, ids: &[u64]) {
        // A ghost that a message is about stays for one more frame, so that the game can look at it.
        let mentioned = moment.step.events.iter().flat_map(|event| event.entities());
        let is_live = |id: &u64| ids.binary_search(id).is_ok();
        let is_leaving = |id: &&u64| !is_live(id) && self.ghosts.contains_key(id) && !self.lingering.contains(id);
        self.lingering = mentioned.filter(is_leaving).copied().collect();
        for (_, ghost) in self.ghosts.extract_if(|id, _| !is_live(id) && !self.lingering.contains(id)) {
            _ = world.try_despawn(ghost);
        }
    }

    fn spawn(
        &mut self,
        world: &mut World,
        playback: Entity,
        moment: &Moment,
        ids: &[u64],
        dressers: &[Dresser],
    ) -> Vec<Entity> {
        let mut spawned = Vec::new();
        for &id in ids {
            if self.ghosts.contains_key(&id) {
                continue;
            }
            let placement = moment.placements.get(&id);
            let ghost = world.spawn(Ghost { playback, id }).id();
            self.ghosts.insert(id, ghost);
            spawned.push(ghost);
            for dress in dressers.iter().chain(placement.and_then(|placement| placement.dress.as_ref())) {
                if let Ok(mut ghost) = world.get_entity_mut(ghost) {
                    dress(&mut ghost);
                }
            }
        }
        spawned
    }

    /// All ghosts leave their old parents first, so that two may change places.
    fn place(&self, world: &mut World, moment: &Moment, ids: &[u64]) {
        let mut adoptions = Vec::new();
        for id in ids {
            let entity = self.ghosts[id];
            let placement = moment.placements.get(id);
            let (Some(placement), Ok(mut ghost)) = (placement, world.get_entity_mut(entity)) else { continue };
            let old_parent = ghost.get::<ChildOf>().map(ChildOf::parent);
            match ghost.get_mut::<Transform>() {
                Some(mut transform) => _ = transform.set_if_neq(placement.applied_to(*transform)),
                None => _ = ghost.insert(placement.applied_to(Transform::IDENTITY)),
            }

            // The game may have put a ghost under an entity of its own, to move or hide it.
            let old_parent = old_parent.filter(|&parent| world.get::<Ghost>(parent).is_some());
            let parent = placement.parent.and_then(|parent| self.ghosts.get(&parent)).copied();
            if parent != old_parent {
                _ = world.get_entity_mut(entity).map(|mut ghost| _ = ghost.remove::<ChildOf>());
                adoptions.extend(parent.map(|parent| (entity, parent)));
            }
        }
        for (child, parent) in adoptions {
            if world.get_entity(parent).is_ok() {
                _ = world.get_entity_mut(child).map(|mut ghost| _ = ghost.insert(ChildOf(parent)));
            }
        }
    }

    fn write_components(&mut self, world: &mut World, moment: &Moment, ids: &[u64]) {
        self.holders.resize_with(moment.frames.len(), Vec::new);
        for (index, frame) in moment.frames.iter().enumerate() {
            let (_, component) = self.cast.components[index];
            let has_lost_it = |id: &&u64| frame.sample(**id).is_none() && ids.binary_search(id).is_ok();
            for id in self.holders[index].iter().filter(has_lost_it) {
                if let Some(ghost) = self.ghosts.get(id).and_then(|&ghost| world.get_entity_mut(ghost).ok()) {
                    (component.remove)(ghost);
                }
            }
            frame.ids().clone_into(&mut self.holders[index]);

            for sample in frame.samples() {
                let ghost = self.ghosts.get(&sample.id()).and_then(|&ghost| world.get_entity_mut(ghost).ok());
                let written =
                    ghost.map_or(Ok(()), |ghost| (component.write)(sample, ghost, &mut ToGhosts(&self.ghosts)));
                self.note_once(frame.track().name(), written);
            }
        }
    }

    fn write_messages(&mut self, world: &mut World, playback: Entity, moment: &Moment) {
        for event in &moment.step.events {
            let write = world.get_resource::<Registry>().and_then(|registry| registry.messages.get(event.kind()));
            if let Some(write) = write.cloned() {
                let written = write(event, playback, world, &mut ToGhosts(&self.ghosts));
                self.note_once(event.kind(), written);
            }
        }
    }

    pub(super) fn note_damage(&mut self, damage: Vec<Damage>) {
        for damage in damage {
            self.note_once(&damage.to_string(), Err(Error::Damaged(damage)));
        }
    }

    fn note_once(&mut self, subject: &str, outcome: Result<()>) {
        if let Err(error) = outcome
            && self.reported.insert(subject.into())
        {
            self.notices.push(error);
        }
    }
}
