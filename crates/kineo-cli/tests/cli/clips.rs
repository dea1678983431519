//! Filtered clips. What a filter leaves out must not be in the bytes.

use kineo::{Recorder, Value};
use serde_json::json;

use crate::{Desk, cells_in};

const CONFIG: &str = r#"
[tracks.people.fields]
position = { kind = "vec2", tolerance = 0.5 }
riding = { kind = "entity", role = "parent" }
motto = { kind = "text" }

[tracks.wagons.fields]
position = { kind = "vec2", tolerance = 0.5 }
cargo = { kind = "any" }

[tracks.weather]
global = true
fields.sky.kind = "text"

[events.whisper.fields]
from = { kind = "entity" }
words = { kind = "text" }

[events.thunder.fields]
sound = { kind = "text" }
"#;

/// Adelaide rides a wagon while Bartholomew walks, in two chapters of 10 s.
fn recorded() -> Desk {
    let desk = Desk::new();
    let mut recorder = Recorder::create(desk.path("r.kineo"), &CONFIG.parse().unwrap()).unwrap();
    recorder.label(1, "Adelaide", Some("account-a"));
    recorder.label(2, "Bartholomew", Some("account-b"));
    recorder.label(3, "Conestoga", None);
    recorder.attach("level.json", "[\"the level\"]").unwrap();
    recorder.attach("photo", "the photo").unwrap();

    for second in 0..20 {
        let time = f64::from(second);
        let chapter = if second < 10 { "morning" } else { "evening" };
        recorder.tick(time).unwrap();
        if second % 10 == 0 {
            recorder.chapter(chapter).unwrap();
        }
        let rider = [Value::Vec2([1.0, 0.0]), Value::Entity(3), Value::Text("onwards")];
        let walker = [Value::Vec2([0.0, time]), Value::Unknown, Value::Text("slowly")];
        recorder.record_values("people", [(1, rider), (2, walker)]).unwrap();
        recorder.record_values("wagons", [(3, [Value::Vec2([time, 5.0]), Value::Any("[\"turnips\"]")])]).unwrap();
        recorder.record_global("weather", &json!({ "sky": format!("{chapter} clouds") })).unwrap();
        match second {
            2 => recorder.event("whisper", &[], &json!({ "from": 1, "words": "hello Bartholomew" })).unwrap(),
            12 => recorder.event("whisper", &[], &json!({ "from": 2, "words": "a secret" })).unwrap(),
            15 => recorder.event("thunder", &[], &json!({ "sound": "rumble" })).unwrap(),
            _ => {}
        }
    }
    recorder.finish().unwrap();
    desk
}

/// Clips to `c.kineo` with the codec that stores text as it is. Checks which texts it has, and which it lacks.
fn clip(desk: &Desk, filters: &str, kept: &[&str], left_out: &[&str]) -> (String, String) {
    let printed = desk.exits(0, &format!("clip r.kineo {filters} --codec plain --compression none -o c.kineo"));
    desk.ok("verify c.kineo");
    desk.ok("clip r.kineo --codec plain --compression none -o whole.kineo");
    for text in kept {
        assert!(desk.holds("c.kineo", text), "{filters} lacks {text}");
    }
    for text in left_out {
        assert!(desk.holds("whole.kineo", text) && !desk.holds("c.kineo", text), "{filters} has {text}");
    }
    printed
}

#[test]
fn one_entity_keeps_its_parents_pose_and_nothing_of_anyone_else() {
    let desk = recorded();
    let others = ["Bartholomew", "account-b", "slowly", "a secret", "Conestoga", "turnips", "weather", "clouds"];
    let rest = ["thunder", "rumble", "the level", "the photo"];
    for entity in ["1", "Adelaide"] {
        let kept = ["Adelaide", "account-a", "onwards", "hello Player"];
        let notes = clip(&desk, &format!("--entity {entity}"), &kept, &[&others[..], &rest].concat()).1;
        assert!(
            notes.contains("pseudonyms in event `whisper`, field `words`") && notes.contains("`photo` is left out")
        );

        let world = desk.ok("unpack c.kineo --track people --world");
        assert!(world.ends_with("\n19,1,20,5,3,onwards\n") && world.lines().count() == 1 + 20);
        assert!(desk.ok("unpack c.kineo --track wagons").ends_with("\n19,3,19,5,\n"));
    }
}

