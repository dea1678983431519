//! Chapters and filtered clips.

use kineo::{Codec, Recorder, Replay, WriteOptions};
use serde_json::json;

use crate::support::*;

const GAME: &str = r#"
    tracks.racers.fields = { position = { kind = "vec2", tolerance = 0.005 }, motto.kind = "text" }
    tracks.drones.fields.position = { kind = "vec2", tolerance = 0.005 }
    tracks.weather = { global = true, fields.sky.kind = "text" }
    events.chat.fields.text.kind = "text"
"#;

/// Six seconds, in three laps. Ada is 1, Grace is 2, and the drone is 3.
fn race() -> Replay {
    replay(GAME, 10.0, 60, |recorder, tick| {
        if tick == 0 {
            recorder.label(1, "Ada", Some("account-of-ada"));
            recorder.label(2, "Grace", Some("account-of-grace"));
            recorder.metadata_mut().set("map", "harbour");
            recorder.metadata_mut().set("winner", "Grace");
            recorder.attach("level.json", "\"walls\"")?;
            recorder.attach("photo.png", "pixels")?;
        }
        if tick % 20 == 0 {
            recorder.chapter(&format!("lap {}", tick / 20 + 1))?;
            recorder.event("chat", &[1], &json!({ "text": "catch me, Grace" }))?;
            recorder.event("chat", &[2], &json!({ "text": "secret plan" }))?;
            recorder.event("horn", &[], &())?;
        }
        let racer = |motto: &str| json!({ "position": [tick, 0], "motto": format!("{motto} {}", tick / 20 + 1) });
        recorder.record("racers", [(1, racer("faster")), (2, racer("hidden motto"))])?;
        recorder.record("drones", [(3, at(1.0))])?;
        recorder.record_global("weather", &json!({ "sky": "overcast" }))
    })
}

/// Writes with the codec that leaves text readable, and checks which texts are in the bytes.
#[track_caller]
fn filtered(options: WriteOptions, kept: &[&str], gone: &[&str]) -> Replay {
    let whole = race().write(Vec::new(), &WriteOptions::default().codec(Codec::Plain)).unwrap();
    let bytes = race().write(Vec::new(), &options.codec(Codec::Plain)).unwrap();
    for text in kept {
        assert!(holds(&bytes, text), "`{text}` is gone");
    }
    for text in gone {
        assert!(holds(&whole, text) && !holds(&bytes, text), "`{text}` is there");
    }
    let replay = Replay::from_bytes(bytes).unwrap();
    assert_eq!(replay.verify().unwrap(), []);
    replay
}

fn kinds(replay: &Replay) -> Vec<String> {
    replay.events().map(|event| event.unwrap().kind().to_owned()).collect()
}

#[test]
fn one_entity_takes_nothing_of_the_others_along() {
    let gone =
        ["Grace", "account-of-grace", "secret", "hidden", "drones", "weather", "overcast", "walls", "photo", "horn"];
    let ghost = filtered(WriteOptions::default().entity(1), &["Ada", "harbour", "faster", "catch me"], &gone);
    assert_eq!(ghost.metadata().participants(), ["account-of-ada"]);
    assert_eq!((kinds(&ghost).len(), times(&ghost, "racers").len()), (3, 60));
}

#[test]
fn tracks_kinds_of_event_and_attachments_are_kept_by_name() {
    let options = WriteOptions::default().track("drones").track("weather").event("horn").with_attachment("level.json");
    let replay = filtered(options, &["overcast", "walls"], &["Ada", "Grace", "racers", "chat", "pixels"]);
    assert_eq!(kinds(&replay), ["horn"; 3]);
    assert!(replay.schema().track("weather").unwrap().is_global());
}

