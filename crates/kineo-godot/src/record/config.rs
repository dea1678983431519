//! The config that records a game's scenes. Its fields are in the order in which `sample` gives their values.

use godot::prelude::*;
use kineo::{Axis, Codec, Config, ConfigBuilder, Kind};

use super::signals::ARGUMENTS;
use crate::report::Result;
use crate::scene::body::{POSE_FIELDS, SCALE_TOLERANCE, Space};
use crate::scene::{Blueprint, animation, skeleton};

/// The recorder's properties, as they were at the start.
pub struct Options {
    pub scenes: Vec<Gd<PackedScene>>,
    pub group: StringName,
    pub file: GString,
    pub rate: Option<f64>,
    pub window_seconds: f64,
    pub codec: Codec,
}

fn axis_name(axis: Axis) -> &'static str {
    match axis {
        Axis::X => "x",
        Axis::Y => "y",
        Axis::Z => "z",
        Axis::NegativeX => "-x",
        Axis::NegativeY => "-y",
        Axis::NegativeZ => "-z",
    }
}

pub fn build(blueprints: &[Blueprint], options: &Options) -> Result<Config> {
    let has = |space| blueprints.iter().any(|blueprint| blueprint.space == space);
    let space = if has(Space::Flat) && !has(Space::Solid) { Space::Flat } else { Space::Solid };
    let mut config = Config::builder()
        .set(&["up"], if space == Space::Flat { "-y" } else { "y" })
        .set(&["forward"], axis_name(space.usual_forward()))
        .set(&["handedness"], "right")
        .set(&["recording", "codec"], options.codec.name())
        .set(&["recording", "window_seconds"], options.window_seconds);

    for blueprint in blueprints {
        let track = TrackBuilder { config, name: &blueprint.path };
        config = track.add(blueprint, options, space).config;
        for signal in &blueprint.signals {
            config = config.event_field(&signal.kind, ARGUMENTS, Kind::Any, 0.0);
        }
    }
    Ok(config.build()?)
}

struct TrackBuilder<'a> {
    config: ConfigBuilder,
    name: &'a str,
}

impl TrackBuilder<'_> {
    fn set(self, key: &str, value: impl Into<serde_json::Value>) -> Self {
        TrackBuilder { config: self.config.set(&["tracks", self.name, key], value.into()), ..self }
    }

    fn field(self, field: &str, kind: Kind, tolerance: f64) -> Self {
        TrackBuilder { config: self.config.field(self.name, field, kind, tolerance), ..self }
    }

    fn set_in_field(self, field: &str, key: &str, value: impl Into<serde_json::Value>) -> Self {
        TrackBuilder { config: self.config.set(&["tracks", self.name, "fields", field, key], value.into()), ..self }
    }

    fn radians(self, field: &str, degrees_tolerance: f64) -> Self {
        self.field(field, Kind::Angle, degrees_tolerance.to_radians()).set_in_field(field, "unit", "radians")
    }

    fn add(mut self, blueprint: &Blueprint, options: &Options, world: Space) -> Self {
        self = self.set("sample_on", ["spawn", "despawn"]);
        if let Some(rate) = options.rate {
            self = self.set("rate", rate);
        }
        if blueprint.space != Space::Nowhere {
            self = self.add_pose(blueprint);
            if blueprint.forward != world.usual_forward() {
                self = self.set("forward", axis_name(blueprint.forward));
            }
        }
        self.add_properties(blueprint).add_skeletons(blueprint).add_animations(blueprint)
    }

    fn add_pose(mut self, blueprint: &Blueprint) -> Self {
        let [position, rotation, scale, visible, parent] = POSE_FIELDS;
        let is_flat = blueprint.space == Space::Flat;
        let vector = if is_flat { Kind::Vec2 } else { Kind::Vec3 };
        self = self.field(position, vector, blueprint.position_tolerance);
        if let Some(speed) = blueprint.max_speed {
            self = self.set_in_field(position, "max_speed", speed);
        }
        self = match is_flat {
            true => self.radians(rotation, blueprint.rotation_tolerance),
            false => self.field(rotation, Kind::Rotation, blueprint.rotation_tolerance),
        };
        self.field(scale, vector, SCALE_TOLERANCE)
            .field(visible, Kind::Bool, 0.0)
            .field(parent, Kind::Entity, 0.0)
            .set_in_field(parent, "role", "parent")
    }

    fn add_properties(mut self, blueprint: &Blueprint) -> Self {
        for property in &blueprint.properties {
            self = match property.kind {
                Kind::Angle if !property.is_in_degrees => self.radians(&property.field, property.tolerance),
                kind => self.field(&property.field, kind, property.tolerance),
            };
            if property.kind == Kind::Text && !property.is_personal {
                self = self.set_in_field(&property.field, "personal", false);
            }
            if matches!(property.kind, Kind::Vec2 | Kind::Vec3) {
                self = self.set_in_field(&property.field, "role", "other");
            }
        }
        self
    }

    fn add_skeletons(mut self, blueprint: &Blueprint) -> Self {
        for skeleton in &blueprint.skeletons {
            let rig = format!("{}:{}", self.name, skeleton.node);
            self.config = self.config.set(&["rigs", &rig], &skeleton.rig);
            let [rotations, positions, scales] = skeleton::LISTS.map(|list| skeleton.field(list));
            self = self
                .field(&rotations, Kind::Rotation, blueprint.rotation_tolerance)
                .set_in_field(&rotations, "rig", rig)
                .field(&positions, Kind::Vec3, skeleton::BONE_TOLERANCE)
                .field(&scales, Kind::Vec3, SCALE_TOLERANCE);
            for list in [rotations, positions, scales] {
                self = self.set_in_field(&list, "count", skeleton.bones);
            }
        }
        self
    }

    fn add_animations(mut self, blueprint: &Blueprint) -> Self {
        for node in &blueprint.animations {
            let [name, clock, origin] = animation::FIELDS.map(|name| animation::field(node, name));
            self = self
                .field(&name, Kind::Text, 0.0)
                .set_in_field(&name, "personal", false)
                .field(&clock, Kind::Float, animation::TIME_TOLERANCE)
                .field(&origin, Kind::Float, animation::TIME_TOLERANCE)
                .set_in_field(&origin, "interpolation", "hold");
        }
        self
    }
}
