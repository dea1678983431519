//! What the README promises of every mode.

use std::f64::consts::TAU;

use kineo_interp::{Mode, Segment, angle, rotation, scalar};
use proptest::prelude::*;

fn mode() -> impl Strategy<Value = Mode> {
    prop::sample::select(vec![Mode::Hold, Mode::Linear, Mode::Smoothstep, Mode::Cubic])
}

/// A segment from time 0 to 1, with uneven neighbours that may be missing.
fn segment<T: Copy + std::fmt::Debug>(value: impl Strategy<Value = T> + Clone) -> impl Strategy<Value = Segment<T>> {
    let neighbour = |times| prop::option::of((times, value.clone()));
    (neighbour(-9.0..-0.01), value.clone(), value.clone(), neighbour(1.01..9.0))
        .prop_map(|(before, from, to, after)| Segment { before, from: (0.0, from), to: (1.0, to), after })
}

fn along<T>(times: [f64; 4], path: impl Fn(f64) -> T) -> Segment<T> {
    let [before, from, to, after] = times.map(|time| (time, path(time)));
    Segment { before: Some(before), from, to, after: Some(after) }
}

fn dot(a: [f64; 4], b: [f64; 4]) -> f64 {
    (0..4).map(|i| a[i] * b[i]).sum()
}

fn unit_quaternion() -> impl Strategy<Value = [f64; 4]> + Clone {
    prop::array::uniform4(-1.0..1.0).prop_map(|q| q.map(|part| part / dot(q, q).sqrt()))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(4000))]

    #[test]
    fn scalars_hit_the_samples_and_never_turn_back(mode in mode(), segment in segment(-100.0..100.0)) {
        let values: Vec<f64> = (0..=50).map(|step| scalar(mode, &segment, f64::from(step) / 50.0)).collect();
        prop_assert_eq!((values[0], values[50]), (segment.from.1, segment.to.1));
        let direction = (segment.to.1 - segment.from.1).signum();
        prop_assert!(values.windows(2).all(|pair| (pair[1] - pair[0]) * direction >= 0.0));
    }

    #[test]
    fn a_standstill_stays_still(mode in mode(), mut segment in segment(-100.0..100.0), time in 0.0..1.0) {
        segment.to.1 = segment.from.1;
        prop_assert_eq!(scalar(mode, &segment, time), segment.from.1);
    }

    #[test]
    fn the_cubic_follows_steady_acceleration(speed in 5.0..9.0, pull in -0.2..0.2, time in 0.0..1.0) {
        let path = |time: f64| speed * time + pull * time * time;
        let whole = along([-0.3, 0.0, 1.0, 3.5], path);
        for segment in [whole, Segment { before: None, ..whole }, Segment { after: None, ..whole }] {
            prop_assert!((scalar(Mode::Cubic, &segment, time) - path(time)).abs() < 1e-12);
        }
    }

    #[test]
    fn angles_stay_on_the_shorter_arc(mode in mode(), segment in segment(-720.0..720.0), time in 0.0..1.0) {
        for turn in [360.0, TAU] {
            let apart = |a: f64, b: f64| ((a - b).abs() % turn).min(turn - (a - b).abs() % turn);
            let (from, to, got) = (segment.from.1, segment.to.1, angle(mode, &segment, turn, time));
            prop_assert!(apart(from, got) + apart(got, to) <= apart(from, to) + 1e-9);
        }
    }

    #[test]
    fn rotations_ignore_signs_and_stay_near(mode in mode(), segment in segment(unit_quaternion()), time in 0.0..1.0) {
        let got = rotation(mode, &segment, time);
        let flipped = Segment { to: (1.0, segment.to.1.map(|part| -part)), ..segment };
        prop_assert!((dot(got, rotation(mode, &flipped, time)).abs() - 1.0).abs() < 1e-12);
        prop_assert!((dot(got, got) - 1.0).abs() < 1e-12);
        prop_assert!(dot(got, segment.from.1).abs() >= dot(segment.to.1, segment.from.1).abs() - 1e-12);
    }

    #[test]
    fn steady_turning_stays_steady(rate in -1.2..1.2_f64, time in 0.0..1.0) {
        let path = |time: f64| {
            let (sine, cosine) = (rate * time / 2.0).sin_cos();
            [0.6 * sine, 0.0, 0.8 * sine, cosine]
        };
        for mode in [Mode::Linear, Mode::Cubic] {
            let got = rotation(mode, &along([-2.0, 0.0, 1.0, 1.5], path), time);
            prop_assert!((dot(got, path(time)) - 1.0).abs() < 1e-12);
        }
    }
}

#[test]
fn each_mode_has_its_own_shape() {
    let segment = Segment { before: None, from: (0.0, 0.0), to: (4.0, 32.0), after: None };
    let at_one = [Mode::Hold, Mode::Linear, Mode::Smoothstep, Mode::Cubic].map(|mode| scalar(mode, &segment, 1.0));
    assert_eq!(at_one, [0.0, 8.0, 5.0, 8.0]);
}

#[test]
fn degenerate_times_give_a_sample() {
    let segment = Segment { before: Some((1.0, 9.0)), from: (1.0, 2.0), to: (1.0, 3.0), after: Some((0.0, 9.0)) };
    assert_eq!([0.0, 1.0, f64::NAN].map(|time| scalar(Mode::Cubic, &segment, time)), [2.0, 3.0, 2.0]);
}
