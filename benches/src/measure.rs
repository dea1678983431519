//! Clocks, counters and statistics.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;

/// The result, and the seconds that it took.
pub(crate) fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let start = Instant::now();
    let result = black_box(work()?);
    Ok((result, start.elapsed().as_secs_f64()))
}

/// The seconds that the fastest of some runs took. Slower ones measure the machine's other work.
pub(crate) fn fastest<T>(runs: u32, mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    (0..runs).try_fold(f64::INFINITY, |best, _| Ok(best.min(timed(&mut work)?.1)))
}

/// The result, and what this thread allocated for it.
pub(crate) fn counted<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, allocation_counter::AllocationInfo)> {
    let mut result = None;
    let allocations = allocation_counter::measure(|| result = Some(work()));
    Ok((result.expect("the closure has run")?, allocations))
}

/// The least value that `share` of them do not exceed.
pub(crate) fn percentile(values: &mut [f64], share: f64) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values.get(((values.len() as f64 * share).ceil() as usize).saturating_sub(1)).copied().unwrap_or(0.0)
}

pub(crate) fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let logs: Vec<_> = values.map(f64::ln).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}
