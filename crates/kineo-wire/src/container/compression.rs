//! General-purpose compression of a body.

use std::io::{self, Read, Write};

use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::Error;

/// A zstd frame may ask for any window. Streaming encoders ask for up to this, whatever the content.
const USUAL_ZSTD_WINDOW: u64 = 8 << 20;

/// How a record's body is compressed. A body that would not shrink is stored as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compression {
    /// Not at all.
    #[default]
    None = 0,
    /// One gzip member. Writing it needs the `gzip` feature, which is on by default.
    Gzip = 1,
    /// One zstd frame. Writing it needs the `zstd` feature.
    Zstd = 2,
}

impl Compression {
    /// Every method of this release.
    pub const ALL: &[Compression] = &[Compression::None, Compression::Gzip, Compression::Zstd];

    /// Its name in lower case, such as `gzip`.
    pub fn name(self) -> &'static str {
        match self {
            Compression::None => "none",
            Compression::Gzip => "gzip",
            Compression::Zstd => "zstd",
        }
    }

    /// Whether this build can write it. Every build reads them all.
    pub fn is_writable(self) -> bool {
        match self {
            Compression::None => true,
            Compression::Gzip => cfg!(feature = "gzip"),
            Compression::Zstd => cfg!(feature = "zstd"),
        }
    }

    pub(super) fn from_code(code: u8) -> Option<Self> {
        Compression::ALL.iter().copied().find(|&method| method as u8 == code)
    }

    /// Returns the compressed body, if it is smaller.
    pub(super) fn shrink(self, body: &[u8]) -> Result<Option<Vec<u8>>, Error> {
        let packed = match self {
            Compression::None => return Ok(None),
            Compression::Gzip if cfg!(feature = "gzip") => gzip(body)?,
            Compression::Gzip => return Err(Error::Unsupported("writing gzip needs the `gzip` feature")),
            #[cfg(feature = "zstd")]
            Compression::Zstd => zstd::bulk::compress(body, zstd::DEFAULT_COMPRESSION_LEVEL)?,
            #[cfg(not(feature = "zstd"))]
            Compression::Zstd => return Err(Error::Unsupported("writing zstd needs the `zstd` feature")),
        };
        Ok((packed.len() < body.len()).then_some(packed))
    }

    /// Returns the body, if it comes to exactly `size` bytes. Memory follows what really comes out, and not `size`,
    /// which a stranger may have written.
    pub(super) fn expand(self, stored: Vec<u8>, size: u64) -> Option<Vec<u8>> {
        let body = match self {
            Compression::None => return Some(stored),
            Compression::Gzip => expand_gzip(&stored, size)?,
            Compression::Zstd => expand_zstd(&stored, size)?,
        };
        (body.len() as u64 == size).then_some(body)
    }
}

fn gzip(body: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(body)?;
    encoder.finish()
}

/// Stops once it has more than `size` bytes.
fn expand_gzip(stored: &[u8], size: u64) -> Option<Vec<u8>> {
    let mut body = Vec::new();
    flate2::bufread::GzDecoder::new(stored).take(size.saturating_add(1)).read_to_end(&mut body).ok()?;
    Some(body)
}

/// Stops once it has more than `size` bytes.
fn expand_zstd(mut stored: &[u8], size: u64) -> Option<Vec<u8>> {
    let mut decoder = FrameDecoder::new();
    decoder.set_max_window_size(size.saturating_mul(2).max(USUAL_ZSTD_WINDOW));
    decoder.init(&mut stored).ok()?;

    let mut body = Vec::new();
    while !decoder.is_finished() && body.len() as u64 <= size {
        decoder.decode_blocks(&mut stored, BlockDecodingStrategy::UptoBlocks(1)).ok()?;
        decoder.collect_to_writer(&mut body).ok()?;
    }
    Some(body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gzip_is_read_only_when_it_is_whole_and_of_the_declared_size() {
        let member = gzip(&[7; 500]).unwrap();
        let expand = |bytes: &[u8], size| Compression::Gzip.expand(bytes.to_vec(), size);
        assert_eq!(expand(&member, 500), Some(vec![7; 500]));
        assert_eq!(expand(&member, 499), None);
        assert_eq!(expand(&member, 501), None);
        for length in 0..member.len() {
            assert_eq!(expand(&member[..length], 500), None, "cut to {length} bytes");
        }
    }
}
