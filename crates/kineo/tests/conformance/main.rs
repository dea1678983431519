//! The files in `conformance/` read as their JSON says, and recording their content again gives the same blocks.

mod structure;
mod structure_cases;

use std::fs;
use std::path::PathBuf;

use kineo::{Compression, Frame, Player, Recorder, Replay, Result, Space, Time, Value, WriteOptions};
use serde_json::{Value as Json, json};

const SCHEMA: u8 = 0x81;
const BLOCK: u8 = 0x82;
const PART: u8 = 0x83;
const LAST_PART: u8 = 0x84;
const STRUCTURE: u8 = 0x0B;

const KINDS: &str = r#"
    up = "z"
    forward = "-x"
    handedness = "left"
    [tracks.all]
    rate = 10
    [tracks.all.fields]
    position = { kind = "vec3", tolerance = 0.01, max_speed = 500, columns = ["x", "y", "z"] }
    aim = { kind = "vec2", tolerance = 0.3333333, interpolation = "linear" }
    shield = { kind = "float", tolerance = 0.5 }
    heading = { kind = "angle", tolerance = 0.01, unit = "radians", range = [0, 6.2832], role = "yaw" }
    rotation = { kind = "rotation", tolerance = 0.5 }
    exact = { kind = "vec2" }
    exact_angle = { kind = "angle" }
    exact_rotation = { kind = "rotation" }
    score = { kind = "int" }
    alive = { kind = "bool" }
    name = { kind = "text" }
    input = { kind = "bytes" }
    [tracks.reports]
    sparse = true
    fields.level = { kind = "float", tolerance = 0.05 }
    [events.hit.fields]
    damage = { kind = "int" }
    weapon = { kind = "text" }
    [recording]
    block_seconds = 1
"#;

const MOTION: &str = r#"
    [tracks.bodies.fields]
    position = { kind = "vec3", tolerance = 0.1 }
    yaw = { kind = "angle", tolerance = 0.5 }
    rotation = { kind = "rotation", tolerance = 1 }
    ammo = { kind = "int" }
    [recording]
    time_tolerance = 0.0005
    block_seconds = 30
"#;

/// Rises and falls between -1 and 1 with only the arithmetic that every platform does alike.
fn wave(phase: f64) -> f64 {
    let x = (phase % 4.0 - 2.0).abs() - 1.0;
    x * (1.5 - 0.5 * x * x)
}

fn kinds(settings: &str) -> Result<Recorder<Vec<u8>>> {
    let mut recorder = Recorder::new(Vec::new(), &format!("{KINDS}{settings}").parse()?)?;
    recorder.metadata_mut().set("map", "Zürich").set("score", 12.5).add_tag("ranked");
    recorder.attach("marker.bin", [0xF5, 0x4B, 0xB1, 0xF5, 0x4C, 0])?;
    for tick in 0..32_u8 {
        let (time, step) = (f64::from(tick) / 10.0 - 0.5, f64::from(tick));
        recorder.tick(time)?;
        let entity = |id: u64| {
            let q = [wave(step / 9.0), 0.3, -0.2, wave(step / 9.0 + 1.0)];
            let fields = json!({
                "position": [step * step / 7.0, -4e7, id % 5], "aim": [wave(step / 3.0) * 50.0, 0], "shield": 100 - tick / 4,
                "heading": step / 3.0, "rotation": q, "exact": [step / 3.0, f32::from(tick) / 3.0], "exact_angle": 30.0 * step,
                "exact_rotation": q, "score": i64::MIN / (1 + i64::from(tick / 8)) + 1, "alive": tick % 7 > 0,
                "name": (["Ada", "", "Zoë"][usize::from(tick / 3 % 3)]), "input": vec![tick; usize::from(tick % 3)],
            });
            let unknown = |(name, _): (&String, _)| (name.clone(), Json::Null);
            (id, if tick == 12 { fields.as_object().into_iter().flatten().map(unknown).collect() } else { fields })
        };
        recorder.record("all", [u64::MAX, 1 << (tick / 9 * 20)].into_iter().filter(|_| tick != 20).map(entity))?;
        recorder.record(
            "reports",
            [(u64::from((tick + tick / 7) % 3) << 40, json!({ "level": wave(step / 5.0) * 9.0 }))],
        )?;
        match tick {
            3 => recorder.label(1, "Ada", Some("user-1")),
            5 => recorder.cut(u64::MAX),
            7 => recorder.respawn(1),
            14 => recorder.label(u64::MAX, "Boss", None),
            15 => recorder.event("hit", &[u64::MAX, 1, 2, 3], &json!({ "damage": -5, "weapon": "axe" }))?,
            16 => recorder.event_values(time + 0.0123, "undeclared", (None, &[1]), &[])?,
            17 => recorder.remove_label(1),
            25 => recorder.event("hit", &[], &json!({ "damage": null, "weapon": "axe" }))?,
            _ => {}
        }
    }
    Ok(recorder)
}

