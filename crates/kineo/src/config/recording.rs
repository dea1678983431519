//! The `[recording]` table of a config.

use std::time::Duration;

use super::node::{Node, Table};
use crate::{Codec, Compression, Result, time};

const KEYS: &[&str] = &[
    "codec",
    "compression",
    "block_seconds",
    "restart_seconds",
    "time_tolerance",
    "window_seconds",
    "window_bytes",
    "backlog_bytes",
    "roll_seconds",
    "roll_bytes",
    "late_event_seconds",
];

const DEFAULT_BLOCK_LENGTH: Duration = Duration::from_secs(5);
const DEFAULT_RESTART_LENGTH: Duration = Duration::from_secs(30);
const DEFAULT_WINDOW_LENGTH: Duration = Duration::from_secs(30);
const DEFAULT_LATE_EVENT_LIMIT: Duration = Duration::from_secs(1);
const DEFAULT_WINDOW_BYTES: u64 = 64 << 20;
const DEFAULT_BACKLOG_BYTES: u64 = 16 << 20;

/// In seconds.
const LARGEST_TIME_TOLERANCE: f64 = 60.0;
/// In microseconds. A tolerance is rounded down, but not because its decimal fell just short as a float.
const FLOAT_SLACK: f64 = 1e-3;

/// Times are in microseconds.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Recording {
    pub(crate) codec: Codec,
    pub(crate) compression: Compression,
    pub(crate) block_length: i64,
    pub(super) restart_length: i64,
    pub(crate) window_length: i64,
    pub(crate) window_bytes: u64,
    pub(crate) backlog_bytes: u64,
    pub(crate) roll_length: Option<i64>,
    pub(crate) roll_bytes: Option<u64>,
    pub(crate) late_event_limit: i64,
    pub(crate) threads: usize,
}

impl Recording {
    /// Returns how long a block stays open, if blocks are written in parts. The first release cannot read those, so it
    /// is only for the codec that it cannot read either.
    pub(crate) fn restart_length(&self) -> Option<i64> {
        (self.codec == Codec::Balanced && self.restart_length > self.block_length).then_some(self.restart_length)
    }

    /// Returns how many threads can encode. Each takes a whole block, so parts are encoded by the caller's alone.
    pub(crate) fn usable_threads(&self) -> usize {
        if self.restart_length().is_some() { 1 } else { self.threads }
    }

    pub(super) fn read(table: &Table<'_>) -> Result<Self> {
        table.allow_only(KEYS)?;
        let codec = table.read("codec", |node| node.choice(Codec::ALL, Codec::name))?;
        let compression = table.read("compression", |node| node.choice(Compression::ALL, Compression::name))?;
        let block_length = table.read("block_seconds", Node::positive_seconds)?;
        let restart_length = table.read("restart_seconds", Node::seconds)?;
        let window_length = table.read("window_seconds", Node::seconds)?;
        let late_event_limit = table.read("late_event_seconds", Node::seconds)?;
        Ok(Recording {
            codec: codec.unwrap_or_default(),
            compression: compression.unwrap_or_default(),
            block_length: time::micros(block_length.unwrap_or(DEFAULT_BLOCK_LENGTH)),
            restart_length: time::micros(restart_length.unwrap_or(DEFAULT_RESTART_LENGTH)),
            window_length: time::micros(window_length.unwrap_or(DEFAULT_WINDOW_LENGTH)),
            window_bytes: table.read("window_bytes", Node::count)?.unwrap_or(DEFAULT_WINDOW_BYTES),
            backlog_bytes: table.read("backlog_bytes", Node::count)?.unwrap_or(DEFAULT_BACKLOG_BYTES),
            roll_length: table.read("roll_seconds", Node::positive_seconds)?.map(time::micros),
            roll_bytes: table.read("roll_bytes", Node::count)?,
            late_event_limit: time::micros(late_event_limit.unwrap_or(DEFAULT_LATE_EVENT_LIMIT)),
            threads: 1,
        })
    }
}

/// Returns `time_tolerance` in microseconds. It is read apart from the rest, because files keep it in the schema.
pub(super) fn read_time_tolerance(table: &Table<'_>) -> Result<i64> {
    let Some(node) = table.get("time_tolerance") else { return Ok(0) };
    let is_in_range = |seconds| (0.0..=LARGEST_TIME_TOLERANCE).contains(&seconds);
    let seconds = node.number("a number of seconds from 0 to 60", is_in_range)?;
    Ok((seconds * 1e6 + FLOAT_SLACK) as i64)
}
