//! Who or what each entity is, over time.

use std::sync::Arc;

use super::Replay;
use crate::notes::{EarlierLabel, NEVER_SHOWN};
use crate::{Label, Time};

impl Replay {
    /// Who or what an entity is, if the game said. If it has had several labels, this is the last.
    pub fn label(&self, id: u64) -> Option<&Label> {
        self.notes.labels.get(&id)
    }

    /// The label that an entity had at `time`. Its first label holds from the start.
    pub fn label_at(&self, id: u64, time: impl Into<Time>) -> Option<&Label> {
        self.notes.label_at(id, time.into().0)
    }

    /// Every entity's last label, by id.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = (u64, &Label)> {
        self.notes.labels.iter().map(|(&id, label)| (id, label))
    }

    /// The labels that were replaced or removed, by id and then oldest first, each with the time when it ended. One
    /// that never showed ends before the start, or with the label before it.
    pub fn earlier_labels(&self) -> impl Iterator<Item = (u64, &Label, Time)> {
        self.notes.earlier_labels().map(|(id, earlier)| (id, &earlier.label, Time(earlier.until)))
    }

    /// Replaces an entity's last label before a [`write`](Self::write), and adds its account to the participants. The
    /// old label no longer shows, but anonymising still knows it. The file and any clones stay as they were.
    pub fn set_label(&mut self, id: u64, name: &str, account: Option<&str>) {
        if let Some(account) = account {
            self.metadata_mut().add_participant(account);
        }
        let label = Label::new(name, account);
        let is_covered = |old: &Label| old.name == name && (old.account.is_none() || old.account == label.account);
        let replaced = Arc::make_mut(&mut self.notes.labels).insert(id, label.clone());
        if let Some(old) = replaced.filter(|old| !is_covered(old)) {
            self.notes.add_earlier(id, EarlierLabel { until: NEVER_SHOWN, label: old });
        }
    }
}
