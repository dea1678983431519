use std::io::{Cursor, Read, Seek, SeekFrom, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use kineo::Replay;
use serde_json::{Value, json};

use crate::{Site, WALKER, numbers, record};

#[test]
fn each_engines_axes_come_out_the_right_way_round() {
    // Each stands at (1, 2, 3), has turned by 90° and pitches by 30°. The view has x right, y up, and z towards the eye.
    let cos = 0.866;
    for (engine, axes, position, facing) in [
        ("Roblox", "up = 'y'", [1.0, 2.0, 3.0], [-cos, 0.5, 0.0]),
        ("Godot's meshes", "forward = 'z'", [1.0, 2.0, 3.0], [cos, -0.5, 0.0]),
        ("Godot's cameras", "forward = 'z'\ntracks.a.forward = '-z'", [1.0, 2.0, 3.0], [-cos, 0.5, 0.0]),
        ("Unity", "up = 'y'\nhandedness = 'left'", [1.0, 2.0, -3.0], [cos, -0.5, 0.0]),
        ("Source", "up = 'z'", [1.0, 3.0, -2.0], [0.0, -0.5, -cos]),
        ("Unreal", "up = 'z'\nhandedness = 'left'", [1.0, 3.0, 2.0], [0.0, 0.5, cos]),
    ] {
        let config = format!(
            "{axes}\n{WALKER}\ntracks.a.fields.yaw.kind = 'angle'\ntracks.a.fields.pitch = {{ kind = 'angle', unit = 'radians' }}"
        );
        let file = record(&config, 1, |_, _| json!({ "position": [1, 2, 3], "yaw": 90, "pitch": 30_f64.to_radians() }));
        let row = numbers(&Site::of(Replay::from_bytes(file).unwrap()).json("frames?time=0", "")[0]["rows"][0]);
        assert_eq!(row[1..7], [position, facing].concat(), "{engine}");
    }
    // Seen from above, the top of the screen is -z.
    for (axes, z) in
        [("up = 'y'", -2.0), ("up = 'y'\nhandedness = 'left'", -2.0), ("up = 'z'", -2.0), ("up = '-y'", 2.0)]
    {
        for angle in ["yaw", "rotation"] {
            let config = format!("{axes}\ntracks.a.fields = {{ position.kind = 'vec2', {angle}.kind = 'angle' }}");
            let file = record(&config, 1, |_, _| json!({ "position": [1, 2], angle: 90 }));
            let site = Site::of(Replay::from_bytes(file).unwrap());
            let row = numbers(&site.json("frames?time=0", "")[0]["rows"][0]);
            assert_eq!(row[1..7], [1.0, 0.0, z, 0.0, 0.0, z / 2.0], "{axes}, {angle}");
            assert_eq!(site.json("replay", "")["flat"], true);
        }
    }
}

#[test]
fn lines_and_graphs_break_at_a_teleport_and_an_absence() {
    let file = record(WALKER, 60, |tick, _| match tick {
        40 => Value::Null,
        _ => json!({ "position": [f64::from(tick) / 5.0 + if tick < 20 { 0.0 } else { 500.0 }, 0, 0] }),
    });
    let site = Site::of(Replay::from_bytes(file.clone()).unwrap());
    let survey = site.json("survey?from=0&to=6000000", "");
    let starts = Vec::from_iter(survey["paths"].as_array().unwrap().iter().map(|path| numbers(&path["points"][0])[0]));
    assert_eq!((starts, &survey["cuts"]), (vec![0.0, 2e6, 4.1e6], &json!([[2_000_000, "1"]])));
    let motion = site.json("motion?from=0&to=6000000&track=0&entity=1", "");
    let speeds = Vec::from_iter(motion.as_array().unwrap().iter().filter_map(|point| point[1].as_f64()));
    assert!(speeds.len() == 56 && speeds.iter().all(|speed| (speed - 2.0).abs() < 1e-3), "{speeds:?}");
    let (svg, _) = kineo_viewer::plot(Replay::from_bytes(file).unwrap(), &[], &"".parse().unwrap()).unwrap();
    assert_eq!(svg.matches("<polyline").count(), 3);
}

#[test]
fn names_are_text_in_a_plot_and_a_bad_level_is_named() {
    let file = record(WALKER, 3, |tick, recorder| {
        recorder.label(1, "<script>&\"\0\u{ffff}", None);
        recorder.metadata_mut().set("map", "</text><a>");
        recorder.attach("level.json", r#"{"boxes":[{"centre":[0],"size":[1,1,1]}]}"#).unwrap();
        json!({ "position": [tick, 0, 0] })
    });
    let (svg, level) = kineo_viewer::plot(Replay::from_bytes(file).unwrap(), &[], &"".parse().unwrap()).unwrap();
    assert!(
        svg.contains(">&#60;script&#62;&#38;&#34;  </text>") && svg.contains(">&#60;/text&#62;&#60;a&#62;, 0 s<"),
        "{svg}"
    );
    assert_eq!(level.unwrap(), "level.json: box 0 needs a centre and a size of 2 or 3 numbers");
}

struct Counted(Cursor<Vec<u8>>, Arc<AtomicUsize>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count, Ordering::Relaxed))
    }
}

