//! The same game, recorded by both: each must read the other's file, and play it alike.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use kineo::{Config, Field, Frame, Interpolation, Kind, Recorder, Replay, Value};
use mlua::{Function, ObjectLike, Table};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value as Json, json};

use crate::Luau;

struct Twins<'a> {
    luau: &'a Luau,
    config: Config,
    rust: Recorder<Vec<u8>>,
    other: Table,
}

/// A config of one track, `a`, and one kind of event, `hit`, with the same fields.
fn config(fields: &[Json], track: Json, codec: &str, block_seconds: f64) -> (Config, Json) {
    let inline = |table: &Json| {
        let pairs = table.as_object().unwrap().iter().filter(|(key, _)| *key != "name");
        pairs.map(|(key, value)| format!("{key} = {value}")).collect::<Vec<_>>()
    };
    let list: String =
        fields.iter().map(|field| format!("{} = {{ {} }}\n", field["name"], inline(field).join(", "))).collect();
    let recording = json!({ "codec": codec, "block_seconds": block_seconds, "time_tolerance": 0, "window_seconds": 0 });
    let [keys, settings] = [&track, &recording].map(|table| inline(table).join("\n"));
    let toml = format!(
        "[tracks.a]\n{keys}\n[tracks.a.fields]\n{list}[events.hit.fields]\n{list}[recording]\n{settings}\nrestart_seconds = 0"
    );
    let (mut whole, mut track) = (recording, track);
    (track["name"], track["fields"]) = (json!("a"), json!(fields));
    (whole["tracks"], whole["events"]) = (json!([track]), json!([{ "name": "hit", "fields": fields }]));
    (toml.parse().unwrap(), whole)
}

impl<'a> Twins<'a> {
    fn new(luau: &'a Luau, (config, json): (Config, Json)) -> Self {
        let other = luau.run("return Kineo.newRecorder(input)", luau.json(&json));
        Twins { luau, rust: Recorder::new(Vec::new(), &config).unwrap(), other, config }
    }

    fn fields(&self) -> &[Field] {
        self.config.schema().tracks()[0].fields()
    }

    fn named(&self, values: impl IntoIterator<Item = Value<'a>>) -> Table {
        let pairs = self.fields().iter().zip(values).map(|(field, value)| (field.name(), self.luau.value(value)));
        self.luau.lua.create_table_from(pairs).unwrap()
    }

