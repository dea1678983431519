//! Every command on the match of the `shooter` example.

#[path = "../../../../kineo/examples/shooter/replays.rs"]
mod replays;
#[path = "../../../../kineo/examples/shooter/state.rs"]
mod state;
#[path = "../../../../kineo/examples/shooter/world.rs"]
mod world;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::Vec3;
use serde_json::json;

use crate::{Desk, cells_in, rows_of};
use world::{HZ, World};

/// Long enough for the first bot to board the jeep, and to leave it.
const SECONDS: u32 = 16;
const TRACKS: [&str; 4] = ["characters", "vehicles", "projectiles", "match"];

struct Recording {
    bytes: Vec<u8>,
    /// Where the first bot really was in the world, at each tick from 1.
    rider: Vec<Vec3>,
}

static MATCH: LazyLock<Recording> = LazyLock::new(|| {
    let mut world = World::new();
    let mut recorder = kineo::Recorder::new(Vec::new(), &replays::CONFIG.parse().unwrap()).unwrap();
    for (id, _) in &world.characters {
        recorder.label(id.0, &format!("Bot-{}-name", id.0), Some(&format!("bot-{}-account", id.0)));
    }
    let mut rider = Vec::new();
    while world.tick < SECONDS * HZ {
        world.step();
        replays::record(&mut recorder, &world).unwrap();
        rider.push(world.place_of(&world.characters[0].1));
    }
    Recording { bytes: recorder.finish().unwrap(), rider }
});

fn recorded() -> Desk {
    let desk = Desk::new();
    desk.write("match.kineo", &MATCH.bytes);
    desk
}

fn position(row: &BTreeMap<String, String>) -> Vec3 {
    ["x", "y", "z"].map(|axis| row[&format!("transform.translation_{axis}")].parse().unwrap()).into()
}

#[test]
fn info_shows_chapters_rigs_lists_and_global_tracks() {
    let desk = recorded();
    let text = desk.ok("info match.kineo");
    for line in [
        "chapter Round 1: 0.016667 s to 15.9",
        "rig soldier: 20 bones",
        "20 × rotation ±0.5, rig soldier",
        "track match (global, 4 Hz",
    ] {
        assert!(text.contains(line), "{text}");
    }
    assert!(!text.contains("skeleton_0") && !text.contains("of 0 entities"));

    let report = desk.info("match.kineo");
    let (characters, score) = (&report["tracks"][0], &report["tracks"][3]["fields"][0]);
    assert_eq!(characters["fields"][0]["path"], json!(["transform", "translation"]));
    assert_eq!((&characters["parent"], &characters["global"]), (&json!("parent"), &json!(false)));
    assert_eq!((&score["name"], &score["count"]), (&json!("score"), &json!(2)));
    assert_eq!(report["rigs"][0]["bones"][1], json!({ "name": "", "parent": 0, "offset": [0.0, 0.2, 0.0] }));
}

#[test]
fn a_passenger_is_in_the_seat_unless_world_poses_are_asked_for() {
    let desk = recorded();
    desk.ok("clip match.kineo --entity 1 -o rider.kineo");
    desk.ok("merge rider.kineo match.kineo -o merged.kineo");

    let (local, note) = desk.exits(0, "unpack rider.kineo --track characters");
    assert!(note.contains("--world"));
    let seated: Vec<_> = rows_of(&local).iter().filter(|row| row["parent"] == "100").map(position).collect();
    assert!(seated.len() > 200 && seated.iter().all(|&seat| seat == Vec3::new(0.5, 1.0, 1.0)));

    // Both positions may be off by 0.01 on each axis, the seat by 0.5° over 1.5 m, and the jeep bounces between samples.
    const MOST_ERROR: f32 = 0.1;
    for options in ["match.kineo", "rider.kineo", "rider.kineo --rate 60", "merged.kineo"] {
        let (table, note) = desk.exits(0, &format!("unpack {options} --track characters --world"));
        let mut rows = rows_of(&table);
        rows.retain(|row| !row["parent"].is_empty());
        assert!(note.is_empty() && rows.len() >= seated.len());
        for row in rows {
            let tick = (row["time"].parse::<f64>().unwrap() * f64::from(HZ)).round() as usize;
            assert!(position(&row).distance(MATCH.rider[tick - 1]) < MOST_ERROR, "{options}, tick {tick}");
        }
    }
    desk.exits(2, "unpack match.kineo --events --world");
}

