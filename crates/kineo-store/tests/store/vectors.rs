//! The vectors in `conformance/stores`, which the Luau and JavaScript stores run too.

use std::fs;
use std::path::{Path, PathBuf};

use kineo::{Recorder, Replay};
use kineo_store::*;
use serde_json::{Value as Json, json};

const CONFIG: &str = r#"
    [tracks.players.fields]
    name = { kind = "text" }
    weapon = { kind = "text", personal = false }
    target = { kind = "int" }
    [events.chat.fields]
    line = { kind = "text" }
"#;

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance/stores").join(name)
}

fn vectors<T: serde::de::DeserializeOwned>(name: &str) -> T {
    serde_json::from_slice(&fs::read(path(name)).unwrap()).unwrap()
}

fn frame(recorder: &mut Recorder<Vec<u8>>, players: &[(u64, &str)], target: u64) -> kineo::Result<()> {
    let row = |&(id, name): &(u64, &str)| (id, json!({ "name": name, "weapon": "size", "target": target }));
    recorder.record("players", players.iter().map(row))
}

fn shared() -> kineo::Result<Vec<u8>> {
    let mut recorder = Recorder::new(Vec::new(), &CONFIG.parse()?)?;
    let people = [(70_001, "Zoë Ann", "70001"), (2, "Ann", "70002"), (3, "Size", "70001"), (4, "Zoë Ann", "70003")];
    for (id, name, account) in people.into_iter().chain([(5, "Cy", "70005")]) {
        recorder.label(id, name, Some(account));
    }
    let metadata = recorder.metadata_mut();
    metadata.set("game", "arena").set("map", "Size").set("score", 12.5).set("date", "2026-03-01T18:30Z");
    metadata.set("winner", "ZOË ANN").set("kills.Size", 3).set("loadout", r#"{"size": 70001, "by": "Zo\u00eb Ann"}"#);
    metadata.add_participant("70004").add_tag("ranked").add_tag("mvp:Zoë Ann");
    recorder.attach("level.json", r#"{"boxes": [{"size": [70001, 2.50, 1e-7], "by": "size"}]}"#)?;
    recorder.attach("thumbnail.png", "a face")?;

    let mut players = people.map(|(id, name, _)| (id, name));
    recorder.tick(0.0)?;
    frame(&mut recorder, &players, 70_001)?;
    recorder.event("chat", &[70_001], &json!({ "line": "gg zoë ann, Ann and ИВАН (70001); Sizeable" }))?;
    recorder.event("Size won", &[3], &())?;
    recorder.event("size", &[3], &())?;

    recorder.tick(1.0)?;
    players[2] = (3, "Bot");
    recorder.label(3, "Bot", None);
    recorder.remove_label(5);
    recorder.metadata_mut().remove_participant("70005");
    frame(&mut recorder, &players, 70_001)?;
    recorder.finish()
}

fn alone(name: &str, account: &str, line: &str) -> kineo::Result<Vec<u8>> {
    let mut recorder = Recorder::new(Vec::new(), &CONFIG.parse()?)?;
    recorder.label(2, name, Some(account));
    recorder.attach("thumbnail.png", "a face")?;
    for time in [0.0, 1.0] {
        recorder.tick(time)?;
        frame(&mut recorder, &[(2, name)], 7)?;
    }
    recorder.event("chat", &[2], &json!({ "line": line }))?;
    recorder.finish()
}

/// With `KINEO_WRITE_CONFORMANCE` set, a replay that is not there yet is made first.
fn replay(name: &str) -> Vec<u8> {
    if std::env::var_os("KINEO_WRITE_CONFORMANCE").is_some() && !path(name).exists() {
        let made = match name {
            "shared.kineo" => shared(),
            "own.kineo" => alone("Иван", "70001", "hello"),
            "chat.kineo" => alone("Ann", "70002", "иван taught me that"),
            _ => alone("Ann", "70002", "hello"),
        };
        fs::write(path(name), made.unwrap()).unwrap();
    }
    fs::read(path(name)).unwrap()
}

fn entry_with(key: &str, value: &str) -> Json {
    let mut recorder = Recorder::new(Vec::new(), &"".parse().unwrap()).unwrap();
    recorder.metadata_mut().set(key, value);
    json!(Archive::new(Memory::default()).unwrap().put(&recorder.finish().unwrap()).unwrap())
}

#[test]
fn scores_are_read_as_the_vectors_say() {
    for (text, score) in vectors::<Vec<(String, Option<f64>)>>("scores.json") {
        assert_eq!(entry_with("score", &text)["score"].as_f64(), score, "{text:?}");
    }
}

#[test]
fn dates_are_read_as_the_vectors_say() {
    for (text, date) in vectors::<Vec<(String, Option<u64>)>>("dates.json") {
        let entry = entry_with("date", &text);
        assert_eq!(entry["date"].as_u64(), date.or(entry["stored"].as_u64()), "{text:?}");
    }
}

#[test]
fn entries_are_as_the_vectors_say() {
    for (file, expected) in vectors::<serde_json::Map<String, Json>>("entries.json") {
        let entry = json!(Archive::new(Memory::default()).unwrap().put(&replay(&file)).unwrap());
        for member in ["game", "map", "tags", "participants"] {
            assert_eq!(entry[member], expected[member], "{file}");
        }
        for member in ["seconds", "score"] {
            assert_eq!(entry[member].as_f64(), expected[member].as_f64(), "{file}");
        }
        assert_eq!(&entry["date"], expected.get("date").unwrap_or(&entry["stored"]));
    }
}

fn describe(replay: &Replay) -> Json {
    let mut rows = Vec::new();
    for frame in replay.frames("players").unwrap().map(Result::unwrap) {
        for sample in frame.samples() {
            let (label, fields) = (replay.label_at(sample.id(), frame.time()), sample.deserialize::<Json>().unwrap());
            let (second, name) = (frame.time().seconds() as u64, &label.unwrap().name);
            rows.push(json!([second, sample.id(), name, fields["name"], fields["weapon"], fields["target"]]));
        }
    }
    let event = |event: kineo::Event| {
        let line = if let Some(kineo::Value::Text(line)) = event.get("line") { line } else { "" };
        json!([event.kind(), event.entities(), line])
    };
    let attachment = |name| (name, String::from_utf8(replay.attachment(name).unwrap().unwrap()).unwrap());
    json!({
        "metadata": replay.metadata().iter().collect::<Json>(),
        "participants": replay.metadata().participants(),
        "tags": replay.metadata().tags(),
        "attachments": replay.attachments().map(attachment).collect::<Json>(),
        "rows": rows,
        "events": replay.events().map(Result::unwrap).map(event).collect::<Json>(),
    })
}

fn store(archive: &Archive, case: &Json) -> String {
    let text = |json: &Json| json.as_str().unwrap().to_string();
    let file = replay(&text(&case["file"]));
    let Some(report) = case.get("report") else { return archive.put(&file).unwrap().id };
    let [reporter, accused, reason] = ["reporter", "accused", "reason"].map(|member| text(&report[member]));
    let id = archive.report(&file, &reporter, &accused, &reason).unwrap().id;
    for verdict in serde_json::from_value::<Vec<Verdict>>(report["history"].clone()).unwrap() {
        archive.settle(&id, verdict.status, verdict.moderator.as_deref(), &verdict.note).unwrap();
    }
    id
}

#[test]
fn erasure_leaves_what_the_vectors_say() {
    let (vectors, archive): (Json, _) = (vectors("erasure.json"), Archive::new(Memory::default()).unwrap());
    let cases = vectors["stored"].as_array().unwrap();
    let ids: Vec<_> = cases.iter().map(|case| store(&archive, case)).collect();
    archive.erase(vectors["account"].as_str().unwrap()).unwrap();

    for (case, id) in cases.iter().zip(ids) {
        if case["body"] == "removed" {
            assert!(matches!(archive.entry(&id), Err(Error::NoSuchReplay(_))));
            continue;
        }
        let (mut entry, erased) = archive.replay(&id).unwrap();
        assert_eq!(Json::from_iter(entry.participants.iter().map(|it| &*it.account)), case["participants"]);
        entry.report.iter_mut().flat_map(|report| &mut report.history).for_each(|verdict| verdict.time = None);
        assert_eq!(json!(entry.report), case["redacted"]);
        if case["body"] == "unchanged" {
            assert_eq!(archive.get(&id).unwrap(), replay(case["file"].as_str().unwrap()));
        } else {
            assert_eq!((describe(&erased), &json!(entry.tags)), (case["body"].clone(), &case["body"]["tags"]));
        }
    }
}
