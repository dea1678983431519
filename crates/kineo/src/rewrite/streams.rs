//! Copying frames and events, in the order of their times.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::Write;

use kineo_delta::Frame;

use super::plan::{Piece, Plan};
use super::source::{EventSource, TrackSource};
use crate::file::event::{self, UnpackedEvent};
use crate::file::{BlockWriter, FileSink, Stream};
use crate::limits::FrameChecker;
use crate::{Result, time};

/// Changes what is copied. It sees each frame and event before its time is moved.
pub(super) trait Editor {
    fn frame(&mut self, piece: Piece, frame: &mut Frame) -> Result<()>;

    /// Returns whether the event is kept.
    fn event(&mut self, input: usize, event: &mut UnpackedEvent) -> Result<bool>;
}

/// Something that has a frame waiting. These are ordered by time, and then by stream.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    time: i64,
    stream: Stream,
    /// Each input has its own events.
    input: usize,
}

/// Reads the pieces of one new track, one after another.
struct TrackFeed<'a> {
    plan: &'a Plan,
    /// The piece that is being read, and those after it.
    pieces: &'a [Piece],
    source: Option<TrackSource<'a>>,
    last_time: Option<i64>,
}

impl TrackFeed<'_> {
    /// Moves on to the next frame, and returns its new time.
    fn advance(&mut self) -> Result<Option<i64>> {
        while let Some(piece) = self.pieces.first() {
            let input = &self.plan.inputs[piece.input];
            let source = match &mut self.source {
                Some(source) => source,
                None => self.source.insert(TrackSource::new(&input.replay, piece.track)?),
            };
            while source.advance()? {
                // A rolled file starts with a copy of the state that the file before it ends with.
                let time = Some(source.frame.time + input.offset);
                if time > self.last_time {
                    self.last_time = time;
                    return Ok(time);
                }
            }
            self.source = None;
            self.pieces = &self.pieces[1..];
        }
        Ok(None)
    }
}

struct Copier<'a, W> {
    plan: &'a Plan,
    blocks: &'a mut BlockWriter<FileSink<W>>,
    editor: &'a mut dyn Editor,
    tracks: Vec<TrackFeed<'a>>,
    /// For each input. It is opened only when its turn comes, because a merge may have thousands.
    events: Vec<Option<EventSource>>,
    packed_event: Frame,
    scratch: Vec<u8>,
}

impl<W: Write> Copier<'_, W> {
    /// Copies the frame that a track has waiting, and returns the time of its next.
    fn copy_frame(&mut self, track: usize, time: i64) -> Result<Option<i64>> {
        let feed = &mut self.tracks[track];
        if let (Some(source), Some(&piece)) = (&mut feed.source, feed.pieces.first()) {
            self.blocks.advance(time)?;
            if source.after_loss {
                self.blocks.mark_loss(Stream::of_track(track))?;
            }
            self.editor.frame(piece, &mut source.frame)?;
            source.frame.time = time;
            self.blocks.push(Stream::of_track(track), &source.frame)?;
        }
        feed.advance()
    }

    /// Copies the event that an input has waiting, if it has been opened, and returns the time of its next.
    fn copy_event(&mut self, index: usize, time: i64) -> Result<Option<i64>> {
        let input = &self.plan.inputs[index];
        if let Some(source) = &mut self.events[index]
            && self.editor.event(index, &mut source.event)?
        {
            source.event.fields.time = time;
            source.event.pack(&mut self.packed_event, &mut self.scratch);
            let limits = self.blocks.sink.limits();
            FrameChecker::default().check(limits, event::shape(), &self.packed_event, 0, || "the events".into())?;
            self.blocks.advance(time)?;
            self.blocks.push(Stream::EVENTS, &self.packed_event)?;
        }

        let source = self.events[index].get_or_insert_with(|| EventSource::new(&input.replay));
        if source.advance()? {
            return Ok(Some(time::shift(source.event.fields.time, input.offset)));
        }
        self.events[index] = None;
        Ok(None)
    }
}

pub(super) fn copy_streams(
    plan: &Plan,
    blocks: &mut BlockWriter<FileSink<impl Write>>,
    editor: &mut dyn Editor,
) -> Result<()> {
    let mut queue = BinaryHeap::new();
    let mut tracks = Vec::new();
    for (track, pieces) in plan.pieces.iter().enumerate() {
        let mut feed = TrackFeed { plan, pieces, source: None, last_time: None };
        let stream = Stream::of_track(track);
        queue.extend(feed.advance()?.map(|time| Reverse(Waiting { time, stream, input: 0 })));
        tracks.push(feed);
    }
    for (index, input) in plan.inputs.iter().enumerate() {
        let contents = &input.replay.contents;
        let Some(first) = contents.streams[Stream::EVENTS.0].first() else { continue };
        let time = first.head.summary.start - contents.lateness + input.offset;
        queue.push(Reverse(Waiting { time, stream: Stream::EVENTS, input: index }));
    }

    let events = plan.inputs.iter().map(|_| None).collect();
    let mut copier =
        Copier { plan, blocks, editor, tracks, events, packed_event: Frame::default(), scratch: Vec::new() };
    while let Some(Reverse(waiting)) = queue.pop() {
        let next = match waiting.stream.track() {
            Some(track) => copier.copy_frame(track, waiting.time)?,
            None => copier.copy_event(waiting.input, waiting.time)?,
        };
        queue.extend(next.map(|time| Reverse(Waiting { time, ..waiting })));
        if copier.blocks.sink.backlog() > 0 {
            copier.blocks.sink.flush_blocking()?;
        }
    }
    copier.blocks.close()
}
