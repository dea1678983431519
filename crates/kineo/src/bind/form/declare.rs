//! Chooses the fields that record a form. A wrong guess must never lose a value, so whatever is in doubt is `any`.

use std::collections::HashMap;
use std::fmt;

use super::{Form, Shape};
use crate::bind::component_named;
use crate::schema::Setting;
use crate::{Kind, Role};

/// A centimetre, if the game counts in metres.
const LINEAR_TOLERANCE: f64 = 0.01;
/// Fine enough to give back a channel that is a `u8`, and for a scale that multiplies distances.
const FINE_TOLERANCE: f64 = 0.001;
const ROTATION_DEGREES: f64 = 0.5;

/// An array of more values, such as a grid of tiles, would use up the limit on a track's fields.
const MOST_LEAVES: usize = 512;

/// The name of a field that holds a whole value.
const WHOLE_NAME: &str = "value";

// An `entity` field is renumbered when replays are merged, so only clear names count.
const ENTITY_TYPES: &[&str] = &["actorid", "netid", "networkid", "objectid", "playerid", "uid", "unitid"];
const ENTITY_KEYS: &[&str] = &["attacker", "entity", "killer", "owner", "parent", "shooter", "target", "victim"];
/// These must keep a length of 1, which rounding and blending would not.
const UNIT_TYPES: &[&str] = &["Dir2", "Dir3", "Dir3A", "Dir4", "Rot2"];
const POSITION_KEYS: &[&str] = &["position", "translation", "pos", "location", "origin"];
const ROTATION_KEYS: &[&str] = &["rotation", "rot", "ori", "orientation", "quat", "quaternion"];
const COLOUR_WORDS: &[&str] = &["color", "colour", "rgb", "tint"];
const MOMENT_WORDS: &[&str] = &["time", "stamp", "epoch"];
const HEALTH_KEYS: &[&str] = &["health", "hp", "health.current", "hp.current"];

/// One line of a config.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Declaration {
    name: String,
    kind: Kind,
    tolerance: f64,
    count: Option<usize>,
    role: Option<Role>,
    is_whole: bool,
    /// How it might be recorded better.
    pub(crate) hint: Option<&'static str>,
}

impl Declaration {
    fn new(name: &str, kind: Kind, tolerance: f64) -> Self {
        Declaration { name: name.into(), kind, tolerance, count: None, role: None, is_whole: false, hint: None }
    }

    /// Returns the names of the flat fields that store it.
    fn stored_names(&self) -> Vec<String> {
        let mut names = match self.count {
            Some(count) => (0..count).map(|index| format!("{}_{index}", self.name)).collect(),
            None => vec![self.name.clone()],
        };
        if let (2.., Some(last)) = (self.kind.stored_as().len(), self.kind.component_names().last()) {
            let second_parts: Vec<_> = names.iter().map(|name| format!("{name}_{last}")).collect();
            names.extend(second_parts);
        }
        names
    }
}

impl fmt::Display for Declaration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, r#"{} = {{ kind = "{}""#, toml_key(&self.name), self.kind)?;
        if let Some(count) = self.count {
            write!(formatter, ", count = {count}")?;
        }
        if self.tolerance > 0.0 {
            write!(formatter, ", tolerance = {}", self.tolerance)?;
        }
        if let Some(role) = self.role {
            write!(formatter, r#", role = "{}""#, role.name())?;
        }
        if self.is_whole {
            write!(formatter, ", whole = true")?;
        }
        write!(formatter, " }}")
    }
}

/// Returns a name as TOML spells it.
pub(crate) fn toml_key(name: &str) -> String {
    let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
    if !name.is_empty() && name.bytes().all(is_bare) {
        return name.into();
    }
    // TOML has the escapes of JSON, and needs one more.
    serde_json::to_string(name).unwrap_or_default().replace('\u{7f}', "\\u007f")
}

/// Returns the fields that record a whole entity or event. With `has_roles`, their names also give them roles.
pub(crate) fn declare(form: &Form, has_roles: bool) -> Vec<Declaration> {
    let is_empty = form.shape == Shape::Nothing || form.shape == Shape::Struct(Vec::new());
    if is_empty && form.options == 0 {
        return Vec::new();
    }

    // A row of several fields has no way to be `None`.
    let may_be_none = form.options > 0;
    let whole = match single(WHOLE_NAME, form) {
        Some(field) if field.kind == Kind::Entity && field.count.is_none() => Some(field),
        _ if may_be_none => Some(any(WHOLE_NAME, form)),
        whole => whole,
    };
    let mut fields = match whole {
        Some(field) => vec![Declaration { is_whole: true, ..field }],
        None => declare_parts("", form),
    };
    avoid_clashes(&mut fields);
    if has_roles {
        give_roles(&mut fields);
    }
    fields
}

