//! `kineo clip`, `repack` and `repair`, which all write a replay out again.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use kineo::{Damage, Limits, Replay, Time};
use kineo_table::Dialect;

use crate::additions::Additions;
use crate::arguments::{self, Encoding, MetadataChanges, Resources};
use crate::files;
use crate::output::{Content, Output, is_same_file};
use crate::terminal::{grouped, note, progress, warn};

#[derive(Args)]
struct Job {
    /// The replay
    file: PathBuf,
    /// The replay to write, which may be the same, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    encoding: Encoding,
    /// Replace names and accounts with pseudonyms, and drop every attachment but level.json
    #[arg(long, alias = "anonymize")]
    anonymise: bool,
}

/// A replay that has been written.
struct Written<'a> {
    output: Output<'a>,
    span: (Time, Time),
    size: u64,
    damage: Vec<Damage>,
}

impl Job {
    /// `other_inputs` are the files that `change` reads.
    fn run(
        &self,
        resources: &Resources,
        other_inputs: &[&Path],
        change: impl FnOnce(Replay) -> Result<Replay>,
    ) -> Result<Written<'_>> {
        // A replay that is rewritten in place keeps its name, whatever that is.
        let content = if is_same_file(&self.file, &self.output) { Content::Anything } else { Content::Replay };
        let output = Output::new(&self.output, content, other_inputs)?;
        let bar = progress("writing");
        let replay = change(files::open(&self.file, resources, &bar)?)?;
        if self.anonymise && replay.labels().len() == 0 {
            warn("the replay has no labels, so no name is known; `kineo repack --labels` gives it some");
        }
        let span = (replay.start(), replay.end());
        let options = self.encoding.options().anonymise(self.anonymise);
        let ((report, damage), size) = output.write(move |out| {
            let (_, report) = replay.write_with_report(out, &options)?;
            Ok((report, replay.damage()))
        })?;
        bar.finish_and_clear();

        if self.anonymise {
            let changed = if report.changed.is_empty() { "nothing".into() } else { report.changed.join("; ") };
            note(format_args!("Anonymising changed {changed}."));
        }
        report.warnings.iter().for_each(warn);
        Ok(Written { output, span, size, damage })
    }
}

impl Written<'_> {
    fn warn_of_damage(&self, file: &Path) {
        self.damage.iter().for_each(|damage| warn(format_args!("{}: {damage}", file.display())));
    }

    fn announce(&self) -> Result<()> {
        let (name, (start, end), size) = (self.output.name(), self.span, grouped(self.size));
        Ok(self.output.say(format_args!("Wrote {name}: {start} s to {end} s, {size} bytes."))?)
    }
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
        let written = self.job.run(resources, &[], |replay| {
            let (start, end) = (replay.start(), replay.end());
            ensure!(
                start <= to.into() && end >= from.into(),
                "{}: it runs from {start} s to {end} s, so that span holds nothing",
                self.job.file.display()
            );
            let mut clip = replay.clip(from, to);
            self.metadata.apply(clip.metadata_mut());
            Ok(clip)
        })?;
        written.warn_of_damage(&self.job.file);
        written.announce()
    }
}

#[derive(Args)]
pub(crate) struct Repack {
    #[command(flatten)]
    job: Job,
    #[command(flatten)]
    additions: Additions,
    #[command(flatten)]
    metadata: MetadataChanges,
}

impl Repack {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        let limits = resources.limits(Limits::default())?;
        let inputs: Vec<_> = self.additions.inputs().collect();
        let written = self.job.run(resources, &inputs, |mut replay| {
            self.metadata.apply(replay.metadata_mut());
            self.additions.attach(&limits, |name, bytes| replay.attach(name, bytes))?;
            let labels = self.additions.labels(&Dialect { limits, ..Dialect::default() })?;
            labels.apply(&mut replay)?.iter().for_each(warn);
            Ok(replay)
        })?;
        written.warn_of_damage(&self.job.file);
        written.announce()
    }
}

#[derive(Args)]
pub(crate) struct Repair {
    #[command(flatten)]
    job: Job,
}

impl Repair {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        let written = self.job.run(resources, &[], |replay| {
            replay.verify().with_context(|| files::name(&self.job.file))?;
            Ok(replay)
        })?;
        match &written.damage[..] {
            [] => written.output.say("Nothing was damaged.")?,
            damage => damage.iter().try_for_each(|damage| written.output.say(damage))?,
        }
        written.announce()
    }
}
