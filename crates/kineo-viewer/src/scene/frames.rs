//! What a player shows at some moments: one for each picture that the page will draw.

use glam::DVec3;
use kineo::{Player, Result, Role, Sample};
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::family::parent_of;
use super::parts::Part;
use super::show::{Id, Show};
use super::{Scene, fields};
use crate::level::{Level, Standing};

/// In one picture. Any more are counted.
const MOST_ENTITIES: usize = 5000;
/// In one picture. Any more rigs are drawn as plain figures.
const MOST_JOINTS: usize = 6000;
/// Sight is judged of this many entities, the nearest first.
const MOST_WATCHED: usize = 100;
/// In one response. A crowd gets fewer pictures instead.
const MOST_ROWS: usize = 20_000;
const JOINTS_PER_ROW: usize = 3;
/// The id of the one row of a global track.
const GLOBAL_ROW: u64 = 0;
/// A direction, or an offset within a rig, keeps four decimals.
const FINENESS: f64 = 1e4;

/// Which pictures are wanted.
pub(crate) struct Batch {
    pub(crate) from: i64,
    pub(crate) step: i64,
    pub(crate) count: usize,
    /// Whether a crowd's batch ends early, and does not skip pictures.
    pub(crate) is_unbroken: bool,
    /// Its fields are given, and sight is judged from its eyes.
    pub(crate) selected: Option<Id>,
}

/// What the game's fields say of an entity, beside its pose.
#[derive(Default, PartialEq, Serialize)]
struct Traits {
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_health: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<Id>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    joints: Vec<[f64; 3]>,
    /// Whether the level hides it from the selected entity.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unseen: bool,
}

/// It is written as a list: the track, the id, as much of the pose as is known, and any traits.
struct Row {
    track: usize,
    id: Id,
    standing: Option<Standing>,
    pose: Vec<f64>,
    traits: Traits,
}

impl Serialize for Row {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeSeq;
        let mut list = serializer.serialize_seq(None)?;
        list.serialize_element(&self.track)?;
        list.serialize_element(&self.id)?;
        for number in &self.pose {
            list.serialize_element(number)?;
        }
        if self.traits != Traits::default() {
            list.serialize_element(&self.traits)?;
        }
        list.end()
    }
}

#[derive(Default, Serialize)]
pub(crate) struct Picture {
    time: i64,
    gap: bool,
    total: usize,
    rows: Vec<Row>,
    details: Vec<Json>,
    globals: Vec<Json>,
    /// How many losses have been found so far.
    losses: usize,
    #[serde(skip)]
    joints: usize,
    #[serde(skip)]
    global_fields: usize,
}

impl Picture {
    /// How many rows it counts as.
    fn weight(&self) -> usize {
        self.rows.len() + self.global_fields + self.joints / JOINTS_PER_ROW
    }

    fn mark_unseen(&mut self, selected: Id, level: &Level) {
        let Some(viewer) = self.rows.iter().filter(|row| row.id == selected).find_map(|row| row.standing) else {
            return;
        };
        let others = self.rows.iter_mut().filter(|row| row.id != selected);
        let mut placed: Vec<_> = others.filter_map(|row| Some((row.standing?, &mut row.traits))).collect();
        let distance = |standing: &Standing| standing.position.distance_squared(viewer.position);
        placed.sort_by(|(one, _), (other, _)| distance(one).total_cmp(&distance(other)));
        for (target, traits) in placed.into_iter().take(MOST_WATCHED) {
            traits.unseen = level.hides(viewer, target);
        }
    }
}

fn fine(vector: DVec3) -> [f64; 3] {
    ((vector * FINENESS).round() / FINENESS).to_array()
}

/// A file does not say what scale its colours have, so only those near 0 to 1 are used.
fn css_colour(channels: &[f64]) -> Option<String> {
    let &[red, green, blue, _] = channels else { return None };
    let byte = |channel: f64| (-0.1..=1.1).contains(&channel).then_some((255.0 * channel).round() as u8);
    Some(format!("#{:02x}{:02x}{:02x}", byte(red)?, byte(green)?, byte(blue)?))
}