fn motion(settings: &str) -> Result<Vec<u8>> {
    let (mut recorder, mut micros) = (Recorder::new(Vec::new(), &format!("{MOTION}{settings}").parse()?)?, 0);
    for tick in 0..150_u32 {
        micros += if tick == 130 {
            4_000_000
        } else {
            16_667 + i64::from(tick * tick * 7919 % 5 * 1100) * i64::from(tick > 40)
        };
        recorder.tick(Time::from_micros(micros))?;
        // One that moves smoothly, one that is fast and repeats itself, and one that sleeps, wakes and teleports.
        let phases = [f64::from(tick) / 30.0, f64::from(tick - tick % 3) / 11.0, f64::from(tick.clamp(80, 90)) / 9.0];
        let body = |(id, phase): (u64, f64)| {
            let units = if tick < 60 { 1.0 } else { 2.0 };
            let x = (wave(phase) * [40.0, 3000.0, 9.0][id as usize] * units).round() / units
                + if tick > 85 { 900.0 * id as f64 } else { 0.0 };
            let rotation = [wave(phase), wave(phase / 2.0 + 0.7), 0.2, wave(phase + 1.0)];
            (
                id,
                json!({ "position": [x, 0.7 * x, 3], "yaw": 200.0 * phase, "rotation": rotation, "ammo": 50 - tick / [4, 100, 999][id as usize] }),
            )
        };
        recorder.record("bodies", (0..).zip(phases).map(body))?;
    }
    recorder.finish()
}

/// Each block starts on whole units, and then moves by one cell.
fn creep(settings: &str) -> Result<Vec<u8>> {
    let config = "recording.block_seconds = 1\ntracks.bodies.fields.position = { kind = 'vec3', tolerance = 0.0006 }";
    let mut recorder = Recorder::new(Vec::new(), &format!("{config}\n{settings}").parse()?)?;
    for tick in 0..16_u8 {
        let (start, moved) = (f64::from(tick / 2) * 37.0, f64::from(tick % 2) * 0.0012);
        recorder.tick(f64::from(tick) / 2.0)?;
        recorder
            .record("bodies", [(1, json!({ "position": [start + moved, start - moved, 500.0 - start + moved] }))])?;
    }
    recorder.finish()
}

/// Enough rows and cells for several squads, groups and batches of the balanced codec, with moves of every size.
fn crowd() -> Result<Vec<u8>> {
    let config = "recording.codec = 'balanced'
        [tracks.t.fields]
        a = { kind = 'vec3', tolerance = 0.5 }
        b = { kind = 'vec3', tolerance = 0.5 }
        c = { kind = 'vec3', tolerance = 0.5 }";
    let mut recorder = Recorder::new(Vec::new(), &config.parse()?)?;
    for tick in 0..12_u8 {
        recorder.tick(f64::from(tick) / 10.0)?;
        let row = |id: u8| {
            let reach = f64::from(1 << id);
            let axis = |axis: u8| reach * wave(f64::from(tick) * f64::from(1 + axis % 4) / 7.0 + f64::from(axis));
            (id.into(), [0, 3, 6].map(|first| Value::Vec3([first, first + 1, first + 2].map(axis))))
        };
        recorder.record_values("t", (0..26).map(row))?;
    }
    recorder.finish()
}

