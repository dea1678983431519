//! Encodes the schema record.

use kineo_wire::varint;

use super::{SchemaRecord, Span};
use crate::file::put_text;
use crate::schema::{AngleRange, Coding};
use crate::{EventKind, Field, Handedness, Track};

impl SchemaRecord {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let schema = &self.schema;
        let Span { from, to } = self.span;
        let is_left_handed = schema.handedness == Handedness::Left;

        let mut out = Vec::new();
        put_flags(&mut out, &[is_left_handed, schema.forward.is_some(), from.is_some(), to.is_some()]);
        out.push(schema.up.code());
        if let Some(forward) = schema.forward {
            out.push(forward.code());
        }
        if let Some(from) = from {
            varint::put_signed(&mut out, from);
        }
        if let Some(to) = to {
            varint::put_signed(&mut out, to);
        }
        varint::put(&mut out, schema.time_tolerance as u64);
        put_list(&mut out, &schema.tracks, put_track);
        put_list(&mut out, &schema.events, put_event_kind);
        out
    }
}

fn put_track(out: &mut Vec<u8>, track: &Track) {
    put_text(out, &track.name);
    put_flags(out, &[track.sparse, track.rate.is_some()]);
    if let Some(rate) = track.rate {
        put_float(out, rate);
    }
    varint::put(out, track.gap_micros() as u64);
    put_fields(out, track.fields());
}

fn put_event_kind(out: &mut Vec<u8>, kind: &EventKind) {
    put_text(out, &kind.name);
    put_fields(out, kind.fields());
}

fn put_fields(out: &mut Vec<u8>, fields: &[Field]) {
    let stored: Vec<_> = fields.iter().flat_map(Field::to_stored).collect();
    put_list(out, &stored, put_field);
}

fn put_field(out: &mut Vec<u8>, field: &Field) {
    let Field { range, max_speed, interpolation, role, .. } = *field;
    let is_lossy = field.tolerance > 0.0;
    let has_start = range != AngleRange::centred(range.radians);
    let has_columns = !field.columns.is_empty();

    put_text(out, &field.name);
    out.push(field.kind.code());
    put_flags(
        out,
        &[
            is_lossy,
            range.radians,
            has_start,
            max_speed.is_some(),
            interpolation.is_some(),
            role.is_some(),
            has_columns,
        ],
    );
    if has_start {
        put_float(out, range.start);
    }
    put_grid(out, field);
    if let Some(max_speed) = max_speed {
        put_float(out, max_speed);
    }
    if let Some(interpolation) = interpolation {
        out.push(interpolation.code());
    }
    if let Some(role) = role {
        out.push(role.code());
    }
    for column in &field.columns {
        put_text(out, column);
    }
}

/// Writes the grid of a lossy field. Other fields have none.
fn put_grid(out: &mut Vec<u8>, field: &Field) {
    match field.coding {
        Coding::Linear(grid) => put_float(out, grid.step()),
        Coding::Angle(grid) => {
            put_float(out, field.tolerance);
            varint::put(out, grid.cells().into());
        }
        Coding::Rotation(grid) => {
            put_float(out, field.tolerance);
            put_float(out, grid.step());
        }
        Coding::Exact | Coding::Int | Coding::Bool | Coding::Blob => {}
    }
}

/// Packs the flags into one byte, with the first in bit 0.
fn put_flags(out: &mut Vec<u8>, flags: &[bool]) {
    let mut byte = 0;
    for (bit, &flag) in flags.iter().enumerate() {
        byte |= u8::from(flag) << bit;
    }
    out.push(byte);
}

fn put_float(out: &mut Vec<u8>, number: f64) {
    out.extend_from_slice(&number.to_le_bytes());
}

fn put_list<T>(out: &mut Vec<u8>, items: &[T], put_item: impl Fn(&mut Vec<u8>, &T)) {
    varint::put(out, items.len() as u64);
    for item in items {
        put_item(out, item);
    }
}
