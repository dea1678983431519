//! Describes the parts of a replay that cannot be read.

use std::fmt;

use crate::Time;

/// A part of a replay that cannot be read. Its [`Display`](fmt::Display) says what is lost, where, and why.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Damage {
    /// The earliest time that may be lost. It is `None` if no frames or events are lost, or if the time is not known.
    pub from: Option<Time>,
    /// The latest time that may be lost. It is `None` if no frames or events are lost, or if the time is not known, as
    /// in a file that was cut short.
    pub to: Option<Time>,
    /// The name of the track that lost frames, if the damage is to one track.
    pub track: Option<String>,
    description: String,
}

impl Damage {
    /// Describes damage that loses no frames or events.
    pub(crate) fn other(description: String) -> Self {
        Damage { from: None, to: None, track: None, description }
    }

    /// Describes a lost span of one stream. `track` is `None` for the events, and `from` is `None` if the span reaches
    /// back to the start.
    pub(crate) fn lost(track: Option<&str>, from: Option<i64>, to: i64, cause: impl fmt::Display) -> Self {
        let from = from.map(Time);
        let to = Time(to);

        let stream = match track {
            Some(name) => format!("track `{name}`"),
            None => "the events".into(),
        };
        let start = match from {
            Some(from) => format!("{from} s"),
            None => "the start".into(),
        };
        let description = format!("{stream} lost {start} to {to} s: {cause}");
        Damage { from, to: Some(to), track: track.map(String::from), description }
    }

    /// Describes a file that has no index. `ends` holds each stream's name, and its last time in the file, if any.
    pub(crate) fn unfinished(ends: &[(String, Option<i64>)]) -> Self {
        let describe_loss = |(name, end): &(String, Option<i64>)| match end {
            Some(end) => format!("{name} after {} s", Time(*end)),
            None => format!("all of {name}"),
        };
        let losses: Vec<_> = ends.iter().map(describe_loss).collect();
        let description = format!("the file is cut short or still being written, and has lost {}", losses.join(", "));

        // `None` is less than any time, so a stream that is wholly lost makes the start unknown.
        let earliest_end = ends.iter().map(|(_, end)| *end).min().flatten();
        Damage { from: earliest_end.map(Time), to: None, track: None, description }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.description)
    }
}
