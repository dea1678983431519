//! What a player shows at some moments: one for each picture that the page will draw.

use kineo::{Player, Result, Sample, Time};
use serde_json::{Value as Json, json};

use super::{Scene, fields};

/// In one picture. Any more are counted.
const MOST_ENTITIES: usize = 5000;
/// In one response. A crowd gets fewer pictures a second instead.
const MOST_ROWS: usize = 20_000;
/// The id of the one row of a global track.
const GLOBAL_ROW: u64 = 0;

impl Scene {
    /// Up to `count` pictures, `step` apart from the player's time on, with all the fields of the `selected` entity.
    pub(crate) fn frames(
        &self,
        mut player: Player,
        step: i64,
        count: usize,
        selected: Option<u64>,
    ) -> Result<Vec<String>> {
        let (from, mut index, mut pictures) = (player.time().micros(), 0, Vec::new());
        while index < count {
            player.seek(Time::from_micros(from.saturating_add(step.saturating_mul(index as i64))));
            let (picture, rows) = self.picture(&mut player, selected)?;
            pictures.push(picture.to_string());
            index += (rows * count).div_ceil(MOST_ROWS).max(1);
        }
        Ok(pictures)
    }

    /// Returns the picture, and how many rows it counts as.
    fn picture(&self, player: &mut Player, selected: Option<u64>) -> Result<(Json, usize)> {
        let (mut rows, mut details, mut total, mut in_gap) = (Vec::new(), Vec::new(), 0, false);
        for (index, track) in self.entity_tracks() {
            let local = player.frame(track.name())?;
            let world = match selected.and_then(|id| local.sample(id)) {
                Some(sample) => {
                    let world = player.in_world(local.clone())?;
                    details.push(json!([index, fields::values_in_world(&world, sample)]));
                    world
                }
                None => player.in_world(local)?,
            };
            total += world.samples().len();
            in_gap |= world.in_gap();
            for sample in world.samples() {
                if rows.len() < MOST_ENTITIES || Some(sample.id()) == selected {
                    rows.push(self.row(index, sample));
                }
            }
        }

        let mut weight = rows.len();
        let mut globals = Vec::new();
        for (index, track) in self.replay.schema().tracks().iter().enumerate().filter(|(_, track)| track.is_global()) {
            if let Some(values) = fields::values(&player.frame(track.name())?, GLOBAL_ROW) {
                weight += values.len();
                globals.push(json!([index, values]));
            }
        }

        let picture = json!({
            "time": player.time().micros(), "gap": in_gap, "total": total,
            "rows": rows, "details": details, "globals": globals,
        });
        Ok((picture, weight))
    }

    /// Returns the track, the id, and as much of the pose as is known. The sample must be in the world.
    fn row(&self, track: usize, sample: Sample<'_>) -> Vec<Json> {
        let mut row = vec![json!(track), json!(sample.id().to_string())];
        if let Some(pose) = self.space.pose(track, sample) {
            let facing = pose.facing.into_iter().flatten().flat_map(|axis| ((axis * 1e4).round() / 1e4).to_array());
            row.extend(self.space.rounded(pose.position).into_iter().chain(facing).map(Json::from));
        }
        row
    }
}
