//! The structure record, which says how the schema record's flat fields and tracks make up the game's own.
//!
//! The record is a series of items. `write.rs` and `parse.rs` both follow "Structure" in `docs/format.md`.

mod parse;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use parse::read_structure;
pub(crate) use write::write_structure;

/// The sorts of item. A reader skips any other.
mod item {
    pub(super) const RIG: u8 = 0;
    pub(super) const FIELD: u8 = 1;
    pub(super) const GLOBAL: u8 = 2;
    pub(super) const LAYER: u8 = 3;
    pub(super) const FORWARD: u8 = 4;
}

// The flags of a field.
const IS_WHOLE: u8 = 1;
const HAS_COUNT: u8 = 2;
const HAS_ROLE: u8 = 4;
const HAS_RIG: u8 = 8;

// The flags of a layer.
const HAS_FROM: u8 = 1;
const HAS_TO: u8 = 2;
