//! Sends committed frames to the file, the rolling window, or both.

use std::io::Write;

use kineo_delta::Frame;

use super::file_output::FileOutput;
use super::note_tracker::NoteTracker;
use super::window::Window;
use crate::Result;
use crate::file::Stream;

#[derive(Debug)]
pub(super) struct Outputs<W> {
    pub(super) file: Option<FileOutput<W>>,
    pub(super) window: Option<Window>,
}

impl<W: Write> Outputs<W> {
    pub(super) fn push(&mut self, stream: Stream, frame: &Frame) -> Result<()> {
        if let Some(window) = &mut self.window {
            window.push(stream, frame)?;
        }
        if let Some(file) = &mut self.file {
            file.push(stream, frame)?;
        }
        Ok(())
    }

    /// Checks that the file has room for `records` more records, besides the frames of this tick.
    #[inline]
    pub(super) fn check_room(&self, records: usize) -> Result<()> {
        match &self.file {
            Some(file) => file.check_room(records),
            None => Ok(()),
        }
    }

    /// Writes the list of impersonal fields to the file, if it has changed.
    #[inline]
    pub(super) fn write_impersonal(&mut self, notes: &NoteTracker) -> Result<()> {
        match &mut self.file {
            Some(file) => file.write_impersonal(notes),
            None => Ok(()),
        }
    }
}
