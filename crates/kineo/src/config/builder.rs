//! A config that is built in code.

use serde::Serialize;
use toml::{Table, Value};

use super::Config;
use super::document::Document;
use crate::{Error, Kind, Result};

/// Builds a [`Config`] in code, with the keys and the checks of `kineo.toml`. Start with [`Config::builder`].
///
/// Tracks and fields keep the order in which they are first named. Any mistake is reported by [`build`](Self::build).
///
/// ```
/// use kineo::{Config, Kind};
///
/// let config = Config::builder()
///     .field("players", "position", Kind::Vec3, 0.01)
///     .field("players", "health", Kind::Int, 0.0)
///     .event_field("kill", "weapon", Kind::Text, 0.0)
///     .set(&["tracks", "players", "rate"], 20)
///     .set(&["recording", "window_seconds"], 60)
///     .build()?;
/// assert_eq!(config.schema().track("players")?.rate(), Some(20.0));
/// # Ok::<(), kineo::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct ConfigBuilder {
    /// The first mistake takes the place of the table.
    top: Result<Table>,
}

impl ConfigBuilder {
    pub(super) fn new() -> Self {
        ConfigBuilder { top: Ok(Table::new()) }
    }

    /// Adds a field to a track, and adds the track if it is new. A `tolerance` of 0 is exact. It must be 0 for the
    /// kinds that have none.
    pub fn field(self, track: &str, name: &str, kind: Kind, tolerance: f64) -> Self {
        self.set(&["tracks", track, "fields", name, "kind"], kind.name())
            .set(&["tracks", track, "fields", name, "tolerance"], tolerance)
    }

    /// Like [`field`](Self::field), for a kind of event.
    pub fn event_field(self, event: &str, name: &str, kind: Kind, tolerance: f64) -> Self {
        self.set(&["events", event, "fields", name, "kind"], kind.name())
            .set(&["events", event, "fields", name, "tolerance"], tolerance)
    }

    /// Sets any key of `kineo.toml`, replacing its value if it has one. `path` names the tables that lead to the key,
    /// and then the key. `value` is a number, a bool, text or a list, or a struct or map for a whole table.
    pub fn set(mut self, path: &[&str], value: impl Serialize) -> Self {
        let Ok(top) = &mut self.top else { return self };
        let value = Value::try_from(value).map_err(|error| format!("a config cannot hold this value: {error}"));
        if let Err(cause) = value.and_then(|value| insert(top, path, value)) {
            self.top = Err(Error::Config { line: 0, column: 0, key: path.join("."), cause });
        }
        self
    }

    /// Checks the config, and returns it.
    ///
    /// # Errors
    /// [`Error::Config`], which names the key.
    pub fn build(self) -> Result<Config> {
        Config::read(&Document::built(self.top?))
    }
}

fn insert(top: &mut Table, path: &[&str], value: Value) -> Result<(), String> {
    let (&key, tables) = path.split_last().ok_or("the path must name a key")?;
    let mut table = top;
    for &name in tables {
        let inner = table.entry(name).or_insert(Value::Table(Table::new()));
        table = inner.as_table_mut().ok_or_else(|| format!("`{name}` was set to a value that is not a table"))?;
    }
    table.insert(key.into(), value);
    Ok(())
}
