//! Checks that Luau reads, plays and rewrites any replay as Rust does, in terms of the game's own nested values.

use std::time::Duration;

use kineo::{Event, Frame, Interpolation, Lifetime, Player, Replay, Space, Time, Track, WriteOptions};
use serde_json::{Value as Json, json};

use crate::Luau;

const LARGEST_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;
/// Of a longer track, frames are compared at even intervals.
const MOST_FRAMES: usize = 100;
const SPACES: [(Space, &str); 2] = [(Space::World, "world"), (Space::Local, "local")];
const MODES: [(Interpolation, &str); 3] =
    [(Interpolation::Cubic, "cubic"), (Interpolation::Linear, "linear"), (Interpolation::Hold, "hold")];

/// Luau gives a whole number that an `f64` cannot hold as its digits.
fn quote_large(value: &mut Json) {
    let magnitude = value.as_u64().or(value.as_i64().map(i64::unsigned_abs));
    match value {
        Json::Array(items) => items.iter_mut().for_each(quote_large),
        Json::Object(members) => members.values_mut().for_each(quote_large),
        _ if magnitude >= Some(LARGEST_EXACT) => *value = value.to_string().into(),
        _ => {}
    }
}

fn rows(frame: &Frame) -> Json {
    let row = |sample: kineo::Sample<'_>| {
        let origin = format!("{:?}", sample.origin()).to_lowercase();
        json!({ "id": sample.id(), "origin": origin, "value": sample.deserialize::<Json>().unwrap() })
    };
    frame.samples().map(row).collect()
}

fn event(event: &Event) -> Json {
    let value = if event.fields().is_empty() { json!({}) } else { event.deserialize().unwrap() };
    let is_first_left_out = event.entity(0).is_none() && !event.entities().is_empty();
    let ids = event.entities().iter().map(|&id| json!(id));
    let entities: Json = is_first_left_out.then_some(json!(false)).into_iter().chain(ids).collect();
    json!({ "time": event.time().seconds(), "kind": event.kind(), "entities": entities, "value": value })
}

fn events(replay: &Replay) -> Json {
    replay.events().map(|found| event(&found.unwrap())).collect()
}

fn chapters(replay: &Replay) -> Json {
    let chapter = |chapter: kineo::Chapter| {
        let [start, end] = [chapter.start, chapter.end].map(Time::seconds);
        json!({ "name": chapter.name, "startTime": start, "endTime": end })
    };
    replay.chapters().into_iter().map(chapter).collect()
}

fn recorded(replay: &Replay, track: &Track, (space, space_name): (Space, &str)) -> Json {
    let frames: Vec<_> = replay.frames(track.name()).unwrap().map(Result::unwrap).collect();
    let count = frames.len();
    let stride = count.div_ceil(MOST_FRAMES).max(1);
    let mut player = Player::new(replay.clone());
    let describe = |frame: Frame| {
        let frame = if space == Space::World { player.in_world(frame).unwrap() } else { frame };
        json!({ "time": frame.time().seconds(), "rows": rows(&frame) })
    };
    let frames: Json = frames.into_iter().step_by(stride).map(describe).collect();
    json!({ "space": space_name, "count": count, "stride": stride, "frames": frames })
}

fn moments(replay: &Replay, track: &Track, times: &[Time]) -> Json {
    let mut player = Player::new(replay.clone());
    let mut moments = Vec::new();
    for (index, &time) in times.iter().enumerate() {
        let (space, space_name) = SPACES[usize::from(index % 4 == 3)];
        let (mode, mode_name) = MODES[index % MODES.len()];
        player.seek(time);
        player.set_space(space);
        player.set_interpolation(mode);
        let frame = player.frame(track.name()).unwrap();
        let (side, beside) = match index % 2 {
            0 => (1, player.next_frame(track.name())),
            _ => (-1, player.previous_frame(track.name())),
        };
        moments.push(json!({
            "time": frame.time().seconds(), "space": space_name, "mode": mode_name, "rows": rows(&frame),
            "gap": (!track.is_global()).then_some(frame.in_gap()),
            "side": side, "beside": beside.unwrap().map(Time::seconds),
        }));
    }
    moments.into()
}

