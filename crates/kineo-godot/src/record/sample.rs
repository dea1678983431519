//! Reads the members of a track from the engine.

use std::collections::HashSet;

use kineo::{AnySink, Recorder, Value};

use super::roster::{Ids, Member};
use crate::report::{self, Failure};
use crate::scene::body::Reference;
use crate::scene::values::{Cell, to_cell};
use crate::scene::{Blueprint, alive};

#[derive(Default)]
pub struct Sampler {
    ids: Vec<u64>,
    /// The rows, one after another.
    cells: Vec<Cell>,
    /// What would otherwise be reported in every frame.
    reported: HashSet<String>,
}

impl Sampler {
    pub fn record(
        &mut self,
        recorder: &mut Recorder<AnySink>,
        blueprint: &Blueprint,
        (members, ids): (&mut [Member], &Ids),
        elapsed: f64,
    ) {
        self.ids.clear();
        self.cells.clear();
        for member in members {
            // A getter of an earlier member may have freed this one.
            if member.node.is_instance_valid() {
                self.ids.push(member.id);
                self.add_pose(recorder, member);
                self.add_properties(blueprint, member, ids);
                self.add_animated_parts(blueprint, member, elapsed);
            }
        }

        let values: Vec<Value<'_>> = self.cells.iter().map(Cell::value).collect();
        let width = values.len() / self.ids.len().max(1);
        let rows = self.ids.iter().enumerate().map(|(row, &id)| (id, &values[row * width..][..width]));
        if let Err(error) = recorder.record_values(&blueprint.path, rows)
            && self.reported.insert(blueprint.path.clone())
        {
            Failure::from(error).during("record a frame").report();
        }
    }

    fn add_pose(&mut self, recorder: &mut Recorder<AnySink>, member: &mut Member) {
        let body = &member.parts.body;
        let ancestor = member.ancestor.as_ref();
        let ancestor = ancestor.filter(|ancestor| ancestor.node.is_instance_valid() && !body.is_top_level());
        let reference = match ancestor {
            None => Reference::World,
            Some(ancestor) if ancestor.is_parent => Reference::Parent,
            Some(ancestor) => Reference::Ancestor(&ancestor.body),
        };
        let Some(pose) = body.pose(reference) else { return };

        // A transform holds a flip as a half turn and a negative scale, which playback must not blend.
        if member.was_mirrored.replace(pose.is_mirrored) == Some(!pose.is_mirrored) {
            recorder.cut(member.id);
        }
        self.cells.extend(pose.values.map(Cell::Plain));
        self.cells.push(Cell::Plain(ancestor.map_or(Value::Unknown, |ancestor| Value::Entity(ancestor.id))));
    }

    fn add_properties(&mut self, blueprint: &Blueprint, member: &mut Member, ids: &Ids) {
        for (property, holder) in blueprint.properties.iter().zip(&mut member.parts.holders) {
            let Some(variant) = alive(holder).map(|holder| holder.get_indexed(&property.steps)) else {
                self.cells.push(Cell::Plain(Value::Unknown));
                continue;
            };
            let cell = to_cell(&variant, property.kind, |node| ids.find(node));
            if cell.is_none() {
                self.warn_once(format!(
                    "in \"{}\", \"{}\" holds a {:?}, which its kind \"{}\" cannot record; change the kind in the tracker",
                    blueprint.path,
                    property.field,
                    variant.get_type(),
                    property.kind,
                ));
            }
            self.cells.push(cell.unwrap_or(Cell::Plain(Value::Unknown)));
        }
    }

    fn warn_once(&mut self, message: String) {
        if !self.reported.contains(&message) {
            report::warn(&message);
            self.reported.insert(message);
        }
    }

    fn add_animated_parts(&mut self, blueprint: &Blueprint, member: &mut Member, elapsed: f64) {
        for (skeleton, node) in blueprint.skeletons.iter().zip(&mut member.parts.skeletons) {
            skeleton.read(alive(node), |value| self.cells.push(Cell::Plain(value)));
        }
        for (state, node) in member.animations.iter_mut().zip(&mut member.parts.animations) {
            if let Some(player) = alive(node) {
                state.follow(player, elapsed);
            }
            self.cells.push(Cell::Text(state.animation.clone()));
            self.cells.extend([state.clock, state.origin].map(|seconds| Cell::Plain(Value::Float(seconds))));
        }
    }
}
