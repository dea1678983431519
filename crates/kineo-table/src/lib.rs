//! CSV and JSON Lines tables into and out of replays. This crate serves the `kineo` command line, and promises no
//! stable Rust API. `docs/tables.md` describes the tables.

mod any;
mod columns;
mod compare;
mod entities;
mod error;
mod formula;
mod infer;
mod labels;
mod mapping;
mod names;
mod origin;
mod pack;
mod read;
mod survey;
mod write;

pub use columns::Declared;
pub use compare::{Comparison, FieldError, Place, compare};
pub use error::{Error, Result};
pub use labels::Labels;
pub use pack::Import;
pub use read::{Dialect, Progress, Table, TimeUnit};
pub use write::{Export, Format, write_events, write_recorded, write_track};
