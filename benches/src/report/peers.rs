//! Size, error, speed and memory beside the peers.

use std::time::Duration;

use anyhow::{Result, ensure};
use kineo::{Codec, Replay};

use super::BENCHMARKS;
use crate::measure::{counted, geometric_mean, percentile, timed};
use crate::page::{Page, grouped};
use crate::peers::{self, BALANCED, JSON_GZIP, Kineo, NAMES, PCO, PLAIN, PREDICTIVE, Pco, Peer};
use crate::plot;
use crate::trace::{Trace, value, width};

/// pco's slowest level, and its smallest.
const BEST_PCO: usize = 12;
/// The default `block_seconds`, which a game records with.
const LIVE_BLOCK_LENGTH: Duration = Duration::from_secs(5);
const SEEKS: usize = 9;

#[derive(Clone, Copy)]
struct Outcome {
    bytes: usize,
    /// In tolerances.
    worst_error: f64,
    usual_error: f64,
    /// In seconds.
    encode: f64,
    decode: f64,
    seek: f64,
    peak_memory: u64,
}

/// The error of each value that has a tolerance, as a share of it. The others must be exact.
fn errors(trace: &Trace, decoded: &[Vec<f64>]) -> Result<Vec<f64>> {
    let mut errors = Vec::new();
    for ((field, wanted), got) in trace.track().fields().iter().zip(&trace.values).zip(decoded) {
        ensure!(wanted.len() == got.len(), "{}: `{}` lost rows", trace.name, field.name());
        let distances =
            wanted.chunks(width(field)).zip(got.chunks(width(field))).map(|(a, b)| field.distance(value(a), value(b)));
        match field.kind().components() {
            0 => ensure!(wanted == got, "{}: `{}` changed", trace.name, field.name()),
            _ => errors
                .extend(distances.filter(|_| field.tolerance() > 0.0).map(|distance| distance / field.tolerance())),
        }
    }
    Ok(errors)
}

/// Takes the peers in turn in each round, so that a slow spell of the machine falls on all alike.
fn contest(trace: &Trace, rounds: u32) -> Result<Vec<Outcome>> {
    let (peers, mut outcomes) = (peers::all(trace), Vec::new());
    for peer in &peers {
        let (bytes, allocations) = counted(|| peer.encode())?;
        let mut errors = errors(trace, &peer.reorder(peer.decode(&bytes)?))?;
        let (worst_error, usual_error, never) =
            (percentile(&mut errors, 1.0), percentile(&mut errors, 0.99), f64::INFINITY);
        outcomes.push(Outcome {
            bytes: bytes.len(),
            worst_error,
            usual_error,
            encode: never,
            decode: never,
            seek: 0.0,
            peak_memory: allocations.bytes_max,
        });
    }
    for round in 0..rounds {
        for (peer, outcome) in peers.iter().zip(&mut outcomes) {
            let (bytes, encode) = timed(|| peer.encode())?;
            (outcome.encode, outcome.decode) =
                (outcome.encode.min(encode), outcome.decode.min(timed(|| peer.decode(&bytes))?.1));
            for step in (0..SEEKS).filter(|step| *step as u32 % rounds == round) {
                let time = trace.frames[trace.frames.len() * (2 * step + 1) / (2 * SEEKS)].0;
                outcome.seek += timed(|| peer.seek(&bytes, time))?.1 / SEEKS as f64;
            }
        }
    }
    Ok(outcomes)
}

