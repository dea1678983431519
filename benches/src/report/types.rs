//! What a game pays for handing over its own types, in place of flat copies of them.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use kineo::{Codec, Config, Player, Recorder, Replay};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::BENCHMARKS;
use crate::measure::{counted, timed};
use crate::page::{Page, grouped};

const TRACK: &str = "bodies";
const ENTITIES: u32 = 100;
const RATE: u32 = 60;
/// The most that nested types may cost, as a multiple of flat ones.
const MOST_RATIO: f64 = 1.3;

type Vec3 = [f32; 3];
type Quat = [f32; 4];

#[derive(Serialize, Deserialize)]
struct Flat {
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
    velocity: Vec3,
    health: f32,
    max_health: f32,
    ammo: u16,
    is_aiming: bool,
    bone_0: Quat,
    bone_1: Quat,
    bone_2: Quat,
    bone_3: Quat,
}

#[derive(Serialize, Deserialize)]
struct Nested {
    body: Body,
    health: Health,
    weapon: Option<Weapon>,
    bones: [Quat; 4],
}

#[derive(Serialize, Deserialize)]
struct Body {
    transform: Transform,
    velocity: Vec3,
}

#[derive(Serialize, Deserialize)]
struct Transform {
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
}

#[derive(Serialize, Deserialize)]
struct Health {
    current: f32,
    max: f32,
}

#[derive(Serialize, Deserialize)]
struct Weapon {
    ammo: u16,
    is_aiming: bool,
}

/// Every kind of field that the nested type lacks. None of these members changes.
#[derive(Serialize, Deserialize)]
struct Rich {
    nested: Nested,
    parent: Option<u64>,
    colour: [f32; 4],
    state: State,
    inventory: Vec<(String, u16)>,
}

#[derive(Serialize, Deserialize)]
enum State {
    Reloading { left: f32 },
}

const FLAT_CONFIG: &str = r#"
    [tracks.bodies.fields]
    translation = { kind = "vec3", tolerance = 0.01, role = "position" }
    rotation = { kind = "rotation", tolerance = 0.5 }
    scale = { kind = "vec3", tolerance = 0.001 }
    velocity = { kind = "vec3", tolerance = 0.01 }
    health = { kind = "float", tolerance = 0.01 }
    max_health = { kind = "float", tolerance = 0.01 }
    ammo = { kind = "int" }
    is_aiming = { kind = "bool" }
    bone_0 = { kind = "rotation", tolerance = 0.5 }
    bone_1 = { kind = "rotation", tolerance = 0.5 }
    bone_2 = { kind = "rotation", tolerance = 0.5 }
    bone_3 = { kind = "rotation", tolerance = 0.5 }
"#;

const NESTED_CONFIG: &str = r#"
    [tracks.bodies.fields]
    "body.transform.translation" = { kind = "vec3", tolerance = 0.01, role = "position" }
    "body.transform.rotation" = { kind = "rotation", tolerance = 0.5, role = "rotation" }
    "body.transform.scale" = { kind = "vec3", tolerance = 0.001 }
    "body.velocity" = { kind = "vec3", tolerance = 0.01 }
    "health.current" = { kind = "float", tolerance = 0.01 }
    "health.max" = { kind = "float", tolerance = 0.01 }
    "weapon.ammo" = { kind = "int" }
    "weapon.is_aiming" = { kind = "bool" }
    bones = { kind = "rotation", count = 4, tolerance = 0.5 }
"#;

fn flat(tick: u32, id: u32) -> Flat {
    let phase = tick as f32 / RATE as f32 + id as f32;
    let turn = |angle: f32| [0.0, angle.sin(), 0.0, angle.cos()];
    let bone = |lag: f32| turn(0.3 * (6.0 * phase + lag).sin());
    Flat {
        translation: [20.0 * phase.cos(), 0.0, 20.0 * phase.sin()],
        rotation: turn(phase / 2.0),
        scale: [1.0; 3],
        velocity: [-20.0 * phase.sin(), 0.0, 20.0 * phase.cos()],
        health: 100.0 - phase.floor() % 100.0,
        max_health: 100.0,
        ammo: phase as u16 % 30,
        is_aiming: phase % 3.0 < 1.0,
        bone_0: bone(0.0),
        bone_1: bone(1.0),
        bone_2: bone(2.0),
        bone_3: bone(3.0),
    }
}

fn nested(tick: u32, id: u32) -> Nested {
    let flat = flat(tick, id);
    let transform = Transform { translation: flat.translation, rotation: flat.rotation, scale: flat.scale };
    Nested {
        body: Body { transform, velocity: flat.velocity },
        health: Health { current: flat.health, max: flat.max_health },
        weapon: Some(Weapon { ammo: flat.ammo, is_aiming: flat.is_aiming }),
        bones: [flat.bone_0, flat.bone_1, flat.bone_2, flat.bone_3],
    }
}

