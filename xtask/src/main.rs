//! `cargo xtask`: every chore, the same locally and in CI.

mod api;
mod archive;
mod bevy;
mod browser;
mod c;
mod ci;
mod corpus;
mod engines;
mod first_release;
mod fuzz;
mod gltf;
mod godot;
mod luau;
mod package;
mod platforms;
mod python;
mod s3;
mod service;
mod shell;
mod structure;
mod wasm;
mod web;

use anyhow::Result;
use clap::Parser;

use shell::{cargo, run};

/// Kineo's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check formatting, lints and imports, and run the fast tests
    Check,
    /// Run every check but `cargo test --workspace`, or just some
    Ci { steps: Vec<ci::Step> },
    /// Run criterion on each stage, then the report, and put its tables in the docs
    Bench {
        /// Run only the report, with these arguments, and leave the docs alone; try --help
        #[arg(last = true)]
        report: Vec<String>,
    },
    /// Run fuzz targets, which needs cargo-fuzz and a C++ compiler
    Fuzz {
        /// Which [default: all]
        targets: Vec<String>,
        /// How long to run each
        #[arg(long, default_value_t = 60)]
        seconds: u32,
    },
    /// Measure the corpus, and make those the sizes that CI holds it to
    Sizes,
    /// Train tables for the balanced codec, and measure each trace with tables that were trained without it
    Train {
        /// A folder of traces, each a folder with schema.toml and samples.csv.gz
        traces: std::path::PathBuf,
        /// Where to write the tables. Those in use are crates/kineo-delta/src/balanced/tables.txt
        #[arg(short, long, default_value = "target/tables.txt")]
        output: std::path::PathBuf,
    },
    /// Add a release's functions, flags and exports to those that CI holds the code to
    ReleaseApi {
        /// The checkout of the release
        #[arg(default_value = ".")]
        checkout: std::path::PathBuf,
    },
    /// Build and pack the npm package, and set up its example
    Web,
    /// Build the Godot add-on's zip for this machine, and set up its example
    Godot,
    /// Build the zip for C and C++ on this machine: libraries, headers, CMake files and an example
    C,
    /// Build the NuGet package and the Unity package, and set up the C# example
    Csharp {
        /// The zips for C whose libraries they get, one for each system [default: build this machine's]
        archives: Vec<std::path::PathBuf>,
    },
    /// Build the command line's zip for this machine
    Cli,
    /// Build the Python wheel for this machine
    Python,
    /// Time the Python package and a store's export, and put the tables in the docs
    BenchPython,
    /// Load the service on one core, and put the tables in the docs. It needs Linux and two cores
    BenchService,
    /// Run the benchmarks of the Godot and Bevy plug-ins, and put their tables in the docs
    BenchEngines,
    /// Time C and C# beside Rust, and put the table in the docs
    BenchC,
    /// Build the model file for Roblox Studio, which needs Rojo
    Roblox,
    /// Take pictures of the viewer on the demo, the shooter, each trace and any other replays, to look at
    Screenshots { folder: std::path::PathBuf, replays: Vec<std::path::PathBuf> },
    /// Time the viewer's page in Chromium, and put the table in the docs
    BenchPage,
    /// Bundle the viewer's libraries again, from the npm packages
    Vendor,
}

fn main() -> Result<()> {
    if std::env::var_os(api::AS_RUSTDOC).is_some() {
        return api::run_as_rustdoc();
    }
    match Task::parse() {
        Task::Check => ci::quick_check(),
        Task::Ci { steps } => ci::run(&steps),
        Task::Bench { report } if report.is_empty() => {
            run(&mut cargo("bench --package kineo-benches"))?;
            // The figures in the docs are the corpus's.
            let write = corpus::folder().map(|_| ["--write", "docs"]);
            run(cargo("run --release --package kineo-benches --").args(write.iter().flatten()))?;
            web::bench(&web::build()?, &["--write"])?;
            luau::bench()
        }
        Task::Bench { report } => run(cargo("run --release --package kineo-benches --").args(report)),
        Task::Fuzz { targets, seconds } => fuzz::run(&targets, seconds, 0),
        Task::Sizes => corpus::record_sizes(),
        Task::Train { traces, output } => {
            let mut report = cargo("run --release --package kineo-benches -- held-out --traces");
            run(report.arg(std::path::absolute(traces)?).arg("--tables").arg(std::path::absolute(output)?))
        }
        Task::ReleaseApi { checkout } => api::release(&checkout),
        Task::Web => web::build().map(drop),
        Task::Godot => godot::build(),
        Task::BenchEngines => godot::bench().and_then(|()| bevy::bench()),
        Task::C => c::build(),
        Task::Csharp { archives } => c::build_csharp(&archives),
        Task::Cli => archive::build_cli(),
        Task::Python => python::build(),
        Task::BenchPython => python::bench(),
        Task::BenchService => service::bench(),
        Task::BenchC => c::bench(),
        Task::Roblox => luau::model(),
        Task::Screenshots { folder, replays } => run(&mut browser::camera(&folder, &replays)?),
        Task::BenchPage => browser::bench(),
        Task::Vendor => run(&mut browser::vendor()?),
    }
}
