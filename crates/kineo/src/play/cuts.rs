//! Recognising teleports that nobody marked.
//!
//! A step is a jump if it is far longer than the entity's other moves around it. Steps without any movement do not
//! count as moves, so a game that repeats a value between updates is judged by its updates. Moves after the step count
//! as much as those before, so a sudden start is no jump.

use super::cursor::{At, Cursor};
use crate::Role;
use crate::record::speed::{distance, point};

/// How many samples to either side of a step are searched for moves.
pub(super) const LOOKOUT: usize = 12;
/// How many moves on each side it is compared with.
const MOVES: usize = 2;
/// How many times longer than those a jump is.
const OUT_OF_LINE: f64 = 4.0;
/// Respawns often jump twice in a row, so a step may excuse one of the moves if it is this many times the rest.
const FAR_OUT_OF_LINE: f64 = 8.0;
/// The shortest jump, in tolerances. A shorter step out of a standstill is a nudge.
const SHORTEST_JUMP: f64 = 100.0;

/// The field to watch for jumps: the position, unless the track states a `max_speed` and so finds its own.
pub(super) fn watched_field(cursor: &Cursor) -> Option<usize> {
    let track = cursor.schema();
    track.field_with_role(Role::Position).filter(|_| track.fields().iter().all(|field| field.max_speed.is_none()))
}

#[derive(Clone, Copy)]
struct Fix {
    at: At,
    time: i64,
    place: [f64; 3],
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
        let (length, tolerance) = (distance(from.place, to.place), self.schema().fields()[field].tolerance);
        if length <= SHORTEST_JUMP * tolerance {
            return Some(false);
        }
        let earlier = |at: At| self.link(at)?.joined_to;
        let later = |at: At| self.link(at)?.next.filter(|&next| earlier(next).is_some());
        let (mut steps, mut moves, mut longest, mut adjacent) = (0, 0, [0.0_f64; 2], false);
        for (start, onward) in [(from, &earlier as &dyn Fn(At) -> Option<At>), (to, &later)] {
            let (mut last, moves_before) = (start, moves);
            for away in 0..LOOKOUT {
                let Some(next) = onward(last.at).and_then(|at| self.fix(field, at)) else { break };
                if self.schema().sparse && (next.time - start.time).abs() > self.schema().gap_micros() {
                    break;
                }
                // A long step may go further than a short one at the same speed.
                let stretch = ((to.time - from.time) as f64 / (next.time - last.time).abs() as f64).max(1.0);
                let other = stretch * distance(last.place, next.place);
                steps += 1;
                moves += usize::from(other > 0.0);
                adjacent = if other > longest[0] { away == 0 } else { adjacent };
                longest = [longest[0].max(other), longest[1].max(other.min(longest[0]))];
                if moves - moves_before == MOVES {
                    break;
                }
                last = next;
            }
        }
        // With few moves to go by, a long one some way off is an update of a game that repeats itself, not a jump.
        let may_excuse = moves > MOVES || adjacent && (moves > 1 || steps > LOOKOUT);
        Some(steps > 0 && length > OUT_OF_LINE * longest[0] || may_excuse && length > FAR_OUT_OF_LINE * longest[1])
    }
}
