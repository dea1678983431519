//! A folder with one file for each key.

use std::fs::Metadata;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use kineo_layout::folder::{Expected, Folder};

use super::{Condition, Listed, Object, Reader, Store, check_key, check_prefix};
use crate::{Error, Result};

/// A folder with one file for each key. Any number of processes may share it. Other files in it are left alone.
#[derive(Debug, Clone)]
pub struct Directory(Folder);

impl Directory {
    /// Opens a folder, and makes it if need be.
    ///
    /// # Errors
    /// [`Error::Store`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Folder::open(path.as_ref()).map(Directory).map_err(Error::Store)
    }
}

fn expected(condition: &Condition) -> Expected<'_> {
    match condition {
        Condition::Always => Expected::Anything,
        Condition::Absent => Expected::Version(None),
        Condition::Version(version) => Expected::Version(Some(version)),
    }
}

fn stamp(file: &Metadata) -> Option<String> {
    let modified = file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
    Some(format!("{}-{}", modified.as_nanos(), file.len()))
}

impl Store for Directory {
    fn get(&self, key: &str) -> Result<Option<Object>> {
        check_key(key)?;
        let found = self.0.get(key).map_err(Error::Store)?;
        Ok(found.map(|found| Object::new(found.bytes, found.version, found.modified)))
    }

    fn put(&self, key: &str, bytes: &[u8], condition: &Condition) -> Result<bool> {
        check_key(key)?;
        self.0.put(key, bytes, expected(condition)).map_err(Error::Store)
    }

    fn delete(&self, key: &str) -> Result<()> {
        self.delete_if(&[(key, Condition::Always)]).map(drop)
    }

    /// This writes nothing, so it works on a full disk.
    fn delete_if(&self, keys: &[(&str, Condition)]) -> Result<Vec<bool>> {
        let mut checked = Vec::new();
        for (key, condition) in keys {
            check_key(key)?;
            checked.push((*key, expected(condition)));
        }
        self.0.delete(&checked).map_err(Error::Store)
    }

    fn list(&self, prefix: &str) -> Result<Vec<Listed>> {
        check_prefix(prefix)?;
        let files = self.0.list(prefix).map_err(Error::Store)?;
        Ok(files.into_iter().map(|(key, file)| Listed::new(key, stamp(&file))).collect())
    }

    fn open(&self, key: &str) -> Result<Option<Box<dyn Reader>>> {
        check_key(key)?;
        let file = self.0.open_file(key).map_err(Error::Store)?;
        Ok(file.map(|file| Box::new(file) as _))
    }

    fn sweep(&self, before: SystemTime) -> Result<u64> {
        self.0.sweep(before).map_err(Error::Store)
    }
}
