//! A racing ghost: record every lap, keep the fastest, and race against it.

use std::f32::consts::TAU;
use std::time::Duration;

use glam::{Quat, Vec3};
use kineo::{Config, Player, Recorder, Replay};
use serde::{Deserialize, Serialize};

const CONFIG: &str = r#"
    [tracks.car]
    rate = 10
    fields.position = { kind = "vec3", tolerance = 0.01 }
    fields.rotation = { kind = "rotation", tolerance = 0.5 }
    [recording]
    window_seconds = 0
"#;

#[derive(Serialize, Deserialize)]
struct Car {
    position: Vec3,
    rotation: Quat,
}

const TICK: Duration = Duration::from_millis(10);

fn car_at(progress: f32) -> Car {
    let rotation = Quat::from_rotation_y(progress * TAU);
    Car { position: rotation * Vec3::X * 150.0, rotation }
}

/// Drives one lap, beside the ghost of `best` if there is one.
fn drive(config: &Config, ticks: u32, best: Option<&Replay>) -> kineo::Result<Vec<u8>> {
    let mut recorder = Recorder::new(Vec::new(), config)?;
    let mut ghost = best.cloned().map(Player::new);
    for tick in 0..=ticks {
        let car = car_at(tick as f32 / ticks as f32);
        recorder.tick(TICK * tick)?;
        if tick == ticks {
            recorder.force_sample();
        }
        recorder.record("car", [(0, &car)])?;

        if let Some(ghost) = &mut ghost {
            // Both laps start their clocks at zero.
            ghost.seek(TICK * tick);
            if let Some(rival) = ghost.entity::<Car>("car", 0)?.filter(|_| tick == ticks / 2) {
                println!("  halfway, the ghost is {:.1} m away", rival.value.position.distance(car.position));
            }
        }
    }
    recorder.finish()
}

fn main() -> kineo::Result<()> {
    let config: Config = CONFIG.parse()?;
    let mut best: Option<Replay> = None;
    for ticks in [4200, 4350, 4080] {
        let bytes = drive(&config, ticks, best.as_ref())?;
        let (size, lap) = (bytes.len(), Replay::from_bytes(bytes)?);
        let record = best.as_ref().is_none_or(|best| lap.duration() < best.duration());
        println!("a lap of {:?} in {size} bytes{}", lap.duration(), if record { ": a new best" } else { "" });
        best = if record { Some(lap) } else { best };
    }
    Ok(())
}
