//! One field of a track or a kind of event, as a config declares it.

use super::node::{Node, Table};
use crate::schema::{AngleRange, Coding, Setting};
use crate::{Field, Interpolation, Kind, Result, Role};

const KEYS: &[&str] =
    &["kind", "tolerance", "unit", "range", "max_speed", "interpolation", "role", "columns", "personal"];

/// The keys that suit only some kinds.
const SETTINGS: [(&str, Setting); 5] = [
    ("tolerance", Setting::Tolerance),
    ("unit", Setting::Unit),
    ("range", Setting::Range),
    ("max_speed", Setting::MaxSpeed),
    ("personal", Setting::Personal),
];

/// A `range` may miss a whole turn by this share of one.
const TURN_SLACK: f64 = 1e-3;
/// In radians. Nobody can write π out, so a `range` that starts this near a quarter turn starts on it.
const QUARTER_TURN_SLACK: f64 = 5e-3;

pub(super) fn read_field(node: Node<'_>) -> Result<Field> {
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

    Ok(Field {
        name: node.key.into(),
        kind,
        tolerance,
        range,
        coding,
        max_speed: table.read("max_speed", Node::positive)?,
        interpolation: table.read("interpolation", |mode| mode.choice(Interpolation::ALL, Interpolation::name))?,
        role: table.read("role", |role| read_role(role, kind))?,
        columns: table.read("columns", |columns| read_columns(columns, kind))?.unwrap_or_default(),
        personal: table.read("personal", Node::flag)?,
    })
}

fn read_tolerance(node: Node<'_>) -> Result<f64> {
    node.number("a number, 0 or more", |tolerance| tolerance >= 0.0 && tolerance.is_finite())
}

fn refuse_unsuited_keys(table: &Table<'_>, kind: Kind, tolerance: f64) -> Result<()> {
    for (key, setting) in SETTINGS {
        let Some(node) = table.get(key) else { continue };
        // Every kind can be exact.
        let asks_for_exact = setting == Setting::Tolerance && tolerance == 0.0;
        if !kind.family().takes(setting) && !asks_for_exact {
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

fn read_role(node: Node<'_>, kind: Kind) -> Result<Role> {
    let role = node.choice(Role::ALL, Role::name)?;
    if !kind.roles().contains(&role) {
        return Err(node.error(format!("a field of kind `{kind}` cannot play this role")));
    }
    Ok(role)
}

fn read_columns(node: Node<'_>, kind: Kind) -> Result<Vec<String>> {
    let names = node.list()?;
    let wanted = kind.components().max(1);
    if names.len() != wanted {
        return Err(node.error(format!("a field of kind `{kind}` takes {wanted} columns, not {}", names.len())));
    }
    names.into_iter().map(|name| name.text().map(String::from)).collect()
}
