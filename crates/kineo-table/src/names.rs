//! The names that a table gave a replay's entities in place of numbers.
//!
//! Such a name is the entity's first label, so that `--labels` can give it another and the table still comes back.

use std::collections::{BTreeMap, HashMap, HashSet};

use kineo::{Replay, Time};

/// The metadata that says that labels are the entities' names in a table.
pub(crate) const NAMED_BY_LABELS: (&str, &str) = ("entity_names", "labels");

/// The format ends a label at this time if it was never shown. It is before every sample.
const BEFORE_ALL: Time = Time::from_micros(1 - (1 << 52));

/// For each id, its names, each with the time when it starts. Only merging gives an id more than one.
#[derive(Debug, Default)]
pub(crate) struct Names(HashMap<u64, Vec<(Time, String)>>);

impl Names {
    /// The first label of an entity that has a number, among others that have names.
    pub(crate) const NUMBERED: &str = "";

    pub(crate) fn are_in(replay: &Replay) -> bool {
        replay.metadata().get(NAMED_BY_LABELS.0) == Some(NAMED_BY_LABELS.1)
    }

    pub(crate) fn of(replay: &Replay) -> Self {
        let mut names = Names::default();
        if !Names::are_in(replay) {
            return names;
        }

        let labelled = first_labels(replay);
        let mut distinct = DistinctNames::new(labelled.values().copied());
        for ((since, id), label) in labelled {
            names.0.entry(id).or_default().push((since, distinct.claim(id, label)));
        }
        names
    }

    pub(crate) fn get(&self, id: u64, time: Time) -> Option<&str> {
        let names = self.0.get(&id)?;
        let begun = names.partition_point(|(since, _)| *since <= time);
        let (_, name) = &names[begun.saturating_sub(1)];
        (name != Names::NUMBERED).then_some(name)
    }

    pub(crate) fn into_ids(self) -> HashMap<String, u64> {
        let mut ids = HashMap::new();
        for (id, names) in self.0 {
            ids.extend(names.into_iter().map(|(_, name)| (name, id)));
        }
        ids.remove(Names::NUMBERED);
        ids
    }
}

/// Returns the first label of each id, and the first after each time when it passed to someone else.
fn first_labels(replay: &Replay) -> BTreeMap<(Time, u64), &str> {
    let mut labels = BTreeMap::new();
    let mut last_changes = HashMap::new();
    for (id, label, until) in replay.earlier_labels() {
        let since = last_changes.entry(id).or_insert(BEFORE_ALL);
        labels.entry((*since, id)).or_insert(label.name.as_str());
        *since = until.max(*since);
    }
    for (id, label) in replay.labels() {
        let since = last_changes.get(&id).copied().unwrap_or(BEFORE_ALL);
        labels.entry((since, id)).or_insert(label.name.as_str());
    }
    labels
}

/// Tells apart the entities that have the same name, as two merged laps of one driver do.
struct DistinctNames<'a> {
    labels: HashSet<&'a str>,
    /// The last number that each label has had after it. The first entity has the label alone, which counts as 1.
    last_numbers: HashMap<&'a str, u64>,
    claimed: HashMap<(u64, &'a str), String>,
}

impl<'a> DistinctNames<'a> {
    fn new(labels: impl Iterator<Item = &'a str>) -> Self {
        DistinctNames { labels: labels.collect(), last_numbers: HashMap::new(), claimed: HashMap::new() }
    }

    /// Returns `Ada` for the first entity with that label, `Ada (2)` for the next, and so on.
    fn claim(&mut self, id: u64, label: &'a str) -> String {
        if let Some(name) = self.claimed.get(&(id, label)) {
            return name.clone();
        }
        let number = self.last_numbers.entry(label).or_default();
        let name = loop {
            *number += 1;
            if *number == 1 || label == Names::NUMBERED {
                break label.to_string();
            }
            let name = format!("{label} ({number})");
            if !self.labels.contains(name.as_str()) {
                break name;
            }
        };
        self.claimed.insert((id, label), name.clone());
        name
    }
}
