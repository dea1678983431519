//! What a game loop pays: memory, allocations, and its worst ticks.

use std::fs::File;
use std::time::Duration;

use anyhow::{Result, ensure};
use kineo::{Background, ClipRequest, Player, Recorder, Replay};
use kineo_demo::{Mover, Swarm};

use super::{BENCHMARKS, flown, fly, repacked, swarm_config};
use crate::measure::{counted, fastest, percentile, timed};
use crate::page::{Page, grouped};

const TICK: Duration = Duration::from_micros(16_667);

pub(crate) fn costs(page: &Page) -> Result<()> {
    let mut rows = Vec::new();
    for (rate, most) in [(10, 120_000), (60, 500_000)] {
        let config = swarm_config(rate, "")?;
        let peak = counted(|| fly(&mut Recorder::window(&config), 20, 120))?.1.bytes_max;
        ensure!(peak < most, "a window at {rate} Hz takes {peak} bytes");
        rows.push(format!("A 30 s window of 20 entities at {rate} Hz, at its largest | {} bytes", grouped(peak)));
    }
    let [idle, steady] = allocating_ticks()?;
    ensure!(idle.0 + steady.0 == 0, "ticks inside a block allocate");
    rows.push(format!("Allocations in {} ticks with no sample due | {}", grouped(idle.1), idle.0));
    rows.push(format!("Allocations in {} ticks with a sample, inside a block | {}", grouped(steady.1), steady.0));

    for rate in [10, 60] {
        let live = flown(20, rate, page.size(40, 300))?;
        for (how, file) in [("as recorded", live.clone()), ("repacked", repacked(&live)?)] {
            let seconds = Replay::from_bytes(&file[..])?.duration().as_secs_f64();
            let show = |step: u32| {
                fastest(3, || Ok(Replay::from_bytes(&file[..])?.state_at("swarm", seconds * f64::from(step) / 200.0)?))
            };
            let mut times = (0..=200).step_by(page.size(50, 1)).map(show).collect::<Result<Vec<_>>>()?;
            rows.push(format!("Opening five minutes of 20 entities at {rate} Hz, {how}, and showing the slowest of 201 moments | {:.1} ms", 1e3 * percentile(&mut times, 1.0)));
        }
    }
    page.table((BENCHMARKS, "live"), 1, "What | Cost", &rows)?;
    worst_ticks(page)
}

/// Allocations and ticks: with no sample due, and with one. Blocks close on whole seconds.
fn allocating_ticks() -> Result<[(u64, u64); 2]> {
    let (mut recorder, mut swarm) = (Recorder::new(std::io::sink(), &swarm_config(10, "")?)?, Swarm::new(20, 1));
    let mut counts = [(0, 0); 2];
    for tick in 0..120 * 60 {
        swarm.step(1.0 / 60.0);
        let step =
            || Ok(recorder.tick(f64::from(tick) / 60.0).and_then(|()| recorder.record("swarm", swarm.entities()))?);
        let allocations = counted(step)?.1.count_total;
        if tick >= 30 * 60 && tick % 60 > 1 {
            // A sample is taken in one tick and encoded in the next.
            let count = &mut counts[usize::from(tick % 6 < 2)];
            *count = (count.0 + allocations, count.1 + 1);
        }
    }
    Ok(counts)
}

fn worst_ticks(page: &Page) -> Result<()> {
    let (folder, ticks) = (tempfile::tempdir()?, page.size(400, 7200));
    let path = folder.path().join("crowd.kineo");
    let mut recorder = Recorder::new(Background::new(File::create(&path)?)?, &swarm_config(60, "")?)?;
    let (mut swarm, mut recording, mut clips) = (Swarm::new(1000, 1), Vec::new(), std::collections::VecDeque::new());
    for tick in 0..ticks {
        swarm.step(1.0 / 60.0);
        let ((), seconds) = timed(|| {
            recorder.tick(TICK * tick)?;
            recorder.record("swarm", swarm.entities())?;
            if tick % 301 == 300 {
                clips.push_back(recorder.clip(ClipRequest::new(Duration::from_secs(25), Duration::from_secs(3)))?);
            }
            Ok(())
        })?;
        recording.push(seconds);
        clips.retain(|clip| clip.ready().is_none());
    }
    recorder.finish()?.finish()?;

    let mut player = Player::new(Replay::open(&path)?);
    // A little under a tick, so that nearly every frame is interpolated.
    let mut play = || {
        timed(|| Ok((player.advance(TICK.mul_f64(0.99))?, player.entities::<Mover>("swarm")?)))
            .map(|(_, seconds)| seconds)
    };
    let playing = (0..ticks).map(|_| play()).collect::<Result<Vec<_>>>()?;

    let row = |(name, mut times): (&str, Vec<f64>)| {
        let [median, rare, worst] = [0.5, 0.999, 1.0].map(|share| 1e3 * percentile(&mut times, share));
        format!("{name} | {median:.2} | {rare:.2} | {worst:.2} | {:.1}x", rare / median)
    };
    let rows = [
        ("Recording, with a window, a clip every 5 s and the background writer", recording),
        ("Playing forwards into structs", playing),
    ];
    page.table(
        (BENCHMARKS, "ticks"),
        1,
        "1,000 entities at 60 Hz | Median, ms | 99.9%, ms | Worst, ms | 99.9% over median",
        &rows.map(row),
    )
}
