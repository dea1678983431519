//! What it costs to record a crowd of animated characters, from the game's own structs.

use anyhow::Result;
use kineo::{Codec, Config, Recorder};
use serde::Serialize;

use super::BENCHMARKS;
use crate::measure::fastest;
use crate::page::{Page, grouped};

const CHARACTERS: u32 = 100;
const JOINTS: usize = 31;
const RATE: u32 = 30;

const CONFIG: &str = r#"
    [tracks.characters.fields]
    position = { kind = "vec3", tolerance = 0.01 }
    joints = { kind = "rotation", count = 31, tolerance = 0.5 }
"#;

#[derive(Serialize)]
struct Character {
    position: [f32; 3],
    joints: [[f32; 4]; JOINTS],
}

/// Every joint swings about all three axes all the time, which is more than real animation does.
fn character(tick: u32, id: u32) -> Character {
    let seconds = tick as f32 / RATE as f32;
    let phase = 0.2 * seconds + id as f32;
    let joint = |joint: usize| {
        let [x, y, z] = [3.1, 4.3, 6.7].map(|speed| 0.25 * (speed * seconds + joint as f32 + phase).sin());
        [x, y, z, (1.0 - x * x - y * y - z * z).sqrt()]
    };
    Character { position: [20.0 * phase.cos(), 0.0, 20.0 * phase.sin()], joints: std::array::from_fn(joint) }
}

pub(crate) fn costs(page: &Page) -> Result<()> {
    let seconds = page.size(1, 20);
    let crowd = |tick| (0..CHARACTERS).map(|id| character(tick, id)).collect();
    let ticks: Vec<Vec<Character>> = (0..seconds * RATE).map(crowd).collect();

    let mut rows = Vec::new();
    for &codec in Codec::ALL {
        let mut config: Config = CONFIG.parse()?;
        config.set_codec(codec);
        let record = || {
            let mut recorder = Recorder::new(Vec::new(), &config)?;
            for (tick, characters) in (0_u32..).zip(&ticks) {
                recorder.tick(f64::from(tick) / f64::from(RATE))?;
                recorder.record("characters", (0..).zip(characters))?;
            }
            Ok(recorder.finish()?)
        };
        let share = fastest(page.size(1, 5), record)? / f64::from(seconds);
        let bytes = record()?.len() / seconds as usize;
        rows.push(format!("`{}` | {:.1}% | {}", codec.name(), 100.0 * share, grouped(bytes)));
    }
    page.table((BENCHMARKS, "skeletons"), 1, "Codec | Share of a core | Bytes a second", &rows)
}
