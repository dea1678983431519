//! What each field of a track means to the picture. These are the format's roles, and some that only a viewer needs.

use std::collections::BTreeMap;

use kineo::{Field, Kind, Role, Sample, Track, Value};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Part {
    Position,
    Rotation,
    Yaw,
    Pitch,
    /// Which way a figure in a side view faces.
    FacingRight,
    Team,
    Health,
    MaxHealth,
    /// What sort of thing it is.
    Kind,
    Colour,
}

impl Part {
    pub(crate) const ALL: [Part; 10] = [
        Part::Position,
        Part::Rotation,
        Part::Yaw,
        Part::Pitch,
        Part::FacingRight,
        Part::Team,
        Part::Health,
        Part::MaxHealth,
        Part::Kind,
        Part::Colour,
    ];

    pub(crate) fn suits(self, field: &Field) -> bool {
        let kinds: &[Kind] = match self {
            Part::Position => &[Kind::Vec2, Kind::Vec3],
            Part::Rotation => &[Kind::Rotation, Kind::Angle],
            Part::Yaw | Part::Pitch => &[Kind::Angle, Kind::Float],
            Part::FacingRight => &[Kind::Bool, Kind::Int],
            Part::Team | Part::Kind => &[Kind::Text, Kind::Int, Kind::Bool],
            Part::Health | Part::MaxHealth => &[Kind::Float, Kind::Int],
            Part::Colour => &[Kind::Colour],
        };
        field.element().is_none() && kinds.contains(&field.kind())
    }

    fn role(self) -> Option<Role> {
        match self {
            Part::Position => Some(Role::Position),
            Part::Rotation => Some(Role::Rotation),
            Part::Yaw => Some(Role::Yaw),
            Part::Pitch => Some(Role::Pitch),
            Part::Team => Some(Role::Team),
            Part::Health => Some(Role::Health),
            Part::FacingRight | Part::MaxHealth | Part::Kind | Part::Colour => None,
        }
    }

    /// Whole names, as `plain` writes them, in order of preference.
    fn common_names(self) -> &'static [&'static str] {
        match self {
            Part::Position | Part::Rotation => &[],
            Part::Yaw => &["viewyaw", "aimyaw", "lookyaw", "eyeyaw"],
            Part::Pitch => &["viewpitch", "aimpitch", "lookpitch", "eyepitch"],
            Part::FacingRight => &["facingright", "isfacingright", "facesright"],
            Part::Team => &["teamid", "teamnum", "teamnumber", "teamname", "teamindex", "side"],
            Part::Health => &["healthcurrent", "currenthealth", "healthvalue", "hpcurrent", "currenthp", "hitpoints"],
            Part::MaxHealth => &["healthmax", "maxhealth", "hpmax", "maxhp", "maxhitpoints"],
            Part::Kind => &["kind", "type", "class", "classname", "entitytype", "species", "model", "isball"],
            Part::Colour => &["colour", "color"],
        }
    }

    fn guess(self, track: &Track) -> Option<usize> {
        let named = |name: &&str| track.fields().iter().position(|it| self.suits(it) && plain(it.name()) == *name);
        let with_role = self.role().and_then(|role| track.field_with_role(role));
        with_role.or_else(|| self.common_names().iter().find_map(named))
    }
}

/// Keeps a name's letters and digits, in lower case.
fn plain(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// The index of the field that plays each part in one track.
#[derive(Clone)]
pub(crate) struct Parts([Option<usize>; Part::ALL.len()]);

impl Parts {
    /// A choice of a field that the track lacks, as in a link to another file, counts for nothing.
    pub(crate) fn new(track: &Track, chosen: Option<&BTreeMap<Part, String>>) -> Self {
        Parts(Part::ALL.map(|part| match chosen.and_then(|chosen| chosen.get(&part)) {
            _ if track.is_global() => None,
            Some(name) if name.is_empty() => None,
            Some(name) => {
                let named = track.fields().iter().position(|field| field.name() == name && part.suits(field));
                named.or_else(|| part.guess(track))
            }
            None => part.guess(track),
        }))
    }

    pub(crate) fn field(&self, part: Part) -> Option<usize> {
        self.0[part as usize]
    }

    /// Whether the names say that the yaw is where an entity looks, and any rotation only how its body is turned.
    pub(crate) fn prefer_yaw(&self, track: &Track) -> bool {
        let name = |part| Some(plain(track.fields()[self.field(part)?].name()));
        match (name(Part::Yaw), name(Part::Rotation)) {
            (Some(yaw), Some(rotation)) => yaw.ends_with("yaw") && (yaw != "yaw" || !rotation.ends_with("rotation")),
            (yaw, _) => yaw.is_some(),
        }
    }

    /// Returns `None` if no field plays the part, or if its value is unknown.
    pub(crate) fn value<'a>(&self, part: Part, sample: Sample<'a>) -> Option<Value<'a>> {
        sample.values().nth(self.field(part)?).filter(|value| !matches!(value, Value::Unknown))
    }

    pub(crate) fn number(&self, part: Part, sample: Sample<'_>) -> Option<f64> {
        match self.value(part, sample)? {
            Value::Int(whole) => Some(whole as f64),
            other => other.numbers().first().copied().filter(|number| number.is_finite()),
        }
    }

    /// Returns a team's or a kind's name.
    pub(crate) fn word(&self, part: Part, sample: Sample<'_>) -> Option<String> {
        const LONGEST: usize = 40;
        match self.value(part, sample)? {
            Value::Text(text) => Some(text.chars().take(LONGEST).collect()).filter(|_| !text.is_empty()),
            Value::Int(number) => Some(number.to_string()),
            Value::Bool(flag) => Some(flag.to_string()),
            _ => None,
        }
    }
}
