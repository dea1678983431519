//! Moving the playhead straight to a time, a frame or an event.

use super::{Cursor, Direction, Player};
use crate::replay::TimeRange;
use crate::time::LATEST;
use crate::{Event, Result, Time};

impl Player {
    /// Moves the playhead to `time`, or to the nearer end if `time` is outside the replay. The events on the way are
    /// not delivered.
    pub fn seek(&mut self, time: impl Into<Time>) {
        self.time = time.into().clamp(self.replay.start(), self.replay.end()).0;
        self.fraction = 0.0;
        self.seeked = true;
        self.events_pending = true;
    }

    /// Seeks to the next recorded frame of a track. Returns its time, or `None` if there is none.
    ///
    /// # Errors
    /// As for [`frame`](Self::frame).
    pub fn next_frame(&mut self, track: &str) -> Result<Option<Time>> {
        self.seek_frame(track, Direction::Forward)
    }

    /// Seeks to the previous recorded frame of a track. Returns its time, or `None` if there is none.
    ///
    /// # Errors
    /// As for [`frame`](Self::frame).
    pub fn previous_frame(&mut self, track: &str) -> Result<Option<Time>> {
        self.seek_frame(track, Direction::Backward)
    }

    fn seek_frame(&mut self, track: &str, direction: Direction) -> Result<Option<Time>> {
        let track = self.replay.schema().track_index(track)?;
        let mut times = Vec::new();
        for layer in self.replay.schema().layers_of(track) {
            times.extend(nearest_frame(&mut self.tracks[layer].cursor, self.time, direction)?);
        }
        let nearest = match direction {
            Direction::Forward => times.into_iter().min(),
            Direction::Backward => times.into_iter().max(),
        };
        let Some(time) = nearest.map(Time) else { return Ok(None) };

        // A clip has hidden frames beyond its ends.
        if !self.is_in_replay(time) {
            return Ok(None);
        }
        self.seek(time);
        Ok(Some(time))
    }

    /// Seeks to the next event for which `wanted` is true, and returns it. Playing on from there delivers it.
    ///
    /// # Errors
    /// As for [`advance`](Self::advance).
    pub fn next_event(&mut self, wanted: impl FnMut(&Event) -> bool) -> Result<Option<Event>> {
        let later = TimeRange { from: self.time + 1, to: LATEST };
        self.seek_event(later, Direction::Forward, wanted)
    }

    /// Seeks to the previous event for which `wanted` is true, and returns it. Playing on from there delivers it.
    ///
    /// # Errors
    /// As for [`advance`](Self::advance).
    pub fn previous_event(&mut self, wanted: impl FnMut(&Event) -> bool) -> Result<Option<Event>> {
        let earlier = TimeRange { from: -LATEST, to: self.time - 1 };
        self.seek_event(earlier, Direction::Backward, wanted)
    }

    fn seek_event(
        &mut self,
        times: TimeRange,
        direction: Direction,
        wanted: impl FnMut(&Event) -> bool,
    ) -> Result<Option<Event>> {
        let found = self.events.find(&self.replay, times, direction, wanted)?;
        if let Some(event) = &found {
            self.seek(event.time());
        }
        Ok(found)
    }
}

/// Returns the time of the first frame beyond `time` that one layer shows.
fn nearest_frame(cursor: &mut Cursor, time: i64, direction: Direction) -> Result<Option<i64>> {
    let span = cursor.schema().span;
    let found = match direction {
        Direction::Forward => {
            let time = span.from.map_or(time, |from| time.max(from - 1));
            cursor.move_to(time)?;
            cursor.frame(cursor.number_after(time))
        }
        Direction::Backward => {
            let just_before = span.to.map_or(time - 1, |to| to.min(time - 1));
            cursor.move_to(just_before)?;
            cursor.frame_before(cursor.number_after(just_before))
        }
    };
    Ok(found.map(|held| held.frame.time).filter(|&time| span.contains(time)))
}
