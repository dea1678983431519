//! Listing the places where playback does not interpolate, for timelines.

use super::cursor::{At, Cursor};
use super::cuts::watched_field;
use crate::{Replay, Result, Time};

/// A sample that an entity jumped to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// The time of the sample.
    pub time: Time,
    /// The entity.
    pub id: u64,
    /// Whether the recording marks it, rather than playback finding it out of line with the entity's motion.
    pub marked: bool,
}

/// A stretch between two frames that is longer than the track's `max_gap`, or where frames were lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// The time of the frame before.
    pub from: Time,
    /// The time of the frame after.
    pub to: Time,
    /// Whether frames were recorded here and lost.
    pub lost: bool,
}

impl Replay {
    /// Every cut in a track, by time. This decodes all of it.
    ///
    /// # Errors
    /// As for [`Player::frame`](crate::Player::frame).
    pub fn cuts(&self, track: &str) -> Result<Vec<Cut>> {
        let mut cuts = Vec::new();
        self.each_frame(track, |cursor, frame| {
            let (shape, watched) = (cursor.schema().shape().clone(), watched_field(cursor));
            for row in 0..cursor.slice(frame).map_or(0, |slice| slice.links.len()) {
                let at = At { frame, row: row as u32 };
                let found = cursor.smooth_before(at, watched).is_none();
                let Some(slice) = cursor.slice(frame).filter(|slice| slice.frame.time <= self.bounds().1) else {
                    return;
                };
                let marked = shape.has(crate::rows::row(&shape, &slice.frame, row), kineo_delta::Mark::Cut);
                if marked || found && slice.links[row].joined_to.is_some() {
                    cuts.push(Cut { time: Time(slice.frame.time), id: slice.frame.ids[row], marked });
                }
            }
        })?;
        Ok(cuts)
    }

    /// Every gap in a track, by time. This decodes all of it.
    ///
    /// # Errors
    /// As for [`Player::frame`](crate::Player::frame).
    pub fn gaps(&self, track: &str) -> Result<Vec<Gap>> {
        let mut gaps = Vec::new();
        self.each_frame(track, |cursor, frame| {
            let (Some(before), Some(after)) = (cursor.slice(frame.wrapping_sub(1)), cursor.slice(frame)) else {
                return;
            };
            let (from, to) = (Time(before.frame.time), Time(after.frame.time));
            if to > self.start()
                && from < self.end()
                && (after.after_loss || to.0 - from.0 > cursor.schema().gap_micros())
            {
                gaps.push(Gap { from, to, lost: after.after_loss });
            }
        })?;
        Ok(gaps)
    }

    /// Visits each frame that shows and the one after, with a cursor on it.
    fn each_frame(&self, track: &str, mut visit: impl FnMut(&mut Cursor, usize)) -> Result<()> {
        let mut cursor = Cursor::new(&self.contents, self.schema().track_index(track)?);
        let mut time = self.start().0 - 1;
        cursor.move_to(time)?;
        while time < self.end().0
            && let Some(next) = cursor.slice(cursor.frame_after(time))
        {
            time = next.frame.time;
            cursor.walk_to(time, false)?;
            let frame = cursor.frame_after(time) - 1;
            visit(&mut cursor, frame);
        }
        Ok(())
    }
}
