//! Takes replays and clips from the rolling window.

use std::io::Write;
use std::time::Duration;

use super::clip::PendingClip;
use super::window::Window;
use super::{Clip, ClipRequest, Recorder};
use crate::file::Block;
use crate::metadata::CUT_SHORT_SECONDS;
use crate::time::LATEST;
use crate::{Error, Replay, Result, Time};

/// The part of a requested span, up to the current tick, that the window still holds.
struct RecentSpan<'a> {
    window: &'a Window,
    from: i64,
    now: i64,
    /// How much of the request was recorded, but is before `from`.
    missing: Option<Time>,
}

impl<W: Write> Recorder<W> {
    /// Returns the last `length` of the recording, or as much of it as the window holds.
    ///
    /// The replay has the frames that have been committed, which leaves out those of the current tick. It shares the
    /// window's memory, and you can play it while recording continues.
    ///
    /// If the window no longer holds everything that you asked for, the metadata key `cut_short_seconds` says how much
    /// is missing from the start.
    ///
    /// # Errors
    /// Returns [`Error::Usage`] before the first tick, or if `window_seconds` is 0.
    pub fn last(&self, length: Duration) -> Result<Replay> {
        let span = self.recent_span(length)?;
        let older_blocks = span.window.saved_sample_blocks();
        let mut replay = self.snapshot(span.window, older_blocks, span.from, span.now);
        if let Some(missing) = span.missing {
            replay.metadata_mut().set(CUT_SHORT_SECONDS, missing);
        }
        Ok(replay)
    }

    /// Requests a clip around the current tick.
    ///
    /// This call only registers the request. The clip is ready at the first tick after its end, or when the recording
    /// ends. Clips may overlap, and may reach further ahead than the window is long. A clip that reaches further back
    /// than the window is cut short, and gets the key `cut_short_seconds` as described for [`last`](Self::last).
    ///
    /// # Errors
    /// The errors are those of [`last`](Self::last).
    pub fn clip(&mut self, mut request: ClipRequest) -> Result<Clip> {
        let span = self.recent_span(request.before)?;
        if let Some(missing) = span.missing {
            request = request.metadata(CUT_SHORT_SECONDS, missing);
        }

        let to = (Time(span.now) + request.after).0;
        let pending = PendingClip::new(span.from, to, request, span.window.saved_sample_blocks());
        let clip = pending.handle();
        self.clips.push(pending);
        Ok(clip)
    }

    /// Makes every waiting clip ready now, with what has been committed so far. Call it when the game pauses, since its
    /// clock would otherwise never pass their ends.
    pub fn complete_clips(&mut self) {
        self.deliver_clips(i64::MAX);
    }

    /// Returns as much of the last `length` as the window holds.
    fn recent_span(&self, length: Duration) -> Result<RecentSpan<'_>> {
        let Some(window) = &self.outputs.window else {
            return Err(Error::Usage("there is no rolling window: `window_seconds` is 0".into()));
        };
        let now = self.current_tick()?;
        let requested_from = (Time(now) - length).0;
        let from = requested_from.max(window.start(now));

        // Time before the first tick was never recorded, so it does not count as missing.
        let recorded_from = requested_from.max(self.first_tick.unwrap_or(now));
        let missing = (recorded_from < from).then(|| Time(from - recorded_from));
        Ok(RecentSpan { window, from, now, missing })
    }

    /// Builds a replay of the span from `from` to `to`. `older_blocks` come before the blocks in the window.
    fn snapshot(&self, window: &Window, older_blocks: Vec<Block>, from: i64, to: i64) -> Replay {
        // The whole window must follow any older blocks, or there would be a hole after them.
        let since = if older_blocks.is_empty() { from } else { -LATEST };
        let mut streams = window.blocks_since(since);
        for (stream, blocks) in streams.iter_mut().enumerate() {
            let older = older_blocks.iter().filter(|block| block.head.stream.0 == stream);
            blocks.splice(..0, older.cloned());
        }

        let replay =
            Replay::in_memory(&self.config, streams, window.lateness(), &self.attachments, self.notes.snapshot());
        replay.clip(Time(from), Time(self.tick_end(to)))
    }

    /// Delivers the clips that have ended, and advances the window to the tick at `now`.
    pub(super) fn advance_window(&mut self, now: i64) -> Result<()> {
        if !self.clips.is_empty() {
            self.deliver_clips(self.tick_start(now));
        }

        let Some(window) = &mut self.outputs.window else { return Ok(()) };
        window.advance(now, |evicted| {
            for clip in &mut self.clips {
                clip.older_blocks.push(evicted.clone());
            }
        })
    }

    /// Delivers the clips that end before `time`. A clip that reaches beyond the current tick counts as ending there.
    pub(super) fn deliver_clips(&mut self, time: i64) {
        self.clips.retain(|clip| !clip.is_abandoned());
        let Some(window) = &self.outputs.window else { return };
        let Some(now) = self.now else { return };

        // The list is moved out for the loop, because `snapshot` borrows the whole recorder.
        let mut clips = std::mem::take(&mut self.clips);
        let has_ended = |clip: &mut PendingClip| self.tick_end(clip.to.min(now)) < time;
        for mut clip in clips.extract_if(.., has_ended) {
            let older_blocks = std::mem::take(&mut clip.older_blocks);
            let replay = self.snapshot(window, older_blocks, clip.from, clip.to.min(now));
            clip.deliver(replay);
        }
        self.clips = clips;
    }
}
