//! `[storage]` in `kineo.toml`.

use std::str::FromStr;
use std::time::Duration;

use serde::de::{self, Unexpected};
use serde::{Deserialize, Deserializer};

use crate::{Error, Result};

const HOUR: Duration = Duration::from_secs(3600);
const DAY: Duration = Duration::from_secs(86_400);

/// How long replays are kept, and how often players may report. Parse it from the whole of a `kineo.toml`.
///
/// ```
/// let settings: kineo_store::Settings = "[storage]\nmax_age_days = 30".parse()?;
/// assert_eq!(settings.max_age, Some(std::time::Duration::from_secs(30 * 86_400)));
/// # Ok::<(), kineo_store::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Pruning removes replays that were stored longer ago. By default none is too old.
    pub max_age: Option<Duration>,
    /// Pruning removes the oldest replays until all together take no more bytes. By default there is no quota.
    pub max_bytes: Option<u64>,
    /// How many reports one account may make in any hour. 10 by default.
    pub reports_per_hour: u64,
    /// Pruning sweeps up what failed writes left this long ago. No write may take longer. A day by default.
    pub sweep_after: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Settings { max_age: None, max_bytes: None, reports_per_hour: 10, sweep_after: DAY }
    }
}

/// The table as it is written.
#[derive(Deserialize)]
struct Storage {
    max_age_days: Option<Positive>,
    max_bytes: Option<u64>,
    reports_per_hour: Option<u64>,
    sweep_after_hours: Option<Positive>,
}

struct Positive(f64);

impl<'de> Deserialize<'de> for Positive {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer) {
            Ok(number) if number > 0.0 => Ok(Positive(number)),
            _ => Err(de::Error::invalid_value(Unexpected::Other("this value"), &"a number above 0")),
        }
    }
}

impl Positive {
    fn times(self, unit: Duration) -> Duration {
        Duration::try_from_secs_f64(self.0 * unit.as_secs_f64()).unwrap_or(Duration::MAX)
    }
}

impl FromStr for Settings {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let storage: Storage = kineo::Config::parse_section(text, "storage")?;
        let defaults = Settings::default();
        Ok(Settings {
            max_age: storage.max_age_days.map(|days| days.times(DAY)),
            max_bytes: storage.max_bytes,
            reports_per_hour: storage.reports_per_hour.unwrap_or(defaults.reports_per_hour),
            sweep_after: storage.sweep_after_hours.map_or(defaults.sweep_after, |hours| hours.times(HOUR)),
        })
    }
}
