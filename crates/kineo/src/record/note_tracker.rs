//! Holds a recorder's metadata, labels and chapters, and refuses any change that would exceed the limits.

mod chapters;

use std::collections::VecDeque;
use std::sync::Arc;

use super::unwritten::Unwritten;
use crate::bind::{TextSource, TextSources};
use crate::file::notes::{METADATA_FRAMING, Part, earlier_label_size, label_size, metadata_size, size_after};
use crate::limits::NoteSize;
use crate::metadata::{Change, JournalId};
use crate::notes::{EarlierLabel, FieldPlace, FieldSet, Notes};
use crate::schema::Fields;
use crate::{Config, Error, Label, Limits, Metadata, Result};

/// An upper bound on the size of each part of the notes, when that part is written whole.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct PartSizes {
    metadata: NoteSize,
    labels: NoteSize,
    earlier: NoteSize,
    chapters: NoteSize,
}

impl PartSizes {
    pub(super) fn of(&self, part: Part) -> NoteSize {
        match part {
            Part::Metadata => self.metadata,
            Part::Labels => self.labels,
            Part::EarlierLabels => self.earlier,
            Part::Chapters => self.chapters,
        }
    }

    fn check(&self, limits: &Limits, place: impl Fn() -> String) -> Result<()> {
        limits.check_notes(self.metadata + self.labels + self.earlier + self.chapters, &place)?;
        for part in Part::ALL {
            limits.check_body(self.of(part).bytes, &place)?;
        }
        Ok(())
    }
}

/// When one of an id's earlier labels ended.
#[derive(Debug, Clone, Copy)]
struct LabelEnd {
    until: i64,
    id: u64,
}

#[derive(Debug)]
pub(super) struct NoteTracker {
    limits: Limits,
    /// The metadata that the game edits. [`review_metadata`](Self::review_metadata) accepts or reverts each edit.
    pub(super) draft: Metadata,
    /// Identifies the journal that was last started on `draft`.
    journal_id: JournalId,
    /// The notes that are known to be within the limits.
    accepted: Notes,
    sizes: PartSizes,
    /// One item for each earlier label, oldest first.
    label_ends: VecDeque<LabelEnd>,
    /// How many chapters have been started.
    chapter_count: u64,
    pub(super) unwritten: Unwritten,
    /// The first refusal that has not been reported.
    refusal: Option<Error>,
}

impl NoteTracker {
    pub(super) fn new(config: &Config) -> Self {
        let mut draft = Metadata::default();
        let journal_id = draft.start_journal();
        let impersonal = Arc::new(FieldSet::declared_impersonal(&config.schema));
        NoteTracker {
            limits: config.limits.clone(),
            draft,
            journal_id,
            accepted: Notes { impersonal, ..Notes::default() },
            sizes: PartSizes { metadata: METADATA_FRAMING, ..PartSizes::default() },
            label_ends: VecDeque::new(),
            chapter_count: 0,
            unwritten: Unwritten::default(),
            refusal: None,
        }
    }

    pub(super) fn accepted(&self) -> &Notes {
        &self.accepted
    }

    pub(super) fn sizes(&self) -> &PartSizes {
        &self.sizes
    }

    /// Returns the notes as the game sees them now, including any edits that have not been reviewed.
    pub(super) fn snapshot(&self) -> Notes {
        let mut notes = self.accepted.clone();
        if !self.draft.is_unchanged_since(self.journal_id) {
            notes.metadata = Arc::new(self.draft.clone());
        }
        notes
    }

