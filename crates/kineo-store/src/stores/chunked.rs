//! Any bytes, of any size, in a store that takes only short strings.

use std::collections::{BTreeMap, HashSet};
use std::time::SystemTime;

use kineo_text::Options;

use super::{Condition, Listed, Object, Store, check_key};
use crate::{Error, Result, keys};

/// How often a read starts again because the value was replaced under it.
const REREADS: usize = 100;

/// Puts `kineo-text` over a store that takes only strings of a limited size. The inner store is given ASCII that JSON
/// need not escape. Keys with `~` are kept for chunks.
///
/// ```
/// use kineo_store::{Chunked, Condition, Memory, Store};
/// let strings = Memory::default();
/// let store = Chunked::new(strings.clone()).with_limit(500);
/// store.put("round-17", &[0xFF; 1000], &Condition::Always)?;
/// assert_eq!((store.list("")?.len(), strings.list("")?.len()), (1, 4));
/// # Ok::<(), kineo_store::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Chunked<S> {
    inner: S,
    options: Options,
}

fn check_primary(key: &str) -> Result<()> {
    if key.contains('~') {
        Err(Error::Usage(format!("{key:?} is no key: ~ is kept for chunks")))
    } else {
        check_key(key)
    }
}

fn explain(key: &str, error: kineo_text::Error) -> Error {
    match error {
        kineo_text::Error::Missing { key, .. } => Error::missing(&key),
        kineo_text::Error::Damaged { key, .. } => Error::mismatch(&key),
        kineo_text::Error::NotKineoText { key, .. } => Error::damaged(&key, "not Kineo text"),
        kineo_text::Error::Newer { key, .. } => Error::Newer { key },
        other => Error::damaged(key, format!("unreadable: {other}")),
    }
}

fn text(object: Object) -> String {
    String::from_utf8(object.bytes).unwrap_or_default()
}

impl<S: Store> Chunked<S> {
    /// With values of up to 3,999,000 characters, which suits Roblox.
    pub fn new(inner: S) -> Self {
        Chunked { inner, options: Options::default() }
    }

    /// Keeps every value to at most this many characters: 64 or more.
    #[must_use]
    pub fn with_limit(self, limit: usize) -> Self {
        Chunked { options: self.options.with_limit(limit), ..self }
    }

    /// The chunks that a key refers to now, or `None` if its value is not ours to understand.
    fn chunks(&self, key: &str) -> Result<Option<Vec<String>>> {
        Ok(self.inner.get(key)?.map_or(Some(Vec::new()), |primary| kineo_text::chunk_keys(key, &text(primary)).ok()))
    }

    /// The caller's change is made by now, so a failure here only leaves more for a sweep.
    fn discard(&self, chunks: &[String]) {
        _ = chunks.iter().try_for_each(|chunk| self.inner.delete(chunk));
    }
}

impl<S: Store> Store for Chunked<S> {
    fn get(&self, key: &str) -> Result<Option<Object>> {
        check_primary(key)?;
        let mut primary = self.inner.get(key)?;
        for _ in 0..REREADS {
            let Some(Object { bytes, version, modified }) = primary else { return Ok(None) };
            let mut failure = Ok(());
            let joined = kineo_text::join(key, str::from_utf8(&bytes).unwrap_or_default(), |chunk| {
                self.inner.get(chunk).map_err(|error| failure = Err(error)).ok()?.map(text)
            });
            let error = match failure.map(|()| joined)? {
                Ok(bytes) => return Ok(Some(Object::new(bytes, version, modified))),
                Err(error) => error,
            };
            primary = self.inner.get(key)?;
            if primary.as_ref().is_some_and(|now| now.version == version) {
                return Err(explain(key, error));
            }
        }
        Err(Error::Store(format!("key {key:?} keeps changing while it is read")))
    }

    fn put(&self, key: &str, bytes: &[u8], condition: &Condition) -> Result<bool> {
        check_primary(key)?;
        // Each write has chunks of its own, even for equal content, so that tidying up never takes another's.
        let entries =
            kineo_text::split(key, bytes, &self.options.clone().with_id(keys::random().map_err(Error::Store)?));
        let mut chunks = entries.map_err(|error| Error::Usage(error.to_string()))?;
        let primary = chunks.pop().map(|primary| primary.value).unwrap_or_default();
        let old = if *condition == Condition::Absent { None } else { self.chunks(key)? };
        for chunk in &chunks {
            self.inner.put(&chunk.key, chunk.value.as_bytes(), &Condition::Always)?;
        }
        let new: Vec<_> = chunks.into_iter().map(|chunk| chunk.key).collect();
        let written = self.inner.put(key, primary.as_bytes(), condition)?
            || (!new.is_empty() && self.chunks(key)?.as_ref() == Some(&new));
        self.discard(&if written { old.unwrap_or_default() } else { new });
        Ok(written)
    }

    fn delete(&self, key: &str) -> Result<()> {
        check_primary(key)?;
        let chunks = self.chunks(key)?.unwrap_or_default();
        self.inner.delete(key)?;
        chunks.iter().try_for_each(|chunk| self.inner.delete(chunk))
    }

    fn list(&self, prefix: &str) -> Result<Vec<Listed>> {
        Ok(self.inner.list(prefix)?.into_iter().filter(|listed| !listed.key.contains('~')).collect())
    }

    fn sweep(&self, before: SystemTime) -> Result<u64> {
        // A chunk's key starts with the first 20 bytes of its primary's.
        let mut families = BTreeMap::<String, (Vec<String>, HashSet<String>)>::new();
        for Listed { key, .. } in self.inner.list("")? {
            match key.split('~').collect::<Vec<_>>()[..] {
                [_] => families.entry(key.chars().take(20).collect()).or_default().0.push(key),
                [stem, id, index] if id.len() == 16 && index.parse::<u32>().is_ok() => {
                    families.entry(stem.into()).or_default().1.insert(key);
                }
                _ => {}
            }
        }
        let mut swept = self.inner.sweep(before)?;
        for (primaries, mut orphans) in families.into_values().filter(|(_, chunks)| !chunks.is_empty()) {
            for primary in primaries {
                match self.chunks(&primary)? {
                    Some(chunks) => chunks.iter().for_each(|chunk| _ = orphans.remove(chunk)),
                    None => orphans.clear(),
                }
            }
            for orphan in orphans {
                if self.inner.get(&orphan)?.is_some_and(|chunk| chunk.modified < before) {
                    self.inner.delete(&orphan)?;
                    swept += 1;
                }
            }
        }
        Ok(swept)
    }
}
