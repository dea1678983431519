//! Watching a replay without its game. This crate serves the `kineo` command line, and promises no stable Rust API.
//! `docs/viewer.md` describes the page, its routes and who may use them. `docs/service.md` describes `/api/v1`.

mod assets;
mod level;
mod plot;
mod roles;
mod scene;
mod server;
mod settings;

pub use plot::plot;
pub use server::{Access, MOST_RUNS, Server, Source, Stopper};
pub use settings::Settings;
