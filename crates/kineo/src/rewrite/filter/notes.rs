//! Chooses the labels, participants and chapters of a filtered clip.

use std::collections::HashSet;
use std::sync::Arc;

use super::Selection;
use crate::Replay;
use crate::notes::{NEVER_SHOWN, Notes};

impl Selection {
    /// Keeps only the labels that the kept entities have during the clip, and those labels' accounts.
    pub(in crate::rewrite) fn notes(&self, replay: &Replay) -> Notes {
        let all = &replay.notes;
        let shown = replay.bounds();
        let mut notes = Notes { labels: Arc::default(), earlier: Arc::default(), ..all.clone() };

        for &id in &self.entities {
            let mut since = NEVER_SHOWN;
            for earlier in all.earlier.get(&id).into_iter().flatten() {
                let ends_within = since.max(shown.from) < earlier.until && earlier.until <= shown.to;
                if ends_within {
                    notes.add_earlier(id, earlier.clone());
                }
                since = earlier.until;
            }
            if let Some(last) = all.label_at(id, shown.to) {
                Arc::make_mut(&mut notes.labels).insert(id, last.clone());
            }
        }

        let labels = notes.labels.values().chain(notes.earlier_labels().map(|(_, earlier)| &earlier.label));
        let accounts: HashSet<_> = labels.filter_map(|label| label.account.clone()).collect();
        for account in all.metadata.participants().iter().filter(|&account| !accounts.contains(account)) {
            Arc::make_mut(&mut notes.metadata).remove_participant(account);
        }

        Arc::make_mut(&mut notes.chapters).retain(|_, chapter| chapter.overlaps(replay.start().0, replay.end().0));
        notes
    }
}
