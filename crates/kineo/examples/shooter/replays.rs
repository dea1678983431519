//! All that the game needs to record itself.

use super::state::GameEvent;
use super::world::World;

pub(crate) const CONFIG: &str = include_str!("kineo.toml");

/// Call this after each step.
pub(crate) fn record(recorder: &mut kineo::Recorder<impl std::io::Write>, world: &World) -> kineo::Result<()> {
    recorder.tick(world.now())?;
    recorder.record("characters", world.characters.iter().map(|(id, character)| (id.0, character)))?;
    recorder.record("vehicles", [(world.jeep.0.0, &world.jeep.1)])?;
    recorder.record("projectiles", world.projectiles.iter().map(|(id, projectile)| (id.0, projectile)))?;
    recorder.record_global("match", &world.state)?;
    for event in &world.events {
        recorder.log(event)?;
        match event {
            GameEvent::Teleported { who } => recorder.cut(who.0),
            GameEvent::RoundStart { round } => recorder.chapter(&format!("Round {round}"))?,
            _ => {}
        }
    }
    Ok(())
}
