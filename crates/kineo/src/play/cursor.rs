//! A cache of one track's decoded frames around one time.
//!
//! What is shown at a time depends only on the frames within the track's [`Reach`] of it, and a cursor always holds
//! those. So the state depends on the time alone, and never on how the playhead got there.
//!
//! Frames can only be decoded forwards from the start of a block. To go further back than the frames that it holds, a
//! cursor drops them all and *restarts* from an earlier block.

mod links;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use kineo_delta::Frame;

pub(super) use links::{Link, LiveEntity, SampleRef};

use super::Direction;
use crate::file::Stream;
use crate::motion::{Reach, reach};
use crate::replay::{Contents, Next, StreamReader};
use crate::{Error, Result, Track};

/// A cursor that is going backwards keeps up to this many bytes of earlier frames, so that it seldom has to restart.
const REWIND_BYTES: u64 = 32 << 20;
/// A cursor that holds more bytes than this estimates how many it will need in the end.
const ESTIMATE_ABOVE_BYTES: u64 = 2 * REWIND_BYTES;
/// The memory that each blob is counted as taking besides its bytes.
const BLOB_OVERHEAD_BYTES: usize = 8;

/// A decoded frame, with a link for each of its rows.
#[derive(Debug, Default)]
pub(super) struct LinkedFrame {
    pub(super) frame: Frame,
    /// Whether frames were lost just before this one.
    pub(super) after_loss: bool,
    pub(super) links: Vec<Link>,
}

impl LinkedFrame {
    /// Returns roughly how many bytes of memory the frame takes.
    fn footprint(&self) -> u64 {
        let Frame { ids, cells, blobs, .. } = &self.frame;
        let row_bytes = ids.len() * (size_of::<u64>() + size_of::<Link>());
        let cell_bytes = cells.len() * size_of::<i32>();
        let blob_bytes = blobs.count() * BLOB_OVERHEAD_BYTES + blobs.size();
        (size_of::<LinkedFrame>() + row_bytes + cell_bytes + blob_bytes) as u64
    }
}

/// A decoded frame without its links.
pub(crate) struct DecodedFrame {
    pub(crate) frame: Frame,
    /// Whether frames were lost just before this one.
    pub(crate) after_loss: bool,
}

#[derive(Debug)]
pub(crate) struct Cursor {
    pub(super) contents: Arc<Contents>,
    pub(super) track: usize,
    reach: Reach,
    reader: StreamReader,
    /// The time that was last asked for.
    time: Option<i64>,
    /// How many times decoding has restarted.
    pub(super) restarts: u64,

    frames: VecDeque<LinkedFrame>,
    /// The number of the first of `frames`. Frames are numbered as they are decoded, and numbers are never reused.
    first_number: usize,
    /// The total footprint of `frames`.
    bytes: u64,
    /// Whether `frames` starts with the track's first frame.
    at_start: bool,
    /// Whether `frames` ends with the track's last frame.
    at_end: bool,
    /// The last frame that was dropped, whose memory is reused.
    spare: Option<LinkedFrame>,

    /// The number that was given to the newest lifetime.
    last_lifetime: u64,
    /// In a sparse track, each entity's last sample among `frames`.
    last_samples: HashMap<u64, SampleRef>,
    /// The number of the first frame after the last loss.
    intact_from: usize,
}

impl Cursor {
    pub(crate) fn new(contents: &Arc<Contents>, track: usize) -> Self {
        Cursor {
            contents: Arc::clone(contents),
            track,
            reach: reach(&contents.schema.tracks[track]),
            reader: StreamReader::new(contents, Stream::of_track(track), 0),
            time: None,
            restarts: 0,
            frames: VecDeque::new(),
            first_number: 0,
            bytes: 0,
            at_start: true,
            at_end: false,
            spare: None,
            last_lifetime: 0,
            last_samples: HashMap::new(),
            intact_from: 0,
        }
    }

    /// Switches to a longer version of the same replay.
    pub(super) fn follow(&mut self, contents: &Arc<Contents>) {
        self.contents = Arc::clone(contents);
        self.at_end = false;
        let can_continue = self.reader.follow(contents);
        if !can_continue {
            self.restart(0);
        }
    }

    pub(super) fn schema(&self) -> &Track {
        &self.contents.schema.tracks[self.track]
    }

    /// Returns the frame with this number, if it is held.
    #[inline]
    pub(super) fn frame(&self, number: usize) -> Option<&LinkedFrame> {
        self.frames.get(number.wrapping_sub(self.first_number))
    }

    /// Returns the frame before the one with this number, if it is held.
    #[inline]
    pub(super) fn frame_before(&self, number: usize) -> Option<&LinkedFrame> {
        self.frame(number.wrapping_sub(1))
    }

    /// Returns the number of the first frame that is later than `time`. It may be one past the last that is held.
    pub(super) fn number_after(&self, time: i64) -> usize {
        self.first_number + self.frames.partition_point(|held| held.frame.time <= time)
    }

    /// Returns the number that the next frame to be decoded will get.
    fn next_number(&self) -> usize {
        self.first_number + self.frames.len()
    }

    /// Returns whether frames were lost just before the frame with this number, which may be one past the last.
    pub(super) fn is_after_loss(&self, number: usize) -> bool {
        self.frame(number).map_or(self.reader.is_after_loss(), |held| held.after_loss)
    }

