//! The changes to the notes that the file does not have yet.

use std::collections::{BTreeMap, BTreeSet};

use crate::file::notes::{NoteBody, Part, write_chapters, write_earlier_labels, write_labels, write_metadata_changes};
use crate::metadata::Change;
use crate::notes::{EarlierLabel, Notes};

#[derive(Debug, Default)]
pub(super) struct Unwritten {
    /// The keys that were set. Only the last value of each matters. They are written after `other_changes`.
    values: BTreeMap<String, String>,
    /// Removals, and changes to the participants and the tags, whose order matters.
    other_changes: Vec<Change>,
    is_metadata_replaced: bool,
    /// The ids whose labels were set or removed.
    relabelled: BTreeSet<u64>,
    ended: Vec<EndedLabel>,
    /// The numbers of the chapters that have started or ended.
    pub(super) chapters: BTreeSet<u64>,
}

#[derive(Debug)]
struct EndedLabel {
    id: u64,
    earlier: EarlierLabel,
}

impl Unwritten {
    pub(super) fn is_empty(&self) -> bool {
        self.values.is_empty()
            && self.other_changes.is_empty()
            && !self.is_metadata_replaced
            && self.relabelled.is_empty()
            && self.chapters.is_empty()
    }

    pub(super) fn change_metadata(&mut self, change: Change) {
        match change {
            Change::Set(key, value) => {
                self.values.insert(key, value);
            }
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
        self.ended.push(EndedLabel { id, earlier });
    }

    /// Encodes the changes to one part, or returns `None` if the part must be written whole.
    ///
    /// Labels that ended at or before `ended_after` are left out.
    pub(super) fn encode(&self, part: Part, notes: &Notes, ended_after: i64) -> Option<NoteBody> {
        match part {
            Part::Metadata if self.is_metadata_replaced => None,
            Part::Metadata => {
                let values = self.values.iter().map(|(key, value)| Change::Set(key.clone(), value.clone()));
                let changes = self.other_changes.iter().cloned().chain(values);
                Some(write_metadata_changes(changes))
            }
            Part::Labels => {
                let labels = self.relabelled.iter().map(|&id| (id, notes.labels.get(&id)));
                Some(write_labels(labels))
            }
            Part::EarlierLabels => {
                let in_this_file = self.ended.iter().filter(|ended| ended.earlier.until > ended_after);
                Some(write_earlier_labels(in_this_file.map(|ended| (ended.id, &ended.earlier))))
            }
            Part::Chapters => {
                let changed = self.chapters.iter().filter_map(|number| notes.chapters.get_key_value(number));
                Some(write_chapters(changed))
            }
        }
    }
}
