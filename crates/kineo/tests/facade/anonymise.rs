//! A shared replay must not expose players' names.

use kineo::{Codec, Recorder, Replay, Value, WriteOptions, WriteReport};
use serde_json::json;

use crate::support::*;

#[test]
fn pseudonyms_are_consistent_across_labels_state_events_and_metadata() {
    const STEAM: u64 = 76_561_198_000_000_042;
    let toml = "[tracks.t.fields]\ntarget.kind = 'text'\nowner.kind = 'int'\n[events.chat.fields]\nline.kind = 'text'";
    let original = replay(toml, 1.0, 2, |recorder, _| {
        recorder.label(1, "Zoë Ann", Some("zoe@example.org"));
        recorder.label(2, "Ann", None);
        recorder.label(STEAM, "Dust", Some(&STEAM.to_string()));
        recorder
            .metadata_mut()
            .set("map", "Dust")
            .set("winner", "Zoë Ann")
            .set("kills.Ann", 3)
            .add_tag("by:zoe@example.org")
            .add_participant("lurker");
        recorder.attach("thumbnail.png", "Zoë Ann")?;
        recorder.attach("level.json", r#"{"author":"Dust"}"#)?;
        recorder.event("chat", &[STEAM, 1], &json!({ "line": "gg ANN, Zoë Ann and lurker; what a cannon" }))?;
        recorder.record(
            "t",
            [(u64::MAX, json!({ "target": "Ann", "owner": STEAM })), (STEAM, json!({ "target": null, "owner": 100 }))],
        )
    });
    let bytes = original.write(Vec::new(), &WriteOptions::default().codec(Codec::Plain).anonymise(true)).unwrap();
    let text = String::from_utf8_lossy(&bytes).into_owned();
    assert!(["Zo", "zoe", "Ann", "ANN", "lurker", "76561198"].iter().all(|name| !text.contains(name)), "{text}");

    let shared = Replay::from_bytes(bytes).unwrap();
    let stand_in = 9_000_000_000_000_003;
    let labels: Vec<_> = shared.labels().map(|(id, label)| (id, &*label.name, label.account.as_deref())).collect();
    assert_eq!(
        labels,
        [(1, "Player 1", Some("account-1")), (2, "Player 2", None), (stand_in, "Player 3", Some("account-3"))]
    );
    let metadata = shared.metadata();
    assert_eq!(metadata.iter().collect::<Vec<_>>(), [("kills.Player 2", "3"), ("map", "Dust"), ("winner", "Player 1")]);
    assert_eq!(
        (metadata.participants().join(" "), &*metadata.tags()[0]),
        ("account-1 account-3 account-4".into(), "by:account-1")
    );

    let chat = shared.events().next().unwrap().unwrap();
    assert_eq!(
        (chat.entities(), chat.get("line")),
        (&[stand_in, 1][..], Some(Value::Text("gg Player 2, Player 1 and account-4; what a cannon")))
    );
    let frame = shared.state_at("t", 1.0).unwrap();
    let rows: Vec<_> = frame.samples().map(|sample| (sample.id(), sample.values().collect::<Vec<_>>())).collect();
    assert_eq!(
        rows,
        [
            (stand_in, vec![Value::Unknown, Value::Int(100)]),
            (u64::MAX, vec![Value::Text("Player 2"), Value::Int(stand_in as i64)])
        ]
    );
    assert_eq!(
        (shared.attachments().len(), shared.attachment("level.json").unwrap()),
        (1, Some(br#"{"author":"Player 3"}"#.to_vec()))
    );
}

#[test]
fn one_account_goes_and_names_that_contain_its_own_stay() -> kineo::Result<()> {
    let mut recorder = kineo::Recorder::new(Vec::new(), &"".parse()?)?;
    recorder.label(70_001, "Ann", Some("70001"));
    recorder.label(70_002, "Ann Lee", Some("70002"));
    recorder.metadata_mut().set("feed", "ANN LEE beat ann (70001)");
    let erase = |bytes: Vec<u8>, account: &str| {
        kineo::Replay::from_bytes(bytes)?.write(Vec::new(), &kineo::WriteOptions::default().anonymise_account(account))
    };
    let once = erase(recorder.finish()?, "70001")?;
    let replay = kineo::Replay::from_bytes(once.clone())?;
    assert_eq!(replay.metadata().get("feed"), Some("ANN LEE beat Player 1 (account-1)"));
    assert_eq!((replay.label(70_001), replay.label(70_002).map(|label| &*label.name)), (None, Some("Ann Lee")));
    let twice = kineo::Replay::from_bytes(erase(once, "70002")?)?;
    assert_eq!(Vec::from_iter(twice.labels().map(|(_, label)| &label.name)), ["Player 1", "Player 2"]);
    Ok(())
}

const CHAT: &str = "events.chat.fields.line.kind = 'text'\n";

fn say(recorder: &mut Recorder<Vec<u8>>, line: &str) -> kineo::Result<()> {
    recorder.event("chat", &[], &json!({ "line": line }))
}

fn lines(replay: &Replay) -> Vec<String> {
    let line =
        |event: kineo::Event| event.deserialize::<serde_json::Value>().unwrap()["line"].as_str().map(String::from);
    replay.events().flatten().filter_map(line).collect()
}

fn written(replay: &Replay, options: WriteOptions) -> (Replay, WriteReport) {
    let (bytes, report) = replay.write_with_report(Vec::new(), &options).unwrap();
    (Replay::from_bytes(bytes).unwrap(), report)
}

fn erased(replay: &Replay, account: &str) -> (Replay, WriteReport) {
    written(replay, WriteOptions::default().anonymise_account(account))
}

#[test]
fn only_the_string_values_of_json_change() {
    let level = r#"{"boxes": [{"size": [1, 70001, 3.50], "by": "size"}], "Size": null}"#;
    let original = replay("", 1.0, 1, |recorder, _| {
        recorder.label(1, "Size", Some("70001"));
        recorder.metadata_mut().set("loadout", r#"{"size": 70001, "owner": "Size", "70001": 5}"#);
        recorder.attach("level.json", level)
    });
    let (replay, report) = erased(&original, "70001");
    let expected = level.replace(r#""by": "size""#, r#""by": "Player 1""#);
    assert_eq!(replay.attachment("level.json").unwrap(), Some(expected.into_bytes()));
    assert_eq!(
        replay.metadata().get("loadout"),
        Some(r#"{"size": 9000000000000001, "owner": "Player 1", "account-1": 5}"#)
    );
    assert_eq!(
        report.warnings,
        [
            "the JSON key `size`, `Size` holds a name; it stays, since only values change",
            "the level's number `70001` is also an account; it stays"
        ]
    );
}

#[test]
fn game_state_stays_however_often_a_replay_is_anonymised() {
    #[derive(serde::Serialize)]
    #[serde(rename_all = "lowercase")]
    enum Weapon {
        Rifle,
    }
    #[derive(serde::Serialize)]
    struct Kill {
        weapon: Option<Weapon>,
        pickup: &'static str,
        taunt: &'static str,
        gold: i64,
    }
    let fields = "{ weapon.kind = 'text', pickup = { kind = 'text', personal = false }, taunt.kind = 'text', \
        gold = { kind = 'int', personal = false } }";
    let kill = Kill { weapon: Some(Weapon::Rifle), pickup: "rifle", taunt: "I am Rifle", gold: 70_001 };
    let original =
        replay(&format!("tracks.t.fields = {fields}\nevents.kill.fields = {fields}"), 1.0, 2, |recorder, _| {
            recorder.label(1, "Rifle", Some("70001"));
            recorder.record("t", [(1, &kill)])?;
            recorder.event("kill", &[1], &kill)
        });
    let (once, report) = written(&original, WriteOptions::default().anonymise(true));
    assert_eq!(report.changed, ["track `t`, field `taunt`", "event `kill`, field `taunt`", "labels", "participants"]);

    let mut renamed = once.clone();
    renamed.set_label(2, "rifle", Some("70001"));
    for replay in [erased(&renamed, "70001").0, once] {
        let expected = json!({ "weapon": "rifle", "pickup": "rifle", "taunt": "I am Player 1", "gold": 70_001 });
        let frame = replay.state_at("t", 1.0).unwrap();
        assert_eq!(frame.sample(1).unwrap().deserialize::<serde_json::Value>().unwrap(), expected);
        assert_eq!(replay.events().next().unwrap().unwrap().deserialize::<serde_json::Value>().unwrap(), expected);
    }
}

#[test]
fn a_field_that_has_ever_held_free_text_is_personal() {
    #[derive(serde::Serialize)]
    enum Canned {
        Hello,
    }
    #[derive(serde::Serialize)]
    struct Chat {
        line: Canned,
    }
    let original = replay(CHAT, 1.0, 3, |recorder, tick| {
        recorder.label(1, "Ada", Some("ada-1"));
        if tick == 1 { say(recorder, "hi Ada") } else { recorder.event("chat", &[], &Chat { line: Canned::Hello }) }
    });
    assert_eq!(lines(&erased(&original, "ada-1").0), ["Hello", "hi Player 1", "Hello"]);
}

#[test]
fn labels_change_by_account_and_not_by_name() {
    let original = replay("tracks.t.fields.name.kind = 'text'", 1.0, 1, |recorder, _| {
        recorder.label(1, "Alex", Some("first"));
        recorder.label(2, "Alex", Some("second"));
        recorder.record("t", [1, 2].map(|id| (id, json!({ "name": "Alex" }))))
    });
    let (replay, _) = erased(&original, "second");
    let labels: Vec<_> = replay.labels().map(|(_, label)| (&*label.name, label.account.as_deref())).collect();
    assert_eq!(labels, [("Alex", Some("first")), ("Player 1", Some("account-1"))]);
    let frame = replay.state_at("t", 0.0).unwrap();
    let names: Vec<_> = frame.samples().filter_map(|sample| sample.get("name")).collect();
    assert_eq!(names, [Value::Text("Alex"), Value::Text("Player 1")]);
}

#[test]
fn an_ids_earlier_label_is_erased_with_its_account() {
    let original = replay(CHAT, 1.0, 2, |recorder, tick| {
        let (name, account) = [("Ada", "ada-1"), ("Bo", "bo-2")][tick as usize];
        recorder.label(1, name, Some(account));
        say(recorder, &format!("gg {name}"))
    });
    for source in [written(&original, WriteOptions::default()).0, original] {
        assert_eq!(source.names_of("ada-1").unwrap(), ["Ada"]);
        let (replay, _) = erased(&source, "ada-1");
        assert_eq!(lines(&replay), ["gg Player 1", "gg Bo"]);
        assert_eq!([0.0, 1.0].map(|time| &*replay.label_at(1, time).unwrap().name), ["Player 1", "Bo"]);
    }
}

#[test]
fn a_name_from_elsewhere_goes_from_a_replay_that_its_account_is_not_in() {
    let original = replay(CHAT, 1.0, 1, |recorder, _| say(recorder, "Ada taught me that"));
    let (replay, _) = written(&original, WriteOptions::default().anonymise_name("ada-1", "Ada"));
    assert_eq!(lines(&replay), ["Player 1 taught me that"]);
    assert!(replay.metadata().participants().is_empty());
}

#[test]
fn a_participant_whom_no_label_is_linked_to_gets_a_warning() {
    let original = replay("", 1.0, 1, |recorder, _| {
        recorder.label(1, "Ada", None);
        recorder.metadata_mut().add_participant("user-1");
        Ok(())
    });
    let (replay, report) = erased(&original, "user-1");
    assert_eq!(replay.metadata().participants(), ["account-1"]);
    assert!(report.warnings[0].contains("`user-1`, so its name is not known and may remain"), "{report:?}");
}

#[test]
fn an_undeclared_kind_of_event_loses_a_name_unless_it_is_only_that() {
    let original = replay("[events.'Alex scored']", 1.0, 1, |recorder, _| {
        recorder.label(1, "Alex", Some("alex-1"));
        recorder.label(2, "kill", Some("kill-2"));
        ["Alex won", "Alex scored", "kill"].into_iter().try_for_each(|kind| recorder.event(kind, &[], &()))
    });
    let (replay, report) = written(&original, WriteOptions::default().anonymise(true));
    let kinds: Vec<_> = replay.events().map(|event| event.unwrap().kind().to_string()).collect();
    assert_eq!(kinds, ["Player 1 won", "Alex scored", "kill"]);
    assert!(report.warnings[0].starts_with("the kind of event `kill` is also someone's name"), "{report:?}");
}

#[test]
fn keys_that_differ_only_in_the_case_of_a_name_all_stay_and_stay_short() {
    let name = "abcdefghij";
    let original = replay("", 1.0, 1, |recorder, _| {
        recorder.label(1, name, None);
        for capitals in 0..1 << name.len() {
            let case = |(at, letter): (usize, char)| {
                if capitals >> at & 1 == 1 { letter.to_ascii_uppercase() } else { letter }
            };
            recorder.metadata_mut().set(name.char_indices().map(case).collect::<String>(), capitals);
        }
        Ok(())
    });
    let (replay, _) = written(&original, WriteOptions::default().anonymise(true));
    assert_eq!(replay.metadata().iter().filter(|(key, _)| key.len() <= "Player 1_1000".len()).count(), 1024);
}
