//! Building the npm package, and checking it as installed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::browser::{install_npm_packages, node_tool};
use crate::shell::{self, cargo, kineo, output, root, target};

/// Copies the files in a folder, but not its folders.
fn copy_files(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for file in from.read_dir()? {
        let file = file?;
        if file.file_type()?.is_file() {
            fs::copy(file.path(), to.join(file.file_name()))?;
        }
    }
    Ok(())
}

fn type_check(folder: &Path) -> Result<()> {
    shell::run(node_tool("npx --no -- tsc --project")?.arg(folder))
}

/// The two skipped passes make the module smaller, but larger once it is gzipped. Engines ignore the hints of alignment,
/// so `--dealign` makes them all alike.
const SHRINKING_PASSES: &str = "--flatten --rereloop -Oz -Oz -Oz --skip-pass=inlining-optimizing \
    --skip-pass=merge-similar-functions --low-memory-unused --zero-filled-memory --dealign --strip-debug \
    --strip-producers";

/// LLVM's options for a smaller module, which is no slower for them. A compiler may not have them all.
const LLVM_OPTIONS: [(&str, u32); 2] = [
    // One `memory.copy` in place of a load and a store for each word saves 9 KB. It needs Rust 1.95.
    ("--max-store-memcpy", 1),
    // Small stack frames have short offsets, which repeat more. This saves 5 KB. At 16 it would slow the codecs.
    ("--inline-max-stacksize", 64),
];

/// The data follows the stack, and an address below 1 MiB takes a byte less.
const STACK_BYTES: u32 = 896 << 10;

fn compile() -> Result<PathBuf> {
    let rustc = std::env::var_os("KINEO_WASM_RUSTC");
    // Panic messages would otherwise ship the paths of whoever built the module.
    let home =
        std::env::var_os("CARGO_HOME").map(PathBuf::from).or(std::env::home_dir().map(|home| home.join(".cargo")));
    let mut flags = vec![
        r#"--cfg=sha2_backend_soft="compact""#.to_string(),
        format!("--remap-path-prefix={}=", home.unwrap_or_default().display()),
        format!("-Clink-arg=-zstack-size={STACK_BYTES}"),
    ];
    let mut list_options = Command::new(rustc.as_deref().unwrap_or("rustc".as_ref()));
    let known_options = output(list_options.args(["-Cllvm-args=--help-hidden", "-"]).current_dir(root()))?;
    for (option, value) in LLVM_OPTIONS {
        if known_options.contains(&format!("{option}=")) {
            flags.push(format!("-Cllvm-args={option}={value}"));
        } else {
            eprintln!("This Rust has no LLVM option {option}, so the module will be a little larger.");
        }
    }

    let mut compile = cargo("build --locked --package kineo-web --profile web --target wasm32-unknown-unknown");
    compile.args(["--config", "paths = ['xtask/small-crc32']"]);
    compile.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    shell::run(compile.envs(rustc.map(|rustc| ("RUSTC", rustc))))
        .context("if the target is missing, run `rustup target add wasm32-unknown-unknown`")?;
    Ok(target().join("wasm32-unknown-unknown/web/kineo_web.wasm"))
}

fn shrink(module: &Path) -> Result<()> {
    let mut optimiser = node_tool(&format!("npx --no -- wasm-opt {SHRINKING_PASSES}"))?;
    shell::run(optimiser.arg(module).arg("--output").arg(module))
}

/// Packs the package, and installs that in a copy of the example, whose folder it gives.
pub(crate) fn build() -> Result<PathBuf> {
    let (source, out) = (root().join("crates/kineo-web"), target().join("npm"));
    let (package, example) = (out.join("package"), out.join("example"));
    let module = compile()?;
    if out.exists() {
        fs::remove_dir_all(&out)?;
    }
    let mut bindgen = cargo("run --quiet --package xtask --features bindgen --bin bindgen");
    shell::run(bindgen.arg(module).arg(package.join("wasm")))?;
    shrink(&package.join("wasm/kineo_bg.wasm"))?;
    copy_files(&source, &package)?;
    copy_files(&source.join("js"), &package.join("js"))?;
    // Copied in, since a worker or a page without a bundler cannot import a dependency by its name.
    install_npm_packages()?;
    copy_files(&root().join("node_modules/smol-toml/dist"), &package.join("toml"))?;
    fs::copy(root().join("node_modules/smol-toml/LICENSE"), package.join("toml/LICENSE"))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(licence), package.join(licence))?;
    }
    type_check(&package)?;

    let npm = |line: &str, folder: &Path| output(shell::program("npm").args(line.split(' ')).current_dir(folder));
    let tarball = npm("pack ./package --silent", &out)?;
    copy_files(&source.join("example"), &example)?;
    npm(&format!("install --offline --no-audit --no-fund ../{}", tarball.trim()), &example)?;
    let out = out.canonicalize()?;
    println!(
        "The package is {}. To play the example, serve {}.",
        out.join(tarball.trim()).display(),
        out.join("example").display()
    );
    Ok(example)
}

pub(crate) fn check() -> Result<()> {
    shell::run(&mut cargo("clippy --package xtask --features bindgen -- --deny warnings"))?;
    let example = build()?;
    fs::copy(root().join("crates/kineo-web/tests/strict.ts"), example.join("strict.ts"))?;
    type_check(&example)?;
    let mut tests = node_tool("node --test --test-concurrency=1 crates/kineo-web/tests")?;
    shell::run(tests.env("KINEO", kineo()?).env("KINEO_EXAMPLE", &example))?;
    bench(&example, &["--quick"])
}

pub(crate) fn bench(example: &Path, arguments: &[&str]) -> Result<()> {
    shell::run(node_tool("node benches/web.js")?.args(arguments).env("KINEO_EXAMPLE", example))
}
