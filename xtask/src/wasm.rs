//! Compiling the npm package's WebAssembly, and making it small.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::browser::node_tool;
use crate::shell::{self, cargo, output, root, target};

/// These are unstable. They drop the messages of panics, which this target prints nowhere; every check still traps.
/// LLVM's options copy a struct with one instruction, and keep stack frames small, so that offsets repeat more.
const SIZE_FLAGS: [&str; 5] = [
    "-Zunstable-options",
    "-Cpanic=immediate-abort",
    "-Zlocation-detail=none",
    "-Cllvm-args=--max-store-memcpy=1",
    "-Cllvm-args=--inline-max-stacksize=64",
];

/// The standard library has smaller sorts for those who compile it themselves.
const SMALL_STANDARD_LIBRARY: [&str; 2] = ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"];

/// The two skipped passes make the module smaller, but larger once it is gzipped. Sorting functions by name puts the
/// copies of a generic side by side, where gzip finds what they share. Engines ignore hints of alignment, so `--dealign`
/// makes them all alike.
const SHRINKING_PASSES: &str = "--flatten --rereloop -Oz -Oz --flatten --rereloop -Oz -Oz --skip-pass=inlining-optimizing \
    --skip-pass=merge-similar-functions --low-memory-unused --zero-filled-memory --dealign \
    --reorder-functions-by-name --strip-debug --strip-producers";

const RUSTC_VARIABLE: &str = "KINEO_WASM_RUSTC";

fn rustc() -> Command {
    let mut rustc = Command::new(env::var_os(RUSTC_VARIABLE).unwrap_or("rustc".into()));
    rustc.current_dir(root()).env("RUSTC_BOOTSTRAP", "1");
    rustc
}

fn can_build_for_size() -> Result<bool> {
    let sysroot = output(rustc().args(["--print", "sysroot"]))?;
    let has_source = Path::new(sysroot.trim()).join("lib/rustlib/src/rust/library").exists();

    let mut probe = rustc();
    probe.args(SIZE_FLAGS).args(["--print", "cfg"]).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(has_source && probe.status()?.success())
}

/// Returns the path of the module.
pub(crate) fn compile() -> Result<PathBuf> {
    let mut compile = cargo("build --locked --package kineo-web --profile web --target wasm32-unknown-unknown");
    compile.args(["--config", "paths = ['xtask/small-crc32']"]);
    compile.envs(env::var_os(RUSTC_VARIABLE).map(|rustc| ("RUSTC", rustc)));

    let mut flags = vec![r#"--cfg=sha2_backend_soft="compact""#.to_string()];
    if can_build_for_size()? {
        flags.extend(SIZE_FLAGS.map(String::from));
        compile.args(SMALL_STANDARD_LIBRARY).env("RUSTC_BOOTSTRAP", "1");
    } else {
        eprintln!("The module will be larger than it need be. Use Rust 1.95, and run `rustup component add rust-src`.");
        // Panic messages would otherwise ship the paths of whoever built the module.
        let home = env::var_os("CARGO_HOME").map(PathBuf::from).or(env::home_dir().map(|home| home.join(".cargo")));
        flags.push(format!("--remap-path-prefix={}=", home.unwrap_or_default().display()));
    }

    compile.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    shell::run(&mut compile).context("if the target is missing, run `rustup target add wasm32-unknown-unknown`")?;
    Ok(target().join("wasm32-unknown-unknown/web/kineo_web.wasm"))
}

pub(crate) fn shrink(module: &Path) -> Result<()> {
    let mut optimiser = node_tool(&format!("npx --no -- wasm-opt {SHRINKING_PASSES}"))?;
    shell::run(optimiser.arg(module).arg("--output").arg(module))
}
