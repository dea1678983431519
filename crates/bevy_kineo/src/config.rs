//! The config: Bevy's axes and `Transform`, what follows from the game's types, and then what the game overrides.

use kineo::{Axes, Axis, Config, Error, Handedness, Result};
use toml::{Table, Value};

/// The track that every recorded entity with a `Transform` is in.
pub(crate) const TRANSFORM: &str = "Transform";

const BASE: &str = r#"
    up = "y"
    forward = "-z"
    handedness = "right"
    recording.codec = "balanced"

    [tracks.Transform]
    sample_on = ["spawn", "despawn"]
    fields.translation = { kind = "vec3", tolerance = 0.01, role = "position" }
    fields.rotation = { kind = "rotation", tolerance = 0.5, role = "rotation" }
    fields.scale = { kind = "vec3", tolerance = 0.001, role = "scale" }
    fields.parent = { kind = "entity", role = "parent" }
"#;

const IN_2D: &str = r#"
    up = "z"
    forward = "y"
    tracks.Transform.fields.translation.tolerance = 0.1
"#;

/// An entity's pose is its `Transform`, so no other component's field has one of these.
const POSE_ROLES: [&str; 4] = ["position", "rotation", "scale", "parent"];

#[derive(Debug, Default)]
pub(crate) struct Setup {
    pub(crate) is_2d: bool,
    /// What was inferred from each of the game's types, as TOML.
    pub(crate) inferred: Vec<String>,
    pub(crate) overrides: Vec<String>,
}

impl Setup {
    pub(crate) fn build(&self) -> Result<Config> {
        let mut whole = parse(BASE)?;
        if self.is_2d {
            merge(&mut whole, parse(IN_2D)?);
        }
        for toml in &self.inferred {
            add_inferred(&mut whole, parse(toml)?)?;
        }
        for toml in &self.overrides {
            merge(&mut whole, parse(toml)?);
        }
        // Every track that follows from a type has this key.
        let is_stray = |track: &Table| !track.contains_key("sample_on") && !track.contains_key("fields");
        if let Some((name, _)) = tables_in(&mut whole, "tracks").find(|(_, track)| is_stray(track)) {
            return Err(Error::Usage(format!(
                "the config has the track `{name}`, but no recorded component is called that"
            )));
        }
        whole.iter().fold(Config::builder(), |config, (key, value)| config.set(&[key], value)).build()
    }

    /// Returns the axes that other games' replays are turned into.
    pub(crate) fn axes(&self) -> Result<Axes> {
        let config = self.build()?;
        let forward = config.schema().forward().unwrap_or(Axis::NegativeZ);
        Ok(Axes { up: config.schema().up(), forward, handedness: Handedness::Right })
    }
}

fn parse(toml: &str) -> Result<Table> {
    toml.parse().map_err(|error| Error::Usage(format!("the plug-in's config is not TOML: {error}")))
}

fn merge(table: &mut Table, overrides: Table) {
    for (key, value) in overrides {
        match (table.get_mut(&key), value) {
            (Some(Value::Table(inner)), Value::Table(overrides)) => merge(inner, overrides),
            (_, value) => _ = table.insert(key, value),
        }
    }
}

fn tables_in<'a>(table: &'a mut Table, key: &str) -> impl Iterator<Item = (&'a String, &'a mut Table)> + use<'a> {
    let entries = table.get_mut(key).and_then(Value::as_table_mut).into_iter().flatten();
    entries.filter_map(|(name, value)| Some((name, value.as_table_mut()?)))
}

fn add_inferred(whole: &mut Table, mut inferred: Table) -> Result<()> {
    for (name, _) in tables_in(&mut inferred, "tracks") {
        if whole.get("tracks").is_some_and(|known| known.get(name).is_some()) {
            return Err(Error::Usage(format!(
                "two of the recorded types are called `{name}`; record one with `record_as`"
            )));
        }
    }
    for (_, track) in tables_in(&mut inferred, "tracks") {
        track.insert("sample_on".into(), vec!["spawn", "despawn"].into());
        tables_in(track, "fields").for_each(|(_, field)| remove_pose_role(field));
    }
    merge(whole, inferred);
    Ok(())
}

fn remove_pose_role(field: &mut Table) {
    let is_one_of =
        |key, values: &[&str]| field.get(key).and_then(Value::as_str).is_some_and(|it| values.contains(&it));
    if is_one_of("kind", &["vec2", "vec3"]) && !field.contains_key("count") {
        field.insert("role".into(), "other".into());
    } else if is_one_of("role", &POSE_ROLES) {
        field.remove("role");
    }
}
