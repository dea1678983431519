//! The one error type.

use crate::{Damage, Time};

/// What went wrong, and where.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A config is not valid.
    #[error("line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    Config {
        /// From 1.
        line: usize,
        /// From 1, in characters.
        column: usize,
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
    #[error("time runs backwards, from {previous} s to {now} s")]
    #[non_exhaustive]
    TimeRunsBackwards {
        /// The last time given.
        previous: Time,
        /// The time refused.
        now: Time,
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

impl Error {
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

/// "there is no track `playr`; did you mean `player`?"
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let likeness =
        |other: &&str| (strsim::jaro_winkler(&name.to_ascii_lowercase(), &other.to_ascii_lowercase()) * 1e6) as u32;
    let hint = match known.iter().copied().max_by_key(likeness) {
        Some(nearest) if likeness(&nearest) > 750_000 || known.len() == 1 => format!("; did you mean `{nearest}`?"),
        Some(nearest) => format!("; the nearest is `{nearest}`, of `{}`", known.join("`, `")),
        None => String::new(),
    };
    format!("there is no {what} `{name}`{hint}")
}
