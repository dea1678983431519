//! Wording, counting and searching events.

use serde_json::{Value, json};

use crate::{Site, WALKER, encoded, record};

/// There is a shot at each of 3,000 ticks. Bo kills Ann at 1 s, and Ann kills Bo at 2 s.
fn duel(config: &str) -> Site {
    let file = record(&format!("{WALKER}\nevents.kill.fields.weapon.kind = 'text'"), 3000, |tick, recorder| {
        recorder.label(1, "Ann", None);
        recorder.label(2, "Bo", None);
        recorder.metadata_mut().set("event_text.kill", "{1} fell to {2}");
        for _ in 0..20 {
            recorder.event("shot", &[1], &()).unwrap();
        }
        match tick {
            10 => recorder.event("kill", &[1, 2], &json!({ "weapon": "knife" })).unwrap(),
            20 => recorder.event("kill", &[2, 1], &json!({ "weapon": "bow" })).unwrap(),
            _ => {}
        }
        json!({ "position": [0, 0, 0] })
    });
    Site::configured(file, config)
}

fn times(site: &Site, query: &str) -> Vec<i64> {
    site.json(&format!("find?{query}"), "")["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(|event| event[0].as_i64().unwrap())
        .collect()
}

#[test]
fn the_config_words_an_event_or_else_the_replay_does() {
    let phrases = |config| duel(config).json("find?kind=kill", "")["events"][0][5].clone();
    assert_eq!(phrases(""), json!([{ "id": "1" }, " fell to ", { "id": "2" }]));
    let own = phrases("viewer.event_text.kill = '{2} killed {1} with {weapon}{3}{wepon}'");
    assert_eq!(own, json!([{ "id": "2" }, " killed ", { "id": "1" }, " with ", "knife", "?", "{wepon}"]));
    let error = "viewer.event_text.kill = '{2 killed'".parse::<kineo_viewer::Settings>().unwrap_err().to_string();
    assert!(error.starts_with("line 1") && error.contains("{2} killed {1}"), "{error}");
}

#[test]
fn a_search_tells_the_killer_from_the_victim_and_reads_the_fields() {
    let site = duel("viewer.event_text.kill = '{2} killed {1}'");
    assert_eq!(times(&site, "words=bo+killed"), [1_000_000]);
    assert_eq!(times(&site, "words=killed+BO+bow"), [2_000_000]);
    assert_eq!(times(&site, &format!("words=ann&except={}", encoded(json!(["shot"])))), [1_000_000, 2_000_000]);
    assert_eq!(times(&site, "words=kill+bo"), [2_000_000]);
    assert_eq!(times(&site, "kind=kill&from=1000001"), [2_000_000]);

    let last: Value = site.json("find?words=ann+shot&skip=59990", "");
    assert_eq!((last["events"].as_array().unwrap().len(), &last["more"]), (10, &json!(false)));
    assert_eq!(site.json("find?words=ann+shot", "")["more"], true);
}

#[test]
fn a_rare_kind_is_not_thinned_out_by_a_common_one() {
    let site = duel("");
    assert_eq!(site.json("kinds", ""), json!([["kill", 2], ["shot", 60_000]]));
    let survey = site.json("survey?from=0&to=119999999", "");
    let events = survey["events"].as_array().unwrap();
    assert!(events.len() <= 20_000 && events.iter().filter(|event| event[1] == "kill").count() == 2);
}
