//! One stream's frames in order, a block at a time.

use std::sync::Arc;

use kineo_delta::{Decoder, Frame};
use kineo_host::Jobs;

use super::contents::Contents;
use crate::file::{Block, Stream, kind};
use crate::jobs;
use crate::limits::block_cells;
use crate::{Codec, Compression, Damage, Error, Result};

pub(crate) enum Next {
    Frame {
        /// Frames were lost just before this one.
        after_loss: bool,
    },
    Lost(Damage),
    End,
}

/// A block that would take more than this many bytes in the plain codec is not prepared ahead.
const MOST_PREPARED: usize = 64 << 20;

type Opened = Result<Result<OpenBlock, Damage>>;

/// One block, being decoded.
#[derive(Debug)]
pub(super) struct OpenBlock {
    pub(super) decoder: Decoder,
    pub(super) payload_size: usize,
    pub(super) compression: Compression,
    index: usize,
    stream: Stream,
    /// The time of the last frame decoded.
    reached: Option<i64>,
}

impl Contents {
    /// Holds what the blocks declare to the limits, so that a file is refused before any work is spent on it.
    pub(super) fn check_sizes(&self, file_size: u64) -> Result<()> {
        let mut total = 0_u64;
        for stream in Stream::all(&self.schema) {
            let shape = stream.shape(&self.schema);
            for (index, block) in self.streams[stream.0].iter().enumerate() {
                let (summary, place) = (block.head.summary, || self.describe_block(stream, index));
                self.limits.check_rows(shape, summary.rows.div_ceil(summary.frames), place)?;
                let cells = block_cells(shape, summary.frames, summary.rows);
                self.limits.check_block_cells(cells, place)?;
                total = total.saturating_add(cells);
            }
        }
        self.limits.check_expansion(total, file_size)
    }

    /// Reads and checks a block.
    pub(super) fn open_block(&self, stream: Stream, index: usize) -> Opened {
        let (Block { head, body, .. }, shape) = (&self.streams[stream.0][index], stream.shape(&self.schema));
        let summary = head.summary;
        let mut stored_head = Vec::new();
        head.write(&mut stored_head);
        Ok(match self.read(kind::BLOCK, &stored_head, body)? {
            Ok((payload, compression)) => {
                let payload_size = payload.len();
                let decoder = Decoder::new(head.codec, shape, summary, payload, self.limits.of_frames(shape));
                Ok(OpenBlock { decoder, payload_size, compression, index, stream, reached: None })
            }
            Err(cause) => {
                Err(self.report(Damage::lost(stream.name(&self.schema), Some(summary.start), summary.end, cause)))
            }
        })
    }

    /// Reads a block, and does the costly part of decoding it.
    fn prepare_block(&self, stream: Stream, index: usize) -> Opened {
        let (head, shape) = (self.streams[stream.0][index].head, stream.shape(&self.schema));
        match self.open_block(stream, index)? {
            Ok(open) if head.codec != Codec::Plain => {
                match jobs::convert(open.decoder, Codec::Plain, shape, MOST_PREPARED) {
                    Some(payload) => {
                        let decoder =
                            Decoder::new(Codec::Plain, shape, head.summary, payload, self.limits.of_frames(shape));
                        Ok(Ok(OpenBlock { decoder, ..open }))
                    }
                    // The reader meets the fault for itself, after the frames before it.
                    None => self.open_block(stream, index),
                }
            }
            other => Ok(other),
        }
    }

    fn describe_block(&self, stream: Stream, index: usize) -> String {
        format!("block {} of {}", self.streams[stream.0][index].head.sequence, stream.describe(&self.schema))
    }

    /// The first block of `stream` that reaches `time`.
    pub(crate) fn block_reaching(&self, stream: Stream, time: i64) -> usize {
        self.streams[stream.0].partition_point(|block| block.head.summary.end < time)
    }
}

impl OpenBlock {
    /// Decodes the next frame. Gives `false` after the last.
    pub(super) fn next(&mut self, contents: &Contents, frame: &mut Frame) -> Result<Result<bool, Damage>> {
        match self.decoder.next(frame) {
            Ok(true) if self.reached.replace(frame.time) == Some(frame.time) && self.stream != Stream::EVENTS => {
                Ok(Err(self.lose_rest(contents, "two frames have the same time")))
            }
            Ok(more) => Ok(Ok(more)),
            Err(kineo_delta::Error::Limit { name, declared, limit, .. }) => {
                let place = || contents.describe_block(self.stream, self.index);
                if name == "entities" {
                    contents.limits.check_rows(self.stream.shape(&contents.schema), declared, place)?;
                }
                let name = if name == "block_blob_bytes" { "record_bytes" } else { name };
                Err(Error::Limit { place: place(), name, declared, limit })
            }
            Err(malformed) => Ok(Err(self.lose_rest(contents, malformed))),
        }
    }

    pub(super) fn lose_rest(&self, contents: &Contents, cause: impl std::fmt::Display) -> Damage {
        let summary = contents.streams[self.stream.0][self.index].head.summary;
        let from = self.reached.unwrap_or(summary.start);
        contents.report(Damage::lost(self.stream.name(&contents.schema), Some(from), summary.end, cause))
    }
}

