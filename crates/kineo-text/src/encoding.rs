//! The choice of alphabet.

use base64::engine::general_purpose::STANDARD_NO_PAD;
use base64::{DecodeError, Engine};

use crate::{Error, base91};

/// How bytes are spelled.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// 13 bits in two characters.
    #[default]
    Base91,
    /// Standard base64 without padding, which many platforms decode natively.
    Base64,
}

impl Encoding {
    /// Spells `bytes`, with no header or checksum.
    pub fn encode(self, bytes: &[u8]) -> String {
        let mut text = String::new();
        self.encode_onto(bytes, &mut text);
        text
    }

    /// Reads what [`encode`](Self::encode) wrote.
    ///
    /// # Errors
    /// [`Error::Character`].
    pub fn decode(self, text: &str) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.decode_onto(text, &mut bytes).map(|()| bytes)
    }

    pub(crate) fn encode_onto(self, bytes: &[u8], text: &mut String) {
        match self {
            Encoding::Base91 => base91::encode(bytes, text),
            Encoding::Base64 => STANDARD_NO_PAD.encode_string(bytes, text),
        }
    }

    pub(crate) fn decode_onto(self, text: &str, bytes: &mut Vec<u8>) -> Result<(), Error> {
        match self {
            Encoding::Base91 => base91::decode(text, bytes),
            Encoding::Base64 => STANDARD_NO_PAD.decode_vec(text, bytes).map_err(|error| match error {
                DecodeError::InvalidByte(offset, _) => Error::Character { offset },
                _ => Error::Character { offset: text.len().saturating_sub(1) },
            }),
        }
    }

    /// The most bytes that `characters` can spell.
    pub(crate) fn capacity(self, characters: usize) -> usize {
        let characters = characters as u128;
        let bits = match self {
            Encoding::Base91 => characters / 2 * 13 + characters % 2 * 6,
            Encoding::Base64 => characters * 6,
        };
        (bits / 8) as usize
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Encoding::Base91 => 'a',
            Encoding::Base64 => 'b',
        }
    }
}
