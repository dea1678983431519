//! The records that hold all the metadata, or changes to it.

use std::collections::BTreeMap;

use kineo_wire::varint::{self, Reader};

use super::{NoteBody, text_size};
use crate::Metadata;
use crate::file::{put_text, read_str, read_text};
use crate::limits::NoteSize;
use crate::metadata::Change;

/// The most bytes that the three counts in a whole record take.
pub(crate) const METADATA_FRAMING: NoteSize = NoteSize { bytes: 15, items: 0 };

/// A change starts with one varint. Its low bits are the action, and the rest are the length of its first text. They
/// share a varint because a game may set its score every second, so each byte counts.
const ACTION_BITS: u32 = 3;
const ACTION_MASK: u64 = (1 << ACTION_BITS) - 1;

const SET: u64 = 0;
const REMOVE: u64 = 1;
const ADD_PARTICIPANT: u64 = 2;
const REMOVE_PARTICIPANT: u64 = 3;
const ADD_TAG: u64 = 4;

const TEXTS_PER_PAIR: u64 = 2;
const TEXTS_PER_PARTICIPANT: u64 = 1;
const TEXTS_PER_TAG: u64 = 1;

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
        for text in list {
            put_text(&mut bytes, text);
        }
    }
    NoteBody { bytes, items }
}

/// Counts the items in a whole record, stopping once there are over `most`. Returns `None` if it is malformed.
pub(super) fn count_metadata(bytes: &[u8], most: u64) -> Option<u64> {
    let mut reader = Reader::new(bytes);
    let mut total = 0;
    for texts_per_item in [TEXTS_PER_PAIR, TEXTS_PER_PARTICIPANT, TEXTS_PER_TAG] {
        let count = reader.unsigned()?;
        // Each item takes at least one byte.
        if count > reader.rest().len() as u64 {
            return None;
        }
        total += count;
        if total > most {
            break;
        }
        for _ in 0..count * texts_per_item {
            read_str(&mut reader)?;
        }
    }
    Some(total)
}

pub(super) fn read_metadata(bytes: &[u8]) -> Option<Metadata> {
    let mut reader = Reader::new(bytes);
    let mut values = BTreeMap::new();
    let pair_count = reader.unsigned()?;
    for _ in 0..pair_count {
        let key = read_text(&mut reader)?;
        let value = read_text(&mut reader)?;
        values.insert(key, value);
    }

    let participants = read_texts(&mut reader)?;
    let tags = read_texts(&mut reader)?;
    Some(Metadata::from_parts(values, participants, tags))
}

fn read_texts(reader: &mut Reader<'_>) -> Option<Vec<String>> {
    let count = reader.unsigned()?;
    let mut texts = Vec::new();
    for _ in 0..count {
        texts.push(read_text(reader)?);
    }
    Some(texts)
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
    let length_and_action = reader.unsigned()?;
    let length = (length_and_action >> ACTION_BITS).try_into().ok()?;
    let subject = str::from_utf8(reader.bytes(length)?).ok()?.to_string();
    match length_and_action & ACTION_MASK {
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

/// Returns the size of a whole record, without its [`METADATA_FRAMING`].
pub(crate) fn metadata_size(metadata: &Metadata) -> NoteSize {
    let mut size = NoteSize::default();
    for (key, value) in metadata.iter() {
        size = size + pair_size(key, value);
    }
    for text in metadata.participants().iter().chain(metadata.tags()) {
        size = size + item_size(text);
    }
    size
}

/// Returns the size that `metadata` will have after `change`, given its `size` now. The change must have an effect:
/// for example, it must not add a tag that is already there.
pub(crate) fn size_after(metadata: &Metadata, size: NoteSize, change: &Change) -> NoteSize {
    let old_pair_size = |key: &str| match metadata.get(key) {
        Some(value) => pair_size(key, value),
        None => NoteSize::default(),
    };
    match change {
        Change::Set(key, value) => size - old_pair_size(key) + pair_size(key, value),
        Change::Remove(key) => size - old_pair_size(key),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_metadata_is_three_lists() {
        let mut metadata = Metadata::default();
        metadata.set("k", "v").add_participant("p").add_tag("s").add_tag("t");
        let body = write_metadata(&metadata);
        assert_eq!(body.bytes, b"\x01\x01k\x01v\x01\x01p\x02\x01s\x01t");
        assert_eq!(metadata_size(&metadata), NoteSize { bytes: 10, items: 4 });

        assert_eq!(read_metadata(&body.bytes), Some(metadata));
        assert_eq!(count_metadata(&body.bytes, 4), Some(4));
        assert_eq!(count_metadata(&body.bytes, 1), Some(2));
        assert_eq!(count_metadata(&body.bytes[..12], 4), None);
    }

    #[test]
    fn a_change_starts_with_eight_times_its_length_plus_its_action() {
        let changes = [
            Change::Set("k".into(), "v".into()),
            Change::Remove("k".into()),
            Change::AddParticipant("p".into()),
            Change::RemoveParticipant("p".into()),
            Change::AddTag("tt".into()),
        ];
        let body = write_metadata_changes(changes.iter().cloned());
        assert_eq!(body.bytes, [8, b'k', 1, b'v', 9, b'k', 10, b'p', 11, b'p', 20, b't', b't']);
        assert_eq!(read_changes(&body.bytes).collect::<Vec<_>>(), changes);
        assert_eq!(read_changes(&[13, b'k']).next(), None);
    }
}
