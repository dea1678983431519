#![doc = include_str!("../README.md")]

mod error;

use std::path::Path;

use kineo::{Codec, Replay, WriteOptions};
use kineo_layout::entry::{self, Unusable};
use kineo_layout::folder::{Expected, Folder};
use kineo_layout::keys;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use error::Error;

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

const LEVELS: [&str; 2] = ["level.json", "level.glb"];
/// What moderators have decided about a best, which the next one takes over.
const INHERITED_MEMBERS: [&str; 2] = ["pinned", "report"];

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
    fn beats(self, score: f64, best: f64) -> bool {
        match self {
            Wins::Higher => score > best,
            Wins::Lower => score < best,
        }
    }
}

/// An account's best run on a board.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Best {
    /// As it was submitted.
    pub score: f64,
    /// The run.
    pub replay: Replay,
}

#[derive(Serialize, Deserialize)]
struct Board {
    name: String,
    wins: Wins,
}

/// What an entry's key held when it was read.
struct Stored {
    /// `null` if there is no entry.
    entry: Value,
    version: Option<String>,
}

impl Stored {
    fn score(&self) -> Option<f64> {
        self.entry["score"].as_f64().filter(|_| self.entry["best"].is_object())
    }

    fn body(&self) -> Option<&str> {
        self.entry["body"].as_str()
    }
}

/// Personal bests in a folder. A **board** is whatever is scored, such as a track or a level.
///
/// # Errors
/// Any call may give [`Error::Io`], [`Error::Damaged`] or [`Error::Newer`].
#[derive(Debug, Clone)]
pub struct Bests {
    folder: Folder,
    keeps_level: bool,
}

impl Bests {
    /// Opens a folder, and makes it if need be.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        Ok(Bests { folder: Folder::open(folder.as_ref()).map_err(Error::Io)?, keeps_level: false })
    }

    /// Sets whether a best keeps the level that is attached to it. By default it does not.
    #[must_use]
    pub fn with_level(self, keeps_level: bool) -> Self {
        Bests { keeps_level, ..self }
    }

    /// Keeps a run if it beats that account's best on the board, and returns whether it did. A tie does not. The run is
    /// encoded only if it is kept.
    ///
    /// # Errors
    /// [`Error::Usage`] if the score is not finite, or an earlier run made the other scores win on this board.
    pub fn submit(&self, board: &str, wins: Wins, account: &str, score: f64, run: &Replay) -> Result<bool> {
        keys::check_name("a board's name", board).map_err(Error::Usage)?;
        keys::check_name("an account", account).map_err(Error::Usage)?;
        if !score.is_finite() {
            return Err(Error::Usage(format!("{score} is no score")));
        }
        self.make_board(board, wins)?;

        let id = keys::best_id(board, account);
        let key = keys::entry(&id);
        // This repeats only if another process has just written the entry.
        loop {
            let old = self.read(&key)?;
            if old.score().is_some_and(|best| !wins.beats(score, best)) {
                return Ok(false);
            }
            let bytes = self.encode(run)?;
            let mut new = entry::describe(&id, &Replay::from_bytes(bytes.as_slice())?, &bytes);
            new["score"] = score.into();
            new["best"] = json!({ "board": board, "account": account, "wins": wins });
            include_participant(&mut new, account);
            if self.replace(&id, &old, new, &bytes)? {
                return Ok(true);
            }
        }
    }

    /// Returns an account's best on a board, if it has one.
    pub fn best(&self, board: &str, account: &str) -> Result<Option<Best>> {
        let key = keys::entry(&keys::best_id(board, account));
        let mut stored = self.read(&key)?;
        loop {
            let Some((score, body_key)) = stored.score().zip(stored.body()) else { return Ok(None) };
            if let Some(body) = self.folder.get(body_key).map_err(Error::Io)? {
                if stored.entry["crc"].as_f64() != Some(crc32fast::hash(&body.bytes).into()) {
                    return Err(Error::damaged(&key, "its replay does not match its checksum"));
                }
                return Ok(Some(Best { score, replay: Replay::from_bytes(body.bytes)? }));
            }

            // Another process may have just replaced it.
            let latest = self.read(&key)?;
            if latest.version == stored.version {
                return Err(Error::damaged(&key, "its replay is missing"));
            }
            stored = latest;
        }
    }

    fn read(&self, key: &str) -> Result<Stored> {
        let Some(found) = self.folder.get(key).map_err(Error::Io)? else {
            return Ok(Stored { entry: Value::Null, version: None });
        };
        let entry = entry::parse(key, &found.bytes).map_err(|unusable| match unusable {
            Unusable::Newer => Error::Newer(format!("the file {key:?} is from a later release; update Kineo")),
            Unusable::Malformed(cause) => Error::damaged(key, cause),
        })?;
        Ok(Stored { entry: entry.unwrap_or_default(), version: Some(found.version) })
    }

    fn make_board(&self, name: &str, wins: Wins) -> Result<()> {
        let key = keys::board(name);
        loop {
            if let Some(found) = self.folder.get(&key).map_err(Error::Io)? {
                let board: Board = serde_json::from_slice(&found.bytes).map_err(|error| Error::damaged(&key, error))?;
                if board.wins == wins {
                    return Ok(());
                }
                let which = if board.wins == Wins::Higher { "higher" } else { "lower" };
                return Err(Error::Usage(format!("on board {name:?} the {which} score wins, and that cannot change")));
            }
            let board = json!(Board { name: name.into(), wins }).to_string();
            self.folder.put(&key, board.as_bytes(), Expected::Version(None)).map_err(Error::Io)?;
        }
    }

    fn encode(&self, run: &Replay) -> Result<Vec<u8>> {
        let mut options = WriteOptions::default().codec(Codec::Balanced);
        for level in LEVELS.into_iter().filter(|_| !self.keeps_level) {
            options = options.without_attachment(level);
        }
        Ok(run.write(Vec::new(), &options)?)
    }

    /// Writes a body, and then its entry if the old one is unchanged. Returns whether it was.
    fn replace(&self, id: &str, old: &Stored, mut new: Value, bytes: &[u8]) -> Result<bool> {
        let body = keys::new_body(id).map_err(Error::Io)?;
        if !self.folder.put(&body, bytes, Expected::Version(None)).map_err(Error::Io)? {
            return Ok(false);
        }
        new["body"] = body.as_str().into();
        for member in INHERITED_MEMBERS.into_iter().filter(|&member| !old.entry[member].is_null()) {
            new[member] = old.entry[member].clone();
        }
        let unchanged = Expected::Version(old.version.as_deref());
        let is_written = self.folder.put(&keys::entry(id), new.to_string().as_bytes(), unchanged).map_err(Error::Io)?;

        // The outcome is settled, so a failure here only leaves a file for a sweep.
        let unused = if is_written { old.body() } else { Some(body.as_str()) };
        if let Some(unused) = unused {
            _ = self.folder.delete(&[(unused, Expected::Anything)]);
        }
        Ok(is_written)
    }
}

fn include_participant(entry: &mut Value, account: &str) {
    if let Some(participants) = entry["participants"].as_array_mut()
        && !participants.iter().any(|participant| participant["account"] == account)
    {
        participants.push(json!({ "account": account }));
    }
}
