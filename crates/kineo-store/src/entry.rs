//! What a store says about each replay, beside its body.

use std::time::SystemTime;

use kineo::Replay;
use kineo_layout::entry::{self, Unusable};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Error, Result, time};

/// What a later release has added to an object, which a change must not lose.
pub(crate) type More = Map<String, Value>;

/// A stored replay, described. It serialises to the JSON that the store holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    v: u32,
    /// What to ask for it by.
    pub id: String,
    pub(crate) body: String,
    pub(crate) crc: u32,
    /// In bytes.
    pub size: u64,
    /// When it was put in the store. Retention counts from here.
    #[serde(with = "time")]
    pub stored: SystemTime,
    /// The `date` in its metadata, or else when it was stored.
    #[serde(with = "time")]
    pub date: SystemTime,
    /// How long it plays for.
    pub seconds: f64,
    /// From its metadata.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// From its metadata.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    /// As submitted to a board, or else from its metadata.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The accounts in its metadata and labels.
    #[serde(default)]
    pub participants: Vec<Participant>,
    /// From its metadata.
    #[serde(default)]
    pub tags: Vec<String>,
    /// Whether retention must keep it.
    #[serde(default)]
    pub pinned: bool,
    /// If it is the clip of a report.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub report: Option<Report>,
    /// If it is a player's best on a board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best: Option<Best>,
    #[serde(flatten)]
    more: More,
}

/// Someone who is in a replay.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Participant {
    /// As the game gave it.
    pub account: String,
    /// The label of their entity, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(flatten)]
    more: More,
}

/// One player's complaint about another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// An account; empty once that has been erased.
    pub reporter: String,
    /// Likewise.
    pub accused: String,
    /// In the reporter's words.
    pub reason: String,
    /// What has come of it.
    pub status: Status,
    /// The account that last set the status.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moderator: Option<String>,
    /// In the moderator's words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// Its verdicts, oldest first, ending with the last that a release which keeps them has recorded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub history: Vec<Verdict>,
    #[serde(flatten)]
    pub(crate) more: More,
}

/// What a moderator made of a report.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// What they decided. [`Status::Open`] opened the report again.
    pub status: Status,
    /// Their account, if it was given and has not been erased.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moderator: Option<String>,
    /// In their words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// When, unless it was recorded by a release that kept no history.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "time::optional")]
    pub time: Option<SystemTime>,
    #[serde(flatten)]
    more: More,
}

impl Report {
    /// Records a verdict, unless it only repeats the present one.
    pub(crate) fn settle(&mut self, status: Status, moderator: Option<&str>, note: &str) {
        // The present verdict may be from a release that kept no history.
        self.add_present_verdict(None);
        self.status = status;
        self.moderator = moderator.map(String::from);
        self.note = note.into();
        self.add_present_verdict(Some(time::now()));
    }

    fn add_present_verdict(&mut self, time: Option<SystemTime>) {
        let unsettled = (Status::Open, &None, "");
        let last = self.history.last().map_or(unsettled, |last| (last.status, &last.moderator, &last.note));
        if last != (self.status, &self.moderator, &self.note) {
            let (moderator, note) = (self.moderator.clone(), self.note.clone());
            self.history.push(Verdict { status: self.status, moderator, note, time, more: More::new() });
        }
    }
}

/// What has come of a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Nothing yet. Retention keeps it.
    Open,
    /// A moderator agreed.
    Upheld,
    /// A moderator did not.
    Dismissed,
}

impl std::fmt::Display for Status {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// A place on a leaderboard. The score is the entry's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Best {
    /// The board's name.
    pub board: String,
    /// Whose best it is.
    pub account: String,
    /// Which way the board ranks.
    pub wins: Wins,
    #[serde(flatten)]
    pub(crate) more: More,
}

/// Which of two scores is the better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wins {
    /// As with points.
    Higher,
    /// As with lap times.
    Lower,
}

impl Wins {
    /// A number that is the less, the better the score.
    pub(crate) fn rank(self, score: f64) -> f64 {
        if self == Wins::Higher { -score } else { score }
    }
}

impl Entry {
    /// Describes a replay that has no body in a store yet.
    pub(crate) fn new(id: &str, replay: &Replay, bytes: &[u8]) -> Result<Self> {
        Entry::deserialize(entry::describe(id, replay, bytes)).map_err(|error| Error::Usage(error.to_string()))
    }

    /// Reads the value of `key`, which is `None` for a tombstone.
    pub(crate) fn parse(key: &str, bytes: &[u8]) -> Result<Option<Self>> {
        let malformed = |cause: String| Error::mendable(key, format_args!("not a replay's entry: {cause}"));
        let json = entry::parse(key, bytes).map_err(|unusable| match unusable {
            Unusable::Newer => Error::Newer { key: key.into() },
            Unusable::Malformed(cause) => malformed(cause),
        })?;
        json.map(Entry::deserialize).transpose().map_err(|error| malformed(error.to_string()))
    }

    /// Whether the account is among the participants.
    pub fn has_participant(&self, account: &str) -> bool {
        self.participants.iter().any(|participant| participant.account == account)
    }

    /// Takes over what was decided about the replay that this one replaces.
    pub(crate) fn inheriting(self, old: &Entry) -> Self {
        Entry { pinned: old.pinned, report: old.report.clone(), ..self }
    }

    /// Makes sure that the account is among the participants.
    pub(crate) fn include(&mut self, account: &str) {
        if !self.has_participant(account) {
            self.participants.push(Participant { account: account.into(), name: None, more: More::new() });
        }
    }

    /// Every account that it names, in any role.
    pub(crate) fn accounts(&self) -> impl Iterator<Item = &str> {
        let history = self.report.iter().flat_map(|report| &report.history);
        self.present_accounts().chain(history.filter_map(|verdict| verdict.moderator.as_deref()))
    }

    /// The same, but for the moderators of earlier verdicts.
    pub(crate) fn present_accounts(&self) -> impl Iterator<Item = &str> {
        let report = self.report.iter().flat_map(|it| [&it.reporter, &it.accused].into_iter().chain(&it.moderator));
        let accounts = self.participants.iter().map(|participant| &participant.account).chain(report);
        accounts.map(String::as_str).filter(|account| !account.is_empty())
    }

    pub(crate) fn is_open_report(&self) -> bool {
        self.report.as_ref().is_some_and(|report| report.status == Status::Open)
    }

    pub(crate) fn is_kept(&self) -> bool {
        self.pinned || self.best.is_some() || self.is_open_report()
    }
}
