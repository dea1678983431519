#![doc = include_str!("../README.md")]

mod decoder;
mod encoder;
mod error;
mod frame;
mod plain;
mod predictive;
mod roster;
mod shape;

pub use decoder::{Decoder, Limits, decode_frame};
pub use encoder::{Encoder, Summary, encode_frame};
pub use error::Error;
pub use frame::{Blobs, Frame};
pub use shape::{Layout, Mark, Shape};

/// How frames become bytes. Both are lossless, so a block can move from one to the other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Codec {
    /// Varint differences of the cells that changed: the least CPU and memory.
    Plain,
    /// Motion prediction and adaptive entropy coding: the fewest bytes.
    #[default]
    Predictive,
}

/// No block spans more time than this, which keeps every number in it exact in an `f64`. Eight years of microseconds.
pub const LONGEST_SPAN: i64 = 1 << 48;
