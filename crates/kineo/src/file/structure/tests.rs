use proptest::prelude::*;

use super::*;
use crate::file::{SchemaRecord, Span};
use crate::{Config, Limits, Schema};

const RICH: &str = r#"
    [tracks.people]
    forward = "-z"
    [tracks.people.fields]
    plain = { kind = "int" }
    "look.tint" = { kind = "colour", tolerance = 0.01 }
    parent = { kind = "entity", role = "parent" }
    bones = { kind = "rotation", count = 2, rig = "arm" }
    [tracks.score]
    global = true
    fields.value = { kind = "any", whole = true }
    [rigs.arm]
    parents = [-1, 0]
    offsets = [[0, 0, 0], [0, 1, 0]]
"#;

fn flatten(schema: &Schema) -> Schema {
    let bytes = SchemaRecord { schema: schema.clone().into(), span: Span::default() }.to_bytes();
    Schema::clone(&SchemaRecord::parse(&bytes, &Limits::default()).unwrap().unwrap().schema)
}

#[test]
fn the_record_has_the_bytes_that_the_format_specifies() {
    let config: Config = RICH.parse().unwrap();
    #[rustfmt::skip]
    let expected: &[u8] = &[
        1, 6, 0, 1, 10, 0, 1, 4,    // a colour at flat field 1, with a dot at byte 4
        1, 6, 0, 3, 11, 4, 4, 0,    // an entity that is the parent
        0, 33, 3, b'a', b'r', b'm', 2,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        1, 0, 0, 0, 0, 0, 0, 0x80, 0x3F, 0, 0, 0, 0, 0,
        1, 7, 0, 4, 4, 10, 2, 0, 0, // two rotations that pose rig 0
        1, 5, 1, 0, 12, 1, 0,       // the whole value of track 1 is an `any`
        4, 2, 0, 5,                 // track 0 faces along -z
        2, 1, 1,                    // track 1 is global
    ];
    assert_eq!(write_structure(config.schema()), expected);
}

#[test]
fn the_flat_fields_are_regrouped_as_they_were_declared() {
    let config: Config = RICH.parse().unwrap();
    let flat = flatten(config.schema());
    let names: Vec<_> = flat.tracks()[0].fields().iter().map(|field| field.name()).collect();
    assert_eq!(names, ["plain", "look.tint", "look.tint_a", "parent", "bones_0", "bones_1"]);

    let mut bytes = write_structure(config.schema());
    // An item from a later release.
    bytes.extend([99, 2, 7, 7]);
    let read = read_structure(&bytes, &flat, &Limits::default()).unwrap();
    assert_eq!(write_structure(&read), write_structure(config.schema()));
    assert_eq!(read.tracks()[0].fields()[1], config.schema().tracks()[0].fields()[1]);
}

proptest! {
    #[test]
    fn a_changed_record_is_refused_or_keeps_the_rows_as_they_are(changes in prop::collection::vec((0_usize..70, 0_u8..16), 1..4)) {
        let config: Config = RICH.parse().unwrap();
        let flat = flatten(config.schema());
        let mut bytes = write_structure(config.schema());
        for (at, byte) in changes {
            bytes[at] = byte;
        }
        if let Some(schema) = read_structure(&bytes, &flat, &Limits::default()) {
            for (grouped, flat) in schema.field_sets().zip(flat.field_sets()) {
                prop_assert_eq!(&grouped.shape, &flat.shape);
                prop_assert!(grouped.list.iter().all(|field| field.is_whole || field.path().count() > 0));
            }
        }
    }
}
