//! Events, with their fields and at their own times.

use kineo::{Recorder, Replay};
use serde_json::{Value, json};

use crate::{Site, WALKER, record};

const CHAT: &str = "events.chat.fields = { from.kind = 'entity', text.kind = 'text' }";

fn chat(recorder: &mut Recorder<Vec<u8>>, seconds: f64, text: &str) {
    recorder.event_at(seconds, "chat", &[], &json!({ "from": u64::MAX, "text": text })).unwrap();
}

fn standing() -> Value {
    json!({ "position": [0, 0, 0] })
}

fn events(site: &Site, from: i64, to: i64) -> Value {
    site.json(&format!("events?from={from}&to={to}"), "")
}

#[test]
fn an_event_has_its_fields_and_a_late_one_its_own_time() {
    let file = record(&format!("{WALKER}\n{CHAT}"), 80, |tick, recorder| {
        match tick {
            48 => recorder.event("wave", &[1], &()).unwrap(),
            // The first block ends at 5 s.
            55 => chat(recorder, 4.75, "late"),
            _ => {}
        }
        standing()
    });
    let site = Site::of(Replay::from_bytes(file).unwrap());
    let declared = site.json("replay", "")["event_fields"].take();
    assert_eq!(declared[0][1], json!({ "name": "text", "tolerance": 0.0, "kind": "text" }));

    let id = u64::MAX.to_string();
    let wave = json!([4_800_000, "wave", ["1"]]);
    let late = json!([4_750_000, "chat", [id], 0, [id, "late"]]);
    assert_eq!(events(&site, 0, 4_750_000), json!([late]));
    assert_eq!(events(&site, 4_000_000, 4_900_000), json!([late, wave]));
    assert_eq!(events(&site, 4_900_000, 8_000_000), json!([]));
    assert_eq!(site.json("survey?from=0&to=8000000", "")["events"], json!([[4_750_000, "chat", [id]], wave]));
}

#[test]
fn a_rolled_file_shows_the_events_that_came_too_late_for_the_file_before() {
    let file = record(&format!("{WALKER}\n{CHAT}"), 40, |tick, recorder| {
        match tick {
            20 => _ = recorder.roll_over(Vec::new()).unwrap(),
            23 => chat(recorder, 1.5, "late"),
            _ => {}
        }
        standing()
    });
    let replay = Replay::from_bytes(file).unwrap();
    let start = replay.start().micros();
    assert!(start > 1_500_000);

    let site = Site::of(replay);
    assert_eq!(events(&site, start, start + 1)[0][0], 1_500_000);
    assert_eq!(events(&site, start + 1, 4_000_000), json!([]));
    assert_eq!(site.json(&format!("survey?from={start}&to=4000000"), "")["events"][0][0], 1_500_000);
}

#[test]
fn a_flood_of_events_is_thinned_evenly() {
    let file = record(&format!("{WALKER}\n{CHAT}"), 30, |tick, recorder| {
        for _ in 0..100 {
            chat(recorder, f64::from(tick) / 10.0, "spam");
        }
        standing()
    });
    let shown = events(&Site::of(Replay::from_bytes(file).unwrap()), 0, 3_000_000);
    assert_eq!(shown.as_array().unwrap().len(), 1500);
    assert_eq!([&shown[0][0], &shown[1499][0]], [0, 2_900_000]);
}
