//! Moments on the game's clock.

use std::fmt;
use std::ops::{Add, Sub};
use std::time::Duration;

/// Times stay exact in an `f64`, and so do their differences. 142 years either side of zero.
pub(crate) const LATEST: i64 = (1 << 52) - 1;

/// A moment on the game's clock, in whole microseconds. It may be negative.
///
/// Wherever a time is asked for, a [`Duration`] since zero or `f64` seconds will do.
///
/// ```
/// use std::time::Duration;
/// assert_eq!(kineo::Time::from(1.5) + Duration::from_millis(250), kineo::Time::from_micros(1_750_000));
/// assert_eq!(kineo::Time::from(-0.25).to_string(), "-0.25");
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub(crate) i64);

impl Time {
    /// The time this many microseconds after zero.
    pub const fn from_micros(micros: i64) -> Self {
        Time(micros)
    }

    /// Microseconds since zero.
    pub const fn micros(self) -> i64 {
        self.0
    }

    /// Seconds since zero.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// The microseconds, unless they are too far from zero for a file.
    pub(crate) fn checked_micros(self) -> Option<i64> {
        (-LATEST..=LATEST).contains(&self.0).then_some(self.0)
    }
}

/// Microseconds, capped where no two times are further apart.
pub(crate) fn micros(duration: Duration) -> i64 {
    ((duration.as_nanos() + 500) / 1000).min(2 * LATEST as u128) as i64
}

pub(crate) fn duration(micros: i64) -> Duration {
    Duration::from_micros(micros.max(0).unsigned_abs())
}

/// From seconds, to the nearest microsecond. NaN gives a time that a recorder refuses.
impl From<f64> for Time {
    fn from(seconds: f64) -> Self {
        Time(if seconds.is_nan() { i64::MIN } else { (seconds * 1e6).round_ties_even() as i64 })
    }
}

impl From<Duration> for Time {
    fn from(since_zero: Duration) -> Self {
        Time(micros(since_zero))
    }
}

impl Add<Duration> for Time {
    type Output = Time;

    fn add(self, duration: Duration) -> Time {
        Time(self.0.saturating_add(micros(duration)))
    }
}

impl Sub<Duration> for Time {
    type Output = Time;

    fn sub(self, duration: Duration) -> Time {
        Time(self.0.saturating_sub(micros(duration)))
    }
}

/// Seconds, exactly, with no trailing zeros and no unit.
impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        let text = format!("{sign}{}.{:06}", size / 1_000_000, size % 1_000_000);
        formatter.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
