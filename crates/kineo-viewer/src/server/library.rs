//! The replays that a server can show, and the few that it keeps open.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use kineo::Replay;
use kineo_store::{Archive, Entry, Error};

use super::access::Visitor;
use super::refusal::Refusal;

const MOST_OPEN: usize = 128;
/// Some stores have to fetch a whole replay to open it.
const MOST_OPEN_BYTES: u64 = 256_000_000;
/// A remote store's budget is shared with the game, so a sync is followed by a pause this many times as long.
const PAUSE_FACTOR: u32 = 20;
const LONGEST_PAUSE: Duration = Duration::from_secs(300);
/// How long the store's word is taken without asking again.
const FRESH: Duration = Duration::from_secs(5);

/// What a server shows.
#[derive(Debug)]
pub enum Source {
    /// One replay, and what to call it.
    File(Replay, String),
    /// All that is in a store.
    Store(Box<Archive>),
}

#[derive(Clone)]
pub(super) struct Open {
    pub(super) entry: Option<Entry>,
    pub(super) replay: Replay,
    /// A file's name.
    pub(super) name: Option<String>,
    /// This changes if other data comes to stand under the same id.
    pub(super) edition: u64,
    checked: Instant,
}

pub(super) struct Library {
    pub(super) source: Source,
    /// The files that play beside the source's, with their names. The first has the id `1`.
    pub(super) rivals: Vec<(Replay, String)>,
    /// Of the files, in microseconds.
    pub(super) offsets: Vec<i64>,
    /// The edition of every file, since the next server on this port may have others.
    launch: u64,
    /// The most recently used is last.
    open: Mutex<VecDeque<(String, Open)>>,
    /// None while a sync is under way.
    next_sync: Mutex<Option<Instant>>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn pause_after_sync(took: Duration) -> Duration {
    (PAUSE_FACTOR * took).min(LONGEST_PAUSE)
}

/// Every instance of a service agrees on it. An erasure changes it, and a verdict does not.
fn edition_of(entry: &Entry) -> u64 {
    let checksum = serde_json::json!(entry)["crc"].as_u64().unwrap_or_default();
    checksum << u32::BITS ^ entry.size
}

impl Library {
    pub(super) fn new(source: Source) -> Self {
        Library {
            source,
            rivals: Vec::new(),
            offsets: Vec::new(),
            launch: RandomState::new().hash_one(()),
            open: Mutex::default(),
            next_sync: Mutex::new(Some(Instant::now())),
        }
    }

    pub(super) fn archive(&self) -> Result<&Archive, Refusal> {
        match &self.source {
            Source::Store(archive) => Ok(archive),
            Source::File(..) => Err(Refusal::not_found()),
        }
    }

    /// Returns whether the caller should sync, and then call [`sync`](Self::sync). Meanwhile other searches make do with
    /// the catalogue as it is.
    pub(super) fn claim_sync(&self) -> bool {
        lock(&self.next_sync).take_if(|next| Instant::now() >= *next).is_some()
    }

    pub(super) fn sync(&self) -> Result<(), Refusal> {
        let started = Instant::now();
        let synced = self.archive().and_then(|archive| Ok(archive.sync()?));
        *lock(&self.next_sync) = Some(Instant::now() + pause_after_sync(started.elapsed()).max(Duration::from_secs(1)));
        synced.map(drop)
    }

    pub(super) fn forget(&self, id: &str) {
        lock(&self.open).retain(|(other, _)| other != id);
    }

    /// A replay's entry as the store has it now, if the visitor may watch the replay.
    pub(super) fn entry(&self, id: &str, visitor: &Visitor) -> Result<Entry, Refusal> {
        // Nobody can tell whose a damaged entry is.
        let is_staff = visitor.may.watch_all && visitor.may.reports;
        match self.archive()?.entry(id) {
            Ok(entry) if visitor.may_watch(&entry) => Ok(entry),
            Ok(_) => Err(Refusal::not_found()),
            Err(Error::Damaged { .. } | Error::Newer { .. }) if !is_staff => Err(Refusal::not_found()),
            Err(error) => Err(error.into()),
        }
    }

    /// The one way to watch a replay, so that no route can forget to check who is asking.
    pub(super) fn watch(&self, id: &str, visitor: &Visitor) -> Result<Open, Refusal> {
        let allow = |allowed: bool| allowed.then_some(()).ok_or_else(Refusal::not_found);
        let known = lock(&self.open).iter().find(|(other, _)| other == id).map(|(_, open)| open.clone());
        let open = match (&self.source, known) {
            (_, Some(open)) if open.checked.elapsed() < FRESH => open,
            (Source::File(replay, name), known) => {
                let rivals =
                    (1_usize..).zip(&self.rivals).map(|(number, (replay, name))| (number.to_string(), replay, name));
                let mut files = [(String::new(), replay, name)].into_iter().chain(rivals);
                let (_, replay, name) = files.find(|(own, ..)| own == id).ok_or_else(Refusal::not_found)?;
                let mut replay = known.map_or_else(|| replay.clone(), |open| open.replay);
                replay.refresh()?;
                Open { entry: None, replay, name: Some(name.clone()), edition: self.launch, checked: Instant::now() }
            }
            (Source::Store(archive), known) => {
                let entry = self.entry(id, visitor)?;
                let (entry, replay) = match known.filter(|open| open.entry.as_ref() == Some(&entry)) {
                    Some(open) => (entry, open.replay),
                    None => archive.replay(id)?,
                };
                Open { edition: edition_of(&entry), entry: Some(entry), replay, name: None, checked: Instant::now() }
            }
        };
        let took_part = |me: &str| open.replay.metadata().participants().iter().any(|account| account == me);
        allow(
            open.entry.as_ref().map_or_else(|| visitor.may_watch_round(took_part), |entry| visitor.may_watch(entry)),
        )?;

        let mut list = lock(&self.open);
        list.retain(|(other, _)| other != id);
        list.push_back((id.into(), open.clone()));
        let bytes = |list: &VecDeque<(String, Open)>| {
            list.iter().flat_map(|(_, open)| &open.entry).fold(0, |total: u64, entry| total.saturating_add(entry.size))
        };
        while list.len() > MOST_OPEN || (list.len() > 1 && bytes(&list) > MOST_OPEN_BYTES) {
            list.pop_front();
        }
        Ok(open)
    }
}
