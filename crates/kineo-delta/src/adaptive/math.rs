//! Fixed-point arithmetic. Integers give the same results on every platform, which floating point would not.
//!
//! | Quantity | Unit |
//! |---|---|
//! | Distances and velocities | 4096ths of a cell |
//! | Ratios of time steps | 4096ths |
//! | Gains, rates and shares | 256ths |
//! | Logarithms and log-odds | 256ths, base 2 |
//! | Probabilities | 65536ths |

pub(crate) const CELL_BITS: i64 = 12;
/// A distance of one cell.
pub(crate) const CELL: i64 = 1 << CELL_BITS;
/// Moves and velocities are clamped to this before they are remembered, which keeps their products below 2^53.
pub(crate) const LONGEST_MOVE: i64 = 1 << 29;

pub(crate) const RATIO_BITS: i64 = 12;
pub(crate) const RATIO_ONE: i64 = 1 << RATIO_BITS;

pub(crate) const GAIN_BITS: i64 = 8;
pub(crate) const GAIN_ONE: i64 = 1 << GAIN_BITS;

pub(crate) const LOG_BITS: i64 = 8;
/// The logarithm of 2.
pub(crate) const OCTAVE: i64 = 1 << LOG_BITS;
/// The logarithm of [`CELL`].
pub(crate) const LOG_CELL: i64 = CELL_BITS * OCTAVE;

pub(crate) const PROBABILITY_BITS: i64 = 16;
pub(crate) const PROBABILITY_ONE: i64 = 1 << PROBABILITY_BITS;

/// Multiplies by a `gain` in 256ths, rounding down.
#[inline(always)]
pub(crate) const fn times_gain(value: i64, gain: i64) -> i64 {
    (value * gain) >> GAIN_BITS
}

/// Multiplies by a `ratio` in 4096ths, rounding down.
#[inline(always)]
pub(crate) const fn times_ratio(value: i64, ratio: i64) -> i64 {
    (value * ratio) >> RATIO_BITS
}

/// Returns the value `share` 256ths of the way from `from` to `to`. Repeated, this is an exponential moving average.
#[inline(always)]
pub(crate) const fn lerp(from: i64, to: i64, share: i64) -> i64 {
    from + times_gain(to - from, share)
}

/// Divides by 2^`bits`, rounding to the nearest, and halves up.
#[inline(always)]
pub(crate) const fn shift_rounded(value: i64, bits: i64) -> i64 {
    (value + (1 << (bits - 1))) >> bits
}

/// Limits `value` to the range from `-limit` to `limit`.
#[inline(always)]
pub(crate) fn clamp_abs(value: i64, limit: i64) -> i64 {
    value.clamp(-limit, limit)
}

/// Approximates the logarithm of `n`, which is from 1 to 2^53. The whole part is the position of its top bit, and the
/// fraction is its next eight bits.
///
/// Those are the top of an `f64`, and converting to one is exact in any rounding mode. It is also several times
/// quicker than counting zeros on baseline x86-64.
#[inline(always)]
pub(crate) const fn log2(n: i64) -> i64 {
    const MANTISSA_BITS: i64 = 52;
    const EXPONENT_BIAS: i64 = 1023;
    let biased = (n as f64).to_bits() >> (MANTISSA_BITS - LOG_BITS);
    biased as i64 - EXPONENT_BIAS * OCTAVE
}

/// Returns the logarithm of a `distance`, counted in whole cells.
#[inline(always)]
pub(crate) const fn log2_cells(distance: i64) -> i64 {
    log2(distance) - LOG_CELL
}

/// Raises 2 to the power `log`, by a parabola that is good to 0.3%. It is used only to build tables.
pub(crate) const fn exp2(log: i64) -> i64 {
    // Between 0 and 1, 2^x is about 1 + 0.66x + 0.34x². The coefficients are in 32768ths.
    const BITS: i64 = 15;
    const LINEAR: i64 = 21632;
    const QUADRATIC: i64 = 11136;
    let whole = log / OCTAVE;
    let x = log % OCTAVE;
    let rise = (x * (LINEAR * OCTAVE + QUADRATIC * x)) >> (2 * LOG_BITS);
    let mantissa = (1 << BITS) + rise;
    (mantissa << whole) >> BITS
}

/// Groups counts for use in a context. Each count below 16 has its own bucket, and then each half octave does.
#[inline(always)]
pub(crate) fn bucket(count: u32) -> u32 {
    const EXACT_COUNTS: u32 = 16;
    const HALF_OCTAVES_BELOW: u32 = 2 * EXACT_COUNTS.ilog2();
    if count < EXACT_COUNTS {
        return count;
    }
    let half_octaves = (log2(count.into()) >> (LOG_BITS - 1)) as u32;
    half_octaves + (EXACT_COUNTS - HALF_OCTAVES_BELOW)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_and_powers_are_in_256ths_of_an_octave() {
        assert_eq!([1, 2, 3, 1000, 1 << 53].map(log2), [0, 256, 384, 2548, 13568]);
        assert_eq!([0, 2560, 2688].map(exp2), [1, 1024, 1449]);
    }

    #[test]
    fn buckets_are_exact_below_sixteen_and_then_half_octaves() {
        assert_eq!([15, 16, 23, 24, 32, u32::MAX].map(bucket), [15, 16, 16, 17, 18, 71]);
    }

    #[test]
    fn negative_numbers_round_down_and_not_towards_zero() {
        assert_eq!(times_gain(-1, 1), -1);
        assert_eq!(times_ratio(-3, 2048), -2);
        assert_eq!([-3, -2, 1, 2].map(|value| shift_rounded(value, 2)), [-1, 0, 0, 1]);
    }
}
