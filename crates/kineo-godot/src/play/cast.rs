//! Which scene plays each track, and which of the track's fields may reach it.

use std::collections::HashMap;
use std::ops::Range;

use godot::classes::{ResourceLoader, Skeleton3D};
use godot::global::Error;
use godot::prelude::*;
use kineo::{Bone, Field, Kind, Player, Pose, Replay, Role, Sample, Track, Value};

use super::quiet::{self, Look};
use super::tracks;
use crate::report::{self, Failure, Result};
use crate::scene::body::{POSE_FIELDS, Space};
use crate::scene::skeleton::{self, Skeleton};
use crate::scene::{Blueprint, animation, values};

/// The tracks of this add-on's replays are named after scenes.
const SCENE_PREFIX: &str = "res://";
const MOST_TRACKS_NAMED: usize = 10;

/// The game's choice of a scene for a track.
#[derive(Clone)]
pub struct Mapping {
    /// `None` leaves the track out.
    pub scene: Option<Gd<PackedScene>>,
    pub unit: f64,
}

/// The player's properties, as they were at the start.
pub struct Options {
    pub scenes: Vec<Gd<PackedScene>>,
    pub mappings: HashMap<String, Mapping>,
    pub look: Look,
    pub most_ghosts: usize,
}

/// How a ghost gets its pose.
pub enum Placing {
    Nowhere,
    /// From the fields at these indices, in the order of `POSE_FIELDS`.
    AsRecorded([usize; 5]),
    /// From another game's fields and axes.
    Converted {
        unit: f64,
    },
}

pub struct SkeletonFields {
    pub lists: [Range<usize>; 3],
    /// The scene's bone for each recorded one. They are matched by name, since a model may have been exported again.
    pub bones: Vec<Option<i32>>,
}

pub struct Cast {
    pub track: String,
    pub blueprint: Blueprint,
    pub template: Gd<PackedScene>,
    pub root_name: String,
    pub placing: Placing,
    /// Resources that a ghost changes, and so must not share with the live game. Each is a node and a property.
    pub changed_resources: Vec<(NodePath, NodePath)>,
    /// The fields of each of the blueprint's parts, as far as the track has them.
    properties: Vec<Option<usize>>,
    pub skeletons: Vec<SkeletonFields>,
    pub animations: Vec<[Option<usize>; 3]>,
}

/// Returns a cast for each track that the game has a scene for.
pub fn choose(replay: &Replay, options: &Options) -> Result<Vec<Cast>> {
    let tracks = replay.schema().tracks();
    let mut casts = Vec::new();
    for track in tracks {
        let name = track.name();
        let listed = options.scenes.iter().find(|scene| scene.get_path() == name);
        let listed = listed.map(|scene| Mapping { scene: Some(scene.clone()), unit: 1.0 });
        match options.mappings.get(name).cloned().or(listed) {
            Some(Mapping { scene: Some(scene), unit }) => casts.push(Cast::new(replay, track, &scene, unit, options)?),
            None if name.starts_with(SCENE_PREFIX) && has_entities(replay, name)? => return Err(refusal(name)),
            _ => {}
        }
    }
    if casts.is_empty() {
        return Err(nothing_to_play(tracks));
    }
    Ok(casts)
}

fn has_entities(replay: &Replay, track: &str) -> Result<bool> {
    Ok(replay.frames(track)?.flatten().any(|frame| !frame.ids().is_empty()))
}

fn refusal(scene: &str) -> Failure {
    if ResourceLoader::singleton().exists(scene) {
        let remedy = "add it to the player's scenes, or call map_track";
        Failure::new(Error::ERR_UNAUTHORIZED, format!("it has the scene \"{scene}\", which is not allowed; {remedy}"))
    } else {
        let remedy = "give the track another scene, or null, with map_track";
        Failure::new(Error::ERR_FILE_NOT_FOUND, format!("it has the scene \"{scene}\", which is missing; {remedy}"))
    }
}

fn nothing_to_play(tracks: &[Track]) -> Failure {
    let names: Vec<_> = tracks.iter().map(Track::name).take(MOST_TRACKS_NAMED).collect();
    let message = format!("none of its tracks {names:?} has a scene; list the player's scenes, or call map_track");
    Failure::new(Error::ERR_DOES_NOT_EXIST, message)
}

fn index_of(track: &Track, name: &str) -> Option<usize> {
    track.fields().iter().position(|field| field.name() == name)
}

fn elements_of(track: &Track, list: &str) -> Range<usize> {
    let first = index_of(track, &format!("{list}_0"));
    let elements = first.and_then(|first| Some(first..first + track.fields()[first].element()?.1));
    elements.filter(|elements| elements.end <= track.fields().len()).unwrap_or_default()
}

