//! Writing any replay out, cell for cell: clip, repack, repair and anonymise.

mod anonymise;
mod margins;
mod notes;
mod options;
mod source;
mod streams;

use std::io::Write;
use std::sync::Arc;

pub use anonymise::NameFilter;
pub use options::{WriteOptions, WriteReport};

use crate::file::{BlockPolicy, BlockWriter, FileSink, SchemaRecord};
use crate::replay::Fetched;
use crate::{Damage, Error, Replay, Result, time};
use anonymise::{Anonymiser, LEVEL};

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
    /// [`Error::Usage`] for a compression whose feature is off.
    pub fn write<W: Write>(&self, writer: W, options: &WriteOptions) -> Result<W> {
        self.write_with_report(writer, options).map(|(writer, _)| writer)
    }

    /// Like [`write`](Self::write), but also reports what anonymising changed and what it could not.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn write_with_report<W: Write>(&self, writer: W, options: &WriteOptions) -> Result<(W, WriteReport)> {
        let schema = &self.contents.schema;
        let limits = &self.contents.limits;
        let superseded = self.contents.superseded_labels(&self.notes)?;
        let targets = &options.targets;
        let is_anonymising = targets.everyone || !targets.accounts.is_empty();
        let mut anonymiser = is_anonymising.then(|| Anonymiser::new(schema, &self.notes, &superseded, targets));

        let mut notes = self.notes_to_write(&superseded)?;
        if let Some(anonymiser) = &mut anonymiser {
            notes = anonymiser.notes(&notes);
        }

        let schema_record = SchemaRecord { schema: Arc::clone(schema), span: self.span };
        let mut sink = FileSink::new(writer, &schema_record, options.compression, limits, u64::MAX)?;
        notes::write_notes(&mut sink, &notes)?;
        self.copy_attachments(&mut sink, &options.left_out, anonymiser.as_mut())?;
        if !is_anonymising {
            self.copy_unknown_records(&mut sink)?;
        }

        let codec = sink.use_threads(self.threads, options.codec);
        let policy = BlockPolicy::new(codec, time::micros(options.block_length), u64::MAX, limits);
        let mut blocks = BlockWriter::new(sink, schema, policy);
        streams::copy_streams(self, &mut blocks, anonymiser.as_mut())?;

        let mut report = anonymiser.map(Anonymiser::into_report).unwrap_or_default();
        if is_anonymising {
            report.warnings.extend(self.left_out_by_anonymising(&options.left_out));
        }
        let writer = blocks.sink.finish()?;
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

    fn wanted_attachments<'a>(&'a self, left_out: &'a [String]) -> impl Iterator<Item = &'a str> {
        self.attachments().filter(|name| !left_out.iter().any(|other| other == name))
    }

    fn copy_attachments(
        &self,
        sink: &mut FileSink<impl Write>,
        left_out: &[String],
        mut anonymiser: Option<&mut Anonymiser<'_>>,
    ) -> Result<()> {
        for name in self.wanted_attachments(left_out) {
            if anonymiser.is_some() && name != LEVEL {
                continue;
            }
            let mut bytes = match self.attachment(name) {
                Ok(Some(bytes)) => bytes,
                Ok(None) | Err(Error::Damaged(_)) => continue,
                Err(error) => return Err(error),
            };
            if let Some(anonymiser) = &mut anonymiser {
                bytes = anonymiser.level(bytes);
            }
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

    /// Returns a warning for each attachment and each unknown kind of record that anonymising drops.
    fn left_out_by_anonymising(&self, left_out: &[String]) -> Vec<String> {
        let mut warnings = Vec::new();
        for name in self.wanted_attachments(left_out).filter(|&name| name != LEVEL) {
            warnings.push(format!("the attachment `{name}` was dropped, since it may show a name or a face"));
        }

        let is_in_file = |kind: &u8| self.contents.unknown_records.iter().any(|entry| entry.kind == *kind);
        for kind in (0..=u8::MAX).filter(is_in_file) {
            warnings.push(format!("a record of the unknown kind {kind} was dropped, since it may hold names"));
        }
        warnings
    }
}
