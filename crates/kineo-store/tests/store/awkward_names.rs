//! Erasing one account from generated stores, whose players have the most awkward names.

use kineo::{Recorder, Replay};
use kineo_store::*;
use proptest::prelude::*;
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::common::keys;

const CONFIG: &str = r#"
    [tracks.players.fields]
    x = { kind = "float", tolerance = 0.01 }
    weapon = { kind = "text" }
    pickup = { kind = "text", personal = false }
    name = { kind = "text" }
    [events.chat.fields]
    line = { kind = "text" }
"#;

/// Keys of the level, weapons, parts of each other, other scripts, and what JSON must escape.
const NAMES: [&str; 18] = [
    "size",
    "Boxes",
    "label",
    "rifle",
    "Medkit",
    "Ann",
    "ann",
    "Ann Lee",
    "Lee",
    "Annabel",
    "Иван",
    "Иванов",
    "太郎",
    "山田太郎",
    "Straße",
    "Zoë",
    "[x]\"\\",
    "125",
];
const PEOPLE: usize = 4;
const WITNESS: &str = "witness";

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Weapon {
    Rifle,
}

#[derive(Serialize)]
struct Player<'a> {
    x: f64,
    weapon: Weapon,
    pickup: &'a str,
    name: &'a str,
}

/// Each person has two names, and uses one of them in a round.
#[derive(Debug, Clone)]
struct Round {
    cast: Vec<(usize, usize)>,
    /// The reporter and the accused, if this is a report's clip.
    report: Option<(usize, usize)>,
}

