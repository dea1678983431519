//! The schema record, which holds the schema and the visible span.
//!
//! Each optional part is announced by a bit in the flags byte before it. `write.rs` and `parse.rs` both follow the
//! tables under "Schema" in `docs/format.md`, line by line.

mod parse;
#[cfg(test)]
mod tests;
mod write;

use std::sync::Arc;

use crate::Schema;

/// The visible part of a recording, including both ends. Frames outside it are kept only because they affect playback.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Span {
    pub(crate) from: Option<i64>,
    pub(crate) to: Option<i64>,
}

/// The contents of the schema record.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SchemaRecord {
    pub(crate) schema: Arc<Schema>,
    pub(crate) span: Span,
}
