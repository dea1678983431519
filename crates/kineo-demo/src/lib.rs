//! A simulated arena shooter, recorded through Kineo's public API as any game would be. The `kineo demo` command, the
//! tests and the benchmarks share it. It promises no stable Rust API.

mod actors;
mod arena;
mod baseline;
mod flight;
mod hero;
mod run;
mod swarm;

pub use arena::{CONFIG, play};
pub use baseline::{gzipped_size, to_json};
pub use run::{DEFAULT_SECONDS, DEFAULT_SEED, Run, grouped};
pub use swarm::{Mover, Swarm};

/// Game ticks a second.
pub const TICK_RATE: u32 = 60;

/// Seconds in a tick.
const TICK: f32 = 1.0 / TICK_RATE as f32;
