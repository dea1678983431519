//! `[viewer]`, `[roles]` and `[service]` in `kineo.toml`.

mod service;
mod written;

use std::collections::BTreeMap;
use std::str::FromStr;

use kineo::{Config, Result};
use serde::Serialize;

use crate::assets::LANGUAGES;
use crate::roles::Roles;
use crate::scene::choices::Choices;
pub(crate) use service::{Allowance, Service};
use written::{COLOURS, Language, Viewer};

type Strings = BTreeMap<String, String>;

const GHOSTS: [&str; 10] =
    ["#5ec8ff", "#ff8a5c", "#7ee08a", "#f58ad8", "#ffd95e", "#a995ff", "#4fe0cf", "#ff7080", "#c3e860", "#e0b48a"];
const DEFAULT_FIELD_OF_VIEW: f64 = 90.0;
const DEFAULT_TRAIL_SECONDS: f64 = 3.0;

/// How the viewer looks, and who may do what. Parse it from the whole of a `kineo.toml`.
#[derive(Debug, Clone)]
pub struct Settings {
    pub(crate) look: Look,
    pub(crate) roles: Roles,
    pub(crate) service: Service,
    pub(crate) choices: Choices,
    /// How each kind of event reads.
    pub(crate) event_text: Strings,
    pub(crate) interpolation: kineo::Interpolation,
}

/// What the page is told before it knows who is watching.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Look {
    language: Option<&'static str>,
    pub(crate) strings: BTreeMap<&'static str, Strings>,
    pub(crate) colours: Strings,
    pub(crate) ghosts: Vec<String>,
    icons: Strings,
    event_icons: Strings,
    ghost_size: Option<f64>,
    team_colours: Strings,
    pub(crate) field_of_view: f64,
    trail_seconds: f64,
}

impl Look {
    fn new(viewer: Viewer) -> Self {
        let mut strings = BTreeMap::new();
        for (code, json) in LANGUAGES {
            let mut translation: Strings = serde_json::from_str(json).unwrap_or_default();
            translation.extend(viewer.strings.iter().map(|(name, text)| (name.0.clone(), text.clone())));
            strings.insert(code, translation);
        }

        let mut colours: Strings = COLOURS.map(|(name, colour)| (name.into(), colour.into())).into();
        colours.extend(viewer.colours.into_iter().map(|(name, colour)| (name.0, colour.0)));

        Look {
            language: viewer.language.map(Language::code),
            strings,
            colours,
            ghosts: viewer.ghost_colours.unwrap_or_else(|| GHOSTS.map(String::from).into()),
            icons: viewer.icons.into_iter().map(|(name, icon)| (name.0, icon)).collect(),
            event_icons: viewer.event_icons,
            ghost_size: viewer.ghost_size,
            team_colours: viewer.team_colours.into_iter().map(|(team, colour)| (team, colour.0)).collect(),
            field_of_view: viewer.field_of_view.unwrap_or(DEFAULT_FIELD_OF_VIEW),
            trail_seconds: viewer.trail_seconds.unwrap_or(DEFAULT_TRAIL_SECONDS),
        }
    }
}

impl Settings {
    /// Leaves each replay its own axes.
    #[must_use]
    pub fn without_axes(mut self) -> Self {
        self.choices = Choices { up: None, forward: None, handedness: None, ..self.choices };
        self
    }
}

impl FromStr for Settings {
    type Err = kineo::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut viewer: Viewer = Config::parse_section(text, "viewer")?;
        let config: Config = text.parse()?;
        // A schema has axes even if the text gives none, and those must not replace a replay's own.
        let is_given = |key| Config::parse_section::<String>(text, key).is_ok();
        let schema = config.schema();
        let choices = Choices {
            up: is_given("up").then(|| schema.up().into()),
            forward: schema.forward().map(Into::into),
            handedness: is_given("handedness").then(|| schema.handedness().into()),
            invert_pitch: Some(viewer.invert_pitch),
            eye_height: viewer.eye_height,
            ..Choices::default()
        };
        Ok(Settings {
            roles: Config::parse_section(text, "roles")?,
            service: Config::parse_section(text, "service")?,
            choices,
            event_text: std::mem::take(&mut viewer.event_text).into_iter().map(|(kind, text)| (kind, text.0)).collect(),
            look: Look::new(viewer),
            interpolation: config.interpolation(),
        })
    }
}
