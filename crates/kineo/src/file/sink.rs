//! Writes records to a file.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use kineo_delta::{Decoder, Summary};
use kineo_host::Jobs;
use kineo_wire::{Writer, varint};

use super::dropped::DroppedBlocks;
use super::structure::write_structure;
use super::{BlockSink, Head, PartHead, Parts, SchemaRecord, Stream, kind};
use crate::jobs;
use crate::limits::block_cells;
use crate::{Codec, Compression, Error, Limits, Result, Schema};

/// How long [`FileSink::drain`] sleeps before it retries an output that would block.
const RETRY_DELAY: Duration = Duration::from_millis(1);

/// The most that the five varints at the start of a part can take.
const LONGEST_PART_PREFIX: u64 = 50;

/// A block that another thread has converted to the file's codec.
#[derive(Debug)]
struct Converted {
    head: Head,
    /// `None` if the block could not be converted.
    payload: Option<Vec<u8>>,
}

#[derive(Debug)]
pub(crate) struct FileSink<W> {
    writer: Writer<W>,
    schema: Arc<Schema>,
    /// The plain blocks that other threads are converting to `codec`.
    converting: Option<Jobs<Converted>>,
    codec: Codec,
    compression: Compression,
    limits: Limits,
    /// The schema's second copy, until it is written. It follows the first block, so that one bad sector cannot
    /// destroy both copies.
    second_schema: Option<Vec<u8>>,
    /// The same for the structure, if the schema has any.
    second_structure: Option<Vec<u8>>,
    /// The most that the file lets an event be stored after its own time, in microseconds.
    lateness: u64,
    /// The number of the next record that is not a block. It lets a reader find the last record, wherever that lies.
    serial: u64,
    /// The number of records so far.
    records: u64,
    /// The number of cells in all the blocks so far.
    cells: u64,
    /// The head of the record that is about to be written.
    head: Vec<u8>,
    /// The body of the part that is about to be written.
    part: Vec<u8>,
    /// Blocks are dropped while more than this many bytes wait for the output.
    most_backlog: u64,
    dropped: DroppedBlocks,
}

impl<W: Write> FileSink<W> {
    /// Starts a file with its schema record.
    pub(crate) fn new(
        output: W,
        schema_record: &SchemaRecord,
        compression: Compression,
        limits: &Limits,
        most_backlog: u64,
    ) -> Result<Self> {
        if !compression.is_writable() {
            let name = compression.name();
            return Err(Error::Usage(format!("writing {name} needs the `{name}` feature of the `kineo` crate")));
        }
        schema_record.schema.check_limits(limits)?;

        let schema = schema_record.to_bytes();
        let mut sink = FileSink {
            writer: Writer::with_limits(output, limits.for_container()),
            schema: Arc::clone(&schema_record.schema),
            converting: None,
            codec: Codec::Plain,
            compression,
            limits: limits.clone(),
            second_schema: None,
            second_structure: None,
            lateness: 0,
            serial: 0,
            records: 0,
            cells: 0,
            head: Vec::new(),
            part: Vec::new(),
            most_backlog,
            dropped: DroppedBlocks::default(),
        };
        sink.push_note(kind::SCHEMA, &schema)?;
        sink.second_schema = Some(schema);
        if schema_record.schema.is_rich() {
            sink.push_structure(&schema_record.schema)?;
        }
        sink.check_room(0)?;
        Ok(sink)
    }

    /// Says how the flat fields make up those of `schema`. This replaces any earlier structure.
    pub(crate) fn push_structure(&mut self, schema: &Schema) -> Result<()> {
        let structure = write_structure(schema);
        self.push_note(kind::STRUCTURE, &structure)?;
        self.second_structure = Some(structure);
        Ok(())
    }

