//! Reading whole columns gives what reading each value does.

use kineo::{ColumnMut, Error, Frame, Kind, Player, Replay, Value};
use serde_json::json;

use crate::support::*;

const FIELDS: &str = r#"
    [tracks.t.fields]
    position = { kind = "vec3", tolerance = 0.01 }
    flat = { kind = "vec2", tolerance = 0.3 }
    heat = { kind = "float", tolerance = 0.5 }
    yaw = { kind = "angle", tolerance = 1, range = [0, 360] }
    turn = { kind = "rotation", tolerance = 0.5 }
    tint = { kind = "colour", tolerance = 0.01 }
    four = { kind = "vec4" }
    exact = { kind = "vec2" }
    exact_turn = { kind = "rotation" }
    score = { kind = "int" }
    alive = { kind = "bool" }
    target = { kind = "entity" }
    name = { kind = "text" }
    input = { kind = "bytes" }
    state = { kind = "any" }
"#;

/// In each row, a different field is unknown.
fn recording(codec: &str, ticks: u32) -> Vec<u8> {
    file(&format!("{FIELDS}[recording]\ncodec = '{codec}'\nrestart_seconds = 0"), 10.0, ticks, |recorder, tick| {
        let row = |id: u64| {
            let x = f64::from(tick) * (1.0 + id as f64) / 7.0;
            let turn = [x.sin(), 0.2, -0.1, x.cos()];
            let mut fields = json!({
                "position": [x, -x, 3], "flat": [x.sin(), 9], "heat": x, "yaw": 50.0 * x, "turn": turn,
                "tint": [0.5, x.cos().abs(), 0, 1], "four": [x, 1, 2, 3], "exact": [x, 0.1], "exact_turn": turn,
                "score": i64::MIN + i64::from(tick), "alive": tick % 3 == 0, "target": u64::MAX - id,
                "name": format!("Zoë {}", tick / 9), "input": [tick % 200, 0], "state": { "at": tick / 5 },
            });
            if let Some(value) = fields.as_object_mut().unwrap().values_mut().nth((tick as usize + id as usize) % 40) {
                value.take();
            }
            (id, fields)
        };
        recorder.record("t", (0..u64::from(tick % 7)).map(row))
    })
}

fn components(kind: Kind) -> usize {
    match kind {
        Kind::Float | Kind::Angle => 1,
        Kind::Vec2 => 2,
        Kind::Vec3 => 3,
        Kind::Vec4 | Kind::Colour | Kind::Rotation => 4,
        _ => 0,
    }
}

/// Reads a column of a field of this `kind`, and describes each of its values as [`describe_value`] would.
fn read_as_text<'a>(
    kind: Kind,
    rows: usize,
    read: impl Fn(ColumnMut<'_, 'a>, &mut [bool]) -> kineo::Result<()>,
) -> Vec<Option<String>> {
    let mut known = vec![false; rows];
    macro_rules! column {
        ($variant:ident, $blank:expr, $width:expr) => {{
            let mut items = vec![$blank; rows * $width];
            read(ColumnMut::$variant(&mut items), &mut known).unwrap();
            Vec::from_iter(items.chunks($width).map(|value| format!("{value:?}")))
        }};
    }
    let texts = match kind {
        Kind::Int => column!(I64, 7, 1),
        Kind::Bool => column!(Bool, true, 1),
        Kind::Entity => column!(Entity, None, 1),
        Kind::Text | Kind::Any => column!(Text, "", 1),
        Kind::Bytes => column!(Bytes, &[][..], 1),
        _ => column!(F64, 7.0, components(kind)),
    };
    texts.into_iter().zip(known).map(|(text, is_known)| is_known.then_some(text)).collect()
}

fn describe_value(value: Value<'_>) -> Option<String> {
    Some(match value {
        Value::Unknown => return None,
        Value::Int(number) => format!("{:?}", [number]),
        Value::Bool(flag) => format!("{:?}", [flag]),
        Value::Entity(id) => format!("{:?}", [Some(id)]),
        Value::Text(text) | Value::Any(text) => format!("{:?}", [text]),
        Value::Bytes(bytes) => format!("{:?}", [bytes]),
        numbers => format!("{:?}", numbers.numbers()),
    })
}

fn each_value(frame: &Frame, field: &str) -> Vec<Option<String>> {
    frame.samples().map(|sample| describe_value(sample.get(field).unwrap())).collect()
}

