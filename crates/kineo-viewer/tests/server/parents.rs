//! Children are shown in the world: in a recording, in a filtered clip and in a merged file.

use glam::{DQuat, DVec3};
use kineo::{Merge, Recorder, Replay, WriteOptions};
use serde_json::{Value, json};

use crate::{Site, WALKER, numbers, record};

const CONFIG: &str = "
[tracks.people]
rate = 2
[tracks.people.fields]
position = { kind = 'vec3', tolerance = 0.001 }
rotation = { kind = 'rotation', tolerance = 0.01 }
parent = { kind = 'entity', role = 'parent' }
[tracks.cars.fields]
position = { kind = 'vec3', tolerance = 0.001 }
rotation = { kind = 'rotation', tolerance = 0.01 }
fuel = { kind = 'int' }
";
const RIDER: u64 = 1;
const HAT: u64 = 2;
const JEEP: u64 = u64::MAX - 7;
const ROAD_RADIUS: f64 = 20.0;
const SEAT: DVec3 = DVec3::new(2.0, 1.0, 0.0);
const SECOND: i64 = 1_000_000;
const TICKS_PER_SECOND: u32 = 20;
/// The rider boards at 1 s and gets out at 4 s.
const RIDE: std::ops::Range<u32> = 20..80;
/// Two positions are each within 0.001 on each axis, and 0.01° moves the seat by 0.0004. The rest is for the curve.
const CLOSE: f64 = 0.005;

/// The jeep goes round at one radian a second.
fn turn(seconds: f64) -> DQuat {
    DQuat::from_rotation_y(seconds)
}

fn seat(seconds: f64) -> DVec3 {
    turn(seconds) * (ROAD_RADIUS * DVec3::X + SEAT)
}

fn body(position: DVec3, rotation: DQuat, parent: Option<u64>) -> Value {
    json!({ "position": position.to_array(), "rotation": rotation.to_array(), "parent": parent })
}

/// Records 5 s. `disturb` gets each tick, and returns how far the jeep is off its road, or `None` to leave it out.
fn ride(mut disturb: impl FnMut(u32, &mut Recorder<Vec<u8>>) -> Option<DVec3>) -> Replay {
    let mut recorder = Recorder::new(Vec::new(), &CONFIG.parse().unwrap()).unwrap();
    for tick in 0..=5 * TICKS_PER_SECOND {
        let seconds = f64::from(tick) / f64::from(TICKS_PER_SECOND);
        recorder.tick(seconds).unwrap();
        let jeep = disturb(tick, &mut recorder).map(|offset| {
            let position = turn(seconds) * (ROAD_RADIUS * DVec3::X) + offset;
            (JEEP, json!({ "position": position.to_array(), "rotation": turn(seconds).to_array(), "fuel": 9 }))
        });
        recorder.record("cars", jeep).unwrap();
        let rider = match tick {
            _ if RIDE.contains(&tick) => body(SEAT, DQuat::IDENTITY, Some(JEEP)),
            _ if tick < RIDE.start => body(DVec3::splat(-50.0), DQuat::IDENTITY, None),
            _ => body(seat(4.0), DQuat::IDENTITY, None),
        };
        recorder.record("people", [(RIDER, rider), (HAT, body(DVec3::Y, DQuat::IDENTITY, Some(RIDER)))]).unwrap();
    }
    Replay::from_bytes(recorder.finish().unwrap()).unwrap()
}

