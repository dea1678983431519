//! The bounds that the README states, aimed at ties, seams and chart borders.

use std::f64::consts::{PI, TAU};

use kineo_quant::*;
use proptest::prelude::*;

const IDENTITY: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

fn length(q: [f64; 4]) -> f64 {
    q.iter().map(|part| part * part).sum::<f64>().sqrt()
}

fn angle_between(a: [f64; 4], b: [f64; 4]) -> f64 {
    let chord = |sign: f64| length(std::array::from_fn(|i| a[i] / length(a) - sign * b[i] / length(b)));
    4.0 * (chord(1.0).min(chord(-1.0)) / 2.0).asin()
}

/// Half of these are near a border between charts, where errors are largest.
fn quaternion() -> impl Strategy<Value = [f64; 4]> {
    let part = prop_oneof![-1.0..1.0, 0.49..0.51, -0.51..-0.49];
    prop_oneof![prop::array::uniform4(-1.0..1.0), prop::array::uniform4(part)]
}

fn tolerance() -> impl Strategy<Value = f64> {
    prop_oneof![(-9.0..3.0).prop_map(|power: f64| 10f64.powf(power)), (1..500).prop_map(|n| f64::from(n) / 1000.0)]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(20_000))]

    #[test]
    fn scalars_stay_in_bound_at_ties(
        tolerance in tolerance(),
        cell in prop_oneof![-1000..1000, i32::MIN + 2..i32::MAX - 2],
        ulps in -4_i64..=4,
    ) {
        let grid = Grid::new(tolerance)?;
        let tie = (f64::from(cell) + 0.5) * grid.step();
        let value = f64::from_bits(tie.to_bits().wrapping_add_signed(ulps));
        let restored = grid.restore(grid.quantise(value)?);
        prop_assert!((restored - value).abs() <= tolerance + 6.0 * f64::EPSILON * (value.abs() + tolerance));
        prop_assert!((restored - value).abs() <= grid.error_bound(value));
        prop_assert_eq!(grid.quantise(grid.restore(cell))?, cell);
    }

    #[test]
    fn angles_stay_in_bound_and_in_range(
        share in 1e-8..0.3_f64,
        turn in prop::sample::select(vec![360.0, TAU, 1.0]),
        start in prop_oneof![Just(-0.5), Just(0.0), Just(-0.25), -2.0..2.0],
        half_cells in -100_000..100_000,
        on_tie: bool,
        anywhere in -1e4..1e4_f64,
    ) {
        let (tolerance, start) = (share * turn, start * turn);
        let grid = AngleGrid::new(tolerance, start, turn)?;
        let angle = if on_tie { f64::from(half_cells) * turn / f64::from(2 * grid.cells()) } else { anywhere };
        let cell = grid.quantise(angle)?;
        let restored = grid.restore(cell);
        let apart = (restored - angle % turn).abs() % turn;
        prop_assert!(apart.min(turn - apart) <= grid.error_bound());
        prop_assert!(grid.error_bound() <= tolerance + 8.5 * f64::EPSILON * turn);
        prop_assert!((start..start + turn).contains(&restored));
        prop_assert!((0..grid.cells() as i32).contains(&cell));
        prop_assert_eq!(grid.quantise(restored)?, cell);
    }

    #[test]
    fn rotations_stay_in_bound_and_settle(q in quaternion(), power in -7.5..0.0_f64) {
        let tolerance = 10f64.powf(power);
        let grid = RotationGrid::new(tolerance)?;
        let cells = grid.quantise(q)?;
        let restored = grid.restore(cells);
        prop_assert!(angle_between(q, restored) <= tolerance);
        prop_assert_eq!(grid.quantise(q.map(|part| -part))?, cells);
        prop_assert!(angle_between(restored, grid.restore(grid.quantise(restored)?)) <= 1e-3 * tolerance);
    }

    #[test]
    fn packed_rotations_stay_in_bound(q in quaternion()) {
        prop_assert!(angle_between(q, unpack32(pack32(q)?)) <= PACK32_ERROR);
        prop_assert!(angle_between(q, unpack64(pack64(q)?)) <= PACK64_ERROR);
        prop_assert_eq!(pack32(q.map(|part| -part))?, pack32(q)?);
    }

    #[test]
    fn any_cells_or_bits_give_a_unit_quaternion(cells: [i32; 4], shift in 0..32, bits: u64) {
        let from_cells = RotationGrid::new(0.01)?.restore(cells.map(|cell| cell >> shift));
        for q in [from_cells, unpack32(bits as u32), unpack64(bits)] {
            prop_assert!((length(q) - 1.0).abs() < 1e-9);
        }
    }
}

#[test]
fn zero_and_the_identity_are_exact() -> Result<(), Error> {
    let (line, circle, sphere) = (Grid::new(0.079)?, AngleGrid::new(0.013, -PI, TAU)?, RotationGrid::new(0.02)?);
    assert_eq!(line.restore(line.quantise(0.0)?), 0.0);
    assert_eq!(circle.restore(circle.quantise(0.0)?), 0.0);
    assert_eq!(circle.restore(circle.quantise(PI)?), -PI);
    assert_eq!(sphere.restore(sphere.quantise(IDENTITY)?), IDENTITY);
    assert_eq!((unpack32(pack32(IDENTITY)?), unpack64(pack64(IDENTITY)?)), (IDENTITY, IDENTITY));
    assert_eq!(pack32(IDENTITY)?, 0xDFF7_FDFF);
    Ok(())
}

#[test]
fn decimal_grids_restore_decimal_values_and_break_ties_outwards() -> Result<(), Error> {
    assert_eq!(Grid::new(0.05)?.restore(3), 0.3);
    for (tolerance, cells_per_two) in [(0.4, 2.5), (0.04, 25.0), (0.08, 12.5)] {
        for twos in -5000..5000 {
            let expected = (f64::from(twos) * cells_per_two).round() as i32;
            assert_eq!(Grid::new(tolerance)?.quantise(f64::from(2 * twos))?, expected);
        }
    }
    Ok(())
}

#[test]
fn bad_input_is_refused_not_clamped() -> Result<(), Error> {
    let grid = Grid::new(0.01)?;
    assert_eq!(grid.quantise(4e7), Ok(2_000_000_000));
    assert_eq!(grid.quantise(4.3e7), Err(Error::OutOfRange));
    assert_eq!(grid.quantise(f64::NAN), Err(Error::NotFinite));
    assert_eq!(AngleGrid::new(1.0, 0.0, 360.0)?.quantise(f64::INFINITY), Err(Error::NotFinite));
    assert_eq!(pack32([0.0; 4]), Err(Error::ZeroQuaternion));
    assert_eq!(pack32([0.0, 0.0, 0.0, 1e300]), pack32([0.0, 0.0, 0.0, 1e-300]));
    for tolerance in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e-300] {
        assert_eq!(Grid::new(tolerance), Err(Error::Tolerance));
        assert_eq!(AngleGrid::new(tolerance, 0.0, 360.0), Err(Error::Tolerance));
        assert_eq!(RotationGrid::new(tolerance), Err(Error::Tolerance));
    }
    Ok(())
}