#[test]
fn the_columns_of_a_frame_are_its_values_whether_recorded_or_played() {
    let replay = Replay::from_bytes(recording("balanced", 60)).unwrap();
    let mut player = Player::new(replay.clone());
    let played = (0..150).map(|_| player.advance(seconds(0.037)).and_then(|_| player.frame("t")).unwrap());
    for frame in recorded_frames(&replay, "t").into_iter().chain(played) {
        assert!(frame.ids().iter().copied().eq(frame.samples().map(|sample| sample.id())));
        for field in frame.track().fields() {
            let values = read_as_text(field.kind(), frame.ids().len(), |column, known| {
                frame.read_optional_column(field.name(), column, known)
            });
            assert_eq!(values, each_value(&frame, field.name()));
        }
    }
}

#[test]
fn batches_hold_every_sample_once_in_order() {
    for codec in CODECS {
        let replay = Replay::from_bytes(recording(codec, 500)).unwrap();
        let frames = recorded_frames(&replay, "t");
        let batches: Vec<_> = replay.batches("t").unwrap().map(Result::unwrap).collect();
        assert!(batches.len() > 2);

        let keys = batches.iter().flat_map(|batch| batch.times().iter().copied().zip(batch.ids().iter().copied()));
        assert!(keys.eq(frames.iter().flat_map(|frame| frame.samples().map(|sample| (frame.time(), sample.id())))));
        for field in replay.schema().tracks()[0].fields() {
            let mut values = Vec::new();
            for batch in &batches {
                values.extend(read_as_text(field.kind(), batch.ids().len(), |column, known| {
                    batch.read_optional_column(field.name(), column, known)
                }));
            }
            assert_eq!(values, Vec::from_iter(frames.iter().flat_map(|frame| each_value(frame, field.name()))));
        }
    }
}

#[test]
fn a_lost_block_is_one_error_between_batches() {
    let mut file = recording("balanced", 150);
    let entries = kineo_wire::list(&file, &Default::default()).unwrap().entries;
    let second = entries.iter().filter(|entry| entry.kind == 0x82).nth(1).unwrap().place;
    file[(second.offset + second.size) as usize - 1] ^= 1;

    let batches: Vec<_> = Replay::from_bytes(file).unwrap().batches("t").unwrap().collect();
    let [Ok(before), Err(Error::Damaged(_)), Ok(after)] = &batches[..] else { panic!("{batches:?}") };
    assert_eq!((before.times().last().unwrap().seconds(), after.times()[0].seconds()), (4.8, 10.0));
}

#[test]
fn a_column_never_shows_an_unknown_value_as_a_known_one() {
    let toml = format!("{LINE}tracks.t.fields.score.kind = 'int'");
    let rows = [(1, json!({ "position": [1, 2], "score": 5 })), (2, json!({ "position": null, "score": null }))];
    let frame = replay(&toml, 1.0, 1, |recorder, _| recorder.record("t", rows.clone())).state_at("t", 0.0).unwrap();

    let mut positions = [0.0_f32; 4];
    frame.read_column("position", ColumnMut::F32(&mut positions)).unwrap();
    assert_eq!(format!("{positions:?}"), "[1.0, 2.0, NaN, NaN]");
    let refusal = frame.read_column("score", ColumnMut::I64(&mut [0; 2])).unwrap_err().to_string();
    assert!(refusal.contains("entity 2") && refusal.contains("read_optional_column"), "{refusal}");
}

#[test]
fn a_column_that_does_not_fit_is_refused() {
    let frame = path(&[1.0]).state_at("t", 0.0).unwrap();
    for (outcome, cause) in [
        (frame.read_column("positon", ColumnMut::F32(&mut [0.0; 2])), "position"),
        (frame.read_column("position", ColumnMut::F32(&mut [0.0; 3])), "holds 3 items, but 1 ids need 2"),
        (frame.read_column("position", ColumnMut::I64(&mut [0; 2])), "is `vec2`, so read it with `ColumnMut::F32`"),
        (frame.read_optional_column("position", ColumnMut::F64(&mut [0.0; 2]), &mut []), "`known` holds 0 items"),
    ] {
        assert!(matches!(&outcome, Err(Error::Usage(text)) if text.contains(cause)), "{outcome:?}");
    }
}

#[test]
fn a_list_is_read_as_a_column_for_each_element() {
    let toml = "tracks.t.fields.'body.ammo' = { kind = 'int', count = 3 }";
    let row = [(1, json!({ "body": { "ammo": [4, 5, 6] } }))];
    let frame = replay(toml, 1.0, 1, |recorder, _| recorder.record("t", row.clone())).state_at("t", 0.0).unwrap();

    let mut ammo = [0];
    frame.read_column("body.ammo_1", ColumnMut::I64(&mut ammo)).unwrap();
    assert_eq!(ammo, [5]);
    let refusal = frame.read_column("body.ammo", ColumnMut::I64(&mut ammo)).unwrap_err().to_string();
    assert!(refusal.ends_with("from `body.ammo_0` to `body.ammo_2`"), "{refusal}");
}
