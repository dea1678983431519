//! The one error type.

use std::time::Duration;

use crate::{Damage, Time};

/// A result whose error is Kineo's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and where. The messages are for people, and may change. Programs should use [`kind`](Self::kind).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A config is not valid.
    #[error("{}: {cause}", config_place(*line, *column, key))]
    #[non_exhaustive]
    Config {
        /// From 1. It is 0 for a config that was built in code.
        line: usize,
        /// From 1, in characters. It is 0 for a config that was built in code.
        column: usize,
        /// The path of the key, such as `tracks.player.rate`. It is empty if the text is not TOML.
        key: String,
        /// What is wrong there.
        cause: String,
    },
    /// A call asked for something that the schema or the settings do not have, or came at the wrong moment.
    #[error("{0}")]
    Usage(String),
    /// A game's value does not fit the schema, or a recorded value does not fit the game's type.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    Value {
        /// The track and entity, or the event.
        place: String,
        /// Which field, and why.
        cause: String,
    },
    /// A recorder was given an earlier time than the last. A game with rollback should record confirmed ticks.
    #[error("time runs backwards, from {previous} s to {now} s{}", lateness_advice(*.late_limit))]
    #[non_exhaustive]
    TimeRunsBackwards {
        /// The last time given.
        previous: Time,
        /// The time refused.
        now: Time,
        /// How late it was allowed to be. That is zero, except for an event.
        late_limit: Duration,
    },
    /// A time is NaN, or more than 142 years from zero.
    #[error("a time must be a number within 4,503,599,627 s of zero")]
    TimeOutOfRange,
    /// Nothing can be read: it is not a replay, or its schema is lost.
    #[error("{0}")]
    Unreadable(String),
    /// The replay needs a later release of Kineo.
    #[error("{0}")]
    Newer(String),
    /// Part of a replay is lost. The rest can still be read.
    #[error("{0}")]
    Damaged(Damage),
    /// Something is larger than [`Limits`](crate::Limits) allow. Nothing was allocated for it.
    #[error("{place}: {declared} is over the limit `{name}` of {limit}")]
    #[non_exhaustive]
    Limit {
        /// What is too large.
        place: String,
        /// The field of [`Limits`](crate::Limits).
        name: &'static str,
        /// How large it is.
        declared: u64,
        /// How large it may be.
        limit: u64,
    },
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

fn config_place(line: usize, column: usize, key: &str) -> String {
    if line == 0 { format!("config, at {key}") } else { format!("line {line}, column {column}") }
}

/// Which sort of [`Error`] it is. A kind's [`code`](Self::code) and its number never change.
///
/// ```
/// let error = kineo::Replay::from_bytes(*b"not a replay").unwrap_err();
/// assert_eq!(error.kind(), kineo::ErrorKind::Unreadable);
/// assert_eq!(error.kind().code(), "unreadable");
/// assert_eq!(error.kind() as u32, 6);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// [`Error::Config`]. The numbers start at 1, which leaves 0 for success.
    Config = 1,
    /// [`Error::Usage`].
    Usage = 2,
    /// [`Error::Value`].
    Value = 3,
    /// [`Error::TimeRunsBackwards`].
    TimeRunsBackwards = 4,
    /// [`Error::TimeOutOfRange`].
    TimeOutOfRange = 5,
    /// [`Error::Unreadable`].
    Unreadable = 6,
    /// [`Error::Newer`].
    Newer = 7,
    /// [`Error::Damaged`].
    Damaged = 8,
    /// [`Error::Limit`].
    Limit = 9,
    /// [`Error::Io`].
    Io = 10,
}

impl ErrorKind {
    /// The name that other languages know it by. In JavaScript, it is an error's `code`.
    pub fn code(self) -> &'static str {
        match self {
            ErrorKind::Config => "config",
            ErrorKind::Usage => "usage",
            ErrorKind::Value => "value",
            ErrorKind::TimeRunsBackwards => "time_runs_backwards",
            ErrorKind::TimeOutOfRange => "time_out_of_range",
            ErrorKind::Unreadable => "unreadable",
            ErrorKind::Newer => "newer",
            ErrorKind::Damaged => "damaged",
            ErrorKind::Limit => "limit",
            ErrorKind::Io => "io",
        }
    }
}

