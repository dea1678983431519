//! A recorder's metadata and labels, kept within the limits.

use std::collections::VecDeque;
use std::sync::Arc;

use super::unwritten::Unwritten;
use crate::bind::{TextSource, TextSources};
use crate::file::notes::{METADATA_FRAMING, Part, earlier_label_size, label_size, metadata_size, size_after};
use crate::limits::NoteSize;
use crate::metadata::{Change, Ticket};
use crate::notes::{EarlierLabel, FieldPlace, FieldSet, Notes};
use crate::schema::Fields;
use crate::{Config, Error, Label, Limits, Metadata, Result};

/// The most that each part takes when it is written whole.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sizes {
    metadata: NoteSize,
    labels: NoteSize,
    earlier: NoteSize,
}

impl Sizes {
    pub(super) fn of(&self, part: Part) -> NoteSize {
        match part {
            Part::Metadata => self.metadata,
            Part::Labels => self.labels,
            Part::EarlierLabels => self.earlier,
        }
    }

    fn check(&self, limits: &Limits, place: impl Fn() -> String) -> Result<()> {
        limits.check_notes(self.metadata + self.labels + self.earlier, &place)?;
        Part::ALL.into_iter().try_for_each(|part| limits.check_body(self.of(part).bytes, &place))
    }
}

#[derive(Debug)]
pub(super) struct NoteKeeper {
    limits: Limits,
    /// The metadata that the game changes. [`settle`](Self::settle) accepts each change or takes it back.
    pub(super) draft: Metadata,
    ticket: Ticket,
    accepted: Notes,
    sizes: Sizes,
    /// When each earlier label ended, and its id, oldest first.
    endings: VecDeque<(i64, u64)>,
    pub(super) unwritten: Unwritten,
    /// The first refusal that has not been reported.
    refusal: Option<Error>,
}

impl NoteKeeper {
    pub(super) fn new(config: &Config) -> Self {
        let mut draft = Metadata::default();
        let ticket = draft.start_journal();
        let impersonal = Arc::new(FieldSet::declared_impersonal(&config.schema));
        NoteKeeper {
            limits: config.limits.clone(),
            draft,
            ticket,
            accepted: Notes { impersonal, ..Notes::default() },
            sizes: Sizes { metadata: METADATA_FRAMING, labels: NoteSize::default(), earlier: NoteSize::default() },
            endings: VecDeque::new(),
            unwritten: Unwritten::default(),
            refusal: None,
        }
    }

    pub(super) fn accepted(&self) -> &Notes {
        &self.accepted
    }

    pub(super) fn sizes(&self) -> &Sizes {
        &self.sizes
    }

    /// The notes as the game sees them now.
    pub(super) fn snapshot(&self) -> Notes {
        let mut notes = self.accepted.clone();
        if !self.draft.is_unchanged_since(self.ticket) {
            notes.metadata = Arc::new(self.draft.clone());
        }
        notes
    }

    pub(super) fn report_refusal(&mut self) -> Result<()> {
        self.refusal.take().map_or(Ok(()), Err)
    }

    /// Takes on these sizes if they are within the limits. Returns whether they are.
    fn resize(&mut self, sizes: Sizes, place: impl Fn() -> String) -> bool {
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

    /// Accepts what the game has done to the metadata, and takes back whatever does not fit.
    pub(super) fn settle(&mut self) {
        if self.draft.is_unchanged_since(self.ticket) {
            return;
        }
        let journal = self.draft.end_journal(self.ticket);
        match journal.or_else(|| self.draft.changes_from(&self.accepted.metadata)) {
            Some(changes) => self.settle_changes(changes),
            None => self.settle_replacement(),
        }
        self.ticket = self.draft.start_journal();
    }

    fn settle_changes(&mut self, changes: Vec<Change>) {
        let mut refused = Vec::new();
        for change in changes {
            // A change may rest on one that was refused.
            if !self.metadata_mut().is_changed_by(&change) {
                continue;
            }
            let metadata = size_after(&self.accepted.metadata, self.sizes.metadata, &change);
            if self.resize(Sizes { metadata, ..self.sizes }, || "a change to the metadata".into()) {
                self.accept(change);
            } else {
                refused.push(change);
            }
        }
        for change in refused {
            self.draft.undo(&change, Arc::make_mut(&mut self.accepted.metadata));
        }
    }

    fn settle_replacement(&mut self) {
        let metadata = metadata_size(&self.draft) + METADATA_FRAMING;
        if self.resize(Sizes { metadata, ..self.sizes }, || "the new metadata".into()) {
            self.accepted.metadata = Arc::new(self.draft.clone());
            self.unwritten.replace_metadata();
        } else {
            self.draft = Metadata::clone(&self.accepted.metadata);
        }
    }

    fn metadata_mut(&mut self) -> &mut Metadata {
        Arc::make_mut(&mut self.accepted.metadata)
    }

    fn accept(&mut self, change: Change) {
        self.unwritten.change_metadata(change.clone());
        self.metadata_mut().apply(change);
    }

    /// Gives an id another label, or none, from the time `now`. Its account joins the participants, or neither happens.
    pub(super) fn relabel(&mut self, id: u64, label: Option<Label>, now: i64) {
        if self.accepted.labels.get(&id) == label.as_ref() {
            return;
        }
        self.settle();
        let account = label.as_ref().and_then(|label| label.account.clone());
        let joining = account.map(Change::AddParticipant).filter(|change| self.draft.is_changed_by(change));

        let mut sizes = self.sizes;
        if let Some(old) = self.accepted.labels.get(&id) {
            sizes.labels = sizes.labels - label_size(id, old);
            sizes.earlier = sizes.earlier + earlier_label_size(id, old);
        }
        if let Some(new) = &label {
            sizes.labels = sizes.labels + label_size(id, new);
        }
        if let Some(change) = &joining {
            sizes.metadata = size_after(&self.accepted.metadata, sizes.metadata, change);
        }
        if !self.resize(sizes, || format!("the label of entity {id}")) {
            return;
        }

        if let Some(change) = joining {
            self.draft.apply(change.clone());
            self.accept(change);
        }
        self.replace_label(id, label, now);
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
            self.endings.push_back((now, id));
        }
    }

    /// Forgets the earlier labels that ended at or before `time`, which nothing can show any more.
    pub(super) fn forget_until(&mut self, time: i64) {
        while let Some(&(until, id)) = self.endings.front()
            && until <= time
        {
            self.endings.pop_front();
            if let Some(earlier) = self.accepted.take_oldest_earlier(id) {
                self.sizes.earlier = self.sizes.earlier - earlier_label_size(id, &earlier.label);
            }
        }
    }

    /// Takes note of which of `fields` have held nothing but an enum's variants. What the config says comes first.
    #[inline]
    pub(super) fn classify(&mut self, set: usize, fields: &Fields, sources: &mut TextSources) {
        if !sources.take_changed() {
            return;
        }
        for (field, declared) in fields.list.iter().enumerate() {
            let is_personal = declared.personal.unwrap_or(sources.of(field) != TextSource::Variants);
            let place = FieldPlace { set, field };
            if self.accepted.impersonal.contains(place) == is_personal {
                Arc::make_mut(&mut self.accepted.impersonal).set(place, !is_personal);
            }
        }
    }
}
