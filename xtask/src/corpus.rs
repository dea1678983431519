//! Real traces through the command line: what comes back, and at what size.
//!
//! `KINEO_CORPUS` names a folder of traces. `KINEO_CHECKER` may name a program that judges a round trip without any of
//! our code, given the schema, the original table and the decoded one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{self, names_in, output, root, target};

const RECORD: &str = "benches/corpus.csv";
const MOST_GROWTH: f64 = 1.01;
/// Size over the best peer's: the geometric mean, and any one trace.
const MOST_MEAN_RATIO: f64 = 0.63;
const MOST_RATIO: f64 = 0.72;
/// The balanced codec's size over the predictive codec's, on any one trace.
const MOST_BALANCED_RATIO: f64 = 1.11;

pub(crate) fn folder() -> Option<PathBuf> {
    std::env::var_os("KINEO_CORPUS").map(PathBuf::from)
}

/// What is on record for one trace.
struct Known {
    trace: String,
    bytes: u64,
    best_peer: u64,
    /// How many cuts playback should find, if the trace settles that.
    cuts: Option<usize>,
}

fn read_record() -> Result<Vec<Known>> {
    let parse = |line: &str| {
        let [trace, bytes, best_peer, cuts] = line.split(',').collect::<Vec<_>>()[..] else { return None };
        Some(Known {
            trace: trace.into(),
            bytes: bytes.parse().ok()?,
            best_peer: best_peer.parse().ok()?,
            cuts: cuts.parse().ok(),
        })
    };
    fs::read_to_string(root().join(RECORD))?
        .lines()
        .skip(1)
        .map(|line| parse(line).with_context(|| format!("{RECORD}: {line}")))
        .collect()
}

/// The command line, in a scratch folder.
struct Bench {
    binary: PathBuf,
    scratch: tempfile::TempDir,
}

impl Bench {
    fn new() -> Result<Self> {
        Ok(Bench { binary: shell::kineo()?, scratch: tempfile::tempdir()? })
    }

    fn kineo(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.current_dir(&self.scratch).args(arguments.split(' '));
        command
    }

    /// Packs a trace's samples into `r.kineo`, and gives the size.
    fn pack(&self, trace: &Path, options: &str, events: Option<&Path>) -> Result<u64> {
        let mut command = self.kineo(&format!("pack -o r.kineo {options} --schema"));
        command.arg(trace.join("schema.toml")).arg(trace.join("samples.csv.gz"));
        output(command.args(events.iter().flat_map(|events| [Path::new("--events"), events])))?;
        Ok(self.scratch.path().join("r.kineo").metadata()?.len())
    }

    /// A trace in the corpus's form, made from the demo's enemies.
    fn simulate(&self) -> Result<PathBuf> {
        let trace = self.scratch.path().join("simulated/arena");
        fs::create_dir_all(&trace)?;
        output(&mut self.kineo("demo -o demo.kineo"))?;
        output(self.kineo("unpack demo.kineo --track enemies -o").arg(trace.join("samples.csv.gz")))?;
        fs::write(trace.join("schema.toml"), output(self.kineo("pack -o r.kineo").arg(trace.join("samples.csv.gz")))?)?;
        Ok(self.scratch.path().join("simulated"))
    }

    fn check_round_trips(&self, trace: &Path) -> Result<()> {
        let (samples, events) =
            (trace.join("samples.csv.gz"), Some(trace.join("events.csv")).filter(|events| events.exists()));
        let mut tables = Vec::new();
        for codec in ["plain", "predictive", "balanced"] {
            self.pack(trace, &format!("--codec {codec}"), events.as_deref())?;
            output(self.kineo("verify r.kineo --against").arg(&samples))?;
            output(&mut self.kineo("unpack r.kineo -o r.csv"))?;
            tables.push(fs::read(self.scratch.path().join("r.csv"))?);
            if let Some(events) = &events {
                let same =
                    output(&mut self.kineo("unpack r.kineo --events"))?.lines().eq(fs::read_to_string(events)?.lines());
                ensure!(same, "the events do not come back exactly from the {codec} codec");
            }
        }
        ensure!(tables.iter().all(|table| *table == tables[0]), "the codecs give different tables");
        if let Some(checker) = std::env::var_os("KINEO_CHECKER") {
            let unpacked = self.scratch.path().join("r.csv");
            output(Command::new(checker).arg(trace.join("schema.toml")).arg(&samples).arg(unpacked))?;
        }
        Ok(())
    }

