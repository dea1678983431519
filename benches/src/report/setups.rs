//! The set-ups that shipped replay systems give figures for.

use anyhow::{Result, ensure};
use kineo::{Codec, Config, Recorder, Replay};
use kineo_demo::{Mover, Swarm};

use super::{BENCHMARKS, flown_with, repacked_with, swarm_config};
use crate::measure::fastest;
use crate::page::{Page, grouped};

/// An id, a position and a quaternion, as 32-bit numbers.
const NAIVE_ROW: usize = 32;

/// Targets for recording live with the balanced codec: a quiet round's characters, and the demo's size over its repacked one.
const MOST_QUIET_CHARACTERS: usize = 7000;
const MOST_LIVE_RATIO: f64 = 1.25;

fn text_size(file: &[u8]) -> Result<usize> {
    Ok(kineo_text::split("round", file, &Default::default())?.iter().map(|entry| entry.value.len()).sum())
}

/// Four players who each move for two seconds in every twenty.
fn quiet_round(codec: Codec, seconds: u32) -> Result<Vec<u8>> {
    let mut config = swarm_config(10, "")?;
    config.set_codec(codec);
    let mut recorder = Recorder::new(Vec::new(), &config)?;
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

fn demo(codec: Codec, seconds: u32) -> Result<Vec<u8>> {
    let mut config: Config = kineo_demo::CONFIG.parse()?;
    config.set_codec(codec);
    let mut recorder = Recorder::new(Vec::new(), &config)?;
    kineo_demo::play(&mut recorder, seconds, kineo_demo::DEFAULT_SEED)?;
    Ok(recorder.finish()?)
}

/// Returns a recording as it was made and repacked, with the predictive codec and then with the balanced one.
fn four_ways(record: impl Fn(Codec) -> Result<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
    let mut files = Vec::new();
    for codec in [Codec::Predictive, Codec::Balanced] {
        let live = record(codec)?;
        let repacked = repacked_with(codec, &live)?;
        files.extend([live, repacked]);
    }
    Ok(files)
}

pub(crate) fn sizes(page: &Page) -> Result<()> {
    let seconds = page.size(20, 300);
    let busy = four_ways(|codec| flown_with(codec, 20, 10, seconds))?;
    let quiet = four_ways(|codec| quiet_round(codec, seconds))?;
    let arena = four_ways(|codec| demo(codec, seconds))?;
    let naive = (20 * 60 * seconds as usize * NAIVE_ROW) as f64;
    let each = |files: &[Vec<u8>], figure: &dyn Fn(&[u8]) -> Result<String>| {
        let figures: Result<Vec<_>> = files.iter().map(|file| figure(file)).collect();
        figures.map(|figures| figures.join(" | "))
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
        format!("A busy round, over naive 60 Hz `f32`s | 3 to 10% | {}", each(&busy, &share)?),
        format!("A busy round, as characters of text | hundreds of thousands | {}", each(&busy, &text)?),
        format!("A quiet round, as characters of text | 6,104 | {}", each(&quiet, &text)?),
        format!("Rotations in a busy round, against four `f32`s | 4:1 | {}", each(&busy, &rotations)?),
        format!("Decoding all of a busy round into structs | under 100 ms | {}", each(&busy, &decode)?),
        format!("The demo, in bytes |  | {}", each(&arena, &|file| Ok(grouped(file.len())))?),
    ];
    let header = "Figure | Target | `predictive`, as recorded | Repacked | `balanced`, as recorded | Repacked";
    page.table((BENCHMARKS, "setups"), 1, header, &rows)?;

    if let ([.., quiet, _], [.., live, repacked], false) = (&quiet[..], &arena[..], page.quick) {
        ensure!(text_size(quiet)? < MOST_QUIET_CHARACTERS, "a quiet round takes too many characters");
        ensure!(live.len() as f64 <= MOST_LIVE_RATIO * repacked.len() as f64, "the demo is too large as recorded");
    }
    Ok(())
}
