//! Several replays together, and the time that one gains on another.

use glam::DVec3;
use kineo::{Recorder, Replay, Time};
use kineo_viewer::{Access, Source};
use serde_json::json;

use crate::{Site, WALKER, encoded, numbers};

/// Entity 1 runs for some seconds from a time on its own clock.
fn run(start: f64, seconds: u32, place: impl Fn(f64) -> DVec3) -> Replay {
    let mut recorder = Recorder::new(Vec::new(), &WALKER.parse().unwrap()).unwrap();
    for tick in 0..=20 * seconds {
        let time = f64::from(tick) / 20.0;
        recorder.tick(start + time).unwrap();
        recorder.record("a", [(1, json!({ "position": place(time) })), (2, json!({ "position": [0, 0, 0] }))]).unwrap();
        if tick == 20 {
            recorder.event("boost", &[1], &()).unwrap();
        }
    }
    Replay::from_bytes(recorder.finish().unwrap()).unwrap()
}

fn together(first: Replay, rival: Replay, offsets: &[Time]) -> Site {
    let (source, access) = (Source::File(first, "a".into()), Access::Local { account: None });
    Site::start_with(source, "", access, |server| server.with_rival(rival, "b".into()).with_offsets(offsets))
}

/// Returns the known gaps, each with the first run's time, in seconds.
fn gaps(site: &Site) -> Vec<(f64, f64)> {
    let race = site.json("race", "");
    assert_eq!(race["runners"], json!(["1", "1@1"]));
    let known = race["gaps"][0].as_array().unwrap().iter().map(numbers).filter(|point| point.len() == 2);
    known.map(|point| (point[0] / 1e6, point[1] / 1e6)).collect()
}

#[track_caller]
fn assert_gaps(site: &Site, until: f64, expected: impl Fn(f64) -> Option<f64>) {
    let gaps = gaps(site);
    let worst = gaps.iter().filter_map(|&(time, gap)| Some((gap - expected(time)?).abs())).fold(0.0, f64::max);
    assert!(worst < 0.03 && (gaps[gaps.len() - 1].0 - until).abs() < 0.1, "{worst} s off, until {:?}", gaps.last());
}

fn lap(radius: f64, radians: f64) -> DVec3 {
    radius * DVec3::new(radians.cos(), 0.0, radians.sin())
}

#[test]
fn replays_start_together_whatever_their_clocks_and_an_offset_delays_one() {
    let straight = |start| run(start, 10, |time| time * DVec3::X);
    let site = together(straight(0.0), straight(500.0), &[Time::from(0.0), Time::from(1.5)]);
    assert_eq!(site.json("replay", "")["end"], 11_500_000);
    let rows = |query: &str| site.json(&format!("frames?{query}"), "")[0]["rows"].clone();
    assert_eq!(
        [&rows("time=4000000")[0], &rows("time=4000000")[2]],
        [&json!([0, "1", 4.0, 0.0, 0.0]), &json!([1, "1@1", 2.5, 0.0, 0.0])]
    );
    assert_eq!(rows("time=1000000").as_array().unwrap().len(), 2);
    assert_eq!(rows(&format!("time=4000000&offsets={}", encoded(json!([0, -1_000_000]))))[2][2], 5.0);
    assert_eq!(site.json("find", "")["events"], json!([[1_000_000, "boost", ["1"]], [2_500_000, "boost", ["1@1"]]]));
    assert_eq!(site.json("find?skip=1", "")["events"], json!([[2_500_000, "boost", ["1@1"]]]));
    assert_gaps(&site, 10.0, |_| Some(1.5));
}

#[test]
fn a_second_lap_is_compared_with_the_second_lap_on_a_wider_line() {
    // The rival takes a quarter longer over three laps, and so is more than half a lap behind at the end.
    let site = together(run(0.0, 20, |time| lap(50.0, time)), run(0.0, 25, |time| lap(51.0, 0.8 * time)), &[]);
    assert_gaps(&site, 20.0, |time| Some(time / 4.0).filter(|_| time > 0.1 && time < 19.9));
}

#[test]
fn time_that_is_lost_at_one_place_is_lost_there_and_a_run_may_end_early() {
    let stumbles = |time: f64| DVec3::X * if time < 4.0 { time } else { (time - 2.0).max(4.0) };
    let site = together(run(0.0, 20, |time| time * DVec3::X), run(0.0, 12, stumbles), &[]);
    assert_gaps(&site, 10.0, |time| ((time - 4.0).abs() > 0.1).then_some(if time < 4.0 { 0.0 } else { 2.0 }));
    assert!(site.json("race", "")["gaps"][0].as_array().unwrap().last().unwrap()[1].is_null());
}

#[test]
fn routes_that_are_far_apart_have_no_gap() {
    let site = together(run(0.0, 10, |time| time * DVec3::X), run(0.0, 10, |time| DVec3::new(time, 0.0, 50.0)), &[]);
    assert_eq!(gaps(&site), []);
}