/// Returns the fields that record the member at `path`.
pub(super) fn declare_member(path: &str, form: &Form) -> Vec<Declaration> {
    match single(path, form) {
        Some(field) => vec![field],
        None => declare_parts(&format!("{path}."), form),
    }
}

fn declare_parts(prefix: &str, form: &Form) -> Vec<Declaration> {
    let parts: Vec<(String, &Form)> = match &form.shape {
        Shape::Struct(members) => members.iter().map(|(name, member)| (name.clone(), member)).collect(),
        Shape::Tuple(parts) => parts.iter().enumerate().map(|(index, part)| (index.to_string(), part)).collect(),
        _ => Vec::new(),
    };
    parts.iter().flat_map(|(name, part)| declare_member(&format!("{prefix}{name}"), part)).collect()
}

/// Returns the one field that records a form, or `None` if each of its parts needs its own.
fn single(name: &str, form: &Form) -> Option<Declaration> {
    let exact = |kind| Some(Declaration::new(name, kind, 0.0));
    let is_large_array = matches!(form.shape, Shape::Tuple(_)) && count_leaves(form) > MOST_LEAVES;
    let is_unit = UNIT_TYPES.iter().any(|name| has_word(form, name));
    if form.options > 1 || is_large_array || is_unit {
        return Some(any(name, form));
    }
    match &form.shape {
        Shape::Byte | Shape::Int | Shape::Wide if is_entity(name, form) => exact(Kind::Entity),
        Shape::Byte | Shape::Int => exact(Kind::Int),
        Shape::Bool => exact(Kind::Bool),
        Shape::Text => exact(Kind::Text),
        Shape::Bytes => exact(Kind::Bytes),
        // Seconds since 1970 are beyond any grid.
        Shape::Float if has_word(form, "f64") && is_moment(name) => exact(Kind::Float),
        Shape::Float => Some(Declaration::new(name, Kind::Float, linear_tolerance(name))),
        Shape::Struct(members) if members.is_empty() || has_unclear_keys(members) => Some(any(name, form)),
        Shape::Struct(members) => named_components(name, form, members),
        Shape::Tuple(parts) if parts.is_empty() => Some(any(name, form)),
        Shape::Tuple(parts) => components(name, form, parts).or_else(|| list(name, parts)),
        Shape::List(parts) => {
            let fixed = components(name, form, parts).filter(|_| !has_word(form, "Vec"));
            fixed.or_else(|| list(name, parts)).or_else(|| Some(any(name, form)))
        }
        Shape::Nothing | Shape::Wide | Shape::Other(_) => Some(any(name, form)),
    }
}

fn any(name: &str, form: &Form) -> Declaration {
    let hint = match form.shape {
        Shape::List(_) => Some("to blend a list of numbers, give its elements' kind and a `count`"),
        Shape::Wide => Some("or `int` if it stays below 2^63, or `entity` if it is an id"),
        Shape::Other(description) => Some(description),
        _ => None,
    };
    Declaration { hint, ..Declaration::new(name, Kind::Any, 0.0) }
}

/// Returns whether a path could not tell the members apart.
fn has_unclear_keys(members: &[(String, Form)]) -> bool {
    let starts_another =
        |key: &str| members.iter().any(|(other, _)| other.strip_prefix(key).is_some_and(|rest| rest.starts_with('.')));
    members.iter().any(|(key, _)| key.is_empty() || starts_another(key))
}

fn last_step(name: &str) -> String {
    name.rsplit('.').next().unwrap_or(name).to_ascii_lowercase()
}

fn is_moment(name: &str) -> bool {
    let name = last_step(name);
    name.ends_with("_at") || MOMENT_WORDS.iter().any(|word| name.contains(word))
}

fn linear_tolerance(name: &str) -> f64 {
    if last_step(name) == "scale" { FINE_TOLERANCE } else { LINEAR_TOLERANCE }
}

fn count_leaves(form: &Form) -> usize {
    match &form.shape {
        Shape::Struct(members) => members.iter().map(|(_, member)| count_leaves(member)).sum(),
        Shape::Tuple(parts) => parts.iter().map(count_leaves).sum(),
        _ => 1,
    }
}

fn has_word(form: &Form, word: &str) -> bool {
    form.type_words.contains(&word)
}

fn type_mentions(form: &Form, part: &str) -> bool {
    form.type_words.iter().any(|word| word.to_ascii_lowercase().contains(part))
}

fn is_entity(name: &str, form: &Form) -> bool {
    let is_id_type = |word: &&str| {
        let is_named_entity = word.ends_with("Entity");
        let word = word.to_ascii_lowercase();
        is_named_entity || word.ends_with("entityid") || ENTITY_TYPES.contains(&word.as_str())
    };
    let is_unsigned = !form.type_words.iter().any(|word| ["i8", "i16", "i32", "i64", "i128", "u128"].contains(word));
    let has_id_key = form.shape == Shape::Wide && ENTITY_KEYS.contains(&last_step(name).as_str());
    is_unsigned && (has_id_key || form.type_words.iter().any(is_id_type))
}

