//! The records of labels, and of the labels that ids had earlier.

use kineo_wire::varint::{self, Reader};

use super::{NoteBody, text_size, varint_size};
use crate::file::{put_text, read_str};
use crate::limits::NoteSize;
use crate::notes::EarlierLabel;
use crate::{Label, Time};

// A label starts with one of these bytes, which says what follows.
const REMOVED: u8 = 0;
const NAMED: u8 = 1;
const WITH_ACCOUNT: u8 = 2;

/// The most bytes that a time takes as a signed varint.
pub(super) const MOST_TIME_BYTES: u64 = 8;

fn put_label(out: &mut Vec<u8>, label: Option<&Label>) {
    let Some(Label { name, account }) = label else {
        out.push(REMOVED);
        return;
    };
    out.push(if account.is_some() { WITH_ACCOUNT } else { NAMED });
    put_text(out, name);
    if let Some(account) = account {
        put_text(out, account);
    }
}

/// Returns `None` if the bytes are malformed, and `Some(None)` for a label that is removed.
fn read_label(reader: &mut Reader<'_>) -> Option<Option<Label>> {
    let has_account = match reader.byte()? {
        REMOVED => return Some(None),
        NAMED => false,
        WITH_ACCOUNT => true,
        _ => return None,
    };
    let name = read_str(reader)?;
    let account = if has_account { Some(read_str(reader)?) } else { None };
    Some(Some(Label::new(name, account)))
}

/// Encodes each id with its label. A label of `None` removes the one that the id had.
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
    let id = reader.unsigned()?;
    let label = read_label(reader)?;
    Some((id, label))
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
    // An earlier label cannot be a removal.
    let label = read_label(reader).flatten()?;
    Some((id, EarlierLabel { until, label }))
}

pub(super) fn read_earlier_labels(bytes: &[u8]) -> impl Iterator<Item = (u64, EarlierLabel)> {
    let mut reader = Reader::new(bytes);
    std::iter::from_fn(move || next_earlier_label(&mut reader))
}

/// Returns the size of one entry in a record of labels.
pub(crate) fn label_size(id: u64, label: &Label) -> NoteSize {
    let texts = text_size(&label.name) + label.account.as_deref().map_or(0, text_size);
    NoteSize { bytes: varint_size(id) + size_of_val(&NAMED) as u64 + texts, items: 1 }
}

/// Returns the largest size of one entry in a record of earlier labels, whatever time it ends at.
pub(crate) fn earlier_label_size(id: u64, label: &Label) -> NoteSize {
    label_size(id, label) + NoteSize { bytes: MOST_TIME_BYTES, items: 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_have_the_bytes_that_the_format_specifies() {
        let named = Label::new("A", None);
        let with_account = Label::new("B", Some("u1"));
        let body = write_labels([(1, None), (2, Some(&named)), (300, Some(&with_account))].into_iter());
        assert_eq!(body.bytes, b"\x01\x00\x02\x01\x01A\xAC\x02\x02\x01B\x02u1");
        assert_eq!(label_size(300, &with_account), NoteSize { bytes: 8, items: 1 });

        let labels: Vec<_> = read_labels(&body.bytes).collect();
        assert_eq!(labels, [(1, None), (2, Some(named)), (300, Some(with_account))]);
    }

    #[test]
    fn an_earlier_label_has_an_end_time_and_cannot_be_a_removal() {
        let earlier = EarlierLabel { until: -2, label: Label::new("A", None) };
        let body = write_earlier_labels([(7, &earlier)].into_iter());
        assert_eq!(body.bytes, [7, 3, 1, 1, b'A']);
        assert_eq!(read_earlier_labels(&body.bytes).next(), Some((7, earlier)));
        assert_eq!(read_earlier_labels(&[7, 3, 0]).next(), None);
    }
}
