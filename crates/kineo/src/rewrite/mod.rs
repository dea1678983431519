//! Writing any replay out, cell for cell: clip, filter, repack, repair, anonymise and merge.
//!
//! Each of those makes a `plan` of the new file: its schema, and where each of its tracks comes from. `streams` then
//! copies the frames and events, and lets an editor change or drop each one.

mod anonymise;
mod clip_editor;
mod filter;
mod margins;
mod merge;
mod notes;
mod options;
mod plan;
mod source;
mod streams;

use std::io::Write;
use std::sync::Arc;

pub use anonymise::NameFilter;
pub use merge::Merge;
pub use options::{WriteOptions, WriteReport};

use crate::error::unknown;
use crate::file::FileSink;
use crate::replay::Fetched;
use crate::rows::Sorter;
use crate::{Damage, Error, Replay, Result};
use anonymise::{Anonymiser, LEVELS};
use clip_editor::ClipEditor;
use filter::Selection;
use plan::Plan;

impl Replay {
    /// Writes this replay as a finished file, and returns the writer. No value changes, however often this is done.
    ///
    /// Metadata and labels come first, so a copy that is cut short still has them.
    ///
    /// A clip keeps a few hidden samples beyond each end, so that it plays exactly as the original did. It keeps only
    /// the labels of the entities that are in it.
    ///
    /// Whatever is damaged is left out and plays as a gap. [`damage`](Self::damage) lists it afterwards.
    ///
    /// # Errors
    /// [`Error::Io`]. [`Error::Limit`] if the file would not open under the limits that this replay has.
    /// [`Error::Usage`] for a compression whose feature is off, or a filter that names something the replay lacks.
    pub fn write<W: Write>(&self, writer: W, options: &WriteOptions) -> Result<W> {
        self.write_with_report(writer, options).map(|(writer, _)| writer)
    }

    /// Like [`write`](Self::write), but also reports what anonymising or filtering changed, and what it could not.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn write_with_report<W: Write>(&self, writer: W, options: &WriteOptions) -> Result<(W, WriteReport)> {
        match &options.filter.chapter {
            Some(name) => self.chapter(name)?.write_span(writer, options),
            None => self.write_span(writer, options),
        }
    }

    fn write_span<W: Write>(&self, writer: W, options: &WriteOptions) -> Result<(W, WriteReport)> {
        let superseded = self.contents.superseded_labels(&self.notes)?;
        let selection = options.filter.is_set().then(|| Selection::survey(self, &options.filter)).transpose()?;
        let mut notes = match &selection {
            Some(selection) => selection.notes(self),
            None => self.notes_to_write(&superseded)?,
        };

        // A filtered clip hides everyone whom it leaves out, since its text may name them.
        let mut targets = options.targets.clone();
        targets.spared = selection.is_some().then(|| notes.clone());
        let hides_anyone = options.is_anonymising() || selection.is_some();
        let mut anonymiser = hides_anyone.then(|| Anonymiser::new(self.schema(), &self.notes, &superseded, &targets));
        if let Some(anonymiser) = &mut anonymiser {
            notes = anonymiser.notes(&notes);
        }

        let mut plan = match &selection {
            Some(selection) => selection.plan(self),
            None => Plan::copy_of(self),
        };
        notes.impersonal = Arc::new(plan.impersonal_fields());
        let mut warnings = Vec::new();
        if options.rebases {
            notes = plan.rebase(&notes, -self.start().0, &mut warnings)?;
        }

        let mut sink = plan.start(writer, &notes, options)?;
        self.copy_attachments(&mut sink, options, anonymiser.as_mut())?;
        if !hides_anyone {
            self.copy_unknown_records(&mut sink)?;
        }
        let mut editor = ClipEditor { replay: self, selection, anonymiser, sorter: Sorter::default() };
        let writer = plan.finish(sink, options, &mut editor)?;

        let mut report = editor.anonymiser.map(Anonymiser::into_report).unwrap_or_default();
        report.warnings.extend(warnings);
        if hides_anyone {
            report.warnings.extend(self.left_out_for_privacy(options)?);
        }
        Ok((writer, report))
    }

    /// Returns every name that an account has had in this recording. Anonymising the account replaces these.
    ///
    /// # Errors
    /// [`Error::Io`] or [`Error::Limit`].
    pub fn names_of(&self, account: &str) -> Result<Vec<String>> {
        let superseded = self.contents.superseded_labels(&self.notes)?;
        Ok(anonymise::names_of(&self.notes, &superseded, account))
    }

    fn wanted_attachments<'a>(&'a self, options: &'a WriteOptions) -> Result<impl Iterator<Item = &'a str>> {
        let asked_for = &options.filter.attachments;
        if let Some(name) = asked_for.iter().find(|&name| !self.attachments().any(|other| other == name)) {
            return Err(Error::Usage(unknown("attachment", name, self.attachments())));
        }
        let is_in = |list: &[String], name: &str| list.iter().any(|other| other == name);
        let passes_filter = move |name: &&str| !options.filter.is_set() || is_in(asked_for, name);
        Ok(self.attachments().filter(passes_filter).filter(move |name| !is_in(&options.left_out, name)))
    }

    /// Returns an attachment's bytes, unless they are lost.
    fn intact_attachment(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match self.attachment(name) {
            Err(Error::Damaged(_)) => Ok(None),
            outcome => outcome,
        }
    }

    fn copy_attachments(
        &self,
        sink: &mut FileSink<impl Write>,
        options: &WriteOptions,
        mut anonymiser: Option<&mut Anonymiser<'_>>,
    ) -> Result<()> {
        for name in self.wanted_attachments(options)? {
            if options.is_anonymising() && !LEVELS.contains(&name) {
                continue;
            }
            let mut bytes = self.intact_attachment(name)?;
            if let Some(anonymiser) = &mut anonymiser {
                bytes = bytes.and_then(|bytes| anonymiser.attachment(name, bytes));
            }
            let Some(bytes) = bytes else { continue };
            sink.attachment(name, &bytes)?;
            sink.flush_blocking()?;
        }
        Ok(())
    }

    fn copy_unknown_records(&self, sink: &mut FileSink<impl Write>) -> Result<()> {
        let Some(stored) = &self.contents.stored else { return Ok(()) };
        for entry in &self.contents.unknown_records {
            match stored.fetch_entry(entry)? {
                Fetched::Intact(record) => sink.unknown(record.kind, &record.head, &record.body)?,
                Fetched::Lost(cause) => {
                    self.contents.report(Damage::other(format!("a record is lost: {cause}")));
                }
            }
            sink.flush_blocking()?;
        }
        Ok(())
    }

    /// Returns a warning for each attachment that anonymising drops, and for each unknown kind of record.
    fn left_out_for_privacy(&self, options: &WriteOptions) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for name in
            self.wanted_attachments(options)?.filter(|&name| options.is_anonymising() && !LEVELS.contains(&name))
        {
            warnings.push(format!("the attachment `{name}` was dropped, since it may show a name or a face"));
        }

        let is_in_file = |kind: &u8| self.contents.unknown_records.iter().any(|entry| entry.kind == *kind);
        for kind in (0..=u8::MAX).filter(is_in_file) {
            warnings.push(format!("a record of the unknown kind {kind} was dropped, since it may hold names"));
        }
        Ok(warnings)
    }
}
