//! `[viewer]` as it is written, and what each of its keys accepts.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::de::{self, IgnoredAny, Unexpected};
use serde::{Deserialize, Deserializer};

use crate::assets::LANGUAGES;
use crate::scene::wording::LONGEST_WORDING;

/// Each colour's name and default.
pub(super) const COLOURS: [(&str, &str); 9] = [
    ("background", "#0e1117"),
    ("panel", "#171c26"),
    ("text", "#e8ecf4"),
    ("muted", "#98a3b8"),
    ("accent", "#5ec8ff"),
    ("level", "#6b7fa6"),
    ("cut", "#ffc857"),
    ("gap", "#3d465a"),
    ("damage", "#ff6b6b"),
];
const ICONS: [&str; 13] = [
    "play",
    "pause",
    "reverse",
    "previous_frame",
    "next_frame",
    "previous_event",
    "next_event",
    "clip",
    "link",
    "browse",
    "close",
    "zoom_in",
    "zoom_out",
];

static COLOUR_NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| COLOURS.iter().map(|&(name, _)| name).collect());
/// Every language has the same strings, so any of them can list the names.
static STRING_NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let [(_, json), ..] = LANGUAGES;
    let strings: BTreeMap<&str, IgnoredAny> = serde_json::from_str(json).unwrap_or_default();
    strings.into_keys().collect()
});

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Viewer {
    pub(super) language: Option<Language>,
    pub(super) strings: BTreeMap<StringName, String>,
    pub(super) colours: BTreeMap<ColourName, Colour>,
    #[serde(deserialize_with = "palette")]
    pub(super) ghost_colours: Option<Vec<String>>,
    pub(super) icons: BTreeMap<IconName, String>,
    pub(super) event_icons: BTreeMap<String, String>,
    pub(super) event_text: BTreeMap<String, Wording>,
    pub(super) team_colours: BTreeMap<String, Colour>,
    #[serde(deserialize_with = "ghost_size")]
    pub(super) ghost_size: Option<f64>,
    #[serde(deserialize_with = "eye_height")]
    pub(super) eye_height: Option<f64>,
    #[serde(deserialize_with = "field_of_view")]
    pub(super) field_of_view: Option<f64>,
    #[serde(deserialize_with = "trail_seconds")]
    pub(super) trail_seconds: Option<f64>,
    pub(super) invert_pitch: bool,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "es")]
    Spanish,
}

impl Language {
    pub(super) fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Spanish => "es",
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub(super) struct StringName(#[serde(deserialize_with = "string_name")] pub(super) String);

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub(super) struct ColourName(#[serde(deserialize_with = "colour_name")] pub(super) String);

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub(super) struct IconName(#[serde(deserialize_with = "icon_name")] pub(super) String);

pub(super) struct Colour(pub(super) String);

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        let is_hex_triple = |hex: &str| hex.len() == 6 && hex.bytes().all(|digit| digit.is_ascii_hexdigit());
        match String::deserialize(value) {
            Ok(text) if text.strip_prefix('#').is_some_and(is_hex_triple) => Ok(Colour(text)),
            _ => Err(must_be("a colour such as \"#5ec8ff\"")),
        }
    }
}

pub(super) struct Wording(pub(super) String);

impl<'de> Deserialize<'de> for Wording {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        let is_closed = |text: &str| text.matches('{').count() == text.matches('}').count();
        match String::deserialize(value) {
            Ok(text) if is_closed(&text) && text.chars().count() <= LONGEST_WORDING => Ok(Wording(text)),
            _ => Err(must_be(&format!("text such as \"{{2}} killed {{1}}\", of up to {LONGEST_WORDING} characters"))),
        }
    }
}

pub(super) fn must_be<E: de::Error>(wanted: &str) -> E {
    E::invalid_value(Unexpected::Other("this value"), &wanted)
}

fn string_name<'de, D: Deserializer<'de>>(key: D) -> Result<String, D::Error> {
    name_among(key, &STRING_NAMES)
}

fn colour_name<'de, D: Deserializer<'de>>(key: D) -> Result<String, D::Error> {
    name_among(key, &COLOUR_NAMES)
}

fn icon_name<'de, D: Deserializer<'de>>(key: D) -> Result<String, D::Error> {
    name_among(key, &ICONS)
}

fn name_among<'de, D: Deserializer<'de>>(key: D, known: &'static [&'static str]) -> Result<String, D::Error> {
    let name = String::deserialize(key)?;
    if !known.contains(&name.as_str()) {
        return Err(de::Error::unknown_field(&name, known));
    }
    Ok(name)
}

fn palette<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<String>>, D::Error> {
    let colours = Vec::<Colour>::deserialize(value)?;
    if colours.is_empty() {
        return Err(must_be("a list of at least one colour"));
    }
    Ok(Some(colours.into_iter().map(|colour| colour.0).collect()))
}

fn ghost_size<'de, D: Deserializer<'de>>(value: D) -> Result<Option<f64>, D::Error> {
    number_within(value, 1e-6..=1e9)
}

fn eye_height<'de, D: Deserializer<'de>>(value: D) -> Result<Option<f64>, D::Error> {
    number_within(value, -1e9..=1e9)
}

fn field_of_view<'de, D: Deserializer<'de>>(value: D) -> Result<Option<f64>, D::Error> {
    number_within(value, 20.0..=150.0)
}

fn trail_seconds<'de, D: Deserializer<'de>>(value: D) -> Result<Option<f64>, D::Error> {
    number_within(value, 0.0..=30.0)
}

pub(super) fn number_within<'de, D: Deserializer<'de>>(
    value: D,
    range: RangeInclusive<f64>,
) -> Result<Option<f64>, D::Error> {
    match f64::deserialize(value) {
        Ok(number) if range.contains(&number) => Ok(Some(number)),
        _ => Err(must_be(&format!("a number from {} to {}", range.start(), range.end()))),
    }
}

#[test]
fn every_language_can_be_chosen() {
    for (code, _) in LANGUAGES {
        let language: Language = serde_json::from_value(code.into()).unwrap();
        assert_eq!(language.code(), code);
    }
}
