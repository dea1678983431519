//! Writes the notes to a file as they change. The bytes written grow linearly with the changes.
//!
//! The notes have four parts: the metadata, the labels, the earlier labels and the chapters. For each part, a reader
//! reads the last record that holds the part whole, and then the records of changes after it. All of those count against
//! `note_bytes`, so a part is written whole again before its changes would exceed the limit.

use std::io::Write;
use std::sync::Arc;

use super::note_tracker::NoteTracker;
use super::unwritten::Unwritten;
use crate::file::notes::{NoteBody, Part, write_impersonal};
use crate::file::{FileSink, kind};
use crate::limits::NoteSize;
use crate::notes::FieldSet;
use crate::{Limits, Result};

/// A part is written whole once its changes come to this many times its size, which bounds a reader's work.
const MOST_CHANGES_PER_WHOLE: u64 = 8;
/// Metadata is written whole if that costs at most this many extra bytes, because Kineo's first release does not read
/// records of changes.
const NEGLIGIBLE_BYTES: u64 = 32;

/// How much a reader would have to read for one part.
#[derive(Debug, Clone, Copy, Default)]
struct Written {
    whole: NoteSize,
    changes: NoteSize,
}

impl Written {
    fn total(self) -> NoteSize {
        self.whole + self.changes
    }
}

/// A record that is about to be written.
struct Update {
    part: Part,
    kind: u8,
    body: NoteBody,
    /// How much a reader would have to read for the part, once this record is written.
    after: Written,
}

#[derive(Debug)]
pub(super) struct NoteLog {
    /// Indexed by [`Part`].
    written: [Written; Part::ALL.len()],
    /// The file lacks changes that are no longer listed, so the notes must be written whole.
    is_behind: bool,
    /// Labels that ended at or before this time do not belong in this file.
    ended_after: i64,
    /// The impersonal fields that the file lists so far.
    impersonal: Arc<FieldSet>,
}

impl NoteLog {
    pub(super) fn for_first_file() -> Self {
        NoteLog { written: Default::default(), is_behind: false, ended_after: i64::MIN, impersonal: Arc::default() }
    }

    /// Creates the log of a file that takes over from another at the time `now`.
    pub(super) fn for_next_file(now: i64) -> Self {
        NoteLog { is_behind: true, ended_after: now, ..NoteLog::for_first_file() }
    }

    pub(super) fn ended_after(&self) -> i64 {
        self.ended_after
    }

    pub(super) fn has_changes(&self, notes: &NoteTracker) -> bool {
        self.is_behind || !notes.unwritten.is_empty()
    }

    /// Discards the list of unwritten changes. The next write makes up for that by writing the notes whole.
    pub(super) fn fall_behind(&mut self, notes: &mut NoteTracker) {
        notes.unwritten = Unwritten::default();
        self.is_behind = true;
    }

    /// Writes the unwritten changes, in at most one record for each part.
    pub(super) fn write_changes(&mut self, sink: &mut FileSink<impl Write>, notes: &mut NoteTracker) -> Result<()> {
        let unwritten = std::mem::take(&mut notes.unwritten);
        if self.is_behind {
            return self.write_whole(sink, notes);
        }

        let mut updates = self.plan_updates(&unwritten, notes, sink.limits());
        let fits = sink.limits().check_notes(self.total_after(&updates), String::new).is_ok();
        if !fits {
            updates = self.plan_compaction(&updates, notes);
        }
        self.write_updates(sink, updates)
    }

    /// Writes every part whole.
    pub(super) fn write_whole(&mut self, sink: &mut FileSink<impl Write>, notes: &NoteTracker) -> Result<()> {
        let updates = Part::ALL.into_iter().filter_map(|part| self.whole_update(part, notes)).collect();
        self.is_behind = false;
        self.write_updates(sink, updates)
    }