impl Seek for Counted {
    fn seek(&mut self, position: SeekFrom) -> std::io::Result<u64> {
        self.0.seek(position)
    }
}

#[test]
fn the_first_picture_of_an_hour_reads_only_the_blocks_that_it_shows() {
    let file = record(WALKER, 36_000, |tick, _| json!({ "position": [tick * 7919 % 101, tick * 31 % 17, tick] }));
    let (block, read) = (file.len() / 720, Arc::<AtomicUsize>::default());
    let site = Site::of(Replay::from_reader(Counted(Cursor::new(file), read.clone()), &Default::default()).unwrap());
    read.store(0, Ordering::Relaxed);
    assert_eq!(site.json("replay", "")["end"], 3_599_900_000_u64);
    assert_eq!(read.load(Ordering::Relaxed), 0);
    assert_eq!(site.json("frames?time=1802500000", "")[0]["rows"][0][4], 18_025.0);
    assert!((1..=3 * block).contains(&read.load(Ordering::Relaxed)), "{read:?} bytes, in blocks of {block}");
}

#[test]
fn a_player_faces_where_their_client_said_or_else_as_their_body_does() {
    let config = "forward = '-z'\n[tracks.a.fields]\nposition.kind = 'vec3'\nrotation.kind = 'rotation'\n\
        yaw = { kind = 'angle', role = 'yaw' }";
    let facing = |is_marked: bool, yaw: Option<f64>| {
        let file = record(config, 1, |_, recorder| {
            if is_marked {
                recorder.metadata_mut().set("claimed_by_client", "yaw");
            }
            json!({ "position": [0, 0, 0], "rotation": [0, 0, 0, 1], "yaw": yaw })
        });
        let frames = Site::of(Replay::from_bytes(file).unwrap()).json("frames?time=0", "");
        numbers(&frames[0]["rows"][0])[4..7].to_vec()
    };
    assert_eq!(facing(true, Some(90.0)), [-1.0, 0.0, 0.0]);
    assert_eq!([facing(true, None), facing(false, Some(90.0))], [[0.0, 0.0, -1.0]; 2]);
}

/// Returns a site with two minutes of a crowd, and the count of the bytes that it has read.
fn crowd() -> (Site, Arc<AtomicUsize>, usize) {
    let config = format!("recording.codec = 'plain'\n{WALKER}");
    let mut recorder = kineo::Recorder::new(Vec::new(), &config.parse().unwrap()).unwrap();
    for tick in 0..600 {
        recorder.tick(f64::from(tick) / 5.0).unwrap();
        let row = |id: u32| (u64::from(id), [kineo::Value::Vec3([f64::from(id), 0.0, f64::from(tick)])]);
        recorder.record_values("a", (0..600).map(row)).unwrap();
    }
    let (file, read) = (recorder.finish().unwrap(), Arc::<AtomicUsize>::default());
    let size = file.len();
    (Site::of(Replay::from_reader(Counted(Cursor::new(file), read.clone()), &Default::default()).unwrap()), read, size)
}

#[test]
fn a_survey_ends_with_its_visitor_and_a_finished_one_is_kept() {
    const SURVEY: &str = "survey?from=0&to=119999999";
    let (site, read, size) = crowd();
    let read_during = |work: &dyn Fn()| {
        let before = read.load(Ordering::Relaxed);
        work();
        read.load(Ordering::Relaxed) - before
    };
    // A whole survey waits for a worker that an abandoned one has given up, so by its end they have had their chance.
    let with_abandoned = read_during(&|| {
        for index in 0..6 {
            let before = read.load(Ordering::Relaxed);
            let mut visitor = std::net::TcpStream::connect(site.0).unwrap();
            write!(visitor, "GET /api/{SURVEY}&n={index} HTTP/1.1\r\nHost: {}\r\n\r\n", site.0).unwrap();
            while read.load(Ordering::Relaxed) == before {
                std::thread::yield_now();
            }
        }
        site.json(SURVEY, "");
    });
    let alone = read_during(&|| drop(site.json(&format!("{SURVEY}&n=alone"), "")));
    assert!(alone > size && with_abandoned < 2 * alone, "{with_abandoned} bytes against {alone}");
    assert_eq!(read_during(&|| drop(site.json(SURVEY, ""))), 0);
}
