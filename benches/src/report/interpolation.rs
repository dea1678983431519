//! How near each mode comes to the ticks that a 10 Hz recording left out.

use anyhow::{Context, Result, ensure};
use kineo::{Codec, Config, Interpolation, Origin, Player, Recorder, Replay, Role};
use serde_json::json;

use crate::measure::percentile;
use crate::page::Page;
use crate::peers::Kineo;
use crate::trace::Trace;

const PLAYBACK: &str = "playback.md";
const MODES: [Interpolation; 4] =
    [Interpolation::Hold, Interpolation::Linear, Interpolation::Smoothstep, Interpolation::Cubic];

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

/// The distance from each true position to the one shown. Fails if any lies outside the samples around it.
fn misses(trace: &Trace, replay: &Replay, mode: Interpolation) -> Result<Vec<f64>> {
    let (track, field) = (trace.track(), trace.track().field_with_role(Role::Position).context("no position")?);
    let name = track.fields()[field].name();
    let recorded = replay.frames(track.name())?.collect::<Result<Vec<_>, _>>()?;
    let (mut player, mut misses) = (Player::new(replay.clone()), Vec::new());
    player.set_interpolation(mode);
    for (time, rows) in &trace.frames {
        player.seek(*time);
        let (shown, next) = (player.frame(track.name())?, recorded.partition_point(|frame| frame.time() <= *time));
        for (row, sample) in rows.clone().filter_map(|row| Some((row, shown.sample(trace.ids[row])?))) {
            let got = sample.get(name).context("no position")?;
            misses.push(distance(got.numbers(), trace.numbers(field, row..row + 1)));
            if sample.origin() == Origin::Interpolated && !track.is_sparse() {
                let end = |frame: usize| {
                    recorded[frame].sample(sample.id()).and_then(|end| end.get(name)).context("no sample")
                };
                let (from, to) = (end(next - 1)?, end(next)?);
                let between =
                    |(axis, got): (usize, &f64)| (got - from.numbers()[axis]) * (got - to.numbers()[axis]) <= 0.0;
                ensure!(
                    got.numbers().iter().enumerate().all(between),
                    "{}: {mode:?} overshoots at {time} s",
                    trace.name
                );
            }
        }
    }
    Ok(misses)
}

pub(crate) fn errors(page: &Page, traces: &[Trace]) -> Result<()> {
    let mut rows = Vec::new();
    for trace in traces {
        let replay = Replay::from_bytes(Kineo::new(trace, Codec::Plain).encode_at(10.0)?)?;
        let mut results = Vec::new();
        for mode in MODES {
            let mut misses = misses(trace, &replay, mode)?;
            results.push((misses.iter().sum::<f64>() / misses.len() as f64, percentile(&mut misses, 0.99)));
        }
        let least = results.iter().map(|(mean, _)| *mean).fold(f64::INFINITY, f64::min);
        let decimals = (2.0 - least.log10().floor()).clamp(0.0, 9.0) as usize;
        let cell = |&(mean, rare): &(f64, f64)| {
            format!(
                "{0}{mean:.decimals$}{0} / {rare:.1$}",
                if mean == least { "**" } else { "" },
                decimals.saturating_sub(1)
            )
        };
        rows.push(format!("{} | {}", trace.name, results.iter().map(cell).collect::<Vec<_>>().join(" | ")));
    }
    page.table((PLAYBACK, "interpolation"), 1, "Trace | Hold | Linear | Smoothstep | Cubic", &rows)?;
    walking(page)
}

/// The worst error of a walker at 16 studs a second, recorded at 10 Hz.
fn walking(page: &Page) -> Result<()> {
    type Heading = fn(u32) -> f64;
    let walks: [(&str, Heading); 4] = [
        ("Straight", |_| 0.0),
        ("A circle every two seconds", |tick| f64::from(tick) * 3.0),
        ("Instant right angles", |tick| f64::from(tick / 37) * 90.0),
        ("Instant about-turns", |tick| f64::from(tick / 37) * 180.0),
    ];
    let config: Config = "tracks.t = { rate = 10, fields.position = { kind = 'vec2', tolerance = 0.01 } }".parse()?;
    let mut rows = Vec::new();
    for (name, heading) in walks {
        let (mut recorder, mut path) = (Recorder::new(Vec::new(), &config)?, vec![[0.0, 0.0]]);
        for tick in 0..=1200 {
            let ([x, y], (sine, cosine)) = (path[tick as usize], heading(tick).to_radians().sin_cos());
            recorder.tick(f64::from(tick) / 60.0)?;
            recorder.record("t", [(0, json!({ "position": [x, y] }))])?;
            path.push([x + cosine * 16.0 / 60.0, y + sine * 16.0 / 60.0]);
        }
        let (mut player, mut row) = (Player::new(Replay::from_bytes(recorder.finish()?)?), name.to_string());
        for mode in MODES {
            player.set_interpolation(mode);
            let mut worst = 0.0_f64;
            for tick in 0..=1200 {
                player.seek(f64::from(tick) / 60.0);
                let frame = player.frame("t")?;
                worst = worst.max(distance(
                    frame.sample(0).and_then(|walker| walker.get("position")).context("no walker")?.numbers(),
                    &path[tick as usize],
                ));
            }
            row += &format!(" | {worst:.2}");
        }
        rows.push(row);
    }
    page.table((PLAYBACK, "walking"), 1, "Path | Hold | Linear | Smoothstep | Cubic", &rows)
}
