//! Reading one block and decoding its frames.

use std::fmt::Display;

use kineo_delta::{Decoder, Frame};

use super::contents::{Contents, Payload};
use super::parts::Assembled;
use super::stored::Fetched;
use crate::file::{Form, Stream, kind};
use crate::jobs;
use crate::{Codec, Compression, Damage, Error, Result};

/// A block that would take more bytes than this in the plain codec is not prepared ahead.
const MAX_PREPARED_BYTES: usize = 64 << 20;

/// The outcome of reading a block.
#[derive(Debug)]
pub(super) enum BlockRead {
    Intact(OpenBlock),
    Lost(Damage),
}

/// The outcome of decoding a block's next frame.
pub(super) enum FrameRead {
    Decoded,
    /// The rest of the block is lost.
    Lost(Damage),
    End,
}

/// A block that is being decoded.
#[derive(Debug)]
pub(super) struct OpenBlock {
    pub(super) decoder: Decoder,
    pub(super) payload_size: usize,
    pub(super) compression: Compression,
    index: usize,
    stream: Stream,
    /// The time of the last frame that was decoded.
    last_time: Option<i64>,
    /// Why the decoder has only some of the block, if one of its later parts is lost.
    tail_loss: Option<String>,
}

impl Contents {
    /// Reads a block and checks its checksum.
    pub(super) fn open_block(&self, stream: Stream, index: usize) -> Result<BlockRead> {
        let block = &self.streams[stream.0][index];
        let mut stored_head = Vec::new();
        block.head.write(&mut stored_head);

        let mut summary = block.head.summary;
        let mut tail_loss = None;
        let fetched = if block.form == Form::Whole {
            self.read_body(kind::BLOCK, &stored_head, &block.body)?
        } else {
            match self.assemble(block, &stored_head)? {
                Assembled { parts, loss: Some(cause) } if parts.summary.frames == 0 => Fetched::Lost(cause),
                Assembled { parts, loss } => {
                    (summary, tail_loss) = (parts.summary, loss);
                    Fetched::Intact(Payload { bytes: parts.payload, compression: Compression::None })
                }
            }
        };
        let payload = match fetched {
            Fetched::Intact(payload) => payload,
            Fetched::Lost(cause) => {
                let damage = Damage::lost(stream.name(&self.schema), Some(summary.start), summary.end, cause);
                return Ok(BlockRead::Lost(self.report(damage)));
            }
        };

        let shape = stream.shape(&self.schema);
        let payload_size = payload.bytes.len();
        let compression = payload.compression;
        let decoder = Decoder::new(block.head.codec, shape, summary, payload.bytes, self.limits.for_decoder(shape));
        Ok(BlockRead::Intact(OpenBlock {
            decoder,
            payload_size,
            compression,
            index,
            stream,
            last_time: None,
            tail_loss,
        }))
    }

    /// Reads a block and converts it to the plain codec, which is the costly part of decoding it.
    pub(super) fn prepare_block(&self, stream: Stream, index: usize) -> Result<BlockRead> {
        let head = self.streams[stream.0][index].head;
        let open = match self.open_block(stream, index)? {
            BlockRead::Intact(open) if head.codec != Codec::Plain && open.tail_loss.is_none() => open,
            plain_or_damaged => return Ok(plain_or_damaged),
        };

        let shape = stream.shape(&self.schema);
        let Some(payload) = jobs::convert(open.decoder, Codec::Plain, shape, MAX_PREPARED_BYTES) else {
            // Let the reader decode it, so that it gets the frames before any fault.
            return self.open_block(stream, index);
        };
        let decoder = Decoder::new(Codec::Plain, shape, head.summary, payload, self.limits.for_decoder(shape));
        Ok(BlockRead::Intact(OpenBlock { decoder, ..open }))
    }

    pub(super) fn describe_block(&self, stream: Stream, index: usize) -> String {
        format!("block {} of {}", self.streams[stream.0][index].head.sequence, stream.describe(&self.schema))
    }

    /// Returns the index of the first block of `stream` that ends at or after `time`.
    pub(crate) fn block_reaching(&self, stream: Stream, time: i64) -> usize {
        self.streams[stream.0].partition_point(|block| block.head.summary.end < time)
    }
}

impl OpenBlock {
    /// Decodes the next frame into `frame`.
    pub(super) fn next(&mut self, contents: &Contents, frame: &mut Frame) -> Result<FrameRead> {
        match self.decoder.next(frame) {
            Ok(true) => {
                let repeats_time = self.last_time == Some(frame.time);
                self.last_time = Some(frame.time);
                if repeats_time && self.stream != Stream::EVENTS {
                    return Ok(FrameRead::Lost(self.lose_rest(contents, "two frames have the same time")));
                }
                Ok(FrameRead::Decoded)
            }
            Ok(false) => match self.tail_loss.take() {
                Some(cause) => Ok(FrameRead::Lost(self.lose_rest(contents, cause))),
                None => Ok(FrameRead::End),
            },
            Err(kineo_delta::Error::Limit { name, declared, limit, .. }) => {
                // The codec has its own names for two limits. The error must use the names in `Limits`.
                let place = || contents.describe_block(self.stream, self.index);
                if name == "entities" {
                    contents.limits.check_rows(self.stream.shape(&contents.schema), declared, place)?;
                }
                let name = if name == "block_blob_bytes" { "record_bytes" } else { name };
                Err(Error::Limit { place: place(), name, declared, limit })
            }
            Err(malformed) => Ok(FrameRead::Lost(self.lose_rest(contents, malformed))),
        }
    }

    /// Reports that the block is lost from the last decoded frame onwards.
    pub(super) fn lose_rest(&self, contents: &Contents, cause: impl Display) -> Damage {
        let summary = contents.streams[self.stream.0][self.index].head.summary;
        let from = self.last_time.unwrap_or(summary.start);
        contents.report(Damage::lost(self.stream.name(&contents.schema), Some(from), summary.end, cause))
    }
}
