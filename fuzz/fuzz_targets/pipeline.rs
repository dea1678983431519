//! Any game, from values to text chunks and back: each value is within its bound, rewriting changes none, and a clip
//! plays as the original does.
#![no_main]

use std::collections::BTreeMap;

use arbitrary::Arbitrary;
use kineo::{Codec, Compression, Config, Field, Frame, Kind, Recorder, Replay, Time, Value, WriteOptions};

const KINDS: [&str; 13] =
    ["float", "vec2", "vec3", "vec4", "colour", "angle", "rotation", "int", "entity", "bool", "text", "bytes", "any"];
/// The first so many kinds take a tolerance, and the first so many a count.
const WITH_TOLERANCE: usize = 7;
const WITH_COUNT: usize = 9;
const TOLERANCES: [f64; 6] = [0.0, 1e-5, 0.003, 0.05, 0.5, 40.0];

#[derive(Debug, Clone, Copy, Arbitrary)]
enum Change {
    Move([i8; 4]),
    Set(u8, f64),
    Leave,
    Cut,
    Respawn,
    Event,
}

/// The step of time as a number and a shift, and what each entity does.
type Tick = (u8, u8, Vec<(u8, Change)>);

#[derive(Debug, Arbitrary)]
struct Game {
    fields: [Option<(u8, u8, bool)>; 3],
    sparse: bool,
    codec: u8,
    clip: [u8; 2],
    ticks: Vec<Tick>,
}

fn value<'a>(field: &Field, numbers: [f64; 4]) -> Value<'a> {
    let [x, y, z, _] = numbers;
    let text = &"aé, b\0"[[0, 1, 3, 6][x.abs() as usize % 4]..];
    match field.kind() {
        Kind::Vec2 => Value::Vec2([x, y]),
        Kind::Vec3 => Value::Vec3([x, y, z]),
        Kind::Vec4 | Kind::Colour => Value::Vec4(numbers),
        Kind::Rotation => Value::Rotation(numbers),
        Kind::Entity => Value::Entity(x.to_bits()),
        Kind::Any => Value::Any(["1", "[]", r#"{"a":"é"}"#][x.abs() as usize % 3]),
        Kind::Int => Value::Int(x as i64),
        Kind::Bool => Value::Bool(y > 0.0),
        Kind::Text => Value::Text(text),
        Kind::Bytes => Value::Bytes(text.as_bytes()),
        _ => Value::Float(x),
    }
}

fn config(game: &Game) -> Config {
    let field = |(index, &(kind, tolerance, is_list)): (usize, &(u8, u8, bool))| {
        let kind = usize::from(kind) % KINDS.len();
        let tolerance = if kind < WITH_TOLERANCE { TOLERANCES[usize::from(tolerance) % TOLERANCES.len()] } else { 0.0 };
        let count = if is_list && kind < WITH_COUNT { ", count = 2" } else { "" };
        format!("fields.f{index} = {{ kind = '{}', tolerance = {tolerance}{count} }}\n", KINDS[kind])
    };
    let fields: String = game.fields.iter().flatten().enumerate().map(field).collect();
    let codec = codec(game.codec).name();
    let recording = format!("[recording]\ncodec = '{codec}'\nblock_seconds = 2\nrestart_seconds = 7");
    format!("{recording}\n[tracks.t]\nsparse = {}\n{fields}", game.sparse).parse().unwrap()
}

fn codec(choice: u8) -> Codec {
    Codec::ALL[usize::from(choice) % Codec::ALL.len()]
}

fn describe(frame: Frame) -> String {
    let rows = frame.samples().map(|sample| (sample.id(), sample.origin(), sample.values().collect::<Vec<_>>()));
    format!("{} {:?}", frame.time(), rows.collect::<Vec<_>>())
}

fn play(game: &Game) -> kineo::Result<()> {
    let (config, mut now, mut events) = (config(game), 0, 0);
    let (fields, mut recorder) = (config.schema().track("t")?.fields(), Recorder::new(Vec::new(), &config)?);
    let (mut world, mut history) = (BTreeMap::<u64, [f64; 4]>::new(), Vec::new());
    for (step, shift, changes) in game.ticks.iter().take(200) {
        now += (1 + i64::from(*step)) << (shift % 16);
        recorder.tick(Time::from_micros(now))?;
        for &(id, change) in changes {
            let id = [0, 1, 2, 1 << 40, u64::MAX][usize::from(id) % 5];
            let state = world.entry(id).or_default();
            match change {
                Change::Move(by) => state.iter_mut().zip(by).for_each(|(at, by)| *at += f64::from(by) / 16.0),
                Change::Set(axis, number) => state[usize::from(axis) % 4] = number,
                Change::Leave => _ = world.remove(&id),
                Change::Cut => recorder.cut(id),
                Change::Respawn => recorder.respawn(id),
                Change::Event => events += recorder.event("e", &[id], &()).map(|()| 1)?,
            }
        }
        let row = |state| fields.iter().map(|field| value(field, state)).collect::<Vec<_>>();
        recorder.record_values("t", world.iter().map(|(&id, &state)| (id, row(state))))?;
        history.extend(world.iter().map(|(&id, &state)| (now, id, row(state))));
    }
    let entries =
        kineo_text::split("key", &recorder.finish()?, &kineo_text::Options::default().with_limit(300)).unwrap();
    let get = |key: &str| entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value);
    let replay = Replay::from_bytes(kineo_text::join("key", get("key").unwrap(), get).unwrap())?;

    let (frames, mut history) = (replay.frames("t")?.collect::<kineo::Result<Vec<_>>>()?, history.into_iter());
    for (frame, sample) in frames.iter().flat_map(|frame| frame.samples().map(move |sample| (frame, sample))) {
        let (time, id, wanted) = history.next().unwrap();
        assert_eq!((frame.time().micros(), sample.id()), (time, id));
        for ((field, wanted), got) in fields.iter().zip(wanted).zip(sample.values()) {
            let holds =
                field.error_bound(wanted).map_or(got == Value::Unknown, |bound| field.distance(wanted, got) <= bound);
            assert!(holds, "{field:?}: {wanted:?} came back as {got:?}");
        }
    }
    assert!(history.next().is_none() && replay.events().count() == events);

    let other = WriteOptions::default().codec(codec(game.codec / 16)).compression(Compression::Gzip);
    let rewritten = Replay::from_bytes(replay.write(Vec::new(), &other)?)?;
    assert!(rewritten.frames("t")?.flatten().map(describe).eq(frames.into_iter().map(describe)));
    let [from, to] = game.clip.map(|share| Time::from_micros(now * i64::from(share) / 255));
    let clip = Replay::from_bytes(replay.clip(from, to).write(Vec::new(), &other)?)?;
    for time in [from, Time::from_micros((from.micros() + to.micros()) / 2), to] {
        if from <= to && (replay.start()..=replay.end()).contains(&time) {
            assert_eq!(describe(clip.state_at("t", time)?), describe(replay.state_at("t", time)?));
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|game: Game| play(&game).unwrap());
