//! One ghost, and writing an entity's values to it.

use godot::prelude::*;
use kineo::{Pose, Value};

use super::cast::{Cast, Placing};
use crate::scene::body::Space;
use crate::scene::{Parts, alive, animation, skeleton};

#[derive(Clone, Copy, PartialEq)]
pub enum Parent {
    None,
    /// The entity's parents do not lead to the world.
    Missing,
    Ghost(InstanceId),
}

pub struct Ghost {
    pub node: Gd<Node>,
    parts: Parts,
    pub wanted_parent: Parent,
}

impl Ghost {
    pub fn new(cast: &Cast, id: u64) -> Option<Self> {
        let mut node = cast.template.instantiate()?;
        node.set_name(&format!("{}{id}", cast.root_name));
        for (holder, steps) in &cast.changed_resources {
            let Some(mut holder) = node.get_node_or_null(holder) else { continue };
            if let Ok(resource) = holder.get_indexed(steps).try_to::<Gd<Resource>>() {
                holder.set_indexed(steps, &resource.duplicate_resource().to_variant());
            }
        }
        Some(Ghost { parts: cast.blueprint.parts_of(&node), node, wanted_parent: Parent::None })
    }

    pub fn dismiss(&mut self) {
        if self.node.is_instance_valid() {
            self.parts.body.set_visible(false);
            self.node.queue_free();
        }
    }

    pub fn detach(&mut self, floor: &Gd<Node>) {
        if self.wanted_parent != Parent::None {
            self.move_under(floor);
        }
    }

    pub fn attach(&mut self, wanted_parent: Parent) {
        self.wanted_parent = wanted_parent;
        if let Parent::Ghost(parent) = wanted_parent
            && let Ok(parent) = Gd::try_from_instance_id(parent)
        {
            self.move_under(&parent);
        }
    }

    fn move_under(&mut self, parent: &Gd<Node>) {
        if let Some(mut old) = self.node.get_parent() {
            old.remove_child(&self.node);
        }
        parent.clone().add_child(&self.node);
    }

    /// Animations come first, since what else was recorded overrides them.
    pub fn animate(&mut self, cast: &Cast, row: &[Value<'_>]) {
        for (fields, node) in cast.animations.iter().zip(&mut self.parts.animations) {
            let values = fields.map(|field| field.map_or(Value::Unknown, |field| row[field]));
            if let ([Value::Text(name), Value::Float(clock), Value::Float(origin)], Some(player)) =
                (values, alive(node))
            {
                animation::show(player, name, clock - origin);
            }
        }
        for (fields, node) in cast.skeletons.iter().zip(&mut self.parts.skeletons) {
            if let Some(node) = alive(node) {
                skeleton::write(node, &fields.bones, fields.lists.clone().map(|elements| &row[elements]));
            }
        }
    }

    pub fn place(&mut self, cast: &Cast, row: &[Value<'_>], converted: Option<&Pose>) {
        let body = &mut self.parts.body;
        match cast.placing {
            Placing::Nowhere => {}
            Placing::AsRecorded([position, rotation, scale, visible, _]) => {
                body.set_pose(row[position], row[rotation], row[scale]);
                body.set_visible(row[visible] != Value::Bool(false) && self.wanted_parent != Parent::Missing);
            }
            Placing::Converted { unit } => {
                if let Some(pose) = converted {
                    let [position, rotation, scale] = values_of(pose, unit, body.space());
                    body.set_pose(position, rotation, scale);
                }
                body.set_visible(converted.is_some());
            }
        }
    }

    pub fn set_properties(&mut self, cast: &Cast, settings: Vec<Option<Variant>>) {
        let properties = cast.blueprint.properties.iter().zip(settings);
        for ((property, setting), holder) in properties.zip(&mut self.parts.holders) {
            // Setting some properties restarts something, even if the value is the same.
            if let (Some(setting), Some(holder)) = (setting, alive(holder))
                && holder.get_indexed(&property.steps) != setting
            {
                holder.set_indexed(&property.steps, &setting);
            }
        }
    }
}

fn values_of(pose: &Pose, unit: f64, space: Space) -> [Value<'static>; 3] {
    let position = pose.position.map(|part| part * unit);
    if space == Space::Solid {
        let rotation = pose.rotation.map_or(Value::Unknown, Value::Rotation);
        return [Value::Vec3(position), rotation, pose.scale.map_or(Value::Unknown, Value::Vec3)];
    }
    let flat = |[x, y, _]: [f64; 3]| Value::Vec2([x, y]);
    let angle = pose.rotation.map_or(Value::Unknown, |[_, _, z, w]| Value::Float(2.0 * z.atan2(w)));
    [flat(position), angle, pose.scale.map_or(Value::Unknown, flat)]
}
