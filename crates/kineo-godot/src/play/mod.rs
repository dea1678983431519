//! One playback, from `play` to `stop`.

mod cast;
mod ghost;
mod quiet;
mod tracks;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use godot::global::Error;
use godot::prelude::*;
use kineo::{Damage, Event, Frame, Player, Replay, Step, Value};

use cast::Cast;
pub use cast::{Mapping, Options};
use ghost::{Ghost, Parent};
pub use quiet::Look;

use crate::record::signals::{ARGUMENTS, ENTITY_KEY};
use crate::report::{Failure, Result};
use crate::scene::{json, values};

/// Godot moves a branch by recursion, node by node, so a stranger's chain of parents must be short.
const MOST_ANCESTORS: usize = 32;

/// What the game is to be told, once the ghosts are in place.
pub enum Notice {
    Spawned(Gd<Node>, u64),
    Despawning(Gd<Node>, u64),
    Event { kind: String, ghosts: VarArray, arguments: VarArray, signal: Option<(Gd<Node>, StringName)> },
    Failed(Failure),
    Finished,
}

/// An entity's id, and the number of its cast.
type Key = (u64, usize);

pub struct Stage {
    pub player: Player,
    casts: Vec<Cast>,
    ghosts: BTreeMap<Key, Ghost>,
    /// The parent of the ghosts that have no other.
    floor: Gd<Node>,
    most_ghosts: usize,
    has_run_out_of_ghosts: bool,
    reported_damage: Vec<Damage>,
    pub has_ended: bool,
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.ghosts.values_mut().for_each(Ghost::dismiss);
    }
}

impl Stage {
    pub fn new(replay: &Replay, floor: Gd<Node>, options: &Options) -> Result<Self> {
        let casts = cast::choose(replay, options)?;
        let mut player = Player::new(replay.clone());
        for track in replay.schema().tracks() {
            player.set_followed(track.name(), casts.iter().any(|cast| cast.track == track.name()))?;
        }
        Ok(Stage {
            player,
            casts,
            ghosts: BTreeMap::new(),
            floor,
            most_ghosts: options.most_ghosts,
            has_run_out_of_ghosts: false,
            reported_damage: Vec::new(),
            has_ended: false,
        })
    }

    /// Returns the ghosts that the game has not freed, with their ids.
    pub fn ghosts(&self) -> impl Iterator<Item = (u64, &Gd<Node>)> {
        self.ghosts.iter().map(|(&(id, _), ghost)| (id, &ghost.node)).filter(|(_, node)| node.is_instance_valid())
    }

    pub fn ghost(&self, id: u64) -> Option<Gd<Node>> {
        find(&self.ghosts, id).map(|(_, ghost)| ghost.node.clone())
    }

    /// Returns a field of an entity at the playhead, from the first track that has both.
    pub fn field(&mut self, id: u64, name: &str) -> Result<Variant> {
        let replay = self.player.replay().clone();
        for track in replay.schema().tracks() {
            let Some(field) = track.fields().iter().find(|field| field.name() == name) else { continue };
            if let Some(value) = self.player.frame(track.name())?.sample(id).and_then(|sample| sample.get(name)) {
                return Ok(
                    values::to_variant(value, field.kind(), |id| self.ghost(id).to_variant()).unwrap_or_default()
                );
            }
        }
        Ok(Variant::nil())
    }

    /// Moves the playhead on, and shows what is there.
    pub fn advance(&mut self, elapsed: Duration) -> Result<Vec<Notice>> {
        if !self.floor.is_instance_valid() {
            return Err(Failure::new(Error::ERR_DOES_NOT_EXIST, "the node at \"spawn_path\" has been freed"));
        }
        let step = self.player.advance(elapsed)?;
        let frames = self.casts.iter().map(|cast| self.player.frame(&cast.track)).collect::<kineo::Result<Vec<_>>>()?;

        let mut notices = Vec::new();
        let mut leaving = self.take_leaving(&step, &frames);
        self.spawn(&frames, &mut notices);
        self.arrange(&frames);
        self.pose(&frames)?;

        // A node may emit a signal in its last frame, so its ghost stays for the events.
        notices.extend(step.events.iter().map(|event| self.announce(event, &leaving)));
        for (&(id, _), ghost) in leaving.iter_mut().filter(|(_, ghost)| ghost.node.is_instance_valid()) {
            notices.push(Notice::Despawning(ghost.node.clone(), id));
            ghost.dismiss();
        }
        self.report_damage(&mut notices);
        if step.ended && !self.has_ended && !elapsed.is_zero() {
            notices.push(Notice::Finished);
        }
        self.has_ended = step.ended && (self.has_ended || !elapsed.is_zero());
        Ok(notices)
    }

    fn take_leaving(&mut self, step: &Step, frames: &[Frame]) -> BTreeMap<Key, Ghost> {
        // After a jump, every id may seem to have a new lifetime. Its ghost can serve for that too.
        let has_jumped = step.seeked || step.looped;
        let ended = step.despawns.iter().filter(|_| !has_jumped);
        let ended: HashSet<_> = ended.map(|lifetime| (lifetime.id, lifetime.track.as_str())).collect();
        let is_leaving = |&(id, cast): &Key, _: &mut Ghost| {
            frames[cast].sample(id).is_none() || ended.contains(&(id, self.casts[cast].track.as_str()))
        };
        self.ghosts.extract_if(.., is_leaving).collect()
    }

