//! What Kineo keeps in the container's records. `docs/format.md` specifies it.

mod block;
mod blocks;
pub(crate) mod event;
pub(crate) mod notes;
mod sink;

use kineo_wire::varint::{self, Reader};

pub(crate) use block::{Block, Body, Head, Stream};
pub(crate) use blocks::{BlockWriter, Policy, Shelf};
pub(crate) use sink::FileSink;

/// The kinds of record.
pub(crate) mod kind {
    /// Set in a kind that a reader cannot do without.
    pub(crate) const REQUIRED: u8 = 0x80;
    pub(crate) const SCHEMA: u8 = REQUIRED | 1;
    pub(crate) const BLOCK: u8 = REQUIRED | 2;
    pub(crate) const METADATA: u8 = 3;
    pub(crate) const ALL_LABELS: u8 = 4;
    pub(crate) const NEW_LABELS: u8 = 5;
    pub(crate) const ATTACHMENT: u8 = 6;
}

/// With its record's serial number, an attachment's name must fit a head.
pub(crate) const LONGEST_ATTACHMENT_NAME: usize = 240;

pub(crate) fn put_text(out: &mut Vec<u8>, text: &str) {
    varint::put_run(out, text.as_bytes());
}

pub(crate) fn read_text(reader: &mut Reader<'_>) -> Option<String> {
    str::from_utf8(reader.run()?).ok().map(String::from)
}
