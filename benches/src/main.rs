//! Measures Kineo beside its peers and against its own targets, and prints Markdown. Run it with `cargo xtask bench`.

mod measure;
mod page;
mod peers;
mod plot;
mod report;
mod trace;
mod train;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use page::Page;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    Peers,
    HeldOut,
    Kernels,
    LiveSize,
    Settings,
    Interpolation,
    Cuts,
    Setups,
    Live,
    Types,
    Skeletons,
    Memory,
    Growth,
    Notes,
    Many,
    Threads,
    Search,
    Viewer,
}

#[derive(Parser)]
struct Options {
    /// Which parts to run [default: all]
    sections: Vec<Section>,
    /// A folder of traces, each a folder with schema.toml and samples.csv.gz [default: $KINEO_CORPUS]
    #[arg(long)]
    traces: Option<PathBuf>,
    /// Run everything once and small, to show that it runs
    #[arg(long)]
    quick: bool,
    /// Put the tables and the plot into the pages in this folder
    #[arg(long, conflicts_with = "quick")]
    write: Option<PathBuf>,
    /// Also train the balanced codec's tables on the traces, and write them to this file
    #[arg(long)]
    tables: Option<PathBuf>,
}

fn main() -> Result<()> {
    let Options { sections, traces, quick, write, tables } = Options::parse();
    let traces = match traces.or_else(|| std::env::var_os("KINEO_CORPUS").map(PathBuf::from)) {
        Some(folder) => trace::load_all(&folder)?,
        None => {
            eprintln!("KINEO_CORPUS is not set, so the traces are the simulated arena's.");
            trace::simulated()?
        }
    };
    if let Some(path) = tables {
        train::write_tables(&traces, &path)?;
    }
    let page = &Page { docs: write, quick };
    for section in Section::value_variants().iter().filter(|section| sections.is_empty() || sections.contains(section))
    {
        match section {
            Section::Peers => report::peers::compare(page, &traces),
            Section::HeldOut => train::held_out(page, &traces),
            Section::Kernels => train::compare_kernels(&traces),
            Section::LiveSize => report::peers::live_and_packed(page, &traces),
            Section::Settings => report::peers::other_settings(page, &traces),
            Section::Interpolation => report::interpolation::errors(page, &traces),
            Section::Cuts => report::cuts::agreement(page, &traces),
            Section::Setups => report::setups::sizes(page),
            Section::Live => report::live::costs(page),
            Section::Types => report::types::costs(page),
            Section::Skeletons => report::skeletons::costs(page),
            Section::Memory => report::files::memory(page),
            Section::Growth => report::growth::tables(page),
            Section::Notes => report::upkeep::notes(page),
            Section::Many => report::upkeep::many(page),
            Section::Threads => report::files::threads(page),
            Section::Search => report::search::times(page),
            Section::Viewer => report::viewer::scrubbing(page),
        }?;
    }
    Ok(())
}