    fn spawn(&mut self, frames: &[Frame], notices: &mut Vec<Notice>) {
        for (number, (cast, frame)) in self.casts.iter().zip(frames).enumerate() {
            for &id in frame.ids() {
                if self.ghosts.contains_key(&(id, number)) {
                    continue;
                }
                if self.ghosts.len() >= self.most_ghosts {
                    if !std::mem::replace(&mut self.has_run_out_of_ghosts, true) {
                        let most = self.most_ghosts;
                        let message = format!("only {most} of the replay's entities are shown; raise \"max_ghosts\"");
                        notices.push(Notice::Failed(Failure::new(Error::ERR_OUT_OF_MEMORY, message)));
                    }
                    return;
                }
                if let Some(ghost) = Ghost::new(cast, id) {
                    self.floor.add_child(&ghost.node);
                    notices.push(Notice::Spawned(ghost.node.clone(), id));
                    self.ghosts.insert((id, number), ghost);
                }
            }
        }
    }

    /// Puts each ghost under its parent's. All leave their old parents first, so that two may change places.
    fn arrange(&mut self, frames: &[Frame]) {
        let live = self.ghosts.iter().filter(|(_, ghost)| ghost.node.is_instance_valid());
        let parent_of = |&(id, cast): &Key| self.casts[cast].parent_in(frames[cast].sample(id)?);
        // If an id has several ghosts, the first is the one that others go under.
        let parents: HashMap<_, _> = live.clone().rev().map(|(key, _)| (key.0, parent_of(key))).collect();
        let reaches_world = |parent: u64| {
            let line = std::iter::successors(Some(parent), |id| *parents.get(id)?);
            line.take(MOST_ANCESTORS).any(|id| parents.get(&id) == Some(&None))
        };

        let mut moves = Vec::new();
        for (key, ghost) in live {
            let parent = match parent_of(key).map(|parent| self.ghost(parent).filter(|_| reaches_world(parent))) {
                None => Parent::None,
                Some(None) => Parent::Missing,
                Some(Some(parent)) => Parent::Ghost(parent.instance_id()),
            };
            if parent != ghost.wanted_parent {
                moves.push((*key, parent));
            }
        }
        for (key, _) in &moves {
            self.ghosts.entry(*key).and_modify(|ghost| ghost.detach(&self.floor));
        }
        for (key, parent) in moves {
            self.ghosts.entry(key).and_modify(|ghost| ghost.attach(parent));
        }
    }

    fn pose(&mut self, frames: &[Frame]) -> Result<()> {
        let mut values = Vec::new();
        for (number, (cast, frame)) in self.casts.iter().zip(frames).enumerate() {
            let poses = cast.converted_poses(&mut self.player)?;
            for sample in frame.samples() {
                let key = (sample.id(), number);
                values.clear();
                values.extend(sample.values());
                let ghost_of = |id| find(&self.ghosts, id).map(|(_, ghost)| ghost.node.clone()).to_variant();
                let settings = cast.settings(frame.track(), &values, ghost_of);

                let Some(ghost) = self.ghosts.get_mut(&key).filter(|ghost| ghost.node.is_instance_valid()) else {
                    continue;
                };
                ghost.animate(cast, &values);
                ghost.place(cast, &values, poses.get(&sample.id()));
                ghost.set_properties(cast, settings);
            }
        }
        Ok(())
    }

    fn announce(&self, event: &Event, leaving: &BTreeMap<Key, Ghost>) -> Notice {
        let find_ghost = |id| find(&self.ghosts, id).or_else(|| find(leaving, id));
        let ghost_of = |id| find_ghost(id).map(|(_, ghost)| ghost.node.clone()).to_variant();
        let ghosts: VarArray = event.entities().iter().map(|&id| ghost_of(id)).collect();

        let arguments = match event.get(ARGUMENTS) {
            Some(Value::Any(text)) => signal_arguments(text, &ghosts),
            _ => {
                let fields = event.values().zip(event.fields());
                fields
                    .map(|(value, field)| values::to_variant(value, field.kind(), ghost_of).unwrap_or_default())
                    .collect()
            }
        };
        let signal = event.entity(0).and_then(find_ghost).and_then(|(cast, ghost)| {
            let signal = self.casts[cast].blueprint.signals.iter().find(|signal| signal.kind == event.kind())?;
            Some((ghost.node.get_node_or_null(&signal.node)?, signal.name.clone()))
        });
        Notice::Event { kind: event.kind().into(), ghosts, arguments, signal }
    }

    fn report_damage(&mut self, notices: &mut Vec<Notice>) {
        for damage in self.player.replay().damage() {
            if !self.reported_damage.contains(&damage) {
                let message = format!("the replay is damaged, and plays on without what is lost: {damage}");
                notices.push(Notice::Failed(Failure::new(Error::ERR_FILE_CORRUPT, message)));
                self.reported_damage.push(damage);
            }
        }
    }
}

/// Returns an entity's first ghost, and the number of its cast.
fn find(ghosts: &BTreeMap<Key, Ghost>, id: u64) -> Option<(usize, &Ghost)> {
    let mut of_entity = ghosts.range((id, 0)..=(id, usize::MAX)).map(|(&(_, cast), ghost)| (cast, ghost));
    of_entity.find(|(_, ghost)| ghost.node.is_instance_valid())
}

fn signal_arguments(text: &str, ghosts: &VarArray) -> VarArray {
    let arguments: Vec<serde_json::Value> = serde_json::from_str(text).unwrap_or_default();
    let decode = |argument: &serde_json::Value| match argument[ENTITY_KEY].as_u64() {
        Some(place) => usize::try_from(place).ok().and_then(|place| ghosts.get(place)).unwrap_or_default(),
        None => json::to_variant(argument),
    };
    arguments.iter().map(decode).collect()
}