#[test]
fn tracks_and_kinds_of_event_are_chosen_by_name() {
    let desk = recorded();
    clip(&desk, "--track weather", &["clouds"], &["people", "wagons", "Adelaide", "account-a", "whisper", "rumble"]);
    assert!(desk.ok("unpack c.kineo").starts_with("time,sky\n0,morning clouds\n"));

    clip(
        &desk,
        "--track wagons --track weather --event thunder",
        &["turnips", "clouds", "rumble"],
        &["people", "whisper"],
    );
    clip(&desk, "--event thunder", &["rumble", "onwards", "Bartholomew"], &["whisper", "hello", "a secret"]);
    clip(&desk, "--entity 2 --entity 3", &["slowly", "turnips", "a secret"], &["Adelaide", "onwards", "hello"]);
    assert_eq!(cells_in(&desk.ok("unpack c.kineo --track people"), "entity"), ["2".to_string()].into());
}

#[test]
fn a_chapter_is_a_span_that_can_be_narrowed_and_rebased() {
    let desk = recorded();
    let printed = clip(&desk, "--chapter evening", &["evening", "a secret"], &["morning", "hello"]).0;
    assert!(printed.starts_with("Wrote c.kineo: 10 s to 19 s"));
    clip(&desk, "--chapter morning", &["morning", "hello"], &["evening", "a secret"]);

    let printed = clip(&desk, "--chapter evening --from 12 --to 13 --rebase", &["a secret"], &["rumble"]).0;
    assert!(printed.starts_with("Wrote c.kineo: 0 s to 1 s"));
    assert_eq!(desk.info("c.kineo")["chapters"], json!([{ "name": "evening", "start": 0.0, "end": 1.0 }]));
    assert!(desk.ok("unpack c.kineo --track wagons").contains("\n0,3,12,5,"));
    assert!(desk.ok("unpack c.kineo --events").ends_with("\n0,whisper,2,,2,a secret\n"));
}

#[test]
fn a_filter_keeps_only_the_attachments_that_are_asked_for() {
    let desk = recorded();
    let notes = clip(&desk, "--entity 2 --keep-attachment level.json", &["the level"], &["photo"]).1;
    assert!(notes.contains("`photo` is left out") && !notes.contains("level.json"));
    assert_eq!(clip(&desk, "--from 5 --rebase", &["the level", "the photo"], &[]).1, "");
}

#[test]
fn a_filter_that_names_nothing_is_refused() {
    let desk = recorded();
    desk.write("twins.csv", "entity,name\n3,Adelaide\n");
    desk.ok("repack r.kineo --labels twins.csv -o r.kineo");
    for (filters, cause) in [
        ("--track wagon", "did you mean `wagons`?"),
        ("--event Thunder", "did you mean `thunder`?"),
        ("--chapter evenin", "did you mean `evening`?"),
        ("--chapter evening --to 5", "chapter `evening` runs from 10 s to 19 s"),
        ("--entity 9", "there is no entity 9"),
        ("--entity 3 --track weather", "there is no entity 3"),
        ("--entity Zed", "no entity has the label `Zed`"),
        ("--entity Adelaide", "the entities [1, 3] all have the label"),
        ("--entity 1 --keep-attachment foto", "there is no attachment `foto`"),
    ] {
        let message = desk.fails(&format!("clip r.kineo {filters} -o c.kineo"));
        assert!(message.contains(cause), "{message}");
    }
}
