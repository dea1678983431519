//! Encodes the structure record.

use kineo_wire::varint;

use super::{HAS_COUNT, HAS_FROM, HAS_RIG, HAS_ROLE, HAS_TO, IS_WHOLE, item};
use crate::file::put_text;
use crate::time::Span;
use crate::{Field, Rig, Schema};

/// The body is empty if the schema is not rich.
pub(crate) fn write_structure(schema: &Schema) -> Vec<u8> {
    let mut out = Vec::new();
    let mut rigs = Vec::new();
    for (set, fields) in schema.field_sets().enumerate() {
        for (index, field) in fields.list.iter().enumerate() {
            let continues_list = field.element.is_some_and(|element| element.index > 0);
            if !field.is_rich() || continues_list {
                continue;
            }
            let rig = field.rig().map(|rig| number_rig(&mut out, &mut rigs, rig));
            put_item(&mut out, item::FIELD, |body| put_field(body, set, fields.stored_range(index).start, field, rig));
        }
    }

    for (main, track) in schema.tracks().iter().enumerate() {
        if let Some(axis) = track.forward {
            put_item(&mut out, item::FORWARD, |body| {
                varint::put(body, main as u64);
                body.push(axis.code());
            });
        }
        for layer in schema.layers_of(main) {
            if track.global {
                put_item(&mut out, item::GLOBAL, |body| varint::put(body, layer as u64));
            }
            let span = schema.tracks[layer].span;
            if layer != main || span != Span::default() {
                put_item(&mut out, item::LAYER, |body| put_layer(body, layer, main, span));
            }
        }
    }
    out
}

fn put_item(out: &mut Vec<u8>, sort: u8, put_body: impl FnOnce(&mut Vec<u8>)) {
    let mut body = Vec::new();
    put_body(&mut body);
    out.push(sort);
    varint::put_run(out, &body);
}

/// Returns a rig's number, and writes the rig if it is not among those `written`.
fn number_rig<'a>(out: &mut Vec<u8>, written: &mut Vec<&'a Rig>, rig: &'a Rig) -> usize {
    if let Some(number) = written.iter().position(|&other| other == rig) {
        return number;
    }
    put_item(out, item::RIG, |body| put_rig(body, rig));
    written.push(rig);
    written.len() - 1
}

fn put_rig(out: &mut Vec<u8>, rig: &Rig) {
    put_text(out, &rig.name);
    varint::put(out, rig.bones.len() as u64);
    for bone in &rig.bones {
        varint::put(out, bone.parent.map_or(0, |parent| parent as u64 + 1));
        out.extend(bone.offset.into_iter().flat_map(f32::to_le_bytes));
        put_text(out, &bone.name);
    }
}

fn flag(bit: u8, is_set: bool) -> u8 {
    if is_set { bit } else { 0 }
}

fn put_field(out: &mut Vec<u8>, set: usize, first_stored: usize, field: &Field, rig: Option<usize>) {
    let role = field.role.filter(|role| !role.is_flat());
    varint::put(out, set as u64);
    varint::put(out, first_stored as u64);
    out.push(field.kind.code());
    out.push(
        flag(IS_WHOLE, field.is_whole)
            | flag(HAS_COUNT, field.element.is_some())
            | flag(HAS_ROLE, role.is_some())
            | flag(HAS_RIG, rig.is_some()),
    );
    if let Some(element) = field.element {
        varint::put(out, element.count as u64);
    }
    if let Some(role) = role {
        out.push(role.code());
    }
    if let Some(rig) = rig {
        varint::put(out, rig as u64);
    }
    varint::put(out, field.splits.len() as u64);
    for &dot in &field.splits {
        varint::put(out, dot as u64);
    }
}

fn put_layer(out: &mut Vec<u8>, layer: usize, main: usize, span: Span) {
    varint::put(out, layer as u64);
    varint::put(out, main as u64);
    out.push(flag(HAS_FROM, span.from.is_some()) | flag(HAS_TO, span.to.is_some()));
    for time in span.from.into_iter().chain(span.to) {
        varint::put_signed(out, time);
    }
}
