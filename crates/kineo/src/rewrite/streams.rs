//! Copying frames and events, in the order of their times.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::Write;

use kineo_delta::Frame;

use super::anonymise::Anonymiser;
use super::feed::{EventFeed, TrackFeed};
use crate::file::{BlockWriter, FileSink, Stream};
use crate::limits::Meter;
use crate::rows::Sorter;
use crate::{Replay, Result};

struct Feeds<'a> {
    events: EventFeed,
    tracks: Vec<TrackFeed<'a>>,
    /// The time of each stream's next frame.
    queue: BinaryHeap<Reverse<(i64, Stream)>>,
}

impl Feeds<'_> {
    fn pull(&mut self, stream: Stream) -> Result<()> {
        let time = match stream.track() {
            Some(track) => self.tracks[track].pull()?.then(|| self.tracks[track].frame.time),
            None => self.events.pull()?.then_some(self.events.event.fields.time),
        };
        self.queue.extend(time.map(|time| Reverse((time, stream))));
        Ok(())
    }
}

pub(super) fn copy_streams(
    replay: &Replay,
    blocks: &mut BlockWriter<FileSink<impl Write>>,
    mut anonymiser: Option<&mut Anonymiser<'_>>,
) -> Result<()> {
    let (schema, limits) = (replay.schema(), &replay.contents.limits);
    let tracks = (0..schema.tracks.len()).map(|track| TrackFeed::new(replay, track)).collect::<Result<_>>()?;
    let mut feeds = Feeds { events: EventFeed::new(replay), tracks, queue: BinaryHeap::new() };
    Stream::all(schema).try_for_each(|stream| feeds.pull(stream))?;

    let (mut sorter, mut packed_event, mut scratch) = (Sorter::default(), Frame::default(), Vec::new());
    while let Some(Reverse((time, stream))) = feeds.queue.pop() {
        let shape = stream.shape(schema);
        blocks.advance(time)?;
        let frame = if let Some(track) = stream.track() {
            let feed = &mut feeds.tracks[track];
            if feed.after_loss {
                blocks.mark_loss(stream)?;
            }
            if let Some(anonymiser) = &mut anonymiser {
                anonymiser.frame(track, &mut feed.frame);
                sorter.sort(shape, &mut feed.frame);
            }
            &feed.frame
        } else {
            if let Some(anonymiser) = &mut anonymiser {
                anonymiser.event(&mut feeds.events.event);
            }
            feeds.events.event.pack(&mut packed_event, &mut scratch);
            &packed_event
        };
        if anonymiser.is_some() {
            // A pseudonym may be longer than the name.
            Meter::default().check(limits, shape, frame, 0, || stream.describe(schema))?;
        }
        blocks.push(stream, frame)?;
        if blocks.sink.backlog() > 0 {
            blocks.sink.drain()?;
        }
        feeds.pull(stream)?;
    }
    blocks.close()
}
