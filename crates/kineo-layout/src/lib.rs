//! What `kineo-store` and `kineo-bests` share of a store's layout, which `docs/store-layout.md` specifies.
//!
//! This crate promises no API of its own. Its errors are messages, which each of those two wraps in its own type.

pub mod entry;
pub mod folder;
pub mod keys;
pub mod time;
