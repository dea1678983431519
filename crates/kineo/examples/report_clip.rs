//! "Report this player": clip the seconds around a report, and save it off the game's thread. The whole match goes to
//! disk too, through a background writer, in a new file every minute.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use kineo::{Background, Clip, ClipRequest, Config, Recorder, WriteOptions};
use serde::Serialize;

const CONFIG: &str = r#"
    [tracks.players]
    rate = 10
    fields.position = { kind = "vec2", tolerance = 0.05 }
    [recording]
    roll_seconds = 60
"#;

#[derive(Serialize)]
struct Avatar {
    position: [f32; 2],
}

fn save_clips(clips: mpsc::Receiver<Clip>, folder: &Path) -> kineo::Result<()> {
    for (number, clip) in clips.into_iter().enumerate() {
        let clip = clip.wait();
        let file =
            clip.write(File::create(folder.join(format!("report-{number}.kineo")))?, &WriteOptions::default())?;
        let accused = clip.metadata().get("accused").unwrap_or_default();
        println!(
            "report {number} against {accused}: {} s to {} s, {} bytes",
            clip.start(),
            clip.end(),
            file.metadata()?.len()
        );
    }
    Ok(())
}

fn run_match(clips: mpsc::Sender<Clip>, folder: &Path) -> kineo::Result<()> {
    let config: Config = CONFIG.parse()?;
    let part = |tick: u32| Background::new(File::create(folder.join(format!("match-{tick}.kineo")))?);
    let mut recorder = Recorder::new(part(0)?, &config)?;
    (0..8).for_each(|id| recorder.label(id, &format!("Player {id}"), Some(&format!("user-{id}"))));

    for tick in 0..=90 * 60 {
        let seconds = f64::from(tick) / 60.0;
        // A slow or full disk is worth a line in the log, not the end of the match.
        if let Err(error) = recorder.tick(seconds) {
            eprintln!("recording: {error}");
        }
        if recorder.should_roll_over() {
            let finished = recorder.roll_over(part(tick)?)?;
            std::thread::spawn(|| finished.finish().inspect_err(|error| eprintln!("recording: {error}")));
        }
        let walk = |id: u64| (seconds as f32 / 3.0 + id as f32).sin_cos();
        recorder
            .record("players", (0..8).map(|id| (id, Avatar { position: [walk(id).0 * 30.0, walk(id).1 * 20.0] })))?;

        // The first two reports overlap, and the match ends before the third is complete.
        if [40, 42, 88].map(|second| second * 60).contains(&tick) {
            let request = ClipRequest::new(Duration::from_secs(25), Duration::from_secs(5));
            let clip = recorder.clip(request.tag("report").account("user-3").metadata("accused", "user-3"))?;
            clips.send(clip).map_err(std::io::Error::other)?;
        }
    }
    recorder.finish()?.finish()?;
    Ok(())
}

fn main() -> kineo::Result<()> {
    let folder = tempfile::tempdir()?;
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        let saver = scope.spawn(|| save_clips(receiver, folder.path()));
        run_match(sender, folder.path())?;
        saver.join().expect("the saver does not panic")
    })
}
