//! The list of fields that name nobody.

use kineo_wire::varint::{self, Reader};

use super::varint_size;
use crate::Schema;
use crate::notes::{FieldPlace, FieldSet};

pub(crate) fn write_impersonal(impersonal: &FieldSet) -> Vec<u8> {
    let mut bytes = Vec::new();
    for FieldPlace { set, field } in impersonal.places() {
        varint::put(&mut bytes, set as u64);
        varint::put(&mut bytes, field as u64);
    }
    bytes
}

/// The size of a list of all the fields.
pub(crate) fn longest_impersonal(schema: &Schema) -> u64 {
    let mut size = 0;
    for (set, fields) in (0..).zip(schema.field_sets()) {
        let count = fields.list.len() as u64;
        size += count * (varint_size(set) + varint_size(count));
    }
    size
}

/// `None` if it is malformed, or names a field that the schema lacks.
pub(crate) fn read_impersonal(bytes: &[u8], schema: &Schema) -> Option<FieldSet> {
    let field_counts: Vec<_> = schema.field_sets().map(|fields| fields.list.len()).collect();
    let mut reader = Reader::new(bytes);
    let mut impersonal = FieldSet::default();
    while !reader.rest().is_empty() {
        let set = reader.unsigned()?.try_into().ok()?;
        let field = reader.unsigned()?.try_into().ok()?;
        if field >= *field_counts.get::<usize>(set)? {
            return None;
        }
        impersonal.set(FieldPlace { set, field }, true);
    }
    Some(impersonal)
}
