#![doc = include_str!("../README.md")]

mod base91;
mod chunks;
mod encoding;
mod primary;

pub use chunks::{Entry, Options, chunk_keys, join, join_at_most, split};
pub use encoding::Encoding;

/// Why text could not be written or read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The limit leaves no room for a primary value.
    #[error("a limit of {limit} characters is too small; the least is {least}")]
    #[non_exhaustive]
    LimitTooSmall {
        /// The limit that was asked for.
        limit: usize,
        /// The smallest that works.
        least: usize,
    },
    /// The value takes more chunks than the format or the reader allows.
    #[error("key {key:?}: {count} is over the limit `chunks` of {limit}")]
    #[non_exhaustive]
    TooManyChunks {
        /// The primary key.
        key: String,
        /// How many chunks the value takes or declares.
        count: u64,
        /// How many are allowed.
        limit: u64,
    },
    /// The text is not in the encoding.
    #[error("character {offset} does not belong in this encoding")]
    #[non_exhaustive]
    Character {
        /// Where the first wrong character is, in bytes from the start.
        offset: usize,
    },
    /// The primary key holds something that [`split`] did not write.
    #[error("key {key:?} does not hold Kineo text")]
    #[non_exhaustive]
    NotKineoText {
        /// The primary key.
        key: String,
    },
    /// The primary key holds a later version of the text format.
    #[error("key {key:?} is from a later release; update Kineo")]
    #[non_exhaustive]
    Newer {
        /// The primary key.
        key: String,
    },
    /// A chunk is not in the store.
    #[error("chunk {key:?} is missing")]
    #[non_exhaustive]
    Missing {
        /// The chunk's key.
        key: String,
    },
    /// A value is not what was written.
    #[error("key {key:?} is damaged: its content does not match its checksum")]
    #[non_exhaustive]
    Damaged {
        /// The key of the chunk, or of the primary.
        key: String,
    },
}
