//! Listing the places where playback does not interpolate, for timelines.

use kineo_delta::Mark;

use super::Direction;
use super::cursor::{Cursor, SampleRef};
use crate::replay::TimeRange;
use crate::{Replay, Result, Time, rows};

/// A sample that an entity jumped to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// The time of the sample.
    pub time: Time,
    /// The entity's id.
    pub id: u64,
    /// Whether the recording marks the cut. If not, playback found that it does not fit the entity's motion.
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
    /// Returns every cut in a track, ordered by time. This decodes the whole track.
    ///
    /// # Errors
    /// As for [`Player::frame`](crate::Player::frame).
    pub fn cuts(&self, track: &str) -> Result<Vec<Cut>> {
        let mut cuts = Vec::new();
        for layer in self.layers(track)? {
            layer.visit_frames(|cursor, number| layer.append_cuts(cursor, number, &mut cuts))?;
        }
        cuts.sort_by_key(|cut| (cut.time, cut.id));
        Ok(cuts)
    }

    /// Returns every gap in a track, ordered by time. This decodes the whole track.
    ///
    /// # Errors
    /// As for [`Player::frame`](crate::Player::frame).
    pub fn gaps(&self, track: &str) -> Result<Vec<Gap>> {
        let mut gaps = Vec::new();
        for layer in self.layers(track)? {
            layer.visit_frames(|cursor, number| gaps.extend(layer.gap_before(cursor, number)))?;
        }
        gaps.sort_by_key(|gap| gap.from);
        Ok(gaps)
    }

    fn layers(&self, track: &str) -> Result<impl Iterator<Item = Layer<'_>>> {
        let schema = self.schema();
        let whole = TimeRange { from: self.start().0, to: self.end().0 };
        let layer = move |index: usize| Layer { replay: self, index, shown: whole.within(schema.tracks[index].span) };
        Ok(schema.layers_of(schema.track_index(track)?).map(layer))
    }
}

/// One stored track of a replay.
struct Layer<'a> {
    replay: &'a Replay,
    index: usize,
    shown: TimeRange,
}

impl Layer<'_> {
    /// Appends the cuts in the cursor's frame with this number.
    fn append_cuts(&self, cursor: &mut Cursor, number: usize, cuts: &mut Vec<Cut>) {
        let Some(held) = cursor.frame(number) else { return };
        let time = Time(held.frame.time);
        if time.0 > self.shown.to.min(self.replay.bounds().to) {
            return;
        }

        let row_count = held.links.len();
        let watched = cursor.watched_field();
        for row in 0..row_count {
            let sample = SampleRef { frame: number, row: row as u32 };
            let is_smooth = cursor.smooth_before(sample, watched).is_some();

            let Some(held) = cursor.frame(number) else { return };
            let shape = cursor.schema().shape();
            let marked = shape.has(rows::row(shape, &held.frame, row), Mark::Cut);
            let is_unmarked_jump = !is_smooth && held.links[row].joined_to.is_some();
            if marked || is_unmarked_jump {
                cuts.push(Cut { time, id: held.frame.ids[row], marked });
            }
        }
    }

    /// Returns the gap that ends at the cursor's frame with this number, if there is one.
    fn gap_before(&self, cursor: &Cursor, number: usize) -> Option<Gap> {
        let before = cursor.frame_before(number)?;
        let after = cursor.frame(number)?;
        let from = Time(before.frame.time);
        let to = Time(after.frame.time);

        let is_shown = to.0 > self.shown.from && from.0 < self.shown.to;
        let is_gap = after.after_loss || to.0 - from.0 > cursor.schema().gap_micros();
        (is_shown && is_gap).then_some(Gap { from, to, lost: after.after_loss })
    }

    /// Moves a cursor to each frame in turn, and calls `visit` with the frame's number. It starts where the layer is
    /// first shown, and stops after the first frame that is at or beyond its end.
    fn visit_frames(&self, mut visit: impl FnMut(&mut Cursor, usize)) -> Result<()> {
        let mut cursor = Cursor::new(&self.replay.contents, self.index);
        let mut time = self.shown.from - 1;
        cursor.move_to(time)?;

        while time < self.shown.to
            && let Some(next) = cursor.frame(cursor.number_after(time))
        {
            time = next.frame.time;
            cursor.decode_to(time, Direction::Forward)?;
            let number = cursor.number_after(time) - 1;
            visit(&mut cursor, number);
        }
        Ok(())
    }
}
