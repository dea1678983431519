//! The named files inside a replay.

use std::sync::Arc;

use super::Replay;
use super::contents::Attachment;
use super::stored::Fetched;
use crate::file::{check_attachment, kind};
use crate::{Damage, Error, Result};

impl Replay {
    /// Returns the names of the attachments.
    pub fn attachments(&self) -> impl ExactSizeIterator<Item = &str> {
        self.contents.attachments.keys().map(String::as_str)
    }

    /// Reads the attachment with this name, or returns `None` if there is none.
    ///
    /// # Errors
    /// [`Error::Damaged`], [`Error::Limit`] or [`Error::Io`].
    pub fn attachment(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(Attachment { head, body }) = self.contents.attachments.get(name) else { return Ok(None) };
        match self.contents.read_body(kind::ATTACHMENT, head, body)? {
            Fetched::Intact(payload) => Ok(Some(payload.bytes)),
            Fetched::Lost(cause) => {
                let damage = Damage::other(format!("attachment `{name}` is lost: {cause}"));
                Err(Error::Damaged(self.contents.report(damage)))
            }
        }
    }

    /// Adds an attachment for a later [`write`](Self::write), replacing any with the same name. This does not change
    /// the replay's own file or any clones.
    ///
    /// # Errors
    /// As for [`Recorder::attach`](crate::Recorder::attach).
    pub fn attach(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<()> {
        let bytes = bytes.into();
        check_attachment(name, &bytes, &self.contents.limits)?;
        let attachment = Attachment::in_memory(bytes.into());
        Arc::make_mut(&mut self.contents).attachments.insert(name.into(), attachment);
        Ok(())
    }
}
