//! One recorded run of the arena, and what its size comes to.

use kineo::{Recorder, Replay, Result, WriteOptions};

use crate::{CONFIG, gzipped_size, play, to_json};

/// How long a run lasts unless someone asks for another length.
pub const DEFAULT_SECONDS: u32 = 300;
/// The seed of the run whose sizes the manual gives.
pub const DEFAULT_SEED: u64 = 1;

/// A run of the arena.
#[derive(Debug)]
pub struct Run {
    seconds: u32,
    /// The file as the recorder wrote it.
    live: Vec<u8>,
    /// The same file, repacked in longer blocks.
    pub repacked: Vec<u8>,
}

impl Run {
    /// Simulates a run, and records it.
    pub fn record(seconds: u32, seed: u64) -> Result<Self> {
        let mut recorder = Recorder::new(Vec::new(), &CONFIG.parse()?)?;
        play(&mut recorder, seconds, seed)?;
        let live = recorder.finish()?;
        let repacked = Replay::from_bytes(live.clone())?.write(Vec::new(), &WriteOptions::default())?;
        Ok(Run { seconds, live, repacked })
    }

    /// Returns lines that say what the run holds, and compare its size with that of JSON.
    pub fn report(&self) -> Result<Vec<String>> {
        let replay = Replay::from_bytes(self.live.clone())?;
        let json = to_json(&replay)?;
        let gzipped = gzipped_size(&json)?;

        let size_line = |what: &str, size: usize| format!("  {what:<24}{:>11} bytes", grouped(size as u64));
        let kineo_line = |what: &str, size: usize| {
            let ratio = gzipped as f64 / size as f64;
            format!("{}  {ratio:.1}x smaller than JSON+gzip", size_line(what, size))
        };
        Ok(vec![
            self.describe(&replay)?,
            size_line("JSON", json.len()),
            size_line("JSON+gzip", gzipped),
            kineo_line("Kineo, as recorded live", self.live.len()),
            kineo_line("Kineo, repacked to keep", self.repacked.len()),
        ])
    }

    fn describe(&self, replay: &Replay) -> Result<String> {
        let usage = replay.usage()?;
        let (tracks, events): (Vec<_>, Vec<_>) = usage.iter().partition(|usage| usage.track.is_some());
        Ok(format!(
            "Recorded a {} s arena run: {} samples of {} entities, and {} events.",
            self.seconds,
            grouped(tracks.iter().map(|track| track.samples).sum()),
            grouped(tracks.iter().map(|track| track.entities).sum()),
            grouped(events.iter().map(|events| events.frames).sum()),
        ))
    }
}

/// Returns 1234567 as "1,234,567".
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
