//! Where a container's bytes come from.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

/// Bytes that can be read by offset, and may grow. Wrap a file in a [`Mutex`] to get one.
pub trait Source {
    /// How many bytes there are now.
    fn size(&self) -> io::Result<u64>;

    /// Fills `buffer` from `offset`, or fails.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl Source for [u8] {
    fn size(&self) -> io::Result<u64> {
        Ok(self.len() as u64)
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        usize::try_from(offset).ok().and_then(|offset| self.get(offset..)).unwrap_or_default().read_exact(buffer)
    }
}

impl Source for Vec<u8> {
    fn size(&self) -> io::Result<u64> {
        self.as_slice().size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.as_slice().read_at(offset, buffer)
    }
}

// Every use seeks first, so a panic in another thread leaves nothing to distrust.
impl<R: Read + Seek> Source for Mutex<R> {
    fn size(&self) -> io::Result<u64> {
        self.lock().unwrap_or_else(PoisonError::into_inner).seek(SeekFrom::End(0))
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut reader = self.lock().unwrap_or_else(PoisonError::into_inner);
        reader.seek(SeekFrom::Start(offset))?;
        reader.read_exact(buffer)
    }
}

/// Up to `most` bytes from `offset`, stopping at `end`.
pub(super) fn fetch(source: &(impl Source + ?Sized), offset: u64, most: u64, end: u64) -> io::Result<Vec<u8>> {
    let count = end.saturating_sub(offset).min(most);
    let mut bytes = vec![0; usize::try_from(count).map_err(|_| io::ErrorKind::OutOfMemory)?];
    source.read_at(offset, &mut bytes)?;
    Ok(bytes)
}
