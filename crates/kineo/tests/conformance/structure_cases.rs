//! Records the files in `conformance/structure/`.

use std::collections::BTreeMap;

use kineo::{Compression, Merge, Recorder, Replay, Result, WriteOptions};
use kineo_wire::varint::{self, Reader};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::{Files, STRUCTURE, unfinished};

const FIELDS: &str = r#"
    [tracks.units.fields]
    "body.at" = { kind = "vec3", tolerance = 0.05, role = "position" }
    tint = { kind = "colour", tolerance = 0.005 }
    "body.size" = { kind = "float", tolerance = 0.05, role = "scale" }
    plane = { kind = "vec4" }
    life = { kind = "int", role = "health" }
    "life.max" = { kind = "int" }
    side = { kind = "text", role = "team", personal = false }
    target = { kind = "entity" }
    arm = { kind = "rotation", count = 2, tolerance = 1, rig = "arm" }
    [tracks.bags.fields]
    "gun.name" = { kind = "text" }
    "gun.sight.zoom" = { kind = "float", tolerance = 0.5 }
    "gun.clips" = { kind = "int", count = 3 }
    "pair.0" = { kind = "bool" }
    "pair.1" = { kind = "vec4", tolerance = 0.5, count = 2 }
    note = { kind = "text" }
    [tracks.minds.fields]
    mind = { kind = "any", whole = true }
    [tracks.score]
    global = true
    fields.goals = { kind = "int", count = 2, whole = true }
    [events.hit.fields]
    "by.unit" = { kind = "entity" }
    "by.flash" = { kind = "colour", tolerance = 0.05 }
    cause = { kind = "any" }
    [rigs.arm]
    parents = [1, -1]
    offsets = [[0, -0.25, 0], [0.5, 1.5, 0]]
    names = ["elbow", ""]
"#;

const PARENTS: &str = r#"
    [tracks.riders.fields]
    position = { kind = "vec3", tolerance = 0.005 }
    rotation = { kind = "rotation", tolerance = 0.5 }
    parent = { kind = "entity", role = "parent" }
    [tracks.trucks]
    rate = 1
    [tracks.trucks.fields]
    "pose.at" = { kind = "vec3", tolerance = 0.005, role = "position" }
    "pose.heading" = { kind = "angle", tolerance = 0.5, role = "yaw" }
    "pose.scale" = { kind = "vec3", tolerance = 0.005 }
    "cargo.crates" = { kind = "int", count = 2 }
    driver = { kind = "text" }
    [tracks.flat.fields]
    at = { kind = "vec2", tolerance = 0.005 }
    rotation = { kind = "angle", tolerance = 0.005, unit = "radians" }
    parent = { kind = "entity", role = "parent" }
"#;

const FACING: &str = r#"
    [tracks.cameras]
    forward = "-z"
    fields.velocity = { kind = "vec3", tolerance = 0.5, role = "other" }
    fields.at = { kind = "vec3", tolerance = 0.5 }
"#;

const LAP: &str = r#"
    [tracks.cars.fields]
    x = { kind = "float", tolerance = 0.05 }
    behind = { kind = "entity" }
    [tracks.clock]
    global = true
    fields.left = { kind = "float", tolerance = 0.05 }
"#;

const COUNTER: &str = "recording.block_seconds = 1\ntracks.t.fields.n.kind = 'int'";

