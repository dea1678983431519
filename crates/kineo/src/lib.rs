#![doc = include_str!("../README.md")]

#[macro_use]
mod variants;

mod bind;
mod config;
mod damage;
mod error;
mod file;
mod jobs;
mod limits;
mod metadata;
mod motion;
mod notes;
mod play;
mod record;
mod replay;
mod rewrite;
mod rows;
mod schema;
mod time;
mod value;

pub use kineo_delta::Codec;
pub use kineo_interp::Mode as Interpolation;
pub use kineo_wire::Compression;

pub use bind::Column;
pub use config::{Config, ConfigBuilder, Inference};
pub use damage::Damage;
pub use error::{Error, ErrorKind, Result};
pub use limits::Limits;
pub use metadata::Metadata;
pub use notes::Label;
pub use play::{Cut, Entity, Gap, Lifetime, Player, Pose, Step};
pub use record::{AnySink, Background, Clip, ClipRequest, Recorder};
pub use replay::{Batch, Batches, Chapter, ColumnMut, Event, Events, Frame, Frames, Origin, Replay, Sample, Usage};
pub use rewrite::{Merge, NameFilter, WriteOptions, WriteReport};
pub use schema::{Axes, Axis, Bone, EventKind, Field, Handedness, Kind, Rig, Role, Schema, Space, Track};
pub use time::Time;
pub use value::Value;
