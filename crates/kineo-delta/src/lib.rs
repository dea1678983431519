#![doc = include_str!("../README.md")]

mod adaptive;
mod balanced;
mod block;
mod circle;
mod codec;
mod decoder;
mod encoder;
mod error;
mod frame;
mod ids;
mod layout;
mod limits;
mod plain;
mod predictive;
mod roster;
mod shape;
mod summary;

// Only the package in `benches/codec` has this feature. It compiles this source as a library of its own.
#[cfg(feature = "training")]
pub use balanced::training;
pub use codec::Codec;
pub use decoder::Decoder;
pub use encoder::Encoder;
pub use error::Error;
pub use frame::{Blobs, Frame};
pub use layout::{Layout, Mark};
pub use limits::Limits;
pub use plain::{decode_frame, encode_frame};
pub use shape::Shape;
pub use summary::Summary;

/// The most time that a block may span: about eight years, in microseconds. It keeps every number in a block exact in
/// an `f64`.
pub const LONGEST_SPAN: i64 = 1 << 48;
