//! Moments on the game's clock.

use std::fmt;
use std::ops::{Add, Sub};
use std::time::Duration;

/// The latest time that a file can hold, in microseconds: 142 years. The earliest is as far before zero. Within that
/// range, times and their differences are exact in an `f64`.
pub(crate) const LATEST: i64 = (1 << 52) - 1;
/// No two times are further apart than this many microseconds.
pub(crate) const LONGEST_DURATION: i64 = 2 * LATEST;

pub(crate) const MICROS_PER_SECOND: i64 = 1_000_000;
const NANOS_PER_MICRO: u128 = 1000;

/// The visible part of a recording, including both ends. Frames outside it are kept only because they affect playback.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Span {
    pub(crate) from: Option<i64>,
    pub(crate) to: Option<i64>,
}

impl Span {
    #[inline]
    pub(crate) fn contains(self, time: i64) -> bool {
        self.from.is_none_or(|from| from <= time) && self.to.is_none_or(|to| time <= to)
    }

    /// Returns the part of it that is also in `other`.
    pub(crate) fn within(self, other: Span) -> Span {
        Span { from: self.from.max(other.from), to: self.to.into_iter().chain(other.to).min() }
    }

    /// Returns the span `micros` later, as far as a file can hold it.
    pub(crate) fn shifted(self, micros: i64) -> Span {
        Span { from: self.from.map(|from| shift(from, micros)), to: self.to.map(|to| shift(to, micros)) }
    }
}

/// Returns the time `micros` later, as far as a file can hold it.
pub(crate) fn shift(time: i64, micros: i64) -> i64 {
    time.saturating_add(micros).clamp(-LATEST, LATEST)
}

/// A moment on the game's clock, in whole microseconds. It may be negative.
///
/// Wherever a function takes a time, you can also pass a [`Duration`] since zero, or seconds as an `f64`.
///
/// ```
/// use std::time::Duration;
/// assert_eq!(kineo::Time::from(1.5) + Duration::from_millis(250), kineo::Time::from_micros(1_750_000));
/// assert_eq!(kineo::Time::from(-0.25).to_string(), "-0.25");
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub(crate) i64);

impl Time {
    /// Returns the time that is this many microseconds after zero.
    pub const fn from_micros(micros: i64) -> Self {
        Time(micros)
    }

    /// Returns the microseconds since zero.
    pub const fn micros(self) -> i64 {
        self.0
    }

    /// Returns the seconds since zero.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / MICROS_PER_SECOND as f64
    }

    /// Returns the microseconds, or `None` if the time is too far from zero for a file.
    pub(crate) fn checked_micros(self) -> Option<i64> {
        (-LATEST..=LATEST).contains(&self.0).then_some(self.0)
    }
}

/// Converts a duration to the nearest microsecond, capped at [`LONGEST_DURATION`].
pub(crate) fn micros(duration: Duration) -> i64 {
    let rounded = (duration.as_nanos() + NANOS_PER_MICRO / 2) / NANOS_PER_MICRO;
    rounded.min(LONGEST_DURATION as u128) as i64
}

/// Converts microseconds to a duration. A negative number becomes zero.
pub(crate) fn duration(micros: i64) -> Duration {
    Duration::from_micros(micros.max(0).unsigned_abs())
}

/// Converts seconds to the nearest microsecond. NaN becomes a time that a recorder refuses.
impl From<f64> for Time {
    fn from(seconds: f64) -> Self {
        if seconds.is_nan() {
            return Time(i64::MIN);
        }
        let micros = seconds * MICROS_PER_SECOND as f64;
        Time(micros.round_ties_even() as i64)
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

/// Shows the exact number of seconds, with no trailing zeros and no unit.
impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let seconds = self.0.unsigned_abs() / MICROS_PER_SECOND as u64;
        let micros = self.0.unsigned_abs() % MICROS_PER_SECOND as u64;
        let text = format!("{sign}{seconds}.{micros:06}");
        formatter.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
