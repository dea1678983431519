//! Reading a track's recorded frames in order.

use std::sync::Arc;

use super::reader::RangeReader;
use super::{Frame, Replay};
use crate::file::Stream;
use crate::{Error, Result, Schema};

/// An iterator over a track's recorded frames in order, from [`Replay::frames`](crate::Replay::frames).
///
/// Each lost block yields one [`Error::Damaged`](crate::Error::Damaged), and the frames after it follow. Any other
/// error ends the iteration.
#[derive(Debug)]
pub struct Frames {
    schema: Arc<Schema>,
    track: usize,
    layers: Vec<Layer>,
}

#[derive(Debug)]
struct Layer {
    reader: RangeReader,
    /// A frame that has been read, and waits for its turn.
    next: Option<kineo_delta::Frame>,
}

impl Frames {
    pub(super) fn new(replay: &Replay, track: usize) -> Self {
        let schema = &replay.contents.schema;
        let layer = |index: usize| {
            let bounds = replay.bounds().within(schema.tracks[index].span);
            let mut reader = RangeReader::new(&replay.contents, Stream::of_track(index), bounds);
            reader.reader.read_ahead(replay.threads, bounds.to);
            Layer { reader, next: None }
        };
        Frames { schema: Arc::clone(schema), track, layers: schema.layers_of(track).map(layer).collect() }
    }

    pub(super) fn empty_frame(&self) -> Frame {
        Frame::new(&self.schema, self.track, kineo_delta::Frame::default())
    }

    /// Reads the next frame into `rows`, and reuses its memory if it can.
    #[inline]
    pub(super) fn next_into(&mut self, rows: &mut kineo_delta::Frame) -> Option<Result<()>> {
        match &mut self.layers[..] {
            [only] => only.reader.next(rows),
            _ => Some(self.next_united()?.map(|frame| *rows = frame.rows)),
        }
    }

    /// Returns the next frame of any layer, together with those of the others at the same time.
    fn next_united(&mut self) -> Option<Result<Frame>> {
        if let Err(error) = self.read_each_layer() {
            if !matches!(error, Error::Damaged(_)) {
                self.layers.clear();
            }
            return Some(Err(error));
        }

        let time = self.layers.iter().filter_map(|layer| Some(layer.next.as_ref()?.time)).min()?;
        let due = self.layers.iter_mut().filter_map(|layer| layer.next.take_if(|rows| rows.time == time));
        let frames: Vec<_> = due.map(|rows| Frame::new(&self.schema, self.track, rows)).collect();
        Some(Ok(Frame::unite(&self.schema, self.track, time, &frames)))
    }

    fn read_each_layer(&mut self) -> Result<()> {
        for layer in self.layers.iter_mut().filter(|layer| layer.next.is_none()) {
            let mut rows = kineo_delta::Frame::default();
            layer.next = layer.reader.next(&mut rows).transpose()?.map(|()| rows);
        }
        Ok(())
    }
}

impl Iterator for Frames {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut frame = self.empty_frame();
        Some(self.next_into(&mut frame.rows)?.map(|()| frame))
    }
}