    pub(crate) fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Sets the file's codec, and returns the codec that the caller must encode its blocks in. That is the plain codec
    /// if other threads will convert them.
    pub(crate) fn use_threads(&mut self, threads: usize, codec: Codec) -> Codec {
        self.codec = codec;
        self.converting = jobs::on_threads(threads).filter(|_| codec != Codec::Plain);
        if self.converting.is_some() { Codec::Plain } else { codec }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Adds a record with a serial number. It is not compressed, so that a reader without a decompressor can still
    /// list and search files.
    pub(crate) fn push_note(&mut self, kind: u8, body: &[u8]) -> Result<()> {
        self.wait_for_workers()?;
        self.set_numbered_head("");
        self.push(kind, body, Compression::None).map_err(|error| error.at("the schema, metadata or labels"))
    }

    pub(crate) fn attachment(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.wait_for_workers()?;
        self.set_numbered_head(name);
        self.push(kind::ATTACHMENT, bytes, self.compression)
            .map_err(|error| error.at(format_args!("attachment `{name}`")))
    }

    /// Copies a record from another file, when this release does not know its kind.
    pub(crate) fn unknown(&mut self, kind: u8, head: &[u8], body: &[u8]) -> Result<()> {
        self.wait_for_workers()?;
        head.clone_into(&mut self.head);
        self.push(kind, body, self.compression).map_err(|error| error.at(format_args!("a record of kind {kind}")))
    }

    /// Sets the head to the next serial number, followed by `name`.
    fn set_numbered_head(&mut self, name: &str) {
        self.head.clear();
        varint::put(&mut self.head, self.serial);
        self.head.extend_from_slice(name.as_bytes());
        self.serial += 1;
    }

    /// Adds a record whose head is `self.head`.
    fn push(&mut self, kind: u8, body: &[u8], compression: Compression) -> Result<()> {
        self.writer.push(kind, &self.head, body, compression).map_err(Error::from_wire)?;
        self.records += 1;
        Ok(())
    }

    fn cells_of(&self, stream: Stream, summary: Summary) -> u64 {
        block_cells(stream.shape(&self.schema), summary.frames, summary.rows)
    }

    /// Returns whether the rest of a block can be written as a part, which is never padded or converted.
    fn suits_part(&self, head: Head, payload: &[u8], earlier: &Parts) -> Result<bool> {
        let cells = self.cells + self.cells_of(head.stream, head.summary) - self.cells_of(head.stream, earlier.summary);
        let needs_padding = self.limits.least_file_size(cells)? > self.size();
        let longest_body = payload.len() as u64 + LONGEST_PART_PREFIX;
        Ok(!needs_padding && longest_body <= self.limits.for_container().safe_body_bytes())
    }

    /// Adds a record whose head is `self.head` and whose body is `self.part`.
    fn push_part(&mut self, kind: u8, head: Head, earlier: Summary) -> Result<()> {
        let pushed = self.writer.push(kind, &self.head, &self.part, Compression::None).map_err(Error::from_wire);
        pushed.map_err(|error| error.at(format_args!("a block of {}", head.stream.describe(&self.schema))))?;
        self.records += 1;
        self.cells += self.cells_of(head.stream, head.summary) - self.cells_of(head.stream, earlier);
        self.push_second_schema()
    }

    fn push_block(&mut self, head: Head, payload: &[u8]) -> Result<()> {
        let cells = self.cells + self.cells_of(head.stream, head.summary);
        let least_bytes = self.limits.least_file_size(cells)?.saturating_sub(self.size());

        let pushed = match self.push_payload(head, payload, self.compression, least_bytes) {
            Err(Error::Limit { name: "record_bytes", .. }) => self.push_as_plain(head, payload, least_bytes),
            outcome => outcome,
        };
        pushed.map_err(|error| error.at(format_args!("a block of {}", head.stream.describe(&self.schema))))?;

        self.cells = cells;
        self.push_second_schema()
    }

    /// The file must grow by `least_bytes` to stay within the limit `expansion`. Unless that is 0, the payload is
    /// padded to that size and is not compressed.
    fn push_payload(&mut self, head: Head, payload: &[u8], compression: Compression, least_bytes: u64) -> Result<()> {
        self.head.clear();
        head.write(&mut self.head);
        if least_bytes == 0 {
            return self.push(kind::BLOCK, payload, compression);
        }

        Error::check_limit("record_bytes", least_bytes, self.limits.record_bytes, String::new)?;
        let mut padded = payload.to_vec();
        padded.resize(payload.len().max(least_bytes as usize), 0);
        self.push(kind::BLOCK, &padded, Compression::None)
    }

    /// The fallback for a block that is too large for a record. Plain and uncompressed, it always fits, because blocks
    /// are closed by the worst case of that encoding.
    #[cold]
    fn push_as_plain(&mut self, head: Head, payload: &[u8], least_bytes: u64) -> Result<()> {
        let shape = head.stream.shape(&self.schema);
        let decoder = Decoder::new(head.codec, shape, head.summary, payload.into(), self.limits.for_decoder(shape));
        let plain = jobs::convert(decoder, Codec::Plain, shape, usize::MAX).ok_or_else(conversion_error)?;
        self.push_payload(Head { codec: Codec::Plain, ..head }, &plain, Compression::None, least_bytes)
    }

    /// Waits for converted blocks and adds them to the file, oldest first, while `must_wait` returns true.
    fn push_converted_while(&mut self, must_wait: impl Fn(&Jobs<Converted>) -> bool) -> Result<()> {
        while let Some(jobs) = jobs::if_threaded(&mut self.converting) {
            if !must_wait(jobs) {
                break;
            }
            let Some(converted) = jobs.collect() else { break };
            let payload = converted.payload.ok_or_else(conversion_error)?;
            self.push_block(converted.head, &payload)?;
        }
        Ok(())
    }

    /// Waits for all the blocks that other threads are converting, and adds them to the file.
    pub(crate) fn wait_for_workers(&mut self) -> Result<()> {
        self.push_converted_while(|_| true)
    }

    fn push_second_schema(&mut self) -> Result<()> {
        let copies = [(kind::SCHEMA, self.second_schema.take()), (kind::STRUCTURE, self.second_structure.take())];
        for (kind, body) in copies {
            let Some(body) = body else { continue };
            self.set_numbered_head("");
            self.push(kind, &body, Compression::None)?;
        }
        Ok(())
    }

    /// Checks that `more` records fit in the file, on top of those that the sink itself still has to write.
    #[inline]
    pub(crate) fn check_room(&self, more: usize) -> Result<()> {
        let converting = self.converting.as_ref().map_or(0, Jobs::pending);
        let copies = usize::from(self.second_schema.is_some()) + usize::from(self.second_structure.is_some());
        let pending = converting + self.dropped.trailing_count() + copies;
        let records = self.records + (pending + more) as u64;
        Error::check_limit("records", records, self.limits.records, || "the file is full".into())
    }

    pub(crate) fn size(&self) -> u64 {
        self.writer.size()
    }

    /// Returns whether the file has reached half of the records that a reader accepts.
    pub(crate) fn is_half_full(&self) -> bool {
        self.records >= self.limits.records / 2
    }

    /// Returns the number of bytes that are waiting for the output.
    pub(crate) fn backlog(&self) -> usize {
        self.writer.backlog()
    }

    fn is_behind(&self) -> bool {
        self.backlog() as u64 > self.most_backlog
    }

    fn must_drop(&mut self) -> bool {
        if self.is_behind() {
            // The output may not have been offered the backlog yet. The next offer repeats any error and reports it.
            _ = self.try_flush();
        }
        self.is_behind()
    }

    /// Returns an error that names the blocks dropped since the last call, if there were any.
    pub(crate) fn take_drop_error(&mut self) -> Option<io::Error> {
        self.dropped.take_error()
    }

    /// Writes as much of the backlog as the output takes without blocking.
    pub(crate) fn try_flush(&mut self) -> io::Result<()> {
        match self.writer.flush() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(()),
            outcome => outcome,
        }
    }

