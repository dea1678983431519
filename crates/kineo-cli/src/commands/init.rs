//! `kineo init`.

use std::fs::File;
use std::io::{ErrorKind, Write};

use anyhow::{Context, Result, bail};

use crate::terminal::say;

const NAME: &str = "kineo.toml";

pub(crate) fn run() -> Result<()> {
    let mut file = match File::create_new(NAME) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => bail!("{NAME} already exists, and is left as it is"),
        created => created.with_context(|| format!("cannot write {NAME}"))?,
    };
    file.write_all(include_bytes!("../../kineo.toml")).inspect_err(|_| _ = std::fs::remove_file(NAME))?;
    Ok(say(format_args!("Wrote {NAME}."))?)
}
