//! What the text of a cell means.

use kineo::Time;

use crate::error::quoted;

/// The unit of a table's time column.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TimeUnit {
    micros: f64,
}

impl TimeUnit {
    /// The default.
    pub const SECONDS: TimeUnit = TimeUnit { micros: 1e6 };

    pub(super) fn time(self, cell: &str, numbers: &mut Numbers) -> Result<Time, String> {
        let micros = match cell.parse::<i64>() {
            // Nanoseconds since 1970 have more digits than an `f64`.
            Ok(nanos) if self.micros == 1e-3 => nanos.saturating_add(500).div_euclid(1000) as f64,
            _ => numbers.float(cell)? * self.micros,
        };
        match micros.abs() < (1_u64 << 52) as f64 - 1.0 {
            true => Ok(Time::from_micros(micros.round_ties_even() as i64)),
            false if micros.is_finite() => {
                Err(format!("{} is too far from zero for a time; is --time-unit right?", quoted(cell)))
            }
            false => Err("every row needs a time".into()),
        }
    }
}

/// `s`, `ms`, `us`, `ns`, or ticks at a rate such as `64hz`.
impl std::str::FromStr for TimeUnit {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let micros = match name.to_lowercase().as_str() {
            "s" | "sec" | "seconds" => Some(1e6),
            "ms" | "milliseconds" => Some(1e3),
            "us" | "µs" | "microseconds" => Some(1.0),
            "ns" | "nanoseconds" => Some(1e-3),
            other => other.strip_suffix("hz").and_then(|rate| rate.trim().parse::<f64>().ok()).map(|rate| 1e6 / rate),
        };
        let micros = micros.filter(|micros| micros.is_finite() && *micros > 0.0);
        micros.map(|micros| TimeUnit { micros }).ok_or_else(|| "give s, ms, us, ns, or a tick rate such as 64hz".into())
    }
}

pub(crate) fn is_unknown(cell: &str) -> bool {
    ["", "nan", "null", "none", "na", "n/a", "#n/a"].iter().any(|word| word.eq_ignore_ascii_case(cell))
}

pub(crate) fn flag(cell: &str) -> Option<bool> {
    let is = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    if is(["0", "false", "no", "0.0"]) { Some(false) } else { is(["1", "true", "yes", "1.0"]).then_some(true) }
}

/// Reads numbers. Where commas do not separate cells they may be decimal marks, as long as no point is one too.
#[derive(Debug, Clone)]
pub(crate) struct Numbers {
    commas_allowed: bool,
    mark: Option<char>,
}

impl Numbers {
    pub(super) fn new(commas_allowed: bool) -> Self {
        Numbers { commas_allowed, mark: None }
    }

    /// NaN for a cell that says that it has no value.
    #[inline]
    pub(crate) fn float(&mut self, cell: &str) -> Result<f64, String> {
        match cell.parse() {
            Ok(number) if !self.commas_allowed => Ok(number),
            parsed => self.unusual_float(cell, parsed.ok()),
        }
    }

    fn unusual_float(&mut self, cell: &str, parsed: Option<f64>) -> Result<f64, String> {
        let with_comma = || cell.replacen(',', ".", 1).parse().ok().filter(|_| self.commas_allowed);
        let number = parsed.or_else(with_comma).or(is_unknown(cell).then_some(f64::NAN));
        let number = number.ok_or_else(|| format!("{} is not a number", quoted(cell)))?;
        match cell.chars().find(|c| matches!(c, '.' | ',')) {
            Some(mark) if *self.mark.get_or_insert(mark) != mark => Err(format!(
                "{} is ambiguous, because other numbers use the other of `.` and `,`; save without thousands separators",
                quoted(cell)
            )),
            _ => Ok(number),
        }
    }
}
