//! The rolling window: the most recent blocks of a recording, kept in memory.
//!
//! A block is evicted when the window can show its whole length without that block, or sooner if the window exceeds
//! `window_bytes`. Times are in microseconds.

mod evicted;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use kineo_delta::Frame;

use crate::file::{Block, BlockPolicy, BlockSink, BlockWriter, Head, Stream};
use crate::motion::{Reach, reach};
use crate::{Codec, Config, Limits, Result, Schema};
use evicted::EvictedSamples;

/// Taking a clip copies the open blocks, so they are kept short and small.
const BLOCK_LENGTH: i64 = 1_000_000;
const BLOCK_BYTES: u64 = 128 << 10;
/// In a small window, a block closes sooner, so that `window_bytes` has room for this many.
const FEWEST_BLOCKS: u64 = 16;
/// One part in this many of `window_bytes` is reserved for the open blocks and their spare capacity.
const OPEN_BLOCKS_SHARE: u64 = 4;

/// A sparse track's blocks are kept for its `max_gap` beyond the window, but for no longer than this. With a longer
/// `max_gap`, the samples that are still needed move to [`EvictedSamples`].
const LONGEST_EXTRA_STAY: i64 = 3_000_000;

#[derive(Debug)]
struct ClosedBlocks {
    /// The closed blocks of each stream, oldest first.
    streams: Vec<VecDeque<Block>>,
    /// The total [`footprint`] of those blocks.
    bytes: u64,
    /// A block has been stored since the window last looked for blocks to evict.
    has_grown: bool,
    /// The most that any event has been stored after its own time.
    lateness: u64,
}

/// Returns roughly how much memory a block takes. Its queue may have as much spare capacity as it has blocks.
fn footprint(block: &Block) -> u64 {
    block.body.size() + 2 * size_of::<Block>() as u64
}

impl BlockSink for ClosedBlocks {
    fn allow_lateness(&mut self, micros: u64) -> Result<()> {
        self.lateness = self.lateness.max(micros);
        Ok(())
    }

    fn store(&mut self, head: Head, payload: &[u8]) -> Result<()> {
        let block = Block::in_memory(head, payload);
        self.bytes += footprint(&block);
        self.has_grown = true;
        self.streams[head.stream.0].push_back(block);
        Ok(())
    }
}

impl ClosedBlocks {
    fn pop_oldest(&mut self, stream: Stream) -> Option<Block> {
        let block = self.streams[stream.0].pop_front()?;
        self.bytes -= footprint(&block);
        Some(block)
    }
}

/// The oldest block of a stream, as a candidate for eviction. The least candidate is evicted first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// From this time on, the stream is complete without the block.
    needed_until: i64,
    stream: Stream,
}

#[derive(Debug)]
pub(super) struct Window {
    blocks: BlockWriter<ClosedBlocks>,
    schema: Arc<Schema>,
    limits: Limits,
    /// One item for each track.
    evicted: Vec<EvictedSamples>,
    length: i64,
    most_bytes: u64,
    /// Every stream is complete from this time on.
    complete_from: i64,
}

impl Window {
    /// Returns `None` if the config turns the window off.
    pub(super) fn new(config: &Config) -> Option<Self> {
        let Config { schema, recording, limits, .. } = config;
        if recording.window_length <= 0 {
            return None;
        }

        let block_bytes = BLOCK_BYTES.min(recording.window_bytes / FEWEST_BLOCKS);
        let policy = BlockPolicy::new(Codec::Plain, BLOCK_LENGTH, block_bytes, limits);
        let streams = Stream::all(schema).map(|_| VecDeque::new()).collect();
        let closed = ClosedBlocks { streams, bytes: 0, has_grown: false, lateness: 0 };

        Some(Window {
            blocks: BlockWriter::new(closed, schema, policy),
            schema: Arc::clone(schema),
            limits: limits.clone(),
            evicted: schema.tracks.iter().map(|_| EvictedSamples::default()).collect(),
            length: recording.window_length,
            most_bytes: recording.window_bytes,
            complete_from: i64::MIN,
        })
    }

    #[inline]
    pub(super) fn push(&mut self, stream: Stream, frame: &Frame) -> Result<()> {
        self.blocks.push(stream, frame)
    }

    pub(super) fn lateness(&self) -> u64 {
        self.blocks.sink.lateness
    }

    /// Returns the earliest time that the window can show at `now`.
    pub(super) fn start(&self, now: i64) -> i64 {
        self.complete_from.max(now - self.length)
    }

