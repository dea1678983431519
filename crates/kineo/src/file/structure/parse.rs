//! Decodes the structure record, which is untrusted.

use std::sync::Arc;

use kineo_wire::varint::Reader;

use super::{HAS_COUNT, HAS_FROM, HAS_RIG, HAS_ROLE, HAS_TO, IS_WHOLE, item};
use crate::file::read_text;
use crate::schema::tree::MOST_STEPS;
use crate::schema::{Element, Fields, Setting};
use crate::time::Span;
use crate::{Axis, Bone, Field, Kind, Limits, Rig, Role, Schema, Time};

/// What an item says about the field that starts at one flat field.
struct Grouping {
    kind: Kind,
    is_whole: bool,
    count: Option<usize>,
    role: Option<Role>,
    rig: Option<Arc<Rig>>,
    splits: Vec<usize>,
}

/// Returns the schema that the record makes of the `flat` one, or `None` if the record is malformed or does not fit.
pub(crate) fn read_structure(bytes: &[u8], flat: &Schema, limits: &Limits) -> Option<Schema> {
    let mut schema = flat.clone();
    let mut rigs = Vec::new();
    // For each set, the grouping that starts at each flat field. It is empty if there is none.
    let mut groupings: Vec<Vec<Option<Grouping>>> = flat.field_sets().map(|_| Vec::new()).collect();
    let mut main_tracks = vec![None; flat.tracks.len()];

    let mut reader = Reader::new(bytes);
    while !reader.rest().is_empty() {
        let sort = reader.byte()?;
        let body = &mut Reader::new(reader.run()?);
        match sort {
            item::RIG if (rigs.len() as u64) < limits.tracks => rigs.push(Arc::new(read_rig(body, limits)?)),
            item::RIG => return None,
            item::FIELD => {
                let set = index(body)?;
                let first_stored = index(body)?;
                let of_set = groupings.get_mut(set)?;
                of_set.resize_with(schema.field_set_mut(set)?.list.len(), || None);
                *of_set.get_mut(first_stored)? = Some(read_grouping(body, &rigs)?);
            }
            item::GLOBAL => schema.tracks.get_mut(index(body)?)?.global = true,
            item::LAYER => {
                let layer = index(body)?;
                let main = index(body)?;
                schema.tracks.get_mut(layer)?.span = read_span(body)?;
                if main != layer {
                    main_tracks[layer] = Some(main);
                }
            }
            item::FORWARD => {
                let track = schema.tracks.get_mut(index(body)?)?;
                track.forward = Some(*Axis::ALL.get(usize::from(body.byte()?))?);
            }
            _ => {}
        }
    }

    for (set, groupings) in groupings.iter().enumerate().filter(|(_, of_set)| !of_set.is_empty()) {
        let is_sparse = schema.tracks.get(set).is_some_and(|track| track.sparse);
        let fields = schema.field_set_mut(set)?;
        *fields = Fields::new(group(&fields.list, groupings)?, is_sparse)?;
    }
    attach_layers(&mut schema, &main_tracks)?;
    Some(schema)
}

fn index(reader: &mut Reader<'_>) -> Option<usize> {
    reader.unsigned()?.try_into().ok()
}

fn read_rig(reader: &mut Reader<'_>, limits: &Limits) -> Option<Rig> {
    let name = read_text(reader)?;
    let mut bones = Vec::new();
    for _ in 0..reader.unsigned().filter(|&count| count <= limits.fields)? {
        let parent = index(reader)?.checked_sub(1);
        let mut offset = [0.0; 3];
        for number in &mut offset {
            let bytes = reader.bytes(size_of::<f32>())?.try_into().ok()?;
            *number = Some(f32::from_le_bytes(bytes)).filter(|number| number.is_finite())?;
        }
        bones.push(Bone { parent, offset, name: read_text(reader)? });
    }
    Some(Rig { name, bones }).filter(|rig| rig.first_rootless_bone().is_none())
}

