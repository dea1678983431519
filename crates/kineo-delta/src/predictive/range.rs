//! A range coder with carry propagation. No integer in it exceeds 2^48.

use crate::block::clear_with_headroom;

/// Both directions share one model, written against this trait.
pub(crate) trait Coder {
    const ENCODING: bool;

    /// The encoder writes `bit` and returns it; the decoder ignores it and returns what it reads.
    /// `chance` is that of `true` in 65536ths, from 1 to 65535.
    fn bit(&mut self, chance: u32, bit: bool) -> bool;

    /// Decoding only: which of `total` equal parts of the range, at most 2^16, the next symbol covers.
    fn peek(&self, _total: u32) -> u32 {
        0
    }

    /// Codes the symbol that covers `size` of `total` parts from `start`.
    fn narrow(&mut self, start: u32, size: u32, total: u32);

    /// Decoding only: names the field that the following bits belong to, for size reports.
    fn charge(&mut self, _field: usize) {}

    /// Decoding only: whether more has been read than any encoder would have left out.
    fn overrun(&self) -> bool {
        false
    }
}

/// What to [`Coder::charge`] for bits that are no field's.
pub(super) const NO_FIELD: usize = usize::MAX;

/// The range never stays below this.
const TOP: u32 = 1 << 24;

#[inline(always)]
fn share(range: u32, chance: u32) -> u32 {
    ((u64::from(range) * u64::from(chance)) >> 16) as u32
}

pub(crate) struct RangeEncoder {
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
    pub(super) fn reset(&mut self) {
        (self.low, self.range) = (0, u32::MAX);
        clear_with_headroom(&mut self.bytes);
    }

    pub(crate) fn size(&self) -> usize {
        self.bytes.len() + 1
    }

    /// One more byte is enough, because the decoder reads zeros past the end.
    pub(crate) fn payload(&self, out: &mut Vec<u8>) {
        out.reserve(self.size());
        out.extend_from_slice(&self.bytes);
        emit(self.low + u64::from(TOP - 1), out);
    }

    #[inline(always)]
    fn keep(&mut self, start: u32, range: u32) {
        (self.low, self.range) = (self.low + u64::from(start), range);
        while self.range < TOP {
            emit(self.low, &mut self.bytes);
            self.low = (self.low % u64::from(TOP)) << 8;
            self.range <<= 8;
        }
    }
}

/// Writes the top byte of `low`, after adding its carry to the bytes before.
fn emit(low: u64, bytes: &mut Vec<u8>) {
    if low >> 32 != 0 {
        for byte in bytes.iter_mut().rev() {
            *byte = byte.wrapping_add(1);
            if *byte != 0 {
                break;
            }
        }
    }
    bytes.push((low >> 24) as u8);
}

impl Coder for RangeEncoder {
    const ENCODING: bool = true;

    #[inline(always)]
    fn bit(&mut self, chance: u32, bit: bool) -> bool {
        let bound = share(self.range, chance);
        self.keep(if bit { 0 } else { bound }, if bit { bound } else { self.range - bound });
        bit
    }

    #[inline(always)]
    fn narrow(&mut self, start: u32, size: u32, total: u32) {
        let part = self.range / total;
        self.keep(part * start, part * size);
    }
}

pub(crate) struct RangeDecoder {
    offset: u32,
    range: u32,
    bytes: Vec<u8>,
    read: usize,
    ledger: Option<Box<Ledger>>,
}

struct Ledger {
    bytes_by_field: Vec<f64>,
    field: usize,
    since: f64,
}

impl RangeDecoder {
    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        let mut decoder = RangeDecoder { offset: 0, range: u32::MAX, bytes, read: 0, ledger: None };
        (0..4).for_each(|_| decoder.shift());
        decoder
    }

    pub(super) fn bytes_by_field(&mut self, fields: usize) -> Vec<f64> {
        self.charge(NO_FIELD);
        let fresh = || Box::new(Ledger { bytes_by_field: vec![0.0; fields], field: NO_FIELD, since: 0.0 });
        self.ledger.get_or_insert_with(fresh).bytes_by_field.clone()
    }

    #[inline(always)]
    fn keep(&mut self, start: u32, range: u32) {
        (self.offset, self.range) = (self.offset - start, range);
        while self.range < TOP {
            self.shift();
            self.range <<= 8;
        }
    }

    #[inline(always)]
    fn shift(&mut self) {
        self.offset = self.offset << 8 | u32::from(self.bytes.get(self.read).copied().unwrap_or(0));
        self.read += 1;
    }
}

impl Ledger {
    #[cold]
    fn switch(&mut self, field: usize, read: usize, range: u32) {
        let now = read as f64 - f64::from(range).log2() / 8.0;
        if let Some(account) = self.bytes_by_field.get_mut(self.field) {
            *account += now - self.since;
        }
        (self.field, self.since) = (field, now);
    }
}

impl Coder for RangeDecoder {
    const ENCODING: bool = false;

    #[inline(always)]
    fn bit(&mut self, chance: u32, _: bool) -> bool {
        let bound = share(self.range, chance);
        let bit = self.offset < bound;
        self.keep(if bit { 0 } else { bound }, if bit { bound } else { self.range - bound });
        bit
    }

    #[inline(always)]
    fn peek(&self, total: u32) -> u32 {
        (self.offset / (self.range / total)).min(total - 1)
    }

    #[inline(always)]
    fn narrow(&mut self, start: u32, size: u32, total: u32) {
        let part = self.range / total;
        self.keep(part * start, part * size);
    }

    #[inline(always)]
    fn charge(&mut self, field: usize) {
        if let Some(ledger) = &mut self.ledger {
            ledger.switch(field, self.read, self.range);
        }
    }

    fn overrun(&self) -> bool {
        self.read > self.bytes.len() + 3
    }
}
