//! Anonymising metadata, labels and chapters.

use std::borrow::Cow;
use std::sync::Arc;

use super::Anonymiser;
use crate::metadata::CUT_SHORT_SECONDS;
use crate::notes::{EarlierLabel, Labels, Notes};
use crate::{Label, Metadata};

/// Metadata about the match and not its people, even if a player is named after the map.
const IMPERSONAL_KEYS: [&str; 8] =
    ["game", "version", "map", "date", "score", "entity_names", "time_origin", CUT_SHORT_SECONDS];

impl Anonymiser<'_> {
    /// `notes` are the replay's, or those of them that a clip keeps.
    pub(in crate::rewrite) fn notes(&mut self, notes: &Notes) -> Notes {
        let mut labels = Labels::new();
        for (&id, label) in notes.labels.iter() {
            labels.insert(self.people.number(id), self.label(id, label));
        }
        let mut anonymised = Notes {
            labels: Arc::new(labels),
            earlier: Arc::default(),
            metadata: Arc::new(self.metadata(&notes.metadata)),
            ..notes.clone()
        };
        for chapter in Arc::make_mut(&mut anonymised.chapters).values_mut() {
            if let Cow::Owned(name) = self.people.filter.apply(&chapter.name) {
                chapter.name = name;
                self.findings.change("chapters");
            }
        }
        for (id, earlier) in notes.earlier_labels() {
            let label = self.label(id, &earlier.label);
            anonymised.add_earlier(self.people.number(id), EarlierLabel { until: earlier.until, label });
        }
        anonymised
    }

    fn label(&mut self, id: u64, label: &Label) -> Label {
        if let Some(pseudonym) = self.people.label(id, label) {
            self.findings.change("labels");
            return pseudonym.clone();
        }
        let without_names = self.people.filter.apply(&label.name);
        if label.account.is_none() && without_names != label.name {
            if self.people.are_left_out {
                self.findings.change("labels");
                return Label::new(&without_names, None);
            }
            self.findings.label_has_a_name(&label.name);
        }
        label.clone()
    }

    fn metadata(&mut self, old: &Metadata) -> Metadata {
        let mut new = Metadata::default();
        let mut collisions = 0_u64;
        for (key, value) in old.iter() {
            if IMPERSONAL_KEYS.contains(&key) {
                new.set(key, value);
                continue;
            }
            let filtered = self.people.filter.apply(key);
            let mut new_key = filtered.to_string();
            // Keys that differ only in the case of a name must not overwrite each other.
            while new_key != key && (old.get(&new_key).is_some() || new.get(&new_key).is_some()) {
                collisions += 1;
                new_key = format!("{filtered}_{collisions}");
            }
            let new_value = self.text(value);
            if new_key != key || new_value != value {
                self.findings.change_metadata(&new_key);
            }
            new.set(new_key, new_value);
        }
        for account in old.participants() {
            new.add_participant(self.people.account(account));
        }
        for tag in old.tags() {
            new.add_tag(self.people.filter.apply(tag));
        }
        if new.participants() != old.participants() {
            self.findings.change("participants");
        }
        if new.tags() != old.tags() {
            self.findings.change("tags");
        }
        new
    }
}
