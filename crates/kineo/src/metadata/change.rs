//! Changes to metadata: applying them, undoing them, and finding them by comparison.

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
    /// Returns whether `change` would have any effect. This needs `&mut self` because a lookup may build an index.
    pub(crate) fn is_changed_by(&mut self, change: &Change) -> bool {
        match change {
            Change::Set(key, value) => self.get(key) != Some(value),
            Change::Remove(key) => self.get(key).is_some(),
            Change::AddParticipant(account) => !self.participants.contains(account),
            Change::RemoveParticipant(account) => self.participants.contains(account),
            Change::AddTag(tag) => !self.tags.contains(tag),
        }
    }

    /// Applies a change without recording it in the journal.
    pub(crate) fn apply(&mut self, change: Change) {
        match change {
            Change::Set(key, value) => {
                self.values.insert(key, value);
            }
            Change::Remove(key) => {
                self.values.remove(&key);
            }
            Change::AddParticipant(account) => self.participants.add(account),
            Change::RemoveParticipant(account) => self.participants.remove_if(|other| other == account),
            Change::AddTag(tag) => self.tags.add(tag),
        }
    }

    /// Has the same result as calling [`apply`](Self::apply) for each change, but scans the participants only once,
    /// however many are removed.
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
            let is_removed_later = |account| last_removal.get(account).is_some_and(|&removal| removal > position);
            let is_still_needed = match &change {
                Change::RemoveParticipant(_) => false,
                Change::AddParticipant(account) => !is_removed_later(account),
                Change::Set(..) | Change::Remove(_) | Change::AddTag(_) => true,
            };
            if is_still_needed {
                self.apply(change);
            }
        }
    }

    /// Reverts a change that was applied to `self` but not to `original`. Removals are not reverted.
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

    /// Returns the changes that turn `old` into `self`.
    ///
    /// Returns `None` if a participant or tag of `old` has been removed or reordered.
    pub(crate) fn changes_from(&self, old: &Metadata) -> Option<Vec<Change>> {
        let new_participants = self.participants().strip_prefix(old.participants())?;
        let new_tags = self.tags().strip_prefix(old.tags())?;

        let mut changes = Vec::new();
        for (key, _) in old.iter() {
            if self.get(key).is_none() {
                changes.push(Change::Remove(key.into()));
            }
        }
        for (key, value) in self.iter() {
            if old.get(key) != Some(value) {
                changes.push(Change::Set(key.into(), value.into()));
            }
        }
        changes.extend(new_participants.iter().cloned().map(Change::AddParticipant));
        changes.extend(new_tags.iter().cloned().map(Change::AddTag));
        Some(changes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_participant_who_leaves_and_returns_goes_to_the_end() {
        let mut metadata = Metadata::default();
        metadata.add_participant("ada").add_participant("bo");
        metadata.apply_all(vec![
            Change::AddParticipant("cy".into()),
            Change::RemoveParticipant("ada".into()),
            Change::AddParticipant("di".into()),
            Change::AddParticipant("ada".into()),
            Change::RemoveParticipant("cy".into()),
        ]);
        assert_eq!(metadata.participants(), ["bo", "di", "ada"]);
    }

    #[test]
    fn changes_are_found_only_while_the_lists_are_appended_to() {
        let mut old = Metadata::default();
        old.set("game", "arena").set("map", "dust").set("score", 1).add_participant("ada");
        let mut new = old.clone();
        new.set("score", 2).remove("map").add_tag("ranked").add_participant("bo");

        let expected = vec![
            Change::Remove("map".into()),
            Change::Set("score".into(), "2".into()),
            Change::AddParticipant("bo".into()),
            Change::AddTag("ranked".into()),
        ];
        assert_eq!(new.changes_from(&old), Some(expected));

        new.remove_participant("ada");
        assert_eq!(new.changes_from(&old), None);
    }
}
