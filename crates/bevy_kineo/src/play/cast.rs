//! What each of a replay's tracks stands for in this game, and reading them at the playhead.

use std::collections::HashMap;
use std::time::Duration;

use bevy_math::{DQuat, DVec3, Quat, Vec3};
use bevy_transform::components::Transform;
use kineo::{Axes, Error, Frame, Player, Pose, Replay, Result, Sample, Step, Value};

use super::playback::{Dresser, Mapping, Options};
use crate::config::{Setup, TRANSFORM};
use crate::registry::{ComponentType, Registry};

/// Bevy walks a hierarchy by recursion, so a stranger's chain of parents must not be endless.
const MOST_DEPTH: usize = 256;
const MOST_TRACKS_NAMED: usize = 10;

struct Mapped {
    track: String,
    dress: Dresser,
    unit: f32,
    axes: Axes,
}

#[derive(Default)]
pub(super) struct Cast {
    has_transforms: bool,
    mapped: Vec<Mapped>,
    pub(super) components: Vec<(String, ComponentType)>,
}

/// Where a ghost is. A part that the replay does not know stays as it was.
#[derive(Default)]
pub(super) struct Placement {
    translation: Option<Vec3>,
    rotation: Option<Quat>,
    scale: Option<Vec3>,
    pub(super) parent: Option<u64>,
    pub(super) dress: Option<Dresser>,
}

/// What is at the playhead.
pub(super) struct Moment {
    pub(super) step: Step,
    pub(super) placements: HashMap<u64, Placement>,
    /// One for each of the cast's components.
    pub(super) frames: Vec<Frame>,
}

fn has_entities(replay: &Replay, track: &str) -> Result<bool> {
    Ok(replay.frames(track)?.flatten().any(|frame| !frame.ids().is_empty()))
}

impl Cast {
    /// Adds to `notices` an error for each component that the replay has and the game does not record.
    pub(super) fn choose(
        replay: &Replay,
        options: &Options,
        (registry, setup): (&Registry, &Setup),
        notices: &mut Vec<Error>,
    ) -> Result<Self> {
        let is_from_bevy = replay.schema().track(TRANSFORM).is_ok();
        let mut cast = Cast::default();
        for name in replay.schema().tracks().iter().map(|track| track.name()) {
            match (options.mappings.get(name), registry.components.get(name)) {
                (Some(Mapping::Bundle { dress, unit }), _) => {
                    cast.mapped.push(Mapped {
                        track: name.into(),
                        dress: dress.clone(),
                        unit: *unit,
                        axes: setup.axes()?,
                    });
                }
                (None, _) if name == TRANSFORM => cast.has_transforms = true,
                (None, Some(&component)) => cast.components.push((name.into(), component)),
                (None, None) if is_from_bevy && has_entities(replay, name)? => notices.push(Error::Usage(format!(
                    "the replay's component `{name}` is left out, since this app does not record it; call `app.record` \
                     for it, or `Playback::ignore_track`"
                ))),
                (None | Some(Mapping::Ignored), _) => {}
            }
        }

        if !cast.has_transforms && cast.mapped.is_empty() && cast.components.is_empty() {
            let names: Vec<_> =
                replay.schema().tracks().iter().map(|track| track.name()).take(MOST_TRACKS_NAMED).collect();
            let remedy = "give one a bundle with `Playback::map_track`";
            return Err(Error::Usage(format!("none of the replay's tracks {names:?} is known to this app; {remedy}")));
        }
        Ok(cast)
    }

    pub(super) fn advance(&self, player: &mut Player, elapsed: Duration) -> Result<Moment> {
        let step = player.advance(elapsed)?;
        let mut placements = HashMap::new();
        if self.has_transforms {
            placements.extend(player.frame(TRANSFORM)?.samples().map(|sample| (sample.id(), recorded(sample))));
        }
        for mapped in &self.mapped {
            let poses = player.poses(&mapped.track, mapped.axes)?;
            placements.extend(poses.into_iter().map(|entity| (entity.id, converted(entity.value, mapped))));
        }
        let frames = self.components.iter().map(|(track, _)| player.frame(track)).collect::<Result<_>>()?;
        Ok(Moment { step, placements, frames })
    }
}

fn vector(numbers: [f64; 3]) -> Option<Vec3> {
    Some(DVec3::from_array(numbers).as_vec3()).filter(|vector| vector.is_finite())
}

fn rotation(numbers: [f64; 4]) -> Option<Quat> {
    Some(DQuat::from_array(numbers).as_quat()).filter(|rotation| rotation.is_normalized())
}

fn recorded(sample: Sample<'_>) -> Placement {
    let vector_in = |field| vector(sample.get(field)?.numbers().try_into().ok()?);
    Placement {
        translation: vector_in("translation"),
        rotation: sample.get("rotation").and_then(|value| rotation(value.numbers().try_into().ok()?)),
        scale: vector_in("scale"),
        parent: if let Some(Value::Entity(parent)) = sample.get("parent") { Some(parent) } else { None },
        dress: None,
    }
}

fn converted(pose: Pose, mapped: &Mapped) -> Placement {
    Placement {
        translation: vector(pose.position.map(|part| part * f64::from(mapped.unit))),
        rotation: pose.rotation.and_then(rotation),
        scale: pose.scale.and_then(vector),
        parent: None,
        dress: Some(mapped.dress.clone()),
    }
}

impl Placement {
    pub(super) fn applied_to(&self, old: Transform) -> Transform {
        Transform {
            translation: self.translation.unwrap_or(old.translation),
            rotation: self.rotation.unwrap_or(old.rotation),
            scale: self.scale.unwrap_or(old.scale),
        }
    }
}

impl Moment {
    /// Returns the ids that have a ghost, in order. One whose parents do not lead to the world has none.
    pub(super) fn live_ids(&self) -> Vec<u64> {
        let with_components = self.frames.iter().flat_map(Frame::ids);
        let mut ids: Vec<u64> = self.placements.keys().chain(with_components).copied().collect();
        ids.sort_unstable();
        ids.dedup();
        ids.retain(|id| self.placements.get(id).is_none_or(|placement| self.reaches_world(placement)));
        ids
    }

    fn reaches_world(&self, placement: &Placement) -> bool {
        let line = std::iter::successors(Some(placement), |child| self.placements.get(&child.parent?));
        line.take(MOST_DEPTH).any(|placement| placement.parent.is_none())
    }
}