/// A recording without its index, with its second block of `all` damaged and an unknown record added.
fn crashed() -> Result<Vec<u8>> {
    let mut file = kinds("")?.finish()?;
    let entries = kineo_wire::list(&file, &Default::default()).unwrap().entries;
    let blocks: Vec<_> =
        entries.iter().filter(|entry| entry.kind == BLOCK && entry.head[1] == 1).map(|entry| entry.place).collect();
    file[blocks[1].offset as usize + 50] ^= 0xFF;
    file.truncate(blocks[3].offset as usize + 20);

    let mut future = kineo_wire::Writer::new(Vec::new());
    future.push(0x70, b"?", b"from a later release", Compression::None).unwrap();
    let size = future.size() as usize;
    file.splice(8..8, future.finish().unwrap()[8..size].iter().copied());
    Ok(file)
}

/// An unfinished recording, whose notes are in records of changes.
fn notes() -> Result<Vec<u8>> {
    let config = "tracks.t.fields = { weapon = { kind = 'text', personal = false }, taunt.kind = 'text' }";
    let mut recorder = Recorder::new(Vec::new(), &config.parse()?)?;
    recorder.metadata_mut().set("map", "A name so long that it pays to write only the changes").set("warm-up", "yes");
    for tick in 0..8_u8 {
        recorder.tick(f64::from(tick))?;
        recorder.record("t", [(1, json!({ "weapon": "ada", "taunt": "Ada was here" }))])?;
        match tick {
            0 => recorder.label(1, "Ada", Some("user-1")),
            1 => _ = recorder.metadata_mut().set("score", 3).add_tag("ranked").remove("warm-up"),
            2 => recorder.label(1, "Bo", Some("user-2")),
            3 => _ = recorder.metadata_mut().remove_participant("user-1"),
            4 => recorder.label(1, "A bot", None),
            _ => {}
        }
    }
    Ok(unfinished(recorder.finish()?))
}

/// A recording in parts. It ends before any block has its last part.
fn cut_parts() -> Result<Vec<u8>> {
    let mut file = kinds("codec = 'balanced'\nrestart_seconds = 30")?.finish()?;
    let entries = kineo_wire::list(&file, &Default::default()).unwrap().entries;
    let last_part = entries.iter().find(|entry| entry.kind == LAST_PART).unwrap().place;
    file.truncate(last_part.offset as usize);
    Ok(file)
}

/// A recording in parts. The first block of `all` has a damaged second part, and that of `reports` a damaged last one.
fn damaged_parts() -> Result<Vec<u8>> {
    let mut file = kinds("codec = 'balanced'\nrestart_seconds = 3")?.finish()?;
    for entry in kineo_wire::list(&file, &Default::default()).unwrap().entries {
        if matches!((entry.kind, &entry.head[..]), (PART, [1, 0, 1]) | (LAST_PART, [_, 2, 0, ..])) {
            file[(entry.place.offset + entry.place.size) as usize - 1] ^= 0xFF;
        }
    }
    Ok(file)
}

/// Cuts a file off after its last block.
fn unfinished(mut file: Vec<u8>) -> Vec<u8> {
    let entries = kineo_wire::list(&file, &Default::default()).unwrap().entries;
    let last_block = entries.iter().rfind(|entry| entry.kind == BLOCK).unwrap().place;
    file.truncate((last_block.offset + last_block.size) as usize);
    file
}

