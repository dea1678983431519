//! The codecs, with their names and wire codes.

/// How frames become bytes. Every codec is lossless, so a block can move from one to another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Codec {
    /// Varint differences of the cells that changed: the least CPU and memory.
    Plain,
    /// Motion prediction and adaptive entropy coding: the fewest bytes.
    #[default]
    Predictive,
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
    pub const ALL: &[Codec] = every_variant![Codec::Plain, Codec::Predictive];

    /// Its name in a config and on the command line, such as `plain`.
    pub fn name(self) -> &'static str {
        match self {
            Codec::Plain => "plain",
            Codec::Predictive => "predictive",
        }
    }

    /// The number that stands for it in a file.
    pub fn code(self) -> u8 {
        match self {
            Codec::Plain => 0,
            Codec::Predictive => 1,
        }
    }
}
