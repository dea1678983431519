//! The lists by which a game with no catalogue finds replays. They are written before an entry, so they may name a
//! replay that is not there, and never miss one that is.

use std::collections::BTreeSet;

use super::Archive;
use super::commit::to_json;
use crate::{Condition, Entry, Result, keys};

/// The keys of the lists that an entry belongs in.
fn lists_of(entry: &Entry) -> BTreeSet<String> {
    let mut lists: BTreeSet<_> = entry.accounts().map(keys::rounds_of).collect();
    let accused = entry.report.iter().map(|report| &report.accused).filter(|accused| !accused.is_empty());
    lists.extend(accused.map(|accused| keys::reports_against(accused)));
    lists.extend(entry.is_open_report().then(|| keys::OPEN_REPORTS.into()));
    lists
}

impl Archive {
    pub(super) fn add_to_indexes(&self, entry: &Entry) -> Result<()> {
        lists_of(entry).iter().try_for_each(|list| self.set_listed(list, &entry.id, true))
    }

    /// Writes a list anew from the catalogue.
    pub(super) fn rebuild_index(&self, list: &str) -> Result<()> {
        let mut ids = Vec::new();
        let rows = self.catalogue().by_age()?;
        for (key, ..) in rows {
            let entry = self.catalogue().entry(&key)?;
            ids.extend(entry.filter(|entry| lists_of(entry).contains(list)).map(|entry| entry.id));
        }
        self.store.put(list, &to_json(&ids)?, &Condition::Always).map(drop)
    }

    pub(super) fn set_listed(&self, list: &str, id: &str, listed: bool) -> Result<()> {
        if !self.indexes {
            return Ok(());
        }
        self.update(list, |ids: &mut Vec<String>| {
            if !listed {
                ids.retain(|other| other != id);
            } else if !ids.iter().any(|other| other == id) {
                ids.push(id.into());
            }
            Ok(())
        })
    }
}
