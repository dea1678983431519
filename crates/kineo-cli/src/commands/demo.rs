//! `kineo demo`.

use std::fmt::Arguments;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use kineo_demo::{DEFAULT_SECONDS, DEFAULT_SEED, Run};

use crate::output::{Content, Output};
use crate::terminal::say;

#[derive(Args)]
pub(crate) struct Demo {
    /// Keep the replay in this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How long the run lasts
    #[arg(long, default_value_t = DEFAULT_SECONDS, value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,
    /// Another seed gives another run
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u64,
}

impl Demo {
    pub(crate) fn run(self) -> Result<()> {
        let output = self.output.as_deref().map(|path| Output::new(path, Content::Replay, &[])).transpose()?;
        let say = |line: Arguments<'_>| output.as_ref().map_or_else(|| say(line), |output| output.say(line));
        let run = Run::record(self.seconds, self.seed)?;
        if let Some(output) = &output {
            output.write_bytes(&run.repacked)?;
        }
        for line in run.report()? {
            say(format_args!("{line}"))?;
        }
        match &output {
            Some(output) if output.is_standard() => {}
            Some(output) => say(format_args!("Wrote {0}. Try `kineo info {0}`.", output.name()))?,
            None => say(format_args!("Add `-o run.kineo` to keep it."))?,
        }
        Ok(())
    }
}
