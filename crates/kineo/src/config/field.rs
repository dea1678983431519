//! One field of a track or a kind of event, as a config declares it.

use std::sync::Arc;

use super::node::{Node, Table};
use crate::error::unknown;
use crate::schema::{AngleRange, Coding, Element, Setting};
use crate::{Field, Interpolation, Kind, Limits, Result, Rig, Role};

const KEYS: &[&str] = &[
    "kind",
    "tolerance",
    "unit",
    "range",
    "max_speed",
    "interpolation",
    "role",
    "columns",
    "personal",
    "count",
    "rig",
    "whole",
    "sample_on_change",
];

/// The keys that suit only some kinds.
const SETTINGS: [(&str, Setting); 6] = [
    ("tolerance", Setting::Tolerance),
    ("unit", Setting::Unit),
    ("range", Setting::Range),
    ("max_speed", Setting::MaxSpeed),
    ("personal", Setting::Personal),
    ("count", Setting::Count),
];

const MOST_ELEMENTS: u64 = 1 << 14;

/// A `range` may miss a whole turn by this share of one.
const TURN_SLACK: f64 = 1e-3;
/// In radians. Nobody can write π out, so a `range` that starts this near a quarter turn starts on it.
const QUARTER_TURN_SLACK: f64 = 5e-3;

