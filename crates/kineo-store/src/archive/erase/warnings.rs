//! An erasure's warnings, each given once however many replays it concerns.

use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Warnings {
    /// The ids of the replays that each concerns.
    of_replays: BTreeMap<String, Vec<String>>,
    others: Vec<String>,
}

impl Warnings {
    pub(super) fn in_replay(&mut self, id: &str, warning: String) {
        self.of_replays.entry(warning).or_default().push(id.into());
    }

    pub(super) fn add(&mut self, warning: String) {
        self.others.push(warning);
    }

    pub(super) fn into_lines(self) -> Vec<String> {
        let line = |(warning, ids): (String, Vec<String>)| match ids.len() - 1 {
            0 => format!("replay {:?}: {warning}", ids[0]),
            more => format!("replay {:?} and {more} more: {warning}", ids[0]),
        };
        self.of_replays.into_iter().map(line).chain(self.others).collect()
    }
}
