//! What is recorded of a scene. A recorder and a player each work that out from the game's own scene, so a replay has no
//! say in it.

pub mod animation;
mod blank;
pub mod body;
pub mod json;
pub mod keyed;
pub mod property;
pub mod skeleton;
pub mod switches;
pub mod values;

use std::collections::BTreeSet;

use godot::classes::{AnimationPlayer, Skeleton3D};
use godot::global::Error;
use godot::prelude::*;
use kineo::Axis;

pub use blank::{Blank, descendants};
use body::{Body, Space};
use keyed::Keyed;
use property::{Property, SPRITE_ANIMATION};
use skeleton::Skeleton;

use crate::nodes::tracker::{Listed, Settings};
use crate::report::{Failure, Result};

pub const ANIMATED_SPRITES: [&str; 2] = ["AnimatedSprite2D", "AnimatedSprite3D"];
const SPRITE_PROPERTIES: [&str; 3] = [SPRITE_ANIMATION, "frame", "flip_h"];
/// These stand for the pose of a root that is a `Control`.
const CONTROL_PROPERTIES: [&str; 4] = ["global_position", "rotation", "scale", "visible"];

/// A signal that is recorded as an event.
pub struct Signal {
    pub node: NodePath,
    pub name: StringName,
    /// The kind of event.
    pub kind: String,
}

/// The description of one scene, which is one track.
pub struct Blueprint {
    pub path: String,
    pub space: Space,
    pub forward: Axis,
    pub position_tolerance: f64,
    pub rotation_tolerance: f64,
    pub max_speed: Option<f64>,
    pub properties: Vec<Property>,
    pub skeletons: Vec<Skeleton>,
    pub records_animations: bool,
    pub animations: Vec<NodePath>,
    pub signals: Vec<Signal>,
    /// What the tracker lists and the scene does not have.
    pub problems: Vec<String>,
}

/// The nodes of one instance that a blueprint names, in the same order. The game may have freed any of them.
pub struct Parts {
    pub body: Body,
    pub holders: Vec<Option<Gd<Node>>>,
    pub skeletons: Vec<Option<Gd<Skeleton3D>>>,
    pub animations: Vec<Option<Gd<AnimationPlayer>>>,
}

/// Returns a part, unless it is missing or freed.
pub fn alive<T: GodotClass>(part: &mut Option<Gd<T>>) -> Option<&mut Gd<T>> {
    part.as_mut().filter(|part| part.is_instance_valid())
}

/// Returns the scenes of an exported list, without its empty places.
pub fn listed(scenes: &Array<Option<Gd<PackedScene>>>) -> Vec<Gd<PackedScene>> {
    scenes.iter_shared().flatten().collect()
}

impl Blueprint {
    /// Describes a scene, and returns a copy of it without scripts. An instance within it is left out if `is_tracked`
    /// accepts its scene's path, since it is then an entity of its own.
    pub fn of(scene: &Gd<PackedScene>, is_tracked: &dyn Fn(&str) -> bool) -> Result<(Blueprint, Blank)> {
        let path = scene.get_path().to_string();
        let no_nodes = || Failure::new(Error::ERR_INVALID_DATA, format!("the scene \"{path}\" has no nodes"));
        let mut blank = Blank::of(scene, is_tracked).ok_or_else(no_nodes)?;
        let settings = blank.take_settings();
        let root = blank.root().clone();
        let space = Body::of(&root).space();

        let mut blueprint = Blueprint {
            path,
            space,
            forward: settings.forward.unwrap_or_else(|| space.default_forward(&root)),
            position_tolerance: settings.position_tolerance.unwrap_or(space.default_tolerance()),
            rotation_tolerance: settings.rotation_tolerance,
            max_speed: settings.max_speed,
            properties: Vec::new(),
            skeletons: Vec::new(),
            records_animations: settings.records_animations,
            animations: Vec::new(),
            signals: Vec::new(),
            problems: Vec::new(),
        };
        blueprint.find_animated_parts(&root, &settings);
        blueprint.add_listed(&mut blank, &settings);
        blueprint.add_implied(&blank);
        let lost =
            |node| format!("no ghost has \"{node}\", which is below another recorded scene; move it into that one");
        blueprint.problems.extend(blank.lost_nodes.iter().map(lost));
        Ok((blueprint, blank))
    }

