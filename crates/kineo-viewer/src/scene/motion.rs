//! One entity's speed and rate of turn, in the world.

use std::collections::VecDeque;

use glam::DVec3;
use kineo::Result;

use super::space::Pose;
use super::walk::Step;
use super::{SECOND, Scene};

/// Over less time than this, a slow rate is mostly the rounding of its two samples.
const RATE_SPAN: i64 = 95_000;
/// A turn of this many tolerances is known well enough to be measured alone, however brief it is.
const CLEAR_TURN_TOLERANCES: f64 = 20.0;
/// In degrees. The longest keeps a spin from being taken for a smaller turn the other way.
const CLEAR_TURNS: (f64, f64) = (1.0, 30.0);
const LONGEST_WARM_UP: i64 = 30 * SECOND;

/// A time, a speed, and a rate of turn in degrees. The last two are unknown after a break.
pub(crate) type Motion = (i64, Option<f32>, Option<f32>);

pub(super) fn degrees_between(one: DVec3, other: DVec3) -> f64 {
    one.cross(other).length().atan2(one.dot(other)).to_degrees()
}

fn turn_between(one: &Pose, other: &Pose) -> Option<f64> {
    Some(degrees_between(one.facing?[0], other.facing?[0]))
}

/// Measures the steps of one entity, in order.
pub(super) struct Meter {
    /// The poses before the latest, back to the first that is `RATE_SPAN` before it.
    earlier: VecDeque<(i64, Pose)>,
    clear_turn: f64,
}

impl Meter {
    pub(super) fn new(aim_tolerance: f64) -> Self {
        let clear_turn = (CLEAR_TURN_TOLERANCES * aim_tolerance).clamp(CLEAR_TURNS.0, CLEAR_TURNS.1);
        Meter { earlier: VecDeque::new(), clear_turn }
    }

    pub(super) fn measure(&mut self, step: &Step) -> Motion {
        match step.from {
            Some(last) => self.earlier.push_back(last),
            None => self.earlier.clear(),
        }
        while self.earlier.get(1).is_some_and(|(then, _)| step.time - then >= RATE_SPAN) {
            self.earlier.pop_front();
        }
        let rate = |amount: f64, then: i64| (amount * SECOND as f64 / (step.time - then) as f64) as f32;
        let speed = self.earlier.front().map(|(then, from)| rate(from.position.distance(step.pose.position), *then));
        let turn = self.latest_turn(&step.pose).map(|(then, degrees)| rate(degrees, then));
        (step.time, speed, turn)
    }

    /// Goes back until the turn is clear, but not into an earlier flick. Returns that time, and the turn since.
    fn latest_turn(&self, now: &Pose) -> Option<(i64, f64)> {
        let mut found = None;
        let mut later = now;
        for (then, pose) in self.earlier.iter().rev() {
            let Some((since, own)) = turn_between(pose, now).zip(turn_between(pose, later)) else { break };
            if found.is_some() && own >= self.clear_turn {
                break;
            }
            found = Some((*then, since));
            if since >= self.clear_turn {
                break;
            }
            later = pose;
        }
        found
    }
}

impl Scene<'_> {
    /// How long before a time a walk must start, for the rates from then on to be those of the whole replay.
    pub(super) fn warm_up(&self, track: usize) -> i64 {
        let max_gap = self.replay.schema().tracks()[track].max_gap().as_micros();
        max_gap.min(LONGEST_WARM_UP as u128) as i64 + RATE_SPAN
    }

    /// Of each step of one entity between two times.
    pub(crate) fn motion(&self, track: usize, id: u64, from: i64, to: i64) -> Result<Vec<Motion>> {
        let mut meter = Meter::new(self.space.tracks[track].aim_tolerance);
        let mut points = Vec::new();
        self.between(from.saturating_sub(self.warm_up(track)), to).walk(Some(track), |step| {
            if step.id == id {
                points.push(meter.measure(&step));
            }
        })?;
        points.retain(|&(time, ..)| time >= from);
        Ok(points)
    }
}
