//! A small shooter that records its own types, shows a killcam, and shares one vehicle's ghost.
//!
//! `replays.rs` and `kineo.toml` are all that recording needs. To keep the match for `kineo view`, name a file:
//! `cargo run --example shooter -- match.kineo`.

mod replays;
mod state;
mod world;

use std::time::Duration;

use kineo::{Player, Recorder, Replay, Space, WriteOptions};
use state::{Character, GameEvent, Match};
use world::{HZ, World};

const MATCH_SECONDS: u32 = 60;
const KILLCAM_LENGTH: Duration = Duration::from_secs(3);
const KILLCAM_STEP: Duration = Duration::from_millis(500);

fn main() -> kineo::Result<()> {
    let mut world = World::new();
    let mut recorder = Recorder::new(Vec::new(), &replays::CONFIG.parse()?)?;
    for (id, _) in &world.characters {
        recorder.label(id.0, &format!("Bot {}", id.0), Some(&format!("account-of-bot-{}", id.0)));
    }

    // How the viewer reads these events out.
    recorder.metadata_mut().set("event_text.Kill", "{killer} killed {victim} with {weapon}");
    recorder.metadata_mut().set("event_text.Chat", "{from}: {text}");

    let mut first_killer = None;
    let mut has_shown_killcam = false;
    while world.tick < MATCH_SECONDS * HZ {
        world.step();
        replays::record(&mut recorder, &world)?;

        // The kill's own tick has been committed by now.
        if let Some(killer) = first_killer.filter(|_| !has_shown_killcam) {
            show_killcam(recorder.last(KILLCAM_LENGTH)?, killer)?;
            has_shown_killcam = true;
        }
        for event in &world.events {
            if let GameEvent::Kill { killer, .. } = event {
                first_killer.get_or_insert(killer.0);
            }
        }
    }

    let bytes = recorder.finish()?;
    if let Some(path) = std::env::args_os().nth(1) {
        std::fs::write(path, &bytes)?;
    }
    println!("The match takes {} bytes.", bytes.len());

    let only_jeep = WriteOptions::default().entity(world.jeep.0.0).rebase(true);
    let ghost = Replay::from_bytes(bytes)?.clip(10.0, 20.0).write(Vec::new(), &only_jeep)?;
    println!("Ten seconds of the jeep take {}.", ghost.len());
    Ok(())
}

fn show_killcam(replay: Replay, killer: u64) -> kineo::Result<()> {
    let mut player = Player::new(replay);
    player.set_space(Space::World);
    loop {
        let step = player.advance(KILLCAM_STEP)?;
        if let Some(killer) = player.entity::<Character>("characters", killer)?
            && let Some(Match { timer, .. }) = player.global("match")?
        {
            let Character { transform, state, .. } = killer.value;
            println!("{timer:.1} s to go: the killer is {state:?} at {:.1}", transform.translation);
        }
        for event in &step.events {
            if let kill @ GameEvent::Kill { .. } = event.deserialize()? {
                println!("{kill:?}");
            }
        }
        if step.ended {
            return Ok(());
        }
    }
}
