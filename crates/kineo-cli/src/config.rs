//! `kineo.toml`, with every table checked whichever of them a command needs.

use std::fs::File;
use std::io::{Read, read_to_string};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use encoding_rs_io::DecodeReaderBytes;

use crate::files;

/// Room for tens of thousands of fields. Parsing takes a hundred times as much memory.
const LARGEST: u64 = 1 << 20;

pub(crate) struct Whole {
    pub(crate) recording: kineo::Config,
    pub(crate) storage: kineo_store::Settings,
    pub(crate) viewer: kineo_viewer::Settings,
}

impl Whole {
    fn parse(text: &str) -> Result<Self> {
        Ok(Whole { recording: text.parse()?, storage: text.parse()?, viewer: text.parse()? })
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        // PowerShell saves a redirected schema as UTF-16.
        let text = File::open(path).and_then(|file| read_to_string(DecodeReaderBytes::new(file).take(LARGEST + 1)));
        let text = text.with_context(|| files::name(path))?;
        ensure!(text.len() as u64 <= LARGEST, "{}: a config may have at most {LARGEST} bytes", path.display());
        Whole::parse(&text).map_err(|error| anyhow!("{}, {error}", path.display()))
    }
}

#[derive(Args, Clone)]
pub(crate) struct ConfigFile {
    /// The config [default: kineo.toml, if it is here]
    #[arg(long, value_name = "TOML")]
    config: Option<PathBuf>,
}

impl ConfigFile {
    /// The file to read, which need not exist if none was asked for.
    pub(crate) fn path(&self) -> &Path {
        self.config.as_deref().unwrap_or(Path::new("kineo.toml"))
    }

    pub(crate) fn read(&self) -> Result<Whole> {
        if self.config.is_none() && !self.path().exists() {
            return Whole::parse("");
        }
        let mut whole = Whole::read(self.path())?;
        if self.config.is_none() {
            // A file that merely lies in this folder may be another game's.
            whole.viewer = whole.viewer.without_axes();
        }
        Ok(whole)
    }
}
