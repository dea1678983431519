//! The facade through its public API. One binary, so that it links once.

mod anonymise;
mod axes;
mod columns;
mod config;
mod durability;
mod filters;
mod inference;
mod late_events;
mod levels;
mod limits;
mod live;
mod merging;
mod notes;
mod output;
mod parents;
mod parts;
mod playback;
mod recording;
mod rewriting;
mod rich_fields;
mod sampling;
mod shapes;
mod shooter;
mod support;
mod time;
mod values;
