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
pub(crate) use crate::time::Span;

/// The contents of the schema record.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SchemaRecord {
    pub(crate) schema: Arc<Schema>,
    pub(crate) span: Span,
}
