//! Trains the tables of the balanced codec, and measures it on traces that they were not trained on.

mod blocks;
mod fit;

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use codec::training::{self, Counts, Trial};

use crate::measure::geometric_mean;
use crate::page::{Page, grouped};
use crate::report::BENCHMARKS;
use crate::trace::Trace;
use blocks::Blocks;

const LONG_BLOCKS: Duration = Duration::from_secs(30);
const SHORT_BLOCKS: Duration = Duration::from_secs(5);

/// Each trace is taken in several ways, because games record at other rates and tolerances than the trace's own.
struct Variant {
    /// In Hz. `None` is every tick.
    rate: Option<i64>,
    /// What the tolerances are multiplied by.
    tolerances: f64,
    weight: f64,
}

const VARIANTS: [Variant; 4] = [
    Variant { rate: None, tolerances: 1.0, weight: 1.0 },
    Variant { rate: Some(15), tolerances: 1.0, weight: 0.4 },
    Variant { rate: Some(20), tolerances: 0.1, weight: 0.2 },
    Variant { rate: Some(10), tolerances: 0.0, weight: 0.1 },
];

/// A trace's symbols are weighed as if it took this many bytes, so that a long trace counts for no more than a short.
const USUAL_BYTES: f64 = 50_000.0;

impl Variant {
    fn of(&self, trace: &Trace) -> Result<Trace> {
        let mut times: Vec<_> = trace.frames.iter().map(|&(time, _)| time).collect();
        if let Some(rate) = self.rate {
            times.dedup_by_key(|time| time.micros().div_euclid(1_000_000 / rate));
        }
        trace.with_frames(|time| times.binary_search(&time).is_ok())?.with_tolerances_times(self.tolerances)
    }
}

/// Returns the weighted counts of the symbols of all a trace's variants.
fn count(trace: &Trace) -> Result<Counts> {
    let mut parts = Vec::new();
    for variant in &VARIANTS {
        let Blocks { shape, blocks, predictive, .. } = Blocks::of(&variant.of(trace)?, LONG_BLOCKS)?;
        let mut counts = training::no_counts();
        for frames in &blocks {
            training::count(&shape, frames, &mut counts);
        }
        parts.push((counts, variant.weight * USUAL_BYTES / predictive as f64));
    }
    Ok(fit::pool(parts.iter().map(|(counts, weight)| (counts, *weight))))
}

fn tables<'a>(counts: impl Iterator<Item = &'a Counts>) -> Vec<[u8; 16]> {
    fit::tables(&fit::pool(counts.map(|counts| (counts, 1.0))))
}

/// Writes the tables that `traces` give, in the form of `tables.txt`.
pub(crate) fn write_tables(traces: &[Trace], path: &Path) -> Result<()> {
    let counts: Vec<_> = traces.iter().map(count).collect::<Result<_>>()?;
    let line = |table: &[u8; 16]| table.map(|logarithm| logarithm.to_string()).join(" ") + "\n";
    fs::write(path, tables(counts.iter()).iter().map(line).collect::<String>())?;
    println!("Wrote {}, from {} traces.\n", path.display(), traces.len());
    Ok(())
}

/// Measures each trace with tables that were trained on all the others.
pub(crate) fn held_out(page: &Page, traces: &[Trace]) -> Result<()> {
    ensure!(traces.len() > 1, "leaving one trace out takes at least two");
    let counts: Vec<_> = traces.iter().map(count).collect::<Result<_>>()?;
    let mut rows = Vec::new();
    let mut ratios = [Vec::new(), Vec::new()];
    for (left_out, trace) in traces.iter().enumerate() {
        let trial = Trial::new(&tables(counts[..left_out].iter().chain(&counts[left_out + 1..])));
        let mut cells = vec![trace.name.clone()];
        for (length, ratios) in [LONG_BLOCKS, SHORT_BLOCKS].into_iter().zip(&mut ratios) {
            let Blocks { shape, blocks, framing, predictive } = Blocks::of(trace, length)?;
            let bytes = framing + blocks.iter().map(|frames| trial.size(&shape, frames)).sum::<usize>();
            let ratio = bytes as f64 / predictive as f64;
            cells.push(format!("{} | {ratio:.3}", grouped(bytes)));
            ratios.push(ratio);
        }
        rows.push(cells.join(" | "));
    }

    let [long, short] = ratios.map(|ratios| geometric_mean(ratios.into_iter()));
    rows.push(format!("Geometric mean |  | {long:.3} |  | {short:.3}"));
    let header = "Trace | Bytes in 30 s blocks | Over `predictive` | Bytes in 5 s blocks | Over `predictive`";
    page.table((BENCHMARKS, "held-out"), 1, header, &rows)
}

/// Checks that the scalar reference and each vector kernel that runs here give the traces the same bytes.
pub(crate) fn compare_kernels(traces: &[Trace]) -> Result<()> {
    for trace in traces {
        let Blocks { shape, blocks, .. } = Blocks::of(trace, LONG_BLOCKS)?;
        for frames in &blocks {
            training::compare_kernels(&shape, frames).map_err(|cause| anyhow!("{}: {cause}", trace.name))?;
        }
    }
    println!("These kernels agree on all {} traces: {}.\n", traces.len(), training::kernels().join(", "));
    Ok(())
}
