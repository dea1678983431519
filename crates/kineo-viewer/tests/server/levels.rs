//! Reading levels, and sight through them. Every case of sight is tried on boxes and on meshes.

use fastrand::Rng;
use glam::{DQuat, DVec3};
use kineo::{Recorder, Replay};
use serde_json::{Value, json};

use crate::worlds::level::{Attachment, Wall, as_boxes, as_meshes};
use crate::{Site, WALKER};

/// Entity 0 is at the first place, and so on.
fn standing(config: &str, (name, level): Attachment, places: &[impl serde::Serialize]) -> Vec<u8> {
    let mut recorder = Recorder::new(Vec::new(), &config.parse().unwrap()).unwrap();
    recorder.attach(name, level).unwrap();
    recorder.tick(0.0).unwrap();
    recorder.record("a", (0..).zip(places.iter().map(|place| json!({ "position": place })))).unwrap();
    recorder.finish().unwrap()
}

/// Returns whether each of the others is hidden from entity 0.
fn unseen_in(file: Vec<u8>, settings: &str) -> Vec<bool> {
    let frames = Site::configured(file, settings).json("frames?time=0&entity=0", "");
    frames[0]["rows"].as_array().unwrap()[1..].iter().map(|row| row[5]["unseen"] == true).collect()
}

#[track_caller]
fn unseen(walls: &[Wall], places: &[[f64; 3]], settings: &str) -> Vec<bool> {
    let [boxes, meshes] =
        [as_boxes(walls), as_meshes(walls, |_| ())].map(|level| unseen_in(standing(WALKER, level, places), settings));
    assert_eq!(boxes, meshes, "boxes and meshes differ");
    boxes
}

#[test]
fn a_wall_hides_what_is_behind_it_and_nothing_else() {
    // From the origin, its shadow at z = 20 reaches to x = ±4 / 9.5 × 20, which is ±8.42.
    let wall = [Wall::new([0.0, 0.0, 10.0], [8.0, 8.0, 1.0])];
    let places = [[0.0; 3], [0.0, 0.0, 20.0], [8.3, 0.0, 20.0], [8.6, 0.0, 20.0], [0.0, 0.0, 9.0], [0.0, 0.0, -20.0]];
    assert_eq!(unseen(&wall, &places, ""), [true, true, false, false, false]);
}

#[test]
fn no_line_passes_between_two_walls_that_touch() {
    for turn in [0.0, 0.3, std::f64::consts::FRAC_PI_4] {
        let rotation = DQuat::from_rotation_y(turn);
        let turned = |point: [f64; 3]| (rotation * DVec3::from(point)).to_array();
        let walls = [-2.0, 2.0].map(|x| Wall { rotation, ..Wall::new(turned([x, 0.0, 10.0]), [4.0, 4.0, 1.0]) });
        assert_eq!(unseen(&walls, &[[0.0; 3], turned([0.0, 0.0, 20.0])], ""), [true], "{turn}");
    }
    let stacked = [-1.99, 2.01].map(|y| Wall::new([0.0, y, 10.0], [4.0, 4.0, 1.0]));
    assert_eq!(unseen(&stacked, &[[0.0; 3], [0.0, 0.0, 20.0]], ""), [true]);
}

#[test]
fn a_floor_hides_nobody_who_stands_on_it_and_a_low_wall_only_those_who_cannot_see_over() {
    let mut level = [0.0, 10.0, 20.0].map(|z| Wall::new([0.0, -0.5, z], [10.0, 1.0, 10.0])).to_vec();
    let places = [[0.0; 3], [0.0, -0.004, 20.0]];
    assert_eq!(unseen(&level, &places, ""), [false]);
    level.push(Wall::new([0.0, 0.5, 10.0], [10.0, 1.0, 1.0]));
    assert_eq!(unseen(&level, &places, ""), [true]);
    assert_eq!(unseen(&level, &places, "viewer.eye_height = 1.6"), [false]);
    assert_eq!(unseen(&level, &places, "viewer.eye_height = 0.9"), [true]);
}

#[test]
fn sight_is_judged_in_two_dimensions_and_in_other_axes() {
    let level = (
        "level.json",
        br#"{"boxes": [{"centre": [5, -1], "size": [1, 2]}, {"centre": [5, 1], "size": [1, 2]}]}"#.into(),
    );
    let flat = standing(&WALKER.replace("vec3", "vec2"), level, &[[0, 0], [10, 0], [10, 6], [4, 0]]);
    assert_eq!(unseen_in(flat, ""), [true, false, false]);

    let wall = [Wall::new([10.0, 0.0, 0.5], [1.0, 10.0, 1.0])];
    for level in [as_boxes(&wall), as_meshes(&wall, |_| ())] {
        let file = standing(&format!("up = 'z'\nhandedness = 'left'\n{WALKER}"), level, &[[0, 0, 0], [20, 0, 0]]);
        assert_eq!([unseen_in(file.clone(), ""), unseen_in(file, "viewer.eye_height = 2")], [[true], [false]]);
    }
}

