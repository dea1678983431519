//! `kineo merge`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use kineo::{Replay, Time};

use crate::arguments::{self, Encoding, MetadataChanges, Resources};
use crate::files;
use crate::output::{Content, Output};
use crate::terminal::{grouped, progress, warn};

#[derive(Args)]
pub(crate) struct Merge {
    /// The replays. Those that overlap in time play side by side, and those that follow each other keep their ids
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The replay to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Add seconds to every time in one replay, counted from 1, such as 2=-61.5; give it again for more
    #[arg(long = "offset", value_name = "N=SECONDS", value_parser = arguments::number_and_seconds)]
    offsets: Vec<(usize, f64)>,
    #[command(flatten)]
    metadata: MetadataChanges,
    #[command(flatten)]
    encoding: Encoding,
}

impl Merge {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        let offsets = arguments::offset_of_each(&self.offsets, self.files.len())?;
        let inputs: Vec<_> = self.files.iter().map(PathBuf::as_path).collect();
        let output = Output::new(&self.output, Content::Replay, &inputs)?;

        let bar = progress("merging");
        let mut replays = Vec::new();
        let mut merge = kineo::Merge::default();
        for (path, &offset) in self.files.iter().zip(&offsets) {
            let mut replay = files::open(path, resources, &bar)?;
            // In every replay, so that the new value wins whichever of them is preferred.
            self.metadata.apply(replay.metadata_mut());
            merge = merge.with(replay.clone(), offset);
            replays.push(replay);
        }
        let (report, size) = output.write(|out| match merge.write(out, &self.encoding.options()) {
            Ok((_, report)) => Ok(report),
            Err(error @ kineo::Error::TimeOutOfRange) => Err(error).context("an --offset is too large"),
            Err(error) => Err(error.into()),
        })?;
        bar.finish_and_clear();

        for (path, replay) in self.files.iter().zip(&replays) {
            files::warn_of_damage(path, replay);
        }
        report.warnings.iter().for_each(warn);
        self.list_new_ids(&report.new_ids, &output)?;
        let (start, end) = whole_span(&replays, &offsets);
        Ok(output.say(format_args!("Wrote {}: {start} s to {end} s, {} bytes.", output.name(), grouped(size)))?)
    }

    fn list_new_ids(&self, new_ids: &[BTreeMap<u64, u64>], output: &Output) -> Result<()> {
        if new_ids.iter().all(BTreeMap::is_empty) {
            return Ok(output.say("No id was changed.")?);
        }
        for (number, (path, changes)) in (1..).zip(self.files.iter().zip(new_ids)) {
            for change in describe_changes(changes) {
                output.say(format_args!("Replay {number}, {}: {change}.", path.display()))?;
            }
        }
        Ok(())
    }
}

/// Describes each run of ids that count up together, since a match may have thousands.
fn describe_changes(new_ids: &BTreeMap<u64, u64>) -> Vec<String> {
    let changes: Vec<_> = new_ids.iter().map(|(&old, &new)| (old, new)).collect();
    let counts_up = |a: &(u64, u64), b: &(u64, u64)| b.0 - a.0 == 1 && b.1.checked_sub(a.1) == Some(1);
    let describe = |run: &[(u64, u64)]| match *run {
        [(old, new), .., (last_old, last_new)] => format!("entities {old} to {last_old} are now {new} to {last_new}"),
        _ => format!("entity {} is now {}", run[0].0, run[0].1),
    };
    changes.chunk_by(counts_up).map(describe).collect()
}

/// Merging has checked that no offset takes a time out of range.
fn whole_span(replays: &[Replay], offsets: &[Time]) -> (Time, Time) {
    let moved = |time: fn(&Replay) -> Time| {
        replays
            .iter()
            .zip(offsets)
            .map(move |(replay, offset)| Time::from_micros(time(replay).micros() + offset.micros()))
    };
    (moved(Replay::start).min().unwrap_or_default(), moved(Replay::end).max().unwrap_or_default())
}
