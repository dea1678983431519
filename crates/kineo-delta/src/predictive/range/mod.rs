//! A range coder with carry propagation, which writes a byte at a time.
//!
//! The coder holds an interval. Each symbol narrows it to a part whose size is in proportion to the symbol's
//! probability, and the payload is a number inside the final interval. No integer here exceeds 2^48.

mod decoder;
mod encoder;

pub(super) use decoder::RangeDecoder;
pub(super) use encoder::RangeEncoder;

use super::math::PROBABILITY_BITS;

/// Whenever the range falls below this, a byte is shifted out and the range is multiplied by 256.
const LEAST_RANGE: u32 = 1 << 24;

/// Either direction of the range coder. The rest of the codec is written once, against this trait.
pub(super) trait Coder {
    const ENCODING: bool;

    /// Codes one bit, whose `probability` of being `true` is from 1 to 65535 in 65536ths. The encoder writes `input`
    /// and returns it. The decoder ignores it, and returns what it reads.
    fn bit(&mut self, probability: u32, input: bool) -> bool;

    /// Decoding only: returns which of `total` equal parts of the range the next symbol covers. `total` is at most
    /// 2^16.
    fn peek(&self, _total: u32) -> u32 {
        0
    }

    /// Codes the symbol that covers `size` of `total` parts, from `start`.
    fn narrow(&mut self, start: u32, size: u32, total: u32);

    /// Decoding only: names the field that the following bits belong to, for reports of size.
    fn set_field(&mut self, _field: Option<usize>) {}

    /// Decoding only: returns whether it has read further past the end than any whole payload needs.
    fn overrun(&self) -> bool {
        false
    }
}

/// Returns the size of the lower part of `range`, which stands for `true`.
#[inline(always)]
fn split(range: u32, probability: u32) -> u32 {
    ((u64::from(range) * u64::from(probability)) >> PROBABILITY_BITS) as u32
}
