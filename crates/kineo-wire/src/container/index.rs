//! Listing a file by its index.

use super::source::fetch;
use super::{Entry, Error, FOOTER_SIZE, INDEX_KIND, Limits, Listing, MAGIC, PREAMBLE_SIZE, Place, Source, VERSION};
use crate::varint;

/// Lists the records of a file: from its index if it has an intact one, otherwise by [`scan`](super::scan).
///
/// # Errors
/// [`Error::NotKineo`], [`Error::Version`], [`Error::Limit`] or [`Error::Io`]. Damage is listed, not raised.
pub fn list(source: &(impl Source + ?Sized), limits: &Limits) -> Result<Listing, Error> {
    let size = source.size()?;
    if check_preamble(source, size)?
        && let Some(entries) = read_index(source, size, limits)?
    {
        return Ok(Listing { entries, closed: true, damage: Vec::new(), end: size });
    }
    super::scan(source, 0, limits)
}

/// Whether the preamble is intact.
pub(super) fn check_preamble(source: &(impl Source + ?Sized), size: u64) -> Result<bool, Error> {
    match fetch(source, 0, PREAMBLE_SIZE, size)?.strip_prefix(MAGIC) {
        Some(&[version, check]) if version == !check && version != VERSION => Err(Error::Version(version)),
        Some(&[version, check]) => Ok(version == !check),
        _ => Ok(false),
    }
}

/// The index that the footer points to, if it accounts for every byte before it.
fn read_index(source: &(impl Source + ?Sized), size: u64, limits: &Limits) -> Result<Option<Vec<Entry>>, Error> {
    let end = size - FOOTER_SIZE;
    let index_size = read_footer(source, end)?;
    let Some(offset) = end.checked_sub(index_size) else { return Ok(None) };
    let body = match super::read(source, Place { offset, size: index_size }, limits) {
        Ok(record) if record.kind == INDEX_KIND => record.body,
        Ok(_) | Err(Error::Damaged { .. }) => return Ok(None),
        Err(error) => return Err(error),
    };
    let mut reader = varint::Reader::new(&body);
    let Some(count) = reader.unsigned() else { return Ok(None) };
    Error::check_limit(offset, "records", count, limits.records)?;

    let mut next = PREAMBLE_SIZE;
    let entries = (0..count).map(|_| {
        let (kind, place) = (reader.byte()?, Place { offset: next, size: reader.unsigned()? });
        next = next.checked_add(place.size)?;
        Some(Entry { kind, head: reader.run().filter(|head| head.len() < 256)?.to_vec(), place })
    });
    Ok(entries.collect::<Option<_>>().filter(|_| next == offset))
}

pub(super) fn read_footer(source: &(impl Source + ?Sized), offset: u64) -> Result<u64, Error> {
    let mut footer = [0; FOOTER_SIZE as usize];
    source.read_at(offset, &mut footer)?;
    Ok(u32::from_le_bytes(footer).into())
}

/// The index of a file that is being written, already in its stored form.
#[derive(Debug, Default)]
pub(super) struct Builder {
    count: u64,
    entries: Vec<u8>,
}

impl Builder {
    pub(super) fn add(&mut self, kind: u8, head: &[u8], size: u64) {
        self.count += 1;
        self.entries.push(kind);
        varint::put(&mut self.entries, size);
        varint::put_run(&mut self.entries, head);
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn body(&self) -> Vec<u8> {
        let mut body = Vec::with_capacity(self.entries.len() + 10);
        varint::put(&mut body, self.count);
        body.extend_from_slice(&self.entries);
        body
    }
}
