//! What a sample of 200 moving entities adds to a frame, beside the same app without Kineo. Prints a Markdown table.

use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_kineo::prelude::*;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

const ENTITIES: u16 = 200;
const FRAME: Duration = Duration::from_micros(16_667);

/// Runs, weaves and hops, each at its own pace.
#[derive(Component)]
struct Runner(f32);

fn run(time: Res<Time>, mut runners: Query<(&Runner, &mut Transform)>) {
    for (&Runner(seed), mut transform) in &mut runners {
        let phase = time.elapsed_secs() * (1.0 + seed.sin() / 2.0) + seed;
        transform.rotate_y(3.0 * phase.sin().signum() * (0.37 * phase).cos() * time.delta_secs());
        let step = transform.forward() * (5.0 + 3.0 * seed.cos()) * time.delta_secs();
        transform.translation += step;
        transform.translation.y = (4.0 * phase.sin() - 3.0).max(0.0);
    }
}

fn new_app() -> App {
    let mut app = App::new();
    app.add_plugins(TimePlugin).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME)).add_systems(Update, run);
    app.world_mut().spawn_batch((0..ENTITIES).map(|seed| (Recorded, Runner(seed.into()), Transform::IDENTITY)));
    app
}

fn main() -> kineo::Result<()> {
    // `cargo test` passes no such flag, and gets the quick form.
    let frames = if std::env::args().any(|argument| argument == "--bench") { 3600 } else { 60 };
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("bench.kineo");
    let mut apps = [new_app(), new_app()];
    apps[1].add_plugins(KineoPlugin::default()).world_mut().resource_mut::<Recorder>().start_file(&file)?;

    let mut times = [Duration::ZERO; 2];
    for _ in 0..frames {
        for (app, time) in apps.iter_mut().zip(&mut times) {
            let start = Instant::now();
            app.update();
            *time += start.elapsed();
        }
    }
    apps[1].world_mut().resource_mut::<Recorder>().stop()?;

    let [without, with] = times.map(|time| time.as_secs_f64() * 1e3 / f64::from(frames));
    let bytes = file.metadata()?.len() as f64 / f64::from(frames) / f64::from(ENTITIES);
    println!("| Bevy | Milliseconds for each frame | Bytes for each entity and sample |\n|---|--:|--:|");
    println!("| Without Kineo | {without:.3} | |\n| With Kineo | {with:.3} | {bytes:.2} |");
    println!("| The sample | {:.3} | |", with - without);
    Ok(())
}
