//! What a replay holds besides frames, events and attachments.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use crate::time::LATEST;
use crate::{Metadata, Schema};

/// Who or what an entity is.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// What to call it.
    pub name: String,
    /// The account of the person behind it.
    pub account: Option<String>,
}

impl Label {
    pub(crate) fn new(name: &str, account: Option<&str>) -> Self {
        Label { name: name.into(), account: account.map(String::from) }
    }
}

/// A label that an id no longer has.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct EarlierLabel {
    /// It holds for the times before this.
    pub(crate) until: i64,
    pub(crate) label: Label,
}

/// The end of a label that was replaced before any time had passed.
pub(crate) const NEVER_SHOWN: i64 = -LATEST;

pub(crate) type Labels = BTreeMap<u64, Label>;
/// Each id's, oldest first.
pub(crate) type EarlierLabels = BTreeMap<u64, VecDeque<EarlierLabel>>;

/// Some of the fields of a schema.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct FieldSet(BTreeSet<u64>);

/// A field of a schema. `set` counts the tracks, and then the kinds of event.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct FieldPlace {
    pub(crate) set: usize,
    pub(crate) field: usize,
}

impl FieldPlace {
    fn key(self) -> u64 {
        (self.set as u64) << u32::BITS | self.field as u64
    }
}

impl FieldSet {
    /// The fields that a config declares with `personal = false`.
    pub(crate) fn declared_impersonal(schema: &Schema) -> Self {
        let mut impersonal = FieldSet::default();
        for (set, fields) in schema.field_sets().enumerate() {
            for (field, declared) in fields.list.iter().enumerate() {
                impersonal.set(FieldPlace { set, field }, declared.personal == Some(false));
            }
        }
        impersonal
    }

    pub(crate) fn contains(&self, place: FieldPlace) -> bool {
        self.0.contains(&place.key())
    }

    pub(crate) fn set(&mut self, place: FieldPlace, is_member: bool) {
        match is_member {
            true => self.0.insert(place.key()),
            false => self.0.remove(&place.key()),
        };
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = FieldPlace> {
        self.0.iter().map(|&key| FieldPlace { set: (key >> u32::BITS) as usize, field: key as u32 as usize })
    }
}

/// Shared between a recorder and the replays taken from it, and copied only when one of them changes it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Notes {
    pub(crate) metadata: Arc<Metadata>,
    /// Each id's last label, unless that was removed.
    pub(crate) labels: Arc<Labels>,
    pub(crate) earlier: Arc<EarlierLabels>,
    /// The fields that are game state and name nobody, which anonymising leaves alone.
    pub(crate) impersonal: Arc<FieldSet>,
}

impl Notes {
    pub(crate) fn label_at(&self, id: u64, time: i64) -> Option<&Label> {
        let earlier = self.earlier.get(&id).and_then(|list| list.get(list.partition_point(|it| it.until <= time)));
        earlier.map(|earlier| &earlier.label).or_else(|| self.labels.get(&id))
    }

    /// By id, and then oldest first.
    pub(crate) fn earlier_labels(&self) -> impl Iterator<Item = (u64, &EarlierLabel)> {
        self.earlier.iter().flat_map(|(&id, list)| list.iter().map(move |earlier| (id, earlier)))
    }

    /// An id's labels end in order, so one that claims to end sooner than the last ends with it.
    pub(crate) fn add_earlier(&mut self, id: u64, mut earlier: EarlierLabel) {
        let list = Arc::make_mut(&mut self.earlier).entry(id).or_default();
        if let Some(last) = list.back() {
            earlier.until = earlier.until.max(last.until);
        }
        list.push_back(earlier);
    }

    pub(crate) fn take_oldest_earlier(&mut self, id: u64) -> Option<EarlierLabel> {
        let all = Arc::make_mut(&mut self.earlier);
        let list = all.get_mut(&id)?;
        let oldest = list.pop_front();
        if list.is_empty() {
            all.remove(&id);
        }
        oldest
    }
}
