//! Nothing overshoots, whatever the times and values.
#![no_main]

use kineo_interp::{Mode, Segment};

fn segment<T: Copy>(times: [f64; 4], values: [T; 4], neighbours: [bool; 2]) -> Segment<T> {
    let key = |at: usize| (times[at], values[at]);
    Segment { before: neighbours[0].then(|| key(0)), from: key(1), to: key(2), after: neighbours[1].then(|| key(3)) }
}

#[derive(Debug, arbitrary::Arbitrary)]
struct Input {
    times: [f64; 4],
    values: [f64; 4],
    neighbours: [bool; 2],
    time: f64,
    turns: [[i8; 4]; 4],
    steps: [u16; 5],
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let Input { times, values, neighbours, time, turns, steps } = input;
    let length = |q: [f64; 4]| q.iter().map(|part| part * part).sum::<f64>().sqrt();
    let turns = turns.map(|q| q.map(|part| f64::from(part) + 0.5)).map(|q| q.map(|part| part / length(q)));
    let ascending = [1, 2, 3, 4].map(|count| steps[..count].iter().copied().map(f64::from).sum());
    for mode in [Mode::Hold, Mode::Linear, Mode::Smoothstep, Mode::Cubic] {
        let got = kineo_interp::scalar(mode, &segment(times, values, neighbours), time);
        if values[1].is_finite() && values[2].is_finite() {
            assert!((values[1].min(values[2])..=values[1].max(values[2])).contains(&got));
        }
        let (angles, moment) = (turns.map(|q| 720.0 * q[0]), f64::from(steps[4]));
        let angle = kineo_interp::angle(mode, &segment(ascending, angles, neighbours), 360.0, moment);
        assert!(angle == angles[2] || (angle - angles[1]).abs() <= 180.0 + 1e-9);
        assert!(
            (length(kineo_interp::rotation(mode, &segment(ascending, turns, neighbours), moment)) - 1.0).abs() < 1e-9
        );
    }
});
