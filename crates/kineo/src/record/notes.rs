//! Metadata, labels and attachments, which can be set at any time.

use std::io::Write;

use super::Recorder;
use crate::file::check_attachment;
use crate::notes::NEVER_SHOWN;
use crate::{Label, Metadata, Result};

impl<W: Write> Recorder<W> {
    /// The metadata so far.
    pub fn metadata(&self) -> &Metadata {
        &self.notes.draft
    }

    /// The metadata, to change. Changes reach the file at the next tick, or within a second if they keep coming.
    ///
    /// A change that would pass the limit `note_bytes` is taken back, and the next [`tick`](Self::tick) reports that.
    pub fn metadata_mut(&mut self) -> &mut Metadata {
        &mut self.notes.draft
    }

    /// Names an entity, and gives the account of the person behind it, who becomes a participant.
    ///
    /// An id's first label holds from the start of the recording. Another takes over from the current tick, and the
    /// earlier one is kept for its own time. A label that would pass the limit `note_bytes` is refused, and the next
    /// [`tick`](Self::tick) reports that.
    pub fn label(&mut self, id: u64, name: &str, account: Option<&str>) {
        let current = self.notes.accepted().labels.get(&id);
        if current.is_some_and(|label| label.name == name && label.account.as_deref() == account) {
            return;
        }
        self.notes.relabel(id, Some(Label::new(name, account)), self.label_time());
    }

    /// Takes an entity's label away from the current tick on. A server that never stops does this right after a
    /// roll-over for players who have left, along with [`Metadata::remove_participant`]. The new file then never names
    /// them.
    pub fn remove_label(&mut self, id: u64) {
        self.notes.relabel(id, None, self.label_time());
    }

    /// The time from which a new label holds. It covers both the frames and the events of the current tick.
    fn label_time(&self) -> i64 {
        self.now.map_or(NEVER_SHOWN, |now| now.min(self.rounded(now)))
    }

    /// Forgets the earlier labels that neither the file, the window nor a waiting clip can show.
    pub(super) fn forget_old_labels(&mut self, now: i64) {
        let file = self.outlets.file.as_ref().map(|file| file.labels_ended_after());
        let window = self.outlets.window.as_ref().map(|window| window.start(now));
        let clips = self.clips.iter().map(|clip| clip.from);
        let earliest_shown = file.into_iter().chain(window).chain(clips).min();
        self.notes.forget_until(earliest_shown.unwrap_or(now));
    }

    /// Attaches a file, such as a level or a thumbnail, replacing any of the same name. Clips carry it too.
    ///
    /// # Errors
    /// [`Error::Usage`](crate::Error::Usage) unless the name has 1 to 240 bytes. [`Error::Limit`](crate::Error::Limit).
    pub fn attach(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<()> {
        let bytes = bytes.into();
        check_attachment(name, &bytes, &self.config.limits)?;
        if let Some(file) = &mut self.outlets.file {
            file.attach(name, &bytes)?;
        }
        self.attachments.insert(name.into(), bytes.into());
        Ok(())
    }
}
