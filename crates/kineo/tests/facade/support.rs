use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kineo::{Config, Frame, Interpolation, Player, Recorder, Replay, Time, Value};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::json;

pub(crate) const MODES: [Interpolation; 4] =
    [Interpolation::Hold, Interpolation::Linear, Interpolation::Smoothstep, Interpolation::Cubic];
pub(crate) const CODECS: [&str; 3] = ["plain", "predictive", "balanced"];
/// One track `t` with a position along a line.
pub(crate) const LINE: &str = "tracks.t.fields.position = { kind = 'vec2', tolerance = 0.005 }\n";

pub(crate) fn config(toml: &str) -> Config {
    toml.parse().unwrap()
}

pub(crate) fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

pub(crate) fn at(x: f64) -> serde_json::Value {
    json!({ "position": [x, 0] })
}

/// Records `ticks` ticks at `rate`, and gives the file.
pub(crate) fn file(
    toml: &str,
    rate: f64,
    ticks: u32,
    mut each: impl FnMut(&mut Recorder<Vec<u8>>, u32) -> kineo::Result<()>,
) -> Vec<u8> {
    let mut recorder = Recorder::new(Vec::new(), &config(toml)).unwrap();
    for tick in 0..ticks {
        recorder.tick(f64::from(tick) / rate).unwrap();
        each(&mut recorder, tick).unwrap();
    }
    recorder.finish().unwrap()
}

pub(crate) fn replay(
    toml: &str,
    rate: f64,
    ticks: u32,
    each: impl FnMut(&mut Recorder<Vec<u8>>, u32) -> kineo::Result<()>,
) -> Replay {
    Replay::from_bytes(file(toml, rate, ticks, each)).unwrap()
}

/// Entity 1 of `LINE` at each of these places, ten times a second.
pub(crate) fn path(places: &[f64]) -> Replay {
    replay(LINE, 10.0, places.len() as u32, |recorder, tick| recorder.record("t", [(1, at(places[tick as usize]))]))
}

pub(crate) fn shown(replay: &Replay, mode: Interpolation, time: f64) -> Frame {
    let mut player = Player::new(replay.clone());
    player.set_interpolation(mode);
    player.seek(time);
    player.frame("t").unwrap()
}

/// The first number of entity 1's field.
pub(crate) fn number(frame: &Frame, field: &str) -> f64 {
    frame.sample(1).unwrap().get(field).unwrap().numbers()[0]
}

pub(crate) fn times(replay: &Replay, track: &str) -> Vec<i64> {
    replay.frames(track).unwrap().map(|frame| frame.unwrap().time().micros()).collect()
}

/// The recorded frames of a track, of which there must be some.
pub(crate) fn recorded_frames(replay: &Replay, track: &str) -> Vec<Frame> {
    let frames: Vec<_> = replay.frames(track).unwrap().map(Result::unwrap).collect();
    assert!(!frames.is_empty(), "`{track}` has no frames");
    frames
}

pub(crate) fn records(file: &[u8]) -> Vec<kineo_wire::Record> {
    let entries = kineo_wire::list(file, &Default::default()).unwrap().entries;
    entries.iter().map(|entry| kineo_wire::read(file, entry.place, &Default::default()).unwrap()).collect()
}

pub(crate) fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

/// Everything that can be seen in a frame.
pub(crate) fn describe(frame: &Frame) -> String {
    let samples = frame
        .samples()
        .map(|sample| (sample.id(), sample.origin(), sample.is_cut(), sample.values().collect::<Vec<Value>>()));
    format!("{} {} {} {:?}", frame.track().name(), frame.time(), frame.in_gap(), samples.collect::<Vec<_>>())
}

/// Every intact frame and event, with its time.
pub(crate) fn contents(replay: &Replay) -> Vec<(Time, String)> {
    let frames = replay.schema().tracks().iter().flat_map(|track| replay.frames(track.name()).unwrap().flatten());
    let events = replay.events().flatten().map(|event| {
        let values: Vec<_> = event.fields().iter().map(|field| event.get(field.name())).collect();
        (event.time(), format!("{} {} {:?} {values:?}", event.kind(), event.time(), event.entities()))
    });
    frames.map(|frame| (frame.time(), describe(&frame))).chain(events).collect()
}

