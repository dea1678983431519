//! `--labels` and `--attach`, which give a replay its names and its level.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use kineo::Limits;
use kineo_table::{Dialect, Labels};

use crate::files;

#[derive(Args)]
pub(crate) struct Additions {
    /// A table of entity,name,account, which says who each entity is
    #[arg(long, value_name = "TABLE")]
    labels: Option<PathBuf>,
    /// Attach a file, such as level.json=arena.json; give it again for more
    #[arg(long = "attach", value_name = "NAME=FILE", value_parser = name_and_file)]
    attachments: Vec<(String, PathBuf)>,
}

fn name_and_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    let pair = text.split_once('=').filter(|(name, file)| !name.is_empty() && !file.is_empty());
    let (name, file) = pair.ok_or("give a name, `=` and a file, such as level.json=arena.json")?;
    Ok((name.into(), file.into()))
}

impl Additions {
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        let attached = self.attachments.iter().map(|(_, path)| path.as_path());
        self.labels.as_deref().into_iter().chain(attached)
    }

    pub(crate) fn labels(&self, dialect: &Dialect) -> Result<Labels> {
        let labels = self.labels.as_deref().map(|path| Labels::read(path, dialect)).transpose()?;
        Ok(labels.unwrap_or_default())
    }

    /// Hands each name and its file's bytes to `attach`.
    pub(crate) fn attach(
        &self,
        limits: &Limits,
        mut attach: impl FnMut(&str, Vec<u8>) -> kineo::Result<()>,
    ) -> Result<()> {
        for (position, (name, path)) in self.attachments.iter().enumerate() {
            let is_repeated = self.attachments[..position].iter().any(|(earlier, _)| earlier == name);
            ensure!(!is_repeated, "--attach gives two files the name `{name}`; rename one");
            let bytes = read_at_most(path, limits.record_bytes).with_context(|| files::name(path))?;
            attach(name, bytes).with_context(|| files::name(path))?;
        }
        Ok(())
    }
}

fn read_at_most(path: &Path, record_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(record_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= record_bytes, "its size is over the limit `record_bytes` of {record_bytes}");
    Ok(bytes)
}
