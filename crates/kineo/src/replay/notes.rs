//! Reading the notes, and the other small records, from a file.

use std::collections::HashSet;
use std::sync::Arc;

use kineo_wire::Entry;
use kineo_wire::varint::Reader;

use super::{Contents, Fetched};
use crate::file::notes::{Part, label_size, read_impersonal, read_labels};
use crate::file::{kind, read_structure};
use crate::limits::NoteSize;
use crate::notes::Notes;
use crate::time::LONGEST_DURATION;
use crate::{Damage, Error, Label, Result, Schema};

/// A structure is written twice, in case one copy is damaged.
const STRUCTURE_COPIES: usize = 2;

impl Contents {
    /// Applies the last intact structure among `entries`. Without one, the fields stay flat.
    pub(super) fn read_structure(&mut self, entries: &[Entry]) -> Result<()> {
        const WHAT: &str = "the fields' structure";
        for entry in entries.iter().rev().filter(|entry| entry.kind == kind::STRUCTURE).take(STRUCTURE_COPIES) {
            let Some(body) = self.fetch_note(entry, WHAT, u64::MAX)? else { continue };
            // A player that follows a growing file holds on to its tracks.
            let is_growing = self.extent.is_some();
            let keeps_tracks = |schema: &Schema| !is_growing || schema.layers == self.schema.layers;
            match read_structure(&body, &self.flat_schema, &self.limits).filter(keeps_tracks) {
                Some(schema) => {
                    self.schema = Arc::new(schema);
                    break;
                }
                None => self.lose_note(WHAT, &format!("byte {}: it is malformed", entry.place.offset)),
            }
        }
        Ok(())
    }

    /// Each record of lateness allows more than those before it, so the last intact one counts.
    pub(super) fn read_lateness(&mut self, entries: &[Entry]) -> Result<()> {
        for entry in entries.iter().rev().filter(|entry| entry.kind == kind::LATENESS) {
            let body = self.fetch_note(entry, "late events", u64::MAX)?;
            if let Some(micros) = body.and_then(|body| Reader::new(&body).unsigned()) {
                self.lateness = micros.min(LONGEST_DURATION as u64) as i64;
                break;
            }
        }
        Ok(())
    }

    /// Brings `notes` up to date with `entries`, which are in the order of their serial numbers.
    pub(super) fn read_notes(&self, entries: &[Entry], notes: &mut Notes) -> Result<()> {
        let mut spent = NoteSize::default();
        for part in Part::ALL {
            self.read_part(part, entries, notes, &mut spent)?;
        }

        // Only the last list counts. An earlier one may list a field that has since held names.
        if let Some(entry) = entries.iter().rfind(|entry| entry.kind == kind::IMPERSONAL_FIELDS) {
            let body = self.fetch_note(entry, "impersonal fields", u64::MAX)?;
            let impersonal = body.and_then(|body| read_impersonal(&body, &self.schema));
            notes.impersonal = Arc::new(impersonal.unwrap_or_default());
        }
        Ok(())
    }

    /// Reads the last intact record of the whole part, and applies the changes that follow it.
    fn read_part(&self, part: Part, entries: &[Entry], notes: &mut Notes, spent: &mut NoteSize) -> Result<()> {
        let mut whole = None;
        let mut changes = Vec::new();
        for entry in entries.iter().rev() {
            if entry.kind == part.changes_kind() {
                if let Some(body) = self.read_counted(entry, part, spent)? {
                    changes.push(body);
                }
            } else if entry.kind == part.whole_kind() {
                whole = self.read_counted(entry, part, spent)?;
                if whole.is_some() {
                    break;
                }
            }
        }

        changes.reverse();
        part.read(whole.as_deref(), &changes, notes);
        Ok(())
    }

    /// Returns a record's body, unless it is lost. The body is counted against the limit before it is parsed.
    fn read_counted(&self, entry: &Entry, part: Part, spent: &mut NoteSize) -> Result<Option<Vec<u8>>> {
        let place = || format!("the {}", part.name());
        let left = self.limits.note_bytes - spent.cost();
        let fetched = self.fetch_note(entry, part.name(), left);
        // A record that is too large only for what is left breaks `note_bytes`, so the error must name that limit.
        if let Err(Error::Limit { name: "record_bytes", declared, .. }) = fetched
            && declared <= self.limits.record_bytes
        {
            self.limits.check_notes(*spent + NoteSize { bytes: declared, items: 0 }, place)?;
        }
        let Some(body) = fetched? else { return Ok(None) };

        let Some(items) = part.count(entry.kind, &body, self.limits.most_note_items()) else {
            self.lose_note(part.name(), &format!("byte {}: it is malformed", entry.place.offset));
            return Ok(None);
        };
        *spent = *spent + NoteSize { bytes: body.len() as u64, items };
        self.limits.check_notes(*spent, place)?;
        Ok(Some(body))
    }

    fn fetch_note(&self, entry: &Entry, what: &str, max_bytes: u64) -> Result<Option<Vec<u8>>> {
        let Some(stored) = &self.stored else { return Ok(None) };
        match stored.fetch(entry.kind, &entry.head, entry.place, max_bytes)? {
            Fetched::Intact(record) => Ok(Some(record.body)),
            Fetched::Lost(cause) => {
                self.lose_note(what, &cause);
                Ok(None)
            }
        }
    }

    fn lose_note(&self, what: &str, cause: &str) {
        self.report(Damage::other(format!("a record of {what} is lost: {cause}")));
    }

    /// Returns the labels that are in the file's records but not in `notes`. The first release did not list earlier
    /// labels, but its files still hold them in superseded records.
    pub(crate) fn superseded_labels(&self, notes: &Notes) -> Result<Vec<(u64, Label)>> {
        let mut superseded = Vec::new();
        if self.label_records.len() < 2 {
            return Ok(superseded);
        }

        let key = |id: u64, label: &Label| (id, label.name.clone(), label.account.clone());
        let mut known: HashSet<_> = notes.labels.iter().map(|(&id, label)| key(id, label)).collect();
        known.extend(notes.earlier_labels().map(|(id, earlier)| key(id, &earlier.label)));

        let mut size = NoteSize::default();
        for entry in &self.label_records {
            let body = self.fetch_note(entry, Part::Labels.name(), u64::MAX)?.unwrap_or_default();
            for (id, label) in read_labels(&body) {
                let Some(label) = label else { continue };
                let is_new = known.insert(key(id, &label));
                if !is_new {
                    continue;
                }
                size = size + label_size(id, &label);
                self.limits.check_notes(size, || "the labels that were replaced".into())?;
                superseded.push((id, label));
            }
        }
        Ok(superseded)
    }
}
