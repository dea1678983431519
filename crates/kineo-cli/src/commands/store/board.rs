//! `kineo store board`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use kineo_store::Wins;

use super::search::print_json;
use super::{Location, with_file};
use crate::arguments::Resources;
use crate::files;
use crate::terminal::{note, say};

#[derive(Clone, Copy, ValueEnum)]
enum WinsName {
    Higher,
    Lower,
}

#[derive(Args)]
pub(crate) struct Board {
    #[command(flatten)]
    pub(super) store: Location,
    /// The board [default: list their names]
    name: Option<String>,
    /// Keep this replay if it beats the account's best
    #[arg(long, value_name = "FILE", requires_all = ["name", "account"])]
    submit: Option<PathBuf>,
    /// Whose attempt it is
    #[arg(long, requires = "submit")]
    account: Option<String>,
    /// Its score [default: the one in its metadata]
    #[arg(long, value_name = "N", requires = "submit", allow_negative_numbers = true)]
    score: Option<f64>,
    /// Which scores win, which the first attempt settles [default: higher]
    #[arg(long, requires = "submit")]
    wins: Option<WinsName>,
    /// How many places to show
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: u32,
    /// How many places to pass over first
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u32,
    /// Print each entry as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Board {
    pub(super) fn run(self, resources: &Resources) -> Result<()> {
        match (&self.name, &self.submit, &self.account) {
            (Some(name), Some(file), Some(account)) => self.submit(name, file, account, resources),
            (Some(name), ..) => self.list(name, resources),
            _ => Ok(self.store.synced(resources)?.boards()?.iter().try_for_each(say)?),
        }
    }

    fn list(&self, name: &str, resources: &Resources) -> Result<()> {
        let entries = self.store.synced(resources)?.board(name, self.skip, self.limit)?;
        if entries.is_empty() {
            note(format_args!("Board {name:?} has no such places."));
        }
        for (place, entry) in (u64::from(self.skip) + 1..).zip(&entries) {
            let (account, score) =
                (entry.best.as_ref().map_or("", |best| &best.account), entry.score.unwrap_or_default());
            if self.json { print_json(entry)? } else { say(format_args!("{place}  {score}  {account}  {}", entry.id))? }
        }
        Ok(())
    }

    fn submit(&self, name: &str, file: &Path, account: &str, resources: &Resources) -> Result<()> {
        let submitted = with_file(file, |bytes| {
            let score = match self.score {
                Some(score) => score,
                None => {
                    let replay = kineo::Replay::from_bytes(bytes).with_context(|| files::name(file))?;
                    replay.metadata().score().context("the replay's metadata has no score, so give --score")?
                }
            };
            let wins = self.wins.map(|wins| if let WinsName::Higher = wins { Wins::Higher } else { Wins::Lower });
            Ok(self.store.create(resources)?.submit(name, wins, account, score, bytes)?)
        })?;
        let (verdict, best) = (if submitted.kept { "Kept" } else { "Not kept" }, submitted.best);
        if self.json {
            return print_json(&best);
        }
        Ok(say(format_args!("{verdict}: the best is {}, in {}", best.score.unwrap_or_default(), best.id))?)
    }
}
