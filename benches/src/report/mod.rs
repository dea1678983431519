//! The sections of the report.

pub(crate) mod cuts;
pub(crate) mod files;
pub(crate) mod growth;
pub(crate) mod interpolation;
pub(crate) mod live;
pub(crate) mod peers;
pub(crate) mod search;
pub(crate) mod setups;
pub(crate) mod skeletons;
pub(crate) mod types;
pub(crate) mod upkeep;
pub(crate) mod viewer;

use std::io::Write;

use anyhow::Result;
use kineo::{Codec, Config, Recorder, Replay, WriteOptions};
use kineo_demo::Swarm;

pub(crate) const BENCHMARKS: &str = "benchmarks.md";

/// The swarm's config at this rate, with these lines under `[recording]`.
fn swarm_config(rate: u32, recording: &str) -> Result<Config> {
    Ok(format!("{}[recording]\n{recording}", Swarm::schema(rate.into())).parse()?)
}

/// Records a swarm for some seconds of 60 Hz ticks.
fn fly(recorder: &mut Recorder<impl Write>, entities: usize, seconds: u32) -> Result<()> {
    let mut swarm = Swarm::new(entities, 1);
    for tick in 0..60 * seconds {
        swarm.step(1.0 / 60.0);
        recorder.tick(f64::from(tick) / 60.0)?;
        recorder.record("swarm", swarm.entities())?;
    }
    Ok(())
}

/// A file of a swarm, as a game records it.
fn flown(entities: usize, rate: u32, seconds: u32) -> Result<Vec<u8>> {
    flown_with(Codec::default(), entities, rate, seconds)
}

fn flown_with(codec: Codec, entities: usize, rate: u32, seconds: u32) -> Result<Vec<u8>> {
    let mut config = swarm_config(rate, "")?;
    config.set_codec(codec);
    let mut recorder = Recorder::new(Vec::new(), &config)?;
    fly(&mut recorder, entities, seconds)?;
    Ok(recorder.finish()?)
}

/// A live recording, repacked to keep.
fn repacked(file: &[u8]) -> Result<Vec<u8>> {
    repacked_with(Codec::default(), file)
}

fn repacked_with(codec: Codec, file: &[u8]) -> Result<Vec<u8>> {
    Ok(Replay::from_bytes(file)?.write(Vec::new(), &WriteOptions::default().codec(codec))?)
}
