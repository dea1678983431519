//! The range encoder. It writes the top byte of the interval's start, and corrects it later if a carry reaches it.

use super::{Coder, LEAST_RANGE, split};
use crate::block::clear_with_headroom;

pub(crate) struct RangeEncoder {
    /// The start of the interval, in 32 bits. The bit above those is a carry into `bytes`.
    low: u64,
    range: u32,
    bytes: Vec<u8>,
}

impl Default for RangeEncoder {
    fn default() -> Self {
        RangeEncoder { low: 0, range: u32::MAX, bytes: Vec::new() }
    }
}

impl RangeEncoder {
    pub(crate) fn reset(&mut self) {
        self.low = 0;
        self.range = u32::MAX;
        clear_with_headroom(&mut self.bytes);
    }

    /// Returns the size of the payload, with the last byte that [`Self::payload`] adds.
    pub(crate) fn size(&self) -> usize {
        self.bytes.len() + 1
    }

    /// Appends the payload so far to `out`.
    pub(crate) fn payload(&self, out: &mut Vec<u8>) {
        out.reserve(self.size());
        out.extend_from_slice(&self.bytes);
        // The interval holds a multiple of `LEAST_RANGE`. Only its top byte is needed, because the decoder reads zeros
        // past the end.
        let rounded_up = self.low + u64::from(LEAST_RANGE - 1);
        emit(rounded_up, out);
    }

    /// Narrows the interval to the `size` values from `start`.
    #[inline(always)]
    fn keep(&mut self, start: u32, size: u32) {
        self.low += u64::from(start);
        self.range = size;
        while self.range < LEAST_RANGE {
            emit(self.low, &mut self.bytes);
            self.low = (self.low % u64::from(LEAST_RANGE)) << u8::BITS;
            self.range <<= u8::BITS;
        }
    }
}

/// Appends the top byte of `low`, after adding its carry to the bytes before.
#[inline(always)]
fn emit(low: u64, bytes: &mut Vec<u8>) {
    // Carries come at random, so the last byte takes one without a branch. It seldom goes further.
    let carry = (low >> u32::BITS) as u8;
    for byte in bytes.iter_mut().rev() {
        let goes_further;
        (*byte, goes_further) = byte.overflowing_add(carry);
        if !goes_further {
            break;
        }
    }
    bytes.push((low / u64::from(LEAST_RANGE)) as u8);
}

impl Coder for RangeEncoder {
    const ENCODING: bool = true;

    #[inline(always)]
    fn bit(&mut self, probability: u32, input: bool) -> bool {
        let bound = split(self.range, probability);
        // Selecting the arguments, and not the call, leaves one inlined copy of `keep`.
        let start = if input { 0 } else { bound };
        let size = if input { bound } else { self.range - bound };
        self.keep(start, size);
        input
    }

    #[inline(always)]
    fn narrow(&mut self, start: u32, size: u32, total: u32) {
        let part = self.range / total;
        self.keep(part * start, part * size);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_carry_runs_back_through_full_bytes() {
        let mut bytes = vec![0x01, 0x02, 0xFF, 0xFF];
        emit(0x1_AB00_0000, &mut bytes);
        assert_eq!(bytes, [0x01, 0x03, 0x00, 0x00, 0xAB]);
        emit(0xFFFF_FFFF, &mut bytes);
        assert_eq!(bytes, [0x01, 0x03, 0x00, 0x00, 0xAB, 0xFF]);
    }
}