    fn find_animated_parts(&mut self, root: &Gd<Node>, settings: &Settings) {
        for node in descendants(root) {
            let path = root.get_path_to(&node);
            if settings.records_animations && node.is_class("AnimationPlayer") {
                self.animations.push(path);
            } else if let Ok(skeleton) = node.try_cast::<Skeleton3D>()
                && settings.records_skeletons
                && skeleton.get_bone_count() > 0
            {
                self.skeletons.push(Skeleton::of(path, &skeleton));
            }
        }
    }

    fn add_listed(&mut self, blank: &mut Blank, settings: &Settings) {
        let root = blank.root().clone();
        let mut wanted_members = Vec::new();
        let texts = settings.properties.iter().map(|listed| &listed.path).chain(&settings.signals);
        for address in texts.filter_map(|text| property::Address::parse(text, &root).ok()) {
            wanted_members.push((address.holder, address.steps[0].clone()));
        }
        blank.add_stand_ins(&wanted_members);

        for listed in &settings.properties {
            match Property::all_of(listed, blank, self.space) {
                Ok(properties) => self.add_properties(properties),
                Err(cause) => self.problems.push(format!("the property \"{}\" is left out: {cause}", listed.path)),
            }
        }
        for text in &settings.signals {
            match find_signal(text, &root) {
                Ok(signal) if self.signals.iter().any(|other| other.kind == signal.kind) => {}
                Ok(signal) => self.signals.push(signal),
                Err(cause) => self.problems.push(format!("the signal \"{text}\" is left out: {cause}")),
            }
        }
    }

    /// Adds the properties that need no listing.
    fn add_implied(&mut self, blank: &Blank) {
        let root = blank.root();
        let mut paths = BTreeSet::new();
        let mut add = |holder: &Gd<Node>, steps: &str| paths.insert(format!("{}:{steps}", root.get_path_to(holder)));
        if root.is_class("Control") {
            CONTROL_PROPERTIES.iter().for_each(|name| _ = add(root, name));
        }
        for node in descendants(root).into_iter().filter(|_| self.records_animations) {
            if switches::is_any(&node, &ANIMATED_SPRITES) {
                SPRITE_PROPERTIES.iter().for_each(|name| _ = add(&node, name));
            }
            for keyed in node.try_cast().iter().flat_map(keyed::all_keyed_by) {
                if let Keyed::Property { holder, steps } = keyed
                    && blank.script_variable(&holder, steps.split(':').next().unwrap_or_default()).is_none()
                {
                    add(&holder, &steps);
                }
            }
        }

        for path in paths {
            let listed = Listed { path, ..Listed::default() };
            self.add_properties(Property::all_of(&listed, blank, self.space).unwrap_or_default());
        }
        self.properties.sort_by_key(|property| property.steps.get_subname(0) != SPRITE_ANIMATION);
    }

    fn add_properties(&mut self, properties: Vec<Property>) {
        for property in properties {
            if self.properties.iter().all(|other| other.field != property.field) {
                self.properties.push(property);
            }
        }
    }

    pub fn parts_of(&self, root: &Gd<Node>) -> Parts {
        Parts {
            body: Body::of(root),
            holders: self.properties.iter().map(|property| root.get_node_or_null(&property.node)).collect(),
            skeletons: self.skeletons.iter().map(|skeleton| root.try_get_node_as(&skeleton.node)).collect(),
            animations: self.animations.iter().map(|path| root.try_get_node_as(path)).collect(),
        }
    }
}

pub fn find_signal(text: &str, root: &Gd<Node>) -> std::result::Result<Signal, String> {
    let address = property::Address::parse(text, root)?;
    let name = address.steps.join(":");
    if !address.holder.has_signal(&name) {
        return Err(format!("\"{}\" has no such signal", address.holder.get_name()));
    }
    Ok(Signal { kind: address.name(), node: address.node, name: StringName::from(&name) })
}
