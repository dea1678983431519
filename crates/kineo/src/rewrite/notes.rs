//! Choosing and writing the metadata and labels of a new file.

use std::collections::HashSet;
use std::io::Write;
use std::sync::Arc;

use kineo_delta::Frame;

use super::plan::TIME_ORIGIN;
use super::source::{EventSource, TrackSource};
use crate::file::notes::{Part, write_impersonal};
use crate::file::{FileSink, kind};
use crate::limits::NoteSize;
use crate::notes::{EarlierLabel, NEVER_SHOWN, Notes};
use crate::schema::Fields;
use crate::{Label, Replay, Result, time};

impl Replay {
    /// Returns the notes for a new file. A clip loses the labels of the entities that are not in it.
    ///
    /// If an id still has a label, its `superseded` labels are kept but never shown, so that they can still be erased.
    pub(super) fn notes_to_write(&self, superseded: &[(u64, Label)]) -> Result<Notes> {
        let mut notes = self.notes.clone();
        for (id, label) in superseded.iter().filter(|(id, _)| self.notes.labels.contains_key(id)) {
            notes.add_earlier(*id, EarlierLabel { until: NEVER_SHOWN, label: label.clone() });
        }
        if self.span.to.is_none() {
            return Ok(notes);
        }

        Arc::make_mut(&mut notes.chapters).retain(|_, chapter| chapter.overlaps(self.start().0, self.end().0));
        let labelled = notes.labels.keys().chain(notes.earlier.keys()).copied().collect();
        let absent = self.absent_ids(labelled)?;
        if !absent.is_empty() {
            Arc::make_mut(&mut notes.labels).retain(|id, _| !absent.contains(id));
            Arc::make_mut(&mut notes.earlier).retain(|id, _| !absent.contains(id));
        }
        Ok(notes)
    }

    /// Returns those of `ids` that are in no frame or event that would be written, not even in an `entity` field.
    fn absent_ids(&self, mut ids: HashSet<u64>) -> Result<HashSet<u64>> {
        for (index, track) in self.schema().tracks.iter().enumerate() {
            if ids.is_empty() {
                break;
            }
            let mut source = TrackSource::new(self, index)?;
            while !ids.is_empty() && source.advance()? {
                for id in source.frame.ids.iter().filter(|_| !track.global) {
                    ids.remove(id);
                }
                remove_referred_to(&track.fields, &source.frame, &mut ids);
            }
        }

        let mut source = EventSource::new(self);
        while !ids.is_empty() && source.advance()? {
            for id in &source.event.entities {
                ids.remove(id);
            }
            if let Some(kind) = self.schema().event(&source.event.kind) {
                remove_referred_to(&kind.fields, &source.event.fields, &mut ids);
            }
        }
        Ok(ids)
    }
}

/// Removes the ids that a frame has in its `entity` fields.
fn remove_referred_to(fields: &Fields, frame: &Frame, ids: &mut HashSet<u64>) {
    for field in fields.entity_fields() {
        for id in (0..frame.ids.len()).filter_map(|row| fields.entity(frame, row, field)) {
            ids.remove(&id);
        }
    }
}

/// Returns the notes with their times moved by `offset`.
pub(super) fn shift_notes(notes: &Notes, offset: i64, warnings: &mut Vec<String>) -> Notes {
    let mut shifted = notes.clone();
    if offset == 0 {
        return shifted;
    }
    for earlier in Arc::make_mut(&mut shifted.earlier).values_mut().flatten() {
        if earlier.until != NEVER_SHOWN {
            earlier.until = time::shift(earlier.until, offset);
        }
    }
    for chapter in Arc::make_mut(&mut shifted.chapters).values_mut() {
        *chapter = chapter.shifted(offset);
    }
    if shifted.metadata.get(TIME_ORIGIN).is_some() {
        Arc::make_mut(&mut shifted.metadata).remove(TIME_ORIGIN);
        warnings.push(format!("the metadata `{TIME_ORIGIN}` was dropped, since the times have moved"));
    }
    shifted
}

pub(super) fn write_notes(sink: &mut FileSink<impl Write>, notes: &Notes) -> Result<()> {
    let bodies = Part::ALL.map(|part| (part, part.write_whole(notes, i64::MIN)));
    let needed = || bodies.iter().filter(|(_, body)| body.size().items > 0);

    let mut size = NoteSize::default();
    for (_, body) in needed() {
        size = size + body.size();
    }
    sink.limits().check_notes(size, || "the metadata and labels".into())?;

    for (part, body) in needed() {
        sink.push_note(part.whole_kind(), &body.bytes)?;
    }
    if !notes.impersonal.is_empty() {
        let body = write_impersonal(&notes.impersonal, sink.schema());
        sink.push_note(kind::IMPERSONAL_FIELDS, &body)?;
    }
    Ok(())
}