fn lateness_advice(limit: Duration) -> String {
    if limit.is_zero() {
        return String::new();
    }
    format!("; an event may be only {} s late, unless you raise `late_event_seconds`", Time::from(limit))
}

impl Error {
    /// Which sort of error it is, without the details.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Error::Config { .. } => ErrorKind::Config,
            Error::Usage(_) => ErrorKind::Usage,
            Error::Value { .. } => ErrorKind::Value,
            Error::TimeRunsBackwards { .. } => ErrorKind::TimeRunsBackwards,
            Error::TimeOutOfRange => ErrorKind::TimeOutOfRange,
            Error::Unreadable(_) => ErrorKind::Unreadable,
            Error::Newer(_) => ErrorKind::Newer,
            Error::Damaged(_) => ErrorKind::Damaged,
            Error::Limit { .. } => ErrorKind::Limit,
            Error::Io(_) => ErrorKind::Io,
        }
    }

    #[inline]
    pub(crate) fn check_limit(
        name: &'static str,
        declared: u64,
        limit: u64,
        place: impl FnOnce() -> String,
    ) -> Result<(), Error> {
        if declared > limit { Err(Error::Limit { place: place(), name, declared, limit }) } else { Ok(()) }
    }

    /// Says what it is that is over a limit. Other errors stay as they are.
    pub(crate) fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Error::Limit { name, declared, limit, .. } => {
                Error::Limit { place: place.to_string(), name, declared, limit }
            }
            other => other,
        }
    }

    pub(crate) fn from_wire(error: kineo_wire::Error) -> Self {
        match error {
            kineo_wire::Error::Io(error) => Error::Io(error),
            kineo_wire::Error::Limit { offset, name, declared, limit, .. } => {
                Error::Limit { place: format!("byte {offset}"), name, declared, limit }
            }
            kineo_wire::Error::Unsupported(cause) => Error::Usage(cause.into()),
            newer @ kineo_wire::Error::Version(_) => Error::Newer(newer.to_string()),
            other => Error::Unreadable(other.to_string()),
        }
    }
}

/// How alike two names must be, from 0 to 1, for one to be taken as a typo of the other.
const TYPO_LIKENESS: f64 = 0.75;

/// Returns a message such as "there is no track `playr`; did you mean `player`?".
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    unknown_among(what, name, &mut known.into_iter())
}

/// This is not generic, so that there is one copy of it.
fn unknown_among(what: &str, name: &str, known: &mut dyn Iterator<Item = &str>) -> String {
    let known: Vec<&str> = known.collect();
    let missing = format!("there is no {what} `{name}`");
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_ascii_lowercase(), &other.to_ascii_lowercase());
    let Some(nearest) = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) else { return missing };
    if likeness(nearest) > TYPO_LIKENESS || known.len() == 1 {
        format!("{missing}; did you mean `{nearest}`?")
    } else {
        format!("{missing}; the nearest is `{nearest}`, of `{}`", known.join("`, `"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_error_keeps_its_released_code_and_number() {
        let (text, zero) = (String::new, Time(0));
        for (error, code, number) in [
            (Error::Config { line: 1, column: 1, key: text(), cause: text() }, "config", 1),
            (Error::Usage(text()), "usage", 2),
            (Error::Value { place: text(), cause: text() }, "value", 3),
            (
                Error::TimeRunsBackwards { previous: zero, now: zero, late_limit: Duration::ZERO },
                "time_runs_backwards",
                4,
            ),
            (Error::TimeOutOfRange, "time_out_of_range", 5),
            (Error::Unreadable(text()), "unreadable", 6),
            (Error::Newer(text()), "newer", 7),
            (Error::Damaged(Damage::other(text())), "damaged", 8),
            (Error::Limit { place: text(), name: "", declared: 1, limit: 0 }, "limit", 9),
            (Error::Io(std::io::ErrorKind::Other.into()), "io", 10),
        ] {
            assert_eq!((error.kind().code(), error.kind() as u32), (code, number));
        }
    }
}
