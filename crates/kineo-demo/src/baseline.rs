//! The usual way to save a run, to measure Kineo against: the same snapshots as JSON, gzipped.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use kineo::{Replay, Result, Value};
use serde_json::{Value as Json, json};

/// Every frame and event of `replay`, in JSON as lean as a game would make it: arrays without keys, times in
/// milliseconds, and no more decimals than the tolerances call for.
pub fn to_json(replay: &Replay) -> Result<Vec<u8>> {
    let mut document = serde_json::Map::new();
    for track in replay.schema().tracks() {
        let mut frames = Vec::new();
        for frame in replay.frames(track.name())? {
            let frame = frame?;
            let rows = frame
                .samples()
                .map(|sample| [json!(sample.id())].into_iter().chain(sample.values().flat_map(cells)).collect());
            frames.push([json!(frame.time().micros() / 1000)].into_iter().chain(rows).collect::<Json>());
        }
        document.insert(track.name().into(), frames.into());
    }
    let mut events = Vec::new();
    for event in replay.events() {
        let event = event?;
        let fields = event.fields().iter().filter_map(|field| event.get(field.name())).flat_map(cells);
        events.push(
            [json!(event.time().micros() / 1000), json!(event.kind()), json!(event.entities())]
                .into_iter()
                .chain(fields)
                .collect::<Json>(),
        );
    }
    document.insert("events".into(), events.into());
    Ok(Json::from(document).to_string().into_bytes())
}

fn cells(value: Value<'_>) -> Vec<Json> {
    let number = |number: f64| if number.fract() == 0.0 { json!(number as i64) } else { json!(number) };
    match value {
        Value::Bool(flag) => vec![json!(u8::from(flag))],
        Value::Int(whole) => vec![json!(whole)],
        Value::Text(text) => vec![json!(text)],
        Value::Rotation(q) => q.map(|part| number((part * 1e3).round() / 1e3)).into(),
        other => other.numbers().iter().copied().map(number).collect(),
    }
}

/// The size of `bytes` under gzip at its default level.
pub fn gzipped_size(bytes: &[u8]) -> std::io::Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.len())
}
