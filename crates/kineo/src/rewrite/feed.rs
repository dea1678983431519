//! One stream's frames on their way to a new file.

use std::collections::VecDeque;

use kineo_delta::Frame;

use super::margins::Margins;
use crate::file::Stream;
use crate::file::event::Parts;
use crate::motion::{Reach, reach};
use crate::play::Cursor;
use crate::replay::{Events, Next, Replay, StreamReader};
use crate::{Result, Track};

/// The frames of a track that a new file needs, without those that are lost.
pub(super) struct TrackFeed<'a> {
    track: &'a Track,
    to: i64,
    /// Frames already decoded come first, each with whether it follows a loss.
    ready: VecDeque<(Frame, bool)>,
    reader: StreamReader,
    /// What playback still needs past the end.
    beyond: Reach,
    margins: Option<Margins>,
    pub(super) frame: Frame,
    pub(super) after_loss: bool,
}

impl<'a> TrackFeed<'a> {
    pub(super) fn new(replay: &'a Replay, index: usize) -> Result<Self> {
        let (from, to) = replay.bounds();
        let (mut ready, mut reader) = match replay.span.from {
            Some(from) => Cursor::new(&replay.contents, index).into_frames_around(from)?,
            None => (VecDeque::new(), StreamReader::new(&replay.contents, Stream::of_track(index), 0)),
        };
        reader.read_ahead(replay.threads, to);
        let track = &replay.schema().tracks[index];
        if track.sparse {
            Margins::trim_before(track.shape(), &mut ready, from);
        }
        let margins = (track.sparse && replay.span.to.is_some()).then(Margins::default);
        let beyond = reach(track);
        Ok(TrackFeed { track, to, ready, reader, beyond, margins, frame: Frame::default(), after_loss: false })
    }

    /// Moves on to the next frame. Returns whether there is one.
    pub(super) fn pull(&mut self) -> Result<bool> {
        while self.read()? {
            if self.frame.time > self.to + self.beyond.time {
                let Some(fewer) = self.beyond.frames.checked_sub(1) else { return Ok(false) };
                self.beyond.frames = fewer;
            }
            let Some(margins) = &mut self.margins else { return Ok(true) };
            if margins.trim_after(self.track.shape(), &mut self.frame, self.to) || self.after_loss {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read(&mut self) -> Result<bool> {
        if let Some(next) = self.ready.pop_front() {
            (self.frame, self.after_loss) = next;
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

/// The events of a replay, without those that are lost.
pub(super) struct EventFeed {
    events: Events,
    pub(super) event: Parts,
}

impl EventFeed {
    pub(super) fn new(replay: &Replay) -> Self {
        EventFeed { events: replay.events(), event: Parts::default() }
    }

    /// Moves on to the next event. Returns whether there is one.
    pub(super) fn pull(&mut self) -> Result<bool> {
        let Some(event) = self.events.next_intact()? else { return Ok(false) };
        self.event = event.parts;
        Ok(true)
    }
}