impl Show<'_> {
    pub(crate) fn frames(&self, batch: &Batch, level: Option<&Level>) -> Result<Vec<Picture>> {
        let mut players: Vec<_> = self.scenes.iter().map(Scene::player).collect();
        let mut pictures = Vec::new();
        let (mut index, mut weight) = (0, 0);
        while index < batch.count && !(batch.is_unbroken && weight > MOST_ROWS) {
            self.first().leash.check()?;
            let time = batch.from.saturating_add(batch.step.saturating_mul(index as i64));
            let mut picture = self.picture(&mut players, time.min(self.end()).max(self.start()), batch.selected)?;
            if let Some((selected, level)) = batch.selected.zip(level) {
                picture.mark_unseen(selected, level);
            }
            weight += picture.weight();
            index += if batch.is_unbroken { 1 } else { (picture.weight() * batch.count).div_ceil(MOST_ROWS).max(1) };
            pictures.push(picture);
        }

        let losses = self.scenes.iter().map(|scene| scene.replay.damage().len()).sum();
        for picture in &mut pictures {
            picture.losses = losses;
        }
        Ok(pictures)
    }

    fn picture(&self, players: &mut [Player], time: i64, selected: Option<Id>) -> Result<Picture> {
        let mut picture = Picture { time, ..Picture::default() };
        for (scene, player) in self.scenes.iter().zip(players) {
            if (scene.start()..=scene.end()).contains(&time) {
                player.seek(scene.run.own_time(time));
                let own = selected.filter(|id| id.run == scene.run.index).map(|id| id.own);
                scene.add_entities(&mut picture, player, own)?;
                scene.add_globals(&mut picture, player)?;
            }
        }
        Ok(picture)
    }
}

impl Scene<'_> {
    fn add_entities(&self, picture: &mut Picture, player: &mut Player, selected: Option<u64>) -> Result<()> {
        for (index, track) in self.entity_tracks() {
            let local = player.frame(track.name())?;
            let world = match selected.and_then(|id| local.sample(id)) {
                Some(sample) => {
                    let world = player.in_world(local.clone())?;
                    let values = fields::values_in_world(&world, sample, self.run);
                    picture.details.push(json!([self.run.first_track + index, values]));
                    world
                }
                None => player.in_world(local)?,
            };
            picture.total += world.samples().len();
            picture.gap |= world.in_gap();

            let parent_field = track.field_with_role(Role::Parent);
            for sample in world.samples() {
                let is_selected = Some(sample.id()) == selected;
                if picture.rows.len() < MOST_ENTITIES || is_selected {
                    let row = self.row(index, sample, parent_field, picture.joints < MOST_JOINTS || is_selected);
                    picture.joints += row.traits.joints.len();
                    picture.rows.push(row);
                }
            }
        }
        Ok(())
    }

    fn add_globals(&self, picture: &mut Picture, player: &mut Player) -> Result<()> {
        for (index, track) in self.replay.schema().tracks().iter().enumerate().filter(|(_, track)| track.is_global()) {
            if let Some(values) = fields::values(&player.frame(track.name())?, GLOBAL_ROW, self.run) {
                picture.global_fields += values.len();
                picture.globals.push(json!([self.run.first_track + index, values]));
            }
        }
        Ok(())
    }

    /// The sample must be in the world.
    fn row(&self, track: usize, sample: Sample<'_>, parent_field: Option<usize>, with_joints: bool) -> Row {
        let mut row = Row {
            track: self.run.first_track + track,
            id: self.run.id(sample.id()),
            standing: None,
            pose: Vec::new(),
            traits: Traits::default(),
        };
        let Some(pose) = self.space.pose(track, sample) else { return row };
        row.standing = Some(Standing::new(&self.space, track, pose.position));
        row.pose.extend(self.space.rounded(pose.position));
        row.pose.extend(pose.facing.into_iter().flatten().flat_map(fine));

        let parts = &self.space.tracks[track].parts;
        let joints = with_joints.then(|| self.space.joints(track, sample)).flatten();
        let single = |number: f64| Some(number as f32).filter(|number| number.is_finite());
        row.traits = Traits {
            team: parts.word(Part::Team, sample),
            kind: parts.word(Part::Kind, sample),
            health: pose.health.and_then(single),
            max_health: parts.number(Part::MaxHealth, sample).and_then(single),
            colour: parts.value(Part::Colour, sample).and_then(|value| css_colour(value.numbers())),
            parent: parent_of(sample, parent_field).map(|parent| self.run.id(parent)),
            joints: joints.into_iter().flatten().map(fine).collect(),
            unseen: false,
        };
        row
    }
}
