//! The `[tracks]` and `[events]` of a config.

use super::RATES;
use super::node::{Node, optional, table};
use crate::schema::{AngleRange, Coding, Fields, INTERPOLATIONS, KINDS, ROLES};
use crate::{EventKind, Field, Kind, Limits, Result, Track, time};

/// Reads each entry of a table of at most `limit`.
pub(super) fn each<T>(
    node: Option<Node>,
    (name, limit): (&str, u64),
    read: impl Fn(Node) -> Result<T>,
) -> Result<Vec<T>> {
    let entries = table(node)?.0;
    if let Some(extra) = entries.get(usize::try_from(limit).unwrap_or(usize::MAX)) {
        return Err(extra.key_error(format!("{} is over the limit `{name}` of {limit}", entries.len())));
    }
    if let Some(nameless) = entries.iter().find(|entry| entry.key.is_empty()) {
        return Err(nameless.key_error("a name cannot be empty".into()));
    }
    entries.into_iter().map(read).collect()
}

pub(super) fn track(node: Node, limits: &Limits) -> Result<Track> {
    let [rate, sparse, max_gap, list] = node.table()?.keys(["rate", "sparse", "max_gap", "fields"])?;
    let sparse = optional(sparse, Node::flag)?.unwrap_or(false);
    Ok(Track {
        name: node.key.into(),
        rate: optional(rate, |rate| {
            rate.number("a number of samples a second, above 0", |rate| RATES.contains(&rate))
        })?,
        sparse,
        max_gap: optional(max_gap, Node::positive_seconds)?.map(time::micros),
        source_period: 0,
        fields: fields(node, list, sparse, limits)?,
    })
}

pub(super) fn event_kind(node: Node, limits: &Limits) -> Result<EventKind> {
    let [list] = node.table()?.keys(["fields"])?;
    Ok(EventKind { name: node.key.into(), fields: fields(node, list, false, limits)? })
}

fn fields(owner: Node, node: Option<Node>, sparse: bool, limits: &Limits) -> Result<Fields> {
    let list = each(node, ("fields", limits.fields), field)?;
    Fields::new(list, sparse).ok_or_else(|| owner.key_error("these fields cannot be laid out in a row".into()))
}

fn field(node: Node) -> Result<Field> {
    let entries = node.table().map_err(|_| node.must_be(r#"a table such as { kind = "float", tolerance = 0.01 }"#))?;
    let [kind, tolerance, unit, range, max_speed, interpolation, role, columns, personal] = entries.keys([
        "kind",
        "tolerance",
        "unit",
        "range",
        "max_speed",
        "interpolation",
        "role",
        "columns",
        "personal",
    ])?;
    let kind = kind.ok_or_else(|| node.key_error(format!("field `{}` needs a `kind`", node.key)))?.choice(&KINDS)?;
    let size = optional(tolerance, |node| node.number("a number, 0 or more", |size| size >= 0.0 && size.is_finite()))?;
    let size = size.unwrap_or(0.0);

    let applicable = [
        (tolerance, kind.components() > 0 || size == 0.0),
        (unit, matches!(kind, Kind::Angle | Kind::Rotation)),
        (range, kind == Kind::Angle),
        (max_speed, matches!(kind, Kind::Float | Kind::Vec2 | Kind::Vec3)),
        (personal, matches!(kind, Kind::Text | Kind::Bytes | Kind::Int)),
    ];
    if let Some(stray) = applicable.into_iter().find_map(|(node, applies)| node.filter(|_| !applies)) {
        return Err(stray.key_error(format!("a field of kind `{kind}` takes no `{}`", stray.key)));
    }
    let radians = optional(unit, |unit| unit.choice(&[("degrees", false), ("radians", true)]))?.unwrap_or(false);
    let range = optional(range, |range| angle_range(range, radians))?.unwrap_or(AngleRange::centred(radians));
    let coding = Coding::new(kind, size, range).ok_or_else(|| {
        tolerance.unwrap_or(node).error("32-bit cells cannot honour this tolerance; 0 is exact".into())
    })?;

    Ok(Field {
        name: node.key.into(),
        kind,
        tolerance: size,
        range,
        coding,
        max_speed: optional(max_speed, Node::positive)?,
        interpolation: optional(interpolation, |node| node.choice(&INTERPOLATIONS))?,
        role: optional(role, |node| match node.choice(&ROLES)? {
            role if role.suits(kind) => Ok(role),
            _ => Err(node.error(format!("a field of kind `{kind}` cannot play this role"))),
        })?,
        columns: optional(columns, |node| column_names(node, kind))?.unwrap_or_default(),
        personal: optional(personal, Node::flag)?,
    })
}

fn angle_range(node: Node, radians: bool) -> Result<AngleRange> {
    let turn = AngleRange::centred(radians).turn();
    let wanted = if radians { "one whole turn, such as [0, 6.2832]" } else { "one whole turn, such as [0, 360]" };
    let ends = node.list()?.into_iter().map(|end| end.number(wanted, |end| end.abs() <= 2.0 * turn));
    match ends.collect::<Result<Vec<_>>>()?[..] {
        [start, end] if ((end - start) / turn - 1.0).abs() < 1e-3 => {
            // Nobody can write π out, so a start that is nearly a quarter turn is one.
            let quarters = (4.0 * start / turn).round() * turn / 4.0;
            Ok(AngleRange { radians, start: if radians && (start - quarters).abs() < 5e-3 { quarters } else { start } })
        }
        _ => Err(node.must_be(wanted)),
    }
}

fn column_names(node: Node, kind: Kind) -> Result<Vec<String>> {
    let (names, wanted) = (node.list()?, kind.components().max(1));
    if names.len() != wanted {
        return Err(node.error(format!("a field of kind `{kind}` takes {wanted} columns, not {}", names.len())));
    }
    names.into_iter().map(|name| name.text().map(String::from)).collect()
}