#[test]
fn boxes_and_meshes_agree_in_any_level() {
    let mut rng = Rng::with_seed(1);
    let mut any = |reach: f64| DVec3::from_array([(); 3].map(|()| reach * (2.0 * rng.f64() - 1.0)));
    let mut hidden = 0;
    for _ in 0..10 {
        let wall = |_| Wall { centre: any(10.0), size: any(8.0).abs(), rotation: DQuat::from_scaled_axis(any(3.0)) };
        let walls: Vec<_> = (0..12).map(wall).collect();
        // They stand around the walls, since a box that holds someone does not count.
        let places: Vec<_> = (0..60).map(|_| (30.0 * any(1.0).normalize()).to_array()).collect();
        hidden += unseen(&walls, &places, "").into_iter().filter(|&is_hidden| is_hidden).count();
    }
    assert!((20..300).contains(&hidden), "{hidden}");
}

fn changed(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    standing(WALKER, as_meshes(&[Wall::new([0.0, 0.0, 10.0], [8.0, 8.0, 1.0])], change), &[[0, 0, 0], [0, 0, 20]])
}

#[test]
fn glass_hides_nobody_and_a_child_node_moves_with_its_parent() {
    assert_eq!(unseen_in(changed(|level| level["materials"][0]["alphaMode"] = "BLEND".into()), ""), [false]);
    for (x, is_hidden) in [(3, true), (5, false)] {
        let file = changed(|level| {
            level["nodes"].as_array_mut().unwrap().push(json!({ "children": [0], "translation": [x, 0, 0] }));
            level["scenes"][0]["nodes"] = json!([1]);
        });
        assert_eq!(unseen_in(file, ""), [is_hidden]);
    }
}

#[test]
fn a_level_that_cannot_be_trusted_is_named_and_left_out() {
    let many = |count: usize| Value::from_iter(std::iter::repeat_n(json!({ "mesh": 0 }), count));
    for (place, value, cause) in [
        ("/buffers/0", json!({ "byteLength": 1, "uri": "https://example.com/a.bin" }), "refers to other files"),
        ("/nodes/0", json!({ "children": [0] }), "node 0 is in its scene twice"),
        ("/nodes/0/mesh", json!(7), "no mesh 7"),
        ("/nodes/0/scale", json!([1e30, 1, 1]), "too far away"),
        ("/accessors/0/count", json!(1_u64 << 62), "accessor 0 reaches beyond"),
        ("/accessors/0/count", json!(4), "an index is beyond"),
        ("/accessors/0/componentType", json!(5122), "without compression"),
        ("/meshes/0/primitives/0/indices", json!(9), "accessor 9 is missing"),
        ("/scenes", json!([]), "no scene"),
        ("/nodes", many(50_000), "over 500000 triangles"),
    ] {
        let file = changed(|level| {
            *level.pointer_mut(place).unwrap() = value;
            let count = level["nodes"].as_array().unwrap().len();
            level.pointer_mut("/scenes/0/nodes").into_iter().for_each(|roots| *roots = (0..count).collect());
        });
        let level = Site::configured(file, "").json("level", "");
        assert!(level["triangles"] == 0 && level["error"].as_str().unwrap().contains(cause), "{cause}: {level}");
    }
}

#[test]
fn boxes_stand_in_for_meshes_that_cannot_be_read() {
    let mut replay =
        Replay::from_bytes(changed(|level| level["extensionsUsed"] = json!(["KHR_draco_mesh_compression"]))).unwrap();
    let (name, boxes) = as_boxes(&[Wall::new([0.0; 3], [1.0; 3])]);
    replay.attach(name, boxes).unwrap();
    let level = Site::of(replay).json("level", "");
    assert_eq!(level["error"], "level.glb: it uses KHR_draco_mesh_compression; export it without that");
    assert_eq!(level["boxes"].as_array().unwrap().len(), 1);
}

#[test]
fn any_damage_to_a_mesh_is_refused_or_drawn() {
    let (mut rng, settings) = (Rng::with_seed(1), "".parse().unwrap());
    let whole = Replay::from_bytes(changed(|_| ())).unwrap();
    let level = whole.attachment("level.glb").unwrap().unwrap();
    let mut refused = 0;
    for _ in 0..500 {
        let (mut replay, mut bytes) = (whole.clone(), level.clone());
        bytes[rng.usize(..level.len())] = if rng.bool() { rng.digit(10) as u8 } else { rng.u8(..) };
        bytes.truncate(rng.usize(..10 * level.len()));
        replay.attach("level.glb", bytes).unwrap();
        let (svg, error) = kineo_viewer::plot(replay, &[], &settings).unwrap();
        assert!(!svg.contains("NaN") && (error.is_none() || !svg.contains("<polygon")));
        refused += usize::from(error.is_some());
    }
    assert!((100..500).contains(&refused), "{refused}");
}

#[test]
fn an_error_quotes_little_of_a_level() {
    let level = json!({ "boxes": "A".repeat(100_000) }).to_string();
    let site = Site::configured(standing(WALKER, ("level.json", level.into()), &[[0, 0, 0]]), "");
    assert!(site.json("level", "")["error"].as_str().unwrap().len() < 400);
}

#[test]
fn a_triangle_has_the_colour_of_its_material_times_that_of_its_vertices() {
    // The cube's points serve as colours. A corner at -0.5 or 0.5 gives no light, or half.
    let file = changed(|level| {
        level["materials"][0]["pbrMetallicRoughness"] = json!({ "baseColorFactor": [1, 0.5, 1, 1] });
        level["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = 0.into();
    });
    let site = Site::configured(file, "");
    let bytes = site.exchange(&format!("GET /api/triangles HTTP/1.1\r\nConnection: close\r\nHost: {}\r\n\r\n", site.0));
    assert_eq!(bytes[bytes.len() - 8..], [128, 64, 0, 1, 128, 64, 128, 1]);
}
