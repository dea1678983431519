#![doc = include_str!("../README.md")]
#![no_std]

mod angle;
mod grid;
mod packed;
mod quaternion;
mod rotation;

pub use angle::AngleGrid;
pub use grid::Grid;
pub use packed::{PACK32_ERROR, PACK64_ERROR, pack32, pack64, unpack32, unpack64};
pub use rotation::RotationGrid;

/// Why a grid could not be made, or a value has no cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The tolerance is not a positive number, or too extreme for 32-bit cells.
    #[error("the tolerance must be a positive number that 32-bit cells can honour")]
    Tolerance,
    /// The range of an angle is not a positive turn that starts within two turns of zero.
    #[error("an angle's range must be a positive turn that starts within two turns of zero")]
    Range,
    /// The value is NaN or infinite.
    #[error("the value is not finite")]
    NotFinite,
    /// The value's cell does not fit in 32 bits.
    #[error("the value is too large for its tolerance")]
    OutOfRange,
    /// All four components of the quaternion are zero.
    #[error("a zero quaternion is no rotation")]
    ZeroQuaternion,
}

/// The nearest integer, halves to even, of a value that fits. Adding 1.5 × 2^52 leaves it in the low bits. Unlike
/// `round` or a cast, that is one instruction on baseline x86-64, and vectorises.
#[inline(always)]
fn round(value: f64) -> i32 {
    (value + 6_755_399_441_055_744.0).to_bits() as i32
}
