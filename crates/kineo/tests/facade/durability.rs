//! Files that are cut short, damaged, shuffled, too large, or from the future.

use std::collections::BTreeSet;
use std::io::Cursor;

use kineo::{Compression, Error, Limits, Origin, Recorder, Replay, WriteOptions};
use kineo_wire::{Entry, Writer};

use crate::support::*;

const BLOCK: u8 = 0x82;

fn entries(file: &[u8]) -> Vec<Entry> {
    kineo_wire::list(file, &Default::default()).unwrap().entries
}

fn bytes_of<'a>(file: &'a [u8], entry: &Entry) -> &'a [u8] {
    &file[entry.place.offset as usize..][..entry.place.size as usize]
}

type Contents = BTreeSet<(kineo::Time, String)>;

/// What a file holds if these of its records are left out whole.
fn contents_without(file: &[u8], is_lost: impl Fn(&Entry) -> bool) -> Contents {
    let mut kept = file[..8].to_vec();
    for entry in entries(file).iter().filter(|entry| entry.kind != BLOCK || !is_lost(entry)) {
        kept.extend(bytes_of(file, entry));
    }
    contents(&Replay::from_bytes(kept).unwrap()).into_iter().collect()
}

/// Checks that a broken file shows exactly `expected` of the `whole`, names the rest, and repairs.
fn check_salvage(whole: &Contents, expected: &Contents, replay: &Replay) {
    let damage = replay.verify().unwrap();
    assert!(!damage.is_empty() && expected.is_subset(whole));
    assert_eq!(&Contents::from_iter(contents(replay)), expected);
    for (time, lost) in whole.difference(expected) {
        let starts_before = |damage: &&kineo::Damage| damage.from.is_none_or(|from| from <= *time);
        // What is cut off the end has no known end.
        let ends_after = |damage: &kineo::Damage| damage.to.map_or(!replay.is_finished(), |to| *time <= to);
        assert!(damage.iter().filter(starts_before).any(ends_after), "{lost} is in none of {damage:?}");
    }
    let repaired = Replay::from_bytes(replay.write(Vec::new(), &WriteOptions::default()).unwrap()).unwrap();
    assert_eq!((repaired.verify().unwrap(), &Contents::from_iter(contents(&repaired))), (vec![], expected));
}

#[test]
fn any_changed_byte_costs_at_most_one_block_and_never_gives_a_wrong_value() {
    for codec in ["plain", "predictive"] {
        let file = world(2, 24, 0.4, codec);
        let original = Replay::from_bytes(file.clone()).unwrap();
        let whole = Contents::from_iter(contents(&original));
        for at in 0..file.len() {
            let mut broken = file.clone();
            broken[at] ^= 1 << (at % 8);
            let replay = Replay::from_bytes(broken).unwrap_or_else(|_| panic!("byte {at} loses the file"));
            let is_hit =
                |entry: &Entry| (entry.place.offset..entry.place.offset + entry.place.size).contains(&(at as u64));
            check_salvage(&whole, &contents_without(&file, is_hit), &replay);
            assert_eq!((replay.metadata(), replay.label(1)), (original.metadata(), original.label(1)), "byte {at}");
        }
    }
}

#[test]
fn a_file_cut_short_anywhere_keeps_its_whole_blocks() {
    let file = world(2, 24, 0.4, "predictive");
    let whole = Contents::from_iter(contents(&Replay::from_bytes(file.clone()).unwrap()));
    let end_of_schema = entries(&file)[1].place.offset as usize;
    for size in 0..file.len() {
        let opened = Replay::from_bytes(&file[..size]);
        assert_eq!(opened.is_ok(), size >= end_of_schema);
        if let Ok(replay) = opened {
            let expected = contents_without(&file, |entry| entry.place.offset + entry.place.size > size as u64);
            check_salvage(&whole, &expected, &replay);
        }
    }
}

#[test]
fn a_lost_block_is_a_gap_even_when_short_and_after_repair() {
    let toml = format!("{LINE}recording.block_seconds = 0.3");
    let file = file(&toml, 10.0, 12, |recorder, tick| recorder.record("t", [(1, at(tick.into()))]));
    let second = entries(&file).into_iter().filter(|entry| entry.kind == BLOCK).nth(1).unwrap().place;
    // In the body, where the index still lists it; and in the header of a file without an index.
    for (at, size) in [(second.offset + second.size - 1, file.len()), (second.offset, file.len() - 1)] {
        let mut broken = file[..size].to_vec();
        broken[at as usize] ^= 0xFF;
        let damaged = Replay::from_bytes(broken).unwrap();
        let repaired = Replay::from_bytes(damaged.write(Vec::new(), &WriteOptions::default()).unwrap()).unwrap();
        assert_eq!(damaged.frames("t").unwrap().filter(|frame| matches!(frame, Err(Error::Damaged(_)))).count(), 1);
        for replay in [damaged, repaired] {
            let frame = replay.state_at("t", 0.55).unwrap();
            assert_eq!(
                (number(&frame, "position"), frame.sample(1).unwrap().origin(), frame.in_gap()),
                (2.0, Origin::Held, true)
            );
            assert_eq!(
                replay
                    .gaps("t")
                    .unwrap()
                    .iter()
                    .map(|gap| (gap.from.seconds(), gap.to.seconds(), gap.lost))
                    .collect::<Vec<_>>(),
                [(0.2, 0.6, true)]
            );
        }
    }
}

