//! Reading records from a file.

use std::collections::HashMap;
use std::sync::OnceLock;

use kineo_wire::{Entry, Listing, Place, Record, Source};

use crate::{Error, Limits, Result};

/// A record, or why it is lost.
pub(super) type Fetched = Result<Record, String>;

pub(crate) struct Stored {
    source: Box<dyn Source + Send + Sync>,
    limits: kineo_wire::Limits,
    /// Where each record really is, by kind and head. Found only if the index turns out to be wrong.
    found: OnceLock<HashMap<(u8, Vec<u8>), Place>>,
}

impl Stored {
    pub(super) fn new(source: impl Source + Send + Sync + 'static, limits: &Limits) -> Self {
        Stored { source: Box::new(source), limits: limits.of_file(), found: OnceLock::new() }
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

    /// The record with this kind and head, which should be at `place` and have at `most` so many bytes.
    pub(super) fn fetch(&self, kind: u8, head: &[u8], place: Place, most: u64) -> Result<Fetched> {
        let fetched = self.fetch_at(kind, head, place, most)?;
        if fetched.is_ok() {
            return Ok(fetched);
        }
        if self.found.get().is_none() {
            let entries = self.scan(0)?.entries;
            self.found
                .get_or_init(|| entries.into_iter().map(|entry| ((entry.kind, entry.head), entry.place)).collect());
        }
        match self.found.get().and_then(|found| found.get(&(kind, head.to_vec()))) {
            Some(&elsewhere) if elsewhere != place => self.fetch_at(kind, head, elsewhere, most),
            _ => Ok(fetched),
        }
    }

    fn fetch_at(&self, kind: u8, head: &[u8], place: Place, most: u64) -> Result<Fetched> {
        let mut limits = self.limits.clone();
        limits.record_bytes = limits.record_bytes.min(most);
        match kineo_wire::read(&*self.source, place, &limits) {
            Ok(record) if record.kind == kind && record.head == head => Ok(Ok(record)),
            Ok(_) => Ok(Err(format!("byte {}: the record is not the one that the index lists", place.offset))),
            Err(damaged @ kineo_wire::Error::Damaged { .. }) => Ok(Err(damaged.to_string())),
            Err(error) => Err(Error::from_wire(error)),
        }
    }
}

impl std::fmt::Debug for Stored {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Stored").finish_non_exhaustive()
    }
}
