//! The bodies of metadata and label records.

use kineo_wire::varint::{self, Reader};

use super::{put_text, read_text};
use crate::{Label, Metadata};

const REMOVED: u8 = 0;
const NAMED: u8 = 1;
const WITH_ACCOUNT: u8 = 2;

pub(crate) fn write_metadata(metadata: &Metadata) -> Vec<u8> {
    let mut out = Vec::new();
    varint::put(&mut out, metadata.values.len() as u64);
    metadata.iter().flat_map(|(key, value)| [key, value]).for_each(|text| put_text(&mut out, text));
    for list in [&metadata.participants, &metadata.tags] {
        varint::put(&mut out, list.len() as u64);
        list.iter().for_each(|text| put_text(&mut out, text));
    }
    out
}

pub(crate) fn read_metadata(bytes: &[u8]) -> Option<Metadata> {
    let reader = &mut Reader::new(bytes);
    let values =
        (0..reader.unsigned()?).map(|_| Some((read_text(reader)?, read_text(reader)?))).collect::<Option<_>>()?;
    let mut list = || (0..reader.unsigned()?).map(|_| read_text(reader)).collect::<Option<_>>();
    Some(Metadata { values, participants: list()?, tags: list()? })
}

/// `None` takes an entity's label away.
pub(crate) fn write_labels<'a>(labels: impl Iterator<Item = (u64, Option<&'a Label>)>) -> Vec<u8> {
    let mut out = Vec::new();
    for (id, label) in labels {
        varint::put(&mut out, id);
        out.push(label.map_or(REMOVED, |label| if label.account.is_some() { WITH_ACCOUNT } else { NAMED }));
        label
            .into_iter()
            .flat_map(|label| [&label.name].into_iter().chain(&label.account))
            .for_each(|text| put_text(&mut out, text));
    }
    out
}

pub(crate) fn read_labels(bytes: &[u8]) -> Option<Vec<(u64, Option<Label>)>> {
    let (reader, mut labels) = (&mut Reader::new(bytes), Vec::new());
    while !reader.rest().is_empty() {
        let id = reader.unsigned()?;
        let label = match reader.byte()? {
            REMOVED => None,
            NAMED => Some(Label { name: read_text(reader)?, account: None }),
            WITH_ACCOUNT => Some(Label { name: read_text(reader)?, account: Some(read_text(reader)?) }),
            _ => return None,
        };
        labels.push((id, label));
    }
    Some(labels)
}