type Files = Vec<(&'static str, Vec<u8>)>;

/// Each file whose bytes are ours alone, and those that a compressor had a hand in.
fn cases() -> Result<[Files; 2]> {
    let rewrite = |replay: Replay| replay.write(Vec::new(), &WriteOptions::default());
    let fixed = vec![
        ("kinds-plain", kinds("codec = 'plain'")?.finish()?),
        ("kinds-predictive", kinds("")?.finish()?),
        ("balanced", kinds("codec = 'balanced'\nrestart_seconds = 0")?.finish()?),
        ("balanced-parts", kinds("codec = 'balanced'\nrestart_seconds = 3")?.finish()?),
        ("unfinished", cut_parts()?),
        ("salvaged", damaged_parts()?),
        ("motion-plain", motion("codec = 'plain'")?),
        ("motion-predictive", motion("")?),
        ("motion-balanced", motion("codec = 'balanced'")?),
        ("creep", creep("")?),
        ("creep-balanced", creep("recording.codec = 'balanced'\nrecording.restart_seconds = 0")?),
        ("crowd", crowd()?),
        ("clip", rewrite(Replay::from_bytes(motion("")?)?.clip(1.005, 1.1))?),
        ("crashed", crashed()?),
        ("repaired", rewrite(Replay::from_bytes(crashed()?)?)?),
        ("notes", notes()?),
        ("anonymised", Replay::from_bytes(notes()?)?.write(Vec::new(), &WriteOptions::default().anonymise(true))?),
    ];
    let mut compressed = vec![("kinds-gzip", kinds("codec = 'plain'\ncompression = 'gzip'")?.finish()?)];
    if Compression::Zstd.is_writable() {
        compressed.push(("kinds-zstd", kinds("codec = 'plain'\ncompression = 'zstd'")?.finish()?));
    }
    Ok([fixed, compressed])
}

fn value_json(value: Value<'_>) -> Json {
    match value {
        Value::Unknown => Json::Null,
        Value::Bool(flag) => json!(flag),
        Value::Int(number) => json!(number.to_string()),
        Value::Entity(id) => json!(id.to_string()),
        Value::Float(number) => json!(number),
        Value::Text(text) | Value::Any(text) => json!(text),
        Value::Bytes(bytes) => json!(bytes),
        vector => json!(vector.numbers()),
    }
}

fn frame_json(frame: &Frame, note: impl Fn(&kineo::Sample<'_>) -> Json) -> Json {
    let row = |sample: kineo::Sample<'_>| {
        [json!(sample.id().to_string()), note(&sample)]
            .into_iter()
            .chain(sample.values().map(value_json))
            .collect::<Json>()
    };
    json!([frame.time().micros(), frame.samples().map(row).collect::<Json>()])
}

/// What a player shows of a track at times spread over the replay.
fn played(replay: &Replay, track: &str, space: Space) -> Result<Json> {
    const STEPS: u32 = 7;
    let play = |step: u32| {
        let mut player = Player::new(replay.clone());
        player.set_space(space);
        player.seek(replay.start() + replay.duration() * step / STEPS);
        Ok(frame_json(&player.frame(track)?, |sample| json!(format!("{:?}", sample.origin()).to_lowercase())))
    };
    (0..=STEPS).map(play).collect()
}

fn contents(replay: &Replay) -> Result<Json> {
    let mut tracks = Vec::new();
    for track in replay.schema().tracks() {
        let frames =
            replay.frames(track.name())?.flatten().map(|frame| frame_json(&frame, |sample| json!(sample.is_cut())));
        let played = played(replay, track.name(), Space::Local)?;
        let fields =
            track.fields().iter().map(|field| json!([field.name(), field.kind().to_string(), field.tolerance()]));
        tracks.push(json!({ "name": track.name(), "fields": fields.collect::<Json>(), "frames": frames.collect::<Json>(), "played": played }));
    }
    let event = |event: kineo::Event| {
        let slots = event.entities().len() + usize::from(event.entity(0).is_none() && !event.entities().is_empty());
        let entities: Json = (0..slots).map(|slot| event.entity(slot).map(|id| id.to_string())).collect();
        let values: Json = event.fields().iter().filter_map(|field| event.get(field.name())).map(value_json).collect();
        json!([event.time().micros(), event.kind(), entities, values])
    };
    let lost = replay
        .verify()?
        .into_iter()
        .filter_map(|damage| Some(json!([damage.track?, damage.from?.micros(), damage.to?.micros()])));
    let mut contents = json!({
        "start": replay.start().micros(),
        "end": replay.end().micros(),
        "finished": replay.is_finished(),
        "lost": lost.collect::<Json>(),
        "metadata": replay.metadata().iter().collect::<Json>(),
        "participants": replay.metadata().participants(),
        "tags": replay.metadata().tags(),
        "labels": replay.labels().map(|(id, label)| json!([id.to_string(), label.name, label.account])).collect::<Json>(),
        "attachments": replay.attachments().map(|name| Ok((name, replay.attachment(name)?))).collect::<Result<Json>>()?,
        "events": replay.events().flatten().map(event).collect::<Json>(),
        "tracks": tracks,
    });
    if replay.earlier_labels().next().is_some() {
        let label = |(id, label, until): (u64, &kineo::Label, Time)| {
            json!([id.to_string(), label.name, label.account, until.micros()])
        };
        contents["earlier_labels"] = replay.earlier_labels().map(label).collect();
    }
    Ok(contents)
}

fn path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../conformance").join(name)
}