pub(crate) fn compare(page: &Page, traces: &[Trace]) -> Result<()> {
    let results = traces.iter().map(|trace| contest(trace, page.size(1, 7))).collect::<Result<Vec<_>>>()?;
    let mut rows = Vec::new();
    for (trace, outcomes) in traces.iter().zip(&results) {
        for (at, (name, outcome)) in NAMES.iter().zip(outcomes).enumerate() {
            let Outcome { bytes, worst_error, usual_error, encode, decode, seek, peak_memory } = *outcome;
            let [encode, decode] = [encode, decode].map(|seconds| trace.size() as f64 / seconds / 1e6);
            let (trace, bytes, seek, memory) =
                (if at == 0 { &trace.name } else { "" }, grouped(bytes), seek * 1e3, grouped(peak_memory / 1000));
            rows.push(format!("{trace} | {name} | {bytes} | {worst_error:.2} | {usual_error:.2} | {encode:.1} | {decode:.1} | {seek:.1} | {memory}"));
        }
    }
    let header = "Trace | Format | Bytes | Worst error | 99% error | Encode | Decode | Seek, ms | Peak KB";
    page.table((BENCHMARKS, "peers"), 2, header, &rows)?;

    let mut rows = Vec::new();
    let contests: [(&str, usize, &[usize]); 3] = [
        ("`predictive`", PREDICTIVE, &[PCO, JSON_GZIP]),
        ("`balanced`", BALANCED, &[PREDICTIVE, PCO, JSON_GZIP]),
        ("`plain`", PLAIN, &[PCO, JSON_GZIP]),
    ];
    for (name, ours, others) in contests {
        for &theirs in others {
            let speed_ratio = |seconds: fn(&Outcome) -> f64| {
                geometric_mean(results.iter().map(|outcomes| seconds(&outcomes[theirs]) / seconds(&outcomes[ours])))
            };
            let encoding = speed_ratio(|outcome| outcome.encode);
            let decoding = speed_ratio(|outcome| outcome.decode);
            rows.push(format!("{name} | {} | {encoding:.2}x | {decoding:.2}x", NAMES[theirs]));
        }
    }
    page.table((BENCHMARKS, "speed"), 2, "Codec | Peer | Encoding | Decoding", &rows)?;

    let bits = |(trace, outcomes): (&Trace, &Vec<Outcome>)| {
        outcomes.iter().map(|outcome| 8.0 * outcome.bytes as f64 / trace.size() as f64).collect()
    };
    let bars: Vec<_> = traces.iter().zip(&results).map(|pair| (pair.0.name.as_str(), bits(pair))).collect();
    let names = NAMES.map(|name| name.replace('`', ""));
    page.file(
        "sizes.svg",
        &plot::bars("Bits per recorded number, at the same tolerances", &names.each_ref().map(String::as_str), &bars),
    )
}

/// Sizes in the short blocks that a game records, beside those in the long blocks of `pack` and `repack`.
pub(crate) fn live_and_packed(page: &Page, traces: &[Trace]) -> Result<()> {
    let mut rows = Vec::new();
    let mut ratios = [Vec::new(), Vec::new()];
    for trace in traces {
        let mut cells = vec![trace.name.clone()];
        for (codec, ratios) in [Codec::Predictive, Codec::Balanced].into_iter().zip(&mut ratios) {
            let packed = Kineo::new(trace, codec).encode()?.len();
            let live = Kineo::new(trace, codec).with_block_length(LIVE_BLOCK_LENGTH).encode()?.len();
            let ratio = live as f64 / packed as f64;
            cells.push(format!("{} | {ratio:.3}", grouped(live)));
            ratios.push(ratio);
        }
        rows.push(cells.join(" | "));
    }
    let [predictive, balanced] = ratios.map(|ratios| geometric_mean(ratios.into_iter()));
    rows.push(format!("Geometric mean |  | {predictive:.3} |  | {balanced:.3}"));
    let header = "Trace | `predictive`, live | Over packed | `balanced`, live | Over packed";
    page.table((BENCHMARKS, "live-size"), 1, header, &rows)
}

/// Sizes at 10 Hz and at a tenth of the tolerances, and every tick against plain snapshots.
pub(crate) fn other_settings(page: &Page, traces: &[Trace]) -> Result<()> {
    let (mut rows, mut ratios) = (Vec::new(), Vec::new());
    for trace in traces {
        let snapshots = Kineo::new(trace, Codec::Plain).encode_at(10.0)?;
        let replay = Replay::from_bytes(&snapshots[..])?;
        let kept: Vec<_> =
            replay.frames(trace.track().name())?.map(|frame| Ok(frame?.time())).collect::<Result<_>>()?;
        let variants = [
            trace.clone(),
            trace.with_frames(|time| kept.binary_search(&time).is_ok())?,
            trace.with_tolerances_times(0.1)?,
        ];

        let mut sizes = Vec::new();
        for variant in &variants {
            sizes.push((
                Kineo::new(variant, Codec::Predictive).encode()?.len(),
                Pco::new(variant, page.size(1, BEST_PCO)).encode()?.len(),
            ));
        }
        sizes.push((sizes[0].0, snapshots.len()));
        let cells =
            sizes.iter().map(|&(ours, theirs)| format!("{} ({:.3})", grouped(ours), ours as f64 / theirs as f64));
        rows.push(
            format!("{} | {}", trace.name, cells.take(3).collect::<Vec<_>>().join(" | "))
                + &format!(" | {} ({:.3})", grouped(snapshots.len()), sizes[0].0 as f64 / snapshots.len() as f64),
        );
        ratios.push(sizes.iter().map(|&(ours, theirs)| ours as f64 / theirs as f64).collect::<Vec<_>>());
    }
    let means = (0..4).map(|column| format!("{:.3}", geometric_mean(ratios.iter().map(|ratios| ratios[column]))));
    rows.push(format!("Geometric mean | {}", means.collect::<Vec<_>>().join(" | ")));
    let header = "Trace | Every tick (over pco) | 10 Hz (over pco) | Tolerances / 10 (over pco) | `plain` at 10 Hz (every tick over it)";
    page.table((BENCHMARKS, "settings"), 1, header, &rows)
}
