//! What both rotation codings need of quaternions.

use crate::Error;

#[inline]
pub(crate) fn squared_length<const N: usize>(vector: [f64; N]) -> f64 {
    vector.iter().fold(0.0, |sum, part| sum + part * part)
}

#[inline]
pub(crate) fn normalise(q: [f64; 4]) -> Result<[f64; 4], Error> {
    measure(q).map(|(q, length)| q.map(|part| part / length))
}

/// `q`, scaled if its squares would overflow or vanish, and its length.
#[inline]
pub(crate) fn measure(q: [f64; 4]) -> Result<([f64; 4], f64), Error> {
    let q = if (1e-200..1e200).contains(&squared_length(q)) { q } else { rescale(q)? };
    Ok((q, libm::sqrt(squared_length(q))))
}

#[cold]
fn rescale(q: [f64; 4]) -> Result<[f64; 4], Error> {
    if !q.iter().all(|part| part.is_finite()) {
        return Err(Error::NotFinite);
    }
    match q[largest(q)].abs() {
        0.0 => Err(Error::ZeroQuaternion),
        size => Ok(q.map(|part| part / size)),
    }
}

/// The index of the component of greatest magnitude; the last of equals.
#[inline]
pub(crate) fn largest(q: [f64; 4]) -> usize {
    let [x, y, z, w] = q.map(f64::abs);
    // Pairs are compared side by side, and without a branch.
    let (first, first_size) = if y >= x { (1, y) } else { (0, x) };
    let (second, second_size) = if w >= z { (3, w) } else { (2, z) };
    if second_size >= first_size { second } else { first }
}
