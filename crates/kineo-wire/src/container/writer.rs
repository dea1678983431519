//! Appending records.

use std::io::{self, Write};

use super::{Compression, Error, INDEX_KIND, Limits, MAGIC, VERSION, index, record};

/// Writes a container from front to back, without seeking.
///
/// Records wait in memory until [`flush`](Self::flush). Whatever the output refuses keeps waiting, so a failed write
/// loses nothing and can be tried again.
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    waiting: Vec<u8>,
    /// How much of `waiting` the output has taken.
    taken: usize,
    size: u64,
    /// Gone once it has been written.
    index: Option<index::Builder>,
    limits: Limits,
}

impl<W: Write> Writer<W> {
    /// Starts a container of any size.
    pub fn new(output: W) -> Self {
        Writer::with_limits(output, Limits { record_bytes: u64::MAX, records: u64::MAX })
    }

    /// Starts a container that refuses whatever a reader with these limits would.
    pub fn with_limits(output: W, limits: Limits) -> Self {
        let waiting = [&MAGIC[..], &[VERSION, !VERSION]].concat();
        Writer { output, size: waiting.len() as u64, waiting, taken: 0, index: Some(index::Builder::default()), limits }
    }

    /// Adds a record. `kind` is from 1 to 255, and `head` at most 255 bytes.
    ///
    /// # Errors
    /// [`Error::Unsupported`] or [`Error::Limit`], with nothing added.
    pub fn push(&mut self, kind: u8, head: &[u8], body: &[u8], compression: Compression) -> Result<(), Error> {
        let index = self.index.as_mut().ok_or(Error::Unsupported("the container is closed"))?;
        if kind == INDEX_KIND {
            return Err(Error::Unsupported("record kind 0 is the index"));
        }
        Error::check_limit(self.size, "records", index.count() + 1, self.limits.records)?;
        let start = self.waiting.len();
        let check = |stored_size| record::check_size(self.size, body.len() as u64, stored_size, &self.limits);
        record::write(&mut self.waiting, kind, head, body, compression, check)?;
        let size = (self.waiting.len() - start) as u64;
        index.add(kind, head, size);
        self.size += size;
        Ok(())
    }

    /// The size of the container so far, including what is waiting.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// How many bytes the output has yet to take.
    pub fn backlog(&self) -> usize {
        self.waiting.len() - self.taken
    }

    /// Hands everything that is waiting to the output, and flushes that.
    ///
    /// # Errors
    /// The output's own.
    pub fn flush(&mut self) -> io::Result<()> {
        let result = self.drain();
        if self.taken >= self.backlog() {
            self.waiting.drain(..std::mem::take(&mut self.taken));
        }
        result.and_then(|()| self.output.flush())
    }

    fn drain(&mut self) -> io::Result<()> {
        while self.backlog() > 0 {
            match self.output.write(&self.waiting[self.taken..]) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => self.taken += count.min(self.backlog()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Adds the index, after which only [`flush`](Self::flush) and [`finish`](Self::finish) are of use.
    /// Closing twice does nothing.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if the index is over 4 GiB. [`Error::Limit`] if `record_bytes` is 0.
    pub fn close(&mut self) -> Result<(), Error> {
        let Some(index) = self.index.take() else { return Ok(()) };
        let start = self.waiting.len();
        let check = |size| record::check_size(self.size, size, size, &self.limits);
        if record::write(&mut self.waiting, INDEX_KIND, &[], &index.body(), Compression::None, check).is_err() {
            // An index that lists nothing still marks the file as finished, and makes a reader scan it.
            let empty = index::Builder::default().body();
            record::write(&mut self.waiting, INDEX_KIND, &[], &empty, Compression::None, check)?;
        }
        let size =
            u32::try_from(self.waiting.len() - start).map_err(|_| Error::Unsupported("the index is too large"))?;
        self.waiting.extend_from_slice(&size.to_le_bytes());
        self.size += (self.waiting.len() - start) as u64;
        Ok(())
    }

    /// Closes, flushes, and hands the output back.
    ///
    /// # Errors
    /// Those of [`close`](Self::close) and [`flush`](Self::flush).
    pub fn finish(mut self) -> Result<W, Error> {
        self.close()?;
        self.flush()?;
        Ok(self.output)
    }
}
