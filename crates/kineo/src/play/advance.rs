//! Moving the playhead on by one step of the game's loop.

use std::time::Duration;

use super::{Direction, Lifetime, Player};
use crate::replay::TimeRange;
use crate::time::LATEST;
use crate::{Event, Result};

const NANOS_PER_MICRO: f64 = 1e3;
/// In microseconds. This crosses the longest replay, and cannot overflow when it is added to a time.
const MAX_TRAVEL: f64 = 2.0 * LATEST as f64;

/// What happened in one [`Player::advance`].
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The events that the playhead passed, in the order that it passed them.
    pub events: Vec<Event>,
    /// The entities that have gone since the last step. Handle these before `spawns`. An id that starts a new lifetime
    /// is in both lists, and after a seek or a loop any id may be.
    pub despawns: Vec<Lifetime>,
    /// The entities that have appeared since the last step. In the first step, that is all of them.
    pub spawns: Vec<Lifetime>,
    /// Whether there has been a seek since the last step. The events that it skipped were not delivered.
    pub seeked: bool,
    /// Whether the playhead went round from one end to the other.
    pub looped: bool,
    /// Whether the playhead has stopped at the end that it was heading for.
    pub ended: bool,
}

impl Player {
    /// Plays for `elapsed` of real time. Call it once per frame, even while paused.
    ///
    /// # Errors
    /// [`Error::Io`](crate::Error::Io) or [`Error::Limit`](crate::Error::Limit). The playhead then stays where it was.
    pub fn advance(&mut self, elapsed: Duration) -> Result<Step> {
        let start = self.replay.start().0;
        let end = self.replay.end().0;
        let direction = if self.speed >= 0.0 { Direction::Forward } else { Direction::Backward };
        let (end_behind, end_ahead) = match direction {
            Direction::Forward => (start, end),
            Direction::Backward => (end, start),
        };

        let speed = if self.paused { 0.0 } else { self.speed };
        let elapsed_micros = elapsed.as_nanos() as f64 / NANOS_PER_MICRO;
        let travel = (self.fraction + elapsed_micros * speed).clamp(-MAX_TRAVEL, MAX_TRAVEL);
        let target = self.time + travel.trunc() as i64;
        let mut time = target.clamp(start, end);

        let mut step = Step { seeked: self.seeked, ..Step::default() };
        let is_moving = speed != 0.0 && !elapsed.is_zero();
        if is_moving {
            let first = if self.events_pending { self.time } else { direction.just_past(self.time) };
            self.collect_events(first, time, direction, &mut step)?;
        }

        let can_loop = self.looping && start < end;
        step.looped = can_loop && time != target;
        if step.looped {
            let overshoot = target - end_ahead;
            time = end_behind + overshoot % (end - start);
            self.collect_events(end_behind, time, direction, &mut step)?;
        }
        step.ended = time == end_ahead && !can_loop;
        self.collect_spawns(time, &mut step)?;

        // Nothing can fail from here on.
        self.time = time;
        self.fraction = travel.fract();
        self.seeked = false;
        if is_moving {
            self.events_pending = false;
        }
        Ok(step)
    }

    /// Adds to `step` the events from `first` to `last` in the direction of play, both included.
    fn collect_events(&mut self, first: i64, last: i64, direction: Direction, step: &mut Step) -> Result<()> {
        let mut times = match direction {
            Direction::Forward => TimeRange { from: first, to: last },
            Direction::Backward => TimeRange { from: last, to: first },
        };
        // An event that came too late for the file before this one is delivered at the start.
        if times.from == self.replay.start().0 && !times.is_empty() {
            times.from = -LATEST;
        }
        self.events.collect(&self.replay, times, direction, &mut step.events)
    }

    /// Adds to `step` the entities that spawn and despawn when the playhead moves to `time`.
    fn collect_spawns(&mut self, time: i64, step: &mut Step) -> Result<()> {
        for track in self.tracks.iter_mut().filter(|track| !track.cursor.schema().global) {
            if !track.is_followed {
                track.spawns.prepare_nothing();
            } else if step.seeked || step.looped {
                track.spawns.prepare_seek(&mut track.cursor, time)?;
            } else {
                track.spawns.prepare_play(&mut track.cursor, self.time, time)?;
            }
        }
        let schema = self.replay.schema();
        for (index, track) in schema.tracks().iter().enumerate() {
            for layer in schema.layers_of(index) {
                let state = &mut self.tracks[layer];
                state.spawns.commit(&state.cursor, &track.name, step);
            }
        }
        Ok(())
    }
}
