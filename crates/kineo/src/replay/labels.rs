//! Who or what each entity is, over time.

use std::sync::Arc;

use super::Replay;
use crate::notes::{EarlierLabel, NEVER_SHOWN};
use crate::{Label, Time};

impl Replay {
    /// Returns an entity's label, if the game gave it one. If it has had several, this is the last.
    pub fn label(&self, id: u64) -> Option<&Label> {
        self.notes.labels.get(&id)
    }

    /// Returns the label that an entity had at `time`. Its first label applies from the start.
    pub fn label_at(&self, id: u64, time: impl Into<Time>) -> Option<&Label> {
        self.notes.label_at(id, time.into().0)
    }

    /// Returns every entity's last label, ordered by id.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = (u64, &Label)> {
        self.notes.labels.iter().map(|(&id, label)| (id, label))
    }

    /// Returns the labels that were replaced or removed, each with the time when it ended. They are ordered by id, and
    /// then oldest first.
    ///
    /// A label that was never shown ends before the replay starts, or at the same time as the label before it.
    pub fn earlier_labels(&self) -> impl Iterator<Item = (u64, &Label, Time)> {
        self.notes.earlier_labels().map(|(id, earlier)| (id, &earlier.label, Time(earlier.until)))
    }

    /// Replaces an entity's last label before a [`write`](Self::write), and adds its account to the participants. The
    /// old label is no longer shown, but anonymising still knows it. This does not change the replay's own file or any
    /// clones.
    pub fn set_label(&mut self, id: u64, name: &str, account: Option<&str>) {
        if let Some(account) = account {
            self.metadata_mut().add_participant(account);
        }

        let label = Label::new(name, account);
        let replaced = Arc::make_mut(&mut self.notes.labels).insert(id, label.clone());
        let Some(old) = replaced else { return };

        let adds_nothing = old.name == name && (old.account.is_none() || old.account == label.account);
        if !adds_nothing {
            self.notes.add_earlier(id, EarlierLabel { until: NEVER_SHOWN, label: old });
        }
    }
}
