//! One record: a checksummed header, then a checksummed body.

use memchr::memmem;

use super::source::fetch;
use super::{Compression, Error, Limits, Place, Source};
use crate::varint;

pub(super) const SYNC: [u8; 3] = [0xF5, 0x4B, 0xB1];
/// Sync marker, kind, flags, two sizes, the head with its length, and a checksum.
pub(super) const LONGEST_HEADER: u64 = 3 + 2 + 20 + 256 + 4;

const COMPRESSION_BITS: u8 = 0b011;
/// The body held a sync marker, and is stored so that it does not.
const ESCAPED: u8 = 0b100;
const ESCAPE: [u8; 2] = [0xF5, 0x4C];
const CHECKSUM_SIZE: usize = 4;

/// A record whose checksums hold.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// What the writer said it is.
    pub kind: u8,
    /// What the writer said of it.
    pub head: Vec<u8>,
    /// Decompressed.
    pub body: Vec<u8>,
    /// How the body was stored.
    pub compression: Compression,
}

pub(super) struct Header<'a> {
    pub(super) kind: u8,
    pub(super) head: &'a [u8],
    /// Of the header alone.
    pub(super) size: usize,
    /// Of the whole record.
    pub(super) total_size: u64,
    flags: u8,
    body_size: u64,
}

impl<'a> Header<'a> {
    /// The header at the start of `bytes`, if it is whole and intact.
    pub(super) fn parse(bytes: &'a [u8]) -> Option<Self> {
        let mut reader = varint::Reader::new(bytes.strip_prefix(&SYNC)?);
        let (kind, flags, stored_size) = (reader.byte()?, reader.byte()?, reader.unsigned()?);
        let body_size = if flags & COMPRESSION_BITS == 0 { stored_size } else { reader.unsigned()? };
        let head_size = reader.byte()?;
        let head = reader.bytes(head_size.into())?;
        let size = bytes.len() - reader.rest().len() + CHECKSUM_SIZE;
        checked(bytes.get(..size)?)?;
        let total_size = stored_size.checked_add((size + CHECKSUM_SIZE) as u64)?;
        Some(Header { kind, head, size, total_size, flags, body_size })
    }
}

/// `bytes` without their trailing checksum, if it holds.
fn checked(bytes: &[u8]) -> Option<&[u8]> {
    let (content, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(content) == u32::from_le_bytes(*checksum)).then_some(content)
}

fn append_checksum(bytes: &mut Vec<u8>, start: usize) {
    let checksum = crc32fast::hash(&bytes[start..]);
    bytes.extend_from_slice(&checksum.to_le_bytes());
}

/// What the limit `record_bytes` counts of a record. Readers and writers both ask here.
pub(super) fn check_size(offset: u64, body_size: u64, stored_size: u64, limits: &Limits) -> Result<(), Error> {
    Error::check_limit(offset, "record_bytes", body_size.max(stored_size), limits.record_bytes)
}

/// Appends a record, or nothing. `check` is given the size of the body as it would be stored, and may refuse it.
pub(super) fn write(
    out: &mut Vec<u8>,
    kind: u8,
    head: &[u8],
    body: &[u8],
    method: Compression,
    check: impl FnOnce(u64) -> Result<(), Error>,
) -> Result<(), Error> {
    let head_size = u8::try_from(head.len()).map_err(|_| Error::Unsupported("a head holds at most 255 bytes"))?;
    let packed = method.shrink(body)?;
    let stored = packed.as_deref().unwrap_or(body);
    let escaped = memmem::find(stored, &SYNC).map(|_| escape(stored));
    let stored = escaped.as_deref().unwrap_or(stored);
    check(stored.len() as u64)?;

    let start = out.len();
    let flags = packed.as_ref().map_or(0, |_| method as u8) | escaped.as_ref().map_or(0, |_| ESCAPED);
    out.extend_from_slice(&SYNC);
    out.extend_from_slice(&[kind, flags]);
    varint::put(out, stored.len() as u64);
    if packed.is_some() {
        varint::put(out, body.len() as u64);
    }
    out.push(head_size);
    out.extend_from_slice(head);
    append_checksum(out, start);

    let start = out.len();
    out.reserve(stored.len() + CHECKSUM_SIZE);
    out.extend_from_slice(stored);
    append_checksum(out, start);
    Ok(())
}

/// The marker's first two bytes become `ESCAPE` and 0, and `ESCAPE` itself becomes `ESCAPE` and 1.
fn escape(body: &[u8]) -> Vec<u8> {
    let (mut escaped, mut done) = (Vec::with_capacity(body.len() + body.len() / 4096 + 8), 0);
    for at in memchr::memchr_iter(SYNC[0], body) {
        if let Some(code) = [SYNC[1], ESCAPE[1]].iter().position(|second| body.get(at + 1) == Some(second)) {
            escaped.extend_from_slice(&body[done..at]);
            escaped.extend_from_slice(&[ESCAPE[0], ESCAPE[1], code as u8]);
            done = at + 2;
        }
    }
    escaped.extend_from_slice(&body[done..]);
    escaped
}

fn unescape(stored: &[u8]) -> Option<Vec<u8>> {
    let (mut body, mut done) = (Vec::with_capacity(stored.len()), 0);
    for at in memmem::find_iter(stored, &ESCAPE) {
        body.extend_from_slice(stored.get(done..=at)?);
        body.push(*[SYNC[1], ESCAPE[1]].get(usize::from(*stored.get(at + 2)?))?);
        done = at + 3;
    }
    body.extend_from_slice(&stored[done..]);
    Some(body)
}

/// Reads and checks the record at `place`.
///
/// # Errors
/// [`Error::Damaged`], [`Error::Limit`] or [`Error::Io`].
pub fn read(source: &(impl Source + ?Sized), place: Place, limits: &Limits) -> Result<Record, Error> {
    let Place { offset, size } = place;
    let damaged = |cause| Error::Damaged { offset, cause };
    let end = offset.saturating_add(size);
    if end > source.size()? {
        return Err(damaged("the record is cut short"));
    }
    let opening = fetch(source, offset, LONGEST_HEADER, end)?;
    let header = Header::parse(&opening).filter(|header| header.total_size == size);
    let header = header.ok_or(damaged("the record's header does not match its checksum"))?;
    let stored_size = size - (header.size + CHECKSUM_SIZE) as u64;
    check_size(offset, header.body_size, stored_size, limits)?;

    let mut stored = fetch(source, offset + header.size as u64, size, end)?;
    let stored_size = checked(&stored).ok_or(damaged("the record does not match its checksum"))?.len();
    stored.truncate(stored_size);
    if header.flags & ESCAPED != 0 {
        stored = unescape(&stored).ok_or(damaged("the record has an unknown escape"))?;
    }
    let compression = Compression::from_code(header.flags & !ESCAPED).ok_or(damaged("the record has unknown flags"))?;
    let body = compression.expand(stored, header.body_size).ok_or(damaged("the record does not decompress"))?;
    Ok(Record { kind: header.kind, head: header.head.to_vec(), body, compression })
}
