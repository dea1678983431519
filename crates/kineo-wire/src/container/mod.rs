//! The container: a preamble, records, an index and a footer.

mod compression;
mod error;
mod index;
mod record;
mod scan;
mod source;
mod writer;

pub use compression::Compression;
pub use error::Error;
pub use index::list;
pub use record::{Record, read};
pub use scan::scan;
pub use source::Source;
pub use writer::Writer;

/// The format version that this release writes, and the newest that it reads.
pub const VERSION: u8 = 1;

const MAGIC: &[u8; 6] = b"\x89KINEO";
/// The magic, the version, and the version's complement, which tells a newer file from a damaged one.
const PREAMBLE_SIZE: u64 = 8;
/// The size of the index record, as a little-endian `u32`.
const FOOTER_SIZE: u64 = 4;
const INDEX_KIND: u8 = 0;

/// The most that a reader will allocate for, and that [`Writer::with_limits`] will write.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in one record's body, both as stored and once decompressed. 128 MiB by default.
    pub record_bytes: u64,
    /// Records in one file. A million by default.
    pub records: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { record_bytes: 128 << 20, records: 1_000_000 }
    }
}

impl Limits {
    /// The longest body that is within `record_bytes` whatever it holds. Escaping may add half to its size.
    pub fn safe_body_bytes(&self) -> u64 {
        self.record_bytes / 3 * 2
    }
}

/// The most bytes that `body` takes as stored, uncompressed. Escaping can add a byte only where the sync marker's first
/// byte stands, so the sizes of a body's parts add up to a bound for the whole.
pub fn most_stored_bytes(body: &[u8]) -> u64 {
    let escapes = memchr::memchr_iter(record::SYNC[0], body).count();
    (body.len() + escapes) as u64
}

/// Where a record is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    /// Bytes from the start of the file.
    pub offset: u64,
    /// Bytes that the record takes, header and checksums included.
    pub size: u64,
}

/// A record as listed. Its body has not been checked.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// What the writer said it is.
    pub kind: u8,
    /// What the writer said of it.
    pub head: Vec<u8>,
    /// What to [`read`].
    pub place: Place,
}

/// The records of a file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// In file order.
    pub entries: Vec<Entry>,
    /// Whether the writer finished: an index was found.
    pub closed: bool,
    /// Stretches that belong to no record, not counting an unfinished tail.
    pub damage: Vec<Place>,
    /// Where an unfinished tail starts, and so where to [`scan`] from once the file has grown.
    pub end: u64,
}
