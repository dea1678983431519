//! Encodes and decodes the records that hold notes: metadata, labels, chapters, and the list of fields that are not personal.

mod chapters;
mod impersonal;
mod labels;
mod metadata;

use std::sync::Arc;

use kineo_wire::varint::Reader;

pub(crate) use chapters::{chapter_size, write_chapters};
pub(crate) use impersonal::{longest_impersonal, read_impersonal, write_impersonal};
pub(crate) use labels::{earlier_label_size, label_size, read_labels, write_earlier_labels, write_labels};
pub(crate) use metadata::{METADATA_FRAMING, metadata_size, size_after, write_metadata_changes};

use super::kind;
use crate::limits::NoteSize;
use crate::notes::Notes;

/// One part of the notes. Each part is stored as a whole record, followed by records of changes to it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Metadata,
    Labels,
    EarlierLabels,
    Chapters,
}

/// The encoded body of one part's record.
#[derive(Debug, Default)]
pub(crate) struct NoteBody {
    pub(crate) bytes: Vec<u8>,
    /// The number of keys, participants, tags, labels or changes in it.
    items: u64,
}

impl NoteBody {
    pub(crate) fn size(&self) -> NoteSize {
        NoteSize { bytes: self.bytes.len() as u64, items: self.items }
    }
}

impl Part {
    pub(crate) const ALL: [Part; 4] = [Part::Metadata, Part::Labels, Part::EarlierLabels, Part::Chapters];

    /// Returns the kind of record that holds all of this part.
    pub(crate) fn whole_kind(self) -> u8 {
        match self {
            Part::Metadata => kind::METADATA,
            Part::Labels => kind::ALL_LABELS,
            Part::EarlierLabels => kind::ALL_EARLIER_LABELS,
            Part::Chapters => kind::ALL_CHAPTERS,
        }
    }

    /// Returns the kind of record that holds changes to this part.
    pub(crate) fn changes_kind(self) -> u8 {
        match self {
            Part::Metadata => kind::METADATA_CHANGES,
            Part::Labels => kind::NEW_LABELS,
            Part::EarlierLabels => kind::MORE_EARLIER_LABELS,
            Part::Chapters => kind::CHAPTER_CHANGES,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Part::Metadata => "metadata",
            Part::Labels => "labels",
            Part::EarlierLabels => "earlier labels",
            Part::Chapters => "chapters",
        }
    }

    /// Encodes all of this part. Earlier labels and chapters that are over at the time `ended_after` are left out.
    pub(crate) fn write_whole(self, notes: &Notes, ended_after: i64) -> NoteBody {
        match self {
            Part::Metadata => metadata::write_metadata(&notes.metadata),
            Part::Labels => write_labels(notes.labels.iter().map(|(&id, label)| (id, Some(label)))),
            Part::EarlierLabels => {
                write_earlier_labels(notes.earlier_labels().filter(|(_, earlier)| earlier.until > ended_after))
            }
            Part::Chapters => {
                write_chapters(notes.chapters.iter().filter(|(_, chapter)| chapter.last() >= ended_after))
            }
        }
    }

    /// Counts the items in a record of this part, stopping once there are over `most`. Returns `None` if the record is
    /// malformed.
    pub(crate) fn count(self, kind: u8, body: &[u8], most: u64) -> Option<u64> {
        match self {
            Part::Metadata if kind == self.whole_kind() => metadata::count_metadata(body, most),
            Part::Metadata => count_entries(body, most, |reader| metadata::next_change(reader).map(drop)),
            Part::Labels => count_entries(body, most, |reader| labels::next_label(reader).map(drop)),
            Part::EarlierLabels => count_entries(body, most, |reader| labels::next_earlier_label(reader).map(drop)),
            Part::Chapters => count_entries(body, most, |reader| chapters::next_chapter(reader).map(drop)),
        }
    }

    /// Replaces this part of `notes` with the `whole` record, if there is one, and then applies the changes in order.
    pub(crate) fn read(self, whole: Option<&[u8]>, changes: &[Vec<u8>], notes: &mut Notes) {
        match self {
            Part::Metadata => load_metadata(whole, changes, notes),
            Part::Labels => load_labels(whole, changes, notes),
            Part::EarlierLabels => load_earlier_labels(whole, changes, notes),
            Part::Chapters => load_chapters(whole, changes, notes),
        }
    }
}

fn load_metadata(whole: Option<&[u8]>, changes: &[Vec<u8>], notes: &mut Notes) {
    if let Some(metadata) = whole.and_then(metadata::read_metadata) {
        notes.metadata = Arc::new(metadata);
    }
    let changes: Vec<_> = changes.iter().flat_map(|body| metadata::read_changes(body)).collect();
    if !changes.is_empty() {
        Arc::make_mut(&mut notes.metadata).apply_all(changes);
    }
}

fn load_labels(whole: Option<&[u8]>, changes: &[Vec<u8>], notes: &mut Notes) {
    if whole.is_some() {
        notes.labels = Arc::default();
    }
    let bodies = whole.into_iter().chain(changes.iter().map(Vec::as_slice));
    for (id, label) in bodies.flat_map(read_labels) {
        let labels = Arc::make_mut(&mut notes.labels);
        match label {
            Some(label) => labels.insert(id, label),
            None => labels.remove(&id),
        };
    }
}

fn load_earlier_labels(whole: Option<&[u8]>, changes: &[Vec<u8>], notes: &mut Notes) {
    if whole.is_some() {
        notes.earlier = Arc::default();
    }
    let bodies = whole.into_iter().chain(changes.iter().map(Vec::as_slice));
    for (id, earlier) in bodies.flat_map(labels::read_earlier_labels) {
        notes.add_earlier(id, earlier);
    }
}

fn load_chapters(whole: Option<&[u8]>, changes: &[Vec<u8>], notes: &mut Notes) {
    if whole.is_some() {
        notes.chapters = Arc::default();
    }
    for body in whole.into_iter().chain(changes.iter().map(Vec::as_slice)) {
        let mut reader = Reader::new(body);
        Arc::make_mut(&mut notes.chapters).extend(std::iter::from_fn(|| chapters::next_chapter(&mut reader)));
    }
}

fn count_entries(body: &[u8], most: u64, skip_entry: fn(&mut Reader<'_>) -> Option<()>) -> Option<u64> {
    let mut reader = Reader::new(body);
    let mut count = 0;
    while !reader.rest().is_empty() && count <= most {
        skip_entry(&mut reader)?;
        count += 1;
    }
    Some(count)
}

fn varint_size(number: u64) -> u64 {
    const BITS_PER_BYTE: u32 = 7;
    (number.max(1).ilog2() / BITS_PER_BYTE + 1).into()
}

fn text_size(text: &str) -> u64 {
    varint_size(text.len() as u64) + text.len() as u64
}
