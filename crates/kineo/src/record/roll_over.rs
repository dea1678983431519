//! Continues a recording in a new file.

use std::io::Write;

use super::Recorder;
use crate::file::Stream;
use crate::{Error, Result};

impl<W: Write> Recorder<W> {
    /// Returns whether the file has reached `roll_seconds`, `roll_bytes`, or half the records that a reader accepts.
    pub fn should_roll_over(&self) -> bool {
        let Some(file) = &self.outputs.file else { return false };
        let Some(now) = self.now else { return false };
        file.is_full(&self.config, now)
    }

    /// Finishes the file and returns its writer. Recording continues in `next`, from the current tick. Call this right
    /// after [`tick`](Self::tick).
    ///
    /// Each sample belongs to exactly one file. The new file can be played alone: it has the schema, metadata, labels
    /// and attachments, and it starts with the complete state.
    ///
    /// # Errors
    /// - [`Error::Usage`] if the recorder has only a window.
    /// - [`Error::Io`] if the old file could not be finished. Recording still continues in the new one.
    pub fn roll_over(&mut self, next: W) -> Result<W> {
        let Some(file) = &mut self.outputs.file else {
            return Err(Error::Usage("there is no file to roll over".into()));
        };

        // The new file starts just after the last frames, because events may still be logged for any time since then.
        let from = self.committed.map(|time| time + 1);
        let old_file = file.roll_over(next, &self.config, from, self.now, &self.attachments)?;
        self.events.latest = self.events.latest.max(from);

        self.notes.review_metadata();
        file.write_impersonal(&self.notes)?;

        for (index, (sampler, track)) in self.samplers.iter().zip(self.config.schema.tracks()).enumerate() {
            for frame in sampler.latest_state(track) {
                // A frame may open a block, which takes one record.
                if file.check_room(1).is_ok() {
                    file.push(Stream::of_track(index), &frame)?;
                }
            }
        }

        old_file.finish(&self.notes)
    }
}
