//! The facade through its public API. One binary, so that it links once.

mod anonymise;
mod config;
mod durability;
mod limits;
mod live;
mod notes;
mod output;
mod playback;
mod recording;
mod rewriting;
mod support;
mod time;
mod values;
