//! Reading one stream's frames in order, a block at a time.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use kineo_delta::Frame;
use kineo_host::Jobs;

use super::TimeRange;
use super::block::{BlockRead, FrameRead, OpenBlock};
use super::contents::Contents;
use crate::file::{Head, Stream};
use crate::jobs;
use crate::{Damage, Error, Result};

/// What a [`StreamReader`] found next.
pub(crate) enum Next {
    Frame {
        /// Whether frames were lost just before this one.
        after_loss: bool,
    },
    Lost(Damage),
    End,
}

/// Reads a stream from a given block to its end, and carries on after any damage.
#[derive(Debug)]
pub(crate) struct StreamReader {
    contents: Arc<Contents>,
    stream: Stream,
    next_block: usize,
    open: Option<OpenBlock>,
    after_loss: bool,
    /// Whether the caller has been told that blocks are missing before `next_block`.
    reported_missing: bool,
    read_ahead: Option<ReadAhead>,
}

/// The blocks that other threads are preparing, from the reader's next block onwards.
#[derive(Debug)]
struct ReadAhead {
    jobs: Jobs<Result<BlockRead>>,
    /// Blocks that start after this time are not prepared.
    until: i64,
}

impl ReadAhead {
    /// Starts jobs until every thread has one. `first` is the block that the oldest pending job is for.
    fn top_up(&mut self, contents: &Arc<Contents>, stream: Stream, first: usize) {
        while self.jobs.pending() < self.jobs.threads() {
            let index = first + self.jobs.pending();
            let Some(block) = contents.streams[stream.0].get(index) else { break };
            if block.head.summary.start > self.until {
                break;
            }
            let contents = Arc::clone(contents);
            self.jobs.start(move || contents.prepare_block(stream, index));
        }
    }
}

impl StreamReader {
    pub(crate) fn new(contents: &Arc<Contents>, stream: Stream, first_block: usize) -> Self {
        StreamReader {
            contents: Arc::clone(contents),
            stream,
            next_block: first_block,
            open: None,
            after_loss: false,
            reported_missing: false,
            read_ahead: None,
        }
    }

    /// With more than one thread, prepares the blocks up to the time `until` before they are needed.
    pub(crate) fn read_ahead(&mut self, threads: usize, until: i64) {
        self.read_ahead = jobs::on_threads(threads).map(|jobs| ReadAhead { jobs, until });
    }

    /// Switches to a longer version of the same replay. Returns `false` if the blocks that were already read have
    /// moved, in which case the caller must start a new reader.
    pub(crate) fn follow(&mut self, longer: &Arc<Contents>) -> bool {
        let is_unmoved = self.previous_head(&self.contents) == self.previous_head(longer);
        self.contents = Arc::clone(longer);
        is_unmoved
    }

    /// Returns the index of the first block that has not been opened.
    pub(crate) fn next_block(&self) -> usize {
        self.next_block
    }

    /// Returns whether frames have been lost since the last frame that was read.
    pub(crate) fn is_after_loss(&self) -> bool {
        self.after_loss
    }

    /// Abandons the open block, because the caller found its last frame to be invalid.
    pub(super) fn reject(&mut self, cause: &str) -> Option<Damage> {
        self.after_loss = true;
        let open = self.open.take()?;
        Some(open.lose_rest(&self.contents, cause))
    }

    /// Decodes the next frame into `frame`, unless a loss or the end comes first.
    pub(crate) fn next(&mut self, frame: &mut Frame) -> Result<Next> {
        loop {
            if let Some(open) = &mut self.open {
                match open.next(&self.contents, frame)? {
                    FrameRead::Decoded => {
                        let after_loss = self.after_loss;
                        self.after_loss = false;
                        return Ok(Next::Frame { after_loss });
                    }
                    FrameRead::Lost(damage) => return Ok(self.lose(damage)),
                    FrameRead::End => self.open = None,
                }
            }

            let Some(block) = self.contents.streams[self.stream.0].get(self.next_block) else { return Ok(Next::End) };
            if block.after_missing && !self.reported_missing {
                self.reported_missing = true;
                let damage = self.contents.missing_before(block, self.previous_head(&self.contents));
                return Ok(self.lose(damage));
            }
            self.after_loss |= block.head.after_loss;

            let read = self.read_next_block()?;
            self.next_block += 1;
            self.reported_missing = false;
            match read {
                BlockRead::Intact(open) => self.open = Some(open),
                BlockRead::Lost(damage) => return Ok(self.lose(damage)),
            }
        }
    }

    fn read_next_block(&mut self) -> Result<BlockRead> {
        let Some(read_ahead) = jobs::if_threaded(&mut self.read_ahead) else {
            return self.contents.open_block(self.stream, self.next_block);
        };
        read_ahead.top_up(&self.contents, self.stream, self.next_block);
        let read = match read_ahead.jobs.collect() {
            Some(prepared) => prepared?,
            None => self.contents.open_block(self.stream, self.next_block)?,
        };
        read_ahead.top_up(&self.contents, self.stream, self.next_block + 1);
        Ok(read)
    }

    /// Returns the head of the block that comes before `next_block` in `contents`.
    fn previous_head(&self, contents: &Contents) -> Option<Head> {
        let index = self.next_block.checked_sub(1)?;
        contents.streams[self.stream.0].get(index).map(|block| block.head)
    }

    fn lose(&mut self, damage: Damage) -> Next {
        self.open = None;
        self.after_loss = true;
        Next::Lost(damage)
    }
}

/// Reads the frames of a stream between two times, for the public iterators.
///
/// Each loss in that range is returned as an error, and reading carries on. Any other error ends the reading.
#[derive(Debug)]
pub(super) struct RangeReader {
    pub(super) reader: StreamReader,
    range: TimeRange,
    ended: bool,
}

impl RangeReader {
    pub(super) fn new(contents: &Arc<Contents>, stream: Stream, range: TimeRange) -> Self {
        let first_block = contents.block_reaching(stream, range.from);
        RangeReader { reader: StreamReader::new(contents, stream, first_block), range, ended: false }
    }

    pub(super) fn stop(&mut self) {
        self.ended = true;
    }

    pub(super) fn next(&mut self, frame: &mut Frame) -> Option<Result<()>> {
        let TimeRange { from, to } = self.range;
        while !self.ended {
            match self.reader.next(frame) {
                // Before the range.
                Ok(Next::Frame { .. }) if frame.time < from => {}
                Ok(Next::Lost(damage)) if damage.to.is_some_and(|end| end.0 < from) => {}

                // Within it.
                Ok(Next::Frame { .. }) if frame.time <= to => return Some(Ok(())),
                Ok(Next::Lost(damage)) if damage.from.is_none_or(|start| start.0 <= to) => {
                    return Some(Err(Error::Damaged(damage)));
                }

                // After it.
                Ok(Next::Frame { .. } | Next::Lost(_) | Next::End) => self.ended = true,

                Err(error) => {
                    self.ended = true;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}
