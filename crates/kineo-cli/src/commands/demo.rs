//! `kineo demo`.

use std::fmt::Arguments;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use kineo::{Recorder, Replay, WriteOptions};

use crate::output::{Content, Output};
use crate::terminal::{grouped, say};

#[derive(Args)]
pub(crate) struct Demo {
    /// Keep the replay in this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How long the run lasts
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,
    /// Another seed gives another run
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Demo {
    pub(crate) fn run(self) -> Result<()> {
        let output = self.output.as_deref().map(|path| Output::new(path, Content::Replay, &[])).transpose()?;
        let say = |line: Arguments<'_>| output.as_ref().map_or_else(|| say(line), |output| output.say(line));
        let mut recorder = Recorder::new(Vec::new(), &kineo_demo::CONFIG.parse()?)?;
        kineo_demo::play(&mut recorder, self.seconds, self.seed)?;
        let live = recorder.finish()?;
        let replay = Replay::from_bytes(live.clone())?;
        let kept = replay.write(Vec::new(), &WriteOptions::default())?;
        if let Some(output) = &output {
            output.write_bytes(&kept)?;
        }

        let (usage, json) = (replay.usage()?, kineo_demo::to_json(&replay)?);
        let (tracks, events): (Vec<_>, Vec<_>) = usage.iter().partition(|usage| usage.track.is_some());
        say(format_args!(
            "Recorded a {} s arena run: {} samples of {} entities, and {} events.",
            self.seconds,
            grouped(tracks.iter().map(|track| track.samples).sum()),
            grouped(tracks.iter().map(|track| track.entities).sum()),
            grouped(events.iter().map(|events| events.frames).sum()),
        ))?;
        let gzipped = kineo_demo::gzipped_size(&json)?;
        for (what, size) in [
            ("JSON", json.len()),
            ("JSON+gzip", gzipped),
            ("Kineo, as recorded live", live.len()),
            ("Kineo, repacked to keep", kept.len()),
        ] {
            let ratio = if what.starts_with("Kineo") {
                format!("  {:.1}x smaller than JSON+gzip", gzipped as f64 / size as f64)
            } else {
                String::new()
            };
            say(format_args!("  {what:<24}{:>11} bytes{ratio}", grouped(size as u64)))?;
        }
        match &output {
            Some(output) if output.is_standard() => {}
            Some(output) => say(format_args!("Wrote {0}. Try `kineo info {0}`.", output.name()))?,
            None => say(format_args!("Add `-o run.kineo` to keep it."))?,
        }
        Ok(())
    }
}
