//! A killcam: when the player dies, show their last three seconds in slow motion while the match records on.

use std::time::Duration;

use glam::Vec3;
use kineo::{Config, Player, Recorder};
use serde::{Deserialize, Serialize};

const CONFIG: &str = r#"
    [tracks.players]
    rate = 20
    fields.position = { kind = "vec3", tolerance = 0.01 }
    [events.kill.fields]
    weapon = { kind = "text" }
"#;

#[derive(Serialize, Deserialize)]
struct Soldier {
    position: Vec3,
}

#[derive(Serialize, Deserialize)]
struct Kill {
    weapon: String,
}

const VICTIM: u64 = 1;
const KILLER: u64 = 2;
const TICK: Duration = Duration::from_micros(16_667);
const FATAL_TICK: u32 = 600;

fn main() -> kineo::Result<()> {
    let config: Config = CONFIG.parse()?;
    let mut recorder = Recorder::window(&config);
    let mut killcam: Option<Player> = None;

    for tick in 0..1200 {
        recorder.tick(TICK * tick)?;
        // The fatal tick has now committed, so the window ends with it.
        if tick == FATAL_TICK + 1 {
            killcam.insert(Player::new(recorder.last(Duration::from_secs(3))?)).set_speed(0.5);
        }
        if tick == FATAL_TICK {
            recorder.event("kill", &[VICTIM, KILLER], &Kill { weapon: "railgun".into() })?;
            recorder.force_sample();
        }
        let seconds = (TICK * tick).as_secs_f32();
        let victim = (tick <= FATAL_TICK).then(|| (VICTIM, Soldier { position: Vec3::new(seconds, 0.0, 0.0) }));
        recorder.record(
            "players",
            victim.into_iter().chain([(KILLER, Soldier { position: Vec3::new(20.0 - seconds, 0.0, 5.0) })]),
        )?;

        if let Some(player) = &mut killcam {
            let step = player.advance(TICK)?;
            if let Some(killer) = player.entity::<Soldier>("players", KILLER)?.filter(|_| tick % 60 == 0) {
                println!("{:>9} s  the camera follows the killer at {:.2}", player.time(), killer.value.position);
            }
            for event in &step.events {
                println!("{:>9} s  killed with the {}", event.time(), event.deserialize::<Kill>()?.weapon);
            }
            killcam.take_if(|_| step.ended);
        }
    }
    Ok(())
}
