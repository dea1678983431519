//! How well the guess at teleports holds up at lower rates.

use anyhow::Result;
use kineo::{Codec, Cut, Replay, Time};

use super::BENCHMARKS;
use crate::page::Page;
use crate::peers::Kineo;
use crate::trace::Trace;

const RATES: [f64; 3] = [20.0, 10.0, 4.0];
const EVERY_TICK: f64 = 1e6;

/// The cuts at a rate, each with the time of the frame before it.
fn cuts_at(trace: &Trace, rate: f64) -> Result<Vec<(Time, Cut)>> {
    let replay = Replay::from_bytes(Kineo::new(trace, Codec::Plain).encode_at(rate)?)?;
    let frames = replay.frames(trace.track().name())?;
    let times = frames.map(|frame| Ok(frame?.time())).collect::<Result<Vec<_>>>()?;
    let before = |cut: &Cut| times[times.partition_point(|&time| time < cut.time).saturating_sub(1)];
    let guessed = replay.cuts(trace.track().name())?.into_iter().filter(|cut| !cut.marked);
    Ok(guessed.map(|cut| (before(&cut), cut)).collect())
}

pub(crate) fn agreement(page: &Page, traces: &[Trace]) -> Result<()> {
    let mut rows = Vec::new();
    for trace in page.size(&traces[..1], traces) {
        let reference = cuts_at(trace, EVERY_TICK)?;
        let is_confirmed = |(from, cut): &&(Time, Cut)| {
            reference.iter().any(|(_, other)| other.id == cut.id && *from < other.time && other.time <= cut.time)
        };
        let mut row = format!("{} | {}", trace.name, reference.len());
        for rate in RATES {
            let cuts = cuts_at(trace, rate)?;
            let confirmed = cuts.iter().filter(is_confirmed).count();
            row += &format!(" | {confirmed} + {}", cuts.len() - confirmed);
        }
        rows.push(row);
    }
    page.table((BENCHMARKS, "cuts"), 1, "Trace | Every tick | 20 Hz | 10 Hz | 4 Hz", &rows)
}
