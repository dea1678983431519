//! A writer that does its writing on another thread.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// How long the thread waits before it tries a failing writer again.
const RETRY_INTERVAL: Duration = Duration::from_millis(50);
/// The size of the queue in bytes, unless the caller chooses one.
const DEFAULT_CAPACITY: usize = 8 << 20;

/// A writer that never blocks. It queues bytes for its own thread, so a slow disk never delays a tick.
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
    /// How many bytes the thread has taken from the queue and not yet written.
    in_flight: usize,
    /// Why the thread's last attempt failed, if it did.
    failure: Option<Failure>,
    is_closing: bool,
}

/// The parts of an [`io::Error`], which cannot itself be cloned.
#[derive(Debug)]
struct Failure {
    kind: io::ErrorKind,
    message: String,
}

impl Shared {
    /// Ignores poisoning, because no code that can panic runs under the lock.
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until there are bytes to write, or the writer is closing.
    fn wait_for_work<'a>(&self, state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        let is_idle = |state: &mut State| state.queue.is_empty() && !state.is_closing;
        self.changed.wait_while(state, is_idle).unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for [`RETRY_INTERVAL`], or until the state changes.
    fn wait_to_retry<'a>(&self, state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        let (state, _) = self.changed.wait_timeout(state, RETRY_INTERVAL).unwrap_or_else(PoisonError::into_inner);
        state
    }
}

impl<W: Write + Send + 'static> Background<W> {
    /// Starts a thread for `writer`, with a queue of 8 MiB.
    ///
    /// # Errors
    /// Fails if the thread cannot be started.
    pub fn new(writer: W) -> io::Result<Self> {
        Self::with_capacity(DEFAULT_CAPACITY, writer)
    }

    /// Starts a thread for `writer`, with a queue of `capacity` bytes.
    ///
    /// # Errors
    /// Fails if the thread cannot be started.
    pub fn with_capacity(capacity: usize, writer: W) -> io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let shared_with_thread = Arc::clone(&shared);
        let builder = thread::Builder::new().name("kineo-writer".into());
        let thread = builder.spawn(move || run(&shared_with_thread, writer))?;
        Ok(Background { shared, capacity: capacity.max(1), thread: Some(thread) })
    }
}

impl<W> Background<W> {
    /// Waits until everything is written, and returns the inner writer. Dropping also waits, but reports no error.
    ///
    /// # Errors
    /// Returns the inner writer's error if this last attempt fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.join()
    }

    fn join(&mut self) -> io::Result<W> {
        self.shared.lock().is_closing = true;
        self.shared.changed.notify_one();

        let thread = self.thread.take().ok_or_else(thread_panicked)?;
        match thread.join() {
            Ok(outcome) => outcome,
            Err(_) => Err(thread_panicked()),
        }
    }
}

fn thread_panicked() -> io::Error {
    io::Error::other("the background writer's thread panicked")
}

impl<W> Write for Background<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.thread.as_ref().is_none_or(JoinHandle::is_finished) {
            return Err(thread_panicked());
        }

        let mut state = self.shared.lock();
        if let Some(failure) = &state.failure {
            return Err(io::Error::new(failure.kind, failure.message.clone()));
        }

        let room = self.capacity - state.in_flight - state.queue.len();
        let count = bytes.len().min(room);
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

/// The background thread. It writes the queue in batches until it is closed, and then returns the writer.
fn run<W: Write>(shared: &Shared, mut writer: W) -> io::Result<W> {
    let mut batch = Vec::new();
    let mut state = shared.lock();
    loop {
        if state.failure.is_some() {
            state = shared.wait_to_retry(state);
        } else {
            state = shared.wait_for_work(state);
            if state.queue.is_empty() {
                return Ok(writer);
            }
            std::mem::swap(&mut batch, &mut state.queue);
        }
        let is_last_attempt = state.is_closing;
        state.in_flight = batch.len();

        // The lock is released during the write, so that the game never waits for the writer.
        drop(state);
        let outcome = write_batch(&mut writer, &mut batch);
        state = shared.lock();

        state.in_flight = batch.len();
        state.failure = match outcome {
            Ok(()) => None,
            Err(error) if is_last_attempt => return Err(error),
            Err(error) => Some(Failure { kind: error.kind(), message: error.to_string() }),
        };
    }
}

/// Writes `batch`, and leaves in it whatever the writer did not accept.
fn write_batch(writer: &mut impl Write, batch: &mut Vec<u8>) -> io::Result<()> {
    while !batch.is_empty() {
        match writer.write(batch) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(count) => {
                let written = count.min(batch.len());
                batch.drain(..written);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    writer.flush()
}