#[test]
fn the_whole_match_goes_through_tables_unchanged() {
    let desk = recorded();
    let without_rates: Vec<_> = replays::CONFIG.lines().filter(|line| !line.starts_with("rate")).collect();
    desk.write("s.toml", without_rates.join("\n"));
    for format in ["csv", "jsonl"] {
        let tables = TRACKS.map(|track| format!("{track}.{format}"));
        for (track, table) in TRACKS.iter().zip(&tables) {
            desk.ok(&format!("unpack match.kineo --track {track} -o {table}"));
            desk.ok(&format!("verify match.kineo --against {table}"));
        }
        desk.ok(&format!("unpack match.kineo --events -o events.{format}"));
        desk.ok(&format!("pack {} --events events.{format} --schema s.toml -o {format}.kineo", tables.join(" ")));
    }
    assert!(desk.read("csv.kineo") == desk.read("jsonl.kineo"));
    for track in TRACKS {
        assert!(
            desk.ok(&format!("unpack csv.kineo --track {track}")).into_bytes() == desk.read(&format!("{track}.csv"))
        );
    }
    assert_eq!(desk.ok("unpack csv.kineo --events").into_bytes(), desk.read("events.csv"));
}

#[test]
fn ten_seconds_of_the_jeep_are_small_and_name_nobody() {
    let desk = recorded();
    desk.ok("clip match.kineo --entity 100 --from 5 --to 15 --rebase -o ghost.kineo");
    assert!(desk.read("ghost.kineo").len() < 1000);
    assert!(!desk.holds("ghost.kineo", "Bot-") && !desk.holds("ghost.kineo", "bot-"));
    assert_eq!(cells_in(&desk.ok("unpack ghost.kineo"), "entity"), ["100".to_string()].into());
}

#[test]
fn rewriting_and_erasing_keep_the_structure_of_filtered_and_merged_files() {
    let desk = recorded();
    desk.ok("clip match.kineo --chapter \"Round 1\" --from 4 --to 7 --entity 1 --entity 2 --track characters --track match -o few.kineo");
    desk.ok("merge few.kineo few.kineo --offset 2=0.01 -o merged.kineo");
    let contents = |file: &str| {
        let report = desk.info(file);
        let tables = ["--track characters --world", "--track match", "--events"];
        (
            tables.map(|options| desk.ok(&format!("unpack {file} {options}"))),
            report["chapters"].clone(),
            report["rigs"].clone(),
        )
    };

    for name in ["few", "merged"] {
        desk.ok(&format!("store put vault {name}.kineo --id {name}"));
    }
    assert_eq!(desk.ok("store search vault --player Bot-2-name").lines().count(), 2);
    assert_eq!(desk.ok("store search vault --participant bot-3-account"), "");
    assert_eq!(desk.ok("store erase vault bot-1-account"), "Replays removed: 0. Pseudonymised: 2.\n");

    for name in ["few", "merged"] {
        let original = contents(&format!("{name}.kineo"));
        for (line, keeps_name) in [
            (format!("repack {name}.kineo --codec plain --compression zstd"), true),
            (format!("repair {name}.kineo"), true),
            (format!("repack {name}.kineo --anonymise"), false),
            (format!("store get vault {name}"), false),
        ] {
            desk.ok(&format!("{line} -o out.kineo"));
            desk.ok("verify out.kineo");
            assert!(contents("out.kineo") == original, "{line}");
            assert_eq!(desk.holds("out.kineo", "Bot-1-name"), keeps_name, "{line}");
        }
    }
}

/// The first release knows no structure, late events or chapters. Giving their records unknown kinds shows what it sees.
#[test]
fn a_reader_that_knows_only_flat_fields_gets_the_same_columns() {
    const NEWER_KINDS: std::ops::RangeInclusive<u8> = 0x0B..=0x0E;
    const UNKNOWN_KIND: u8 = 0x7F;

    let desk = recorded();
    let limits = Default::default();
    let mut writer = kineo_wire::Writer::new(Vec::new());
    for entry in kineo_wire::list(&MATCH.bytes, &limits).unwrap().entries {
        let record = kineo_wire::read(&MATCH.bytes, entry.place, &limits).unwrap();
        let kind = if NEWER_KINDS.contains(&record.kind) { UNKNOWN_KIND } else { record.kind };
        writer.push(kind, &record.head, &record.body, record.compression).unwrap();
    }
    desk.write("flat.kineo", writer.finish().unwrap());

    desk.ok("verify flat.kineo");
    assert!(desk.ok("info flat.kineo").contains("skeleton_19 "));
    for options in ["--track characters", "--track projectiles", "--events"] {
        assert!(desk.ok(&format!("unpack flat.kineo {options}")) == desk.ok(&format!("unpack match.kineo {options}")));
    }
    assert!(desk.ok("unpack flat.kineo --track match").starts_with("time,entity,score_0,score_1,"));
}
