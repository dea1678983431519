//! `kineo store prune`, `erase`, `sync` and `mend`.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use kineo_store::Archive;

use super::Location;
use crate::arguments::Resources;
use crate::terminal::{grouped, note, say, warn};

#[derive(Args)]
pub(crate) struct Prune {
    #[command(flatten)]
    pub(super) store: Location,
    /// Remove what was stored longer ago [default: the config's]
    #[arg(long, value_name = "DAYS", value_parser = days)]
    max_age_days: Option<Duration>,
    /// Remove the oldest until all together take no more [default: the config's]
    #[arg(long, value_name = "BYTES")]
    max_bytes: Option<u64>,
    /// Only say what would go
    #[arg(long)]
    dry_run: bool,
}

fn days(text: &str) -> Result<Duration, &'static str> {
    let length = text.parse().ok().and_then(|days: f64| Duration::try_from_secs_f64(days * 86_400.0).ok());
    length.ok_or("give a number of days, 0 or more")
}

impl Prune {
    pub(super) fn run(self, resources: &Resources) -> Result<()> {
        let mut settings = self.store.config.read()?.storage;
        settings.max_age = self.max_age_days.or(settings.max_age);
        settings.max_bytes = self.max_bytes.or(settings.max_bytes);
        let (quota, archive) = (settings.max_bytes, self.store.open(resources)?.with_settings(settings));
        let pruned = if self.dry_run { archive.prune_dry_run() } else { archive.prune() }?;
        pruned.removed.iter().try_for_each(|entry| say(&entry.id))?;
        let (count, left) = (pruned.removed.len(), grouped(pruned.bytes_left));
        match self.dry_run {
            true => note(format_args!("Replays that would go: {count}. Bytes that would stay: {left}.")),
            false => note(format_args!(
                "Replays removed: {count}. Leftovers swept up: {}. Bytes kept: {left}.",
                pruned.swept
            )),
        }
        if quota.is_some_and(|quota| pruned.bytes_left > quota) {
            warn("pinned replays, open reports and personal bests alone are over the quota");
        }
        Ok(())
    }
}

#[derive(Args)]
pub(crate) struct Erase {
    #[command(flatten)]
    pub(super) store: Location,
    /// The account. This cannot be undone
    account: String,
}

impl Erase {
    pub(super) fn run(self, resources: &Resources) -> Result<()> {
        let erased = self.store.open(resources)?.erase(&self.account)?;
        erased.warnings.iter().for_each(|warning| self.store.warn(warning));
        if erased.removed.is_empty() && erased.pseudonymised.is_empty() {
            warn(format_args!(
                "no replay lists the account {:?}, so unless it is erased already, its names may remain. An account is the lasting id that \
                 a game gives with a label, not the name on screen; `kineo store search --player NAME` finds it",
                self.account
            ));
        }
        Ok(say(format_args!(
            "Replays removed: {}. Pseudonymised: {}.",
            erased.removed.len(),
            erased.pseudonymised.len()
        ))?)
    }
}

#[derive(Args)]
pub(crate) struct Sync {
    #[command(flatten)]
    pub(super) store: Location,
    /// Read every entry again, and mend a broken catalogue
    #[arg(long)]
    rebuild: bool,
}

impl Sync {
    pub(super) fn run(self, resources: &Resources) -> Result<()> {
        let archive = self.store.open(resources)?;
        let synced = if self.rebuild { archive.rebuild() } else { archive.sync() }?;
        say(format_args!("Entries read: {}. Gone: {}.", grouped(synced.read), grouped(synced.dropped)))?;
        synced.damaged.iter().for_each(|damage| self.store.warn(damage));
        ensure!(synced.damaged.is_empty(), "entries that cannot be read: {}", synced.damaged.len());
        Ok(())
    }
}

pub(super) fn mend(archive: &Archive) -> Result<()> {
    match &archive.mend()?[..] {
        [] => say("Every entry, board and list can be read.")?,
        done => done.iter().try_for_each(say)?,
    }
    Ok(())
}
