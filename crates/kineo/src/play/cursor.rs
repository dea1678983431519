//! The decoded frames of one track around one time, with each sample linked to the entity's last and next.
//!
//! Whatever is shown at a time depends only on frames within the track's [`Reach`] of it, and a cursor always holds
//! those. So the state depends on the time alone, never on the route there.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use kineo_delta::{Frame, Mark};

use crate::file::Stream;
use crate::motion::{Reach, reach};
use crate::replay::{Contents, Next, StreamReader};
use crate::{Error, Result, Track, rows};

/// Frames are decoded forwards, so a cursor that is going backwards keeps this many bytes of those it passes.
const REWIND_BYTES: u64 = 32 << 20;

/// One sample: a frame, counted from wherever decoding started, and a row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct At {
    pub(super) frame: usize,
    pub(super) row: u32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Link {
    /// The entity's last sample, unless a gap, a marked cut or a new lifetime lies between.
    pub(super) joined_to: Option<At>,
    /// The next sample with the same id, unless the entity was gone in between.
    pub(super) next: Option<At>,
    /// The same for all samples of one lifetime, until decoding starts again.
    pub(super) lifetime: u64,
    /// Whether the step to here is far out of line, once that has been worked out.
    pub(super) jump: Option<bool>,
}

#[derive(Debug, Default)]
pub(super) struct Slice {
    pub(super) frame: Frame,
    pub(super) after_loss: bool,
    pub(super) links: Vec<Link>,
}

impl Slice {
    fn footprint(&self) -> u64 {
        let Frame { ids, cells, blobs, .. } = &self.frame;
        (size_of::<Slice>() + ids.len() * (8 + size_of::<Link>()) + 4 * cells.len() + 8 * blobs.count() + blobs.size())
            as u64
    }
}

#[derive(Debug)]
pub(crate) struct Cursor {
    pub(super) contents: Arc<Contents>,
    pub(super) track: usize,
    reach: Reach,
    reader: StreamReader,
    slices: VecDeque<Slice>,
    /// The number of the first slice. Numbers are never reused.
    first: usize,
    bytes: u64,
    /// The first slice is the track's first, and the last its last.
    at_start: bool,
    at_end: bool,
    /// The time last asked for.
    time: Option<i64>,
    /// Counts how often decoding has started again.
    pub(super) restarts: u64,
    lifetimes: u64,
    /// Sparse tracks: each entity's last sample, and the first frame after the last loss.
    latest: HashMap<u64, At>,
    whole_from: usize,
    spare: Option<Slice>,
}

impl Cursor {
    pub(crate) fn new(contents: &Arc<Contents>, track: usize) -> Self {
        Cursor {
            contents: Arc::clone(contents),
            track,
            reach: reach(&contents.schema.tracks[track]),
            reader: StreamReader::new(contents, Stream::of_track(track), 0),
            slices: VecDeque::new(),
            first: 0,
            bytes: 0,
            at_start: true,
            at_end: false,
            time: None,
            restarts: 0,
            lifetimes: 0,
            latest: HashMap::new(),
            whole_from: 0,
            spare: None,
        }
    }

    /// Carries on in a longer version of the same replay.
    pub(super) fn follow(&mut self, contents: &Arc<Contents>) {
        self.contents = Arc::clone(contents);
        self.at_end = false;
        if !self.reader.follow(contents) {
            self.restart(0);
        }
    }

    pub(super) fn schema(&self) -> &Track {
        &self.contents.schema.tracks[self.track]
    }

    #[inline]
    pub(super) fn slice(&self, frame: usize) -> Option<&Slice> {
        self.slices.get(frame.wrapping_sub(self.first))
    }

    #[inline]
    pub(super) fn link(&self, at: At) -> Option<&Link> {
        self.slice(at.frame).map(|slice| &slice.links[at.row as usize])
    }

