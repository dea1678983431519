//! Records into a file.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use kineo_delta::Decoder;
use kineo_host::Jobs;
use kineo_wire::{Writer, varint};

use super::{BlockSink, Head, Header, kind};
use crate::jobs;
use crate::limits::block_cells;
use crate::{Codec, Compression, Error, Limits, Result, Schema, Time};

/// How long to leave an output that would block before trying again, when there is nothing else to do.
const PATIENCE: Duration = Duration::from_millis(1);

/// A block in the file's codec. It has no payload if it could not be converted.
type Converted = (Head, Option<Vec<u8>>);

#[derive(Debug)]
pub(crate) struct FileSink<W> {
    writer: Writer<W>,
    schema: Arc<Schema>,
    /// Blocks that came in plain, and that other threads are converting to `codec`.
    converting: Option<Jobs<Converted>>,
    codec: Codec,
    compression: Compression,
    limits: Limits,
    /// The schema's second copy follows the first block, so that one bad sector cannot take both.
    second_schema: Option<Vec<u8>>,
    /// Numbers the records that are not blocks, so that the last can win wherever it lies.
    serial: u64,
    records: u64,
    /// In all the blocks so far.
    cells: u64,
    head: Vec<u8>,
    /// Blocks are dropped while more than this many bytes wait for the output.
    most_backlog: u64,
    /// The span of the blocks that were dropped since anyone asked.
    dropped: Option<(i64, i64)>,
    /// Dropped blocks that no later one of their stream has followed.
    last_dropped: Vec<Head>,
}

impl<W: Write> FileSink<W> {
    pub(crate) fn new(
        output: W,
        header: &Header,
        compression: Compression,
        limits: &Limits,
        most_backlog: u64,
    ) -> Result<Self> {
        if !compression.is_writable() {
            let name = compression.name();
            return Err(Error::Usage(format!("writing {name} needs the `{name}` feature of the `kineo` crate")));
        }
        header.schema.check_limits(limits)?;
        let schema = header.to_bytes();
        let mut sink = FileSink {
            writer: Writer::with_limits(output, limits.of_file()),
            schema: Arc::clone(&header.schema),
            converting: None,
            codec: Codec::Plain,
            compression,
            limits: limits.clone(),
            second_schema: None,
            serial: 0,
            records: 0,
            cells: 0,
            head: Vec::new(),
            most_backlog,
            dropped: None,
            last_dropped: Vec::new(),
        };
        sink.note(kind::SCHEMA, &schema)?;
        sink.second_schema = Some(schema);
        sink.check_room(0)?;
        Ok(sink)
    }

