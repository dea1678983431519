//! Where entities went, as lines that break wherever playback does, within a budget of points.

use std::collections::HashMap;

use kineo::Result;
use serde::Serialize;

use super::Scene;
use super::show::Id;
use super::walk::{Jump, Step};

/// A time and a position.
pub(crate) type Point = (i64, f64, f64, f64);

#[derive(Serialize)]
pub(crate) struct Path {
    /// The page's number for it.
    pub(crate) track: usize,
    pub(crate) id: Id,
    pub(crate) points: Vec<Point>,
}

/// The last point is provisional: it makes way for the next if it is too soon after the one before, or at rest.
fn extend(points: &mut Vec<Point>, point: Point, spacing: i64) {
    let place = |(_, x, y, z): Point| (x, y, z);
    if let [.., before, last] = points[..]
        && (last.0 - before.0 < spacing || (place(before) == place(last) && place(last) == place(point)))
    {
        points.pop();
    }
    points.push(point);
}

impl Scene<'_> {
    /// Of the `chosen` entities, or of all. Gives the cuts too, which it has had to find.
    pub(crate) fn paths(&self, budget: usize, chosen: &[u64]) -> Result<(Vec<Path>, Vec<Jump>)> {
        self.paths_noting(budget, chosen, |_| {})
    }

    /// Also shows `note` every step, which saves a second walk.
    pub(super) fn paths_noting(
        &self,
        budget: usize,
        chosen: &[u64],
        mut note: impl FnMut(&Step),
    ) -> Result<(Vec<Path>, Vec<Jump>)> {
        let mut paths = Vec::<Path>::new();
        let (mut spacing, mut count) = (25_000_i64, 0);
        let mut open = HashMap::new();
        let cuts = self.walk(None, |step| {
            note(&step);
            let entity = (step.track, step.id);
            if step.from.is_none() {
                open.remove(&entity);
                // However far it is thinned, a path keeps its two ends.
                if 3 * paths.len() < budget && (chosen.is_empty() || chosen.contains(&step.id)) {
                    open.insert(entity, paths.len());
                    let track = self.run.first_track + step.track;
                    paths.push(Path { track, id: self.run.id(step.id), points: Vec::new() });
                }
            }
            let Some(&index) = open.get(&entity) else { return };
            let (points, [x, y, z]) = (&mut paths[index].points, self.space.rounded(step.pose.position));
            count -= points.len();
            extend(points, (step.time, x, y, z), spacing);
            count += points.len();
            if count > budget {
                spacing = spacing.saturating_mul(2);
                for Path { points, .. } in &mut paths {
                    std::mem::take(points).into_iter().for_each(|point| extend(points, point, spacing));
                }
                count = paths.iter().map(|path| path.points.len()).sum();
            }
        })?;
        Ok((paths, cuts))
    }
}
