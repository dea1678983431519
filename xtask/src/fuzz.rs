//! Running the fuzz targets, on stable Rust.

use std::path::Path;

use anyhow::{Context, Result};

use crate::shell::{self, cargo, names_in, output, root};

/// A `seed` of 0 picks one at random.
pub(crate) fn run(targets: &[String], seconds: u32, seed: u32) -> Result<()> {
    output(&mut cargo("fuzz --version")).context("install cargo-fuzz with `cargo install cargo-fuzz`")?;
    let all = names_in(&root().join("fuzz/fuzz_targets"), Path::is_file)?;
    for target in if targets.is_empty() { &all } else { targets } {
        println!("fuzzing {target} for {seconds} s");
        let engine = format!(
            "-max_total_time={seconds} -seed={seed} -timeout=20 -len_control=0 -verbosity=0 -print_funcs=0 -print_final_stats=1"
        );
        shell::run(&mut cargo(&format!(
            "fuzz run --sanitizer none --debug-assertions --codegen-units 16 {target} -- {engine}"
        )))?;
    }
    Ok(())
}
