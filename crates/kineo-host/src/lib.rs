//! What Kineo's crates need from the operating system: worker threads, and replacing a file. This crate serves the
//! others, and promises no stable Rust API.

mod jobs;
mod rename;
mod workers;

pub use jobs::Jobs;
pub use rename::rename;
pub use workers::{HAS_THREADS, Workers};