    fn tick<'b: 'a>(&mut self, time: f64, rows: &[(u64, Vec<Value<'b>>)]) {
        self.rust.tick(time).unwrap();
        if self.rust.is_due("a").unwrap() {
            self.rust.record_values("a", rows.iter().map(|(id, values)| (*id, values))).unwrap();
        }
        let entities =
            rows.iter().map(|(id, values)| (self.luau.whole((*id).into()), self.named(values.iter().copied())));
        self.other.call_function::<()>("tick", time).unwrap();
        self.other.call_function::<()>("record", ("a", self.luau.lua.create_table_from(entities).unwrap())).unwrap();
    }

    /// Gives the size of Luau's file over that of Rust's.
    fn compare(self, moments: u32) -> f64 {
        let Twins { luau, rust, other, .. } = self;
        let files =
            [rust.finish().unwrap(), other.call_function::<mlua::String>("finish", ()).unwrap().as_bytes().to_vec()];
        let [ours, theirs] = files.clone().map(|file| Replay::from_bytes(file).unwrap());
        assert_same(&ours, &theirs);
        assert!(payloads(luau, &files[0]) == payloads(luau, &files[1]), "the blocks differ");

        let read: Table = luau.run("return Kineo.open(input)", luau.bytes(&files[0]));
        let rewritten = |replay: &Table| {
            let file: mlua::String = replay.call_function("write", luau.json(&json!({ "codec": "plain" }))).unwrap();
            Replay::from_bytes(file.as_bytes().to_vec()).unwrap()
        };
        assert_same(&ours, &rewritten(&read));
        assert_plays_alike(luau, &ours, &read, moments);
        let [from, to] = [1, 2].map(|thirds| (ours.start() + ours.duration() * thirds / 3).seconds());
        let clip = rewritten(&read.call_function("clip", (from, to)).unwrap());
        assert_same(&ours.clip(from, to), &clip);
        assert_plays_alike(luau, &clip, &read, 4);
        files[1].len() as f64 / files[0].len() as f64
    }
}

/// Returns the payload of each block.
fn payloads(luau: &Luau, file: &[u8]) -> Vec<Vec<u8>> {
    let script = "local payloads = {}
        for _, block in require('../src/Core/File').read(input).blocks do
            table.insert(payloads, block.payload)
        end
        return payloads";
    let payloads: Vec<mlua::String> = luau.run(script, luau.bytes(file));
    assert!(!payloads.is_empty());
    payloads.iter().map(|payload| payload.as_bytes().to_vec()).collect()
}

fn assert_same(ours: &Replay, theirs: &Replay) {
    assert_eq!((theirs.verify().unwrap(), theirs.start(), theirs.end()), (Vec::new(), ours.start(), ours.end()));
    let mut others = theirs.frames("a").unwrap().map(Result::unwrap);
    for frame in ours.frames("a").unwrap().map(Result::unwrap) {
        let other = others.next().unwrap();
        fn rows(frame: &Frame) -> Vec<(u64, bool, Vec<Value<'_>>)> {
            frame.samples().map(|sample| (sample.id(), sample.is_cut(), sample.values().collect())).collect()
        }
        assert_eq!((frame.time(), rows(&frame)), (other.time(), rows(&other)));
    }
    let events = |replay: &Replay| {
        let values = |event: &kineo::Event| {
            format!("{:?}", Vec::from_iter(event.fields().iter().map(|field| event.get(field.name()))))
        };
        Vec::from_iter(
            replay.events().map(Result::unwrap).map(|event| (event.time(), event.entities().to_vec(), values(&event))),
        )
    };
    assert!(others.next().is_none());
    assert_eq!(events(ours), events(theirs));
}

fn assert_plays_alike(luau: &Luau, ours: &Replay, theirs: &Table, moments: u32) {
    use Interpolation::*;
    let script = "local player, same = Kineo.newPlayer(input), require('./describe').same
        return function(time, mode, expected)
            player.seek(time)
            player.interpolation = mode
            same(`{mode} at {time}`, (player.entities('a')), expected)
        end";
    let (check, mut player): (Function, _) = (luau.run(script, theirs), kineo::Player::new(ours.clone()));
    let modes = [(Cubic, "cubic"), (Linear, "linear"), (Smoothstep, "smoothstep"), (Hold, "hold")];
    let cuts = ours
        .cuts("a")
        .unwrap()
        .into_iter()
        .take(moments as usize)
        .map(|cut| cut.time - std::time::Duration::from_micros(99));
    let times = (0..=moments).map(|moment| ours.start() + ours.duration() * moment / moments).chain(cuts);
    for (time, (mode, name)) in times.zip(modes.into_iter().cycle()) {
        player.seek(time);
        player.set_interpolation(mode);
        let frame = player.frame("a").unwrap();
        let entities = frame.samples().map(|sample| {
            let values = frame
                .track()
                .fields()
                .iter()
                .zip(sample.values())
                .map(|(field, value)| (field.name(), luau.value(value)));
            let entity = luau
                .json(&json!({ "origin": format!("{:?}", sample.origin()).to_lowercase(), "cut": sample.is_cut() }));
            let table = entity.as_table().unwrap();
            table
                .set("id", luau.whole(sample.id().into()))
                .and_then(|()| table.set("value", luau.lua.create_table_from(values)?))
                .unwrap();
            entity
        });
        check
            .call::<()>((player.time().seconds(), name, entities.collect::<Vec<_>>()))
            .unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn teleports_are_guessed_alike() {
    let luau = Luau::new();
    let fields = [
        json!({ "name": "position", "kind": "vec2", "tolerance": 0.01 }),
        json!({ "name": "heat", "kind": "float", "max_speed": 5 }),
    ];
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
    for rate in [2.5, 10.0, 60.0] {
        let mut twins = Twins::new(&luau, config(&fields, json!({}), "plain", 30.0));
        let (mut tick, mut place) = (0, 0.0);
        for _ in 0..150 {
            let step = [0.0, 0.0, 0.0, 0.2, 1.5, 4.0, 12.0, 100.0][rng.next_u32() as usize % 8];
            let count = 1 + rng.next_u32() % if step < 1.0 { 14 } else { 3 };
            for _ in 0..count {
                (tick, place) = (tick + 1, place + step);
                twins.tick(f64::from(tick) / rate, &[(1, vec![Value::Vec2([place, 0.0]), Value::Float(0.0)])]);
            }
        }
        twins.compare(5 * tick);
    }
}

fn traces() -> Vec<(String, Replay)> {
    let Some(corpus) = std::env::var_os("KINEO_CORPUS").map(PathBuf::from) else {
        println!("KINEO_CORPUS is not set, so the only trace is the simulated arena's.");
        let mut recorder = Recorder::new(Vec::new(), &kineo_demo::CONFIG.parse().unwrap()).unwrap();
        kineo_demo::play(&mut recorder, 100, 1).unwrap();
        return vec![("arena".into(), Replay::from_bytes(recorder.finish().unwrap()).unwrap())];
    };
    let pack = |folder: &Path| {
        let config = std::fs::read_to_string(folder.join("schema.toml")).unwrap().parse().unwrap();
        let dialect = kineo_table::Dialect::default();
        let table =
            kineo_table::Table::open(&folder.join("samples.csv.gz"), &dialect, std::sync::Arc::new(drop)).unwrap();
        let import = kineo_table::Import::survey(vec![table], None, Some(config)).unwrap();
        let mut recorder = Recorder::new(Vec::new(), &import.config).unwrap();
        import.record(&mut recorder).unwrap();
        (folder.display().to_string(), Replay::from_bytes(recorder.finish().unwrap()).unwrap())
    };
    corpus
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
        .map(|path| pack(&path))
        .collect()
}

#[test]
fn the_corpus_comes_to_the_same_blocks() {
    let traces = traces();
    assert!(!traces.is_empty());
    for (name, source) in traces {
        let (luau, track) = (Luau::new(), &source.schema().tracks()[0]);
        let describe = |field: &Field| json!({ "name": field.name(), "kind": field.kind().to_string(), "tolerance": field.tolerance() });
        let fields: Vec<_> = track.fields().iter().map(describe).collect();
        let frames: Vec<_> = source.frames(track.name()).unwrap().map(Result::unwrap).collect();
        for codec in ["predictive", "balanced"] {
            let mut twins = Twins::new(&luau, config(&fields, json!({}), codec, 30.0));
            for frame in &frames {
                twins.tick(
                    frame.time().seconds(),
                    &Vec::from_iter(frame.samples().map(|sample| (sample.id(), sample.values().collect()))),
                );
            }
            let ratio = twins.compare(6);
            println!("{name}, {codec}: Luau's file is {ratio:.4} of Rust's size");
            assert!((0.98..=1.02).contains(&ratio));
        }
    }
}

#[test]
fn the_trained_tables_are_those_of_rust() {
    let weights: String = Luau::new().run("return require('../src/Core/Balanced/Weights')", mlua::Nil);
    assert_eq!(weights, include_str!("../../kineo-delta/src/balanced/tables.txt"));
}

/// Doubles cannot wrap or overflow as Rust's integers do, so the two could part at the edges of each range.
#[test]
fn extreme_motion_comes_to_the_same_balanced_blocks() {
    const ENTITIES: usize = 40;
    const SPEEDS: [i64; 10] = [0, 3, 4, 17, 18, 96, 1 << 13, 1 << 20, 1 << 30, (1 << 31) - 1];
    const STEPS: [f64; 6] = [0.016, 0.016, 0.000_001, 0.05, 0.15, 9.0];

    let luau = Luau::new();
    let fields = [
        json!({ "name": "place", "kind": "vec2", "tolerance": 0.5 }),
        json!({ "name": "yaw", "kind": "angle", "tolerance": 0.000_001 }),
        json!({ "name": "score", "kind": "int" }),
    ];
    for seed in 0..12_u8 {
        let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        let mut pick = |count: usize| rng.next_u32() as usize % count;
        let mut twins = Twins::new(&luau, config(&fields, json!({ "max_gap": 99 }), "balanced", 999.0));
        let (mut time, mut cells, mut speeds) = (0.0, [[0_i32; 4]; ENTITIES], [[0_i64; 4]; ENTITIES]);
        for tick in 0..90_usize {
            time += STEPS[pick(1 + usize::from(seed) % STEPS.len())];
            for (cell, speed) in cells.as_flattened_mut().iter_mut().zip(speeds.as_flattened_mut()) {
                if tick == 0 || pick([2, 9, 60][usize::from(seed) % 3]) == 0 {
                    *speed = (SPEEDS[pick(SPEEDS.len())] + pick(3) as i64 - 1) * [1, -1][pick(2)];
                }
                // Speeding up gradually is no teleport, so the lane stays live.
                *cell = cell.wrapping_add((*speed >> 31_usize.saturating_sub(tick)) as i32);
            }
            let values = |[x, y, yaw, score]: [i32; 4]| {
                vec![Value::Vec2([x.into(), y.into()]), Value::Float(f64::from(yaw) * 2e-6), Value::Int(score.into())]
            };
            twins.tick(time, &Vec::from_iter((0..).zip(cells.map(values))));
        }
        twins.compare(2);
    }
}

fn field() -> impl Strategy<Value = Json> {
    let lossy = (
        prop::sample::select(vec!["float", "vec2", "vec3", "angle", "rotation"]),
        prop::sample::select(vec![0.0, 0.005, 0.3, 1.0 / 3.0]),
    );
    prop_oneof![
        6 => lossy.prop_map(|(kind, tolerance)| json!({ "kind": kind, "tolerance": tolerance })),
        1 => Just(json!({ "kind": "vec3", "tolerance": 0.01, "max_speed": 90, "interpolation": "linear" })),
        1 => Just(json!({ "kind": "angle", "tolerance": 0.01, "unit": "radians", "range": [0, 6.2829] })),
        4 => prop::sample::select(vec!["int", "bool", "text", "bytes"]).prop_map(|kind| json!({ "kind": kind })),
    ]
}

/// Drifts with `phase`, and now and then leaps, or is unknown or out of range.
fn value(kind: Kind, phase: f64, dice: u64) -> Value<'static> {
    let wave = |axis: f64| {
        30.0 * (phase + 2.0 * axis).sin() + [0.0, 1e4, 1e300, f64::NAN][(dice % 199).saturating_sub(195) as usize]
    };
    match kind {
        _ if dice.is_multiple_of(97) => Value::Unknown,
        Kind::Float | Kind::Angle => Value::Float(9.0 * wave(0.0)),
        Kind::Vec2 => Value::Vec2([wave(0.0).round(), wave(1.0)]),
        Kind::Vec3 => Value::Vec3([0.0, 1.0, 2.0].map(wave)),
        Kind::Rotation => Value::Rotation([0.0, 1.0, 2.0, 2.7].map(wave)),
        Kind::Int => {
            Value::Int([phase as i64 * -16, dice as i64, i64::MIN, 1 << 31][(dice % 23).saturating_sub(19) as usize])
        }
        Kind::Bool => Value::Bool(phase as i64 % 2 == 0),
        Kind::Text => Value::Text(["", "Zoë", "skull"][phase as usize % 3]),
        _ => Value::Bytes([&[0xF5, 0x4B, 0xB1][..], &[0; 200], &[]][phase as usize % 3]),
    }
}

thread_local! {
    /// Compiling the package to machine code takes longer than a case does.
    static SHARED: Rc<Luau> = Rc::new(Luau::new());
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::with_cases(150) })]
    #[test]
    fn any_recording_comes_to_the_same_blocks(
        mut fields in prop_oneof![9 => prop::collection::vec(field(), 0..6), 1 => prop::collection::vec(field(), 30..40)],
        track in prop::sample::select(vec![json!({}), json!({ "rate": 20 }), json!({ "sparse": true }), json!({ "sparse": true, "rate": 15, "max_gap": 0.3 })]),
        codec in prop::sample::select(vec!["plain", "predictive", "balanced"]),
        seed in any::<[u8; 32]>(),
    ) {
        fields.iter_mut().enumerate().for_each(|(index, field)| field["name"] = json!(format!("f{index}")));
        let (luau, mut rng, mut time) = (SHARED.with(Rc::clone), TestRng::from_seed(RngAlgorithm::ChaCha, &seed), -1.0);
        let mut twins = Twins::new(&luau, config(&fields, track, codec, 2.0));
        let mut cast = [0, 1, 9, 1 << 32, (1 << 53) + 1, u64::MAX].map(|id| (id, true));
        for _ in 0..200 {
            time += [1.0 / 60.0, 0.021, 3.0][(rng.next_u64() % 150).saturating_sub(140).div_ceil(8) as usize];
            cast.iter_mut().for_each(|(_, is_here)| *is_here ^= rng.next_u64().is_multiple_of(30));
            let mut row = |id: u64| {
                let phase = (time + 1.0) * (id % 7) as f64;
                (id, Vec::from_iter(twins.fields().iter().map(|field| value(field.kind(), phase, if id == 0 { 1 } else { rng.next_u64() }))))
            };
            let rows: Vec<_> = cast.iter().filter(|(_, is_here)| *is_here).map(|(id, _)| row(*id)).collect();
            twins.tick(time, &rows);
            let (id, ids) = (cast[rng.next_u64() as usize % cast.len()].0, [u64::MAX, 1 << 31, 3]);
            match (rng.next_u64() % 25, rows.first()) {
                (0, _) => (twins.rust.cut(id), twins.other.call_function("cut", luau.whole(id.into()))?).1,
                (1, _) => (twins.rust.respawn(id), twins.other.call_function("respawn", luau.whole(id.into()))?).1,
                (2, Some((_, values))) => {
                    twins.rust.event_values(time, "hit", (Some(ids[0]), &ids[1..]), values)?;
                    twins.other.call_function("event", ("hit", ids.map(|id| luau.whole(id.into())), twins.named(values.iter().copied())))?
                }
                _ => {}
            }
        }
        let ratio = twins.compare(24);
        prop_assert!((0.98..=1.02).contains(&ratio), "{ratio}");
    }
}
