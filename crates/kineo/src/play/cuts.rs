//! Finding the teleports that nobody marked, among the samples that a cursor holds.

use super::cursor::{At, Cursor};
use crate::motion::jump::{self, Step};
use crate::motion::{distance, point};
use crate::{Role, Time};

/// The field to watch for jumps: the position, unless it has a `max_speed` and so has had its jumps marked.
pub(super) fn watched_field(cursor: &Cursor) -> Option<usize> {
    let track = cursor.schema();
    track.field_with_role(Role::Position).filter(|&field| track.fields()[field].max_speed.is_none())
}

#[derive(Clone, Copy)]
struct Fix {
    at: At,
    time: i64,
    place: [f64; 3],
}

impl Fix {
    fn step_to(self, other: Fix) -> Step {
        Step { length: distance(self.place, other.place), seconds: Time((other.time - self.time).abs()).seconds() }
    }
}

impl Cursor {
    /// The sample before `at`, if the entity moved continuously from there.
    #[inline]
    pub(super) fn smooth_before(&mut self, at: At, watched: Option<usize>) -> Option<At> {
        let link = *self.link(at)?;
        let from = link.joined_to?;
        let jump = link.jump.unwrap_or_else(|| {
            let jump = watched.and_then(|field| self.is_jump(field, from, at)).unwrap_or(false);
            self.link_mut(at).into_iter().for_each(|link| link.jump = Some(jump));
            jump
        });
        (!jump).then_some(from)
    }

    /// The sample after `at`, if the entity moves continuously to there.
    #[inline]
    pub(super) fn smooth_after(&mut self, at: At, watched: Option<usize>) -> Option<At> {
        let next = self.link(at)?.next?;
        self.smooth_before(next, watched).map(|_| next)
    }

    #[inline]
    fn fix(&self, field: usize, at: At) -> Option<Fix> {
        let frame = &self.slice(at.frame)?.frame;
        Some(Fix { at, time: frame.time, place: point(self.schema().fields.value(frame, at.row as usize, field))? })
    }

    fn is_jump(&self, field: usize, from: At, to: At) -> Option<bool> {
        let (from, to) = (self.fix(field, from)?, self.fix(field, to)?);
        let earlier = |at: At| self.link(at)?.joined_to;
        let later = |at: At| self.link(at)?.next.filter(|&next| earlier(next).is_some());
        let tolerance = self.schema().fields()[field].tolerance;
        Some(jump::is_jump(from.step_to(to), tolerance, self.steps(field, from, earlier), self.steps(field, to, later)))
    }

    /// The steps that lead away from `start`. In a sparse track they reach no further than its `max_gap`.
    fn steps(&self, field: usize, start: Fix, onward: impl Fn(At) -> Option<At>) -> impl Iterator<Item = Step> {
        let mut last = start;
        std::iter::from_fn(move || {
            let next = self.fix(field, onward(last.at)?)?;
            if self.schema().sparse && (next.time - start.time).abs() > self.schema().gap_micros() {
                return None;
            }
            Some(std::mem::replace(&mut last, next).step_to(next))
        })
    }
}
