//! A replay's *notes*: its metadata, labels and chapters, and the list of fields that hold no personal data.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use crate::time::{LATEST, shift};
use crate::{Metadata, Schema};

/// The display name of an entity, with the account of the person behind it if there is one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The entity's display name.
    pub name: String,
    /// The account of the person behind the entity.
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
    /// The label applies before this time.
    pub(crate) until: i64,
    pub(crate) label: Label,
}

/// Games often use a numeric account as an id. Smaller numbers are more likely to be health or ammunition.
pub(crate) const LEAST_NUMERIC_ACCOUNT: u64 = 10_000;

/// The `until` of a label that was replaced before the first tick.
pub(crate) const NEVER_SHOWN: i64 = -LATEST;

pub(crate) type Labels = BTreeMap<u64, Label>;
/// The earlier labels of each id, oldest first.
pub(crate) type EarlierLabels = BTreeMap<u64, VecDeque<EarlierLabel>>;

/// A named span of a recording.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct StoredChapter {
    pub(crate) name: String,
    pub(crate) start: i64,
    pub(crate) end: ChapterEnd,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ChapterEnd {
    /// It lasts as long as the recording.
    Open,
    /// This time belongs to the next chapter.
    Before(i64),
    /// This time is its last.
    At(i64),
}

impl StoredChapter {
    /// Returns the last time that belongs to it.
    pub(crate) fn last(&self) -> i64 {
        match self.end {
            ChapterEnd::Open => LATEST,
            ChapterEnd::Before(time) => time - 1,
            ChapterEnd::At(time) => time,
        }
    }

    pub(crate) fn overlaps(&self, from: i64, to: i64) -> bool {
        self.start.max(from) <= self.last().min(to)
    }

    pub(crate) fn shifted(&self, micros: i64) -> Self {
        let end = match self.end {
            ChapterEnd::Open => ChapterEnd::Open,
            ChapterEnd::Before(time) => ChapterEnd::Before(shift(time, micros)),
            ChapterEnd::At(time) => ChapterEnd::At(shift(time, micros)),
        };
        StoredChapter { name: self.name.clone(), start: shift(self.start, micros), end }
    }
}

/// By a number that counts them.
pub(crate) type Chapters = BTreeMap<u64, StoredChapter>;

/// A subset of a schema's fields.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct FieldSet(BTreeSet<u64>);

/// Identifies one field of a schema.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct FieldPlace {
    /// The index of the field's track or kind of event. The tracks are numbered first.
    pub(crate) set: usize,
    /// The field's index within that track or kind of event.
    pub(crate) field: usize,
}

impl FieldPlace {
    /// Packs `set` into the high half of a number and `field` into the low half, so that keys sort in schema order.
    fn key(self) -> u64 {
        (self.set as u64) << u32::BITS | self.field as u64
    }

    fn from_key(key: u64) -> Self {
        FieldPlace { set: (key >> u32::BITS) as usize, field: key as u32 as usize }
    }
}

impl FieldSet {
    /// Returns the fields that a config declares with `personal = false`.
    pub(crate) fn declared_impersonal(schema: &Schema) -> Self {
        let mut impersonal = FieldSet::default();
        for (set, fields) in schema.field_sets().enumerate() {
            for (field, declared) in fields.list.iter().enumerate() {
                let is_impersonal = declared.personal == Some(false);
                impersonal.set(FieldPlace { set, field }, is_impersonal);
            }
        }
        impersonal
    }

    pub(crate) fn contains(&self, place: FieldPlace) -> bool {
        self.0.contains(&place.key())
    }

    pub(crate) fn set(&mut self, place: FieldPlace, is_member: bool) {
        if is_member {
            self.0.insert(place.key());
        } else {
            self.0.remove(&place.key());
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the fields in schema order.
    pub(crate) fn places(&self) -> impl Iterator<Item = FieldPlace> {
        self.0.iter().map(|&key| FieldPlace::from_key(key))
    }
}

/// A recorder shares each part with the replays taken from it. A part is copied only when one of them changes it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Notes {
    pub(crate) metadata: Arc<Metadata>,
    /// Each id's last label, unless that was removed.
    pub(crate) labels: Arc<Labels>,
    pub(crate) earlier: Arc<EarlierLabels>,
    pub(crate) chapters: Arc<Chapters>,
    /// The fields that hold game state and name nobody. Anonymising leaves them unchanged.
    pub(crate) impersonal: Arc<FieldSet>,
}

impl Notes {
    /// Returns the label that `id` had at `time`.
    pub(crate) fn label_at(&self, id: u64, time: i64) -> Option<&Label> {
        if let Some(list) = self.earlier.get(&id) {
            let already_ended = list.partition_point(|earlier| earlier.until <= time);
            if let Some(earlier) = list.get(already_ended) {
                return Some(&earlier.label);
            }
        }
        self.labels.get(&id)
    }

    /// Returns every earlier label with its id, sorted by id and then oldest first.
    pub(crate) fn earlier_labels(&self) -> impl Iterator<Item = (u64, &EarlierLabel)> {
        self.earlier.iter().flat_map(|(&id, list)| list.iter().map(move |earlier| (id, earlier)))
    }

    /// Appends an earlier label. An id's labels must end in order, so `until` is raised to that of the previous one.
    pub(crate) fn add_earlier(&mut self, id: u64, mut earlier: EarlierLabel) {
        let list = Arc::make_mut(&mut self.earlier).entry(id).or_default();
        if let Some(last) = list.back() {
            earlier.until = earlier.until.max(last.until);
        }
        list.push_back(earlier);
    }

    /// Removes and returns the oldest earlier label of `id`.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_applies_up_to_but_not_at_its_end() {
        let mut notes = Notes::default();
        notes.add_earlier(7, EarlierLabel { until: 10, label: Label::new("Ada", None) });
        notes.add_earlier(7, EarlierLabel { until: 20, label: Label::new("Bo", None) });
        Arc::make_mut(&mut notes.labels).insert(7, Label::new("Cy", None));

        let names = [9, 10, 19, 20].map(|time| notes.label_at(7, time).unwrap().name.as_str());
        assert_eq!(names, ["Ada", "Bo", "Bo", "Cy"]);
    }
}
