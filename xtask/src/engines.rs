//! What the checks of the engines' plug-ins share.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::browser::node_tool;
use crate::corpus;
use crate::shell::{self, kineo, names_in, output, root};

/// Packs each trace of the corpus into a new folder, for a plug-in to play.
pub(crate) fn pack_traces(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let kineo = kineo()?;
    let Some(corpus) = corpus::folder() else {
        println!("KINEO_CORPUS is not set, so the only trace is the simulated arena.");
        let scratch = tempfile::tempdir()?;
        let run = |line: &str| {
            let mut command = Command::new(&kineo);
            command.args(line.split(' ')).current_dir(&scratch);
            command
        };
        output(&mut run("demo -o demo.kineo"))?;
        output(&mut run("unpack demo.kineo --track enemies -o enemies.csv"))?;
        return output(run("pack enemies.csv -o").arg(folder.join("arena.kineo"))).map(drop);
    };
    for name in names_in(&corpus, Path::is_dir)? {
        let trace = corpus.join(&name);
        let mut pack = Command::new(&kineo);
        pack.args(["pack", "--codec", "balanced", "--schema"]).arg(trace.join("schema.toml"));
        output(pack.arg(trace.join("samples.csv.gz")).arg("-o").arg(folder.join(format!("{name}.kineo"))))?;
    }
    Ok(())
}

/// Opens the `facing-` files that a plug-in's tests have left in a folder in the viewer.
pub(crate) fn check_facing(folder: &Path) -> Result<()> {
    let mut script = node_tool("node crates/kineo-viewer/tests/browser/facing.js")?;
    shell::run(script.args(["facing-3d.kineo", "facing-2d.kineo"].map(|name| folder.join(name))).env("KINEO", kineo()?))
}

/// Puts the table that a benchmark has printed between its marks in the manual.
pub(crate) fn write_table(mark: &str, printed: &str) -> Result<()> {
    let table: String = printed.lines().filter(|line| line.starts_with('|')).flat_map(|line| [line, "\n"]).collect();
    print!("{table}");
    let page = root().join("docs/benchmarks.md");
    let text = fs::read_to_string(&page)?;
    let start = format!("<!-- {mark} -->\n");
    let (before, rest) = text.split_once(&start).with_context(|| format!("the benchmarks have no {start}"))?;
    let end = rest.find("<!-- end -->").context("a table in the benchmarks has no end")?;
    Ok(fs::write(page, format!("{before}{start}{table}{}", &rest[end..]))?)
}
