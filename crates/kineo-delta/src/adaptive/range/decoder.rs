//! The range decoder. It narrows the same interval as the encoder did, and tracks where the payload lies within it.

use super::{Coder, LEAST_RANGE, split};

/// The decoder looks at this many bytes at once.
const WINDOW_BYTES: usize = size_of::<u32>();
/// The encoder writes only the first byte of the last window. The others are read as zeros.
const IMPLIED_BYTES: usize = WINDOW_BYTES - 1;

pub(crate) struct RangeDecoder {
    /// How far the payload, taken as a number, is above the start of the interval.
    offset: u32,
    range: u32,
    bytes: Vec<u8>,
    /// Includes those past the end.
    bytes_read: usize,
    /// `None` until it is first asked for, because counting slows decoding.
    sizes: Option<Box<FieldSizes>>,
}

impl RangeDecoder {
    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        let mut decoder = RangeDecoder { offset: 0, range: u32::MAX, bytes, bytes_read: 0, sizes: None };
        for _ in 0..WINDOW_BYTES {
            decoder.read_byte();
        }
        decoder
    }

    /// Returns the bytes that each of so many `fields` has taken since the first call.
    pub(crate) fn bytes_by_field(&mut self, fields: usize) -> Vec<f64> {
        // Count the bits of the field that is still open.
        self.set_field(None);
        let sizes = self.sizes.get_or_insert_with(|| Box::new(FieldSizes::new(fields)));
        sizes.bytes_by_field.clone()
    }

    /// Narrows the interval to the `size` values from `start`.
    #[inline(always)]
    fn keep(&mut self, start: u32, size: u32) {
        self.offset -= start;
        self.range = size;
        while self.range < LEAST_RANGE {
            self.read_byte();
            self.range <<= u8::BITS;
        }
    }

    #[inline(always)]
    fn read_byte(&mut self) {
        let byte = self.bytes.get(self.bytes_read).copied().unwrap_or(0);
        self.offset = self.offset << u8::BITS | u32::from(byte);
        self.bytes_read += 1;
    }
}

impl Coder for RangeDecoder {
    const ENCODING: bool = false;

    #[inline(always)]
    fn bit(&mut self, probability: u32, _input: bool) -> bool {
        let bound = split(self.range, probability);
        let bit = self.offset < bound;
        // Selecting the arguments, and not the call, leaves one inlined copy of `keep`.
        let start = if bit { 0 } else { bound };
        let size = if bit { bound } else { self.range - bound };
        self.keep(start, size);
        bit
    }

    #[inline(always)]
    fn peek(&self, total: u32) -> u32 {
        let part = self.range / total;
        // A damaged payload may lie in the remainder above the last part.
        (self.offset / part).min(total - 1)
    }

    #[inline(always)]
    fn position(&self, total: u32) -> (u32, u32) {
        (self.offset, self.range / total)
    }

    #[inline(always)]
    fn narrow(&mut self, start: u32, size: u32, total: u32) {
        let part = self.range / total;
        self.keep(part * start, part * size);
    }

    #[inline(always)]
    fn set_field(&mut self, field: Option<usize>) {
        if let Some(sizes) = &mut self.sizes {
            sizes.switch_to(field, self.bytes_read, self.range);
        }
    }

    fn is_measuring(&self) -> bool {
        self.sizes.is_some()
    }

    fn overrun(&self) -> bool {
        self.bytes_read > self.bytes.len() + IMPLIED_BYTES
    }
}

/// Counts the bytes that each field takes, fractions included.
struct FieldSizes {
    bytes_by_field: Vec<f64>,
    /// The field that is being decoded, and the position in the payload at which it began.
    field: Option<usize>,
    field_start: f64,
}

impl FieldSizes {
    fn new(fields: usize) -> Self {
        FieldSizes { bytes_by_field: vec![0.0; fields], field: None, field_start: 0.0 }
    }

    #[cold]
    fn switch_to(&mut self, field: Option<usize>, bytes_read: usize, range: u32) {
        // The range measures the bits that have been read but not yet used.
        let unused_bytes = f64::from(range).log2() / f64::from(u8::BITS);
        let position = bytes_read as f64 - unused_bytes;
        if let Some(finished) = self.field {
            self.bytes_by_field[finished] += position - self.field_start;
        }
        self.field = field;
        self.field_start = position;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fourth_byte_past_the_end_is_an_overrun() {
        let mut decoder = RangeDecoder::new(vec![0]);
        assert!(!decoder.overrun());
        decoder.narrow(0, 1, 256);
        assert!(decoder.overrun());
    }

    #[test]
    fn an_offset_above_the_last_part_counts_as_the_last() {
        assert_eq!(RangeDecoder::new(vec![0xFF; 4]).peek(10), 9);
    }

    #[test]
    fn fields_are_counted_in_fractions_of_a_byte() {
        let mut decoder = RangeDecoder::new(vec![0; 8]);
        assert_eq!(decoder.bytes_by_field(2), [0.0, 0.0]);
        for (field, bits) in [(Some(1), 4), (None, 3), (Some(0), 10)] {
            decoder.set_field(field);
            decoder.narrow(0, 1, 1 << bits);
        }
        let bits: Vec<f64> = decoder.bytes_by_field(2).iter().map(|bytes| (8.0 * bytes).round()).collect();
        assert_eq!(bits, [10.0, 4.0]);
    }
}
