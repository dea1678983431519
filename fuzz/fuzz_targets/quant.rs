//! Whatever has a cell comes back within its bound.
#![no_main]

use kineo_quant::{AngleGrid, Grid, PACK32_ERROR, RotationGrid, pack32, unpack32};

fn angle_between(a: [f64; 4], unit: [f64; 4]) -> f64 {
    let length = |q: [f64; 4]| q.iter().fold(0.0_f64, |length, part| length.hypot(*part));
    let largest = a.iter().fold(0.0_f64, |largest, part| largest.max(part.abs()));
    let a = a.map(|part| part / largest);
    let chord = |sign: f64| length(std::array::from_fn(|i| a[i] / length(a) - sign * unit[i]));
    4.0 * (chord(1.0).min(chord(-1.0)) / 2.0).asin()
}

libfuzzer_sys::fuzz_target!(|input: (f64, f64, f64, [f64; 4])| {
    let (tolerance, value, start, q) = input;
    if let Ok(grid) = Grid::new(tolerance)
        && let Ok(cell) = grid.quantise(value)
    {
        assert!((grid.restore(cell) - value).abs() <= grid.error_bound(value));
        assert_eq!(grid.quantise(grid.restore(cell)), Ok(cell));
    }
    if let Ok(grid) = AngleGrid::new(tolerance, start, 360.0)
        && let Ok(cell) = grid.quantise(value)
    {
        let apart = (grid.restore(cell) - value % 360.0).abs() % 360.0;
        assert!(apart.min(360.0 - apart) <= grid.error_bound());
        assert!((start..start + 360.0).contains(&grid.restore(cell)));
    }
    if let Ok(grid) = RotationGrid::new(tolerance)
        && let Ok(cells) = grid.quantise(q)
    {
        assert!(angle_between(q, grid.restore(cells)) <= tolerance);
    }
    if let Ok(bits) = pack32(q) {
        assert!(angle_between(q, unpack32(bits)) <= PACK32_ERROR);
    }
});
