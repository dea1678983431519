//! The Bevy plug-in, which has a workspace of its own.

use std::process::Command;

use anyhow::Result;

use crate::engines;
use crate::shell::{self, cargo, kineo, output, root};

fn cargo_there(line: &str) -> Command {
    let mut command = cargo(line);
    command.current_dir(root().join("crates/bevy_kineo"));
    command
}

pub(crate) fn bench() -> Result<()> {
    engines::write_table("bevy", &output(&mut cargo_there("bench --locked --bench sample"))?)
}

pub(crate) fn check() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let traces = scratch.path().join("traces");
    engines::pack_traces(&traces)?;
    let kineo = kineo()?;
    // The example needs a window and much more of Bevy, so Clippy checks it, and nothing runs it.
    for line in [
        "fmt --all --check",
        "test --locked --all-targets",
        "test --locked --doc",
        "clippy --locked --workspace --all-targets -- --deny warnings",
        "doc --locked --workspace --no-deps",
        "package --allow-dirty --no-verify --exclude-lockfile",
    ] {
        let mut command = cargo_there(line);
        command.env("KINEO", &kineo).env("KINEO_TRACES", &traces).env("KINEO_OUT", scratch.path());
        shell::run(command.env("RUSTDOCFLAGS", "--deny warnings"))?;
    }
    engines::check_facing(scratch.path())
}
