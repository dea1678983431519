//! Metadata and labels: what they cost, where they are, and how they change over time.

use std::collections::{BTreeMap, BTreeSet};

use kineo::{Compression, Recorder, Replay, Time, WriteOptions};
use proptest::prelude::*;

use crate::support::*;

fn rewritten(replay: &Replay) -> Replay {
    Replay::from_bytes(replay.write(Vec::new(), &WriteOptions::default()).unwrap()).unwrap()
}

#[test]
fn bytes_are_linear_in_the_changes() {
    let hour = file(LINE, 1.0, 3600, |recorder, tick| {
        for player in (0..200).filter(|_| tick == 0) {
            recorder.metadata_mut().add_participant(format!("7656119800000{player:04}"));
        }
        recorder.metadata_mut().set("score", tick);
        Ok(())
    });
    assert!(hour.len() < 200_000, "{} bytes", hour.len());

    let joins = file(LINE, 1.0, 4000, |recorder, tick| {
        recorder.label(tick.into(), &format!("player {tick}"), Some(&format!("7656119800000{tick:04}")));
        Ok(())
    });
    assert!(joins.len() < 1_000_000, "{} bytes", joins.len());
    assert_eq!(Replay::from_bytes(joins).unwrap().metadata().participants().len(), 4000);
}

proptest! {
    #[test]
    fn an_unfinished_file_has_the_notes_of_its_last_flush(changes in prop::collection::vec((0..7, 0..6_u64), 1..200)) {
        let disk = Disk::default();
        let mut recorder = Recorder::new(disk.clone(), &config(LINE))?;
        recorder.metadata_mut().set("long enough that changes are cheaper", "x".repeat(100));
        let mut labels = BTreeMap::new();
        for (tick, (action, item)) in (0_u32..).zip(changes) {
            recorder.tick(f64::from(tick) / 3.0)?;
            let word = format!("word {item}");
            match action {
                0 => _ = recorder.metadata_mut().set(word, tick),
                1 => _ = recorder.metadata_mut().remove(&word),
                2 => _ = recorder.metadata_mut().add_participant(word),
                3 => _ = recorder.metadata_mut().remove_participant(&word),
                4 => _ = recorder.metadata_mut().add_tag(word),
                5 => {
                    recorder.label(item, &tick.to_string(), Some(&word));
                    labels.insert(item, tick.to_string());
                }
                _ => {
                    recorder.remove_label(item);
                    labels.remove(&item);
                }
            }
        }
        recorder.flush()?;
        let crashed = Replay::from_bytes(disk.bytes())?;
        prop_assert_eq!(crashed.metadata(), recorder.metadata());
        prop_assert_eq!(BTreeMap::from_iter(crashed.labels().map(|(id, label)| (id, label.name.clone()))), labels);
        let finished = Replay::from_bytes(recorder.finish()?.bytes())?;
        prop_assert_eq!(crashed.metadata(), finished.metadata());
        prop_assert!(crashed.earlier_labels().eq(finished.earlier_labels()));
    }
}

#[test]
fn a_written_clip_that_loses_its_end_keeps_its_metadata_and_labels() {
    let whole = Replay::from_bytes(world(1, 600, 5.0, "predictive")).unwrap();
    let clip = whole.clip(1.0, 25.0).write(Vec::new(), &WriteOptions::default()).unwrap();
    let short = Replay::from_bytes(&clip[..clip.len() - 1000]).unwrap();
    assert_eq!((short.metadata(), short.label(1)), (whole.metadata(), whole.label(1)));
    assert_eq!(short.metadata().participants(), ["ada-1"]);
}

#[test]
fn each_label_shows_for_its_own_time() {
    let recorded = replay(LINE, 1.0, 10, |recorder, tick| {
        match tick {
            2 => recorder.label(1, "Ada", Some("ada-1")),
            4 => recorder.label(1, "Bo", Some("bo-2")),
            6 => recorder.remove_label(1),
            8 => recorder.label(1, "Cy", None),
            _ => {}
        }
        recorder.record("t", [(1, at(0.0))])
    });
    for replay in [rewritten(&recorded), rewritten(&recorded.clip(3.0, 9.0)), recorded] {
        let name = |time: f64| replay.label_at(1, time).map(|label| &*label.name);
        assert_eq!([0.0, 3.9, 4.0, 5.9].map(name), [Some("Ada"), Some("Ada"), Some("Bo"), Some("Bo")]);
        assert_eq!((name(9.0), &*replay.label(1).unwrap().name), (Some("Cy"), "Cy"));
        let earlier = replay.earlier_labels().map(|(id, label, until)| (id, &*label.name, until));
        assert_eq!(earlier.collect::<Vec<_>>(), [(1, "Ada", Time::from(4.0)), (1, "Bo", Time::from(6.0))]);
    }
}

#[test]
fn an_unknown_record_is_carried_along_and_dropped_with_a_warning_when_anonymising() {
    const FUTURE: u8 = 0x70;
    let file = world(1, 20, 5.0, "plain");
    let mut writer = kineo_wire::Writer::new(Vec::new());
    for record in records(&file) {
        writer.push(record.kind, &record.head, &record.body, Compression::None).unwrap();
    }
    writer.push(FUTURE, b"head", b"Ada's secret", Compression::None).unwrap();
    let replay = Replay::from_bytes(writer.finish().unwrap()).unwrap();

    let copy = replay.clip(0.0, 0.5).write(Vec::new(), &WriteOptions::default()).unwrap();
    let carried = records(&copy).into_iter().filter(|record| record.kind == FUTURE);
    let carried: Vec<_> = carried.map(|record| (record.head, record.body)).collect();
    assert_eq!(carried, [(b"head".to_vec(), b"Ada's secret".to_vec())]);

    let (shared, report) = replay.write_with_report(Vec::new(), &WriteOptions::default().anonymise(true)).unwrap();
    assert!(!BTreeSet::from_iter(records(&shared).iter().map(|record| record.kind)).contains(&FUTURE));
    assert_eq!(report.warnings, ["a record of the unknown kind 112 was dropped, since it may hold names"]);
}