    #[inline]
    pub(super) fn link_mut(&mut self, at: At) -> Option<&mut Link> {
        self.slices.get_mut(at.frame.wrapping_sub(self.first)).map(|slice| &mut slice.links[at.row as usize])
    }

    /// The number of the first frame that is later than `time`.
    pub(super) fn frame_after(&self, time: i64) -> usize {
        self.first + self.slices.partition_point(|slice| slice.frame.time <= time)
    }

    /// Whether frames were lost just before `frame`, which may be one past the last.
    pub(super) fn is_after_loss(&self, frame: usize) -> bool {
        self.slice(frame).map_or(self.reader.is_after_loss(), |slice| slice.after_loss)
    }

    /// Makes sure that every frame that bears on `time` is held, skipping blocks where it can.
    pub(super) fn move_to(&mut self, time: i64) -> Result<()> {
        let backwards = self.time.is_some_and(|before| time < before);
        let mut block = self.contents.block_reaching(Stream::of_track(self.track), time - self.reach.time);
        if block <= self.reader.next_block() {
            if backwards && self.holds_history(time) {
                self.time = Some(time);
                return Ok(());
            } else if !backwards {
                self.walk_to(time, false)?;
                if self.holds_history(time) {
                    return Ok(());
                }
            }
        }
        // A block may hold too few frames before the time, or be lost.
        for stride in (0..usize::BITS).map(|doublings| 1 << doublings) {
            self.restart(block);
            self.walk_to(time, backwards)?;
            if self.holds_history(time) {
                break;
            }
            block = block.saturating_sub(stride);
        }
        Ok(())
    }

    /// Decodes every frame up to those that bear on `time`, so that lifetimes carry through.
    pub(super) fn walk_to(&mut self, time: i64, keep_history: bool) -> Result<()> {
        self.time = Some(time);
        loop {
            // Frames still to be decoded need those before them, to link to.
            let needed_from = self.slices.back().map_or(time, |last| last.frame.time.min(time)) - self.reach.time;
            while self.slices.get(self.reach.frames).is_some_and(|slice| slice.frame.time < needed_from)
                && (!keep_history || self.bytes > REWIND_BYTES)
            {
                self.drop_first();
            }
            let beyond = self.first + self.slices.len() - self.frame_after(time + self.reach.time);
            if self.at_end || beyond >= self.reach.frames {
                return Ok(());
            }
            self.decode()?;
        }
    }

    fn holds_history(&self, time: i64) -> bool {
        self.at_start || self.frame_after(time - self.reach.time - 1) - self.first >= self.reach.frames
    }

    fn restart(&mut self, block: usize) {
        while !self.slices.is_empty() {
            self.drop_first();
        }
        self.reader = StreamReader::new(&self.contents, Stream::of_track(self.track), block);
        (self.at_start, self.at_end, self.time, self.restarts) = (block == 0, false, None, self.restarts + 1);
    }

    fn drop_first(&mut self) {
        let Some(slice) = self.slices.pop_front() else { return };
        if !self.latest.is_empty() {
            for id in &slice.frame.ids {
                if self.latest.get(id).is_some_and(|at| at.frame == self.first) {
                    self.latest.remove(id);
                }
            }
        }
        (self.first, self.bytes, self.at_start) = (self.first + 1, self.bytes - slice.footprint(), false);
        self.spare = Some(slice);
    }

    /// What is held; or, once that is much, what all the frames in reach would take at the same size each. So a track
    /// that is over the limit is refused before it has taken the memory.
    fn bytes_needed(&self) -> u64 {
        let Some(time) = self.time.filter(|_| self.bytes > 2 * REWIND_BYTES) else { return self.bytes };
        let (mut all, mut near) = (0.0, 2.0 * self.reach.frames as f64);
        for summary in self.contents.streams[Stream::of_track(self.track).0].iter().map(|block| block.head.summary) {
            let overlap = summary.end.min(time + self.reach.time) - summary.start.max(time - self.reach.time);
            all += summary.frames as f64;
            near += summary.frames as f64 * overlap.max(0) as f64 / (summary.end - summary.start).max(1) as f64;
        }
        self.bytes.max((near.min(all) * self.bytes as f64 / self.slices.len() as f64) as u64)
    }