    /// Makes sure that every frame in reach of `time` is held. It skips blocks where it can.
    pub(super) fn move_to(&mut self, time: i64) -> Result<()> {
        let is_earlier = self.time.is_some_and(|previous| time < previous);
        let direction = if is_earlier { Direction::Backward } else { Direction::Forward };
        let block = self.contents.block_reaching(Stream::of_track(self.track), time - self.reach.time);

        let can_skip_blocks = block > self.reader.next_block();
        if !can_skip_blocks {
            if direction == Direction::Forward {
                self.decode_to(time, direction)?;
            }
            if self.holds_frames_before(time) {
                self.time = Some(time);
                return Ok(());
            }
        }
        self.restart_for(time, block, direction)
    }

    /// Restarts at `block` and decodes up to `time`. That block may be lost, or have too few frames before `time`. If
    /// so, this tries again from further back, and doubles the step each time.
    fn restart_for(&mut self, time: i64, mut block: usize, direction: Direction) -> Result<()> {
        for doublings in 0..usize::BITS {
            self.restart(block);
            self.decode_to(time, direction)?;
            if self.holds_frames_before(time) {
                break;
            }
            block = block.saturating_sub(1 << doublings);
        }
        Ok(())
    }

    /// Decodes forwards until the frames in reach after `time` are held. It skips none, so lifetimes keep their
    /// numbers.
    ///
    /// `playing` is the way that the playhead is going, which decides how many earlier frames are kept.
    pub(super) fn decode_to(&mut self, time: i64, playing: Direction) -> Result<()> {
        self.time = Some(time);
        loop {
            self.drop_unneeded(time, playing);
            let frames_beyond = self.next_number() - self.number_after(time + self.reach.time);
            if self.at_end || frames_beyond >= self.reach.frames {
                return Ok(());
            }
            self.decode_next()?;
        }
    }

    /// Returns whether the frames in reach before `time` are all held.
    fn holds_frames_before(&self, time: i64) -> bool {
        if self.at_start {
            return true;
        }
        let frames_beyond = self.number_after(time - self.reach.time - 1) - self.first_number;
        frames_beyond >= self.reach.frames
    }

    fn restart(&mut self, block: usize) {
        while !self.frames.is_empty() {
            self.drop_first();
        }
        self.reader = StreamReader::new(&self.contents, Stream::of_track(self.track), block);
        self.at_start = block == 0;
        self.at_end = false;
        self.time = None;
        self.restarts += 1;
    }

    /// Drops the frames that are too early to be in reach of `time`.
    #[inline]
    fn drop_unneeded(&mut self, time: i64, playing: Direction) {
        // Frames that are still to be decoded need those before them, to link to.
        let reached = self.frames.back().map_or(time, |last| last.frame.time.min(time));
        let needed_from = reached - self.reach.time;
        while self.frames.get(self.reach.frames).is_some_and(|held| held.frame.time < needed_from) {
            if playing == Direction::Backward && self.bytes <= REWIND_BYTES {
                break;
            }
            self.drop_first();
        }
    }

    fn drop_first(&mut self) {
        let Some(dropped) = self.frames.pop_front() else { return };
        if !self.last_samples.is_empty() {
            for id in &dropped.frame.ids {
                if self.last_samples.get(id).is_some_and(|sample| sample.frame == self.first_number) {
                    self.last_samples.remove(id);
                }
            }
        }
        self.first_number += 1;
        self.bytes -= dropped.footprint();
        self.at_start = false;
        self.spare = Some(dropped);
    }

    fn decode_next(&mut self) -> Result<()> {
        let place = || format!("track `{}`", self.schema().name);
        Error::check_limit("buffer_bytes", self.bytes_needed(), self.contents.limits.buffer_bytes, place)?;

        let mut next = self.spare.take().unwrap_or_default();
        match self.reader.next(&mut next.frame)? {
            Next::Frame { after_loss } => {
                next.after_loss = after_loss;
                self.link_rows(&mut next);
                self.bytes += next.footprint();
                self.frames.push_back(next);
            }
            Next::Lost(_) => {}
            Next::End => self.at_end = true,
        }
        Ok(())
    }

    /// Returns the bytes that are held. Once those are many, it returns an estimate for all the frames in reach, so
    /// that a track that is over the limit is refused before it has taken the memory.
    fn bytes_needed(&self) -> u64 {
        match self.time {
            Some(time) if self.bytes > ESTIMATE_ABOVE_BYTES => {
                let estimate = self.estimate_frames_in_reach(time) * self.bytes as f64 / self.frames.len() as f64;
                self.bytes.max(estimate as u64)
            }
            _ => self.bytes,
        }
    }

    /// Assumes that each block's frames are evenly spaced.
    fn estimate_frames_in_reach(&self, time: i64) -> f64 {
        let mut in_track = 0.0;
        let mut in_reach = 2.0 * self.reach.frames as f64;
        for block in &self.contents.streams[Stream::of_track(self.track).0] {
            let summary = block.head.summary;
            let overlap = summary.end.min(time + self.reach.time) - summary.start.max(time - self.reach.time);
            let length = (summary.end - summary.start).max(1);
            in_track += summary.frames as f64;
            in_reach += summary.frames as f64 * overlap.max(0) as f64 / length as f64;
        }
        in_reach.min(in_track)
    }

    /// Returns the frames in reach of `time`, and a reader for those after them.
    pub(crate) fn into_frames_around(mut self, time: i64) -> Result<(VecDeque<DecodedFrame>, StreamReader)> {
        self.move_to(time)?;
        let unlink = |held: LinkedFrame| DecodedFrame { frame: held.frame, after_loss: held.after_loss };
        let frames = self.frames.into_iter().map(unlink).collect();
        Ok((frames, self.reader))
    }
}
