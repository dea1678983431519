//! `kineo merge`.

use std::collections::BTreeMap;
use std::fs::File;

use kineo::{Recorder, Value};
use serde_json::json;

use crate::{Desk, rows_of};

const SCHEMA: &str = r#"
[tracks.cars.fields]
x = { kind = "float", tolerance = 0.01 }
ahead = { kind = "entity" }

[events.pass.fields]
whom = { kind = "entity" }
"#;

/// Packs a lap of cars 1 and 2 that has a sample every `step` tenths of a second.
fn pack_lap(desk: &Desk, name: &str, start: u32, step: u32, schema: &str) {
    let mut table = "time,entity,x,ahead\n".to_string();
    for tenths in (0..=60).step_by(step as usize) {
        let time = f64::from(10 * start + tenths) / 10.0;
        let x = f64::from(tenths * step).sqrt();
        table += &format!("{time},1,{x},2\n{time},2,{},\n", x + 1.0);
    }
    desk.write("t.csv", table);
    desk.write("e.csv", format!("time,kind,entity,whom\n{},pass,2,1\n", start + step));
    desk.write("labels.csv", format!("entity,name\n1,driver of {name}\n"));
    desk.write("s.toml", schema);
    desk.ok(&format!("pack t.csv --events e.csv --labels labels.csv --schema s.toml -o {name}.kineo"));
}

/// Returns the rows whose entities are among `old_ids`, with those in place of the new ids.
fn rows_with_old_ids(table: &str, old_ids: &BTreeMap<&str, &str>) -> Vec<BTreeMap<String, String>> {
    let mut rows = rows_of(table);
    rows.retain(|row| old_ids.contains_key(&*row["entity"]));
    for (column, cell) in rows.iter_mut().flatten() {
        if ["entity", "ahead", "whom"].contains(&&**column) && !cell.is_empty() {
            *cell = old_ids[&**cell].into();
        }
    }
    rows
}

#[test]
fn each_lap_unpacks_and_plays_as_it_did_alone() {
    let desk = Desk::new();
    pack_lap(&desk, "a", 0, 2, SCHEMA);
    pack_lap(&desk, "b", 100, 3, SCHEMA);
    let printed = desk.ok("merge a.kineo b.kineo --offset 2=-100 --meta map=oval -o m.kineo");
    assert!(printed.starts_with("Replay 2, b.kineo: entities 1 to 2 are now 3 to 4.\nWrote m.kineo: 0 s to 6 s"));
    desk.ok("verify m.kineo");

    let report = desk.info("m.kineo");
    assert_eq!(report["labels"][1], json!({ "id": 3, "name": "driver of b", "account": null }));
    assert_eq!(report["metadata"], json!({ "map": "oval" }));

    desk.ok("clip b.kineo --rebase -o b.kineo");
    for (lap, old_ids) in [("a", [("1", "1"), ("2", "2")]), ("b", [("3", "1"), ("4", "2")])] {
        for options in ["", "--rate 70", "--events"] {
            let alone = rows_of(&desk.ok(&format!("unpack {lap}.kineo {options}")));
            let merged = rows_with_old_ids(&desk.ok(&format!("unpack m.kineo {options}")), &old_ids.into());
            assert!(!alone.is_empty() && merged == alone, "{lap} {options}");
        }
    }

    desk.ok("unpack m.kineo -o m.csv");
    desk.ok("verify m.kineo --against m.csv");
    desk.ok("clip m.kineo --entity 3 --entity 4 -o c.kineo");
    assert_eq!(rows_of(&desk.ok("unpack c.kineo")).len(), rows_of(&desk.ok("unpack b.kineo")).len());
}