    /// Plain snapshots at 10 Hz must take a tenth of what 32-bit numbers do at 60 Hz or more.
    fn check_snapshots(&self, trace: &Path) -> Result<()> {
        let table = fs::read_to_string(self.scratch.path().join("r.csv"))?;
        let raw = 4 * (table.lines().count() - 1) * table.lines().next().unwrap_or_default().split(',').count();
        let mut times: Vec<f64> =
            table.lines().skip(1).filter_map(|line| line.split(',').next()?.parse().ok()).collect();
        times.dedup();
        let fast = 2 * times.windows(2).filter(|pair| pair[1] - pair[0] < 1.0 / 59.9).count() > times.len();
        let share = self.pack(trace, "--rate 10 --codec plain --compression none", None)? as f64 / raw as f64;
        println!("  plain at 10 Hz: {:.1}% of raw", 100.0 * share);
        ensure!(!fast || share <= 0.1, "plain snapshots take over a tenth of the raw size");
        Ok(())
    }
}

pub(crate) fn check() -> Result<()> {
    let (bench, record, mut logs) = (Bench::new()?, read_record()?, Vec::new());
    let corpus = folder().map_or_else(|| bench.simulate(), |corpus| Ok(corpus.canonicalize()?))?;
    for (variable, without) in
        [("KINEO_CORPUS", "the only trace is the simulated arena"), ("KINEO_CHECKER", "only `kineo verify` judges")]
    {
        if std::env::var_os(variable).is_none() {
            println!("{variable} is not set, so {without}.");
        }
    }
    for name in names_in(&corpus, Path::is_dir)? {
        println!("{name}");
        let trace = corpus.join(&name);
        bench.check_round_trips(&trace).and_then(|()| bench.check_snapshots(&trace)).context(name.clone())?;
        let bytes = bench.pack(&trace, "--codec predictive", None)?;
        let Some(known) = record.iter().find(|known| known.trace == name) else {
            println!("  {bytes} bytes, with no size on record");
            continue;
        };
        let ratio = bytes as f64 / known.best_peer as f64;
        let cuts = output(&mut bench.kineo("info r.kineo --json"))?.matches("\"marked\"").count();
        println!("  {bytes} bytes, {ratio:.3} of the best peer's; {cuts} cuts");
        ensure!(
            bytes as f64 <= MOST_GROWTH * known.bytes as f64,
            "{name} has grown by over 1% from {} bytes",
            known.bytes
        );
        ensure!(ratio <= MOST_RATIO, "{name} is over {MOST_RATIO} of the best peer's size");
        ensure!(known.cuts.is_none_or(|expected| cuts == expected), "{name} should have {:?} cuts", known.cuts);
        logs.push(ratio.ln());

        let balanced = bench.pack(&trace, "--codec balanced", None)? as f64 / bytes as f64;
        println!("  balanced: {balanced:.3} of that");
        ensure!(balanced <= MOST_BALANCED_RATIO, "{name} is over {MOST_BALANCED_RATIO} times as large when balanced");
    }
    shell::run(Command::new(target().join("debug/report")).args(["kernels", "--traces"]).arg(&corpus))?;
    if logs.len() == record.len() {
        let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        println!("geometric mean: {mean:.3} of the best peer's");
        ensure!(mean <= MOST_MEAN_RATIO, "the geometric mean is over {MOST_MEAN_RATIO}");
    } else {
        println!("Some traces on record are not here, so the geometric mean is not checked.");
    }
    Ok(())
}

pub(crate) fn record_sizes() -> Result<()> {
    let (bench, corpus) = (Bench::new()?, folder().context("set KINEO_CORPUS")?.canonicalize()?);
    let mut text = "trace,bytes,best_peer,cuts\n".to_string();
    for Known { trace, best_peer, cuts, .. } in read_record()? {
        let bytes = bench.pack(&corpus.join(&trace), "--codec predictive", None)?;
        text += &format!("{trace},{bytes},{best_peer},{}\n", cuts.map(|cuts| cuts.to_string()).unwrap_or_default());
    }
    print!("{text}");
    Ok(fs::write(root().join(RECORD), text)?)
}
