//! Opening replays.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use kineo::{Limits, Replay};

use crate::arguments::Resources;
use crate::terminal::warn;

pub(crate) fn name(path: &Path) -> String {
    path.display().to_string()
}

/// Opens a replay, whose reads move `bar`.
pub(crate) fn open(path: &Path, resources: &Resources, bar: &ProgressBar) -> Result<Replay> {
    let open = || {
        let (limits, file) = (resources.limits(Limits::default())?, path.metadata()?);
        bar.inc_length(file.len());
        // A pipe cannot seek.
        match file.is_file() {
            true => Replay::from_reader(Watched(File::open(path)?, bar.clone()), &limits),
            false => {
                let mut copy = tempfile::tempfile()?;
                std::io::copy(&mut File::open(path)?, &mut copy)?;
                Replay::from_reader(copy, &limits)
            }
        }
    };
    Ok(open().with_context(|| name(path))?.with_threads(resources.threads()))
}

/// Counts the bytes read, wherever in the file they are.
struct Watched(File, ProgressBar);

impl std::io::Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.inc(count as u64))
    }
}

impl std::io::Seek for Watched {
    fn seek(&mut self, position: std::io::SeekFrom) -> std::io::Result<u64> {
        self.0.seek(position)
    }
}

/// Names whatever reading the replay has found to be lost.
pub(crate) fn warn_of_damage(path: &Path, replay: &Replay) {
    replay.damage().iter().for_each(|damage| warn(format_args!("{}: {damage}", path.display())));
}
