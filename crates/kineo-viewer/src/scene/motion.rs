//! One entity's speed and rate of turn, in the world.

use std::collections::VecDeque;

use kineo::Result;

use super::Scene;
use super::space::Pose;

/// Over less time than this, a rate is mostly the rounding of its two samples.
const RATE_SPAN: i64 = 95_000;

/// A time, a speed, and a rate of turn in degrees. The last two are unknown after a break.
type Motion = (i64, Option<f32>, Option<f32>);

impl Scene {
    /// Of each step of one entity.
    pub(crate) fn motion(&self, track: usize, id: u64) -> Result<Vec<Motion>> {
        let (mut points, mut recent) = (Vec::new(), VecDeque::<(i64, Pose)>::new());
        self.walk(Some(track), |step| {
            if step.id == id {
                match step.from {
                    Some(last) => recent.push_back(last),
                    None => recent.clear(),
                }
                while recent.get(1).is_some_and(|(then, _)| step.time - then >= RATE_SPAN) {
                    recent.pop_front();
                }
                let rate = |amount: fn(Pose, Pose) -> Option<f64>| {
                    recent.front().and_then(|&(then, from)| {
                        Some((amount(from, step.pose)? * 1e6 / (step.time - then) as f64) as f32)
                    })
                };
                let speed = rate(|from, to| Some(from.position.distance(to.position)));
                let turn = rate(|from, to| {
                    Some(2.0 * (from.facing?[0].distance(to.facing?[0]) / 2.0).min(1.0).asin().to_degrees())
                });
                points.push((step.time, speed, turn));
            }
        })?;
        Ok(points)
    }
}