    /// Writes the whole backlog, and waits for the output if necessary.
    pub(crate) fn flush_blocking(&mut self) -> io::Result<()> {
        loop {
            match self.writer.flush() {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => std::thread::sleep(RETRY_DELAY),
                outcome => return outcome,
            }
        }
    }

    /// Keeps every block from here on, however far behind the output is.
    pub(crate) fn stop_dropping(&mut self) {
        self.most_backlog = u64::MAX;
    }

    /// Writes the remaining records and the index, and returns the output.
    pub(crate) fn finish(mut self) -> Result<W> {
        self.wait_for_workers()?;
        // No skipped sequence number shows that these were dropped, so each becomes an empty block that reads as lost.
        for head in self.dropped.take_trailing() {
            self.push_block(Head { codec: Codec::Plain, ..head }, &[])?;
        }
        self.push_second_schema()?;

        self.writer.close().map_err(Error::from_wire)?;
        self.flush_blocking()?;
        self.writer.finish().map_err(Error::from_wire)
    }
}

impl<W: Write> BlockSink for FileSink<W> {
    fn allow_lateness(&mut self, micros: u64) -> Result<()> {
        if micros <= self.lateness {
            return Ok(());
        }
        // Doubling keeps these records few.
        self.lateness = micros.next_power_of_two();
        let mut body = Vec::new();
        varint::put(&mut body, self.lateness);
        self.push_note(kind::LATENESS, &body)
    }

