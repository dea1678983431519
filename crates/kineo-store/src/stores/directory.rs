//! A folder with one file for each key.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::{Condition, Listed, Object, Reader, Store, check_key, check_prefix, is_key};
use crate::{Error, Result};

const DRAFT: &str = ".draft-";
/// A draft that its writer keeps locked, so that one which nobody holds is known to be abandoned.
const HELD_DRAFT: &str = ".draft-held-";
const LOCK: &str = ".lock";

/// A folder with one file for each key. Any number of processes may share it. Other files in it are left alone.
#[derive(Debug, Clone)]
pub struct Directory(PathBuf);

fn failed(doing: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::Store(format!("cannot {doing} {}: {error}", path.display()))
}

fn found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

fn read(path: &Path) -> io::Result<Option<Object>> {
    let (Some(mut file), mut bytes) = (found(File::open(path))?, Vec::new()) else { return Ok(None) };
    file.read_to_end(&mut bytes)?;
    let version = hex::encode(Sha256::digest(&bytes));
    Ok(Some(Object::new(bytes, version, file.metadata()?.modified()?)))
}

fn holds(condition: &Condition, path: &Path) -> io::Result<bool> {
    Ok(*condition == Condition::Always || condition.holds(read(path)?.as_ref().map(|old| old.version.as_str())))
}

fn remove_if(condition: &Condition, path: &Path) -> io::Result<bool> {
    let holds = holds(condition, path)?;
    if holds {
        found(fs::remove_file(path))?;
    }
    Ok(holds)
}

impl Directory {
    /// Opens a folder, and makes it if need be.
    ///
    /// # Errors
    /// [`Error::Store`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let absolute = fs::create_dir_all(path).and_then(|()| std::path::absolute(path));
        absolute.map(Directory).map_err(failed("make a folder of", path))
    }

    fn path(&self, key: &str) -> Result<PathBuf> {
        check_key(key).map(|()| self.0.join(key))
    }

    /// Held while a key is checked and changed. The system releases it if the process dies.
    fn lock(&self) -> io::Result<File> {
        let file = File::options().create(true).write(true).truncate(false).open(self.0.join(LOCK))?;
        file.lock().map(|()| file)
    }

    /// Keeps changes in order through a power cut. Only Unix can flush a folder.
    fn flush(&self) -> io::Result<()> {
        if cfg!(unix) { File::open(&self.0)?.sync_all() } else { Ok(()) }
    }

    fn start_draft(&self) -> io::Result<NamedTempFile> {
        // A sweep takes this lock too, so it never finds a draft that is not yet held.
        let _lock = self.lock()?;
        let draft = tempfile::Builder::new().prefix(HELD_DRAFT).make_in(&self.0, |path| File::create_new(path))?;
        draft.as_file().lock()?;
        Ok(draft)
    }

    fn write(&self, path: &Path, bytes: &[u8], condition: &Condition) -> io::Result<bool> {
        let mut draft = self.start_draft()?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        let lock = self.lock()?;
        if !holds(condition, path)? {
            return Ok(false);
        }
        // The system's own stamps are too coarse for a listing to tell two quick writes apart.
        let last = found(path.metadata().and_then(|file| file.modified()))?.unwrap_or(UNIX_EPOCH);
        _ = draft.as_file().set_modified(SystemTime::now().max(last + Duration::from_micros(1)));
        let mut closed = draft.into_temp_path();
        kineo_host::rename(&closed, path)?;
        closed.disable_cleanup(true);
        drop(lock);
        self.flush().map(|()| true)
    }

    fn files(&self, wanted: impl Fn(&str) -> bool) -> Result<Vec<(String, Metadata)>> {
        let mut files = Vec::new();
        let mut scan = || {
            for file in self.0.read_dir()? {
                let file = file?;
                if let Some(name) = file.file_name().into_string().ok().filter(|name| wanted(name))
                    && let Some(metadata) = found(file.metadata())?.filter(|metadata| !metadata.is_dir())
                {
                    files.push((name, metadata));
                }
            }
            Ok(())
        };
        scan().map_err(failed("list", &self.0))?;
        Ok(files)
    }
}

impl Store for Directory {
    fn get(&self, key: &str) -> Result<Option<Object>> {
        let path = self.path(key)?;
        read(&path).map_err(failed("read", &path))
    }

    fn put(&self, key: &str, bytes: &[u8], condition: &Condition) -> Result<bool> {
        let path = self.path(key)?;
        self.write(&path, bytes, condition).map_err(failed("write", &path))
    }

    fn delete(&self, key: &str) -> Result<()> {
        self.delete_if(&[(key, Condition::Always)]).map(drop)
    }

    /// This writes nothing, so it works on a full disk.
    fn delete_if(&self, keys: &[(&str, Condition)]) -> Result<Vec<bool>> {
        let mut removed = Vec::new();
        if keys.is_empty() {
            return Ok(removed);
        }
        let lock = self.lock().map_err(failed("lock", &self.0))?;
        for (key, condition) in keys {
            let path = self.path(key)?;
            removed.push(remove_if(condition, &path).map_err(failed("remove", &path))?);
        }
        drop(lock);
        self.flush().map_err(failed("flush", &self.0))?;
        Ok(removed)
    }

    fn list(&self, prefix: &str) -> Result<Vec<Listed>> {
        check_prefix(prefix)?;
        let stamp = |file: Metadata| {
            Some(format!("{}-{}", file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos(), file.len()))
        };
        let files = self.files(|name| name.starts_with(prefix) && is_key(name))?;
        Ok(files.into_iter().map(|(key, file)| Listed::new(key, stamp(file))).collect())
    }

    fn open(&self, key: &str) -> Result<Option<Box<dyn Reader>>> {
        let path = self.path(key)?;
        Ok(found(File::open(&path)).map_err(failed("read", &path))?.map(|file| Box::new(file) as _))
    }

    fn sweep(&self, before: SystemTime) -> Result<u64> {
        let mut drafts = self.files(|name| name.starts_with(DRAFT))?;
        if drafts.is_empty() {
            return Ok(0);
        }
        let _lock = self.lock().map_err(failed("lock", &self.0))?;
        drafts.retain(|(name, file)| match name.starts_with(HELD_DRAFT) {
            true => File::open(self.0.join(name)).is_ok_and(|draft| draft.try_lock_shared().is_ok()),
            false => file.modified().is_ok_and(|time| time < before),
        });
        for path in drafts.iter().map(|(name, _)| self.0.join(name)) {
            found(fs::remove_file(&path)).map_err(failed("remove", &path))?;
        }
        Ok(drafts.len() as u64)
    }
}
