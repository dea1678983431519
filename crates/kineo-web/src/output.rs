//! Where files are written.

use std::io::Write;

use kineo::AnySink;

/// Running out of memory here is an error, where it would otherwise end the module.
#[derive(Default)]
pub(crate) struct Output(Vec<u8>);

impl Output {
    /// Recording and rewriting use one type of writer, so that the module has one copy of the code that writes files.
    pub(crate) fn sink() -> AnySink {
        AnySink::new(Output::default())
    }

    pub(crate) fn bytes_in(sink: AnySink) -> Vec<u8> {
        sink.into_writer::<Output>().unwrap_or_default().0
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
