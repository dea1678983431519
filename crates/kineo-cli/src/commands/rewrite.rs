//! Writing a replay out again: `kineo repack` and `repair`, and the part of `clip` that they share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use kineo::{Damage, Limits, Replay, Time, WriteOptions};
use kineo_table::Dialect;

use crate::additions::Additions;
use crate::arguments::{Encoding, MetadataChanges, Resources};
use crate::files;
use crate::output::{Content, Output, is_same_file};
use crate::terminal::{grouped, note, progress, warn};

#[derive(Args)]
pub(super) struct Job {
    /// The replay
    pub(super) file: PathBuf,
    /// The replay to write, which may be the same, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    encoding: Encoding,
    /// Replace names and accounts with pseudonyms, and drop every attachment but the level
    #[arg(long, alias = "anonymize")]
    anonymise: bool,
}

/// A replay that is about to be written.
pub(super) struct Rewrite {
    pub(super) replay: Replay,
    pub(super) options: WriteOptions,
    /// The first and last times that the new file will have.
    pub(super) span: (Time, Time),
}

impl Rewrite {
    fn whole(replay: Replay, options: WriteOptions) -> Self {
        Rewrite { span: (replay.start(), replay.end()), replay, options }
    }
}

/// A replay that has been written.
pub(super) struct Written<'a> {
    output: Output<'a>,
    span: (Time, Time),
    size: u64,
    damage: Vec<Damage>,
}

impl Job {
    /// `other_inputs` are the files that `change` reads.
    pub(super) fn run(
        &self,
        resources: &Resources,
        other_inputs: &[&Path],
        change: impl FnOnce(Replay, WriteOptions) -> Result<Rewrite>,
    ) -> Result<Written<'_>> {
        // A replay that is rewritten in place keeps its name, whatever that is.
        let content = if is_same_file(&self.file, &self.output) { Content::Anything } else { Content::Replay };
        let output = Output::new(&self.output, content, other_inputs)?;
        let bar = progress("writing");
        let options = self.encoding.options().anonymise(self.anonymise);
        let Rewrite { replay, options, span } = change(files::open(&self.file, resources, &bar)?, options)?;
        if self.anonymise && replay.labels().len() == 0 {
            warn("the replay has no labels, so no name is known; `kineo repack --labels` gives it some");
        }
        let ((report, damage), size) = output.write(move |out| {
            let (_, report) = replay.write_with_report(out, &options)?;
            Ok((report, replay.damage()))
        })?;
        bar.finish_and_clear();

        if self.anonymise {
            let changed = if report.changed.is_empty() { "nothing".into() } else { report.changed.join("; ") };
            note(format_args!("Anonymising changed {changed}."));
        } else if !report.changed.is_empty() {
            note(format_args!("Those who are left out got pseudonyms in {}.", report.changed.join("; ")));
        }
        report.warnings.iter().for_each(warn);
        Ok(Written { output, span, size, damage })
    }
}

impl Written<'_> {
    pub(super) fn warn_of_damage(&self, file: &Path) {
        self.damage.iter().for_each(|damage| warn(format_args!("{}: {damage}", file.display())));
    }

    pub(super) fn announce(&self) -> Result<()> {
        let (name, (start, end), size) = (self.output.name(), self.span, grouped(self.size));
        Ok(self.output.say(format_args!("Wrote {name}: {start} s to {end} s, {size} bytes."))?)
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
        let written = self.job.run(resources, &inputs, |mut replay, options| {
            self.metadata.apply(replay.metadata_mut());
            self.additions.attach(&limits, |name, bytes| replay.attach(name, bytes))?;
            let labels = self.additions.labels(&Dialect { limits, ..Dialect::default() })?;
            labels.apply(&mut replay)?.iter().for_each(warn);
            Ok(Rewrite::whole(replay, options))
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
        let written = self.job.run(resources, &[], |replay, options| {
            replay.verify().with_context(|| files::name(&self.job.file))?;
            Ok(Rewrite::whole(replay, options))
        })?;
        match &written.damage[..] {
            [] => written.output.say("Nothing was damaged.")?,
            damage => damage.iter().try_for_each(|damage| written.output.say(damage))?,
        }
        written.announce()
    }
}
