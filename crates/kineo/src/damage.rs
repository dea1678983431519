//! What a replay has lost.

use std::fmt;

use crate::Time;

/// Something in a replay that cannot be read. Its [`Display`](fmt::Display) says what, where and why.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Damage {
    /// The earliest time that may be lost, if frames or events are and that is known.
    pub from: Option<Time>,
    /// The latest, likewise. A file that was cut short has none.
    pub to: Option<Time>,
    /// The track that lost frames, if it is one track.
    pub track: Option<String>,
    description: String,
}

impl Damage {
    /// Damage that costs no frames or events.
    pub(crate) fn other(description: String) -> Self {
        Damage { from: None, to: None, track: None, description }
    }

    pub(crate) fn lost(track: Option<&str>, from: Option<i64>, to: i64, cause: impl fmt::Display) -> Self {
        let (from, to) = (from.map(Time), Time(to));
        let what = track.map_or("the events".into(), |name| format!("track `{name}`"));
        let start = from.map_or("the start".into(), |from| format!("{from} s"));
        let description = format!("{what} lost {start} to {to} s: {cause}");
        Damage { from, to: Some(to), track: track.map(String::from), description }
    }

    /// `ends` has each stream's name and the last time that the file holds of it.
    pub(crate) fn unfinished(ends: &[(String, Option<i64>)]) -> Self {
        let lost = ends.iter().map(|(name, end)| match end {
            Some(end) => format!("{name} after {} s", Time(*end)),
            None => format!("all of {name}"),
        });
        let description = format!(
            "the file is cut short or still being written, and has lost {}",
            lost.collect::<Vec<_>>().join(", ")
        );
        Damage { from: ends.iter().map(|(_, end)| end.map(Time)).min().flatten(), ..Damage::other(description) }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.description)
    }
}