/// Plays round the loop forwards, and then backwards.
fn steps(replay: &Replay) -> Json {
    const STEPS_EACH_WAY: usize = 14;
    // Both count a whole number of 64ths of a second in the same microseconds.
    let elapsed = Duration::from_secs_f64((replay.duration().as_secs_f64() * 64.0 / 11.0).ceil() / 64.0);
    let lifetimes =
        |list: &[Lifetime]| list.iter().map(|it| json!({ "track": it.track, "id": it.id })).collect::<Json>();
    let mut player = Player::new(replay.clone());
    player.set_looping(true);
    let play = |speed: f64| {
        player.set_speed(speed);
        let step = player.advance(elapsed).unwrap();
        let step = json!({
            "events": step.events.iter().map(event).collect::<Json>(),
            "despawns": lifetimes(&step.despawns), "spawns": lifetimes(&step.spawns),
            "seeked": step.seeked, "looped": step.looped, "ended": step.ended,
        });
        json!({ "speed": speed, "seconds": elapsed.as_secs_f64(), "step": step })
    };
    [[1.0; STEPS_EACH_WAY], [-1.0; STEPS_EACH_WAY]].into_iter().flatten().map(play).collect()
}

fn spread(replay: &Replay, count: u32) -> Vec<Time> {
    (0..=count).map(|step| replay.start() + replay.duration() * step / count).collect()
}

/// It plays at times spread over the replay, and at `more_times`.
pub(crate) fn assert_plays_alike(luau: &Luau, file: &[u8], more_times: &[Time]) {
    let replay = Replay::from_bytes(file).unwrap();
    let times = [&spread(&replay, 29), more_times].concat();
    let tracks = |is_global: bool| -> Json {
        let describe = |track: &Track| {
            let recorded = recorded(&replay, track, SPACES[0]);
            json!({ "name": track.name(), "recorded": recorded, "moments": moments(&replay, track, &times) })
        };
        replay.schema().tracks().iter().filter(|track| track.is_global() == is_global).map(describe).collect()
    };
    let mut expected = json!({
        "chapters": chapters(&replay), "events": events(&replay), "steps": steps(&replay),
        "tracks": tracks(false), "globals": tracks(true),
    });
    quote_large(&mut expected);
    let input = [mlua::Value::String(luau.bytes(file)), luau.json(&expected)];
    luau.run::<()>("require('./agreement')(input[1], input[2])", input);
}

fn assert_same_contents(ours: &Replay, theirs: &Replay) {
    assert_eq!(theirs.verify().unwrap(), []);
    assert_eq!(theirs.schema(), ours.schema());
    assert_eq!((theirs.start(), theirs.end()), (ours.start(), ours.end()));
    assert_eq!(chapters(theirs), chapters(ours));
    assert_eq!(events(theirs), events(ours));
    let times = spread(ours, 7);
    for track in ours.schema().tracks() {
        assert_eq!(recorded(theirs, track, SPACES[1]), recorded(ours, track, SPACES[1]));
        assert_eq!(moments(theirs, track, &times), moments(ours, track, &times));
    }
}

/// Writes the file again in both, as a clip if there is a `span`, and without `account` if there is one. Returns Luau's.
pub(crate) fn assert_rewrites_alike(
    luau: &Luau,
    file: &[u8],
    span: Option<[f64; 2]>,
    account: Option<&str>,
) -> Vec<u8> {
    let whole = Replay::from_bytes(file).unwrap();
    let source = span.map_or(whole.clone(), |[from, to]| whole.clip(from, to));
    let options = account.into_iter().fold(WriteOptions::default(), WriteOptions::anonymise_account);
    let ours = Replay::from_bytes(source.write(Vec::new(), &options.codec(kineo::Codec::Plain)).unwrap()).unwrap();

    let script = "local replay, asked = Kineo.open(input[1]), input[2]
        local source = if asked.span then replay.clip(asked.span[1], asked.span[2]) else replay
        return source.write({ anonymise = asked.account, codec = 'plain' })";
    let input = [mlua::Value::String(luau.bytes(file)), luau.json(&json!({ "span": span, "account": account }))];
    let written = luau.run::<mlua::String>(script, input).as_bytes().to_vec();
    let theirs = Replay::from_bytes(&written[..]).unwrap();

    assert_same_contents(&ours, &theirs);
    // A clip of a sparse track keeps more hidden samples in Luau, and so may keep more labels.
    if span.is_none() || !ours.schema().tracks().iter().any(Track::is_sparse) {
        assert_eq!(Vec::from_iter(theirs.labels()), Vec::from_iter(ours.labels()));
    }
    written
}
