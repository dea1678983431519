//! What the predictive and balanced codecs share: a range coder, a model that learns as a block goes on, and the parts
//! of a frame that both code with it.
//!
//! # One function for both directions
//!
//! An encoder and a decoder must make exactly the same predictions, so they share their code. Each `code` function
//! takes the `input` to encode, and returns the value that was coded. When encoding, that is the input. When decoding,
//! the input is a dummy, and the result comes from the payload. So state may only be updated from results.
//!
//! # Arithmetic
//!
//! Every number but an id is an integer below 2^53, so that a language with only `f64` can follow. `>>` rounds down.
//! Cells, hashes and bit histories wrap at 32 bits.
//!
//! # Where things are
//!
//! | Layer | Modules |
//! |---|---|
//! | Parts of a frame | [`clock`], [`presence`] and [`blob`] |
//! | How cells move | [`axis`] and [`border`] |
//! | Numbers and decisions | [`number`], [`model`] and [`context`] |
//! | Bytes | [`range`] |

pub(crate) mod axis;
pub(crate) mod blob;
pub(crate) mod border;
pub(crate) mod clock;
pub(crate) mod context;
pub(crate) mod history;
mod logistic;
pub(crate) mod math;
pub(crate) mod model;
mod number;
pub(crate) mod presence;
pub(crate) mod range;
mod step_counts;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod tuning;
