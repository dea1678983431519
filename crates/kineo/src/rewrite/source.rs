//! Reading the frames and events that go into a new file.

use std::collections::VecDeque;

use kineo_delta::Frame;

use super::margins::{self, EndMargin};
use crate::file::Stream;
use crate::file::event::UnpackedEvent;
use crate::motion::{Reach, reach};
use crate::play::{Cursor, DecodedFrame};
use crate::replay::{Events, Next, Replay, StreamReader};
use crate::{Result, Track};

/// Reads the frames of a track that a new file needs, including a clip's margins. It skips those that are lost.
pub(super) struct TrackSource<'a> {
    track: &'a Track,
    /// The last time that is shown.
    end: i64,
    /// Frames that are already decoded, which come before those of `reader`.
    buffered: VecDeque<DecodedFrame>,
    reader: StreamReader,
    /// What playback still needs past the end.
    reach_left: Reach,
    /// Only a sparse track's clip has one.
    end_margin: Option<EndMargin>,
    /// The current frame.
    pub(super) frame: Frame,
    /// Whether frames were lost just before the current one.
    pub(super) after_loss: bool,
}

impl<'a> TrackSource<'a> {
    pub(super) fn new(replay: &'a Replay, index: usize) -> Result<Self> {
        let track = &replay.schema().tracks[index];
        let bounds = replay.bounds();
        let (mut buffered, mut reader) = match replay.span.from {
            Some(from) => Cursor::new(&replay.contents, index).into_frames_around(from)?,
            None => (VecDeque::new(), StreamReader::new(&replay.contents, Stream::of_track(index), 0)),
        };
        reader.read_ahead(replay.threads, bounds.to);

        if track.sparse {
            margins::trim_start(track.shape(), &mut buffered, bounds.from);
        }
        let trims_end = track.sparse && replay.span.to.is_some();

        Ok(TrackSource {
            track,
            end: bounds.to,
            buffered,
            reader,
            reach_left: reach(track),
            end_margin: trims_end.then(EndMargin::default),
            frame: Frame::default(),
            after_loss: false,
        })
    }

    /// Moves on to the next frame that is needed. Returns whether there is one.
    pub(super) fn advance(&mut self) -> Result<bool> {
        while self.read()? {
            if self.frame.time > self.end + self.reach_left.time {
                if self.reach_left.frames == 0 {
                    return Ok(false);
                }
                self.reach_left.frames -= 1;
            }

            let Some(margin) = &mut self.end_margin else { return Ok(true) };
            let is_needed = margin.trim(self.track.shape(), &mut self.frame, self.end);
            if is_needed || self.after_loss {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves on to the next intact frame. Returns whether there is one.
    fn read(&mut self) -> Result<bool> {
        if let Some(next) = self.buffered.pop_front() {
            self.frame = next.frame;
            self.after_loss = next.after_loss;
            return Ok(true);
        }
        loop {
            match self.reader.next(&mut self.frame)? {
                Next::Frame { after_loss } => {
                    self.after_loss = after_loss;
                    return Ok(true);
                }
                Next::Lost(_) => {}
                Next::End => return Ok(false),
            }
        }
    }
}

/// Reads the events of a replay. It skips those that are lost.
pub(super) struct EventSource {
    events: Events,
    /// The current event.
    pub(super) event: UnpackedEvent,
}

impl EventSource {
    pub(super) fn new(replay: &Replay) -> Self {
        EventSource { events: replay.events(), event: UnpackedEvent::default() }
    }

    /// Moves on to the next event. Returns whether there is one.
    pub(super) fn advance(&mut self) -> Result<bool> {
        let Some(event) = self.events.next_intact()? else { return Ok(false) };
        self.event = event.parts;
        Ok(true)
    }
}
