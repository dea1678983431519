//! Any name goes from any text, and JSON keeps all but its string values.
#![no_main]

use kineo::{NameFilter, Recorder, Replay, WriteOptions};
use serde_json::Value;

/// The chunks that follow it are the fuzzer's.
const GLB_HEADER: &[u8] = b"glTF\x02\0\0\0\0\0\0\0";

fn anonymised(name: &str, level: &str) -> kineo::Result<Vec<u8>> {
    let mut recorder = Recorder::new(Vec::new(), &"".parse()?)?;
    recorder.label(1, name, Some("70001"));
    recorder.attach("level.json", level)?;
    recorder.attach("level.glb", [GLB_HEADER, level.as_bytes()].concat())?;
    recorder.metadata_mut().set(name, level);
    let file = Replay::from_bytes(recorder.finish()?)?.write(Vec::new(), &WriteOptions::default().anonymise(true))?;
    Ok(Replay::from_bytes(file)?.attachment("level.json")?.unwrap_or_default())
}

/// The value with each of its strings as `filter` leaves it.
fn filtered(value: Value, filter: &NameFilter) -> Value {
    match value {
        Value::String(text) => filter.apply(&text).into(),
        Value::Array(items) => items.into_iter().map(|item| filtered(item, filter)).collect(),
        Value::Object(members) => members.into_iter().map(|(key, item)| (key, filtered(item, filter))).collect(),
        other => other,
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((name, level)) = text.split_once('\n') else { return };
    let after = anonymised(name, level).unwrap();
    let mut filter = NameFilter::default();
    filter.hide("70001", "account-1");
    filter.hide(name, "Player 1");
    assert!(name.is_empty() || name == "70001" || filter.apply(name) == "Player 1");
    if let Ok(before @ (Value::Array(_) | Value::Object(_))) = serde_json::from_str(level) {
        assert_eq!(serde_json::from_slice::<Value>(&after).unwrap(), filtered(before, &filter));
    }
});
