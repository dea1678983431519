//! A range coder with carry propagation, which writes a byte at a time.
//!
//! The coder holds an interval. Each symbol narrows it to a part whose size is in proportion to the symbol's
//! probability, and the payload is a number inside the final interval. No integer here exceeds 2^48.

mod decoder;
mod encoder;

pub(crate) use decoder::RangeDecoder;
pub(crate) use encoder::RangeEncoder;

use super::math::PROBABILITY_BITS;

/// Whenever the range falls below this, a byte is shifted out and the range is multiplied by 256.
const LEAST_RANGE: u32 = 1 << 24;

/// Either direction of the range coder. The rest of the codec is written once, against this trait.
pub(crate) trait Coder {
    const ENCODING: bool;

    /// Codes one bit, whose `probability` of being `true` is from 1 to 65535 in 65536ths. The encoder writes `input`
    /// and returns it. The decoder ignores it, and returns what it reads.
    fn bit(&mut self, probability: u32, input: bool) -> bool;

    /// Decoding only: returns which of `total` equal parts of the range the next symbol covers. `total` is at most
    /// 2^16.
    fn peek(&self, _total: u32) -> u32 {
        0
    }

    /// Decoding only: returns how far into the range the payload is, and the size of each of `total` equal parts of
    /// the range. A caller that multiplies by that size need not wait for [`peek`](Self::peek) to divide.
    fn position(&self, _total: u32) -> (u32, u32) {
        (0, 1)
    }

    /// Codes the symbol that covers `size` of `total` parts, from `start`.
    fn narrow(&mut self, start: u32, size: u32, total: u32);

    /// Training only: learns that the balanced codec took `symbol` from the table with this number.
    fn tally(&mut self, _table: usize, _symbol: usize) {}

    /// Decoding only: names the field that the following bits belong to, for reports of size.
    fn set_field(&mut self, _field: Option<usize>) {}

    /// Decoding only: returns whether [`set_field`](Self::set_field) does anything.
    fn is_measuring(&self) -> bool {
        false
    }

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::testing::payload;

    const BYTES: [u8; 4] = [0xF0, 0xDC, 0xD1, 0x1C];

    #[test]
    fn bits_and_symbols_encode_to_fixed_bytes() {
        let mut encoder = RangeEncoder::default();
        encoder.bit(60000, false);
        encoder.narrow(3, 2, 10);
        encoder.bit(1, true);
        encoder.narrow(999, 1, 1000);
        assert_eq!(payload(&encoder), BYTES);
        assert_eq!(encoder.size(), 4);
    }

    #[test]
    fn those_bytes_decode() {
        let mut decoder = RangeDecoder::new(BYTES.to_vec());
        assert!(!decoder.bit(60000, true));
        assert_eq!(decoder.peek(10), 3);
        decoder.narrow(3, 2, 10);
        assert!(decoder.bit(1, false));
        assert_eq!(decoder.peek(1000), 999);
    }
}