/// Returns the field, or a field for each element if it has a `count`.
pub(super) fn read_field(node: Node<'_>, rigs: &[Arc<Rig>], limits: &Limits) -> Result<Vec<Field>> {
    let table = node.table().map_err(|_| node.must_be(r#"a table such as { kind = "float", tolerance = 0.01 }"#))?;
    table.allow_only(KEYS)?;
    let kind = table.read("kind", |kind| kind.choice(Kind::ALL, Kind::name))?;
    let kind = kind.ok_or_else(|| node.key_error(format!("field `{}` needs a `kind`", node.key)))?;
    let tolerance = table.read("tolerance", read_tolerance)?.unwrap_or(0.0);
    refuse_unsuited_keys(&table, kind, tolerance)?;

    let unit = table.read("unit", |unit| unit.choice(&["degrees", "radians"], |name| name))?;
    let centred = AngleRange::centred(unit == Some("radians"));
    let range = table.read("range", |range| read_angle_range(range, centred))?.unwrap_or(centred);
    let Some(coding) = Coding::new(kind, tolerance, range) else {
        let place = table.get("tolerance").unwrap_or(node);
        return Err(place.error("32-bit cells cannot honour this tolerance; 0 is exact".into()));
    };

    let count = table.read("count", |count| read_count(count, limits))?;
    let role = table.read("role", |role| read_role(role, kind, count))?;
    let field = Field {
        name: node.key.into(),
        kind,
        tolerance,
        range,
        coding,
        max_speed: table.read("max_speed", Node::positive)?,
        interpolation: table.read("interpolation", |mode| mode.choice(Interpolation::ALL, Interpolation::name))?,
        role,
        columns: table.read("columns", |columns| read_columns(columns, kind, count))?.unwrap_or_default(),
        personal: table.read("personal", Node::flag)?,
        splits: Vec::new(),
        is_whole: table.read("whole", Node::flag)?.unwrap_or(false),
        element: None,
        rig: table.read("rig", |rig| read_rig_name(rig, rigs, kind, count))?,
        // Playback holds a child until its parent changes, so the change must be sampled when it happens.
        sample_on_change: table.read("sample_on_change", Node::flag)?.unwrap_or(role == Some(Role::Parent)),
    };

    let mut fields = match count {
        Some(count) => (0..count).map(|index| element_of(&field, Element { index, count })).collect(),
        None => vec![field],
    };
    // The flat fields that store a colour would otherwise have the columns x, y and z.
    for field in fields.iter_mut().filter(|field| field.kind == Kind::Colour && field.columns.is_empty()) {
        field.columns = kind.component_names().iter().map(|channel| format!("{}_{channel}", field.name)).collect();
    }
    Ok(fields)
}

fn element_of(list: &Field, element: Element) -> Field {
    let width = list.kind.components().max(1);
    Field {
        name: format!("{}_{}", list.name, element.index),
        columns: list.columns.iter().skip(element.index * width).take(width).cloned().collect(),
        element: Some(element),
        ..list.clone()
    }
}

fn read_count(node: Node<'_>, limits: &Limits) -> Result<usize> {
    let count = node.number("a whole number, 1 or more", |count| count >= 1.0 && count.fract() == 0.0)? as u64;
    // A config may raise its own limit, which alone must not make it take all the memory.
    let most = limits.fields.min(MOST_ELEMENTS);
    if count > most {
        return Err(node.error(format!("each element is a field, and {count} is over the limit `fields` of {most}")));
    }
    Ok(count as usize)
}

fn read_rig_name(node: Node<'_>, rigs: &[Arc<Rig>], kind: Kind, count: Option<usize>) -> Result<Arc<Rig>> {
    let name = node.text()?;
    let Some(rig) = rigs.iter().find(|rig| rig.name == name) else {
        let cause = unknown("rig", name, rigs.iter().map(|rig| rig.name()));
        return Err(node.error(format!("a rig must be declared as [rigs.NAME], but {cause}")));
    };
    let bones = rig.bones.len();
    if kind != Kind::Rotation || count != Some(bones) {
        let cause = format!(r#"rig `{name}` has {bones} bones, so it needs `kind = "rotation", count = {bones}`"#);
        return Err(node.error(cause));
    }
    Ok(Arc::clone(rig))
}

fn read_tolerance(node: Node<'_>) -> Result<f64> {
    node.number("a number, 0 or more", |tolerance| tolerance >= 0.0 && tolerance.is_finite())
}

fn refuse_unsuited_keys(table: &Table<'_>, kind: Kind, tolerance: f64) -> Result<()> {
    for (key, setting) in SETTINGS {
        let Some(node) = table.get(key) else { continue };
        // Every kind can be exact.
        let asks_for_exact = setting == Setting::Tolerance && tolerance == 0.0;
        let has_no_speed = setting == Setting::MaxSpeed && !kind.is_flat();
        if has_no_speed || (!kind.family().takes(setting) && !asks_for_exact) {
            return Err(node.key_error(format!("a field of kind `{kind}` takes no `{key}`")));
        }
    }
    Ok(())
}

/// `centred` is the default range in the field's unit.
fn read_angle_range(node: Node<'_>, centred: AngleRange) -> Result<AngleRange> {
    let turn = centred.turn();
    let wanted =
        if centred.radians { "one whole turn, such as [0, 6.2832]" } else { "one whole turn, such as [0, 360]" };
    let mut ends = Vec::new();
    for end in node.list()? {
        ends.push(end.number(wanted, |end| end.abs() <= 2.0 * turn)?);
    }
    let [start, end] = ends[..] else { return Err(node.must_be(wanted)) };
    if ((end - start) / turn - 1.0).abs() >= TURN_SLACK {
        return Err(node.must_be(wanted));
    }

    let nearest_quarter = (4.0 * start / turn).round() * turn / 4.0;
    let means_quarter = centred.radians && (start - nearest_quarter).abs() < QUARTER_TURN_SLACK;
    Ok(AngleRange { start: if means_quarter { nearest_quarter } else { start }, ..centred })
}

fn read_role(node: Node<'_>, kind: Kind, count: Option<usize>) -> Result<Role> {
    let role = node.choice(Role::ALL, Role::name)?;
    if count.is_some() {
        return Err(node.error("a field with a `count` cannot play a role".into()));
    }
    if !kind.roles().contains(&role) {
        return Err(node.error(format!("a field of kind `{kind}` cannot play this role")));
    }
    Ok(role)
}

fn read_columns(node: Node<'_>, kind: Kind, count: Option<usize>) -> Result<Vec<String>> {
    let names = node.list()?;
    let wanted = kind.components().max(1) * count.unwrap_or(1);
    if names.len() != wanted {
        return Err(node.error(format!("a field of kind `{kind}` takes {wanted} columns, not {}", names.len())));
    }
    names.into_iter().map(|name| name.text().map(String::from)).collect()
}
