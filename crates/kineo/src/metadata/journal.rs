//! How a recorder learns what a game did to its metadata, without comparing all of it at each tick.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Change, Metadata};

/// Names one run of a journal. A game may swap its metadata for another, which then has no ticket or a different one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Ticket(usize);

/// It is no part of the metadata's value: a clone has none, and comparisons ignore it.
#[derive(Default)]
pub(super) struct Journal {
    ticket: Option<Ticket>,
    changes: Vec<Change>,
}

impl Journal {
    pub(super) fn note(&mut self, change: &Change) {
        if self.ticket.is_some() {
            self.changes.push(change.clone());
        }
    }
}

impl Metadata {
    /// Notes every change from here on.
    pub(crate) fn start_journal(&mut self) -> Ticket {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let ticket = Ticket(NEXT.fetch_add(1, Ordering::Relaxed));
        self.journal = Journal { ticket: Some(ticket), changes: Vec::new() };
        ticket
    }

    pub(crate) fn is_unchanged_since(&self, ticket: Ticket) -> bool {
        self.journal.ticket == Some(ticket) && self.journal.changes.is_empty()
    }

    /// Stops the journal. Returns the changes since `ticket`, unless this is not the metadata that it was for.
    pub(crate) fn end_journal(&mut self, ticket: Ticket) -> Option<Vec<Change>> {
        let journal = std::mem::take(&mut self.journal);
        (journal.ticket == Some(ticket)).then_some(journal.changes)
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
