//! One change to metadata.

use std::collections::HashMap;

use super::Metadata;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Change {
    Set(String, String),
    Remove(String),
    AddParticipant(String),
    RemoveParticipant(String),
    AddTag(String),
}

impl Metadata {
    pub(crate) fn is_changed_by(&mut self, change: &Change) -> bool {
        match change {
            Change::Set(key, value) => self.get(key) != Some(value),
            Change::Remove(key) => self.get(key).is_some(),
            Change::AddParticipant(account) => !self.participants.contains(account),
            Change::RemoveParticipant(account) => self.participants.contains(account),
            Change::AddTag(tag) => !self.tags.contains(tag),
        }
    }

    /// Makes a change without noting it in the journal.
    pub(crate) fn apply(&mut self, change: Change) {
        match change {
            Change::Set(key, value) => _ = self.values.insert(key, value),
            Change::Remove(key) => _ = self.values.remove(&key),
            Change::AddParticipant(account) => self.participants.add(account),
            Change::RemoveParticipant(account) => self.participants.remove_if(|other| other == account),
            Change::AddTag(tag) => self.tags.add(tag),
        }
    }

    /// Does as [`apply`](Self::apply) for each, but passes over the participants once however many are removed.
    pub(crate) fn apply_all(&mut self, changes: Vec<Change>) {
        let mut last_removal = HashMap::new();
        for (position, change) in changes.iter().enumerate() {
            if let Change::RemoveParticipant(account) = change {
                last_removal.insert(account.clone(), position);
            }
        }
        if !last_removal.is_empty() {
            self.participants.remove_if(|account| last_removal.contains_key(account));
        }
        for (position, change) in changes.into_iter().enumerate() {
            match &change {
                Change::RemoveParticipant(_) => {}
                Change::AddParticipant(account) if last_removal.get(account) > Some(&position) => {}
                _ => self.apply(change),
            }
        }
    }

    /// Takes back a change that was made here and not in `original`.
    pub(crate) fn undo(&mut self, change: &Change, original: &mut Metadata) {
        match change {
            Change::Set(key, _) => match original.get(key) {
                Some(value) => self.apply(Change::Set(key.clone(), value.into())),
                None => self.apply(Change::Remove(key.clone())),
            },
            Change::AddParticipant(account) if !original.participants.contains(account) => {
                self.participants.remove_if(|other| other == account);
            }
            Change::AddTag(tag) if !original.tags.contains(tag) => self.tags.remove_if(|other| other == tag),
            _ => {}
        }
    }

    /// The changes that make this of `old`, if its lists have only grown.
    pub(crate) fn changes_from(&self, old: &Metadata) -> Option<Vec<Change>> {
        let participants = self.participants().strip_prefix(old.participants())?;
        let tags = self.tags().strip_prefix(old.tags())?;
        let removed = old.iter().filter(|(key, _)| self.get(key).is_none());
        let set = self.iter().filter(|&(key, value)| old.get(key) != Some(value));

        let mut changes: Vec<_> = removed.map(|(key, _)| Change::Remove(key.into())).collect();
        changes.extend(set.map(|(key, value)| Change::Set(key.into(), value.into())));
        changes.extend(participants.iter().cloned().map(Change::AddParticipant));
        changes.extend(tags.iter().cloned().map(Change::AddTag));
        Some(changes)
    }
}
