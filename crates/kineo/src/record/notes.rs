//! The calls that set metadata, labels, chapters and attachments. A game may make them at any time.

use std::io::Write;

use super::Recorder;
use crate::file::check_attachment;
use crate::notes::{ChapterEnd, NEVER_SHOWN};
use crate::{Label, Metadata, Result};

impl<W: Write> Recorder<W> {
    /// Returns the metadata so far.
    pub fn metadata(&self) -> &Metadata {
        &self.notes.draft
    }

    /// Returns the metadata for editing.
    ///
    /// A change is written to the file at the next tick. If changes keep coming, each is written within a second. A
    /// change that would exceed the limit `note_bytes` is reverted, and the next [`tick`](Self::tick) reports that.
    pub fn metadata_mut(&mut self) -> &mut Metadata {
        &mut self.notes.draft
    }

    /// Sets an entity's display name, and the account of the person behind it. The account becomes a participant.
    ///
    /// An id's first label applies from the start of the recording. A later label applies from the current tick, and
    /// the previous one is kept for the time before that.
    ///
    /// A label that would exceed the limit `note_bytes` is refused, and the next [`tick`](Self::tick) reports that.
    pub fn label(&mut self, id: u64, name: &str, account: Option<&str>) {
        let current = self.notes.accepted().labels.get(&id);
        if current.is_some_and(|label| label.name == name && label.account.as_deref() == account) {
            return;
        }
        self.notes.relabel(id, Some(Label::new(name, account)), self.label_time());
    }

    /// Removes an entity's label from the current tick on.
    ///
    /// On a server that never stops, call this and [`Metadata::remove_participant`] right after a roll-over, for each
    /// player who has left. The new file then never names those players.
    pub fn remove_label(&mut self, id: u64) {
        self.notes.relabel(id, None, self.label_time());
    }

    /// Starts a chapter, such as a round, with the current tick. Any chapter that is open ends just before this tick.
    ///
    /// A reader [lists](crate::Replay::chapters) the chapters without decoding anything, and can
    /// [take one](crate::Replay::chapter) by its name.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if a limit would be exceeded.
    pub fn chapter(&mut self, name: &str) -> Result<()> {
        if let Some(file) = &mut self.outputs.file {
            file.reserve_chapters()?;
        }
        self.notes.start_chapter(name, self.label_time())
    }

    /// Makes the current tick the last of the open chapter, if there is one.
    pub fn end_chapter(&mut self) {
        let last = self.now.map_or(NEVER_SHOWN, |now| self.tick_end(now));
        self.notes.end_chapter(ChapterEnd::At(last));
    }

    /// Returns the time from which a new label or chapter applies. It covers both the frames and the events of the
    /// current tick.
    fn label_time(&self) -> i64 {
        self.now.map_or(NEVER_SHOWN, |now| self.tick_start(now))
    }

    /// Forgets the earlier labels that neither the file, the window nor a waiting clip can show.
    pub(super) fn forget_old_labels(&mut self, now: i64) {
        let file_start = self.outputs.file.as_ref().map(|file| file.labels_ended_after());
        let window_start = self.outputs.window.as_ref().map(|window| window.start(now));
        let clip_starts = self.clips.iter().map(|clip| clip.from);
        let earliest_shown = file_start.into_iter().chain(window_start).chain(clip_starts).min();
        self.notes.forget_until(earliest_shown.unwrap_or(now));
    }

    /// Attaches a file, such as a level or a thumbnail, replacing any of the same name. Clips include it too.
    ///
    /// # Errors
    /// - [`Error::Usage`](crate::Error::Usage) unless the name is 1 to 240 bytes long.
    /// - [`Error::Limit`](crate::Error::Limit) if a limit would be exceeded.
    pub fn attach(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<()> {
        let bytes = bytes.into();
        check_attachment(name, &bytes, &self.config.limits)?;
        if let Some(file) = &mut self.outputs.file {
            file.attach(name, &bytes)?;
        }
        self.attachments.insert(name.into(), bytes.into());
        Ok(())
    }
}
