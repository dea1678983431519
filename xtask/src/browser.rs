//! The checks that need Node.js and Chromium.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::engines::write_table;
use crate::shell::{self, cargo, kineo, output, root, target};

const TESTS: &str = "crates/kineo-viewer/tests/browser";

fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = shell::program(words.next().unwrap_or_default());
    command.current_dir(root()).args(words);
    command
}

pub(crate) fn install_npm_packages() -> Result<()> {
    let changed = |file: &str| root().join(file).metadata().and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        shell::run(&mut command("npm ci --no-audit --no-fund"))?;
    }
    Ok(())
}

/// A program at the root of the workspace, once the npm packages are there.
pub(crate) fn node_tool(line: &str) -> Result<Command> {
    install_npm_packages().map(|()| command(line))
}

pub(crate) fn check_viewer() -> Result<()> {
    shell::run(vendor()?.arg("--check"))?;
    let names = ["viewer", "types", "moderating", "match", "levels", "faults", "compare", "video"];
    let files = names.map(|name| format!("{TESTS}/{name}.test.js"));
    shell::run(node_tool("node --test")?.args(files).env("KINEO", kineo()?))?;
    shell::run(benchmark(&kineo()?)?.arg("--quick"))?;
    shell::run(camera(&target().join("screenshots"), &[])?.env_remove("KINEO_CORPUS"))
}

/// The viewer draws the `level.glb` that an engine has attached. The replay is kept, to be looked at.
pub(crate) fn check_level(replay: &Path) -> Result<()> {
    let kept = std::path::absolute(target().join("godot/example.kineo"))?;
    std::fs::copy(replay, &kept)?;
    shell::run(node_tool(&format!("node {TESTS}/engine-level.js"))?.arg(kept).env("KINEO", kineo()?))
}

pub(crate) fn camera(folder: &Path, replays: &[PathBuf]) -> Result<Command> {
    let mut script = node_tool(&format!("node {TESTS}/screenshots.js"))?;
    script.arg(std::path::absolute(folder)?).env("KINEO", kineo()?);
    for replay in replays {
        script.arg(std::path::absolute(replay)?);
    }
    Ok(script)
}

pub(crate) fn vendor() -> Result<Command> {
    node_tool("node crates/kineo-viewer/vendor.js")
}

fn benchmark(kineo: &Path) -> Result<Command> {
    let mut script = node_tool("node benches/page.js")?;
    script.env("KINEO", kineo);
    Ok(script)
}

pub(crate) fn bench() -> Result<()> {
    shell::run(&mut cargo("build --quiet --release --package kineo-cli"))?;
    let printed = output(&mut benchmark(&std::path::absolute(target().join("release/kineo"))?)?)?;
    let (frames, opening) = printed.split_once("\n\n").context("the benchmark should print two tables")?;
    write_table("page-frames", frames)?;
    write_table("page-opening", opening)
}
