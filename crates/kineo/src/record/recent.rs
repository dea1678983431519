//! Replays taken from the rolling window.

use std::io::Write;
use std::time::Duration;

use super::clip::Waiting;
use super::window::Window;
use super::{Clip, ClipRequest, Recorder};
use crate::file::Block;
use crate::metadata::CUT_SHORT_SECONDS;
use crate::{Error, Replay, Result, Time};

impl<W: Write> Recorder<W> {
    /// The last `length` of the recording, or as much as the window holds, up to the last frames that have committed.
    /// It shares the window's memory, and can be played while recording goes on.
    ///
    /// If the window no longer holds all that was asked for, the metadata key `cut_short_seconds` says how much is
    /// missing from the start.
    ///
    /// # Errors
    /// [`Error::Usage`] before the first tick, or if `window_seconds` is 0.
    pub fn last(&self, length: Duration) -> Result<Replay> {
        let (window, from, now) = self.reach_back(length)?;
        let mut replay = self.snapshot(window, window.residues(), from, now);
        if let Some(missing) = self.shortfall(length, from, now) {
            replay.metadata_mut().set(CUT_SHORT_SECONDS, missing);
        }
        Ok(replay)
    }

    /// Asks for a clip around the current tick. This only notes the request. The clip is ready at the first tick after
    /// its end, or when the recording ends. Clips may overlap, and may reach further ahead than the window is long.
    /// One that reaches further back is cut short, and says so as [`last`](Self::last) does.
    ///
    /// # Errors
    /// As for [`last`](Self::last).
    pub fn clip(&mut self, mut request: ClipRequest) -> Result<Clip> {
        let (window, from, now) = self.reach_back(request.before)?;
        if let Some(missing) = self.shortfall(request.before, from, now) {
            request = request.metadata(CUT_SHORT_SECONDS, missing);
        }
        let (mut waiting, clip) = Waiting::new(from, (Time(now) + request.after).0, request);
        waiting.rescued = window.residues();
        self.clips.push(waiting);
        Ok(clip)
    }

    /// The window, the time `length` ago or its start, and the time now.
    fn reach_back(&self, length: Duration) -> Result<(&Window, i64, i64)> {
        let window = self.outlets.window.as_ref();
        let window = window.ok_or_else(|| Error::Usage("there is no rolling window: `window_seconds` is 0".into()))?;
        let now = self.current_tick()?;
        Ok((window, (Time(now) - length).0.max(window.start(now)), now))
    }

    /// How much was recorded in the last `length` before `now`, and is earlier than `from`.
    fn shortfall(&self, length: Duration, from: i64, now: i64) -> Option<Time> {
        let wanted = (Time(now) - length).0.max(self.first_tick?);
        (wanted < from).then(|| Time(from - wanted))
    }

    /// `rescued` are blocks from before those in the window.
    fn snapshot(&self, window: &Window, rescued: Vec<Block>, from: i64, to: i64) -> Replay {
        let mut streams = window.blocks_since(if rescued.is_empty() { from } else { -crate::time::LATEST });
        for (index, blocks) in streams.iter_mut().enumerate() {
            blocks.splice(..0, rescued.iter().filter(|block| block.head.stream.0 == index).cloned());
        }
        let replay = Replay::in_memory(&self.config, streams, &self.attachments, self.notes.snapshot());
        replay.clip(Time(from), Time(self.rounded(to).max(to)))
    }

    pub(super) fn advance_window(&mut self, now: i64) -> Result<()> {
        if !self.clips.is_empty() {
            self.deliver_clips(now.min(self.rounded(now)));
        }
        let Some(window) = &mut self.outlets.window else { return Ok(()) };
        window.advance(now, |block| self.clips.iter_mut().for_each(|clip| clip.rescued.push(block.clone())))
    }

    /// Delivers the clips that end before `time`.
    pub(super) fn deliver_clips(&mut self, time: i64) {
        self.clips.retain(|clip| !clip.is_abandoned());
        let (Some(window), Some(now)) = (&self.outlets.window, self.now) else { return };
        let mut clips = std::mem::take(&mut self.clips);
        for mut clip in clips.extract_if(.., |clip| self.rounded(clip.to.min(now)).max(clip.to.min(now)) < time) {
            let replay = self.snapshot(window, std::mem::take(&mut clip.rescued), clip.from, clip.to.min(now));
            clip.deliver(replay);
        }
        self.clips = clips;
    }
}
