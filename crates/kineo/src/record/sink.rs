//! A writer whose type is chosen at run time.

use std::any::Any;
use std::fmt;
use std::io::{self, Write};

trait AnyWriter: Write + Any + Send + Sync {}

impl<W: Write + Any + Send + Sync> AnyWriter for W {}

/// Holds a writer of any type, or no writer.
///
/// A `Recorder<AnySink>` has the same type wherever it records to, so an engine's plug-in or a game's resource can hold
/// it. Create one with [`Recorder::with_sink`](crate::Recorder::with_sink).
///
/// ```
/// use kineo::{AnySink, Recorder};
///
/// # let (config, keep_the_match) = ("".parse()?, true);
/// let sink = if keep_the_match { AnySink::new(Vec::<u8>::new()) } else { AnySink::none() };
/// let mut recorder = Recorder::with_sink(sink, &config)?;
/// recorder.tick(0.0)?;
/// let bytes: Option<Vec<u8>> = recorder.finish()?.into_writer();
/// assert_eq!(bytes.is_some(), keep_the_match);
/// # Ok::<(), kineo::Error>(())
/// ```
pub struct AnySink(Option<Box<dyn AnyWriter>>);

impl AnySink {
    /// Creates a sink that writes to `writer`.
    pub fn new(writer: impl Write + Send + Sync + 'static) -> Self {
        AnySink(Some(Box::new(writer)))
    }

    /// Creates a sink without a writer. A recorder then keeps only its rolling window, as
    /// [`Recorder::window`](crate::Recorder::window) does.
    pub fn none() -> Self {
        AnySink(None)
    }

    /// Returns the writer, if there is one and its type is `W`. A writer of any other type is dropped.
    pub fn into_writer<W: Any>(self) -> Option<W> {
        let writer: Box<dyn Any> = self.0?;
        let writer: Box<W> = writer.downcast().ok()?;
        Some(*writer)
    }

    pub(super) fn has_writer(&self) -> bool {
        self.0.is_some()
    }
}

/// Without a writer, writing fails, so that nothing is lost unnoticed.
impl Write for AnySink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Some(writer) => writer.write(bytes),
            None => Err(io::Error::other("`AnySink::none` has no writer; give it to `Recorder::with_sink`")),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.0 {
            Some(writer) => writer.flush(),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for AnySink {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("AnySink").field("has_writer", &self.has_writer()).finish()
    }
}
