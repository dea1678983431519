#![doc = include_str!("../README.md")]

mod codec;
mod decoder;
mod encoder;
mod error;
mod frame;
mod plain;
mod predictive;
mod roster;
mod shape;

pub use codec::Codec;
pub use decoder::{Decoder, Limits, decode_frame};
pub use encoder::{Encoder, Summary, encode_frame};
pub use error::Error;
pub use frame::{Blobs, Frame};
pub use shape::{Layout, Mark, Shape};

/// No block spans more time than this, which keeps every number in it exact in an `f64`. Eight years of microseconds.
pub const LONGEST_SPAN: i64 = 1 << 48;
