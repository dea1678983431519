//! The time that one run gains or loses on another, along the way.
//!
//! Both routes are cut into equal lengths, and matched in order by dynamic time warping. So a second lap is matched to
//! the second lap, and a detour to the place where it left the route.

use std::collections::BTreeMap;

use glam::DVec3;
use kineo::Result;
use serde::Serialize;

use super::Scene;
use super::paths::{Path, Point};
use super::show::{Id, Show};

const MOST_POINTS: usize = 40_000;
/// Of the longer route.
const MARKS: usize = 1500;
/// Routes that end within this many marks of each other end together.
const ENDING_MARKS: usize = MARKS / 100;
/// Routes that are further apart than this share of their extent cannot be compared there.
const FURTHEST_APART: f64 = 0.15;

/// A place along a route, and when the runner first reached it.
#[derive(Clone, Copy)]
struct Mark {
    time: f64,
    place: DVec3,
}

#[derive(Serialize)]
pub(crate) struct Race {
    /// Who is compared in each run.
    runners: Vec<Option<Id>>,
    /// For each run after the first: the first's times, each with how much later this one was at the same place.
    gaps: Vec<Vec<(i64, Option<i64>)>>,
}

fn mark_of(&(time, x, y, z): &Point) -> Mark {
    Mark { time: time as f64, place: DVec3::new(x, y, z) }
}

/// A teleport is no part of a route, so the steps stay within each path.
fn steps(path: &Path) -> impl Iterator<Item = (Mark, Mark)> {
    path.points.windows(2).map(|pair| (mark_of(&pair[0]), mark_of(&pair[1])))
}

fn length<'a>(paths: impl IntoIterator<Item = &'a Path>) -> f64 {
    paths.into_iter().flat_map(steps).map(|(from, to)| from.place.distance(to.place)).sum()
}

/// Returns a mark after every `spacing` of a route.
fn marks(paths: &[Path], spacing: f64) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut to_go = spacing;
    for (from, to) in paths.iter().flat_map(steps) {
        let length = from.place.distance(to.place);
        while to_go <= length && marks.len() < MARKS {
            let share = to_go / length;
            marks.push(Mark {
                time: from.time + share * (to.time - from.time),
                place: from.place.lerp(to.place, share),
            });
            to_go += spacing;
        }
        to_go -= length;
    }
    marks
}

/// Returns the rival's mark that is matched to each of the leader's, until either route ends.
fn matched(leader: &[Mark], rival: &[Mark]) -> Vec<usize> {
    let (rows, columns) = (leader.len(), rival.len());
    let apart = |row: usize, column: usize| leader[row].place.distance(rival[column].place);
    // The first row and column stand for the time before the start.
    let mut costs = vec![vec![f64::INFINITY; columns + 1]; rows + 1];
    costs[0][0] = 0.0;
    for row in 0..rows {
        for column in 0..columns {
            let best = costs[row][column].min(costs[row][column + 1]).min(costs[row + 1][column]);
            costs[row + 1][column + 1] = best + apart(row, column);
        }
    }

    let mean = |&(row, column): &(usize, usize)| costs[row][column] / (row + column) as f64;
    let ends = (1..=rows).rev().map(|row| (row, columns)).chain((1..=columns).rev().map(|column| (rows, column)));
    let Some((mut row, mut column)) = ends.min_by(|one, other| mean(one).total_cmp(&mean(other))) else {
        return Vec::new();
    };
    let mut partners = vec![column.saturating_sub(1); if column > 0 { row } else { 0 }];
    let mut last_row = 0;
    while row > 0 && column > 0 {
        if row != last_row || apart(row - 1, column - 1) <= apart(row - 1, partners[row - 1]) {
            partners[row - 1] = column - 1;
        }
        last_row = row;
        let ways = [(row - 1, column - 1), (row - 1, column), (row, column - 1)];
        (row, column) = ways.into_iter().min_by(|a, b| costs[a.0][a.1].total_cmp(&costs[b.0][b.1])).unwrap_or_default();
    }
    partners
}

