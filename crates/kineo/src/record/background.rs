//! Writing on another thread.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// How long the thread waits before it tries a failing writer again.
const RETRY_INTERVAL: Duration = Duration::from_millis(50);

/// A writer that never blocks: it queues bytes for a thread of its own, so a slow disk never holds up a tick.
///
/// - When the queue is full, `write` takes what fits and then fails with [`io::ErrorKind::WouldBlock`]. A
///   [`Recorder`](crate::Recorder) keeps the rest, up to its own `backlog_bytes`.
/// - When the inner writer fails, as on a full disk, the thread keeps the bytes and tries again. Until that succeeds,
///   `write` fails with the same error.
/// - `flush` does not wait. The thread flushes the inner writer after each batch, and [`finish`](Self::finish) waits.
///
/// ```
/// # let config: kineo::Config = "".parse()?;
/// let recorder = kineo::Recorder::new(kineo::Background::new(Vec::new())?, &config)?;
/// let bytes: Vec<u8> = recorder.finish()?.finish()?;
/// # Ok::<(), kineo::Error>(())
/// ```
#[derive(Debug)]
pub struct Background<W> {
    shared: Arc<Shared>,
    capacity: usize,
    thread: Option<JoinHandle<io::Result<W>>>,
}

#[derive(Debug, Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct State {
    queue: Vec<u8>,
    /// Bytes that the thread has taken and not yet written.
    in_hand: usize,
    failure: Option<(io::ErrorKind, String)>,
    closing: bool,
}

impl Shared {
    /// No code that can panic runs under the lock.
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<W: Write + Send + 'static> Background<W> {
    /// Starts a thread for `writer`, with a queue of 8 MiB.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn new(writer: W) -> io::Result<Self> {
        Self::with_capacity(8 << 20, writer)
    }

    /// Starts a thread for `writer`, with a queue of this many bytes.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn with_capacity(capacity: usize, writer: W) -> io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let theirs = Arc::clone(&shared);
        let thread = thread::Builder::new().name("kineo-writer".into()).spawn(move || run(&theirs, writer))?;
        Ok(Background { shared, capacity: capacity.max(1), thread: Some(thread) })
    }
}

impl<W> Background<W> {
    /// Waits until everything is written, and hands the writer back. Dropping waits too, but reports nothing.
    ///
    /// # Errors
    /// The writer's, if it fails on this last try.
    pub fn finish(mut self) -> io::Result<W> {
        self.join()
    }

    fn join(&mut self) -> io::Result<W> {
        self.shared.lock().closing = true;
        self.shared.changed.notify_one();
        self.thread.take().and_then(|thread| thread.join().ok()).unwrap_or_else(|| Err(stopped()))
    }
}

fn stopped() -> io::Error {
    io::Error::other("the background writer's thread panicked")
}

impl<W> Write for Background<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.thread.as_ref().is_none_or(JoinHandle::is_finished) {
            return Err(stopped());
        }
        let mut state = self.shared.lock();
        if let Some((kind, cause)) = &state.failure {
            return Err(io::Error::new(*kind, cause.clone()));
        }
        let count = bytes.len().min(self.capacity - state.in_hand - state.queue.len());
        if count == 0 && !bytes.is_empty() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        state.queue.extend_from_slice(&bytes[..count]);
        drop(state);
        self.shared.changed.notify_one();
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<W> Drop for Background<W> {
    fn drop(&mut self) {
        if self.thread.is_some() {
            drop(self.join());
        }
    }
}

fn run<W: Write>(shared: &Shared, mut writer: W) -> io::Result<W> {
    let mut batch = Vec::new();
    let mut state = shared.lock();
    loop {
        if state.failure.is_some() {
            state = shared.changed.wait_timeout(state, RETRY_INTERVAL).unwrap_or_else(PoisonError::into_inner).0;
        } else {
            let idle = |state: &mut State| state.queue.is_empty() && !state.closing;
            state = shared.changed.wait_while(state, idle).unwrap_or_else(PoisonError::into_inner);
            if state.queue.is_empty() {
                return Ok(writer);
            }
            std::mem::swap(&mut batch, &mut state.queue);
        }
        let last_try = state.closing;
        state.in_hand = batch.len();
        drop(state);

        let outcome = write_out(&mut writer, &mut batch);
        state = shared.lock();
        state.in_hand = batch.len();
        state.failure = match outcome {
            Err(error) if last_try => return Err(error),
            outcome => outcome.err().map(|error| (error.kind(), error.to_string())),
        };
    }
}

/// Writes `batch`, and leaves in it whatever the writer did not take.
fn write_out(writer: &mut impl Write, batch: &mut Vec<u8>) -> io::Result<()> {
    while !batch.is_empty() {
        match writer.write(batch) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(count) => drop(batch.drain(..count.min(batch.len()))),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    writer.flush()
}
