//! Reading records from a file.

use std::collections::HashMap;
use std::sync::OnceLock;

use kineo_wire::{Entry, Listing, Place, Record, Source};

use crate::{Error, Limits, Result};

/// The outcome of reading a record. Damage is not an error, because the rest of the file can still be read.
pub(crate) enum Fetched<T = Record> {
    Intact(T),
    /// Holds the cause, for a message.
    Lost(String),
}

/// The file that a replay was opened from.
pub(crate) struct Stored {
    source: Box<dyn Source + Send + Sync>,
    limits: kineo_wire::Limits,
    /// Where each record really is, by kind and head. The file is scanned for this only if its index is wrong.
    scanned: OnceLock<HashMap<(u8, Vec<u8>), Place>>,
}

impl Stored {
    pub(super) fn new(source: impl Source + Send + Sync + 'static, limits: &Limits) -> Self {
        Stored { source: Box::new(source), limits: limits.for_container(), scanned: OnceLock::new() }
    }

    pub(super) fn list(&self) -> Result<Listing> {
        kineo_wire::list(&*self.source, &self.limits).map_err(Error::from_wire)
    }

    pub(super) fn scan(&self, from: u64) -> Result<Listing> {
        kineo_wire::scan(&*self.source, from, &self.limits).map_err(Error::from_wire)
    }

    pub(crate) fn fetch_entry(&self, entry: &Entry) -> Result<Fetched> {
        self.fetch(entry.kind, &entry.head, entry.place, u64::MAX)
    }

    /// Reads the record with this kind and head, which may have up to `max_bytes`. If it is not intact at `place`, this
    /// looks for it in the rest of the file.
    pub(super) fn fetch(&self, kind: u8, head: &[u8], place: Place, max_bytes: u64) -> Result<Fetched> {
        let fetched = self.fetch_at(kind, head, place, max_bytes)?;
        if let Fetched::Intact(_) = fetched {
            return Ok(fetched);
        }
        match self.find_by_scanning(kind, head)? {
            Some(elsewhere) if elsewhere != place => self.fetch_at(kind, head, elsewhere, max_bytes),
            _ => Ok(fetched),
        }
    }

    fn find_by_scanning(&self, kind: u8, head: &[u8]) -> Result<Option<Place>> {
        let places = match self.scanned.get() {
            Some(places) => places,
            None => {
                let entries = self.scan(0)?.entries;
                let places = entries.into_iter().map(|entry| ((entry.kind, entry.head), entry.place));
                self.scanned.get_or_init(|| places.collect())
            }
        };
        Ok(places.get(&(kind, head.to_vec())).copied())
    }

    fn fetch_at(&self, kind: u8, head: &[u8], place: Place, max_bytes: u64) -> Result<Fetched> {
        let mut limits = self.limits.clone();
        limits.record_bytes = limits.record_bytes.min(max_bytes);
        match kineo_wire::read(&*self.source, place, &limits) {
            Ok(record) if record.kind == kind && record.head == head => Ok(Fetched::Intact(record)),
            Ok(_) => {
                Ok(Fetched::Lost(format!("byte {}: the record is not the one that the index lists", place.offset)))
            }
            Err(damaged @ kineo_wire::Error::Damaged { .. }) => Ok(Fetched::Lost(damaged.to_string())),
            Err(error) => Err(Error::from_wire(error)),
        }
    }
}

impl std::fmt::Debug for Stored {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Stored").finish_non_exhaustive()
    }
}
