use super::*;
use crate::{Axis, Config, Error, Interpolation, Kind, Limits, Role};

const CONFIG: &str = r#"
up = "z"
forward = "-x"
handedness = "left"

[tracks.car]
rate = 2
sparse = true
max_gap = 0.001

[tracks.car.fields]
p = { kind = "vec2", tolerance = 0.25, max_speed = 8, interpolation = "cubic", role = "position", columns = ["x", "y"] }
a = { kind = "angle", tolerance = 1, range = [0, 360] }

[events.hit.fields]
n = { kind = "int" }
"#;

/// [`CONFIG`], with a visible span from -1 to 64.
#[rustfmt::skip]
const RECORD: &[u8] = &[
    0b1111,                          // left-handed, has forward, has from, has to
    2, 3,                            // up is z, forward is -x
    0x01, 0x80, 0x01,                // from -1 to 64
    0,                               // time tolerance
    1,                               // one track
    3, b'c', b'a', b'r', 0b11,       // sparse, has rate
    0, 0, 0, 0, 0, 0, 0x00, 0x40,    // rate 2.0
    0xE8, 0x07,                      // max_gap 1000
    2,                               // two fields
    1, b'p', 1, 0b111_1001,          // vec2: lossy, has max speed, interpolation, role and columns
    0, 0, 0, 0, 0, 0, 0xE0, 0x3F,    // step 0.5
    0, 0, 0, 0, 0, 0, 0x20, 0x40,    // max speed 8.0
    3, 0,                            // cubic, position
    1, b'x', 1, b'y',                // columns
    1, b'a', 3, 0b101,               // angle: lossy, has start
    0, 0, 0, 0, 0, 0, 0, 0,          // start 0.0
    0, 0, 0, 0, 0, 0, 0xF0, 0x3F,    // tolerance 1.0
    0xB4, 0x01,                      // 180 cells in a turn
    1,                               // one kind of event
    3, b'h', b'i', b't',
    1,                               // one field
    1, b'n', 5, 0,                   // int
];

const ONE_HALF: [u8; 8] = [0, 0, 0, 0, 0, 0, 0xE0, 0x3F];

fn example() -> SchemaRecord {
    let config: Config = CONFIG.parse().unwrap();
    SchemaRecord { schema: Arc::new(config.schema().clone()), span: Span { from: Some(-1), to: Some(64) } }
}

/// Parses a record, and checks that it is written back unchanged.
fn parse(bytes: &[u8]) -> Option<SchemaRecord> {
    let record = SchemaRecord::parse(bytes, &Limits::default()).unwrap()?;
    assert_eq!(record.to_bytes(), bytes);
    Some(record)
}

/// Parses a schema that has one field. `after_name` starts with the field's kind.
fn parse_field(after_name: &[u8]) -> Option<crate::Field> {
    let before = [0, 1, 0, 0, 1, 1, b'e', 1, 1, b'f'];
    let record = parse(&[&before, after_name].concat())?;
    Some(record.schema.events()[0].fields()[0].clone())
}

#[test]
fn a_schema_is_written_as_the_format_specifies() {
    assert_eq!(example().to_bytes(), RECORD);
}

#[test]
fn a_schema_is_read_as_the_format_specifies() {
    assert_eq!(parse(RECORD), Some(example()));
}

#[test]
fn a_record_that_is_cut_short_is_malformed() {
    for length in 0..RECORD.len() {
        assert_eq!(parse(&RECORD[..length]), None, "{length} bytes");
    }
}

#[test]
fn a_lossy_rotation_stores_its_tolerance_and_then_its_step() {
    let one_32nd = [0, 0, 0, 0, 0, 0, 0xA0, 0x3F];
    let field = parse_field(&[&[4, 0b11][..], &ONE_HALF, &one_32nd].concat()).unwrap();
    assert_eq!(field.tolerance(), 0.5);
    assert!(field.range.radians);
    assert!(matches!(field.coding, crate::schema::Coding::Rotation(grid) if grid.step() == 0.03125));
}

#[test]
fn every_kind_keeps_its_code() {
    use Kind::*;
    let kinds = [Float, Vec2, Vec3, Angle, Rotation, Int, Bool, Text, Bytes];
    for (code, kind) in (0..).zip(kinds) {
        assert_eq!(parse_field(&[code, 0]).unwrap().kind, kind);
    }
    assert_eq!(parse_field(&[9, 0]), None);
}

#[test]
fn every_interpolation_keeps_its_code() {
    use Interpolation::*;
    let has_interpolation = 1 << 4;
    for (code, interpolation) in (0..).zip([Hold, Linear, Smoothstep, Cubic]) {
        assert_eq!(parse_field(&[0, has_interpolation, code]).unwrap().interpolation, Some(interpolation));
    }
    assert_eq!(parse_field(&[0, has_interpolation, 4]), None);
}

#[test]
fn every_role_keeps_its_code() {
    let has_role = 1 << 5;
    for (code, role) in (0..).zip([Role::Position, Role::Rotation, Role::Yaw, Role::Pitch]) {
        assert_eq!(parse_field(&[0, has_role, code]).unwrap().role, Some(role));
    }
    assert_eq!(parse_field(&[0, has_role, 4]), None);
}

#[test]
fn every_axis_keeps_its_code() {
    use Axis::*;
    for (code, axis) in (0..).zip([X, Y, Z, NegativeX, NegativeY, NegativeZ]) {
        assert_eq!(parse(&[0, code, 0, 0, 0]).unwrap().schema.up(), axis);
    }
    assert_eq!(parse(&[0, 6, 0, 0, 0]), None);
}

#[test]
fn an_unknown_flag_is_malformed() {
    assert_eq!(parse(&[1 << 4, 1, 0, 0, 0]), None);
    assert_eq!(parse_field(&[0, 1 << 7]), None);
}

#[test]
fn a_grid_needs_a_kind_with_components_and_a_positive_step() {
    let lossy_field = |kind: u8, step: [u8; 8]| parse_field(&[&[kind, 1][..], &step].concat());
    assert_eq!(lossy_field(0, ONE_HALF).unwrap().tolerance(), 0.25);
    assert_eq!(lossy_field(5, ONE_HALF), None);
    assert_eq!(lossy_field(0, [0; 8]), None);
}

#[test]
fn a_count_over_a_limit_is_an_error() {
    let limits = Limits { fields: 1, ..Limits::default() };
    let error = SchemaRecord::parse(RECORD, &limits).unwrap_err();
    assert!(matches!(error, Error::Limit { name: "fields", declared: 2, limit: 1, .. }), "{error}");
}
