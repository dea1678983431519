//! Rotations in a fixed number of bits: which component is largest, then the other three.

use core::f64::consts::SQRT_2;

use crate::Error;
use crate::quaternion::{largest, normalise, squared_length};

/// The most that [`pack32`] turns a rotation, in radians: 0.28°.
pub const PACK32_ERROR: f64 = error_bound(10);
/// The most that [`pack64`] turns a rotation, in radians: 0.00027°.
pub const PACK64_ERROR: f64 = error_bound(20);

/// Packs the quaternion `[x, y, z, w]` into 32 bits, to within [`PACK32_ERROR`].
///
/// # Errors
/// [`Error::NotFinite`] or [`Error::ZeroQuaternion`].
#[inline]
pub fn pack32(q: [f64; 4]) -> Result<u32, Error> {
    pack(q, 10).map(|bits| bits as u32)
}

/// The unit quaternion that [`pack32`] packed. Any bits give one.
#[inline]
pub fn unpack32(bits: u32) -> [f64; 4] {
    unpack(u64::from(bits), 10)
}

/// Packs the quaternion `[x, y, z, w]` into 64 bits, to within [`PACK64_ERROR`].
///
/// # Errors
/// [`Error::NotFinite`] or [`Error::ZeroQuaternion`].
#[inline]
pub fn pack64(q: [f64; 4]) -> Result<u64, Error> {
    pack(q, 20)
}

/// The unit quaternion that [`pack64`] packed. Any bits give one.
#[inline]
pub fn unpack64(bits: u64) -> [f64; 4] {
    unpack(bits, 20)
}

/// Levels on each side of zero. One code goes unused so that zero is exact.
const fn levels(width: u32) -> i64 {
    (1 << (width - 1)) - 1
}

/// Three components are each off by half a step at most, the derived one can double that, and a rotation turns by
/// twice what its quaternion moves: 2√3 steps, and a margin for curvature.
const fn error_bound(width: u32) -> f64 {
    3.48 / (SQRT_2 * levels(width) as f64)
}

#[inline]
fn pack(q: [f64; 4], width: u32) -> Result<u64, Error> {
    let q = normalise(q)?;
    let dropped = largest(q);
    let scale = (SQRT_2 * levels(width) as f64).copysign(q[dropped]);
    let code = |offset: usize| (i64::from(crate::round(q[(dropped + offset) % 4] * scale)) + levels(width)) as u64;
    Ok((1..4).fold(dropped as u64, |bits, offset| bits << width | code(offset)))
}

#[inline]
fn unpack(bits: u64, width: u32) -> [f64; 4] {
    let dropped = (bits >> (3 * width)) as usize % 4;
    let mut q = [0.0; 4];
    for offset in 1..4 {
        let code = (bits >> (width * (3 - offset))) % (1 << width);
        q[(dropped + offset as usize) % 4] = (code as i64 - levels(width)) as f64 / (SQRT_2 * levels(width) as f64);
    }
    let rest = 1.0 - squared_length(q);
    q[dropped] = libm::sqrt(rest.max(0.0));
    if rest < 0.0 { normalise(q).unwrap_or([0.0, 0.0, 0.0, 1.0]) } else { q }
}
