//! The checks.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::shell::{self, build_all, cargo, names_in, output, root, target};
use crate::{
    api, bevy, browser, c, corpus, first_release, fuzz, gltf, godot, luau, package, platforms, python, s3, service,
    structure, web,
};

/// Enough to run a target's saved inputs, and to show that it still works. `cargo xtask fuzz` is for finding faults.
const FUZZ_SECONDS: u32 = 5;
const FUZZ_SEED: u32 = 1;

// The steps run in this order. Luau, the engines and Platforms are late, because `.ci/run` builds them while a core is idle.
#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Step {
    /// rustfmt and Prettier
    Format,
    /// Clippy on all code, with warnings denied; ESLint; and the types of the JavaScript
    Lint,
    /// No crate hides an item, and the facade's modules import each other in no circle
    Structure,
    /// rustdoc, with warnings denied
    Docs,
    /// Every released function, flag and export is still there, unchanged
    Api,
    /// The first release opens what today's defaults write, asks to be updated for the balanced codec, and shares a store with the service
    FirstRelease,
    /// The store builds with each feature alone, the client without HTTP, Steam with steamworks, and quant and interp without std
    Layers,
    /// The examples run
    Examples,
    /// Every trace under KINEO_CORPUS comes back, at the sizes on record
    Corpus,
    /// The stores, the command line and two instances of the service against SeaweedFS, which must be on the PATH
    S3,
    /// The viewer in Chromium, and its bundled libraries. It needs ffmpeg
    Viewer,
    /// The npm package, as installed from its tarball, in Node.js and Chromium
    Web,
    /// The glTF of each trace passes Khronos's validator, and moves in three.js as the player does
    Gltf,
    /// The Python wheel: ruff, mypy, its tests, Parquet in other libraries, and the guide to analysis
    Python,
    /// Schemathesis holds the service to its OpenAPI file, and its benchmark runs in a quick form. It needs Python
    Service,
    /// The benchmarks and the report run, in a quick form
    Bench,
    /// Each fuzz target runs for a few seconds
    Fuzz,
    /// The Luau package: StyLua, lints and types, its projects in Rojo, and its tests on real Luau, which needs a C++ compiler
    Luau,
    /// The Godot add-on, from its zip in a real Godot, which GODOT names or the PATH has. It needs gdtoolkit
    Godot,
    /// The Bevy plug-in in a real App, and Clippy on its example
    Bevy,
    /// C, C++, C# and the Unity package, from their archives, and the GitHub workflows. CONTRIBUTING.md lists its tools
    C,
    /// The command line type-checks for Windows, and the crates without C for macOS
    Platforms,
    /// The README's commands work; and from the packaged crates, each stage builds alone and the command line installs
    Package,
}

pub(crate) fn run(steps: &[Step]) -> Result<()> {
    for step in Step::value_variants().iter().filter(|step| steps.is_empty() || steps.contains(step)) {
        println!("== {step:?}");
        let start = Instant::now();
        match step {
            Step::Format => format(),
            Step::Lint => lint().and_then(|()| lint_fuzz_targets()),
            Step::Structure => structure::check(),
            Step::Docs => shell::run(cargo("doc --no-deps").env("RUSTDOCFLAGS", "--deny warnings")),
            Step::Api => api::check(),
            Step::FirstRelease => first_release::check(),
            Step::Platforms => platforms::check(),
            Step::Layers => layers(),
            Step::Examples => examples(),
            Step::Corpus => corpus::check(),
            Step::S3 => s3::check(),
            Step::Viewer => browser::check_viewer(),
            Step::Web => web::check(),
            Step::Gltf => gltf::check(),
            Step::Python => python::check(),
            Step::Service => service::check(),
            Step::Luau => luau::check(),
            Step::Godot => godot::check(),
            Step::Bevy => bevy::check(),
            Step::C => c::check(),
            Step::Bench => bench(),
            Step::Fuzz => fuzz::run(&[], FUZZ_SECONDS, FUZZ_SEED),
            Step::Package => package::check(),
        }?;
        println!("== {step:?} passed in {} s", start.elapsed().as_secs());
    }
    Ok(())
}

/// The integration tests of the stages and the facade. Those of the stores, the viewer and the command line are slower.
const FAST_TESTS: [&str; 7] = ["bounds", "chunks", "codecs", "conformance", "container", "curves", "facade"];

/// What to run after each change. It builds with the features of `cargo test --workspace`, so the two share their work.
pub(crate) fn quick_check() -> Result<()> {
    format()?;
    structure::check()?;
    lint()?;
    // That package is `kineo-delta` again, with its training code, so it has no tests of its own.
    let mut tests = cargo("test --quiet --workspace --exclude kineo-open-codec --lib");
    for name in FAST_TESTS {
        tests.args(["--test", name]);
    }
    shell::run(&mut tests)
}

fn format() -> Result<()> {
    shell::run(&mut cargo("fmt --all --check"))?;
    shell::run(&mut cargo("fmt --manifest-path fuzz/Cargo.toml --check"))?;
    npx("prettier --check .")
}

fn lint() -> Result<()> {
    shell::run(&mut cargo("clippy --locked --workspace --all-targets -- --deny warnings"))?;
    npx("eslint --max-warnings 0")?;
    npx("tsc")
}

fn lint_fuzz_targets() -> Result<()> {
    let line = "clippy --locked --manifest-path fuzz/Cargo.toml --target-dir target --all-targets -- --deny warnings";
    shell::run(&mut cargo(line))
}

fn npx(line: &str) -> Result<()> {
    shell::run(&mut browser::node_tool(&format!("npx --no -- {line}"))?)
}

fn layers() -> Result<()> {
    for features in ["", " --features s3", " --features roblox"] {
        shell::run(&mut cargo(&format!("clippy --package kineo-store{features} -- --deny warnings")))?;
    }
    shell::run(&mut cargo("clippy --package kineo-client -- --deny warnings"))?;
    // The sample in its README is linked against Steam's library, and never run.
    shell::run(&mut cargo("clippy --package kineo-steam --features steamworks -- --deny warnings"))?;
    shell::run(&mut cargo("test --quiet --package kineo-steam --features steamworks --doc"))?;
    // On the host, `no_std` holds if the crate says so and no dependency turns `std` on.
    for package in ["kineo-interp", "kineo-quant"] {
        let source = std::fs::read_to_string(root().join("crates").join(package).join("src/lib.rs"))?;
        let features =
            output(&mut cargo(&format!("tree --package {package} --edges normal,no-proc-macro --format {{f}}")))?;
        ensure!(
            source.contains("#![no_std]") && !source.contains("extern crate") && !features.contains("std"),
            "{package} needs std"
        );
    }
    Ok(())
}

fn examples() -> Result<()> {
    build_all()?;
    let examples = names_in(&root().join("crates/kineo/examples"), Path::exists)?;
    examples
        .iter()
        .try_for_each(|name| shell::run(Command::new(target().join("debug/examples").join(name)).current_dir(root())))
}

fn bench() -> Result<()> {
    build_all()?;
    shell::run(&mut cargo("test --workspace --bench stages"))?;
    // The arena is enough to show that the report runs. On the corpus, its unoptimised peers take minutes.
    let mut report = Command::new(target().join("debug/report"));
    shell::run(report.arg("--quick").env_remove("KINEO_CORPUS").current_dir(root()))
}
