//! The list of codecs: their names, their wire codes, and the types that implement them.
//!
//! To add a codec, implement [`BlockEncoder`] and [`BlockDecoder`] in a module of its own, and add a variant to
//! [`Codec`]. Every `match` here is exhaustive, so the compiler then names each place that needs a line.

use crate::Shape;
use crate::balanced::{BalancedDecoder, BalancedEncoder};
use crate::block::{BlockDecoder, BlockEncoder};
use crate::plain::{PlainDecoder, PlainEncoder};
use crate::predictive::{PredictiveDecoder, PredictiveEncoder};

/// How frames become bytes. Every codec is lossless, so a block can move from one to another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Codec {
    /// Varint differences of the cells that changed: the least CPU and memory.
    Plain,
    /// Motion prediction and adaptive entropy coding: the fewest bytes.
    #[default]
    Predictive,
    /// Motion prediction in vectors, and trained tables: nearly the fewest bytes, at three times the speed.
    Balanced,
}

/// A slice of an enum's variants, which does not compile if one is left out.
macro_rules! every_variant {
    ($($variant:path),+ $(,)?) => {{
        let _is_exhaustive = |value| match value {
            $($variant => ()),+
        };
        &[$($variant),+]
    }};
}

impl Codec {
    /// Every codec of this release.
    pub const ALL: &[Codec] = every_variant![Codec::Plain, Codec::Predictive, Codec::Balanced];

    /// Returns its name in a config and on the command line, such as `plain`.
    pub fn name(self) -> &'static str {
        match self {
            Codec::Plain => "plain",
            Codec::Predictive => "predictive",
            Codec::Balanced => "balanced",
        }
    }

    /// Returns the number that stands for it in a file.
    pub fn code(self) -> u8 {
        match self {
            Codec::Plain => 0,
            Codec::Predictive => 1,
            Codec::Balanced => 2,
        }
    }

    pub(crate) fn encoder(self, shape: &Shape) -> Box<dyn BlockEncoder> {
        match self {
            Codec::Plain => Box::new(PlainEncoder::new(shape)),
            Codec::Predictive => Box::new(PredictiveEncoder::new(shape)),
            Codec::Balanced => Box::new(BalancedEncoder::new(shape)),
        }
    }

    pub(crate) fn decoder(self, shape: &Shape, payload: Vec<u8>) -> Box<dyn BlockDecoder> {
        match self {
            Codec::Plain => Box::new(PlainDecoder::new(shape, payload)),
            Codec::Predictive => Box::new(PredictiveDecoder::new(shape, payload)),
            Codec::Balanced => Box::new(BalancedDecoder::new(shape, payload)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_codecs_share_a_name_or_a_code() {
        for (index, codec) in Codec::ALL.iter().enumerate() {
            for earlier in &Codec::ALL[..index] {
                assert_ne!(codec.name(), earlier.name());
                assert_ne!(codec.code(), earlier.code());
            }
        }
    }
}
