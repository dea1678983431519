//! Facts about a whole replay: its keys, participants and tags.

mod change;
mod journal;
mod ordered_set;

use std::collections::BTreeMap;
use std::fmt;

pub(crate) use change::Change;
pub(crate) use journal::JournalId;

use journal::Journal;
use ordered_set::OrderedSet;

/// The key for how many seconds are missing from the start of a clip, because the rolling window was too short.
pub(crate) const CUT_SHORT_SECONDS: &str = "cut_short_seconds";

/// Facts about a whole replay. You can read them without decoding any of its frames or events.
///
/// You may use any keys. Kineo's own tools look for `game`, `version`, `map`, `date` (ISO 8601) and `score`.
///
/// ```
/// let mut metadata = kineo::Metadata::default();
/// metadata.set("map", "dust").set("score", 1250).add_participant("user-17").add_tag("ranked");
/// assert_eq!(metadata.score(), Some(1250.0));
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Metadata {
    values: BTreeMap<String, String>,
    participants: OrderedSet,
    tags: OrderedSet,
    journal: Journal,
}

impl Metadata {
    pub(crate) fn from_parts(values: BTreeMap<String, String>, participants: Vec<String>, tags: Vec<String>) -> Self {
        Metadata {
            values,
            participants: OrderedSet::new(participants),
            tags: OrderedSet::new(tags),
            journal: Journal::default(),
        }
    }

    /// Sets a key, replacing any value that it had.
    pub fn set(&mut self, key: impl Into<String>, value: impl ToString) -> &mut Self {
        self.change(Change::Set(key.into(), value.to_string()))
    }

    /// Removes a key.
    pub fn remove(&mut self, key: &str) -> &mut Self {
        self.change(Change::Remove(key.into()))
    }

    /// Returns the value of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    /// Returns every key with its value, sorted by key.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Returns the value of the key `score`, if it is a finite number.
    pub fn score(&self) -> Option<f64> {
        let score: f64 = self.get("score")?.parse().ok()?;
        score.is_finite().then_some(score)
    }

    /// Adds an account to the participants, unless it is already there.
    pub fn add_participant(&mut self, account: impl Into<String>) -> &mut Self {
        self.change(Change::AddParticipant(account.into()))
    }

    /// Removes an account from the participants.
    pub fn remove_participant(&mut self, account: &str) -> &mut Self {
        self.change(Change::RemoveParticipant(account.into()))
    }

    /// Returns the accounts that took part, in the order in which they were added.
    pub fn participants(&self) -> &[String] {
        self.participants.items()
    }

    /// Adds a tag, unless it is already there.
    pub fn add_tag(&mut self, tag: impl Into<String>) -> &mut Self {
        self.change(Change::AddTag(tag.into()))
    }

    /// Returns the tags, in the order in which they were added.
    pub fn tags(&self) -> &[String] {
        self.tags.items()
    }

    fn change(&mut self, change: Change) -> &mut Self {
        if self.is_changed_by(&change) {
            self.journal.record(&change);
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