fn plain_ride() -> Replay {
    ride(|_, _| Some(DVec3::ZERO))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

/// Returns an entity's position and facing in a picture.
fn pose(picture: &Value, id: u64) -> Vec<f64> {
    let id = id.to_string();
    numbers(items(&picture["rows"]).find(|row| row[1] == id).unwrap())[1..].to_vec()
}

/// Returns an entity's lines, as seconds and positions.
fn lines(site: &Site, id: u64) -> Vec<Vec<(f64, DVec3)>> {
    let point = |point: Vec<f64>| (point[0] / 1e6, DVec3::from_slice(&point[1..]));
    let paths = site.json("paths?from=0&to=30000000", "");
    let id = id.to_string();
    let own = items(&paths).filter(|path| path["id"] == id);
    own.map(|path| items(&path["points"]).map(numbers).map(point).collect()).collect()
}

fn starts(site: &Site, id: u64) -> Vec<f64> {
    lines(site, id).iter().map(|line| line[0].0).collect()
}

fn cuts(site: &Site) -> Value {
    site.json("survey?from=0&to=30000000", "")["cuts"].take()
}

/// Checks the pictures from 2 s to 3 s of a ride that was moved by `delay` seconds, and then its line.
fn assert_seated(site: &Site, id: u64, delay: f64) {
    let pictures = site.json(&format!("frames?time={}&step=16667&count=60", ((2.0 + delay) * 1e6).round()), "");
    assert_eq!(items(&pictures).count(), 60);
    for picture in items(&pictures) {
        let seconds = picture["time"].as_f64().unwrap() / 1e6 - delay;
        let pose = pose(picture, id);
        assert!(DVec3::from_slice(&pose).distance(seat(seconds)) < CLOSE, "{seconds}: {pose:?}");
        assert!(DVec3::from_slice(&pose[3..]).distance(turn(seconds) * DVec3::NEG_Z) < CLOSE, "{seconds}: {pose:?}");
    }

    let line = lines(site, id).into_iter().max_by_key(Vec::len).unwrap();
    assert!(line.len() > 20, "it has the jeep's 20 points a second, and not only the rider's 2: {line:?}");
    for (seconds, place) in line {
        assert!(place.distance(seat(seconds - delay)) < CLOSE, "{seconds}: {place}");
    }
}

#[test]
fn a_passenger_stays_in_the_seat_and_getting_in_or_out_is_no_glide_and_no_cut() {
    let site = Site::of(plain_ride());
    assert_seated(&site, RIDER, 0.0);
    assert_eq!(starts(&site, RIDER), [0.0, 1.0, 4.0]);
    assert_eq!(starts(&site, HAT), [0.0, 1.0, 4.0]);
    assert_eq!(cuts(&site), json!([]));
    assert!(lines(&site, HAT)[1].iter().all(|&(seconds, place)| place.distance(seat(seconds) + DVec3::Y) < CLOSE));

    for picture in items(&site.json("frames?time=3950000&step=10000&count=6", "")) {
        let seconds = picture["time"].as_f64().unwrap() / 1e6;
        assert!(DVec3::from_slice(&pose(picture, RIDER)).distance(seat(seconds)) < CLOSE, "{picture}");
    }
}

#[test]
fn a_passenger_has_the_speed_and_turn_rate_of_the_seat() {
    let motion = Site::of(plain_ride()).json("motion?from=0&to=5000000&track=0&entity=1", "");
    let mut riding = 0;
    for point in items(&motion).map(numbers) {
        let [time, speed, turn_rate] = point[..] else { continue };
        let is_riding = (1e6..4e6).contains(&time);
        let expected = if is_riding { [ROAD_RADIUS + SEAT.x, 1_f64.to_degrees()] } else { [0.0, 0.0] };
        assert!((speed - expected[0]).abs() < 0.1 && (turn_rate - expected[1]).abs() < 0.5, "{point:?}");
        riding += usize::from(is_riding);
    }
    assert_eq!(riding, RIDE.len() - 1);
}

#[test]
fn the_inspector_gets_world_values_and_a_local_one_only_with_its_parent() {
    let site = Site::of(plain_ride());
    let fields = |time: i64| site.json(&format!("frames?time={time}&entity=1"), "")[0]["details"][0][1].take();
    let riding = fields(2 * SECOND);
    assert!(DVec3::from_slice(&numbers(&riding[0][0])).distance(seat(2.0)) < CLOSE);
    assert!(DVec3::from_slice(&numbers(&riding[0][2]["value"])).distance(SEAT) < CLOSE);
    assert_eq!([&riding[0][2]["parent"], &riding[1][2]["parent"]], [&json!(JEEP.to_string()); 2]);
    assert_eq!(riding[2], json!([JEEP.to_string(), "recorded"]));
    assert!(items(&fields(0)).all(|field| items(field).count() == 2));
}

#[test]
fn a_parents_teleport_between_a_childs_samples_is_a_cut_for_the_child() {
    let site = Site::of(ride(|tick, recorder| {
        if tick == 45 {
            recorder.cut(JEEP);
        }
        Some(if tick < 45 { DVec3::ZERO } else { 500.0 * DVec3::X })
    }));
    assert_eq!(starts(&site, HAT), [0.0, 1.0, 2.25, 4.0]);
    assert_eq!(cuts(&site), json!([[2_250_000, "1"], [2_250_000, "2"], [2_250_000, JEEP.to_string()]]));
}

#[test]
fn a_child_whose_parent_is_missing_is_not_drawn() {
    let replay = ride(|tick, _| (!(40..60).contains(&tick)).then_some(DVec3::ZERO));
    let site = Site::of(replay.clone());
    let picture = site.json("frames?time=2500000&entity=1", "")[0].take();
    assert_eq!(picture["rows"], json!([[0, "1"], [0, "2"]]));
    assert_eq!(picture["details"][0][1][0][0], Value::Null);
    assert_eq!(starts(&site, RIDER), [0.0, 1.0, 3.0, 4.0]);

    let error = kineo_viewer::plot(replay.clip(2.0, 2.9), &[], &"".parse().unwrap()).unwrap_err();
    assert!(error.to_string().ends_with("parents whose poses are unknown"), "{error}");
}

#[test]
fn parents_that_form_a_circle_are_not_drawn() {
    let config = format!("{WALKER}\ntracks.a.fields.parent = {{ kind = 'entity', role = 'parent' }}");
    let file = record(&config, 3, |_, _| json!({ "position": [1, 2, 3], "parent": 1 }));
    let site = Site::of(Replay::from_bytes(file).unwrap());
    assert_eq!(site.json("frames?time=0", "")[0]["rows"], json!([[0, "1"]]));
    assert!(lines(&site, 1).is_empty());
}

#[test]
fn a_plot_of_a_passenger_alone_is_the_arc_of_the_seat() {
    let (svg, _) = kineo_viewer::plot(plain_ride().clip(1.0, 3.95), &[RIDER], &"".parse().unwrap()).unwrap();
    let lines: Vec<_> = svg.lines().filter(|line| line.starts_with("<polyline")).collect();
    assert_eq!(lines.len(), 1);
    // A plot repeats the last point of a line.
    assert_eq!(lines[0].matches(',').count(), RIDE.len() + 1);
}

#[test]
fn a_filtered_clip_plays_with_only_the_pose_of_its_parent() {
    let options = WriteOptions::default().entity(RIDER);
    let ghost = plain_ride().clip(1.52, 3.52).write(Vec::new(), &options).unwrap();
    let site = Site::of(Replay::from_bytes(ghost).unwrap());
    assert_seated(&site, RIDER, 0.0);
    let jeep = site.json(&format!("frames?time=2000000&entity={JEEP}"), "");
    assert_eq!(jeep[0]["details"][0][1][2][0], Value::Null, "its fuel is withheld");
    assert_seated(&Site::of(site.clip(1_800_000, 3_200_000)), RIDER, 0.0);
}

#[test]
fn each_passenger_of_a_merged_file_rides_their_own_jeep() {
    let delay = 0.512;
    let merge = Merge::default().with(plain_ride(), 0.0).with(plain_ride(), delay);
    let (bytes, report) = merge.write(Vec::new(), &WriteOptions::default()).unwrap();
    let second_rider = report.new_ids[1][&RIDER];
    let site = Site::of(Replay::from_bytes(bytes).unwrap());
    assert_eq!(items(&site.json("replay", "")["tracks"]).count(), 2);
    assert_eq!(starts(&site, second_rider), [0.512, 1.512, 4.512]);
    assert_eq!(cuts(&site), json!([]));
    assert_eq!(site.json("step?time=2000000&track=1", ""), 2_012_000);

    for site in [Site::of(site.clip(1_800_000, 3_800_000)), site] {
        assert_seated(&site, RIDER, 0.0);
        assert_seated(&site, second_rider, delay);
    }
}

#[test]
fn lines_of_a_merged_file_break_at_an_absence_and_between_its_recordings() {
    let file = record(WALKER, 40, |tick, _| if tick == 15 { Value::Null } else { json!({ "position": [tick, 0, 0] }) });
    let clip = Replay::from_bytes(file).unwrap().clip(1.0, 2.0);
    let merge = Merge::default().with(clip.clone(), 0.0).with(clip, 1.1);
    let (bytes, _) = merge.write(Vec::new(), &WriteOptions::default()).unwrap();
    assert_eq!(starts(&Site::of(Replay::from_bytes(bytes).unwrap()), 1), [1.0, 1.6, 2.1, 2.7]);
}

#[test]
fn a_span_that_starts_between_a_passengers_samples_has_the_line_from_its_start() {
    let site = Site::of(plain_ride().clip(2.1, 3.0));
    assert_eq!(starts(&site, RIDER), [2.1]);
    assert_eq!(starts(&site, HAT), [2.1]);
    assert!(lines(&site, RIDER)[0].iter().all(|&(seconds, place)| place.distance(seat(seconds)) < CLOSE));
}

#[test]
fn merged_rolled_files_have_the_lines_of_the_unrolled_recording() {
    let mut first = Vec::new();
    let second = ride(|tick, recorder| {
        if tick == 53 {
            first = recorder.roll_over(Vec::new()).unwrap();
        }
        Some(DVec3::ZERO)
    });
    let merge = Merge::default().with(Replay::from_bytes(first).unwrap(), 0.0).with(second, 0.0);
    let (bytes, _) = merge.write(Vec::new(), &WriteOptions::default()).unwrap();
    let merged = Site::of(Replay::from_bytes(bytes).unwrap());
    let unrolled = Site::of(plain_ride());
    for id in [RIDER, HAT, JEEP] {
        assert_eq!(lines(&merged, id), lines(&unrolled, id), "{id}");
    }
    assert_eq!(cuts(&merged), json!([]));
}
