//! The words under which an entry is indexed.

use std::collections::BTreeSet;

use crate::Entry;

/// Each value is the letter that the term starts with.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Term {
    Any = b'*',
    Accused = b'a',
    Board = b'b',
    /// An account in any role, for erasure.
    Named = b'e',
    Map = b'm',
    Player = b'n',
    Participant = b'p',
    IsReport = b'r',
    Status = b's',
    Tag = b't',
}

impl Term {
    pub(super) fn of(self, value: &str) -> String {
        let letter = char::from(self as u8);
        match self {
            Term::Map | Term::Player | Term::Tag => format!("{letter}{}", value.to_lowercase()),
            _ => format!("{letter}{value}"),
        }
    }
}

/// All but the board, which is indexed by rank.
pub(super) fn of(entry: &Entry) -> BTreeSet<String> {
    let mut terms = BTreeSet::from([Term::Any.of(""), Term::IsReport.of(&entry.report.is_some().to_string())]);
    terms.extend(entry.map.iter().map(|map| Term::Map.of(map)));
    terms.extend(entry.tags.iter().map(|tag| Term::Tag.of(tag)));
    for participant in &entry.participants {
        terms.insert(Term::Participant.of(&participant.account));
        terms.extend(participant.name.iter().chain([&participant.account]).map(|name| Term::Player.of(name)));
    }
    if let Some(report) = &entry.report {
        terms.extend([Term::Accused.of(&report.accused), Term::Status.of(&report.status.to_string())]);
        // Releases that share a catalogue must make the same terms of an entry, so its history has none.
        terms.extend(entry.present_accounts().map(|account| Term::Named.of(account)));
    }
    terms
}