    /// Gives the codec that blocks must come in for the file to have them in `codec`.
    pub(crate) fn use_threads(&mut self, threads: usize, codec: Codec) -> Codec {
        self.codec = codec;
        self.converting = jobs::on_threads(threads).filter(|_| codec != Codec::Plain);
        if self.converting.is_some() { Codec::Plain } else { codec }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Adds a record with a serial number. It is not compressed, so a reader without a decompressor can list and search.
    pub(crate) fn note(&mut self, kind: u8, body: &[u8]) -> Result<()> {
        self.settle()?;
        self.start_numbered_head("");
        self.push(kind, body, Compression::None).map_err(|error| error.at("the schema, metadata or labels"))
    }

    pub(crate) fn attachment(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.settle()?;
        self.start_numbered_head(name);
        self.push(kind::ATTACHMENT, bytes, self.compression)
            .map_err(|error| error.at(format_args!("attachment `{name}`")))
    }

    /// Adds a record of a kind that this release does not know, as another file had it.
    pub(crate) fn unknown(&mut self, kind: u8, head: &[u8], body: &[u8]) -> Result<()> {
        self.settle()?;
        head.clone_into(&mut self.head);
        self.push(kind, body, self.compression).map_err(|error| error.at(format_args!("a record of kind {kind}")))
    }

    fn start_numbered_head(&mut self, name: &str) {
        self.head.clear();
        varint::put(&mut self.head, self.serial);
        self.head.extend_from_slice(name.as_bytes());
        self.serial += 1;
    }

    fn push(&mut self, kind: u8, body: &[u8], compression: Compression) -> Result<()> {
        self.writer.push(kind, &self.head, body, compression).map_err(Error::from_wire)?;
        self.records += 1;
        Ok(())
    }

    fn push_block(&mut self, head: Head, payload: &[u8]) -> Result<()> {
        let shape = head.stream.shape(&self.schema);
        let cells = self.cells + block_cells(shape, head.summary.frames, head.summary.rows);
        let least_bytes = self.limits.least_file_size(cells)?.saturating_sub(self.size());
        let pushed = match self.push_payload(head, payload, self.compression, least_bytes) {
            Err(Error::Limit { name: "record_bytes", .. }) => self.push_as_plain(head, payload, least_bytes),
            outcome => outcome,
        };
        pushed.map_err(|error| error.at(format_args!("a block of {}", head.stream.describe(&self.schema))))?;
        self.cells = cells;
        self.repeat_schema()
    }

    /// Where the file must grow by `least_bytes` to stay within `expansion`, the payload is not compressed, and is padded.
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

    /// Blocks are closed by the worst case of the plain codec, uncompressed. That fits when nothing else does.
    #[cold]
    fn push_as_plain(&mut self, head: Head, payload: &[u8], least_bytes: u64) -> Result<()> {
        let shape = head.stream.shape(&self.schema);
        let decoder = Decoder::new(head.codec, shape, head.summary, payload.into(), self.limits.of_frames(shape));
        let plain = jobs::convert(decoder, Codec::Plain, shape, usize::MAX).ok_or_else(unconvertible)?;
        self.push_payload(Head { codec: Codec::Plain, ..head }, &plain, Compression::None, least_bytes)
    }

    /// Adds converted blocks to the file for as long as `must` says.
    fn collect_while(&mut self, must: impl Fn(&Jobs<Converted>) -> bool) -> Result<()> {
        while let Some((head, payload)) = self.converting.as_mut().filter(|jobs| must(jobs)).and_then(Jobs::collect) {
            self.push_block(head, &payload.ok_or_else(unconvertible)?)?;
        }
        Ok(())
    }

    /// Waits for the blocks that other threads hold.
    pub(crate) fn settle(&mut self) -> Result<()> {
        self.collect_while(|_| true)
    }

    fn repeat_schema(&mut self) -> Result<()> {
        let Some(schema) = self.second_schema.take() else { return Ok(()) };
        self.start_numbered_head("");
        self.push(kind::SCHEMA, &schema, Compression::None)
    }

    /// Checks that so many more records fit, besides those that the sink has yet to write of its own accord.
    #[inline]
    pub(crate) fn check_room(&self, more: usize) -> Result<()> {
        let converting = self.converting.as_ref().map_or(0, Jobs::pending);
        let owed = converting + self.last_dropped.len() + usize::from(self.second_schema.is_some());
        let records = self.records + (owed + more) as u64;
        Error::check_limit("records", records, self.limits.records, || "the file is full".into())
    }

    pub(crate) fn size(&self) -> u64 {
        self.writer.size()
    }

    /// Whether the file has come to half the records that a reader accepts.
    pub(crate) fn is_crowded(&self) -> bool {
        self.records >= self.limits.records / 2
    }

    pub(crate) fn backlog(&self) -> usize {
        self.writer.backlog()
    }

    /// An error that names the blocks dropped since the last call, if any were.
    pub(crate) fn take_dropped(&mut self) -> Option<io::Error> {
        let (from, to) = self.dropped.take().map(|(from, to)| (Time(from), Time(to)))?;
        let cause = format!("the output is more than `backlog_bytes` behind, so {from} s to {to} s was dropped");
        Some(io::Error::other(cause))
    }

    /// Gives the output what it will take without blocking.
    pub(crate) fn offer(&mut self) -> io::Result<()> {
        self.writer.flush().or_else(|error| if error.kind() == io::ErrorKind::WouldBlock { Ok(()) } else { Err(error) })
    }

    /// Gives the output everything, waiting for it if need be.
    pub(crate) fn drain(&mut self) -> io::Result<()> {
        loop {
            match self.writer.flush() {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => std::thread::sleep(PATIENCE),
                outcome => return outcome,
            }
        }
    }

    /// Keeps every block from here on, however far behind the output is.
    pub(crate) fn stop_dropping(&mut self) {
        self.most_backlog = u64::MAX;
    }

    pub(crate) fn finish(mut self) -> Result<W> {
        self.settle()?;
        // No skipped sequence number shows these, so each leaves an empty block that reads as lost.
        for head in std::mem::take(&mut self.last_dropped) {
            self.push_block(Head { codec: Codec::Plain, ..head }, &[])?;
        }
        self.repeat_schema()?;
        self.writer.close().map_err(Error::from_wire)?;
        self.drain()?;
        self.writer.finish().map_err(Error::from_wire)
    }
}

impl<W: Write> BlockSink for FileSink<W> {
    fn store(&mut self, head: Head, payload: &[u8]) -> Result<()> {
        if self.backlog() as u64 > self.most_backlog {
            // What is waiting may not have been offered yet. A failure is met again, and reported, at the next offer.
            _ = self.offer();
        }
        self.last_dropped.retain(|dropped| dropped.stream != head.stream);
        if self.backlog() as u64 > self.most_backlog {
            self.last_dropped.push(head);
            let (from, to) = self.dropped.unwrap_or((i64::MAX, i64::MIN));
            self.dropped = Some((from.min(head.summary.start), to.max(head.summary.end)));
            return Ok(());
        }
        self.collect_while(|jobs| !jobs.has_room())?;
        let Some(jobs) = &mut self.converting else { return self.push_block(head, payload) };
        let shape = head.stream.shape(&self.schema).clone();
        let decoder = Decoder::new(head.codec, &shape, head.summary, payload.into(), self.limits.of_frames(&shape));
        let head = Head { codec: self.codec, ..head };
        jobs.start(move || (head, jobs::convert(decoder, head.codec, &shape, usize::MAX)));
        Ok(())
    }
}

fn unconvertible() -> Error {
    Error::Usage("a block is over the limits".into())
}