    fn store_part(&mut self, head: Head, payload: &[u8], earlier: &mut Parts) -> Result<bool> {
        if !earlier.has_room() || self.must_drop() || !self.suits_part(head, payload, earlier)? {
            return Ok(false);
        }
        self.dropped.forget_trailing(head.stream);
        self.head.clear();
        PartHead { stream: head.stream, sequence: head.sequence, number: earlier.parts }.write(&mut self.head);
        self.part.clear();
        earlier.write_next(head.summary, payload, &mut self.part);

        self.push_part(kind::PART, head, earlier.summary)?;
        earlier.add(&self.part).ok_or_else(conversion_error)?;
        Ok(true)
    }

    fn store_last_part(&mut self, head: Head, payload: &[u8], earlier: &Parts) -> Result<()> {
        let has_news = head.summary != earlier.summary;
        if has_news && self.must_drop() {
            // What is lost is only the rest of the block. That is what a missing block after this one would mean.
            let Summary { end, frames, rows, .. } = earlier.summary;
            let start = head.summary.end.min(end + 1);
            let rest =
                Summary { start, frames: head.summary.frames - frames, rows: head.summary.rows - rows, ..head.summary };
            self.dropped.add(Head { sequence: head.sequence + 1, summary: rest, ..head });
            return Ok(());
        }
        if !self.suits_part(head, payload, earlier)? {
            // A whole block replaces its parts.
            self.cells -= self.cells_of(head.stream, earlier.summary);
            return self.push_block(head, payload);
        }

        self.head.clear();
        head.write(&mut self.head);
        self.part.clear();
        earlier.write_last(payload, &mut self.part);
        self.push_part(kind::LAST_PART, head, earlier.summary)
    }

    fn store(&mut self, head: Head, payload: &[u8]) -> Result<()> {
        self.dropped.forget_trailing(head.stream);
        if self.must_drop() {
            self.dropped.add(head);
            return Ok(());
        }

        self.push_converted_while(|jobs| !jobs.has_room())?;
        let Some(jobs) = jobs::if_threaded(&mut self.converting) else { return self.push_block(head, payload) };

        let shape = head.stream.shape(&self.schema).clone();
        let decoder = Decoder::new(head.codec, &shape, head.summary, payload.into(), self.limits.for_decoder(&shape));
        let head = Head { codec: self.codec, ..head };
        jobs.start(move || {
            let payload = jobs::convert(decoder, head.codec, &shape, usize::MAX);
            Converted { head, payload }
        });
        Ok(())
    }
}

fn conversion_error() -> Error {
    Error::Usage("a block is over the limits".into())
}
