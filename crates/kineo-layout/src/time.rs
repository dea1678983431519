//! Wall-clock times, which stores hold as milliseconds since 1970.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Deserializer, Serializer};

/// The year 9000, so that every time can be printed.
const LATEST: u64 = 221_845_392_000_000;

/// Returns a time as a store holds it.
pub fn millis(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis().min(LATEST.into()) as i64)
}

/// Returns the time that a store means.
pub fn from_millis(millis: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_millis(millis.min(LATEST))
}

/// Returns the time, in whole milliseconds.
pub fn now() -> SystemTime {
    from_millis(millis(SystemTime::now()).unsigned_abs())
}

/// The first and last millisecond that an ISO 8601 day or time names. Without an offset it is UTC.
pub fn parse(text: &str) -> Option<(SystemTime, SystemTime)> {
    let text = text.trim();
    let epoch = jiff::civil::DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
    let civil = || text.parse::<jiff::civil::DateTime>().map(|time| time.duration_since(epoch));
    let since = text.parse::<jiff::Timestamp>().map(|time| time.as_duration()).or_else(|_| civil()).ok()?;
    let first = u64::try_from(since.as_millis()).unwrap_or(0);
    let length = if text.contains(['T', 't', ' ']) { 0 } else { 86_400_000 - 1 };
    Some((from_millis(first), from_millis(first + length)))
}

/// For serde's `with`.
pub fn serialize<S: Serializer>(time: &SystemTime, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_i64(millis(*time))
}

/// A language whose only numbers are floats may write a whole one with an exponent.
pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<SystemTime, D::Error> {
    f64::deserialize(deserializer).map(|millis| from_millis(millis as u64))
}

/// For a member that is left out when there is no time.
pub mod optional {
    use super::*;

    /// For serde's `with`.
    pub fn serialize<S: Serializer>(time: &Option<SystemTime>, serializer: S) -> Result<S::Ok, S::Error> {
        serde::Serialize::serialize(&time.map(millis), serializer)
    }

    /// For serde's `with`.
    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Option<SystemTime>, D::Error> {
        Ok(Option::<f64>::deserialize(deserializer)?.map(|millis| from_millis(millis as u64)))
    }
}
