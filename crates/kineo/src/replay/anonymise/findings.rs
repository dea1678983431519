//! What anonymising changed, and what it had to leave.

use std::collections::BTreeSet;

use crate::notes::FieldPlace;
use crate::{Schema, WriteReport};

/// A warning quotes no more examples than this.
const MOST_EXAMPLES: usize = 5;

#[derive(Default)]
struct Examples {
    quoted: BTreeSet<String>,
    has_more: bool,
}

impl Examples {
    fn add(&mut self, example: &str) {
        if self.quoted.contains(example) {
            return;
        }
        if self.quoted.len() < MOST_EXAMPLES {
            self.quoted.insert(example.into());
        } else {
            self.has_more = true;
        }
    }

    fn list(&self) -> Option<String> {
        let quoted: Vec<_> = self.quoted.iter().map(|example| format!("`{example}`")).collect();
        let more = if self.has_more { " and others" } else { "" };
        (!quoted.is_empty()).then(|| quoted.join(", ") + more)
    }
}

#[derive(Default)]
pub(super) struct Findings {
    fields: BTreeSet<(usize, usize)>,
    other_changes: BTreeSet<String>,
    nameless_accounts: Examples,
    labels: Examples,
    kinds: Examples,
    keys: Examples,
}

impl Findings {
    pub(super) fn change_field(&mut self, place: FieldPlace) {
        self.fields.insert((place.set, place.field));
    }

    pub(super) fn change(&mut self, what: &str) {
        if !self.other_changes.contains(what) {
            self.other_changes.insert(what.into());
        }
    }

    pub(super) fn nameless_accounts(&mut self, accounts: &[&str]) {
        accounts.iter().for_each(|account| self.nameless_accounts.add(account));
    }

    pub(super) fn label_has_a_name(&mut self, label: &str) {
        self.labels.add(label);
    }

    pub(super) fn kind_is_a_name(&mut self, kind: &str) {
        self.kinds.add(kind);
    }

    pub(super) fn key_has_a_name(&mut self, key: &str) {
        self.keys.add(key);
    }

    pub(super) fn into_report(self, schema: &Schema) -> WriteReport {
        let mut changed: Vec<_> = self.fields.iter().map(|&(set, field)| describe_field(schema, set, field)).collect();
        changed.extend(self.other_changes);
        let warnings = [
            self.nameless_accounts.list().map(|accounts| {
                format!(
                    "no label is linked to the account {accounts}, so its name is not known and may remain in labels \
                     and text; an account is the lasting id that a game gives with a label, beside the name"
                )
            }),
            self.labels
                .list()
                .map(|labels| format!("the label {labels} holds a name, but has no account, so it stays")),
            self.kinds.list().map(|kinds| {
                format!("the kind of event {kinds} is also someone's name; it stays, since the game may depend on it")
            }),
            self.keys
                .list()
                .map(|keys| format!("the JSON key {keys} holds a name; it stays, since only values change")),
        ];
        WriteReport { changed, warnings: warnings.into_iter().flatten().collect() }
    }
}

fn describe_field(schema: &Schema, set: usize, field: usize) -> String {
    match set.checked_sub(schema.tracks.len()) {
        None => format!("track `{}`, field `{}`", schema.tracks[set].name, schema.tracks[set].fields()[field].name),
        Some(kind) => {
            format!("event `{}`, field `{}`", schema.events[kind].name, schema.events[kind].fields()[field].name)
        }
    }
}