fn read_grouping(reader: &mut Reader<'_>, rigs: &[Arc<Rig>]) -> Option<Grouping> {
    let kind = *Kind::ALL.get(usize::from(reader.byte()?))?;
    let flags = reader.byte()?;
    let count = if flags & HAS_COUNT != 0 { Some(index(reader)?) } else { None };
    // A role from a later release is left out.
    let role_code = if flags & HAS_ROLE != 0 { Some(reader.byte()?) } else { None };
    let role = kind.roles().iter().copied().find(|role| Some(role.code()) == role_code);
    let rig = if flags & HAS_RIG != 0 { Some(Arc::clone(rigs.get(index(reader)?)?)) } else { None };

    let mut splits = Vec::new();
    for _ in 0..index(reader).filter(|&count| count < MOST_STEPS)? {
        splits.push(index(reader)?);
    }

    let suits_count = count.is_none_or(|count| count > 0 && kind.family().takes(Setting::Count));
    let suits_rig = rig.as_ref().is_none_or(|rig| kind == Kind::Rotation && count == Some(rig.bones.len()));
    (suits_count && suits_rig).then_some(Grouping { kind, is_whole: flags & IS_WHOLE != 0, count, role, rig, splits })
}

fn read_span(reader: &mut Reader<'_>) -> Option<Span> {
    let flags = reader.byte()?;
    let mut time = || Time(reader.signed()?).checked_micros();
    let from = if flags & HAS_FROM != 0 { Some(time()?) } else { None };
    let to = if flags & HAS_TO != 0 { Some(time()?) } else { None };
    Some(Span { from, to })
}

/// Returns the fields that the groupings make of the flat ones.
fn group(flat: &[Field], groupings: &[Option<Grouping>]) -> Option<Vec<Field>> {
    let mut fields = Vec::new();
    let mut next = 0;
    for (first_stored, grouping) in groupings.iter().enumerate() {
        let Some(grouping) = grouping else { continue };
        fields.extend_from_slice(flat.get(next..first_stored)?);
        next = first_stored;

        let first_field = fields.len();
        for index in 0..grouping.count.unwrap_or(1) {
            let parts = flat.get(next..next + grouping.kind.stored_as().len())?;
            next += parts.len();
            let element = grouping.count.map(|count| Element { index, count });
            fields.push(join(parts, grouping, element)?);
        }

        let stem = fields[first_field].stem();
        let shares_stem = fields[first_field..].iter().all(|field| field.stem() == stem);
        let is_alone = first_stored == 0 && next == flat.len();
        if !shares_stem || (grouping.is_whole && !is_alone) {
            return None;
        }
    }
    fields.extend_from_slice(&flat[next..]);
    Some(fields)
}

/// Returns the field that these flat ones store.
fn join(parts: &[Field], grouping: &Grouping, element: Option<Element>) -> Option<Field> {
    let first = parts.first()?;
    let fits = |(part, &kind): (&Field, &Kind)| part.kind == kind && part.coding == first.coding;
    if !parts.iter().zip(grouping.kind.stored_as()).all(fits) {
        return None;
    }

    let has_columns = parts.iter().all(|part| !part.columns.is_empty());
    let field = Field {
        kind: grouping.kind,
        role: grouping.role.or(first.role),
        max_speed: first.max_speed.filter(|_| grouping.kind.is_flat()),
        columns: parts.iter().filter(|_| has_columns).flat_map(|part| part.columns.clone()).collect(),
        splits: grouping.splits.clone(),
        is_whole: grouping.is_whole,
        element,
        rig: grouping.rig.clone(),
        ..first.clone()
    };
    let is_dot = |&dot: &usize| field.stem().as_bytes().get(dot) == Some(&b'.');
    let has_valid_splits = field.splits.iter().all(is_dot) && field.splits.is_sorted_by(|a, b| a < b);
    has_valid_splits.then_some(field)
}

/// `main_tracks` gives the track that each further layer belongs to. Those layers must be the last tracks.
fn attach_layers(schema: &mut Schema, main_tracks: &[Option<usize>]) -> Option<()> {
    let layers = main_tracks.iter().flatten().count();
    let first_layer = schema.tracks.len() - layers;
    for (layer, &main) in main_tracks.iter().enumerate() {
        let Some(main) = main else { continue };
        if layer < first_layer || main >= first_layer {
            return None;
        }
        let (layer_track, main_track) = (&schema.tracks[layer], &schema.tracks[main]);
        let has_same_fields = layer_track.fields.list == main_track.fields.list;
        if !has_same_fields || layer_track.global != main_track.global {
            return None;
        }
        schema.tracks[main].layers.push(layer);
    }
    schema.layers = layers;
    Some(())
}