/// Returns the point nearest to `place` on the pieces of a route that meet at one mark.
fn nearest_beside(route: &[Mark], index: usize, place: DVec3) -> Mark {
    let on_piece = |pair: &[Mark]| {
        let along = pair[1].place - pair[0].place;
        let share =
            ((place - pair[0].place).dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        Mark { time: pair[0].time + share * (pair[1].time - pair[0].time), place: pair[0].place + share * along }
    };
    let pieces = route[index.saturating_sub(1)..route.len().min(index + 2)].windows(2).map(on_piece);
    pieces
        .min_by(|one, other| one.place.distance(place).total_cmp(&other.place.distance(place)))
        .unwrap_or(route[index])
}

fn gaps(leader: &[Path], rival: &[Path]) -> Vec<(i64, Option<i64>)> {
    let spacing = length(leader).max(length(rival)) / MARKS as f64;
    if spacing <= 0.0 {
        return Vec::new();
    }
    let (leader, rival) = (marks(leader, spacing), marks(rival, spacing));
    let bounds = |(low, high): (DVec3, DVec3), mark: &Mark| (low.min(mark.place), high.max(mark.place));
    let (low, high) = leader.iter().fold((DVec3::MAX, DVec3::MIN), bounds);
    let gap = |(mark, partner): (&Mark, usize)| {
        let there = nearest_beside(&rival, partner, mark.place);
        let is_near = there.place.distance(mark.place) <= FURTHEST_APART * low.distance(high);
        (mark.time.round() as i64, is_near.then_some((there.time - mark.time).round() as i64))
    };
    let mut gaps: Vec<_> = leader.iter().zip(matched(&leader, &rival)).map(gap).collect();
    // The rival never came this far.
    gaps.extend(leader.get(gaps.len() + ENDING_MARKS).map(|mark| (mark.time.round() as i64, None)));
    gaps
}

impl Show<'_> {
    /// `accounts` has each run's holder, if it is a personal best. `chosen` is who the visitor wants in one run.
    pub(crate) fn race(&self, accounts: &[Option<&str>], chosen: Option<Id>) -> Result<Race> {
        let model = chosen.and_then(|id| self.scenes.get(id.run)?.replay.label(id.own));
        let mut routes = Vec::new();
        for (scene, &account) in self.scenes.iter().zip(accounts) {
            let labelled = |is_wanted: &dyn Fn(&kineo::Label) -> bool| {
                scene.replay.labels().filter(|(_, label)| is_wanted(label)).map(|(id, _)| id).collect::<Vec<_>>()
            };
            // The first of these that has someone who moves is used.
            let candidates = [
                Vec::from_iter(chosen.filter(|id| id.run == scene.run.index).map(|id| id.own)),
                labelled(&|label| account.is_some() && label.account.as_deref() == account),
                labelled(&|label| model.is_some_and(|model| model.name == label.name)),
                Vec::from_iter(chosen.map(|id| id.own)),
                labelled(&|_| true),
            ];
            routes.push(scene.route_among(&candidates)?);
        }
        let runners = routes.iter().map(|route| route.first().map(|path| path.id)).collect();
        Ok(Race { runners, gaps: routes[1..].iter().map(|rival| gaps(&routes[0], rival)).collect() })
    }
}

impl Scene<'_> {
    fn route_among(&self, candidates: &[Vec<u64>]) -> Result<Vec<Path>> {
        for ids in candidates.iter().filter(|ids| !ids.is_empty()) {
            let route = self.longest_route(ids)?;
            if !route.is_empty() {
                return Ok(route);
            }
        }
        self.longest_route(&[])
    }

    /// Returns the paths of whichever entity goes furthest, among these or else among all.
    fn longest_route(&self, ids: &[u64]) -> Result<Vec<Path>> {
        let mut paths = self.paths(MOST_POINTS, ids)?.0;
        let mut lengths = BTreeMap::new();
        for path in &paths {
            *lengths.entry((path.track, path.id)).or_insert(0.0) += length([path]);
        }
        let longest = lengths.iter().filter(|(_, length)| **length > 0.0).max_by(|one, other| one.1.total_cmp(other.1));
        let Some((&(track, id), _)) = longest else { return Ok(Vec::new()) };
        if lengths.len() > 1 {
            // Alone, it gets all the points.
            paths = self.paths(MOST_POINTS, &[id.own])?.0;
        }
        paths.retain(|path| path.track == track);
        Ok(paths)
    }
}
