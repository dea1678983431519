//! The set-ups that shipped replay systems give figures for.

use anyhow::Result;
use kineo::{Recorder, Replay};
use kineo_demo::{Mover, Swarm};

use super::{BENCHMARKS, flown, repacked, swarm_config};
use crate::measure::fastest;
use crate::page::{Page, grouped};

/// An id, a position and a quaternion, as 32-bit numbers.
const NAIVE_ROW: usize = 32;

fn text_size(file: &[u8]) -> Result<usize> {
    Ok(kineo_text::split("round", file, &Default::default())?.iter().map(|entry| entry.value.len()).sum())
}

/// Four players who each move for two seconds in every twenty.
fn quiet_round(seconds: u32) -> Result<Vec<u8>> {
    let mut recorder = Recorder::new(Vec::new(), &swarm_config(10, "")?)?;
    let mut players: Vec<_> = (0..4).map(|seed| Swarm::new(1, seed)).collect();
    for tick in 0..60 * seconds {
        players
            .iter_mut()
            .zip(0..)
            .filter(|(_, id)| (tick / 60 + 5 * id) % 20 < 2)
            .for_each(|(player, _)| player.step(1.0 / 60.0));
        recorder.tick(f64::from(tick) / 60.0)?;
        recorder
            .record("swarm", players.iter().flat_map(Swarm::entities).zip(0..).map(|((_, body), id)| (id, body)))?;
    }
    Ok(recorder.finish()?)
}

pub(crate) fn sizes(page: &Page) -> Result<()> {
    let seconds = page.size(20, 300);
    let (busy, quiet) = (flown(20, 10, seconds)?, quiet_round(seconds)?);
    let naive = (20 * 60 * seconds as usize * NAIVE_ROW) as f64;
    let both = |live: &[u8], figure: &dyn Fn(&[u8]) -> Result<String>| {
        Ok::<_, anyhow::Error>(format!("{} | {}", figure(live)?, figure(&repacked(live)?)?))
    };
    let share = |file: &[u8]| Ok(format!("{:.2}%", 100.0 * file.len() as f64 / naive));
    let text = |file: &[u8]| text_size(file).map(grouped);
    let rotations = |file: &[u8]| {
        let usage = &Replay::from_bytes(file)?.usage()?[0];
        Ok(format!("{:.1}:1", 16.0 * usage.samples as f64 / usage.bytes_by_field[1]))
    };
    let decode = |file: &[u8]| {
        let all = || {
            Replay::from_bytes(file)?
                .frames("swarm")?
                .try_for_each(|frame| frame?.samples().try_for_each(|sample| sample.deserialize::<Mover>().map(drop)))
        };
        Ok(format!("{:.0} ms", 1e3 * fastest(5, || Ok(all()?))?))
    };
    let rows = [
        format!("A busy round, over naive 60 Hz `f32`s | 3 to 10% | {}", both(&busy, &share)?),
        format!("A busy round, as characters of text | hundreds of thousands | {}", both(&busy, &text)?),
        format!("A quiet round, as characters of text | 6,104 | {}", both(&quiet, &text)?),
        format!("Rotations in a busy round, against four `f32`s | 4:1 | {}", both(&busy, &rotations)?),
        format!("Decoding all of a busy round into structs | under 100 ms | {}", both(&busy, &decode)?),
    ];
    page.table((BENCHMARKS, "setups"), 1, "Figure | Target | As recorded | Repacked", &rows)
}
