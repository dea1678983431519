//! Turns the poses that are local to a parent into poses in the world.

use std::collections::HashMap;
use std::sync::Arc;

use super::Player;
use super::pose::{Layout, Placement};
use crate::motion::PoseFields;
use crate::replay::Source;
use crate::schema::Absence;
use crate::{Frame, Origin, Result, Role, Schema, Space, rows};

impl Player {
    /// Returns a frame of this replay with each child's position, rotation and scale in the world. The playhead does
    /// not move.
    ///
    /// The child and its parents are each interpolated first and composed afterwards, so a passenger stays in the seat.
    /// The `parent` field keeps its value. If a parent is not live or its pose is unknown, the child's pose is unknown.
    ///
    /// # Errors
    /// As for [`frame`](Self::frame).
    pub fn in_world(&mut self, mut frame: Frame) -> Result<Frame> {
        let was_local = std::mem::replace(&mut frame.space, Space::World) == Space::Local;
        if !was_local || frame.track().fields.parent.is_none() {
            return Ok(frame);
        }

        let schema = Arc::clone(&self.replay.contents.schema);
        let own_schema = Arc::clone(&frame.schema);
        let track = &own_schema.tracks[frame.track];
        let layout = Layout::new(track, schema.up);
        let mut parents = Parents::new(self, &schema, frame.rows.time);

        let mut poses = Vec::new();
        for sample in frame.samples() {
            let Some(parent) = track.fields.parent_of(&frame.rows, sample.row) else { continue };
            let both = parents.world_pose(parent)?.zip(layout.read(sample));
            poses.push((sample.row, both.map(|(parent, local)| parent.compose(&local))));
        }
        for (row, pose) in poses {
            set_pose(&mut frame, &layout, row, pose);
        }
        Ok(frame)
    }
}

fn set_pose(frame: &mut Frame, layout: &Layout<'_>, row: usize, pose: Option<Placement>) {
    let fields = &frame.schema.tracks[frame.track].fields;
    let whole_row = fields.list.len();
    frame.sources.resize(frame.rows.ids.len() * (whole_row + 1), Source::RECORDED);
    frame.numbers.resize(frame.rows.ids.len() * fields.numbers, 0.0);
    let sources = &mut frame.sources[row * (whole_row + 1)..];

    for field in layout.fields.parts() {
        let Some(pose) = &pose else {
            fields.mark_unknown(rows::row_mut(&fields.shape, &mut frame.rows, row), field, Absence::WITHHELD);
            sources[field].is_computed = false;
            continue;
        };
        layout.write(pose, field, &mut frame.numbers[row * fields.numbers..][fields.numbers_of(field)]);
        sources[field] = Source { origin: pose.origin, is_computed: true };
        if sources[whole_row].origin == Origin::Held && pose.origin == Origin::Interpolated {
            sources[whole_row] = Source::INTERPOLATED;
        }
    }
}

/// Finds the poses of parents at one time. Each track is interpolated, and each pose composed, at most once.
struct Parents<'a> {
    player: &'a mut Player,
    schema: &'a Schema,
    time: i64,
    /// The tracks to look in, each with its frame once that has been needed.
    tracks: Vec<(usize, Option<Frame>)>,
    /// An entity is listed as unknown while its own parents are followed, which ends any circle.
    poses: HashMap<u64, Option<Placement>>,
}

/// An entity's own pose, and its parent.
type Link = (Placement, Option<u64>);

impl<'a> Parents<'a> {
    fn new(player: &'a mut Player, schema: &'a Schema, time: i64) -> Self {
        let is_placed =
            |&track: &usize| !schema.tracks[track].global && PoseFields::of(&schema.tracks[track]).is_placed();
        let mut tracks: Vec<_> = (0..schema.tracks().len()).filter(is_placed).map(|track| (track, None)).collect();
        // An id may be in several tracks, and a position that is only guessed may be a velocity.
        tracks.sort_by_key(|&(track, _)| schema.tracks[track].named_field_with_role(Role::Position).is_none());
        Parents { player, schema, time, tracks, poses: HashMap::new() }
    }

    fn world_pose(&mut self, id: u64) -> Result<Option<Placement>> {
        // Climb to the root, or to an ancestor whose pose is known.
        let mut descendants = Vec::new();
        let mut ancestor = id;
        let mut pose = loop {
            if let Some(&known) = self.poses.get(&ancestor) {
                break known;
            }
            self.poses.insert(ancestor, None);
            match self.find(ancestor)? {
                Some((local, Some(parent))) => descendants.push((std::mem::replace(&mut ancestor, parent), local)),
                Some((root, None)) => _ = self.poses.insert(ancestor, Some(root)),
                None => break None,
            }
        };

        for (id, local) in descendants.into_iter().rev() {
            pose = pose.map(|parent| parent.compose(&local));
            self.poses.insert(id, pose);
        }
        Ok(pose)
    }

    fn find(&mut self, id: u64) -> Result<Option<Link>> {
        for (index, slot) in &mut self.tracks {
            let frame = match slot {
                Some(frame) => frame,
                None => slot.insert(self.player.local_frame(*index, self.time, None)?),
            };
            if let Some(sample) = frame.sample(id) {
                let track = &self.schema.tracks[*index];
                let pose = Layout::new(track, self.schema.up).read(sample);
                return Ok(pose.map(|pose| (pose, track.fields.parent_of(&frame.rows, sample.row))));
            }
        }
        Ok(None)
    }
}