#[derive(Debug)]
pub(crate) struct StreamReader {
    contents: Arc<Contents>,
    stream: Stream,
    next_block: usize,
    open: Option<OpenBlock>,
    after_loss: bool,
    /// That blocks are missing before the next has been said.
    announced: bool,
    /// Blocks from the next on that other threads are preparing, and the time after which none is wanted.
    ahead: Option<(Jobs<Opened>, i64)>,
}

impl StreamReader {
    pub(crate) fn new(contents: &Arc<Contents>, stream: Stream, first_block: usize) -> Self {
        StreamReader {
            contents: Arc::clone(contents),
            stream,
            next_block: first_block,
            open: None,
            after_loss: false,
            announced: false,
            ahead: None,
        }
    }

    pub(crate) fn read_ahead(&mut self, threads: usize, until: i64) {
        self.ahead = jobs::on_threads(threads).map(|jobs| (jobs, until));
    }

    fn open_next(&mut self) -> Opened {
        let (stream, blocks) = (self.stream, &self.contents.streams[self.stream.0]);
        let Some((jobs, until)) = &mut self.ahead else { return self.contents.open_block(stream, self.next_block) };
        let top_up = |jobs: &mut Jobs<Opened>, first: usize| {
            while jobs.pending() < jobs.threads()
                && blocks.get(first + jobs.pending()).is_some_and(|block| block.head.summary.start <= *until)
            {
                let (contents, index) = (Arc::clone(&self.contents), first + jobs.pending());
                jobs.start(move || contents.prepare_block(stream, index));
            }
        };
        top_up(jobs, self.next_block);
        let opened = jobs.collect().unwrap_or_else(|| self.contents.open_block(stream, self.next_block))?;
        top_up(jobs, self.next_block + 1);
        Ok(opened)
    }

    /// Carries on in a longer version of the same replay, if the blocks so far are where they were.
    pub(crate) fn follow(&mut self, longer: &Arc<Contents>) -> bool {
        let last = |contents: &Contents| {
            contents.streams[self.stream.0].get(self.next_block.wrapping_sub(1)).map(|block| block.head)
        };
        let unmoved = last(&self.contents) == last(longer);
        self.contents = Arc::clone(longer);
        unmoved
    }

    /// The first block that has not been opened.
    pub(crate) fn next_block(&self) -> usize {
        self.next_block
    }

    /// Whether the last thing met was a loss.
    pub(crate) fn is_after_loss(&self) -> bool {
        self.after_loss
    }

    /// Gives up on the open block, whose last frame made no sense.
    pub(super) fn reject(&mut self, cause: &str) -> Option<Damage> {
        self.after_loss = true;
        self.open.take().map(|open| open.lose_rest(&self.contents, cause))
    }

    pub(crate) fn next(&mut self, frame: &mut Frame) -> Result<Next> {
        let lost = loop {
            if let Some(open) = &mut self.open {
                match open.next(&self.contents, frame)? {
                    Ok(true) => return Ok(Next::Frame { after_loss: std::mem::take(&mut self.after_loss) }),
                    Ok(false) => self.open = None,
                    Err(damage) => break damage,
                }
            }
            let blocks = &self.contents.streams[self.stream.0];
            let Some(block) = blocks.get(self.next_block) else { return Ok(Next::End) };
            if block.after_missing && !std::mem::replace(&mut self.announced, true) {
                break self
                    .contents
                    .missing_before(block, self.next_block.checked_sub(1).map(|last| blocks[last].head));
            }
            self.after_loss |= block.head.after_loss;
            let opened = self.open_next()?;
            (self.next_block, self.announced) = (self.next_block + 1, false);
            match opened {
                Ok(open) => self.open = Some(open),
                Err(damage) => break damage,
            }
        };
        (self.open, self.after_loss) = (None, true);
        Ok(Next::Lost(lost))
    }
}

/// The frames of a stream between two times, for iterators: each loss is an error, and any other error is the last.
#[derive(Debug)]
pub(super) struct Between {
    pub(super) reader: StreamReader,
    from: i64,
    to: i64,
    ended: bool,
}

impl Between {
    pub(super) fn new(contents: &Arc<Contents>, stream: Stream, from: i64, to: i64) -> Self {
        Between {
            reader: StreamReader::new(contents, stream, contents.block_reaching(stream, from)),
            from,
            to,
            ended: false,
        }
    }

    pub(super) fn next(&mut self, frame: &mut Frame) -> Option<Result<()>> {
        while !self.ended {
            match self.reader.next(frame) {
                Ok(Next::Frame { .. }) if frame.time < self.from => {}
                Ok(Next::Frame { .. }) if frame.time <= self.to => return Some(Ok(())),
                Ok(Next::Lost(damage)) if damage.to.is_some_and(|to| to.0 < self.from) => {}
                Ok(Next::Lost(damage)) if damage.from.is_none_or(|from| from.0 <= self.to) => {
                    return Some(Err(Error::Damaged(damage)));
                }
                Ok(_) => self.ended = true,
                Err(error) => {
                    self.ended = true;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}