#[test]
fn rolled_files_merge_into_the_unrolled_recording() {
    let desk = Desk::new();
    let config =
        format!("{SCHEMA}[tracks.clock]\nglobal = true\nrate = 2\nfields.left.kind = 'float'").parse().unwrap();
    for (name, rolls) in [("whole", false), ("0", true)] {
        let mut recorder = Recorder::create(desk.path(name), &config).unwrap();
        recorder.label(1, "Ada", Some("ada"));
        for tick in 0..90_u32 {
            let time = f64::from(tick) / 10.0;
            recorder.tick(time).unwrap();
            if rolls && tick > 0 && tick % 30 == 0 {
                recorder.roll_over(File::create(desk.path(&(tick / 30).to_string())).unwrap()).unwrap();
            }
            if tick % 40 == 0 {
                recorder.chapter(&format!("lap {tick}")).unwrap();
            }
            let cars = [1, 2 + u64::from(tick / 25)].map(|id| (id, [Value::Float(time.sin()), Value::Entity(1)]));
            recorder.record_values("cars", cars).unwrap();
            recorder.record_values("clock", [(0, [Value::Float(9.0 - time)])]).unwrap();
            if tick % 30 == 2 {
                // It belongs in the file before.
                recorder.event_at((time - 0.5).max(0.0), "pass", &[], &json!({ "whom": 1 })).unwrap();
            }
        }
        recorder.finish().unwrap();
    }

    assert!(desk.ok("merge 2 0 1 -o m.kineo").starts_with("No id was changed.\nWrote m.kineo: 0 s to 8.9 s"));
    for options in ["--track cars", "--track cars --rate 70", "--track clock", "--track clock --rate 70", "--events"] {
        assert_eq!(desk.ok(&format!("unpack m.kineo {options}")), desk.ok(&format!("unpack whole {options}")));
    }
    let (merged, whole) = (desk.info("m.kineo"), desk.info("whole"));
    assert_eq!((&merged["chapters"], &merged["labels"]), (&whole["chapters"], &whole["labels"]));
}

#[test]
fn grids_that_cannot_be_reconciled_are_refused_by_name() {
    let desk = Desk::new();
    pack_lap(&desk, "a", 0, 2, SCHEMA);
    pack_lap(&desk, "b", 0, 2, &SCHEMA.replace("0.01", "0.015"));
    let message = desk.fails("merge a.kineo b.kineo -o m.kineo");
    assert!(message.contains("track `cars`, field `x` cannot be merged: its tolerance is 0.01 in replay 1 and 0.015"));

    pack_lap(&desk, "b", 0, 2, &SCHEMA.replace("0.01", "0.05"));
    assert!(desk.exits(0, "merge a.kineo b.kineo -o m.kineo").1.contains("but replay 2 had 0.05"));
}

#[test]
fn names_from_tables_stay_with_their_own_rows() {
    let desk = Desk::new();
    for (name, table) in
        [("a", "time,entity,x\n0,Ada,1\n0,Bob,2\n1,Ada,3\n"), ("b", "time,entity,x\n0,Bob,4\n1,Bob,5\n")]
    {
        desk.write("t.csv", table);
        desk.ok(&format!("pack t.csv -o {name}.kineo"));
    }
    for (offset, wanted) in [
        (0, "time,entity,x\n0,Ada,1\n0,Bob,2\n0,Bob (2),4\n1,Ada,3\n1,Bob (2),5\n"),
        // These follow each other, so Ada's id passes to the second Bob.
        (9, "time,entity,x\n0,Ada,1\n0,Bob,2\n1,Ada,3\n9,Bob (2),4\n10,Bob (2),5\n"),
    ] {
        desk.ok(&format!("merge a.kineo b.kineo --offset 2={offset} -o m.kineo"));
        assert_eq!(desk.ok("unpack m.kineo"), wanted);
        desk.write("m.csv", wanted);
        desk.ok("verify m.kineo --against m.csv");
    }
}

#[test]
fn mistakes_are_refused_and_damage_is_named() {
    let desk = Desk::new();
    pack_lap(&desk, "a", 0, 1, SCHEMA);
    for offset in ["0=1", "1", "a.kineo=1", "1=soon", "1=inf"] {
        desk.exits(2, &format!("merge a.kineo --offset {offset} -o m.kineo"));
    }
    for (arguments, cause) in [
        ("--offset 2=1 -o m.kineo", "--offset names replay 2, but the last is number 1"),
        ("--offset 1=1 --offset 1=2 -o m.kineo", "twice"),
        ("--offset 1=1e300 -o m.kineo", "an --offset is too large"),
        ("t.csv -o m.kineo", "t.csv: this is not a Kineo file"),
        ("-o a.kineo", "would destroy the input"),
        ("-o m.csv", "cannot write m.csv as .csv"),
    ] {
        let message = desk.fails(&format!("merge a.kineo {arguments}"));
        assert!(message.contains(cause), "{message}");
    }

    let whole = desk.read("a.kineo");
    desk.write("short.kineo", &whole[..whole.len() * 2 / 3]);
    assert!(desk.exits(0, "merge a.kineo short.kineo -o m.kineo").1.contains("warning: short.kineo: "));
    desk.ok("verify m.kineo");
}
