//! Checking every byte of a replay.

use std::sync::Arc;

use super::block::{BlockRead, FrameRead};
use super::contents::Contents;
use super::stored::Fetched;
use super::{Events, Replay, TimeRange};
use crate::file::{Stream, kind};
use crate::jobs;
use crate::{Damage, Result};

impl Replay {
    /// Checks every record and decodes every block. Returns all the [`damage`](Self::damage), so an empty list means
    /// that the file is intact.
    ///
    /// # Errors
    /// [`Error::Io`](crate::Error::Io) or [`Error::Limit`](crate::Error::Limit).
    pub fn verify(&self) -> Result<Vec<Damage>> {
        self.verify_events()?;
        self.verify_tracks()?;
        self.verify_other_records()?;
        Ok(self.damage())
    }

    /// Checks the records that are not whole blocks. Reading a block stops at its first damaged part, so this checks
    /// parts again.
    fn verify_other_records(&self) -> Result<()> {
        let Some(stored) = &self.contents.stored else { return Ok(()) };
        let listing = stored.list()?;
        for entry in listing.entries.iter().filter(|entry| entry.kind != kind::BLOCK) {
            let Fetched::Lost(cause) = stored.fetch_entry(entry)? else { continue };
            let is_reported = self.contents.damage().iter().any(|known| known.to_string().ends_with(&cause));
            if is_reported {
                continue;
            }

            let what = match entry.kind {
                kind::SCHEMA => "one copy of the schema",
                kind::ATTACHMENT => "an attachment",
                _ => "a record",
            };
            self.contents.report(Damage::other(format!("{what} is lost: {cause}")));
        }
        Ok(())
    }

    fn verify_events(&self) -> Result<()> {
        let mut events = Events::new(&self.contents, TimeRange::ALL);
        while events.next_intact()?.is_some() {}
        Ok(())
    }

    fn verify_tracks(&self) -> Result<()> {
        let mut jobs = jobs::on_threads::<Result<()>>(self.threads);
        for stream in (0..self.schema().tracks.len()).map(Stream::of_track) {
            for index in 0..self.contents.streams[stream.0].len() {
                let Some(jobs) = &mut jobs else {
                    verify_block(&self.contents, stream, index)?;
                    continue;
                };
                while !jobs.has_room() {
                    jobs.collect().transpose()?;
                }
                let contents = Arc::clone(&self.contents);
                jobs.start(move || verify_block(&contents, stream, index));
            }
        }

        if let Some(jobs) = &mut jobs {
            while let Some(result) = jobs.collect() {
                result?;
            }
        }
        Ok(())
    }
}

/// Decodes a block and discards its frames. Decoding reports any damage to `contents`.
fn verify_block(contents: &Contents, stream: Stream, index: usize) -> Result<()> {
    let BlockRead::Intact(mut block) = contents.open_block(stream, index)? else { return Ok(()) };
    let mut frame = kineo_delta::Frame::default();
    while let FrameRead::Decoded = block.next(contents, &mut frame)? {}
    Ok(())
}
