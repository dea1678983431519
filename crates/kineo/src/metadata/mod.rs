//! What a replay says about itself.

mod change;
mod journal;
mod list;

use std::collections::BTreeMap;
use std::fmt;

pub(crate) use change::Change;
pub(crate) use journal::Ticket;

use journal::Journal;
use list::List;

/// The key that says how many seconds a clip lacks at its start, because the rolling window did not reach so far.
pub(crate) const CUT_SHORT_SECONDS: &str = "cut_short_seconds";

/// Facts about a whole replay, readable without decoding any of it.
///
/// Keys are free. Kineo's own tools look for `game`, `version`, `map`, `date` (ISO 8601) and `score`.
///
/// ```
/// let mut metadata = kineo::Metadata::default();
/// metadata.set("map", "dust").set("score", 1250).add_participant("user-17").add_tag("ranked");
/// assert_eq!(metadata.score(), Some(1250.0));
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Metadata {
    values: BTreeMap<String, String>,
    participants: List,
    tags: List,
    journal: Journal,
}

impl Metadata {
    pub(crate) fn from_parts(values: BTreeMap<String, String>, participants: Vec<String>, tags: Vec<String>) -> Self {
        Metadata { values, participants: List::new(participants), tags: List::new(tags), journal: Journal::default() }
    }

    /// Sets a key, replacing any value that it had.
    pub fn set(&mut self, key: impl Into<String>, value: impl ToString) -> &mut Self {
        self.change(Change::Set(key.into(), value.to_string()))
    }

    /// Removes a key.
    pub fn remove(&mut self, key: &str) -> &mut Self {
        self.change(Change::Remove(key.into()))
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    /// Every key and its value, by key.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The key `score`, if it is a finite number.
    pub fn score(&self) -> Option<f64> {
        self.get("score")?.parse().ok().filter(|score: &f64| score.is_finite())
    }

    /// Adds an account to the participants, unless it is there.
    pub fn add_participant(&mut self, account: impl Into<String>) -> &mut Self {
        self.change(Change::AddParticipant(account.into()))
    }

    /// Takes an account out of the participants.
    pub fn remove_participant(&mut self, account: &str) -> &mut Self {
        self.change(Change::RemoveParticipant(account.into()))
    }

    /// The accounts that took part, in the order that they were added.
    pub fn participants(&self) -> &[String] {
        self.participants.items()
    }

    /// Adds a tag, unless it is there.
    pub fn add_tag(&mut self, tag: impl Into<String>) -> &mut Self {
        self.change(Change::AddTag(tag.into()))
    }

    /// The tags, in the order that they were added.
    pub fn tags(&self) -> &[String] {
        self.tags.items()
    }

    fn change(&mut self, change: Change) -> &mut Self {
        if self.is_changed_by(&change) {
            self.journal.note(&change);
            self.apply(change);
        }
        self
    }
}

impl fmt::Debug for Metadata {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Metadata")
            .field("values", &self.values)
            .field("participants", &self.participants())
            .field("tags", &self.tags())
            .finish()
    }
}
