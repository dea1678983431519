//! Speed and turn rate, against cases that are worked by hand.

use kineo::Recorder;
use serde_json::json;

use crate::{Site, WALKER};

/// Records 20 s. `pose` gives x and the yaw at each tick.
fn turner(rate: u32, pose: impl Fn(u32) -> (f64, f64)) -> Site {
    let config = format!("{WALKER}\ntracks.a.fields.yaw = {{ kind = 'angle', tolerance = 0.5 }}");
    let mut recorder = Recorder::new(Vec::new(), &config.parse().unwrap()).unwrap();
    for tick in 0..20 * rate {
        let (x, yaw) = pose(tick);
        recorder.tick(f64::from(tick) / f64::from(rate)).unwrap();
        recorder.record("a", [(1, json!({ "position": [x, 0, 0], "yaw": yaw }))]).unwrap();
    }
    Site::configured(recorder.finish().unwrap(), "")
}

/// Returns one column of the graph, asked for in stretches of 10 s as the page does.
fn graph(site: &Site, column: usize) -> Vec<f64> {
    let stretch = |from: i64| site.json(&format!("motion?track=0&entity=1&from={from}&to={}", from + 9_999_999), "");
    let points = [stretch(0), stretch(10_000_000)].map(|points| points.as_array().unwrap().clone()).concat();
    points.iter().filter_map(|point| point[column].as_f64()).collect()
}

fn assert_all_near(values: &[f64], expected: f64, share: f64) {
    let worst = values.iter().map(|value| (value / expected - 1.0).abs()).fold(0.0, f64::max);
    assert!(!values.is_empty() && worst <= share, "{worst} off {expected}");
}

#[test]
fn equal_flicks_have_equal_peaks_wherever_a_stretch_starts() {
    let flicks = [421, 600, 601 + 60, 781];
    let site = turner(60, |tick| (0.0, 90.0 * flicks.iter().filter(|&&flick| flick <= tick).count() as f64));
    let peaks: Vec<_> = graph(&site, 2).into_iter().filter(|&rate| rate > 1.0).collect();
    assert_eq!(peaks.len(), flicks.len());
    assert_all_near(&peaks, 90.0 * 60.0, 0.001);
}

#[test]
fn a_spin_has_its_true_rate() {
    for (rate, degrees) in [(60, 60.0), (60, 45.0), (60, 170.0), (10, 30.0), (128, 3.0), (1000, 4.0)] {
        let site = turner(rate, |tick| (0.0, degrees * f64::from(tick)));
        assert_all_near(&graph(&site, 2), degrees * f64::from(rate), 0.001);
    }
}

#[test]
fn a_slow_turn_is_not_lost_in_its_rounding() {
    // Half a degree a tick is half of one step of the grid.
    let site = turner(60, |tick| (0.0, 0.5 * f64::from(tick) + 0.2));
    assert_all_near(&graph(&site, 2)[6..], 30.0, 0.01);
}

#[test]
fn speed_is_the_same_at_every_rate_and_in_every_stretch() {
    for rate in [2, 10, 60] {
        let speeds = graph(&turner(rate, |tick| (6.0 * f64::from(tick) / f64::from(rate), 0.0)), 1);
        assert_eq!(speeds.len() as u32, 20 * rate - 1);
        assert_all_near(&speeds, 6.0, 0.001);
    }
}
