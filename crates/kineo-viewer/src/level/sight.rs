//! Whether the level lies between one entity's eyes and another entity.

use std::cell::Cell;

use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree, RTreeObject, SelectionFunction};

use super::Level;
use super::boxes::Block;
use crate::scene::space::Space;

/// Every shape counts as larger by this share, so that no line slips between two that touch.
const OVERLAP: f64 = 1e-5;
/// The lift of a line of sight, where positions are exact.
const LEAST_LIFT: f64 = 1e-4;

/// Of bounds, for one line. Without it, a level of long slivers could take seconds for each picture.
const MOST_TESTS: u32 = 20_000;

/// The bounds of a box or a triangle, and its index.
type Bounded = GeomWithData<Rectangle<[f64; 3]>, u32>;

pub(super) struct Obstacles(RTree<Bounded>);

#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub(crate) position: DVec3,
    pub(crate) eye: DVec3,
}

impl Standing {
    pub(crate) fn new(space: &Space, track: usize, position: DVec3) -> Self {
        Standing { position, eye: position + space.above() * space.tracks[track].eye_height }
    }
}

/// Rounding may have put someone's feet below the floor by a tolerance.
pub(super) fn lift(space: &Space) -> DVec3 {
    space.above() * space.tolerance.map_or(LEAST_LIFT, |tolerance| (2.0 * tolerance).max(LEAST_LIFT))
}

#[derive(Clone, Copy)]
struct Line {
    from: DVec3,
    to: DVec3,
}

impl Line {
    /// Returns the shares of its length at which it enters and leaves a box, if it meets it when extended.
    fn crossing(self, low: DVec3, high: DVec3) -> Option<(f64, f64)> {
        let (mut enter, mut leave) = (f64::NEG_INFINITY, f64::INFINITY);
        for axis in 0..3 {
            let (start, travel) = (self.from[axis], self.to[axis] - self.from[axis]);
            if travel != 0.0 {
                let [one, other] = [low[axis], high[axis]].map(|face| (face - start) / travel);
                enter = enter.max(one.min(other));
                leave = leave.min(one.max(other));
            } else if !(low[axis]..=high[axis]).contains(&start) {
                return None;
            }
        }
        (enter <= leave).then_some((enter, leave))
    }

    fn meets(self, bounds: &AABB<[f64; 3]>) -> bool {
        let crossing = self.crossing(bounds.lower().into(), bounds.upper().into());
        crossing.is_some_and(|(enter, leave)| enter <= 1.0 && leave >= 0.0)
    }

    /// A box that holds either end does not count, since it may be a whole room.
    fn passes_through_block(self, block: &Block) -> bool {
        let within = |point: DVec3| {
            DVec3::from_array(block.axes.map(|axis| (point - block.centre).dot(axis) / axis.length_squared()))
        };
        let face = DVec3::splat(1.0 + OVERLAP);
        let crossing = Line { from: within(self.from), to: within(self.to) }.crossing(-face, face);
        crossing.is_some_and(|(enter, leave)| enter > 0.0 && leave < 1.0)
    }

    /// By Möller and Trumbore's method. Either side of a triangle counts.
    fn passes_through_triangle(self, [corner, second, third]: [DVec3; 3]) -> bool {
        let (edge, other_edge) = (second - corner, third - corner);
        let (travel, offset) = (self.to - self.from, self.from - corner);
        let across = travel.cross(other_edge);
        let determinant = edge.dot(across);
        let swung = offset.cross(edge);
        let [along_edge, along_other, share] =
            [offset.dot(across), travel.dot(swung), other_edge.dot(swung)].map(|it| it / determinant);
        let is_inside = along_edge >= -OVERLAP && along_other >= -OVERLAP && along_edge + along_other <= 1.0 + OVERLAP;
        is_inside && share > OVERLAP && share < 1.0 - OVERLAP
    }
}

/// Finds the shapes that a line may meet, until its tests run out.
struct Probe {
    line: Line,
    tests_left: Cell<u32>,
}

impl Probe {
    fn meets(&self, bounds: &AABB<[f64; 3]>) -> bool {
        let tests_left = self.tests_left.get();
        self.tests_left.set(tests_left.saturating_sub(1));
        tests_left > 0 && self.line.meets(bounds)
    }
}

impl SelectionFunction<Bounded> for Probe {
    fn should_unpack_parent(&self, bounds: &AABB<[f64; 3]>) -> bool {
        self.meets(bounds)
    }

    fn should_unpack_leaf(&self, leaf: &Bounded) -> bool {
        self.meets(&leaf.envelope())
    }
}

fn bounded(low: DVec3, high: DVec3, index: usize) -> Bounded {
    let margin = DVec3::splat(OVERLAP * low.distance(high));
    GeomWithData::new(Rectangle::from_corners((low - margin).to_array(), (high + margin).to_array()), index as u32)
}

impl Level {
    /// Returns whether the lines to the target's eyes, its middle and its position are all blocked.
    pub(crate) fn hides(&self, viewer: Standing, target: Standing) -> bool {
        let points = [target.eye, target.eye.midpoint(target.position), target.position];
        let count = if target.eye == target.position { 1 } else { points.len() };
        points[..count].iter().all(|&point| self.blocks(Line { from: viewer.eye + self.lift, to: point + self.lift }))
    }

    fn blocks(&self, line: Line) -> bool {
        let Obstacles(tree) = self.obstacles.get_or_init(|| self.find_obstacles());
        let probe = Probe { line, tests_left: Cell::new(MOST_TESTS) };
        tree.locate_with_selection_function(probe).any(|near| match self.boxes.get(near.data as usize) {
            Some(block) => line.passes_through_block(block),
            None => line.passes_through_triangle(self.corners(near.data as usize)),
        })
    }

    pub(crate) fn corners(&self, triangle: usize) -> [DVec3; 3] {
        self.mesh.triangles[triangle].corners.map(|corner| self.mesh.origin + corner.as_dvec3())
    }

    fn find_obstacles(&self) -> Obstacles {
        let of_block = |(index, Block { centre, axes }): (usize, &Block)| {
            let reach: DVec3 = axes.iter().map(|axis| axis.abs()).sum();
            bounded(*centre - reach, *centre + reach, index)
        };
        let of_triangle = |index| {
            let [first, second, third] = self.corners(index);
            bounded(first.min(second).min(third), first.max(second).max(third), index)
        };
        let triangles = &self.mesh.triangles;
        let solid = (0..triangles.len()).filter(|&index| !triangles[index].surface.is_see_through);
        Obstacles(RTree::bulk_load(self.boxes.iter().enumerate().map(of_block).chain(solid.map(of_triangle)).collect()))
    }
}
