//! `kineo text`: a folder stands in for the store, with one file for each key.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Subcommand, ValueEnum};
use kineo_text::{Encoding, Options};

use crate::arguments::Resources;
use crate::files::name;
use crate::output::{Content, Output, is_same_file};
use crate::terminal::say;

/// The primary key, whatever the file was called. A folder holds one value.
const KEY: &str = "replay";

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Alphabet {
    Base91,
    Base64,
}

#[derive(Subcommand)]
pub(crate) enum Text {
    /// Write one file for each key, replacing the value that the folder held
    Split {
        /// Any file
        file: PathBuf,
        /// The folder to write to
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// The most characters under one key [default: 3999000, which fits a Roblox DataStore]
        #[arg(long, value_name = "CHARS")]
        limit: Option<usize>,
        /// How bytes are spelled
        #[arg(long, default_value = "base91")]
        encoding: Alphabet,
    },
    /// Put a split file together again, and check it
    Join {
        /// The folder of keys
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

impl Text {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        match self {
            Text::Split { file, output, limit, encoding } => {
                let options = Options::default().with_encoding(match encoding {
                    Alphabet::Base91 => Encoding::Base91,
                    Alphabet::Base64 => Encoding::Base64,
                });
                split(&file, &output, &limit.into_iter().fold(options, Options::with_limit))
            }
            Text::Join { folder, output } => join(&folder, &output, resources.most_chunks()),
        }
    }
}

/// Editors add a line break at the end.
fn read_key(folder: &Path, key: &str) -> Option<String> {
    fs::read(folder.join(key)).ok().map(|bytes| String::from_utf8_lossy(&bytes).trim_end().into())
}

fn split(file: &Path, folder: &Path, options: &Options) -> Result<()> {
    ensure!(folder != Path::new("-"), "the keys need a folder, so they cannot go to standard output");
    let entries = kineo_text::split(KEY, &fs::read(file).with_context(|| name(file))?, options)?;
    let replaced = read_key(folder, KEY).and_then(|primary| kineo_text::chunk_keys(KEY, &primary).ok());
    for key in entries.iter().map(|entry| &entry.key).chain(replaced.iter().flatten()) {
        let is_input = is_same_file(file, &folder.join(key));
        ensure!(!is_input, "writing {} would destroy the input {}; give -o another folder", name(folder), name(file));
    }
    fs::create_dir_all(folder).with_context(|| name(folder))?;
    for entry in &entries {
        Output::new(&folder.join(&entry.key), Content::Anything, &[])?.write_bytes(entry.value.as_bytes())?;
    }
    let current: std::collections::HashSet<_> = entries.iter().map(|entry| &entry.key).collect();
    replaced
        .iter()
        .flatten()
        .filter(|key| !current.contains(key))
        .for_each(|key| _ = fs::remove_file(folder.join(key)));
    Ok(say(format_args!(
        "Wrote {} {} to {}.",
        entries.len(),
        if entries.len() == 1 { "key" } else { "keys" },
        folder.display()
    ))?)
}

/// The primary key in `folder`: ours, or else the only one that another writer left.
fn primary_key(folder: &Path) -> Result<String> {
    let mut keys: Vec<String> =
        fs::read_dir(folder)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    if keys.iter().any(|key| key == KEY) {
        return Ok(KEY.into());
    }
    keys.retain(|key| read_key(folder, key).is_some_and(|value| kineo_text::chunk_keys(key, &value).is_ok()));
    match &keys[..] {
        [only] => Ok(only.clone()),
        [] => bail!("the primary key `{KEY}` is missing"),
        _ => bail!("there are several primary keys: {}", keys.join(", ")),
    }
}

fn join(folder: &Path, output: &Path, most_chunks: u64) -> Result<()> {
    let key = primary_key(folder).with_context(|| name(folder))?;
    let primary = read_key(folder, &key).unwrap_or_default();
    let bytes = kineo_text::join_at_most(most_chunks, &key, &primary, |key| read_key(folder, key))
        .with_context(|| name(folder))?;
    let keys = kineo_text::chunk_keys(&key, &primary)?.into_iter().chain([key]);
    let paths: Vec<_> = keys.map(|key| folder.join(key)).collect();
    let inputs: Vec<_> = paths.iter().map(PathBuf::as_path).collect();
    Output::new(output, Content::Anything, &inputs)?.write_bytes(&bytes)
}