fn is_colour(name: &str, form: &Form) -> bool {
    COLOUR_WORDS.iter().any(|word| type_mentions(form, word) || last_step(name).contains(word))
}

fn is_channel(part: &Form) -> bool {
    part.options == 0 && matches!(part.shape, Shape::Float | Shape::Byte)
}

/// Returns the vector, rotation or colour that these parts are the components of, if any.
fn components<'a>(name: &str, form: &Form, parts: impl IntoIterator<Item = &'a Form>) -> Option<Declaration> {
    let parts: Vec<_> = parts.into_iter().collect();
    let are_floats = parts.iter().all(|part| part.options == 0 && part.shape == Shape::Float);
    // A rotation in 2D may be a matrix of four numbers.
    let is_matrix = type_mentions(form, "mat") || has_word(form, "2");
    let is_rotation = type_mentions(form, "quat") || (ROTATION_KEYS.contains(&last_step(name).as_str()) && !is_matrix);
    let linear = linear_tolerance(name);

    let (kind, tolerance) = match parts.len() {
        3 | 4 if is_colour(name, form) && parts.iter().all(|part| is_channel(part)) => (Kind::Colour, FINE_TOLERANCE),
        2 if are_floats => (Kind::Vec2, linear),
        3 if are_floats => (Kind::Vec3, linear),
        4 if are_floats && is_rotation => (Kind::Rotation, ROTATION_DEGREES),
        4 if are_floats => (Kind::Vec4, linear),
        _ => return None,
    };
    Some(Declaration::new(name, kind, tolerance))
}

fn named_components(name: &str, form: &Form, members: &[(String, Form)]) -> Option<Declaration> {
    let are_named_for = |kind| {
        let has_axis = |axis| members.iter().any(|(key, _)| component_named(kind, key) == Some(axis));
        (0..members.len()).all(has_axis)
    };
    if members.len() >= 3 && are_named_for(Kind::Colour) && members.iter().all(|(_, part)| is_channel(part)) {
        return Some(Declaration::new(name, Kind::Colour, FINE_TOLERANCE));
    }
    let field = components(name, form, members.iter().map(|(_, part)| part))?;
    are_named_for(field.kind).then_some(field)
}

/// Returns one field with a `count`, if the parts are all of a kind that can have one.
fn list(name: &str, parts: &[Form]) -> Option<Declaration> {
    let element = single(name, parts.first()?)?;
    let takes_count = element.count.is_none() && element.kind.family().takes(Setting::Count);
    let are_alike = parts.iter().all(|part| single(name, part).as_ref() == Some(&element));
    (takes_count && are_alike).then_some(Declaration { count: Some(parts.len()), ..element })
}

/// Makes `any` of each field that would be stored under the name of another, as `slot` would be beside `slot_0`.
fn avoid_clashes(fields: &mut [Declaration]) {
    loop {
        let mut uses: HashMap<String, usize> = HashMap::new();
        for name in fields.iter().flat_map(Declaration::stored_names) {
            *uses.entry(name).or_default() += 1;
        }
        let clashes =
            |field: &&mut Declaration| field.stored_names().iter().any(|name| *name != field.name && uses[name] > 1);
        let Some(field) = fields.iter_mut().find(clashes) else { return };
        *field = Declaration::new(&field.name, Kind::Any, 0.0);
    }
}

fn give_roles(fields: &mut [Declaration]) {
    let roles = [
        (Role::Position, POSITION_KEYS),
        (Role::Rotation, ROTATION_KEYS),
        (Role::Scale, &["scale"]),
        (Role::Parent, &["parent"]),
        (Role::Health, HEALTH_KEYS),
        (Role::Team, &["team"]),
    ];
    let holder_of = |field: &Declaration| field.name.rsplit_once('.').map(|(holder, _)| holder.to_string());
    for (role, keys) in roles {
        // The rotation of a turret, say, is not that of the entity.
        let position = fields.iter().find(|field| field.role == Some(Role::Position));
        let own_holder = position.filter(|_| role.goes_with_position()).map(holder_of);
        let is_own = |holder: Option<String>| holder.is_none() || own_holder.as_ref().is_none_or(|own| *own == holder);
        let suits = |field: &&mut Declaration| {
            let has_key = keys.contains(&last_step(&field.name).as_str()) || keys.contains(&field.name.as_str());
            has_key && is_own(holder_of(field)) && field.count.is_none() && field.kind.roles().contains(&role)
        };
        // The entity's own position lies less deep than that of its camera or its weapon.
        let Some(field) = fields.iter_mut().filter(suits).min_by_key(|field| field.name.matches('.').count()) else {
            continue;
        };
        field.role = Some(role);
        if role == Role::Parent {
            field.hint = Some("remove the role if the pose is not local to the parent");
        }
    }
}