    /// Returns the first refusal since the last call as an error, if there was one.
    pub(super) fn report_refusal(&mut self) -> Result<()> {
        match self.refusal.take() {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    /// Adopts `sizes` if they are within the limits, and otherwise records a refusal. Returns whether they fit.
    fn try_resize(&mut self, sizes: PartSizes, place: impl Fn() -> String) -> bool {
        match sizes.check(&self.limits, place) {
            Ok(()) => {
                self.sizes = sizes;
                true
            }
            Err(error) => {
                self.refusal.get_or_insert(error);
                false
            }
        }
    }

    /// Accepts the game's edits to the metadata, and reverts those that do not fit.
    pub(super) fn review_metadata(&mut self) {
        if self.draft.is_unchanged_since(self.journal_id) {
            return;
        }

        // If the game has replaced the whole metadata, the journal is lost and the changes are found by comparison.
        let journal = self.draft.end_journal(self.journal_id);
        let changes = journal.or_else(|| self.draft.changes_from(&self.accepted.metadata));
        match changes {
            Some(changes) => self.review_changes(changes),
            None => self.review_replacement(),
        }
        self.journal_id = self.draft.start_journal();
    }

    fn review_changes(&mut self, changes: Vec<Change>) {
        let mut refused = Vec::new();
        for change in changes {
            // A change has no effect if it depends on one that was refused.
            if !self.accepted_metadata_mut().is_changed_by(&change) {
                continue;
            }

            let metadata = size_after(&self.accepted.metadata, self.sizes.metadata, &change);
            let fits = self.try_resize(PartSizes { metadata, ..self.sizes }, || "a change to the metadata".into());
            if fits {
                self.accept(change);
            } else {
                refused.push(change);
            }
        }

        for change in refused {
            self.draft.undo(&change, Arc::make_mut(&mut self.accepted.metadata));
        }
    }

    /// Accepts or reverts the draft as a whole.
    fn review_replacement(&mut self) {
        let metadata = metadata_size(&self.draft) + METADATA_FRAMING;
        let fits = self.try_resize(PartSizes { metadata, ..self.sizes }, || "the new metadata".into());
        if fits {
            self.accepted.metadata = Arc::new(self.draft.clone());
            self.unwritten.replace_metadata();
        } else {
            self.draft = Metadata::clone(&self.accepted.metadata);
        }
    }

    fn accepted_metadata_mut(&mut self) -> &mut Metadata {
        Arc::make_mut(&mut self.accepted.metadata)
    }

    fn accept(&mut self, change: Change) {
        self.unwritten.change_metadata(change.clone());
        self.accepted_metadata_mut().apply(change);
    }

    /// Sets or removes the label of `id` from the time `now`, and adds the label's account to the participants.
    ///
    /// If the two together would exceed the limits, neither happens.
    pub(super) fn relabel(&mut self, id: u64, label: Option<Label>, now: i64) {
        if self.accepted.labels.get(&id) == label.as_ref() {
            return;
        }
        self.review_metadata();

        let new_participant = self.new_participant(label.as_ref());
        let mut sizes = self.sizes_with_label(id, label.as_ref());
        if let Some(change) = &new_participant {
            sizes.metadata = size_after(&self.accepted.metadata, sizes.metadata, change);
        }
        let fits = self.try_resize(sizes, || format!("the label of entity {id}"));
        if !fits {
            return;
        }

        if let Some(change) = new_participant {
            self.draft.apply(change.clone());
            self.accept(change);
        }
        self.replace_label(id, label, now);
    }

    /// Returns the change that adds a label's account to the participants, if it has one that is not there yet.
    fn new_participant(&mut self, label: Option<&Label>) -> Option<Change> {
        let account = label?.account.clone()?;
        let change = Change::AddParticipant(account);
        self.draft.is_changed_by(&change).then_some(change)
    }

    /// Returns what the sizes would be if `id` had this label, and its current one became an earlier label.
    fn sizes_with_label(&self, id: u64, label: Option<&Label>) -> PartSizes {
        let mut sizes = self.sizes;
        if let Some(old) = self.accepted.labels.get(&id) {
            sizes.labels = sizes.labels - label_size(id, old);
            sizes.earlier = sizes.earlier + earlier_label_size(id, old);
        }
        if let Some(new) = label {
            sizes.labels = sizes.labels + label_size(id, new);
        }
        sizes
    }

    fn replace_label(&mut self, id: u64, label: Option<Label>, now: i64) {
        let labels = Arc::make_mut(&mut self.accepted.labels);
        let replaced = match label {
            Some(label) => labels.insert(id, label),
            None => labels.remove(&id),
        };
        self.unwritten.change_label(id);

        if let Some(label) = replaced {
            let earlier = EarlierLabel { until: now, label };
            self.unwritten.end_label(id, earlier.clone());
            self.accepted.add_earlier(id, earlier);
            self.label_ends.push_back(LabelEnd { until: now, id });
        }
    }

    /// Forgets the earlier labels and the chapters that are over at `time`, because nothing can show them any more.
    pub(super) fn forget_until(&mut self, time: i64) {
        self.forget_chapters_until(time);
        while let Some(&LabelEnd { until, id }) = self.label_ends.front()
            && until <= time
        {
            self.label_ends.pop_front();
            if let Some(earlier) = self.accepted.take_oldest_earlier(id) {
                self.sizes.earlier = self.sizes.earlier - earlier_label_size(id, &earlier.label);
            }
        }
    }

    /// Updates which of `fields` are impersonal. `set` numbers their track or kind of event, as in [`FieldPlace`].
    ///
    /// The config decides if it sets `personal`. Otherwise a field is impersonal if its text has come only from the
    /// names of an enum's variants.
    #[inline]
    pub(super) fn update_impersonal(&mut self, set: usize, fields: &Fields, sources: &mut TextSources) {
        let has_changed = sources.take_changed();
        if !has_changed {
            return;
        }

        for (field, declared) in fields.list.iter().enumerate() {
            let is_impersonal = match declared.personal {
                Some(personal) => !personal,
                None => sources.of(field) == TextSource::Variants,
            };
            let place = FieldPlace { set, field };
            if self.accepted.impersonal.contains(place) != is_impersonal {
                Arc::make_mut(&mut self.accepted.impersonal).set(place, is_impersonal);
            }
        }
    }
}
