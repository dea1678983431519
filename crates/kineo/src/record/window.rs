//! The last few seconds, in memory.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use super::residue::Residue;
use crate::file::{Block, BlockSink, BlockWriter, Head, Policy, Stream};
use crate::motion::reach;
use crate::{Codec, Config, Limits, Result, Schema};

/// Taking a clip copies the open blocks, so they stay small.
const BLOCK_LENGTH: i64 = 1_000_000;
const BLOCK_BYTES: u64 = 128 << 10;

/// A sparse track's blocks stay for its `max_gap` beyond the window, up to this. Past that they leave a residue.
const LONGEST_OVERSTAY: i64 = 3_000_000;

/// The closed blocks of each stream, oldest first.
#[derive(Debug)]
pub(super) struct ClosedBlocks {
    streams: Vec<VecDeque<Block>>,
    bytes: u64,
    /// Blocks have come since the window last evicted any.
    has_grown: bool,
}

/// What a block costs to hold.
fn footprint(block: &Block) -> u64 {
    block.body.size() + 2 * size_of::<Block>() as u64
}

impl BlockSink for ClosedBlocks {
    fn store(&mut self, head: Head, payload: &[u8]) -> Result<()> {
        let block = Block::in_memory(head, payload);
        self.bytes += footprint(&block);
        self.has_grown = true;
        self.streams[head.stream.0].push_back(block);
        Ok(())
    }
}

#[derive(Debug)]
pub(super) struct Window {
    pub(super) blocks: BlockWriter<ClosedBlocks>,
    schema: Arc<Schema>,
    limits: Limits,
    /// One for each track.
    residues: Vec<Residue>,
    length: i64,
    most_bytes: u64,
    /// Every stream is whole from here on.
    whole_from: i64,
}

impl Window {
    pub(super) fn new(Config { schema, recording, limits, .. }: &Config) -> Option<Self> {
        let (length, most_bytes) = (recording.window_length, recording.window_bytes);
        let policy = Policy::new(Codec::Plain, BLOCK_LENGTH, BLOCK_BYTES.min(most_bytes / 16), limits);
        let closed = ClosedBlocks {
            streams: Stream::all(schema).map(|_| VecDeque::new()).collect(),
            bytes: 0,
            has_grown: false,
        };
        let blocks = BlockWriter::new(closed, schema, policy);
        (length > 0).then(|| Window {
            blocks,
            schema: Arc::clone(schema),
            limits: limits.clone(),
            residues: schema.tracks.iter().map(|_| Residue::default()).collect(),
            length,
            most_bytes,
            whole_from: i64::MIN,
        })
    }

    /// The earliest time that the window can show at `now`.
    pub(super) fn start(&self, now: i64) -> i64 {
        self.whole_from.max(now - self.length)
    }

    /// Moves the clock on, and hands each block that falls out of the window to `evicted`.
    pub(super) fn advance(&mut self, now: i64, mut evicted: impl FnMut(&Block)) -> Result<()> {
        self.blocks.advance(now)?;
        if !std::mem::take(&mut self.blocks.sink.has_grown) {
            return Ok(());
        }
        // The open blocks and their spare capacity count too.
        let room = self.most_bytes - self.most_bytes / 4;
        let mut oldest: BinaryHeap<_> = Stream::all(&self.schema).filter_map(|stream| self.candidate(stream)).collect();
        while let Some(Reverse((needed_until, number))) = oldest.pop()
            && (needed_until <= now - self.length || self.blocks.sink.bytes > room)
            && let Some(block) = self.blocks.sink.streams[number].pop_front()
        {
            let stream = Stream(number);
            oldest.extend(self.candidate(stream));
            self.blocks.sink.bytes -= footprint(&block);
            self.whole_from = self.whole_from.max(needed_until.min(now));
            if let Some((index, track)) = stream.track().map(|index| (index, &self.schema.tracks[index]))
                && track.sparse
                && track.gap_micros() > LONGEST_OVERSTAY
            {
                self.residues[index].absorb(track, &block, &self.limits);
            }
            evicted(&block);
        }
        Ok(())
    }

    /// The place of a stream's oldest block in the queue for eviction.
    fn candidate(&self, stream: Stream) -> Option<Reverse<(i64, usize)>> {
        Some(Reverse((self.needed_until(stream)?, stream.0)))
    }

    /// The time from which `stream` is whole without its oldest block. `None` if that holds the latest state, however
    /// long ago it was written.
    fn needed_until(&self, stream: Stream) -> Option<i64> {
        let blocks = &self.blocks.sink.streams[stream.0];
        let end = blocks.front()?.head.summary.end;
        match stream.track().map(|track| &self.schema.tracks[track]) {
            None => Some(end + 1),
            Some(track) if track.sparse => Some(end + track.gap_micros().min(LONGEST_OVERSTAY) + 1),
            Some(_) => blocks.get(1).map(|next| next.head.summary.start),
        }
    }

    /// Blocks that stand in for those that sparse tracks have lost from the window so far.
    pub(super) fn residues(&self) -> Vec<Block> {
        self.residues.iter().zip(self.schema.tracks()).filter_map(|(residue, track)| residue.block(track)).collect()
    }

    /// The blocks of each stream that bear on `from` and later.
    pub(super) fn blocks_since(&self, from: i64) -> Vec<Vec<Block>> {
        let mut payload = Vec::new();
        let blocks = |stream: Stream| {
            let closed = &self.blocks.sink.streams[stream.0];
            let reach = stream.track().map(|track| reach(&self.schema.tracks[track])).unwrap_or_default();
            // Whole blocks before the moment, until they hold enough frames and enough time.
            let (mut first, mut frames) =
                (closed.partition_point(|block| block.head.summary.end < from - reach.time), 0);
            while first > 0 && frames < reach.frames as u64 {
                first -= 1;
                frames += closed[first].head.summary.frames;
            }
            let open = self.blocks.peek(stream, &mut payload).map(|head| Block::in_memory(head, &payload));
            closed.range(first..).cloned().chain(open).collect()
        };
        Stream::all(&self.schema).map(blocks).collect()
    }
}