fn expectation(name: &str) -> PathBuf {
    path(&format!("{}.json", name.split(['-', '.']).next().unwrap()))
}

/// The schema, its structure and the blocks, byte for byte. A writer is free in how it spreads notes over records, and
/// so in the serial numbers.
fn blocks(file: &[u8]) -> Vec<(Vec<u8>, Option<Vec<u8>>)> {
    let limits = Default::default();
    let entries = kineo_wire::list(file, &limits).unwrap().entries;
    let content = |entry: kineo_wire::Entry| {
        let body = kineo_wire::read(file, entry.place, &limits).ok().map(|record| record.body);
        (if [BLOCK, PART, LAST_PART].contains(&entry.kind) { entry.head } else { Vec::new() }, body)
    };
    entries
        .into_iter()
        .filter(|entry| [SCHEMA, STRUCTURE, BLOCK, PART, LAST_PART].contains(&entry.kind))
        .map(content)
        .collect()
}

/// With `KINEO_WRITE_CONFORMANCE` set, writes a file and its expected JSON, unless they exist.
fn write_if_asked(name: &str, bytes: &[u8], describe: fn(&Replay) -> Result<Json>) -> Result<()> {
    if std::env::var_os("KINEO_WRITE_CONFORMANCE").is_none() {
        return Ok(());
    }
    let json = describe(&Replay::from_bytes(bytes)?)?.to_string().replace("]]],[", "]]],\n[") + "\n";
    for (path, content) in [(path(&format!("{name}.kineo")), bytes), (expectation(name), json.as_bytes())] {
        if !path.exists() {
            fs::write(path, content)?;
        }
    }
    Ok(())
}

#[test]
fn the_conformance_files_read_as_expected_and_are_written_the_same() -> Result<()> {
    let [fixed, compressed] = cases()?;
    for (name, bytes) in fixed.iter().chain(&compressed) {
        write_if_asked(name, bytes, contents)?;
    }

    let mut names: Vec<_> =
        fs::read_dir(path(""))?.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".kineo"));
    assert!(names.len() >= fixed.len() + 2, "some files are missing");
    for name in names {
        let expected: Json = serde_json::from_slice(&fs::read(expectation(&name))?).unwrap();
        assert!(contents(&Replay::open(path(&name))?)? == expected, "{name} reads otherwise");
    }
    for (name, bytes) in fixed {
        let frozen = fs::read(path(&format!("{name}.kineo")))?;
        assert!(blocks(&frozen) == blocks(&bytes), "{name} is written otherwise");
        let expected = contents(&Replay::from_bytes(frozen)?)?;
        let written = contents(&Replay::from_bytes(bytes)?)?;
        // The oldest files kept no earlier labels.
        let agrees = |(key, value): (&String, &Json)| written[key] == *value;
        assert!(expected.as_object().unwrap().iter().all(agrees), "{name} says otherwise");
    }
    Ok(())
}
