//! Writing notes as they change, in bytes that are linear in the changes.
//!
//! A reader takes the last whole record of each part and the changes after it. All that counts against `note_bytes`, so
//! a part is written whole again before its changes would pass the limit.

use std::io::Write;
use std::sync::Arc;

use super::keeper::NoteKeeper;
use crate::Result;
use crate::file::notes::{NoteBody, Part, write_impersonal};
use crate::file::{FileSink, kind};
use crate::limits::NoteSize;
use crate::notes::FieldSet;

/// A part is written whole once its changes come to this many times its size, which bounds a reader's work.
const MOST_CHANGES_PER_WHOLE: u64 = 8;
/// Metadata is written whole if that costs no more than this many bytes extra. The first release reads no changes.
const NEGLIGIBLE_BYTES: u64 = 32;

/// What a reader would read of one part.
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

/// A record that is about to be written, and what a reader would read of its part afterwards.
struct Update {
    part: Part,
    kind: u8,
    body: NoteBody,
    after: Written,
}

#[derive(Debug)]
pub(super) struct NoteLog {
    written: [Written; Part::ALL.len()],
    /// The file lacks changes that are no longer listed, so the notes must be written whole.
    is_behind: bool,
    /// Labels that ended at or before this time are not this file's.
    ended_after: i64,
    impersonal: Arc<FieldSet>,
}

impl NoteLog {
    pub(super) fn for_first_file() -> Self {
        NoteLog { written: Default::default(), is_behind: false, ended_after: i64::MIN, impersonal: Arc::default() }
    }

    /// For a file that takes over from another at the time `now`.
    pub(super) fn for_next_file(now: i64) -> Self {
        NoteLog { is_behind: true, ended_after: now, ..NoteLog::for_first_file() }
    }

    pub(super) fn ended_after(&self) -> i64 {
        self.ended_after
    }

    pub(super) fn has_changes(&self, keeper: &NoteKeeper) -> bool {
        self.is_behind || !keeper.unwritten.is_empty()
    }

    /// Leaves the changes for later, when the notes will be written whole.
    pub(super) fn fall_behind(&mut self, keeper: &mut NoteKeeper) {
        std::mem::take(&mut keeper.unwritten);
        self.is_behind = true;
    }

    /// Writes at most one record for each part.
    pub(super) fn write_changes(&mut self, sink: &mut FileSink<impl Write>, keeper: &mut NoteKeeper) -> Result<()> {
        let unwritten = std::mem::take(&mut keeper.unwritten);
        if self.is_behind {
            return self.write_whole(sink, keeper);
        }
        let mut updates = Vec::new();
        for part in Part::ALL {
            match unwritten.write(part, keeper.accepted(), self.ended_after) {
                Some(body) if body.bytes.is_empty() => {}
                Some(body) if self.is_worth_appending(part, &body, sink, keeper) => {
                    updates.push(self.append(part, body))
                }
                _ => updates.extend(self.rewrite(part, keeper)),
            }
        }
        if sink.limits().check_notes(self.total_after(&updates), String::new).is_err() {
            let is_wasteful = |part: &Part| {
                self.written(*part).changes.bytes > 0 || updates.iter().any(|update| update.part == *part)
            };
            updates = Part::ALL.into_iter().filter(is_wasteful).filter_map(|part| self.rewrite(part, keeper)).collect();
        }
        self.write(sink, updates)
    }

    pub(super) fn write_whole(&mut self, sink: &mut FileSink<impl Write>, keeper: &NoteKeeper) -> Result<()> {
        let updates = Part::ALL.into_iter().filter_map(|part| self.rewrite(part, keeper)).collect();
        self.is_behind = false;
        self.write(sink, updates)
    }

    /// Call this before frames or events go in, so that no crash leaves names in a field that is listed as having none.
    #[inline]
    pub(super) fn write_impersonal(&mut self, sink: &mut FileSink<impl Write>, keeper: &NoteKeeper) -> Result<()> {
        let current = &keeper.accepted().impersonal;
        if Arc::ptr_eq(&self.impersonal, current) {
            return Ok(());
        }
        if self.impersonal != *current {
            sink.note(kind::IMPERSONAL_FIELDS, &write_impersonal(current))?;
        }
        self.impersonal = Arc::clone(current);
        Ok(())
    }

    fn written(&self, part: Part) -> Written {
        self.written[part as usize]
    }

    fn is_worth_appending(
        &self,
        part: Part,
        body: &NoteBody,
        sink: &FileSink<impl Write>,
        keeper: &NoteKeeper,
    ) -> bool {
        let written = self.written(part);
        let whole_bytes = keeper.sizes().of(part).bytes;
        let bytes = body.size().bytes;
        if part == Part::Metadata && (written.whole.bytes == 0 || whole_bytes <= bytes + NEGLIGIBLE_BYTES) {
            return false;
        }
        let fits = sink.limits().check_body(bytes, String::new).is_ok();
        fits && written.changes.bytes <= MOST_CHANGES_PER_WHOLE * whole_bytes
    }

    fn append(&self, part: Part, body: NoteBody) -> Update {
        let mut after = self.written(part);
        after.changes = after.changes + body.size();
        Update { part, kind: part.changes_kind(), body, after }
    }

    /// `None` for a part that is empty, and of which the file says nothing else.
    fn rewrite(&self, part: Part, keeper: &NoteKeeper) -> Option<Update> {
        let body = part.write_whole(keeper.accepted(), self.ended_after);
        let after = Written { whole: body.size(), changes: NoteSize::default() };
        let is_needed = body.size().items > 0 || self.written(part).total().items > 0;
        is_needed.then_some(Update { part, kind: part.whole_kind(), body, after })
    }

    fn total_after(&self, updates: &[Update]) -> NoteSize {
        let mut written = self.written;
        for update in updates {
            written[update.part as usize] = update.after;
        }
        written.iter().fold(NoteSize::default(), |sum, part| sum + part.total())
    }

    /// Parts that shrink go first, so that the file is within the limit wherever it is cut short.
    fn write(&mut self, sink: &mut FileSink<impl Write>, updates: Vec<Update>) -> Result<()> {
        let shrinks = |update: &Update| update.after.total().cost() <= self.written(update.part).total().cost();
        let (shrinking, growing): (Vec<_>, Vec<_>) = updates.into_iter().partition(shrinks);
        for update in shrinking.into_iter().chain(growing) {
            sink.note(update.kind, &update.body.bytes)?;
            self.written[update.part as usize] = update.after;
        }
        Ok(())
    }
}
