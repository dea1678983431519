//! `kineo.toml`: the schema, and how to record and play it.

pub(crate) mod node;
mod schema;
pub(crate) mod tree;

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use node::{Node, Table, optional, table};
use tree::document;

use crate::schema::{AXES, HANDS, INTERPOLATIONS, Named};
use crate::{
    Axis, Codec, Compression, Error, EventKind, Handedness, Interpolation, Limits, Result, Schema, Track, time,
};

const RATES: RangeInclusive<f64> = 1e-9..=1e9;

/// Every tunable, parsed from TOML. Missing keys take defaults, and an unknown key is an error.
///
/// ```
/// let config: kineo::Config = r#"
///     [tracks.player]
///     rate = 20
///     fields.position = { kind = "vec3", tolerance = 0.01 }
/// "#
/// .parse()?;
/// assert_eq!(config.schema().track("player")?.rate(), Some(20.0));
///
/// let typo = "[recording]\ncodex = 'plain'".parse::<kineo::Config>().unwrap_err();
/// assert_eq!(typo.to_string(), "line 2, column 1: there is no key `codex`; did you mean `codec`?");
/// # Ok::<(), kineo::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Config {
    pub(crate) schema: Arc<Schema>,
    pub(crate) recording: Recording,
    pub(crate) limits: Limits,
    interpolation: Interpolation,
}

/// The `[recording]` table. Times are in microseconds.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Recording {
    pub(crate) codec: Codec,
    pub(crate) compression: Compression,
    pub(crate) block_length: i64,
    pub(crate) window_length: i64,
    pub(crate) window_bytes: u64,
    pub(crate) backlog_bytes: u64,
    pub(crate) roll_length: Option<i64>,
    pub(crate) roll_bytes: Option<u64>,
    pub(crate) threads: usize,
}

impl Config {
    /// The tracks and kinds of event.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The `[limits]` table.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// `[playback] interpolation`, for [`Player::set_interpolation`](crate::Player::set_interpolation).
    pub fn interpolation(&self) -> Interpolation {
        self.interpolation
    }

    /// Overrides `[limits]`.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Overrides `[recording] codec`.
    pub fn set_codec(&mut self, codec: Codec) {
        self.recording.codec = codec;
    }

    /// Overrides `[recording] compression`.
    pub fn set_compression(&mut self, compression: Compression) {
        self.recording.compression = compression;
    }

    /// Overrides `[recording] block_seconds`.
    pub fn set_block_length(&mut self, length: Duration) {
        self.recording.block_length = time::micros(length);
    }

    /// Overrides `[recording] window_seconds`. Zero turns the rolling window off.
    pub fn set_window_length(&mut self, length: Duration) {
        self.recording.window_length = time::micros(length);
    }

    /// With more than 1, a recorder encodes blocks on up to this many threads, the caller's included, to the same bytes. This is
    /// for importers: a tick waits when they are all busy, and a crash loses the blocks that they hold.
    pub fn set_threads(&mut self, threads: usize) {
        self.recording.threads = threads;
    }

    /// Overrides a track's `rate`. `None` records every tick.
    ///
    /// # Errors
    /// [`Error::Usage`] if there is no such track, or the rate is not above 0.
    pub fn set_rate(&mut self, track: &str, rate: Option<f64>) -> Result<()> {
        let index = self.schema.track_index(track)?;
        if let Some(rate) = rate.filter(|rate| !RATES.contains(rate)) {
            return Err(Error::Usage(format!("{rate} is no rate: it must be a number of samples a second, above 0")));
        }
        Arc::make_mut(&mut self.schema).tracks[index].rate = rate;
        Ok(())
    }

    /// For `kineo-table`, and unsupported: how often a track will be offered samples, so that its default `max_gap`
    /// spans at least three of them.
    #[doc(hidden)]
    pub fn set_source_period(&mut self, track: &str, period: Duration) -> Result<()> {
        let index = self.schema.track_index(track)?;
        Arc::make_mut(&mut self.schema).tracks[index].source_period = time::micros(period);
        Ok(())
    }
}

impl FromStr for Config {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        document(text, Config::read)
    }
}

impl Config {
    /// For `kineo-web`, and unsupported.
    #[doc(hidden)]
    pub fn read(top: Table<'_>) -> Result<Self> {
        // The last three belong to other crates.
        let [up, forward, handedness, tracks, events, recording, playback, limits, ..] = top.keys([
            "up",
            "forward",
            "handedness",
            "tracks",
            "events",
            "recording",
            "playback",
            "limits",
            "storage",
            "viewer",
            "roles",
        ])?;

        let limits = read_limits(limits)?;
        let (recording, time_tolerance) = read_recording(recording)?;
        let most = ("tracks", limits.tracks);
        let schema = Schema {
            up: optional(up, |node| node.choice(&AXES))?.unwrap_or(Axis::Y),
            forward: optional(forward, |node| node.choice(&AXES))?,
            handedness: optional(handedness, |node| node.choice(&HANDS))?.unwrap_or(Handedness::Right),
            time_tolerance,
            tracks: Named::new(schema::each(tracks, most, |node| schema::track(node, &limits))?, Track::name),
            events: Named::new(schema::each(events, most, |node| schema::event_kind(node, &limits))?, EventKind::name),
        };
        let [interpolation] = table(playback)?.keys(["interpolation"])?;
        Ok(Config {
            schema: Arc::new(schema),
            recording,
            interpolation: optional(interpolation, |node| node.choice(&INTERPOLATIONS))?.unwrap_or_default(),
            limits,
        })
    }
}

fn read_limits(node: Option<Node>) -> Result<Limits> {
    let mut limits = Limits::default();
    for entry in table(node)?.0 {
        limits.set(entry.key, entry.count()?).map_err(|error| entry.key_error(error.to_string()))?;
    }
    Ok(limits)
}

/// Also gives the `time_tolerance`, which files keep with the schema.
fn read_recording(node: Option<Node>) -> Result<(Recording, i64)> {
    let [codec, compression, block, time_tolerance, window, window_bytes, backlog_bytes, roll, roll_bytes] =
        table(node)?.keys([
            "codec",
            "compression",
            "block_seconds",
            "time_tolerance",
            "window_seconds",
            "window_bytes",
            "backlog_bytes",
            "roll_seconds",
            "roll_bytes",
        ])?;
    let codecs = [("plain", Codec::Plain), ("predictive", Codec::Predictive)];
    let methods = [("none", Compression::None), ("gzip", Compression::Gzip), ("zstd", Compression::Zstd)];
    let tolerance =
        |node: Node| node.number("a number of seconds from 0 to 60", |seconds| (0.0..=60.0).contains(&seconds));
    let recording = Recording {
        codec: optional(codec, |node| node.choice(&codecs))?.unwrap_or_default(),
        compression: optional(compression, |node| node.choice(&methods))?.unwrap_or_default(),
        block_length: optional(block, Node::positive_seconds)?.map_or(5_000_000, time::micros),
        window_length: optional(window, Node::seconds)?.map_or(30_000_000, time::micros),
        window_bytes: optional(window_bytes, Node::count)?.unwrap_or(64 << 20),
        backlog_bytes: optional(backlog_bytes, Node::count)?.unwrap_or(16 << 20),
        roll_length: optional(roll, Node::positive_seconds)?.map(time::micros),
        roll_bytes: optional(roll_bytes, Node::count)?,
        threads: 1,
    };
    Ok((recording, optional(time_tolerance, tolerance)?.map_or(0, |seconds| (seconds * 1e6 + 1e-3) as i64)))
}
