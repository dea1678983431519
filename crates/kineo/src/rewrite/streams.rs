//! Copying frames and events, in the order of their times.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::Write;

use kineo_delta::Frame;

use super::anonymise::Anonymiser;
use super::source::{EventSource, TrackSource};
use crate::file::{BlockWriter, FileSink, Stream};
use crate::limits::FrameChecker;
use crate::rows::Sorter;
use crate::{Replay, Result};

/// A stream that has a frame waiting. These are ordered by time, and then by stream.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    time: i64,
    stream: Stream,
}

/// Merges all the streams of a replay by time.
struct Merge<'a> {
    events: EventSource,
    tracks: Vec<TrackSource<'a>>,
    queue: BinaryHeap<Reverse<Waiting>>,
}

impl<'a> Merge<'a> {
    fn new(replay: &'a Replay) -> Result<Self> {
        let schema = replay.schema();
        let tracks = (0..schema.tracks.len()).map(|track| TrackSource::new(replay, track)).collect::<Result<_>>()?;
        let mut merge = Merge { events: EventSource::new(replay), tracks, queue: BinaryHeap::new() };
        for stream in Stream::all(schema) {
            merge.advance(stream)?;
        }
        Ok(merge)
    }

    /// Reads a stream's next frame, and queues the stream if there is one.
    fn advance(&mut self, stream: Stream) -> Result<()> {
        let time = if let Some(track) = stream.track() {
            let source = &mut self.tracks[track];
            let has_frame = source.advance()?;
            has_frame.then_some(source.frame.time)
        } else {
            let has_event = self.events.advance()?;
            has_event.then_some(self.events.event.fields.time)
        };
        if let Some(time) = time {
            self.queue.push(Reverse(Waiting { time, stream }));
        }
        Ok(())
    }
}

pub(super) fn copy_streams(
    replay: &Replay,
    blocks: &mut BlockWriter<FileSink<impl Write>>,
    mut anonymiser: Option<&mut Anonymiser<'_>>,
) -> Result<()> {
    let schema = replay.schema();
    let limits = &replay.contents.limits;
    let mut merge = Merge::new(replay)?;

    let mut sorter = Sorter::default();
    let mut packed_event = Frame::default();
    let mut scratch = Vec::new();
    while let Some(Reverse(Waiting { time, stream })) = merge.queue.pop() {
        let shape = stream.shape(schema);
        blocks.advance(time)?;

        let frame = if let Some(track) = stream.track() {
            let source = &mut merge.tracks[track];
            if source.after_loss {
                blocks.mark_loss(stream)?;
            }
            if let Some(anonymiser) = &mut anonymiser {
                anonymiser.frame(track, &mut source.frame);
                sorter.sort(shape, &mut source.frame);
            }
            &source.frame
        } else {
            if let Some(anonymiser) = &mut anonymiser {
                anonymiser.event(&mut merge.events.event);
            }
            merge.events.event.pack(&mut packed_event, &mut scratch);
            &packed_event
        };
        if anonymiser.is_some() {
            // A pseudonym may be longer than the name.
            FrameChecker::default().check(limits, shape, frame, 0, || stream.describe(schema))?;
        }

        blocks.push(stream, frame)?;
        if blocks.sink.backlog() > 0 {
            blocks.sink.flush_blocking()?;
        }
        merge.advance(stream)?;
    }
    blocks.close()
}
