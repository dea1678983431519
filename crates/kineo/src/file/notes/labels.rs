//! Labels, and the labels that ids had earlier.

use kineo_wire::varint::{self, Reader};

use super::{NoteBody, next_text, text_size, varint_size};
use crate::file::put_text;
use crate::limits::NoteSize;
use crate::notes::EarlierLabel;
use crate::{Label, Time};

const REMOVED: u8 = 0;
const NAMED: u8 = 1;
const WITH_ACCOUNT: u8 = 2;

/// The most that a time takes as a signed varint.
const LONGEST_TIME: u64 = 8;

fn put_label(out: &mut Vec<u8>, label: Option<&Label>) {
    let Some(Label { name, account }) = label else { return out.push(REMOVED) };
    out.push(if account.is_some() { WITH_ACCOUNT } else { NAMED });
    put_text(out, name);
    if let Some(account) = account {
        put_text(out, account);
    }
}

/// The inner `None` is a label that is removed.
fn read_label(reader: &mut Reader<'_>) -> Option<Option<Label>> {
    match reader.byte()? {
        REMOVED => Some(None),
        NAMED => Some(Some(Label::new(next_text(reader)?, None))),
        WITH_ACCOUNT => Some(Some(Label::new(next_text(reader)?, Some(next_text(reader)?)))),
        _ => None,
    }
}

/// `None` takes an entity's label away.
pub(crate) fn write_labels<'a>(labels: impl Iterator<Item = (u64, Option<&'a Label>)>) -> NoteBody {
    let mut body = NoteBody::default();
    for (id, label) in labels {
        varint::put(&mut body.bytes, id);
        put_label(&mut body.bytes, label);
        body.items += 1;
    }
    body
}

pub(super) fn next_label(reader: &mut Reader<'_>) -> Option<(u64, Option<Label>)> {
    Some((reader.unsigned()?, read_label(reader)?))
}

pub(crate) fn read_labels(bytes: &[u8]) -> impl Iterator<Item = (u64, Option<Label>)> {
    let mut reader = Reader::new(bytes);
    std::iter::from_fn(move || next_label(&mut reader))
}

pub(crate) fn write_earlier_labels<'a>(labels: impl Iterator<Item = (u64, &'a EarlierLabel)>) -> NoteBody {
    let mut body = NoteBody::default();
    for (id, earlier) in labels {
        varint::put(&mut body.bytes, id);
        varint::put_signed(&mut body.bytes, earlier.until);
        put_label(&mut body.bytes, Some(&earlier.label));
        body.items += 1;
    }
    body
}

pub(super) fn next_earlier_label(reader: &mut Reader<'_>) -> Option<(u64, EarlierLabel)> {
    let id = reader.unsigned()?;
    let until = Time(reader.signed()?).checked_micros()?;
    let label = read_label(reader)??;
    Some((id, EarlierLabel { until, label }))
}

pub(super) fn read_earlier_labels(bytes: &[u8]) -> impl Iterator<Item = (u64, EarlierLabel)> {
    let mut reader = Reader::new(bytes);
    std::iter::from_fn(move || next_earlier_label(&mut reader))
}

pub(crate) fn label_size(id: u64, label: &Label) -> NoteSize {
    let texts = text_size(&label.name) + label.account.as_deref().map_or(0, text_size);
    NoteSize { bytes: varint_size(id) + size_of_val(&NAMED) as u64 + texts, items: 1 }
}

/// The most that it takes, whenever it ends.
pub(crate) fn earlier_label_size(id: u64, label: &Label) -> NoteSize {
    label_size(id, label) + NoteSize { bytes: LONGEST_TIME, items: 0 }
}
