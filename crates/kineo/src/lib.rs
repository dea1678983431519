#![doc = include_str!("../README.md")]

mod bind;
mod config;
mod error;
mod file;
mod jobs;
mod limits;
mod metadata;
mod notes;
mod order;
mod play;
mod record;
mod replay;
mod rows;
mod schema;
mod time;
mod value;

pub use kineo_delta::Codec;
pub use kineo_interp::Mode as Interpolation;
pub use kineo_wire::Compression;

pub use bind::Column;
pub use config::Config;
pub use error::Error;
pub use limits::Limits;
pub use metadata::Metadata;
pub use notes::Label;
pub use play::{Cut, Entity, Gap, Lifetime, Player, Step};
pub use record::{Background, Clip, ClipRequest, Recorder};
pub use replay::{
    Damage, Event, Events, Frame, Frames, NameFilter, Origin, Replay, Sample, Usage, WriteOptions, WriteReport,
};
pub use schema::{Axis, EventKind, Field, Handedness, Kind, Role, Schema, Track};
pub use time::Time;
pub use value::Value;

/// For Kineo's other crates, which read their own tables of a config, or make one. It may change in any release.
#[doc(hidden)]
pub mod unsupported {
    pub use crate::config::node::{Node, Table, optional, section, table};
    pub use crate::config::tree::{Entry, Item};
}

/// A result whose error is Kineo's.
pub type Result<T, E = Error> = std::result::Result<T, E>;