fn skeleton_fields(track: &Track, root: &Gd<Node>, skeleton: &Skeleton) -> SkeletonFields {
    let lists = skeleton::LISTS.map(|list| elements_of(track, &skeleton.field(list)));
    let rig = track.fields()[lists[0].clone()].first().and_then(Field::rig);
    let node = root.try_get_node_as::<Skeleton3D>(&skeleton.node);
    let find = |bone: &Bone| Some(node.as_ref()?.find_bone(&bone.name)).filter(|&bone| bone >= 0);
    SkeletonFields { lists, bones: rig.iter().flat_map(|rig| rig.bones()).map(find).collect() }
}

fn placing(track: &Track, space: Space, unit: f64) -> Placing {
    let Some(position) = track.field_with_role(Role::Position).filter(|_| space != Space::Nowhere) else {
        return Placing::Nowhere;
    };
    let own_kind = if space == Space::Flat { Kind::Vec2 } else { Kind::Vec3 };
    let is_own = track.name().starts_with(SCENE_PREFIX) && track.fields()[position].kind() == own_kind && unit == 1.0;
    let fields: Vec<_> = POSE_FIELDS.iter().filter_map(|name| index_of(track, name)).collect();
    match fields.try_into() {
        Ok(fields) if is_own => Placing::AsRecorded(fields),
        _ => Placing::Converted { unit },
    }
}

impl Cast {
    fn new(replay: &Replay, track: &Track, scene: &Gd<PackedScene>, unit: f64, options: &Options) -> Result<Self> {
        let plays_a_track = |inner: &str| {
            let mapped_scene = |track: &Track| options.mappings.get(track.name())?.scene.clone();
            let is_its_scene = |track: &Track| mapped_scene(track).is_some_and(|scene| scene.get_path() == inner);
            let mut own_tracks = replay.schema().tracks().iter().filter(|track| track.name().starts_with(SCENE_PREFIX));
            own_tracks.any(|track| track.name() == inner || is_its_scene(track))
        };
        let (blueprint, mut blank) = Blueprint::of(scene, &plays_a_track)?;
        tracks::remove_others(blank.root(), &blueprint, &options.look);
        quiet::switch_off(&mut blank, &blueprint, &options.look);
        let root = blank.root();
        for signal in &blueprint.signals {
            if let Some(source) = root.get_node_or_null(&signal.node) {
                blank.connect(&source, &signal.name);
            }
        }
        let template = blank.pack();

        let mut properties = Vec::new();
        for property in &blueprint.properties {
            let index = index_of(track, &property.field).filter(|_| !options.look.replaces(&property.steps));
            let suits = index.is_none_or(|index| values::suits(&track.fields()[index], property));
            if !suits {
                let (field, scene) = (&property.field, &blueprint.path);
                report::warn(&format!("\"{field}\" is not played, since it is of another kind in \"{scene}\""));
            }
            properties.push(index.filter(|_| suits));
        }
        let fields_of = |node| animation::FIELDS.map(|name| index_of(track, &animation::field(node, name)));
        Ok(Cast {
            track: track.name().into(),
            template,
            root_name: root.get_name().to_string(),
            placing: placing(track, blueprint.space, unit),
            changed_resources: tracks::changed_resources(root, &blueprint),
            properties,
            skeletons: blueprint.skeletons.iter().map(|skeleton| skeleton_fields(track, root, skeleton)).collect(),
            animations: blueprint.animations.iter().map(fields_of).collect(),
            blueprint,
        })
    }

    pub fn parent_in(&self, sample: Sample<'_>) -> Option<u64> {
        let Placing::AsRecorded([.., parent]) = self.placing else { return None };
        match sample.values().nth(parent)? {
            Value::Entity(id) => Some(id),
            _ => None,
        }
    }

    /// Returns nothing unless the track needs converting.
    pub fn converted_poses(&self, player: &mut Player) -> Result<HashMap<u64, Pose>> {
        let Placing::Converted { .. } = self.placing else { return Ok(HashMap::new()) };
        let poses = player.poses(&self.track, self.blueprint.space.axes(self.blueprint.forward))?;
        Ok(poses.into_iter().map(|entity| (entity.id, entity.value)).collect())
    }

    /// Returns what to set each of the blueprint's properties to, if anything.
    pub fn settings(
        &self,
        track: &Track,
        row: &[Value<'_>],
        ghost_of: impl Fn(u64) -> Variant,
    ) -> Vec<Option<Variant>> {
        let setting = |(property, index): (_, &Option<usize>)| {
            index.and_then(|index| values::for_property(row[index], &track.fields()[index], property, &ghost_of))
        };
        self.blueprint.properties.iter().zip(&self.properties).map(setting).collect()
    }
}