#[test]
fn a_chapter_holds_no_text_from_beyond_its_ends_and_can_start_at_0() {
    let options = WriteOptions::default().chapter("lap 2").rebase(true);
    let lap = filtered(options, &["faster 2"], &["faster 1", "faster 3", "lap 1", "lap 3"]);
    assert_eq!(times(&lap, "racers"), (0..20).map(|tick| tick * 100_000).collect::<Vec<_>>());
    assert_eq!(kinds(&lap), ["chat", "chat", "horn"]);
    assert_eq!((lap.chapters().len(), lap.chapters()[0].start.micros()), (1, 0));
}

#[test]
fn a_name_that_is_not_there_is_refused() {
    let options = WriteOptions::default;
    for (options, expected) in [
        (options().track("racer"), "`racers`"),
        (options().chapter("lap 4"), "`lap 4`"),
        (options().entity(77), "77"),
        (options().event("chats"), "`chat`"),
        (options().entity(1).with_attachment("level"), "`level.json`"),
    ] {
        let message = race().write(Vec::new(), &options).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

fn spans(replay: &Replay) -> Vec<(String, f64, f64)> {
    replay.chapters().into_iter().map(|it| (it.name, it.start.seconds(), it.end.seconds())).collect()
}

#[test]
fn chapters_show_in_the_window_in_an_unfinished_file_and_across_a_roll_over() {
    let disks = [Disk::default(), Disk::default()];
    let mut recorder = Recorder::new(disks[0].clone(), &config(LINE)).unwrap();
    for tick in 0..10 {
        recorder.tick(f64::from(tick)).unwrap();
        match tick {
            1 => recorder.chapter("warm-up").unwrap(),
            2 => recorder.end_chapter(),
            4 => recorder.chapter("final").unwrap(),
            7 => _ = recorder.roll_over(disks[1].clone()).unwrap(),
            _ => {}
        }
        recorder.record("t", [(1, at(0.0))]).unwrap();
    }
    recorder.flush().unwrap();

    let [first, second] = disks.map(|disk| Replay::from_bytes(disk.bytes()).unwrap());
    assert_eq!(spans(&first), [("warm-up".into(), 1.0, 2.0), ("final".into(), 4.0, 6.0)]);
    assert_eq!(spans(&second), [("final".into(), second.start().seconds(), 8.0)]);
    assert_eq!(spans(&recorder.last(seconds(4.0)).unwrap()), [("final".into(), 5.0, 8.0)]);
    assert_eq!(times(&first.chapter("warm-up").unwrap(), "t"), [1_000_000, 2_000_000]);
}

#[test]
fn a_name_goes_from_a_kept_label_and_from_the_keys_of_a_map() {
    let replay = replay("tracks.t.fields = { note.kind = 'text', hits.kind = 'any' }", 1.0, 2, |recorder, _| {
        recorder.label(1, "Grace's jeep", None);
        recorder.label(2, "Grace", Some("account-of-grace"));
        let state = json!({ "note": "in Grace's jeep", "hits": { "Grace": 3 } });
        recorder.record("t", [(1, &state), (2, &state)])
    });
    let options = WriteOptions::default().entity(1).codec(Codec::Plain);
    let (bytes, report) = replay.write_with_report(Vec::new(), &options).unwrap();
    assert!(!holds(&bytes, "Grace"));
    assert_eq!(Replay::from_bytes(bytes).unwrap().labels().next().unwrap().1.name, "Player 1's jeep");
    assert!(report.warnings[0].contains("the key `Grace` in an `any` field"), "{:?}", report.warnings);
}

#[test]
fn a_name_in_the_path_of_a_field_gets_a_warning() {
    let replay = replay("tracks.t.fields.'score.Grace'.kind = 'int'", 1.0, 1, |recorder, _| {
        recorder.label(1, "Grace", None);
        recorder.record("t", [(1, json!({ "score": { "Grace": 3 } }))])
    });
    let (_, report) = replay.write_with_report(Vec::new(), &WriteOptions::default().anonymise(true)).unwrap();
    assert!(report.warnings[0].contains("the field `score.Grace` has a name"), "{:?}", report.warnings);
}