    fn decode(&mut self) -> Result<()> {
        let place = || format!("track `{}`", self.schema().name);
        Error::check_limit("buffer_bytes", self.bytes_needed(), self.contents.limits.buffer_bytes, place)?;
        let mut slice = self.spare.take().unwrap_or_default();
        match self.reader.next(&mut slice.frame)? {
            Next::Frame { after_loss } => {
                slice.after_loss = after_loss;
                self.link_up(&mut slice);
                self.bytes += slice.footprint();
                self.slices.push_back(slice);
            }
            Next::Lost(_) => {}
            Next::End => self.at_end = true,
        }
        Ok(())
    }

    /// Links the samples of the next slice to those before.
    fn link_up(&mut self, Slice { frame, after_loss, links }: &mut Slice) {
        let (track, number) = (&self.contents.schema.tracks[self.track], self.first + self.slices.len());
        let (shape, gap) = (track.shape(), track.gap_micros());
        if *after_loss {
            self.whole_from = number;
        }
        links.clear();
        let mut old_row = 0;
        for (row, &id) in frame.ids.iter().enumerate() {
            let here = At { frame: number, row: row as u32 };
            let last = if track.sparse {
                self.latest.insert(id, here)
            } else {
                let old_ids = self.slices.back().map_or(&[][..], |slice| &slice.frame.ids);
                old_row += old_ids[old_row..].iter().take_while(|&&old| old < id).count();
                (old_ids.get(old_row) == Some(&id)).then(|| At { frame: number - 1, row: old_row as u32 })
            };
            let (mut joined_to, mut lifetime) = (None, None);
            if let Some(last) = last {
                let slice = &mut self.slices[last.frame - self.first];
                let (near, cells) = (frame.time - slice.frame.time <= gap, rows::row(shape, frame, row));
                // A dense track's entities are held through a gap, and a sparse track's are gone.
                if near || !track.sparse {
                    let link = &mut slice.links[last.row as usize];
                    link.next = Some(here);
                    lifetime = Some(link.lifetime).filter(|_| !shape.has(cells, Mark::Respawn));
                    let joined =
                        near && lifetime.is_some() && last.frame >= self.whole_from && !shape.has(cells, Mark::Cut);
                    joined_to = joined.then_some(last);
                }
            }
            self.lifetimes += u64::from(lifetime.is_none());
            links.push(Link { joined_to, next: None, lifetime: lifetime.unwrap_or(self.lifetimes), jump: None });
        }
    }

    /// Fills `live` with the last sample of each entity that is live at `time`, by ascending id.
    pub(super) fn live_at(&self, time: i64, live: &mut Vec<(u64, At)>) {
        let (track, end) = (self.schema(), self.frame_after(time));
        let start = if track.sparse { self.frame_after(time - track.gap_micros() - 1) } else { end.saturating_sub(1) };
        live.clear();
        for (frame, slice) in (start..end).filter_map(|frame| Some((frame, self.slice(frame)?))) {
            let current =
                slice.links.iter().zip(0..).filter(|(link, _)| link.next.is_none_or(|next| next.frame >= end));
            live.extend(current.map(|(_, row)| (slice.frame.ids[row as usize], At { frame, row })));
        }
        live.sort_unstable_by_key(|&(id, _)| id);
    }

    /// The frames that bear on `time`, each with whether it follows a loss, and a reader for those after.
    pub(crate) fn into_frames_around(mut self, time: i64) -> Result<(VecDeque<(Frame, bool)>, StreamReader)> {
        self.move_to(time)?;
        Ok((self.slices.into_iter().map(|slice| (slice.frame, slice.after_loss)).collect(), self.reader))
    }
}