type Names = [[&'static str; 2]; PEOPLE];

fn account(person: usize) -> String {
    format!("user-{person}")
}

fn mentions(names: &[&str]) -> String {
    let spellings = names.iter().flat_map(|name| [name.to_string(), name.to_uppercase()]);
    spellings.collect::<Vec<_>>().join(", ")
}

fn record(round: &Round, names: &Names) -> kineo::Result<Vec<u8>> {
    let mut recorder = Recorder::new(Vec::new(), &CONFIG.parse()?)?;
    let mut named: Vec<_> = round.cast.iter().map(|&(person, which)| names[person][which]).collect();
    named.extend(round.report.iter().flat_map(|&(reporter, accused)| [names[reporter][0], names[accused][0]]));
    let boxes: Vec<_> = named.iter().map(|name| json!({ "size": [125, 2.5, 1e-7], "label": name })).collect();
    recorder.attach("level.json", json!({ "boxes": boxes }).to_string())?;
    recorder.metadata_mut().set("present", mentions(&named)).add_tag(format!("won by {}", named[0]));
    recorder.label(99, "", Some(WITNESS));

    // The last player takes over the id of the first.
    let (&late, early) = round.cast.split_last().unwrap();
    for tick in 0..2 {
        recorder.tick(f64::from(tick))?;
        let present = if tick == 0 { early } else { &[late] };
        let mut rows = Vec::new();
        for (id, &(person, which)) in (0..).zip(present) {
            let name = names[person][which];
            recorder.label(id, name, Some(&account(person)));
            rows.push((id, Player { x: 125.0, weapon: Weapon::Rifle, pickup: "medkit", name }));
        }
        recorder.record("players", rows)?;
        recorder.event("chat", &[0], &json!({ "line": mentions(&named) }))?;
    }
    recorder.finish()
}

/// What a replay holds, sorted into what may name someone and what must never change.
#[derive(Default)]
struct Seen {
    /// Each is one name, or what stands in its place.
    words: Vec<String>,
    state: Vec<Json>,
    /// Each label's account and name, with the entity's own `name` field where it has one.
    people: Vec<(String, String)>,
}

fn look_at(replay: &Replay) -> Seen {
    let mut seen = Seen::default();
    let mut lists = vec![replay.metadata().get("present").unwrap().to_string()];
    lists.extend(replay.metadata().tags().iter().map(|tag| tag.replace("won by ", "")));
    for event in replay.events().map(Result::unwrap) {
        lists.push(event.deserialize::<Json>().unwrap()["line"].as_str().unwrap().into());
    }
    let mut level: Json = serde_json::from_slice(&replay.attachment("level.json").unwrap().unwrap()).unwrap();
    for solid in level["boxes"].as_array_mut().unwrap() {
        lists.push(solid["label"].take().as_str().unwrap().into());
    }
    seen.words = lists.iter().flat_map(|list| list.split(", ")).map(String::from).collect();
    seen.state.push(level);
    for frame in replay.frames("players").unwrap().map(Result::unwrap) {
        for sample in frame.samples() {
            let mut row: Json = sample.deserialize().unwrap();
            let label = replay.label_at(sample.id(), frame.time()).unwrap();
            assert_eq!(row["name"].take(), label.name);
            seen.people.push((label.account.clone().unwrap(), label.name.clone()));
            seen.state.push(row);
        }
    }
    seen
}

fn any_round() -> impl Strategy<Value = Round> {
    let cast = prop::sample::subsequence(Vec::from_iter(0..PEOPLE), 1..=PEOPLE).prop_shuffle();
    let parties = prop::option::of((0..PEOPLE, 0..PEOPLE));
    (cast, any::<[bool; PEOPLE]>(), parties).prop_map(|(cast, is_renamed, report)| Round {
        cast: cast.into_iter().map(|person| (person, usize::from(is_renamed[person]))).collect(),
        report,
    })
}

fn any_names() -> impl Strategy<Value = Names> {
    prop::array::uniform4(prop::array::uniform2(prop::sample::select(&NAMES[..])))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn an_erased_accounts_names_are_gone_and_nothing_else_changes(
        names in any_names(),
        rounds in prop::collection::vec(any_round(), 1..5),
    ) {
        let store = Memory::default();
        let archive = Archive::new(store.clone())?;
        let everyone = mentions(names.as_flattened());
        let mut stored = Vec::new();
        for round in &rounds {
            let file = record(round, &names)?;
            let id = match round.report {
                Some((reporter, accused)) => archive.report(&file, &account(reporter), &account(accused), &everyone)?.id,
                None => archive.put(&file)?.id,
            };
            if round.report.is_some() {
                archive.settle(&id, Status::Upheld, Some("moderator"), &everyone)?;
                archive.settle(&id, Status::Dismissed, None, "")?;
            }
            stored.push((id, file));
        }

        let target = account(0);
        archive.erase(&target)?;
        let used = rounds.iter().flat_map(|round| &round.cast).filter(|(person, _)| *person == 0);
        let known: Vec<_> = used.map(|&(_, which)| names[0][which].to_uppercase()).collect();
        let is_known = |word: &str| known.contains(&word.to_uppercase());

        for key in keys(&store, "") {
            prop_assert!(!String::from_utf8_lossy(&store.get(&key)?.unwrap().bytes).contains(&target), "{key}");
        }
        for (round, (id, file)) in rounds.iter().zip(stored) {
            let (entry, replay) = archive.replay(&id)?;
            for text in entry.report.iter().flat_map(|report| [&report.reason, &report.history[0].note]) {
                prop_assert!(!text.split(", ").any(is_known), "{text}");
            }
            let is_party = round.report.is_some_and(|(reporter, accused)| reporter == 0 || accused == 0);
            if !is_party && round.cast.iter().all(|(person, _)| *person != 0) {
                prop_assert_eq!(archive.get(&id)?, file);
                continue;
            }

            let (before, after) = (look_at(&Replay::from_bytes(file)?), look_at(&replay));
            prop_assert_eq!(&before.state, &after.state);
            prop_assert!(!after.words.iter().any(|word| is_known(word)), "{:?}", after.words);
            for (old, new) in before.people.iter().zip(&after.people) {
                prop_assert!(if old.0 == target { new.1.starts_with("Player ") } else { old == new }, "{old:?} {new:?}");
            }
            let is_other_player = |word: &String| before.people.iter().any(|(_, name)| name == word) && !is_known(word);
            for (old, new) in before.words.iter().zip(&after.words).filter(|(old, _)| is_other_player(old)) {
                prop_assert_eq!(old, new);
            }
        }
    }
}