    /// Writes the list of impersonal fields if it has changed.
    ///
    /// Call this before pushing frames or events. Otherwise a crash could leave names in a field that the file lists
    /// as impersonal.
    #[inline]
    pub(super) fn write_impersonal(&mut self, sink: &mut FileSink<impl Write>, notes: &NoteTracker) -> Result<()> {
        let current = &notes.accepted().impersonal;
        if Arc::ptr_eq(&self.impersonal, current) {
            return Ok(());
        }
        if self.impersonal != *current {
            let body = write_impersonal(current, sink.schema());
            sink.push_note(kind::IMPERSONAL_FIELDS, &body)?;
        }
        self.impersonal = Arc::clone(current);
        Ok(())
    }

    fn written(&self, part: Part) -> Written {
        self.written[part as usize]
    }

    /// Chooses, for each part that has changed, between appending its changes and writing it whole.
    fn plan_updates(&self, unwritten: &Unwritten, notes: &NoteTracker, limits: &Limits) -> Vec<Update> {
        let mut updates = Vec::new();
        for part in Part::ALL {
            let update = match unwritten.encode(part, notes.accepted(), self.ended_after) {
                Some(changes) if changes.bytes.is_empty() => None,
                Some(changes) if self.is_worth_appending(part, &changes, notes, limits) => {
                    Some(self.changes_update(part, changes))
                }
                Some(_) | None => self.whole_update(part, notes),
            };
            updates.extend(update);
        }
        updates
    }

    /// Replaces a plan that would exceed `note_bytes`. Each part that has changes, in the file or in that plan, is
    /// written whole.
    fn plan_compaction(&self, planned: &[Update], notes: &NoteTracker) -> Vec<Update> {
        let mut updates = Vec::new();
        for part in Part::ALL {
            let has_written_changes = self.written(part).changes.bytes > 0;
            let is_planned = planned.iter().any(|update| update.part == part);
            if has_written_changes || is_planned {
                updates.extend(self.whole_update(part, notes));
            }
        }
        updates
    }

    fn is_worth_appending(&self, part: Part, changes: &NoteBody, notes: &NoteTracker, limits: &Limits) -> bool {
        let written = self.written(part);
        let whole_bytes = notes.sizes().of(part).bytes;
        let change_bytes = changes.size().bytes;

        if part == Part::Metadata {
            let is_first_record = written.whole.bytes == 0;
            let saves_little = whole_bytes <= change_bytes + NEGLIGIBLE_BYTES;
            if is_first_record || saves_little {
                return false;
            }
        }

        let fits_in_record = limits.check_body(change_bytes, String::new).is_ok();
        fits_in_record && written.changes.bytes <= MOST_CHANGES_PER_WHOLE * whole_bytes
    }

    /// Returns the record that appends `changes` to a part.
    fn changes_update(&self, part: Part, changes: NoteBody) -> Update {
        let mut after = self.written(part);
        after.changes = after.changes + changes.size();
        Update { part, kind: part.changes_kind(), body: changes, after }
    }

    /// Returns the record that holds a part whole, or `None` if the part is empty both now and in the file.
    fn whole_update(&self, part: Part, notes: &NoteTracker) -> Option<Update> {
        let body = part.write_whole(notes.accepted(), self.ended_after);
        let after = Written { whole: body.size(), changes: NoteSize::default() };
        let is_needed = body.size().items > 0 || self.written(part).total().items > 0;
        is_needed.then_some(Update { part, kind: part.whole_kind(), body, after })
    }

    /// Returns how much a reader would have to read in total, once `updates` are written.
    fn total_after(&self, updates: &[Update]) -> NoteSize {
        let mut written = self.written;
        for update in updates {
            written[update.part as usize] = update.after;
        }

        let mut total = NoteSize::default();
        for part in written {
            total = total + part.total();
        }
        total
    }

    fn write_updates(&mut self, sink: &mut FileSink<impl Write>, updates: Vec<Update>) -> Result<()> {
        // Parts that shrink go first, so that the file is within the limit wherever it is cut short.
        let shrinks = |update: &Update| update.after.total().cost() <= self.written(update.part).total().cost();
        let (shrinking, growing): (Vec<_>, Vec<_>) = updates.into_iter().partition(shrinks);

        for update in shrinking.into_iter().chain(growing) {
            sink.push_note(update.kind, &update.body.bytes)?;
            self.written[update.part as usize] = update.after;
        }
        Ok(())
    }
}
