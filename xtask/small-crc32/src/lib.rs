//! Stands in for `crc32fast` when the npm package is built.
//!
//! That crate's tables take 16 KB and do not compress, which is 5% of the download. This has one table of 1 KB, and
//! only the functions that Kineo and `flate2` call. xtask's tests hold it to the real crate.

/// The polynomial of gzip's CRC-32, lowest bit first.
const POLYNOMIAL: u32 = 0xEDB8_8320;

/// What each value of the register's low byte adds to the rest as it is shifted out.
static TABLE: [u32; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < table.len() {
        let mut register = byte as u32;
        let mut bit = 0;
        while bit < u8::BITS {
            let feedback = if register & 1 == 1 { POLYNOMIAL } else { 0 };
            register = (register >> 1) ^ feedback;
            bit += 1;
        }
        table[byte] = register;
        byte += 1;
    }
    table
};

fn shift_in(register: u32, byte: u8) -> u32 {
    (register >> u8::BITS) ^ TABLE[usize::from(register as u8 ^ byte)]
}

/// Returns the checksum of some bytes.
pub fn hash(bytes: &[u8]) -> u32 {
    let mut hasher = Hasher::default();
    hasher.update(bytes);
    hasher.finalize()
}

/// The checksum of the bytes so far.
#[derive(Debug, Clone, Default)]
pub struct Hasher {
    checksum: u32,
    length: u64,
}

impl Hasher {
    /// Adds bytes.
    pub fn update(&mut self, bytes: &[u8]) {
        let mut register = !self.checksum;
        for &byte in bytes {
            register = shift_in(register, byte);
        }
        self.checksum = !register;
        self.length += bytes.len() as u64;
    }

    /// Adds the bytes that another hasher was given.
    pub fn combine(&mut self, other: &Hasher) {
        for _ in 0..other.length {
            self.checksum = shift_in(self.checksum, 0);
        }
        self.checksum ^= other.checksum;
        self.length += other.length;
    }

    /// Starts again.
    pub fn reset(&mut self) {
        *self = Hasher::default();
    }

    /// Returns the checksum.
    pub fn finalize(self) -> u32 {
        self.checksum
    }
}
