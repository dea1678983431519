//! Encodes and decodes the records of a file. `docs/format.md` specifies their bytes.

mod block;
mod block_writer;
mod dropped;
pub(crate) mod event;
pub(crate) mod notes;
mod part;
mod schema_record;
mod sink;
mod structure;

use kineo_wire::varint::{self, Reader};

pub(crate) use block::{Block, Body, Form, Head, Stream};
pub(crate) use block_writer::{BlockPolicy, BlockSink, BlockWriter};
pub(crate) use part::{PartHead, Parts};
pub(crate) use schema_record::{SchemaRecord, Span};
pub(crate) use sink::FileSink;
pub(crate) use structure::read_structure;

use crate::{Error, Limits, Result};

/// The kinds of record.
pub(crate) mod kind {
    /// A reader must refuse a file that has an unknown kind with this bit set.
    pub(crate) const REQUIRED: u8 = 0x80;
    pub(crate) const SCHEMA: u8 = REQUIRED | 1;
    pub(crate) const BLOCK: u8 = REQUIRED | 2;
    pub(crate) const PART: u8 = REQUIRED | 3;
    pub(crate) const LAST_PART: u8 = REQUIRED | 4;
    pub(crate) const METADATA: u8 = 3;
    pub(crate) const ALL_LABELS: u8 = 4;
    pub(crate) const NEW_LABELS: u8 = 5;
    pub(crate) const ATTACHMENT: u8 = 6;
    pub(crate) const METADATA_CHANGES: u8 = 7;
    pub(crate) const ALL_EARLIER_LABELS: u8 = 8;
    pub(crate) const MORE_EARLIER_LABELS: u8 = 9;
    pub(crate) const IMPERSONAL_FIELDS: u8 = 10;
    pub(crate) const STRUCTURE: u8 = 11;
    pub(crate) const LATENESS: u8 = 12;
    pub(crate) const ALL_CHAPTERS: u8 = 13;
    pub(crate) const CHAPTER_CHANGES: u8 = 14;

    /// The optional kinds that this release knows. Their heads all start with a serial number.
    pub(crate) const NUMBERED: std::ops::RangeInclusive<u8> = METADATA..=CHAPTER_CHANGES;
}

/// An attachment's name must fit in a record's head, after the serial number.
const LONGEST_ATTACHMENT_NAME: usize = 240;

pub(crate) fn check_attachment(name: &str, bytes: &[u8], limits: &Limits) -> Result<()> {
    if !(1..=LONGEST_ATTACHMENT_NAME).contains(&name.len()) {
        return Err(Error::Usage(format!("an attachment's name must have 1 to {LONGEST_ATTACHMENT_NAME} bytes")));
    }
    Error::check_limit("record_bytes", bytes.len() as u64, limits.record_bytes, || format!("attachment `{name}`"))
}

pub(crate) fn put_text(out: &mut Vec<u8>, text: &str) {
    varint::put_run(out, text.as_bytes());
}

pub(crate) fn read_text(reader: &mut Reader<'_>) -> Option<String> {
    read_str(reader).map(String::from)
}

/// Reads a text without copying it.
fn read_str<'a>(reader: &mut Reader<'a>) -> Option<&'a str> {
    str::from_utf8(reader.run()?).ok()
}
