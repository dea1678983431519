//! Dictionary coding of text and bytes. Most blobs are names that come round again.
//!
//! A blob is coded as one of three things: the same as the entity's last; an entry of its field's dictionary; or a
//! literal, which is its length and then its bytes. Short literals join the dictionary.

use super::context::{Context, context};
use super::model::Model;
use super::range::Coder;
use crate::error::Fault;
use crate::{Blobs, Limits};

const MOST_ENTRIES: usize = 256;
const LONGEST_ENTRY: usize = 128;
/// What is coded for a blob that is not in the dictionary. Entries are numbered from 1.
const LITERAL: i64 = 0;
/// A blob's context is a hash of its length and of this many of its first bytes.
const HASHED_BYTES: usize = 8;

/// A literal's bits have three contexts under one topic. These ranges keep them apart.
const ANY_BYTE: u32 = 0;
const AFTER_BYTE: u32 = 1;
const REPLACING_BYTE: u32 = AFTER_BYTE + 256;

/// The short blobs that one field has had in this block.
pub(crate) struct Dictionary {
    pub(crate) field: usize,
    entries: Blobs,
}

impl Dictionary {
    pub(crate) fn new(field: usize) -> Self {
        Dictionary { field, entries: Blobs::default() }
    }

    pub(crate) fn reset(&mut self) {
        self.entries.truncate(0);
    }

    /// Codes the blob that follows `blob`, and replaces `blob` with it. `literal_bytes` counts the frame's literals, so
    /// that the limit is checked before they are allocated. Returns whether the blob was coded as changed.
    pub(crate) fn code<C: Coder>(
        &mut self,
        model: &mut Model<C>,
        blob: &mut Vec<u8>,
        input: &[u8],
        literal_bytes: &mut u64,
        limits: &Limits,
    ) -> Result<bool, Fault> {
        let field = self.field;
        let by_old_blob = self.context_of(blob);
        let is_same = model.flag([context!(SameBlob, field), by_old_blob], C::ENCODING && blob == input);
        if is_same {
            return Ok(false);
        }

        let input_number = if C::ENCODING { self.number_of(input) } else { LITERAL };
        let number = model.number([context!(BlobEntry, field), by_old_blob], input_number);
        if number != LITERAL {
            let entry = self.entry(number).ok_or(Fault::Malformed("a blob is recalled but never seen"))?;
            entry.clone_into(blob);
            return Ok(true);
        }

        let length = model.number([context!(BlobLength, field)], input.len() as i64).unsigned_abs();
        *literal_bytes += length;
        limits.check_blob_bytes(*literal_bytes)?;
        code_literal(model, field, blob, input, length.try_into().unwrap_or(usize::MAX))?;
        if self.entries.count() < MOST_ENTRIES && blob.len() <= LONGEST_ENTRY {
            self.entries.push(blob);
        }
        Ok(true)
    }

    #[inline]
    fn context_of(&self, blob: &[u8]) -> Context {
        let mut context = context!(SameBlob, self.field, blob.len());
        for &byte in blob.iter().take(HASHED_BYTES) {
            context = context.with(byte.into());
        }
        context
    }

    /// Returns the number of the entry that equals `blob`, or [`LITERAL`].
    fn number_of(&self, blob: &[u8]) -> i64 {
        let index = (0..self.entries.count()).find(|&index| self.entries.get(index) == blob);
        index.map_or(LITERAL, |index| index as i64 + 1)
    }

    fn entry(&self, number: i64) -> Option<&[u8]> {
        let index = usize::try_from(number - 1).ok()?;
        (index < self.entries.count()).then(|| self.entries.get(index))
    }
}

/// Codes `length` bytes over those of `blob`. Each is predicted from the byte before it, and from the one it replaces.
fn code_literal<C: Coder>(
    model: &mut Model<C>,
    field: usize,
    blob: &mut Vec<u8>,
    input: &[u8],
    length: usize,
) -> Result<(), Fault> {
    let mut previous = 0;
    for index in 0..length {
        // The blob grows a byte at a time, so a false length runs out of payload before it takes much memory.
        if index == blob.len() {
            blob.push(0);
        }
        let input_byte = input.get(index).copied().unwrap_or(0);
        let neighbours = [ANY_BYTE, AFTER_BYTE + u32::from(previous), REPLACING_BYTE + u32::from(blob[index])];

        // The bits so far, behind a leading 1 that says how many there are.
        let mut prefix = 1_u32;
        for place in (0..u8::BITS).rev() {
            let contexts = neighbours.map(|neighbour| context!(BlobByte, field, neighbour, prefix));
            let bit = model.flag(contexts, (input_byte >> place) & 1 == 1);
            prefix = prefix << 1 | u32::from(bit);
        }
        let byte = prefix as u8;
        blob[index] = byte;
        previous = byte;
        if model.coder.overrun() {
            return Err(Fault::CUT_SHORT);
        }
    }
    blob.truncate(length);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::testing::encoder;

    fn dictionary_of(blobs: &[&[u8]]) -> Dictionary {
        let mut model = encoder();
        let mut dictionary = Dictionary::new(0);
        let mut stored = Vec::new();
        for &blob in blobs {
            dictionary.code(&mut model, &mut stored, blob, &mut 0, &Limits::NONE).unwrap();
            assert_eq!(stored, blob);
        }
        dictionary
    }

    #[test]
    fn a_short_blob_joins_the_dictionary_once() {
        let dictionary = dictionary_of(&[b"walk", b"run", b"walk", &[7; 129], &[7; 128]]);
        assert_eq!(dictionary.number_of(b"run"), 2);
        assert_eq!(dictionary.number_of(&[7; 128]), 3);
        assert_eq!(dictionary.number_of(&[7; 129]), LITERAL);
    }

    #[test]
    fn only_entries_that_exist_can_be_recalled() {
        let dictionary = dictionary_of(&[b"walk"]);
        assert_eq!([-1, 1, 2].map(|number| dictionary.entry(number)), [None, Some(&b"walk"[..]), None]);
    }
}
