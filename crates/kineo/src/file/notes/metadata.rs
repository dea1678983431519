//! Metadata, whole and as changes.

use kineo_wire::varint::{self, Reader};

use super::{NoteBody, next_text, text_size};
use crate::Metadata;
use crate::file::{put_text, read_text};
use crate::limits::NoteSize;
use crate::metadata::Change;

/// The most that the three counts of a whole record take.
pub(crate) const METADATA_FRAMING: NoteSize = NoteSize { bytes: 15, items: 0 };

/// A change starts with one varint: the length of its first text, above this many bits that say what it does. A game
/// may set its score every second, so each byte counts.
const ACTION_BITS: u32 = 3;
const SET: u64 = 0;
const REMOVE: u64 = 1;
const ADD_PARTICIPANT: u64 = 2;
const REMOVE_PARTICIPANT: u64 = 3;
const ADD_TAG: u64 = 4;

pub(super) fn write_metadata(metadata: &Metadata) -> NoteBody {
    let mut bytes = Vec::new();
    let mut items = metadata.iter().count() as u64;
    varint::put(&mut bytes, items);
    for (key, value) in metadata.iter() {
        put_text(&mut bytes, key);
        put_text(&mut bytes, value);
    }
    for list in [metadata.participants(), metadata.tags()] {
        items += list.len() as u64;
        varint::put(&mut bytes, list.len() as u64);
        list.iter().for_each(|text| put_text(&mut bytes, text));
    }
    NoteBody { bytes, items }
}

pub(super) fn count_metadata(bytes: &[u8], most: u64) -> Option<u64> {
    let reader = &mut Reader::new(bytes);
    let mut total = 0;
    // Keys with their values, then participants, then tags.
    for texts_each in [2, 1, 1] {
        let count = reader.unsigned().filter(|&count| count <= reader.rest().len() as u64)?;
        total += count;
        if total > most {
            break;
        }
        (0..count * texts_each).try_for_each(|_| next_text(reader).map(drop))?;
    }
    Some(total)
}

pub(super) fn read_metadata(bytes: &[u8]) -> Option<Metadata> {
    let reader = &mut Reader::new(bytes);
    let mut values = std::collections::BTreeMap::new();
    for _ in 0..reader.unsigned()? {
        values.insert(read_text(reader)?, read_text(reader)?);
    }
    let mut list = || (0..reader.unsigned()?).map(|_| read_text(reader)).collect::<Option<_>>();
    Some(Metadata::from_parts(values, list()?, list()?))
}

pub(crate) fn write_metadata_changes(changes: impl Iterator<Item = Change>) -> NoteBody {
    let mut body = NoteBody::default();
    for change in changes {
        let (action, subject) = match &change {
            Change::Set(key, _) => (SET, key),
            Change::Remove(key) => (REMOVE, key),
            Change::AddParticipant(account) => (ADD_PARTICIPANT, account),
            Change::RemoveParticipant(account) => (REMOVE_PARTICIPANT, account),
            Change::AddTag(tag) => (ADD_TAG, tag),
        };
        varint::put(&mut body.bytes, (subject.len() as u64) << ACTION_BITS | action);
        body.bytes.extend_from_slice(subject.as_bytes());
        if let Change::Set(_, value) = &change {
            put_text(&mut body.bytes, value);
        }
        body.items += 1;
    }
    body
}

pub(super) fn next_change(reader: &mut Reader<'_>) -> Option<Change> {
    let opening = reader.unsigned()?;
    let length = (opening >> ACTION_BITS).try_into().ok()?;
    let subject = str::from_utf8(reader.bytes(length)?).ok()?.to_string();
    match opening % (1 << ACTION_BITS) {
        SET => Some(Change::Set(subject, read_text(reader)?)),
        REMOVE => Some(Change::Remove(subject)),
        ADD_PARTICIPANT => Some(Change::AddParticipant(subject)),
        REMOVE_PARTICIPANT => Some(Change::RemoveParticipant(subject)),
        ADD_TAG => Some(Change::AddTag(subject)),
        _ => None,
    }
}

pub(super) fn read_changes(bytes: &[u8]) -> impl Iterator<Item = Change> {
    let mut reader = Reader::new(bytes);
    std::iter::from_fn(move || next_change(&mut reader))
}

/// The size of a whole record, without its [`METADATA_FRAMING`].
pub(crate) fn metadata_size(metadata: &Metadata) -> NoteSize {
    let pairs = metadata.iter().map(|(key, value)| pair_size(key, value));
    let listed = metadata.participants().iter().chain(metadata.tags()).map(|text| item_size(text));
    pairs.chain(listed).fold(NoteSize::default(), |sum, size| sum + size)
}

/// What the `size` of `metadata` becomes by a change that does change it.
pub(crate) fn size_after(metadata: &Metadata, size: NoteSize, change: &Change) -> NoteSize {
    let present = |key: &str| metadata.get(key).map_or(NoteSize::default(), |value| pair_size(key, value));
    match change {
        Change::Set(key, value) => size - present(key) + pair_size(key, value),
        Change::Remove(key) => size - present(key),
        Change::AddParticipant(text) | Change::AddTag(text) => size + item_size(text),
        Change::RemoveParticipant(account) => size - item_size(account),
    }
}

fn pair_size(key: &str, value: &str) -> NoteSize {
    NoteSize { bytes: text_size(key) + text_size(value), items: 1 }
}

fn item_size(text: &str) -> NoteSize {
    NoteSize { bytes: text_size(text), items: 1 }
}
