//! One value over as many keys as it needs.

use sha2::{Digest, Sha256};

use crate::primary::{MOST_CHUNKS, Manifest, Primary};
use crate::{Encoding, Error};

const CHECKSUM_DIGITS: usize = 8;
/// Room for the longest manifest.
const LEAST_LIMIT: usize = 64;

/// How [`split`] writes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Options {
    encoding: Encoding,
    limit: usize,
    id: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Options { encoding: Encoding::Base91, limit: 3_999_000, id: None }
    }
}

impl Options {
    /// Spells the bytes in this encoding. Readers need not be told.
    #[must_use]
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Options { encoding, ..self }
    }

    /// Keeps every value to at most this many characters: 64 or more.
    #[must_use]
    pub fn with_limit(self, limit: usize) -> Self {
        Options { limit, ..self }
    }

    /// Names the chunks by this number instead of by their content. With a random one for each write, no two writers
    /// ever share a chunk, so each can delete what it has replaced.
    #[must_use]
    pub fn with_id(self, id: u64) -> Self {
        Options { id: Some(id), ..self }
    }
}

/// One key and its value.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Where the value goes.
    pub key: String,
    /// ASCII that JSON need not escape.
    pub value: String,
}

/// The entries that store `bytes` under `key`: the chunks, if any, then the primary.
///
/// # Errors
/// [`Error::LimitTooSmall`], or [`Error::TooManyChunks`] past a million.
pub fn split(key: &str, bytes: &[u8], options: &Options) -> Result<Vec<Entry>, Error> {
    let &Options { encoding, limit, id } = options;
    if limit < LEAST_LIMIT {
        return Err(Error::LimitTooSmall { limit, least: LEAST_LIMIT });
    }
    let prefix = format!("K1{}=", encoding.letter());
    if bytes.len() <= encoding.capacity(limit - prefix.len() - CHECKSUM_DIGITS) {
        return Ok(vec![Entry { key: key.into(), value: seal(&prefix, bytes, encoding) }]);
    }

    let size = encoding.capacity(limit - CHECKSUM_DIGITS);
    let hash = || {
        let hash = Sha256::new_with_prefix(format!("{}{size},{},{key}", encoding.letter(), key.len()));
        hash.chain_update(bytes).finalize().iter().take(8).fold(0, |id, &byte| id << 8 | u64::from(byte))
    };
    let manifest = Manifest {
        count: bytes.len().div_ceil(size) as u64,
        length: bytes.len() as u64,
        checksum: crc32fast::hash(bytes),
        id: id.unwrap_or_else(hash),
    };
    manifest.check(key, MOST_CHUNKS)?;
    let chunks = manifest.chunk_keys(key).zip(bytes.chunks(size));
    let chunks = chunks.map(|(key, chunk)| Entry { key, value: seal("", chunk, encoding) });
    Ok(chunks.chain([Entry { key: key.into(), value: manifest.value(encoding) }]).collect())
}

/// The keys of the chunks that the `primary` value of `key` refers to: none if it holds the whole value.
///
/// # Errors
/// [`Error::NotKineoText`] or [`Error::TooManyChunks`].
pub fn chunk_keys(key: &str, primary: &str) -> Result<Vec<String>, Error> {
    Ok(match Primary::parse(key, primary)?.1 {
        Primary::Whole(_) => Vec::new(),
        Primary::Split(manifest) => manifest.chunk_keys(key).collect(),
    })
}

/// The bytes stored under `key`, given its `primary` value and a way to `get` each chunk.
///
/// Memory grows with the chunks that arrive, never with what the primary declares.
///
/// # Errors
/// [`Error::Missing`] or [`Error::Damaged`] with the key concerned, and those of [`chunk_keys`].
pub fn join<S: AsRef<str>>(key: &str, primary: &str, get: impl FnMut(&str) -> Option<S>) -> Result<Vec<u8>, Error> {
    join_at_most(MOST_CHUNKS, key, primary, get)
}

/// As [`join`], but fetches nothing if the value has more than so many `chunks`. The format allows a million.
///
/// # Errors
/// As for [`join`].
pub fn join_at_most<S: AsRef<str>>(
    chunks: u64,
    key: &str,
    primary: &str,
    mut get: impl FnMut(&str) -> Option<S>,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    match Primary::parse(key, primary)? {
        (encoding, Primary::Whole(value)) => unseal(key, value, encoding, &mut bytes)?,
        (encoding, Primary::Split(manifest)) => {
            manifest.check(key, chunks)?;
            for key in manifest.chunk_keys(key) {
                let Some(value) = get(&key) else { return Err(Error::Missing { key }) };
                unseal(&key, value.as_ref(), encoding, &mut bytes)?;
            }
            if bytes.len() as u64 != manifest.length || crc32fast::hash(&bytes) != manifest.checksum {
                return Err(Error::Damaged { key: key.into() });
            }
        }
    }
    Ok(bytes)
}

fn seal(prefix: &str, bytes: &[u8], encoding: Encoding) -> String {
    let mut value = format!("{prefix}{:08x}", crc32fast::hash(bytes));
    encoding.encode_onto(bytes, &mut value);
    value
}

fn unseal(key: &str, value: &str, encoding: Encoding, bytes: &mut Vec<u8>) -> Result<(), Error> {
    let start = bytes.len();
    let intact = value.split_at_checked(CHECKSUM_DIGITS).is_some_and(|(checksum, data)| {
        encoding.decode_onto(data, bytes).is_ok()
            && u32::from_str_radix(checksum, 16) == Ok(crc32fast::hash(&bytes[start..]))
    });
    if intact { Ok(()) } else { Err(Error::Damaged { key: key.into() }) }
}
