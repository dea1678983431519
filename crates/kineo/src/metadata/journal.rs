//! A log of changes, so that a recorder need not compare all of a game's metadata at each tick.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Change, Metadata};

/// Identifies one run of a journal. A game may replace its whole metadata with another, which then has a different id
/// or none.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct JournalId(usize);

/// The journal is not part of the metadata's value: a clone starts without one, and comparisons ignore it.
#[derive(Default)]
pub(super) struct Journal {
    /// `None` while the journal is stopped.
    id: Option<JournalId>,
    changes: Vec<Change>,
}

impl Journal {
    pub(super) fn record(&mut self, change: &Change) {
        if self.id.is_some() {
            self.changes.push(change.clone());
        }
    }
}

impl Metadata {
    /// Starts to record every change.
    pub(crate) fn start_journal(&mut self) -> JournalId {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        let id = JournalId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        self.journal = Journal { id: Some(id), changes: Vec::new() };
        id
    }

    /// Returns whether the journal `id` was started on this metadata, and is still empty.
    pub(crate) fn is_unchanged_since(&self, id: JournalId) -> bool {
        self.journal.id == Some(id) && self.journal.changes.is_empty()
    }

    /// Stops the journal and returns its changes. Returns `None` if the journal `id` was started on other metadata.
    pub(crate) fn end_journal(&mut self, id: JournalId) -> Option<Vec<Change>> {
        let journal = std::mem::take(&mut self.journal);
        (journal.id == Some(id)).then_some(journal.changes)
    }
}

impl Clone for Journal {
    fn clone(&self) -> Self {
        Journal::default()
    }
}

impl PartialEq for Journal {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Journal {}
