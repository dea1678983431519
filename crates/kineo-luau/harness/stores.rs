//! The vectors in `conformance/stores`; and anonymising, which must give what Rust's does.

use std::path::Path;

use kineo::{Recorder, Replay, WriteOptions};
use proptest::prelude::*;
use serde_json::json;

use crate::Luau;

#[test]
fn the_store_vectors_hold() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance/stores");
    for test in ["scores", "dates", "entries", "erasure", "interruptedErasure"] {
        let luau = Luau::new();
        let files = luau.lua.create_table().unwrap();
        for file in folder.read_dir().unwrap().map(Result::unwrap) {
            let bytes = std::fs::read(file.path()).unwrap();
            let name = file.file_name().into_string().unwrap();
            match name.ends_with(".json") {
                true => files.set(name, luau.json(&serde_json::from_slice(&bytes).unwrap())).unwrap(),
                false => files.set(name, luau.bytes(&bytes)).unwrap(),
            }
        }
        luau.run::<()>(&format!("require('./stores').{test}(input)"), files);
    }
}

const NAMES: [&str; 12] =
    ["Ann", "ann", "Ann Lee", "Lee Min", " size\0", "A", "17", "İpek", "太郎", "[1]", "Player 1", ""];
const ACCOUNTS: [&str; 4] = ["70001", "12", "Ann", "account-1"];

fn any_name() -> impl Strategy<Value = &'static str> + Clone {
    prop::sample::select(&NAMES[..])
}

/// Names among pieces of JSON, which now and then make a whole.
fn any_text() -> impl Strategy<Value = String> {
    let pieces = [
        " ",
        ", ",
        "é",
        "70001",
        "1e5",
        "-0",
        "01",
        "\"",
        "\\",
        "\\u0041nn",
        "\\ud83d\\ude00",
        "[",
        "]",
        "\":\"",
        "\n",
    ];
    let piece = prop_oneof![any_name(), prop::sample::select(pieces.to_vec())];
    let wrappers = vec![["", ""], ["[\"", "\"]"], ["{\"", "\": [true, {}, 70001]}"], ["\u{feff} [", "] "]];
    (prop::collection::vec(piece, 0..5), prop::sample::select(wrappers))
        .prop_map(|(pieces, [open, close])| format!("{open}{}{close}", pieces.concat()))
}

/// A binary glTF file, whose JSON may be malformed.
fn glb(text: &str) -> Vec<u8> {
    let json = format!(r#"{{"uri":"data:image/Ann","type":"VEC3","extras":{text}}}"#);
    let length = (json.len() as u32).to_le_bytes();
    [b"glTF\x02\0\0\0\0\0\0\0".as_slice(), &length, b"JSON", json.as_bytes(), b"\x04\0\0\0BIN\0mesh"].concat()
}

fn everything(replay: &Replay) -> String {
    let frames = replay.frames("t").unwrap().map(Result::unwrap).map(|frame| {
        format!("{:?}", Vec::from_iter(frame.samples().map(|sample| (sample.id(), Vec::from_iter(sample.values())))))
    });
    let events = replay
        .events()
        .map(Result::unwrap)
        .map(|event| format!("{} {:?} {:?}", event.kind(), [0, 1].map(|slot| event.entity(slot)), event.get("line")));
    let labels = (Vec::from_iter(replay.labels()), Vec::from_iter(replay.earlier_labels()));
    let metadata = replay.metadata();
    let notes = (Vec::from_iter(metadata.iter()), metadata.participants(), metadata.tags(), labels);
    let level = replay.attachment("level.json").unwrap().map(String::from_utf8);
    let meshes = replay.attachment("level.glb").unwrap();
    format!("{notes:?} {level:?} {meshes:?} {:?}", Vec::from_iter(frames.chain(events)))
}

thread_local! {
    static LUAU: Luau = Luau::new();
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::with_cases(400) })]
    #[test]
    fn anonymising_gives_what_rust_does(
        labels in prop::collection::vec((0..3_usize, any_name(), prop::option::of(0..ACCOUNTS.len())), 1..8),
        texts in prop::collection::vec(any_text(), 8),
        account in prop::sample::select(&ACCOUNTS[..]),
        other_name in any_name(),
    ) {
        let config = "[tracks.t.fields]\nsays.kind = 'text'\nowner.kind = 'int'\n[events.chat.fields]\nline.kind = 'text'";
        let mut recorder = Recorder::new(Vec::new(), &config.parse()?)?;
        recorder.attach("level.json", texts[0].as_str())?;
        recorder.attach("level.glb", glb(&texts[1]))?;
        for (tick, (&(id, name, account), text)) in (0_u32..).zip(labels.iter().zip(&texts)) {
            let id = [1, 12, 70_001][id];
            recorder.tick(f64::from(tick / 2))?;
            recorder.label(id, name, account.map(|account| ACCOUNTS[account]));
            recorder.record("t", [(id, json!({ "says": name, "owner": id })), (5, json!({ "says": text, "owner": null }))])?;
            recorder.event("chat", &[id], &json!({ "line": text }))?;
            recorder.event_values(f64::from(tick / 2), &format!("{name} {text}"), (None, &[id]), &[])?;
            recorder.metadata_mut().set(name, text).add_tag(text);
        }
        let file = recorder.finish()?;

        let options = WriteOptions::default().anonymise_account(account).anonymise_name(account, other_name);
        let ours = Replay::from_bytes(file.clone())?.write(Vec::new(), &options)?;
        let theirs = LUAU.with(|luau| {
            let script = "return Kineo.open(input[1]).write({ anonymise = input[2], names = { input[3] } })";
            let input = [&file, account.as_bytes(), other_name.as_bytes()].map(|bytes| luau.bytes(bytes));
            luau.run::<mlua::String>(script, input).as_bytes().to_vec()
        });
        prop_assert_eq!(everything(&Replay::from_bytes(theirs)?), everything(&Replay::from_bytes(ours)?));
    }
}
