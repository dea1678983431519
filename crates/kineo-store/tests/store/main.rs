//! Stores, and the archive over them.

mod archive;
mod awkward_names;
#[path = "../common/mod.rs"]
mod common;
mod erasure;
mod failures;
#[cfg(feature = "roblox")]
mod roblox;
mod search;
mod stores;
mod tokens;
mod vectors;
