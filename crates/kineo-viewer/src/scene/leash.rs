//! Ending long work once nobody waits for it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Long work checks this between its steps.
#[derive(Debug, Clone, Default)]
pub(crate) struct Leash(Arc<AtomicBool>);

/// The work may go on for as long as this exists.
pub(crate) struct Holder(Leash);

impl Leash {
    pub(crate) fn holder(&self) -> Holder {
        Holder(self.clone())
    }

    pub(crate) fn check(&self) -> kineo::Result<()> {
        if self.0.load(Ordering::Relaxed) {
            return Err(kineo::Error::Usage("the visitor has left".into()));
        }
        Ok(())
    }

    /// Returns a writer that fails once the work is abandoned.
    pub(crate) fn writer(&self) -> Leashed {
        Leashed { leash: self.clone(), bytes: Vec::new() }
    }
}

impl Drop for Holder {
    fn drop(&mut self) {
        self.0.0.store(true, Ordering::Relaxed);
    }
}

pub(crate) struct Leashed {
    leash: Leash,
    pub(crate) bytes: Vec<u8>,
}

impl io::Write for Leashed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.leash.check().map_err(io::Error::other)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
