//! The first release, built from the git history, against files that today's code writes.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{self, cargo, output, root, target};

const COMMIT: &str = "e2d45e2";

const MANIFEST: &str = r#"
[package]
name = "first-release"
edition = "2024"

[workspace]

[dependencies]
kineo = { path = "../crates/kineo" }
"#;

/// Prints what the first release makes of a file.
const PROGRAM: &str = r#"
fn main() {
    match kineo::Replay::open(std::env::args().nth(1).unwrap()).and_then(|replay| replay.verify()) {
        Ok(damage) => println!("opened, with {} faults", damage.len()),
        Err(kineo::Error::Newer(cause)) => println!("too new: {cause}"),
        Err(error) => println!("failed: {error}"),
    }
}
"#;

/// Samples of the balanced codec: in whole blocks, in parts, and with nothing but the earlier parts of its blocks.
const BALANCED_SAMPLES: [&str; 3] = ["motion-balanced", "balanced-parts", "unfinished"];

fn git(arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.current_dir(root()).args(arguments);
    command
}

fn build() -> Result<PathBuf> {
    let checkout = target().join("first-release");
    let program = checkout.join("program");
    if !program.join("Cargo.lock").exists() {
        fs::create_dir_all(program.join("src"))?;
        let archive = std::path::absolute(checkout.join("source.tar"))?;
        shell::run(git(&["archive", COMMIT, "--output"]).arg(&archive))?;
        shell::run(Command::new("tar").arg("-xf").arg(&archive).current_dir(&checkout))?;
        fs::write(program.join("Cargo.toml"), MANIFEST)?;
        fs::write(program.join("src/main.rs"), PROGRAM)?;
        fs::copy(checkout.join("Cargo.lock"), program.join("Cargo.lock"))?;
    }
    shell::run(
        cargo("build --quiet --manifest-path").arg(program.join("Cargo.toml")).arg("--target-dir").arg(target()),
    )?;
    Ok(target().join(format!("debug/first-release{EXE_SUFFIX}")))
}

pub(crate) fn check() -> Result<()> {
    if output(&mut git(&["cat-file", "-e", COMMIT])).is_err() {
        println!("NOT CHECKED: this needs a git clone whose history has {COMMIT}.");
        return Ok(());
    }
    let program = build()?;
    let verdict = |file: &Path| output(Command::new(&program).arg(file));

    let scratch = tempfile::tempdir()?;
    let demo = scratch.path().join("demo.kineo");
    output(Command::new(shell::kineo()?).args(["demo", "-o"]).arg(&demo))?;
    let said = verdict(&demo)?;
    ensure!(said.trim() == "opened, with 0 faults", "of a recording with the default settings, it says: {said}");

    for name in BALANCED_SAMPLES {
        let said = verdict(&root().join(format!("conformance/{name}.kineo")))?;
        print!("  {name}: {said}");
        ensure!(said.starts_with("too new") && said.contains("update Kineo"), "it does not ask to be updated");
    }
    Ok(())
}
