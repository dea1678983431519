//! How much a decoder may allocate for a payload that it cannot trust.

use crate::error::Fault;

/// The most that a decoder will allocate for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Rows in one frame. A million by default.
    pub entities: u64,
    /// Bytes of blobs in one frame. 16 MiB by default.
    pub blob_bytes: u64,
    /// Bytes of blobs in all of a block's frames, which bounds the time spent copying them. 1 GiB by default.
    pub block_blob_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { entities: 1_000_000, blob_bytes: 16 << 20, block_blob_bytes: 1 << 30 }
    }
}

impl Limits {
    /// Limits that nothing exceeds.
    pub(crate) const NONE: Limits = Limits { entities: u64::MAX, blob_bytes: u64::MAX, block_blob_bytes: u64::MAX };

    /// What an error calls the limit on rows.
    pub(crate) const ENTITIES_NAME: &str = "entities";

    pub(crate) fn check_entities(&self, count: u64) -> Result<(), Fault> {
        check(Limits::ENTITIES_NAME, count, self.entities)
    }

    pub(crate) fn check_blob_bytes(&self, size: u64) -> Result<(), Fault> {
        check("blob_bytes", size, self.blob_bytes)
    }

    pub(crate) fn check_block_blob_bytes(&self, size: u64) -> Result<(), Fault> {
        check("block_blob_bytes", size, self.block_blob_bytes)
    }
}

fn check(name: &'static str, declared: u64, limit: u64) -> Result<(), Fault> {
    if declared > limit { Err(Fault::Limit { name, declared, limit }) } else { Ok(()) }
}