    /// Advances the clock to `now`, and calls `on_evict` with each block that leaves the window.
    pub(super) fn advance(&mut self, now: i64, on_evict: impl FnMut(&Block)) -> Result<()> {
        self.blocks.advance(now)?;
        if self.blocks.sink.has_grown {
            self.blocks.sink.has_grown = false;
            self.evict(now, on_evict);
        }
        Ok(())
    }

    /// Evicts blocks, oldest first, until the rest are all needed and fit in memory.
    fn evict(&mut self, now: i64, mut on_evict: impl FnMut(&Block)) {
        let most_closed_bytes = self.most_bytes - self.most_bytes / OPEN_BLOCKS_SHARE;
        let mut queue: BinaryHeap<_> =
            Stream::all(&self.schema).filter_map(|stream| self.candidate(stream)).map(Reverse).collect();

        while let Some(Reverse(Candidate { needed_until, stream })) = queue.pop() {
            let has_expired = needed_until <= now - self.length;
            let is_over_budget = self.blocks.sink.bytes > most_closed_bytes;
            if !has_expired && !is_over_budget {
                break;
            }

            let Some(block) = self.blocks.sink.pop_oldest(stream) else { break };
            self.complete_from = self.complete_from.max(needed_until.min(now));
            self.save_live_samples(stream, &block);
            on_evict(&block);

            if let Some(next) = self.candidate(stream) {
                queue.push(Reverse(next));
            }
        }
    }

    /// Returns the oldest block of `stream`. Returns `None` if the stream has no closed block, or if that block may
    /// hold a dense track's latest state, which is needed however old it is.
    fn candidate(&self, stream: Stream) -> Option<Candidate> {
        let blocks = &self.blocks.sink.streams[stream.0];
        let end = blocks.front()?.head.summary.end;
        let track = stream.track().map(|index| &self.schema.tracks[index]);

        let needed_until = match track {
            // An event matters only at its own time.
            None => end + 1,
            // A sparse sample keeps its entity live for `max_gap`.
            Some(track) if track.sparse => end + track.gap_micros().min(LONGEST_EXTRA_STAY) + 1,
            // A dense frame is held until the next one.
            Some(_) => blocks.get(1)?.head.summary.start,
        };
        Some(Candidate { needed_until, stream })
    }

    /// Saves the samples of an evicted block, if its track's entities can stay live for longer than its blocks stay.
    fn save_live_samples(&mut self, stream: Stream, block: &Block) {
        let Some(index) = stream.track() else { return };
        let track = &self.schema.tracks[index];
        if track.sparse && track.gap_micros() > LONGEST_EXTRA_STAY {
            self.evicted[index].add_block(track, block, &self.limits);
        }
    }

    /// Returns one block for each sparse track that has saved samples from evicted blocks.
    pub(super) fn saved_sample_blocks(&self) -> Vec<Block> {
        let by_track = self.evicted.iter().zip(self.schema.tracks());
        by_track.filter_map(|(samples, track)| samples.to_block(track)).collect()
    }

    /// Returns, for each stream, the blocks that playback needs from the time `from` on. That includes the open block.
    pub(super) fn blocks_since(&self, from: i64) -> Vec<Vec<Block>> {
        let mut payload = Vec::new();
        let mut streams = Vec::with_capacity(self.blocks.sink.streams.len());
        for stream in Stream::all(&self.schema) {
            let first = self.first_needed_block(stream, from);
            let closed = self.blocks.sink.streams[stream.0].range(first..).cloned();
            let open_head = self.blocks.peek(stream, &mut payload);
            let open = open_head.map(|head| Block::in_memory(head, &payload));
            streams.push(closed.chain(open).collect());
        }
        streams
    }

    /// Returns the index of the oldest closed block that is within playback's reach of `from`.
    fn first_needed_block(&self, stream: Stream, from: i64) -> usize {
        let closed = &self.blocks.sink.streams[stream.0];
        let reach = match stream.track() {
            Some(index) => reach(&self.schema.tracks[index]),
            None => Reach::default(),
        };

        // Go back far enough in time, and then by whole blocks until they hold enough frames.
        let mut first = closed.partition_point(|block| block.head.summary.end < from - reach.time);
        let mut frames = 0;
        while first > 0 && frames < reach.frames as u64 {
            first -= 1;
            frames += closed[first].head.summary.frames;
        }
        first
    }
}
