use super::*;
use crate::Config;

/// Declares a field with these keys.
fn field(keys: &str) -> Field {
    let config: Config = format!("[tracks.t.fields]\nf = {{ {keys} }}").parse().unwrap();
    config.schema().tracks()[0].fields()[0].clone()
}

fn quantise<const N: usize>(field: &Field, value: Value<'_>) -> Result<[i32; N], QuantiseError> {
    let mut cells = [0; N];
    field.quantise(&value, &mut cells)?;
    Ok(cells)
}

#[test]
fn a_lossy_vector_has_one_cell_for_each_axis() {
    let field = field("kind = 'vec3', tolerance = 0.01");
    assert_eq!(quantise(&field, Value::Vec3([12.3456, -1.0, 0.009])), Ok([617, -50, 0]));
    assert_eq!(field.restore(&[617, -50, 0]), Value::Vec3([12.34, -1.0, 0.0]));
    assert_eq!(Vec::from_iter(field.layouts()), [Layout::Smooth { axes: 3, step: 20_000 }]);
}

#[test]
fn a_layout_has_a_step_only_if_it_is_a_whole_u32_of_millionths() {
    assert_eq!(whole_millionths(0.000_001), 1);
    assert_eq!(whole_millionths(0.000_001_5), 0);
    assert_eq!(whole_millionths(4000.0), 4_000_000_000);
    assert_eq!(whole_millionths(5000.0), 0);
}

#[test]
fn a_lossy_angle_wraps_into_its_range() {
    // A turn has 180 cells of 2 degrees.
    let field = field("kind = 'angle', tolerance = 1");
    assert_eq!(quantise(&field, Value::Float(270.4)), Ok([135]));
    assert_eq!(field.restore(&[135]), Value::Float(-90.0));
}

#[test]
fn a_lossy_rotation_starts_with_the_index_of_its_largest_component() {
    let field = field("kind = 'rotation', tolerance = 1");
    assert_eq!(quantise(&field, Value::Rotation([0.0, -1.0, 0.0, 0.0])), Ok([1, 0, 0, 0]));
    assert_eq!(field.restore(&[3, 0, 0, 0]), Value::Rotation([0.0, 0.0, 0.0, 1.0]));
}

#[test]
fn an_exact_number_is_its_high_bits_and_then_its_rotated_low_bits() {
    // As an `f64`, `0.1_f32` is 0x3FB9_9999_A000_0000.
    let field = field("kind = 'vec2'");
    let value = Value::Vec2([1.0, 0.1_f32.into()]);
    let cells = [0x3FF0_0000, 0, 0x3FB9_9999, 0b101];
    assert_eq!(quantise(&field, value), Ok(cells));
    assert_eq!(field.restore(&cells), value);
    assert_eq!(Vec::from_iter(field.layouts()), [Layout::Smooth { axes: 4, step: 0 }]);
}

#[test]
fn exact_cells_that_no_writer_makes_are_unknown() {
    let infinity = [0x7FF0_0000, 0];
    assert_eq!(field("kind = 'float'").restore(&infinity), Value::Unknown);
    assert_eq!(field("kind = 'rotation'").restore(&[0; 8]), Value::Unknown);
}

#[test]
fn an_exact_angle_is_wrapped_when_it_is_restored() {
    let field = field("kind = 'angle', range = [0, 360]");
    for (angle, wrapped) in [(-90.0, 270.0), (360.0, 0.0), (725.0, 5.0), (-1e-20, 0.0)] {
        assert_eq!(field.restore(&exact_to_cells(angle)), Value::Float(wrapped));
    }
}

#[test]
fn a_quaternion_is_normalised_unless_it_nearly_has_unit_length() {
    assert_eq!(normalise([0.0, 3.0, 0.0, 4.0]), [0.0, 0.6, 0.0, 0.8]);
    assert_eq!(normalise([1e300, 0.0, 0.0, 0.0]), [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(normalise([1.000_001, 0.0, 0.0, 0.0]), [1.000_001, 0.0, 0.0, 0.0]);
}

#[test]
fn an_integer_has_a_signed_low_cell() {
    for (number, cells) in [
        (-1, [-1, 0]),
        (1 << 31, [i32::MIN, 1]),
        ((3 << 32) + 7, [7, 3]),
        (i64::MIN, [0, i32::MIN]),
        (i64::MAX, [-1, i32::MIN]),
    ] {
        assert_eq!(split(number), cells);
        assert_eq!(join(cells), number);
    }
}

#[test]
fn an_int_field_also_takes_bools_and_whole_floats() {
    let field = field("kind = 'int'");
    assert_eq!(quantise(&field, Value::Bool(true)), Ok([1, 0]));
    assert_eq!(quantise(&field, Value::Float(-3.0)), Ok([-3, 0]));
    assert_eq!(quantise::<2>(&field, Value::Float(1.5)), Err(QuantiseError::WrongKind));
    assert_eq!(quantise::<2>(&field, Value::Float(1e19)), Err(QuantiseError::Unrecordable));
}

#[test]
fn any_cell_but_0_is_true() {
    let field = field("kind = 'bool'");
    assert_eq!(quantise(&field, Value::Bool(true)), Ok([1]));
    assert_eq!(field.restore(&[0]), Value::Bool(false));
    assert_eq!(field.restore(&[-7]), Value::Bool(true));
}

#[test]
fn a_value_out_of_range_is_told_apart_from_one_of_the_wrong_kind() {
    let field = field("kind = 'float', tolerance = 0.5");
    assert_eq!(quantise(&field, Value::Int(3)), Ok([3]));
    for value in [Value::Float(f64::NAN), Value::Float(3e9)] {
        assert_eq!(quantise::<1>(&field, value), Err(QuantiseError::Unrecordable));
    }
    for value in [Value::Vec2([0.0; 2]), Value::Text("3"), Value::Bool(true)] {
        assert_eq!(quantise::<1>(&field, value), Err(QuantiseError::WrongKind));
    }
}