fn rich(tick: u32, id: u32) -> Rich {
    Rich {
        nested: nested(tick, id),
        parent: id.checked_sub(1).map(u64::from),
        colour: [1.0, 0.5, 0.0, 1.0],
        state: State::Reloading { left: 1.5 },
        inventory: vec![("rope".into(), 2)],
    }
}

/// One way of holding the values: its config, and its entities in each tick.
struct Game<T> {
    config: Config,
    ticks: Vec<Vec<T>>,
}

impl<T: Serialize + DeserializeOwned> Game<T> {
    fn new(config: &str, codec: Codec, ticks: u32, entity: fn(u32, u32) -> T) -> Result<Self> {
        let mut config: Config = config.parse()?;
        config.set_codec(codec);
        let ticks = (0..ticks).map(|tick| (0..ENTITIES).map(|id| entity(tick, id)).collect()).collect();
        Ok(Game { config, ticks })
    }

    fn record(&self) -> Result<Vec<u8>> {
        let mut recorder = Recorder::new(Vec::new(), &self.config)?;
        for (tick, entities) in (0..).zip(&self.ticks) {
            recorder.tick(f64::from(tick) / f64::from(RATE))?;
            recorder.record(TRACK, (0..).zip(entities))?;
        }
        Ok(recorder.finish()?)
    }

    /// Returns the seconds that it takes to record, and then to play.
    fn time(&self) -> Result<[f64; 2]> {
        let (file, recording) = timed(|| self.record())?;
        let mut player = Player::new(Replay::from_bytes(file)?);
        // A little under a tick, so that nearly every frame is interpolated.
        let step = Duration::from_secs_f64(0.99 / f64::from(RATE));
        let ((), playing) = timed(|| {
            while !player.advance(step)?.ended {
                black_box(player.entities::<T>(TRACK)?);
            }
            Ok(())
        })?;
        Ok([recording, playing])
    }
}

pub(crate) fn costs(page: &Page) -> Result<()> {
    let ticks = page.size(20, 600);
    let mut rows = Vec::new();
    for codec in [Codec::Predictive, Codec::Plain] {
        let flat = Game::new(FLAT_CONFIG, codec, ticks, flat)?;
        let nested = Game::new(NESTED_CONFIG, codec, ticks, nested)?;

        // They take turns, so that the machine's other work slows both alike.
        let mut fastest = [[f64::INFINITY; 2]; 2];
        for _ in 0..page.size(1, 15) {
            for (best, times) in fastest.iter_mut().zip([flat.time()?, nested.time()?]) {
                *best = [best[0].min(times[0]), best[1].min(times[1])];
            }
        }

        let [recording, playing] = [0, 1].map(|work| fastest[1][work] / fastest[0][work]);
        ensure!(page.quick || recording.max(playing) <= MOST_RATIO, "nesting costs {recording:.2}x and {playing:.2}x");
        rows.push(format!("`{}` | {recording:.2}x | {playing:.2}x", codec.name()));
    }
    page.table((BENCHMARKS, "nesting"), 1, "Codec | Recording | Playing", &rows)?;

    let (allocations, ticks) = allocations_inside_blocks()?;
    ensure!(allocations == 0, "ticks of rich types inside a block allocate {allocations} times");
    let row = format!("Allocations in {} ticks inside a block | {allocations}", grouped(ticks));
    page.table((BENCHMARKS, "rich-ticks"), 1, "Nested types, with `entity`, `colour` and `any` fields | Cost", &[row])
}

/// Returns the allocations, and the number of ticks that they were counted in. Blocks close on whole seconds.
fn allocations_inside_blocks() -> Result<(u64, u64)> {
    const ENTITIES: u32 = 10;
    /// By then the buffers have grown.
    const WARM_SECONDS: u32 = 40;
    const SECONDS: u32 = 60;

    let config = Config::infer().track::<Rich>(TRACK).build()?;
    let mut recorder = Recorder::new(std::io::sink(), &config)?;
    let (mut allocations, mut ticks) = (0, 0);
    for tick in 0..SECONDS * RATE {
        let entities: Vec<_> = (0..ENTITIES).map(|id| rich(tick, id)).collect();
        let ((), counts) = counted(|| {
            recorder.tick(f64::from(tick) / f64::from(RATE))?;
            Ok(recorder.record(TRACK, (0..).zip(&entities))?)
        })?;
        if tick >= WARM_SECONDS * RATE && tick % RATE > 1 {
            allocations += counts.count_total;
            ticks += 1;
        }
    }
    Ok((allocations, ticks))
}
