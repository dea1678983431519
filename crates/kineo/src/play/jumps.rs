//! Finding the teleports that nobody marked, among the samples that a cursor holds.

use super::cursor::{Cursor, SampleRef};
use crate::motion::jump::{self, Step};
use crate::motion::{distance, point};
use crate::{Role, Time};

/// Where an entity was at one of its samples.
#[derive(Clone, Copy)]
struct Waypoint {
    sample: SampleRef,
    time: i64,
    position: [f64; 3],
}

impl Waypoint {
    fn step_to(self, other: Waypoint) -> Step {
        let length = distance(self.position, other.position);
        let seconds = Time((other.time - self.time).abs()).seconds();
        Step { length, seconds }
    }
}

impl Cursor {
    /// Returns the field to watch for jumps, which is the position. A position with a `max_speed` is not watched,
    /// because its jumps were marked when it was recorded.
    pub(super) fn watched_field(&self) -> Option<usize> {
        let track = self.schema();
        track.field_with_role(Role::Position).filter(|&field| track.fields()[field].max_speed.is_none())
    }

    /// Returns the entity's previous sample, if it moved continuously from there.
    #[inline]
    pub(super) fn smooth_before(&mut self, sample: SampleRef, watched: Option<usize>) -> Option<SampleRef> {
        let link = *self.link(sample)?;
        let previous = link.joined_to?;
        let is_jump = match link.is_jump {
            Some(cached) => cached,
            None => {
                let is_jump = watched.is_some_and(|field| self.is_jump(field, previous, sample));
                if let Some(link) = self.link_mut(sample) {
                    link.is_jump = Some(is_jump);
                }
                is_jump
            }
        };
        (!is_jump).then_some(previous)
    }

    /// Returns the entity's next sample, if it moves continuously to there.
    #[inline]
    pub(super) fn smooth_after(&mut self, sample: SampleRef, watched: Option<usize>) -> Option<SampleRef> {
        let next = self.link(sample)?.next?;
        self.smooth_before(next, watched)?;
        Some(next)
    }

    /// Returns `None` if the sample is not held, or its position is unknown.
    #[inline]
    fn waypoint(&self, field: usize, sample: SampleRef) -> Option<Waypoint> {
        let frame = &self.frame(sample.frame)?.frame;
        let value = self.schema().fields.value(frame, sample.row as usize, field);
        Some(Waypoint { sample, time: frame.time, position: point(value)? })
    }

    fn is_jump(&self, field: usize, from: SampleRef, to: SampleRef) -> bool {
        let Some(from) = self.waypoint(field, from) else { return false };
        let Some(to) = self.waypoint(field, to) else { return false };

        let earlier = |sample: SampleRef| self.link(sample)?.joined_to;
        let later = |sample: SampleRef| self.link(sample)?.next.filter(|&next| earlier(next).is_some());
        let steps_before = self.steps(field, from, earlier);
        let steps_after = self.steps(field, to, later);

        let tolerance = self.schema().fields()[field].tolerance;
        jump::is_jump(from.step_to(to), tolerance, steps_before, steps_after)
    }

    /// Returns the steps that lead away from `start`. In a sparse track they reach no further than its `max_gap`.
    fn steps(
        &self,
        field: usize,
        start: Waypoint,
        neighbour: impl Fn(SampleRef) -> Option<SampleRef>,
    ) -> impl Iterator<Item = Step> {
        let mut last = start;
        std::iter::from_fn(move || {
            let next = self.waypoint(field, neighbour(last.sample)?)?;
            if self.schema().sparse && (next.time - start.time).abs() > self.schema().gap_micros() {
                return None;
            }
            let step = last.step_to(next);
            last = next;
            Some(step)
        })
    }
}
