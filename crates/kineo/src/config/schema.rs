//! The parts of a config that make the schema: the axes, `[tracks]` and `[events]`.

use super::RATES;
use super::field::read_field;
use super::node::{Node, Table};
use crate::schema::{Fields, Named};
use crate::{Axis, EventKind, Handedness, Limits, Result, Schema, Track, time};

pub(super) fn read_schema(top: &Table<'_>, time_tolerance: i64, limits: &Limits) -> Result<Schema> {
    let read_axis = |node: Node<'_>| node.choice(Axis::ALL, Axis::name);
    let up = top.read("up", read_axis)?.unwrap_or(Axis::Y);
    let forward = top.read("forward", read_axis)?;
    let handedness = top.read("handedness", |node| node.choice(Handedness::ALL, Handedness::name))?;

    let mut tracks = Vec::new();
    for node in named_entries(top.table("tracks")?, "tracks", limits.tracks)? {
        tracks.push(read_track(node, limits)?);
    }
    let mut events = Vec::new();
    for node in named_entries(top.table("events")?, "tracks", limits.tracks)? {
        events.push(read_event_kind(node, limits)?);
    }
    Ok(Schema {
        up,
        forward,
        handedness: handedness.unwrap_or(Handedness::Right),
        time_tolerance,
        tracks: Named::new(tracks, Track::name),
        events: Named::new(events, EventKind::name),
    })
}

/// Returns the entries of a table, if each has a name and their count is within a limit.
fn named_entries<'a>(table: Table<'a>, limit_name: &str, limit: u64) -> Result<Vec<Node<'a>>> {
    let entries = table.entries;
    if let Some(extra) = entries.get(usize::try_from(limit).unwrap_or(usize::MAX)) {
        return Err(extra.key_error(format!("{} is over the limit `{limit_name}` of {limit}", entries.len())));
    }
    if let Some(nameless) = entries.iter().find(|entry| entry.key.is_empty()) {
        return Err(nameless.key_error("a name cannot be empty".into()));
    }
    Ok(entries)
}

fn read_track(node: Node<'_>, limits: &Limits) -> Result<Track> {
    let table = node.table()?;
    table.allow_only(&["rate", "sparse", "max_gap", "fields"])?;
    let sparse = table.read("sparse", Node::flag)?.unwrap_or(false);
    let is_rate = |rate| RATES.contains(&rate);
    Ok(Track {
        name: node.key.into(),
        rate: table.read("rate", |rate| rate.number("a number of samples a second, above 0", is_rate))?,
        sparse,
        max_gap: table.read("max_gap", Node::positive_seconds)?.map(time::micros),
        update_interval: 0,
        fields: read_fields(node, sparse, limits)?,
    })
}

fn read_event_kind(node: Node<'_>, limits: &Limits) -> Result<EventKind> {
    node.table()?.allow_only(&["fields"])?;
    let is_sparse = false;
    Ok(EventKind { name: node.key.into(), fields: read_fields(node, is_sparse, limits)? })
}

/// `owner` is a track or a kind of event.
fn read_fields(owner: Node<'_>, is_sparse: bool, limits: &Limits) -> Result<Fields> {
    let entries = named_entries(owner.table()?.table("fields")?, "fields", limits.fields)?;
    let list = entries.into_iter().map(read_field).collect::<Result<_>>()?;
    Fields::new(list, is_sparse).ok_or_else(|| owner.key_error("these fields cannot be laid out in a row".into()))
}
