//! The parts of a config that make the schema: the axes, `[tracks]` and `[events]`.

use std::collections::HashSet;
use std::sync::Arc;

use super::RATES;
use super::field::read_field;
use super::node::{Node, Table};
use super::rig::read_rig;
use crate::schema::tree::possible_splits;
use crate::schema::{Fields, Named, SampleOn};
use crate::{Axis, EventKind, Field, Handedness, Limits, Result, Rig, Schema, Track, time};

/// What the fields of any track or kind of event may refer to.
struct Context<'a> {
    rigs: Vec<Arc<Rig>>,
    limits: &'a Limits,
}

pub(super) fn read_schema(top: &Table<'_>, time_tolerance: i64, limits: &Limits) -> Result<Schema> {
    let up = top.read("up", read_axis)?.unwrap_or(Axis::Y);
    let forward = top.read("forward", read_axis)?;
    let handedness = top.read("handedness", |node| node.choice(Handedness::ALL, Handedness::name))?;

    let mut context = Context { rigs: Vec::new(), limits };
    for node in named_entries(top.table("rigs")?, "tracks", limits.tracks)? {
        context.rigs.push(Arc::new(read_rig(node)?));
    }
    let mut tracks = Vec::new();
    for node in named_entries(top.table("tracks")?, "tracks", limits.tracks)? {
        tracks.push(read_track(node, &context)?);
    }
    let mut events = Vec::new();
    for node in named_entries(top.table("events")?, "tracks", limits.tracks)? {
        events.push(read_event_kind(node, &context)?);
    }
    let mut schema = Schema {
        up,
        forward,
        handedness: handedness.unwrap_or(Handedness::Right),
        time_tolerance,
        tracks: Named::new(tracks, Track::name),
        layers: 0,
        events: Named::new(events, EventKind::name),
    };

    // In a config that the first release accepts, a dot is part of the name until a recorded value shows otherwise.
    if schema.is_rich() {
        take_dots_as_paths(&mut schema);
    }
    Ok(schema)
}

fn read_axis(node: Node<'_>) -> Result<Axis> {
    node.choice(Axis::ALL, Axis::name)
}

fn take_dots_as_paths(schema: &mut Schema) {
    let of_tracks = schema.tracks.iter_mut().map(|track| &mut track.fields);
    let of_events = schema.events.iter_mut().map(|kind| &mut kind.fields);
    for fields in of_tracks.chain(of_events).filter(|fields| fields.has_dots()) {
        let splits: Vec<_> = fields.list.iter().map(|field| possible_splits(&fields.list, field.stem(), 0)).collect();
        fields.set_splits(splits);
    }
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

fn read_track(node: Node<'_>, context: &Context<'_>) -> Result<Track> {
    let table = node.table()?;
    table.allow_only(&["rate", "sparse", "max_gap", "fields", "global", "sample_on", "forward"])?;
    let sparse = table.read("sparse", Node::flag)?.unwrap_or(false);
    let is_rate = |rate| RATES.contains(&rate);
    let rate = table.read("rate", |rate| rate.number("a number of samples a second, above 0", is_rate))?;
    let max_gap = table.read("max_gap", Node::positive_seconds)?.map(time::micros);

    let global = table.read("global", Node::flag)?.unwrap_or(false);
    if let Some(key) = table.get("sparse").filter(|_| global && sparse) {
        return Err(key.key_error("a global track has no entities, so it cannot be sparse".into()));
    }

    let fields = read_fields(node, sparse, context)?;
    let mut sample_on = table.read("sample_on", |causes| read_sample_on(causes, sparse))?.unwrap_or_default();
    sample_on.change = !fields.watched.is_empty();
    let forward = table.read("forward", read_axis)?;
    Ok(Track { rate, max_gap, global, forward, sample_on, ..Track::new(node.key.into(), sparse, fields) })
}

fn read_sample_on(node: Node<'_>, is_sparse: bool) -> Result<SampleOn> {
    let mut sample_on = SampleOn::default();
    for cause in node.list()? {
        match cause.choice(&["spawn", "despawn"], |name| name)? {
            "spawn" => sample_on.spawn = true,
            _ if is_sparse => {
                let cause_text = "a sparse track cannot tell when an entity despawns; remove this, or `sparse`";
                return Err(cause.error(cause_text.into()));
            }
            _ => sample_on.despawn = true,
        }
    }
    Ok(sample_on)
}

fn read_event_kind(node: Node<'_>, context: &Context<'_>) -> Result<EventKind> {
    node.table()?.allow_only(&["fields"])?;
    let is_sparse = false;
    Ok(EventKind { name: node.key.into(), fields: read_fields(node, is_sparse, context)? })
}

/// `owner` is a track or a kind of event.
fn read_fields(owner: Node<'_>, is_sparse: bool, context: &Context<'_>) -> Result<Fields> {
    let limit = context.limits.fields;
    let entries = named_entries(owner.table()?.table("fields")?, "fields", limit)?;

    let mut list = Vec::new();
    let mut stored_names = HashSet::new();
    for &entry in &entries {
        let fields = read_field(entry, &context.rigs, context.limits)?;
        if entries.len() > 1 && fields.iter().any(|field| field.is_whole) {
            return Err(entry.key_error("a `whole` field holds the whole value, so it must be the only one".into()));
        }
        for stored in fields.iter().flat_map(Field::to_stored) {
            if let Some(name) = stored_names.replace(stored.name) {
                let cause = format!("two fields would be stored as `{name}`; rename one, or give it `kind = \"any\"`");
                return Err(entry.key_error(cause));
            }
        }
        if stored_names.len() as u64 > limit {
            return Err(entry.key_error(format!("{} is over the limit `fields` of {limit}", stored_names.len())));
        }
        list.extend(fields);
    }
    Fields::new(list, is_sparse).ok_or_else(|| owner.key_error("these fields cannot be laid out in a row".into()))
}
