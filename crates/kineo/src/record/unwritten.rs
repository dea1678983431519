//! The changes to the notes that the file does not have yet.

use std::collections::{BTreeMap, BTreeSet};

use crate::file::notes::{NoteBody, Part, write_earlier_labels, write_labels, write_metadata_changes};
use crate::metadata::Change;
use crate::notes::{EarlierLabel, Notes};

#[derive(Debug, Default)]
pub(super) struct Unwritten {
    /// Only the last value of a key matters. These are written after the other changes.
    values: BTreeMap<String, String>,
    /// Removals, and changes to the participants and the tags, whose order matters.
    other_changes: Vec<Change>,
    is_metadata_replaced: bool,
    relabelled: BTreeSet<u64>,
    ended: Vec<(u64, EarlierLabel)>,
}

impl Unwritten {
    pub(super) fn is_empty(&self) -> bool {
        self.values.is_empty()
            && self.other_changes.is_empty()
            && !self.is_metadata_replaced
            && self.relabelled.is_empty()
    }

    pub(super) fn change_metadata(&mut self, change: Change) {
        match change {
            Change::Set(key, value) => _ = self.values.insert(key, value),
            Change::Remove(key) => {
                self.values.remove(&key);
                self.other_changes.push(Change::Remove(key));
            }
            other => self.other_changes.push(other),
        }
    }

    pub(super) fn replace_metadata(&mut self) {
        self.is_metadata_replaced = true;
    }

    pub(super) fn change_label(&mut self, id: u64) {
        self.relabelled.insert(id);
    }

    pub(super) fn end_label(&mut self, id: u64, earlier: EarlierLabel) {
        self.ended.push((id, earlier));
    }

    /// The changes to one part, or `None` if it must be written whole. Labels that end at or before `ended_after` are
    /// left out.
    pub(super) fn write(&self, part: Part, notes: &Notes, ended_after: i64) -> Option<NoteBody> {
        match part {
            Part::Metadata if self.is_metadata_replaced => None,
            Part::Metadata => {
                let values = self.values.iter().map(|(key, value)| Change::Set(key.clone(), value.clone()));
                Some(write_metadata_changes(self.other_changes.iter().cloned().chain(values)))
            }
            Part::Labels => Some(write_labels(self.relabelled.iter().map(|&id| (id, notes.labels.get(&id))))),
            Part::EarlierLabels => {
                let ended = self.ended.iter().filter(|(_, earlier)| earlier.until > ended_after);
                Some(write_earlier_labels(ended.map(|(id, earlier)| (*id, earlier))))
            }
        }
    }
}
