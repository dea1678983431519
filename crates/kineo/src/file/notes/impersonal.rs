//! The record that lists the fields that are not personal, which anonymising leaves unchanged.

use kineo_wire::varint::{self, Reader};

use super::varint_size;
use crate::Schema;
use crate::notes::{FieldPlace, FieldSet};

/// The record counts flat fields, as the schema record does.
pub(crate) fn write_impersonal(impersonal: &FieldSet, schema: &Schema) -> Vec<u8> {
    let field_sets: Vec<_> = schema.field_sets().collect();
    let mut bytes = Vec::new();
    for FieldPlace { set, field } in impersonal.places() {
        varint::put(&mut bytes, set as u64);
        varint::put(&mut bytes, field_sets[set].stored_range(field).start as u64);
    }
    bytes
}

/// Returns an upper bound on the record's size, for when it lists every field.
pub(crate) fn longest_impersonal(schema: &Schema) -> u64 {
    let mut size = 0;
    for (set, fields) in (0..).zip(schema.field_sets()) {
        let count = fields.stored as u64;
        size += count * (varint_size(set) + varint_size(count));
    }
    size
}

/// Returns `None` if the record is malformed, or names a field that the schema lacks.
pub(crate) fn read_impersonal(bytes: &[u8], schema: &Schema) -> Option<FieldSet> {
    let field_sets: Vec<_> = schema.field_sets().collect();
    let mut reader = Reader::new(bytes);
    let mut impersonal = FieldSet::default();
    while !reader.rest().is_empty() {
        let set: usize = reader.unsigned()?.try_into().ok()?;
        let stored = reader.unsigned()?.try_into().ok()?;
        let field = field_sets.get(set)?.starting_at_stored(stored)?;
        impersonal.set(FieldPlace { set, field }, true);
    }
    Some(impersonal)
}
