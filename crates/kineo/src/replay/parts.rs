//! Putting together a block that was written in [parts](crate::file::Parts).

use kineo_wire::Place;

use super::contents::Contents;
use super::stored::Fetched;
use crate::file::{Block, Body, Form, Head, PartHead, Parts, Stream, kind};
use crate::{Codec, Compression, Damage, Error, Result, Time};

/// A part that is not its block's last.
#[derive(Debug, Clone, Copy)]
pub(super) struct Part {
    pub(super) head: PartHead,
    pub(super) place: Place,
}

/// As much of a block as its intact parts give.
pub(super) struct Assembled {
    pub(super) parts: Parts,
    /// Why the rest cannot be had.
    pub(super) loss: Option<String>,
}

const BROKEN_CHAIN: &str = "a part of the block is missing or malformed";

impl Contents {
    /// Returns the parts of a block, except its last.
    fn parts_of(&self, stream: Stream, sequence: u64) -> &[Part] {
        let parts = &self.parts[stream.0];
        let parts = &parts[parts.partition_point(|part| part.head.sequence < sequence)..];
        &parts[..parts.partition_point(|part| part.head.sequence == sequence)]
    }

    /// Returns the bytes that a block takes in the file.
    pub(super) fn stored_size(&self, block: &Block) -> u64 {
        let parts = self.parts_of(block.head.stream, block.head.sequence);
        block.body.size() + parts.iter().map(|part| part.place.size).sum::<u64>()
    }

    /// Reads the body of one part. Parts are never compressed, so that opening a file, which reads some of them, takes no
    /// more work than the file has bytes.
    fn read_part_body(&self, kind: u8, head: &[u8], place: Place) -> Result<Fetched<Vec<u8>>> {
        let Some(stored) = &self.stored else { return Ok(Fetched::Lost(BROKEN_CHAIN.into())) };
        match stored.fetch(kind, head, place, place.size) {
            Ok(Fetched::Intact(record)) if record.compression == Compression::None => Ok(Fetched::Intact(record.body)),
            Ok(Fetched::Intact(_)) => Ok(Fetched::Lost(BROKEN_CHAIN.into())),
            Ok(Fetched::Lost(cause)) => Ok(Fetched::Lost(cause)),
            Err(Error::Limit { name: "record_bytes", .. }) if place.size <= self.limits.record_bytes => {
                Ok(Fetched::Lost(BROKEN_CHAIN.into()))
            }
            Err(error) => Err(error),
        }
    }

    /// Reads the parts of a block, except its last, as far as they are intact.
    fn read_parts(&self, stream: Stream, sequence: u64) -> Result<Assembled> {
        let mut parts = Parts::default();
        let mut stored_head = Vec::new();
        for part in self.parts_of(stream, sequence) {
            stored_head.clear();
            part.head.write(&mut stored_head);
            let is_next = part.head.number == parts.parts;
            let loss = match self.read_part_body(kind::PART, &stored_head, part.place)? {
                Fetched::Intact(body) if is_next && parts.add(&body).is_some() => None,
                Fetched::Intact(_) => Some(BROKEN_CHAIN.into()),
                Fetched::Lost(cause) => Some(cause),
            };
            if loss.is_some() {
                return Ok(Assembled { parts, loss });
            }
            self.check_payload(stream, sequence, &parts)?;
        }
        Ok(Assembled { parts, loss: None })
    }

    fn check_payload(&self, stream: Stream, sequence: u64, parts: &Parts) -> Result<()> {
        let place = || format!("block {sequence} of {}", stream.describe(&self.schema));
        Error::check_limit("record_bytes", parts.payload.len() as u64, self.limits.record_bytes, place)
    }

    /// Reads all the parts of a block. The summary of the result is within the block's own.
    pub(super) fn assemble(&self, block: &Block, stored_head: &[u8]) -> Result<Assembled> {
        let Head { stream, sequence, summary: whole, .. } = block.head;
        let Assembled { mut parts, mut loss } = self.read_parts(stream, sequence)?;
        if let (Form::InParts, &Body::Stored(place), None) = (block.form, &block.body, &loss) {
            match self.read_part_body(kind::LAST_PART, stored_head, place)? {
                Fetched::Intact(body) if parts.finish(&body).is_some() => parts.summary = whole,
                Fetched::Intact(_) => loss = Some(BROKEN_CHAIN.into()),
                Fetched::Lost(cause) => loss = Some(cause),
            }
            self.check_payload(stream, sequence, &parts)?;
        }

        let got = parts.summary;
        let fits =
            got.start == whole.start && got.end <= whole.end && got.frames <= whole.frames && got.rows <= whole.rows;
        if !fits {
            return Ok(Assembled { parts: Parts::default(), loss: loss.or(Some(BROKEN_CHAIN.into())) });
        }
        // An unfinished block is listed only as far as it is intact.
        Ok(Assembled { parts, loss: loss.filter(|_| block.form == Form::InParts || got != whole) })
    }

    /// Reports a stream of a finished file whose last block has no last part. No later block shows that loss.
    pub(super) fn report_missing_end(&self, stream: Stream) {
        if let Some(last) = self.streams[stream.0].last().filter(|block| block.form == Form::Unfinished) {
            let (stream, end) = (stream.describe(&self.schema), Time(last.head.summary.end));
            self.report(Damage::other(format!(
                "the last part of {stream} is missing, so it may have lost what followed {end} s"
            )));
        }
    }

    /// Sorts a stream's parts, and lists a block for each run of them whose last part is not in the file. That takes
    /// reading them, but only a crash, damage or a file that is still growing leaves such a run.
    pub(super) fn list_unfinished_blocks(&mut self, stream: Stream) -> Result<()> {
        if self.parts[stream.0].is_empty() {
            return Ok(());
        }
        self.parts[stream.0].sort_by_cached_key(|part| part.head.order());
        self.parts[stream.0].dedup_by_key(|part| part.head);
        let blocks = &mut self.streams[stream.0];
        blocks.retain(|block| block.form != Form::Unfinished);
        blocks.sort_by_cached_key(|block| block.head.sequence);
        let finished = blocks.len();

        let mut next_part = 0;
        while let Some(sequence) = self.parts[stream.0].get(next_part).map(|part| part.head.sequence) {
            next_part += self.parts_of(stream, sequence).len();
            let finished = &self.streams[stream.0][..finished];
            let Err(earlier_blocks) = finished.binary_search_by_key(&sequence, |block| block.head.sequence) else {
                continue;
            };

            let Assembled { parts, loss } = self.read_parts(stream, sequence)?;
            if let Some(cause) = loss {
                let earlier_end = finished[..earlier_blocks].last().map(|block| block.head.summary.end);
                let intact_end = if parts.parts > 0 { Some(parts.summary.end) } else { earlier_end };
                let when = intact_end.map_or("from the start".into(), |end| format!("after {} s", Time(end)));
                self.report(Damage::other(format!("{} lost frames {when}: {cause}", stream.describe(&self.schema))));
            }
            if parts.parts > 0 {
                let head = Head { stream, sequence, codec: Codec::Balanced, after_loss: false, summary: parts.summary };
                self.streams[stream.0].push(Block { form: Form::Unfinished, ..Block::in_memory(head, &[]) });
            }
        }
        Ok(())
    }
}
