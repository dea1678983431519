//! Text and bytes. Most blobs are names that come round again, so short ones go in a dictionary.

use super::context::context;
use super::model::Model;
use super::range::Coder;
use crate::error::Fault;
use crate::{Blobs, Limits};

const MOST_ENTRIES: usize = 256;
const LONGEST_ENTRY: usize = 128;

/// The blobs that one field has had in this block.
#[derive(Clone, Default)]
pub(super) struct Dictionary(Blobs);

impl Dictionary {
    pub(super) fn reset(&mut self) {
        self.0.truncate(0);
    }

    /// Codes the blob that follows `blob`, in its place. Gives whether it changed.
    /// `spelled` counts the bytes that this frame has spelled out.
    pub(super) fn code<C: Coder>(
        &mut self,
        model: &mut Model<C>,
        field: usize,
        blob: &mut Vec<u8>,
        wanted: &[u8],
        spelled: &mut u64,
        limits: &Limits,
    ) -> Result<bool, Fault> {
        let old = blob.iter().take(8).fold(context!(SameBlob, field, blob.len()), |hash, &byte| hash.with(byte.into()));
        if model.flag([context!(SameBlob, field), old], C::ENCODING && blob == wanted) {
            return Ok(false);
        }
        let known = if C::ENCODING { (0..self.0.count()).find(|&at| self.0.get(at) == wanted) } else { None };
        let entry = model.number([context!(BlobEntry, field), old], known.map_or(0, |at| at as i64 + 1));
        if entry != 0 {
            let at = usize::try_from(entry - 1).ok().filter(|&at| at < self.0.count());
            self.0.get(at.ok_or(Fault::Malformed("a blob is recalled but never seen"))?).clone_into(blob);
            return Ok(true);
        }

        let length = model.number([context!(BlobLength, field)], wanted.len() as i64).unsigned_abs();
        *spelled += length;
        limits.check_blob_bytes(*spelled)?;
        spell(model, field, blob, wanted, length.try_into().unwrap_or(usize::MAX))?;
        if self.0.count() < MOST_ENTRIES && blob.len() <= LONGEST_ENTRY {
            self.0.push(blob);
        }
        Ok(true)
    }
}

/// Codes each byte given the one before it and the one that it replaces.
fn spell<C: Coder>(
    model: &mut Model<C>,
    field: usize,
    blob: &mut Vec<u8>,
    wanted: &[u8],
    length: usize,
) -> Result<(), Fault> {
    let mut previous = 0;
    for at in 0..length {
        if at == blob.len() {
            blob.push(0);
        }
        let (wanted, mut prefix) = (wanted.get(at).copied().unwrap_or(0), 1_u32);
        for place in (0..8).rev() {
            let contexts = [0, 1 + u32::from(previous), 257 + u32::from(blob[at])];
            let contexts = contexts.map(|beside| context!(BlobByte, field, beside, prefix));
            prefix = 2 * prefix + u32::from(model.flag(contexts, wanted >> place & 1 == 1));
        }
        (blob[at], previous) = (prefix as u8, prefix as u8);
        if model.coder.overrun() {
            return Err(Fault::CUT_SHORT);
        }
    }
    blob.truncate(length);
    Ok(())
}