#[test]
fn a_file_whose_blocks_are_shuffled_plays_the_same() {
    let file = world(3, 250, 0.4, "predictive");
    let (original, mut records) = (Replay::from_bytes(file.clone()).unwrap(), entries(&file));
    let end = records.last().map(|last| last.place.offset + last.place.size).unwrap() as usize;
    records.sort_by_key(|entry| entry.place.offset.wrapping_mul(0x9E37_79B9_7F4A_7C15));

    let unindexed: Vec<u8> =
        file[..8].iter().chain(records.iter().flat_map(|entry| bytes_of(&file, entry))).copied().collect();
    let mut reindexed = Writer::new(Vec::new());
    for entry in &records {
        let record = kineo_wire::read(&file[..], entry.place, &Default::default()).unwrap();
        reindexed.push(record.kind, &record.head, &record.body, Compression::None).unwrap();
    }
    for shuffled in [[&unindexed, &file[end..]].concat(), unindexed, reindexed.finish().unwrap()] {
        let shuffled = Replay::from_bytes(shuffled).unwrap();
        assert_eq!((contents(&shuffled), shuffled.metadata()), (contents(&original), original.metadata()));
        for time in (0..60).map(|step| part_way(&original, f64::from(step) / 60.0)) {
            assert_eq!(state(&shuffled, time), state(&original, time));
        }
    }
}

#[test]
fn a_crash_at_any_tick_loses_only_the_open_blocks_and_no_metadata_from_before_them() {
    let disk = Disk::default();
    let mut recorder = Recorder::new(disk.clone(), &config(LINE)).unwrap();
    for tick in 0..170 {
        recorder.tick(f64::from(tick) / 10.0).unwrap();
        let (crashed, closed) = (Replay::from_bytes(disk.bytes()).unwrap(), tick / 50 * 50);
        assert_eq!(times(&crashed, "t").len(), closed as usize);
        assert!(crashed.metadata().score().unwrap_or(-1.0) >= f64::from(closed - 1).max(f64::from(tick - 10)));
        assert!((0..closed).all(|id| crashed.label(id as u64).unwrap().name == format!("player {id}")));
        recorder.record("t", [(1, at(0.0))]).unwrap();
        recorder.metadata_mut().set("score", tick);
        recorder.label(tick as u64, &format!("player {tick}"), None);
    }
    drop(recorder);
    assert_eq!(times(&Replay::from_bytes(disk.bytes()).unwrap(), "t").len(), 170, "dropping a recorder finishes it");
}

#[test]
fn unknown_records_are_skipped_unless_required() {
    let file = world(1, 5, 5.0, "plain");
    let with = |kind: u8| {
        let mut writer = Writer::new(Vec::new());
        writer.push(kind, b"head", b"body", Compression::None).unwrap();
        let extra = writer.finish().unwrap();
        Replay::from_bytes([&file[..8], bytes_of(&extra, &entries(&extra)[0]), &file[8..]].concat())
    };
    assert_eq!(contents(&with(0x40).unwrap()), contents(&Replay::from_bytes(file.clone()).unwrap()));
    for refused in [with(0xC0), Replay::from_bytes([b"\x89KINEO\x02\xFD", &file[8..]].concat())] {
        assert!(matches!(refused, Err(Error::Newer(cause)) if cause.ends_with("update Kineo")));
    }
}

#[test]
fn each_limit_refuses_by_name() {
    let file = world(1, 100, 5.0, "predictive");
    for name in [
        "tracks",
        "fields",
        "entities",
        "frame_cells",
        "blob_bytes",
        "block_cells",
        "record_bytes",
        "records",
        "note_bytes",
        "buffer_bytes",
    ] {
        let mut limits = Limits::default();
        limits.set(name, 1).unwrap();
        let error = Replay::from_reader(Cursor::new(file.clone()), &limits)
            .and_then(|replay| replay.state_at("dense", 1.0))
            .unwrap_err();
        assert!(matches!(error, Error::Limit { name: named, limit: 1, .. } if named == name), "{name}: {error}");
    }

    let still =
        crate::support::file(LINE, 1.0, 60, |recorder, _| recorder.record("t", (0..200).map(|id| (id, at(0.0)))));
    let mut limits = Limits::default();
    limits.expansion = 1;
    assert!(matches!(Replay::from_reader(Cursor::new(still), &limits), Err(Error::Limit { name: "expansion", .. })));
}

/// Runs as the victim when `KINEO_VICTIM` names a file: it records until it is killed.
#[test]
fn a_killed_process_leaves_a_file_that_opens_with_its_metadata() {
    if let Some(path) = std::env::var_os("KINEO_VICTIM") {
        let file = kineo::Background::new(std::fs::File::create(path).unwrap()).unwrap();
        let mut recorder = Recorder::new(file, &config(LINE)).unwrap();
        for tick in 0..10_000_000 {
            recorder.metadata_mut().set("score", tick / 7);
            recorder.tick(f64::from(tick) / 10.0).unwrap();
            recorder.record("t", [(1, at(tick.into()))]).unwrap();
        }
        unreachable!("nobody killed the victim");
    }
    for size in [2000, 9000, 40_000] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut victim = std::process::Command::new(std::env::current_exe().unwrap());
        let mut victim = victim
            .arg("a_killed_process")
            .env("KINEO_VICTIM", file.path())
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap();
        while file.as_file().metadata().unwrap().len() < size {
            assert_eq!(victim.try_wait().unwrap(), None);
        }
        victim.kill().unwrap();
        victim.wait().unwrap();

        let replay = Replay::open(&file).unwrap();
        let kept = times(&replay, "t");
        assert!(
            !kept.is_empty()
                && kept.len().is_multiple_of(50)
                && kept.iter().zip(0..).all(|(&time, tick)| time == tick * 100_000)
        );
        assert!(replay.metadata().score() >= Some(((kept.len() - 10) / 7) as f64));
        assert_eq!(replay.verify().unwrap().len(), 1, "it is unfinished, and no more");
    }
}
