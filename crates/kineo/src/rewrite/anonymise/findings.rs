//! What anonymising changed, and what it had to leave.

use crate::notes::{FieldPlace, FieldSet};
use crate::{Schema, WriteReport};

/// A warning quotes no more examples than this.
const MOST_EXAMPLES: usize = 5;

#[derive(Default)]
struct Examples {
    quoted: Vec<String>,
    has_more: bool,
}

impl Examples {
    fn add(&mut self, example: &str) {
        if self.quoted.iter().any(|quoted| quoted == example) {
            return;
        }
        if self.quoted.len() < MOST_EXAMPLES {
            self.quoted.push(example.into());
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
    fields: FieldSet,
    other_changes: Vec<String>,
    metadata_keys: Examples,
    nameless_accounts: Examples,
    labels: Examples,
    kinds: Examples,
    keys: Examples,
    replaced_keys: Examples,
    paths: Examples,
    level_numbers: Examples,
    pub(super) level_has_pictures: bool,
    pub(super) level_is_no_gltf: bool,
}

impl Findings {
    pub(super) fn change_field(&mut self, place: FieldPlace) {
        self.fields.set(place, true);
    }

    /// Notes a change to one of the few parts that are not fields.
    pub(super) fn change(&mut self, what: &str) {
        if !self.other_changes.iter().any(|other| other == what) {
            self.other_changes.push(what.into());
        }
    }

    pub(super) fn change_metadata(&mut self, key: &str) {
        self.metadata_keys.add(key);
    }

    pub(super) fn nameless_accounts(&mut self, accounts: &[&str]) {
        for account in accounts {
            self.nameless_accounts.add(account);
        }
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

    pub(super) fn key_was_a_name(&mut self, key: &str) {
        self.replaced_keys.add(key);
    }

    pub(super) fn path_has_a_name(&mut self, path: &str) {
        self.paths.add(path);
    }

    pub(super) fn level_has_an_account(&mut self, number: &str) {
        self.level_numbers.add(number);
    }

    pub(super) fn into_report(self, schema: &Schema) -> WriteReport {
        let mut changed: Vec<_> = self.fields.places().map(|place| describe_field(schema, place)).collect();
        changed.extend(self.other_changes);
        changed.extend(self.metadata_keys.list().map(|keys| format!("metadata {keys}")));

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
            self.replaced_keys.list().map(|keys| {
                format!(
                    "the key {keys} in an `any` field is someone's name, so it is replaced; if it is a member or a \
                     variant of the game's type, the field needs `personal = false`"
                )
            }),
            self.paths.list().map(|paths| {
                format!("the field {paths} has a name in its path, which stays; record such a map as one `any` field")
            }),
            self.level_numbers
                .list()
                .map(|numbers| format!("the level's number {numbers} is also an account; it stays")),
            self.level_has_pictures
                .then(|| "`level.glb` has pictures, which stay; they may show a name or a face".into()),
            self.level_is_no_gltf.then(|| "`level.glb` was dropped, since it is not binary glTF 2".into()),
        ];
        WriteReport { changed, warnings: warnings.into_iter().flatten().collect(), new_ids: Vec::new() }
    }
}

fn describe_field(schema: &Schema, FieldPlace { set, field }: FieldPlace) -> String {
    match set.checked_sub(schema.tracks.len()) {
        None => format!("track `{}`, field `{}`", schema.tracks[set].name, schema.tracks[set].fields()[field].name),
        Some(kind) => {
            format!("event `{}`, field `{}`", schema.events[kind].name, schema.events[kind].fields()[field].name)
        }
    }
}