#[derive(Serialize)]
struct Bag {
    gun: Json,
    pair: Json,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

#[derive(Serialize)]
enum Mind {
    Idle,
    Chasing { who: u64, patience: f64 },
    Counting(BTreeMap<u8, &'static str>),
    Unsure(Option<Option<bool>>),
}

fn new_recorder(config: &str) -> Result<Recorder<Vec<u8>>> {
    Recorder::new(Vec::new(), &config.parse()?)
}

fn fields() -> Result<Vec<u8>> {
    // Each of these is missing at another depth.
    let guns = [
        json!({ "name": "Bow", "sight": { "zoom": 4 }, "clips": [5, null, 7] }),
        json!({ "name": null, "sight": { "zoom": null }, "clips": [5, null] }),
        json!({ "name": null, "sight": null, "clips": [] }),
        json!({ "name": null, "sight": null, "clips": null }),
        Json::Null,
    ];
    let minds = [
        Some(Mind::Idle),
        Some(Mind::Chasing { who: u64::MAX, patience: f64::INFINITY }),
        Some(Mind::Counting([(1, "one"), (2, "\"twö\"")].into())),
        Some(Mind::Unsure(Some(None))),
        None,
    ];

    let mut recorder = new_recorder(FIELDS)?;
    for ((tick, gun), mind) in (0_u8..).zip(guns).zip(minds) {
        let step = f64::from(tick);
        recorder.tick(step / 2.0)?;
        let unit = json!({
            "body": { "at": [step, 0, -step], "size": 1.0 + step / 10.0 },
            "tint": if tick == 0 { json!([1, 0.5, 0]) } else { json!([1, 0.5, step / 4.0, 1.0 / step]) },
            "plane": (tick != 3).then_some([0.1, step, -2.0, step / 3.0]),
            "life": 100 - tick, "life.max": 100, "side": "red",
            "target": ([Some(u64::MAX), Some(0), None][usize::from(tick % 3)]),
            "arm": [[0.0, 0.0, step / 4.0, 1.0], [0.6, 0.0, 0.0, 0.8]],
        });
        recorder.record("units", [(1, unit)])?;
        let pair = json!([tick == 1, vec![[1, 2, 3, tick]; usize::from(tick % 3)]]);
        recorder.record("bags", [(1, Bag { gun, pair, note: (tick == 0).then_some("new") })])?;
        recorder.record("minds", [(1, mind)])?;
        if tick > 0 {
            recorder.record_global("score", &[tick / 2, 0])?;
        }
    }
    recorder.event("hit", &[], &json!({ "by": { "unit": 1, "flash": [1, 1, 0] }, "cause": { "fall": [2.5] } }))?;
    recorder.finish()
}

/// Passes the body of each copy of the structure through `change`, with its number from 0.
fn restructure(file: &[u8], change: impl Fn(usize, Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let limits = Default::default();
    let mut writer = kineo_wire::Writer::new(Vec::new());
    let mut copies = 0;
    for entry in kineo_wire::list(file, &limits).unwrap().entries {
        let mut body = kineo_wire::read(file, entry.place, &limits).unwrap().body;
        if entry.kind == STRUCTURE {
            body = change(copies, body);
            copies += 1;
        }
        writer.push(entry.kind, &entry.head, &body, Compression::None).unwrap();
    }
    assert_eq!(copies, 2);
    writer.finish().unwrap()
}

/// Adds an item of an unknown sort, and a byte at the end of every other item.
fn from_later_release(structure: &[u8]) -> Vec<u8> {
    const UNKNOWN_SORT: u8 = 200;
    let mut out = vec![UNKNOWN_SORT];
    varint::put_run(&mut out, b"later");
    let mut reader = Reader::new(structure);
    while let Some(sort) = reader.byte() {
        out.push(sort);
        varint::put_run(&mut out, &[reader.run().unwrap(), b"?"].concat());
    }
    out
}

fn cut_short(mut structure: Vec<u8>) -> Vec<u8> {
    structure.pop();
    structure
}

fn parents() -> Result<Vec<u8>> {
    const TRUCK: u64 = 1 << 63;
    let mut recorder = new_recorder(PARENTS)?;
    recorder.label(1, "Ada", Some("user-1"));
    recorder.label(TRUCK, "Bo's truck", Some("user-2"));
    for tick in 0..5_u8 {
        let step = f64::from(tick);
        recorder.tick(step / 2.0)?;
        if tick == 0 {
            recorder.chapter("Ride")?;
        }
        let pose = json!({ "at": [step, 0, 0], "heading": 35.0 * step, "scale": [2, 1, 1] });
        recorder.record("trucks", [(TRUCK, json!({ "pose": pose, "cargo": { "crates": [3] }, "driver": "Bo" }))])?;

        let rider = |position: [f64; 3], parent: Option<u64>| json!({ "position": position, "rotation": [0.6, 0, 0, 0.8], "parent": parent });
        let passenger = if tick < 3 { rider([0.5, 1.0, 0.0], Some(TRUCK)) } else { rider([step, 0.0, 1.0], None) };
        let hat = rider([0.0, 0.25 * step, 0.0], Some(1));
        // The parent of the third does not exist, and the fourth is its own.
        let lost = [(3, rider([1.0; 3], Some(99))), (4, rider([1.0; 3], Some(4)))];
        recorder
            .record("riders", [(1, passenger), (2, hat)].into_iter().chain(lost.into_iter().filter(|_| tick == 0)))?;

        let wheel = json!({ "at": [5, step], "rotation": 0.7 * step, "parent": null });
        recorder.record("flat", [(10, wheel), (11, json!({ "at": [1, 0], "rotation": 1, "parent": 10 }))])?;
    }
    recorder.finish()
}

fn lap(name: &str, speed: f64) -> Result<Replay> {
    let mut recorder = new_recorder(LAP)?;
    recorder.label(1, name, None);
    for tick in 0..4_u8 {
        let time = f64::from(tick) / 2.0;
        recorder.tick(time)?;
        recorder.record("cars", [(1, json!({ "x": speed * time * time, "behind": (tick == 2).then_some(1) }))])?;
        recorder.record_global("clock", &json!({ "left": 9.0 - time }))?;
    }
    recorder.event("finish", &[1], &())?;
    Replay::from_bytes(recorder.finish()?)
}

/// Two laps that overlap, and a clip that follows one of them.
fn layers() -> Result<Vec<u8>> {
    let clip = lap("Cy", 8.0)?.clip(0.25, 1.25);
    let merge = Merge::default().with(lap("Ada", 2.0)?, 0.0).with(lap("Bo", 4.0)?, 0.25).with(clip, 2.0);
    Ok(merge.write(Vec::new(), &WriteOptions::default())?.0)
}

fn count(recorder: &mut Recorder<Vec<u8>>, tick: u8) -> Result<()> {
    recorder.tick(f64::from(tick) / 2.0)?;
    recorder.record("t", [(1, json!({ "n": tick }))])
}

/// A file with late events, and the one that it rolls over to.
fn late() -> Result<[Vec<u8>; 2]> {
    let mut recorder = new_recorder(COUNTER)?;
    for tick in 0..5 {
        count(&mut recorder, tick)?;
        let now = f64::from(tick) / 2.0;
        recorder.event("prompt", &[tick.into()], &())?;
        // These belong in the block that has just closed. The second shares its time with another.
        if tick == 2 {
            recorder.event_at(now - 0.75, "late", &[], &())?;
            recorder.event_at(now - 1.0, "later", &[], &())?;
        }
    }
    recorder.tick(2.5)?;
    let first = recorder.roll_over(Vec::new())?;
    recorder.event_at(1.75, "too late for its file", &[], &())?;
    count(&mut recorder, 6)?;
    Ok([first, recorder.finish()?])
}

fn chapters() -> Result<Vec<u8>> {
    let mut recorder = new_recorder(COUNTER)?;
    for tick in 0..10 {
        count(&mut recorder, tick)?;
        match tick {
            0 => recorder.chapter("A name so long that it pays to write only the changes")?,
            2 => recorder.chapter("Round 1")?,
            4 => recorder.end_chapter(),
            5 => recorder.chapter("Sudden death ☠")?,
            _ => {}
        }
    }
    Ok(unfinished(recorder.finish()?))
}

fn facing() -> Result<Vec<u8>> {
    let mut recorder = new_recorder(FACING)?;
    recorder.tick(0.0)?;
    recorder.record("cameras", [(1, json!({ "velocity": [0, 0, 1], "at": [1, 2, 3] }))])?;
    recorder.finish()
}

fn names() -> Result<Vec<u8>> {
    let mut recorder = new_recorder(
        "[tracks.synonyms.fields]
        aim.kind = 'vec3'
        location.kind = 'vec3'
        Pos.kind = 'vec3'
        quaternion.kind = 'rotation'
        heading.kind = 'angle'
        hp.kind = 'int'
        faction.kind = 'text'
        [tracks.guessed.fields]
        linearVelocity.kind = 'vec3'
        scale.kind = 'vec3'
        where.kind = 'vec3'
        [tracks.nowhere.fields]
        velocity.kind = 'vec3'",
    )?;
    recorder.tick(0.0)?;
    recorder.record("nowhere", [(1, json!({ "velocity": [0, 0, 1] }))])?;
    recorder.finish()
}

pub(crate) fn cases() -> Result<Files> {
    let fields = fields()?;
    let [late, rolled] = late()?;
    let only_passenger = WriteOptions::default().entity(1).rebase(true);
    let filtered = Replay::from_bytes(parents()?)?.clip(0.25, 1.75).write(Vec::new(), &only_passenger)?;
    Ok(vec![
        ("fields", fields.clone()),
        ("fields-later", restructure(&fields, |_, body| from_later_release(&body))),
        ("fields-malformed", restructure(&fields, |copy, body| if copy == 1 { cut_short(body) } else { body })),
        ("flat", restructure(&fields, |_, body| cut_short(body))),
        ("parents", parents()?),
        ("filtered", filtered),
        ("layers", layers()?),
        ("late", late),
        ("rolled", rolled),
        ("chapters", chapters()?),
        ("facing", facing()?),
        ("names", names()?),
    ])
}
