//! Recording a `hecs` world, where an entity joins the recording by having a tag component; then playing it back as
//! ghosts in another world.

use std::collections::HashMap;
use std::time::Duration;

use glam::Vec3;
use hecs::{Entity, World};
use kineo::{Config, Player, Recorder, Replay};
use serde::{Deserialize, Serialize};

const CONFIG: &str = r#"
    [tracks.bodies]
    rate = 10
    fields.position = { kind = "vec3", tolerance = 0.01 }
"#;

#[derive(Serialize, Deserialize)]
struct Transform {
    position: Vec3,
}

struct Velocity(Vec3);

/// The tag. Nothing else needs to know about the recording.
struct Recorded;

const TICK: Duration = Duration::from_millis(20);

fn record() -> kineo::Result<Replay> {
    let config: Config = CONFIG.parse()?;
    let (mut world, mut recorder) = (World::new(), Recorder::new(Vec::new(), &config)?);
    let body = |velocity| (Transform { position: Vec3::ZERO }, Velocity(velocity));
    let (hero, crate_, _debris) = (world.spawn(body(Vec3::X)), world.spawn(body(Vec3::Z)), world.spawn(body(Vec3::Y)));

    for tick in 0..250 {
        match tick {
            0 => world.insert_one(hero, Recorded).expect("it is alive"),
            100 => world.insert_one(crate_, Recorded).expect("it is alive"),
            200 => world.despawn(hero).expect("it is alive"),
            _ => {}
        }
        for (transform, velocity) in world.query_mut::<(&mut Transform, &Velocity)>() {
            transform.position += velocity.0 * TICK.as_secs_f32();
        }
        recorder.tick(TICK * tick)?;
        // An entity's bits include its generation, so a slot that is reused gets a new id.
        let tagged = world.query_mut::<(Entity, &Transform)>().with::<&Recorded>();
        recorder.record("bodies", tagged.into_iter().map(|(entity, transform)| (entity.to_bits().get(), transform)))?;
    }
    Replay::from_bytes(recorder.finish()?)
}

fn main() -> kineo::Result<()> {
    let (mut player, mut world, mut ghosts) = (Player::new(record()?), World::new(), HashMap::new());
    loop {
        let step = player.advance(TICK)?;
        for ghost in step.despawns.iter().filter_map(|gone| ghosts.remove(&gone.id)) {
            let last = world.remove_one::<Transform>(ghost).expect("every ghost has one");
            println!("{:>5} s  a ghost leaves at {:.2}", player.time(), last.position);
            world.despawn(ghost).expect("it is alive");
        }
        for spawn in &step.spawns {
            ghosts.insert(spawn.id, world.spawn(()));
            println!("{:>5} s  a ghost appears", player.time());
        }
        for body in player.entities::<Transform>("bodies")? {
            world.insert_one(ghosts[&body.id], body.value).expect("it is alive");
        }
        if step.ended {
            return Ok(());
        }
    }
}
