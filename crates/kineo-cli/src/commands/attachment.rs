//! `kineo attachment`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Subcommand;
use indicatif::ProgressBar;

use crate::arguments::Resources;
use crate::files;
use crate::output::{Content, Output};

#[derive(Subcommand)]
pub(crate) enum Attachment {
    /// Write one attachment to a file
    Get {
        /// The replay
        file: PathBuf,
        /// The attachment's name, as `kineo info` lists it
        name: String,
        /// The file to write, or - for standard output
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

impl Attachment {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        let Attachment::Get { file, name, output } = self;
        let output = Output::new(&output, Content::Anything, &[&file])?;
        let replay = files::open(&file, resources, &ProgressBar::hidden())?;
        let Some(bytes) = replay.attachment(&name).with_context(|| files::name(&file))? else {
            files::warn_of_damage(&file, &replay);
            let names: Vec<_> = replay.attachments().map(|name| format!("`{name}`")).collect();
            let known = if names.is_empty() { "none".into() } else { names.join(", ") };
            bail!("{} has no attachment `{name}`; it has {known}", file.display());
        };
        output.write_bytes(&bytes)
    }
}
