//! `kineo clip`, `repack` and `repair`, which all write a replay out again.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use kineo::Replay;

use crate::arguments::{self, Encoding, MetadataChanges, Resources};
use crate::files;
use crate::terminal::{grouped, progress, say, warn};

#[derive(Args)]
struct Job {
    /// The replay
    file: PathBuf,
    /// The replay to write, which may be the same
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    encoding: Encoding,
    /// Replace names and accounts with pseudonyms, and drop every attachment but level.json
    #[arg(long, alias = "anonymize")]
    anonymise: bool,
}

impl Job {
    /// Gives the replay that was written, and the size of the file.
    fn run(&self, resources: &Resources, change: impl FnOnce(Replay) -> Result<Replay>) -> Result<(Replay, u64)> {
        let bar = progress("writing");
        let replay = change(files::open(&self.file, resources, &bar)?).with_context(|| files::name(&self.file))?;
        let options = self.encoding.options().anonymise(self.anonymise);
        let size = files::create(&self.output, |file| Ok(replay.write(file, &options)?.metadata()?.len()))?;
        bar.finish_and_clear();
        for name in replay.attachments().filter(|&name| self.anonymise && name != "level.json") {
            warn(format_args!("attachment `{name}` may name people, and is left out"));
        }
        Ok((replay, size))
    }
}

fn wrote(path: &Path, replay: &Replay, size: u64) -> Result<()> {
    Ok(say(format_args!(
        "Wrote {}: {} s to {} s, {} bytes.",
        path.display(),
        replay.start(),
        replay.end(),
        grouped(size)
    ))?)
}

#[derive(Args)]
pub(crate) struct Clip {
    #[command(flatten)]
    job: Job,
    /// The first time to keep, in seconds on the replay's clock [default: its start]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = arguments::seconds)]
    from: Option<f64>,
    /// The last time to keep [default: its end]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = arguments::seconds)]
    to: Option<f64>,
    #[command(flatten)]
    metadata: MetadataChanges,
}

impl Clip {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        let (from, to) = (self.from.unwrap_or(f64::NEG_INFINITY), self.to.unwrap_or(f64::INFINITY));
        ensure!(from <= to, "--from {from} is after --to {to}");
        let (clip, size) = self.job.run(resources, |replay| {
            let (start, end) = (replay.start(), replay.end());
            ensure!(
                start <= to.into() && end >= from.into(),
                "it runs from {start} s to {end} s, so that span holds nothing"
            );
            let mut clip = replay.clip(from, to);
            self.metadata.apply(clip.metadata_mut());
            Ok(clip)
        })?;
        files::warn_of_damage(&self.job.file, &clip);
        wrote(&self.job.output, &clip, size)
    }
}

#[derive(Args)]
pub(crate) struct Repack {
    #[command(flatten)]
    job: Job,
    #[command(flatten)]
    metadata: MetadataChanges,
}

impl Repack {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        let (replay, size) = self.job.run(resources, |mut replay| {
            self.metadata.apply(replay.metadata_mut());
            Ok(replay)
        })?;
        files::warn_of_damage(&self.job.file, &replay);
        wrote(&self.job.output, &replay, size)
    }
}

#[derive(Args)]
pub(crate) struct Repair {
    #[command(flatten)]
    job: Job,
}

impl Repair {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        let (replay, size) = self.job.run(resources, |replay| Ok(replay.verify().map(|_| replay)?))?;
        match &replay.damage()[..] {
            [] => say("Nothing was damaged.")?,
            damage => damage.iter().try_for_each(say)?,
        }
        wrote(&self.job.output, &replay, size)
    }
}
