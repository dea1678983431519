//! A config that is worked out from the game's types.

use std::fmt::{self, Write};

use serde::de::DeserializeOwned;

use super::Config;
use crate::Result;
use crate::bind::form::{self, Form, toml_key};

/// Works out a [`Config`] from the game's types. Start with [`Config::infer`].
///
/// It looks at the types and not at any value, so it covers every variant, `None` and empty lists. Every tick is
/// recorded, with tolerances that suit metres and degrees. Print it to get a `kineo.toml` to keep and tune.
///
/// ```
/// #[derive(serde::Deserialize)]
/// struct Car {
///     position: [f32; 3],
///     driver: Option<String>,
/// }
///
/// let inferred = kineo::Config::infer().track::<Car>("cars");
/// assert!(inferred.to_string().contains(r#"driver = { kind = "text" }"#));
/// let config = inferred.build()?;
/// # Ok::<(), kineo::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Inference {
    toml: String,
}

const TRACK_SETTINGS: &str = r#"# rate = 20                        # samples a second, in place of every tick
# sample_on = ["spawn", "despawn"] # with a rate, so that short lives are not missed"#;

impl Inference {
    pub(super) fn new() -> Self {
        Inference { toml: String::new() }
    }

    /// Adds a track whose entities have the type `T`.
    pub fn track<T: DeserializeOwned>(self, name: &str) -> Self {
        self.table("tracks", name, TRACK_SETTINGS, &Form::of_type::<T>(None))
    }

    /// Adds a global track, which holds one value of the type `T`.
    pub fn global<T: DeserializeOwned>(self, name: &str) -> Self {
        self.table("tracks", name, "global = true", &Form::of_type::<T>(None))
    }

    /// Adds a kind of event for each variant of the enum `E`, or one kind if `E` is a struct.
    pub fn events<E: DeserializeOwned>(mut self) -> Self {
        for (kind, form) in form::event_kinds::<E>() {
            self = self.table("events", kind, "", &form);
        }
        self
    }

    /// Returns the config.
    ///
    /// # Errors
    /// [`Error::Config`](crate::Error::Config) if a name is used twice, or a limit is exceeded. Its line is that of the
    /// printed config.
    pub fn build(&self) -> Result<Config> {
        self.toml.parse()
    }

    fn table(mut self, section: &str, name: &str, settings: &str, form: &Form) -> Self {
        let table = format!("{section}.{}", toml_key(name));
        let fields = form::declare(form, settings == TRACK_SETTINGS);

        let mut lines = Vec::new();
        if !settings.is_empty() || fields.is_empty() {
            lines.push(format!("[{table}]"));
            lines.extend(settings.lines().map(String::from));
            lines.push(String::new());
        }
        if !fields.is_empty() {
            lines.push(format!("[{table}.fields]"));
            for field in &fields {
                lines.push(field.hint.map_or_else(|| field.to_string(), |hint| format!("{field} # {hint}")));
            }
            lines.push(String::new());
        }
        for line in lines {
            _ = writeln!(self.toml, "{line}");
        }
        self
    }
}

/// As a `kineo.toml`.
impl fmt::Display for Inference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}", self.toml.trim_end())
    }
}