pub(crate) const WORLD: &str = r#"
    [tracks.dense.fields]
    position = { kind = "vec2", tolerance = 0.005 }
    rotation = { kind = "rotation", tolerance = 0.5 }
    name = { kind = "text" }
    [tracks.sparse]
    sparse = true
    max_gap = 0.3
    fields.position = { kind = "vec2" }
    [events.hit.fields]
    damage = { kind = "int" }
"#;

/// One tick of a world with everything that playback must handle: comings and goings, marked and unmarked teleports,
/// repeats, unknowns and events.
pub(crate) fn world_tick(recorder: &mut Recorder<impl Write>, tick: u32, rng: &mut TestRng) -> kineo::Result<()> {
    let mut one_in = |count: u32| rng.next_u32().is_multiple_of(count);
    let (mut dense, mut sparse) = (Vec::new(), Vec::new());
    for id in 0..4_u32 {
        let phase = f64::from(tick - tick % (1 + id * id)) / 9.0 + f64::from(id);
        let x = 9.0 * phase.sin() + 90.0 * f64::from((tick / (23 + id)) % 2);
        let position = (!one_in(60)).then_some([x, phase]);
        if (tick / (17 + 5 * id)) % 4 != 3 {
            let rotation = [phase.sin(), 0.0, 0.0, phase.cos()];
            dense.push((
                u64::from(id),
                json!({ "position": position, "rotation": rotation, "name": (["a", "ü"][tick as usize / 40 % 2]) }),
            ));
        }
        if one_in(2 + 2 * id) {
            sparse.push((u64::from(id), json!({ "position": position })));
        }
        if one_in(70) {
            recorder.cut(id.into());
        } else if one_in(70) {
            recorder.respawn(id.into());
        } else if one_in(12) {
            recorder.event("hit", &[id.into()], &json!({ "damage": 4 * tick + id }))?;
        }
    }
    recorder.record("dense", dense)?;
    recorder.record("sparse", sparse)
}

pub(crate) fn rng(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])
}

/// A recording of the world with uneven steps and some gaps, in blocks of `block_seconds`.
pub(crate) fn world(seed: u8, ticks: u32, block_seconds: f64, codec: &str) -> Vec<u8> {
    let config = config(&format!("{WORLD}[recording]\nblock_seconds = {block_seconds}\ncodec = '{codec}'"));
    let (mut recorder, mut rng, mut now) = (Recorder::new(Vec::new(), &config).unwrap(), rng(seed), -1_000_000);
    recorder.metadata_mut().set("map", "pit");
    recorder.label(1, "Ada", Some("ada-1"));
    recorder.attach("level.json", "{}").unwrap();
    for tick in 0..ticks {
        now += if rng.next_u32().is_multiple_of(90) { 1_500_000 } else { 40_000 + i64::from(rng.next_u32() % 20_000) };
        recorder.tick(Time::from_micros(now)).unwrap();
        world_tick(&mut recorder, tick, &mut rng).unwrap();
    }
    recorder.finish().unwrap()
}

pub(crate) fn any_world() -> impl Strategy<Value = Replay> {
    (any::<u8>(), prop::sample::select(vec![0.01, 0.4, 2.0, 30.0]), prop::sample::select(&CODECS))
        .prop_map(|(seed, block_seconds, codec)| Replay::from_bytes(world(seed, 250, block_seconds, codec)).unwrap())
}

/// The time that is `share` of the way through.
pub(crate) fn part_way(replay: &Replay, share: f64) -> Time {
    replay.start() + replay.duration().mul_f64(share)
}

/// What a new player shows of every track at `time`.
pub(crate) fn state(replay: &Replay, time: Time) -> Vec<String> {
    replay.schema().tracks().iter().map(|track| describe(&replay.state_at(track.name(), time).unwrap())).collect()
}

/// A disk that others can look at, and that can be made to fail.
#[derive(Clone, Default)]
pub(crate) struct Disk(Arc<Mutex<(Vec<u8>, Option<io::ErrorKind>)>>);

impl Disk {
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.0.lock().unwrap().0.clone()
    }

    pub(crate) fn fail_with(&self, kind: Option<io::ErrorKind>) {
        self.0.lock().unwrap().1 = kind;
    }
}

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut *self.0.lock().unwrap() {
            (_, Some(kind)) => Err((*kind).into()),
            (content, None) => content.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
