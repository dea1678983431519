//! Blocks of the balanced codec that are written in parts.

use std::collections::BTreeSet;
use std::io::{ErrorKind, Write};

use kineo::{Compression, Recorder, Replay, Time, WriteOptions};
use kineo_wire::{Entry, Writer};

use crate::support::*;

const BLOCK: u8 = 0x82;
const PART: u8 = 0x83;
const LAST_PART: u8 = 0x84;

type Contents = BTreeSet<(Time, String)>;

fn balanced(schema: &str, settings: &str) -> kineo::Config {
    config(&format!("{schema}[recording]\ncodec = 'balanced'\n{settings}"))
}

fn play(recorder: &mut Recorder<impl Write>, ticks: u32) {
    let mut rng = rng(3);
    for tick in 0..ticks {
        recorder.tick(f64::from(tick) / 20.0).unwrap();
        world_tick(recorder, tick, &mut rng).unwrap();
    }
}

fn recording(settings: &str, ticks: u32) -> Vec<u8> {
    let mut recorder = Recorder::new(Vec::new(), &balanced(WORLD, settings)).unwrap();
    play(&mut recorder, ticks);
    recorder.finish().unwrap()
}

/// Two blocks of each stream, with three parts each.
fn small_file() -> Vec<u8> {
    recording("block_seconds = 0.25\nrestart_seconds = 0.75", 30)
}

fn entries(file: &[u8]) -> Vec<Entry> {
    kineo_wire::list(file, &Default::default()).unwrap().entries
}

fn count(file: &[u8], kind: u8) -> usize {
    entries(file).iter().filter(|entry| entry.kind == kind).count()
}

fn read(file: &[u8]) -> Contents {
    contents(&Replay::from_bytes(file).unwrap()).into_iter().collect()
}

/// Checks that a broken file shows nothing wrong, names all that it has lost, and repairs. Returns what is lost.
fn check_salvage(whole: &Contents, replay: &Replay) -> Contents {
    let damage = replay.verify().unwrap();
    let kept = Contents::from_iter(contents(replay));
    assert!(!damage.is_empty() && kept.is_subset(whole));
    for (time, lost) in whole.difference(&kept) {
        let starts_before = |damage: &&kineo::Damage| damage.from.is_none_or(|from| from <= *time);
        let ends_after = |damage: &kineo::Damage| damage.to.is_none_or(|to| *time <= to);
        assert!(damage.iter().filter(starts_before).any(ends_after), "{lost} is in none of {damage:?}");
    }
    let repaired = Replay::from_bytes(replay.write(Vec::new(), &WriteOptions::default()).unwrap()).unwrap();
    assert_eq!((repaired.verify().unwrap(), &Contents::from_iter(contents(&repaired))), (vec![], &kept));
    whole.difference(&kept).cloned().collect()
}

#[test]
fn parts_hold_what_whole_blocks_do_in_fewer_bytes() {
    let in_parts = recording("", 1300);
    let whole = recording("restart_seconds = 0", 1300);
    assert_eq!([BLOCK, PART, LAST_PART].map(|kind| count(&whole, kind)), [39, 0, 0]);
    assert_eq!([BLOCK, PART, LAST_PART].map(|kind| count(&in_parts, kind)), [3, 30, 6]);
    assert_eq!(read(&in_parts), read(&whole));
    assert_eq!(Replay::from_bytes(&in_parts[..]).unwrap().verify().unwrap(), []);
    assert!(in_parts.len() < whole.len());
}

#[test]
fn no_other_codec_is_written_in_parts() {
    for codec in ["plain", "predictive"] {
        let file = world(1, 300, 1.0, codec);
        assert!(count(&file, BLOCK) > 20 && count(&file, PART) + count(&file, LAST_PART) == 0);
    }
}

#[test]
fn with_the_default_settings_a_kill_at_any_tick_loses_at_most_five_seconds() {
    let disk = Disk::default();
    let mut recorder = Recorder::new(disk.clone(), &balanced(LINE, "")).unwrap();
    for tick in 0..700 {
        recorder.tick(f64::from(tick) / 10.0).unwrap();
        let killed = Replay::from_bytes(disk.bytes()).unwrap();
        let written = tick / 50 * 50;
        let places: Vec<_> = killed.frames("t").unwrap().map(|frame| number(&frame.unwrap(), "position")).collect();
        assert_eq!(places, Vec::from_iter((0..written).map(f64::from)));
        assert_eq!(killed.events().count() as u32, written / 10);
        assert_eq!(killed.verify().unwrap().len(), 1, "it is unfinished, and no more");

        recorder.record("t", [(1, at(tick.into()))]).unwrap();
        if tick % 10 == 0 {
            recorder.event("second", &[], &()).unwrap();
        }
    }
}

#[test]
fn any_changed_byte_costs_at_most_the_rest_of_one_block() {
    let file = small_file();
    let whole = read(&file);
    let mut sizes_of_losses = BTreeSet::new();
    for at in 0..file.len() {
        let mut broken = file.clone();
        broken[at] ^= 1 << (at % 8);
        let lost = check_salvage(&whole, &Replay::from_bytes(broken).unwrap());

        let stream_of = |(_, text): &(Time, String)| text.split(' ').next().map(String::from);
        assert!(BTreeSet::from_iter(lost.iter().map(stream_of)).len() <= 1, "byte {at}");
        assert!(BTreeSet::from_iter(lost.iter().map(|(time, _)| time.micros() / 750_000)).len() <= 1, "byte {at}");
        sizes_of_losses.insert(lost.iter().filter(|(_, text)| text.starts_with("dense")).count());
    }
    assert_eq!(sizes_of_losses, [0, 5, 10, 15].into(), "the parts before the damage are kept");
}

#[test]
fn a_file_cut_short_anywhere_keeps_its_whole_parts() {
    let file = small_file();
    let whole = read(&file);
    let is_of_dense = |entry: &&Entry| match entry.kind {
        PART => entry.head[0] == 1,
        LAST_PART => entry.head[1] == 1,
        _ => false,
    };
    let entries = entries(&file);
    let ends: Vec<_> = entries.iter().filter(is_of_dense).map(|entry| entry.place.offset + entry.place.size).collect();
    for size in entries[1].place.offset..file.len() as u64 {
        let replay = Replay::from_bytes(&file[..size as usize]).unwrap();
        check_salvage(&whole, &replay);
        assert_eq!(times(&replay, "dense").len(), 5 * ends.iter().filter(|&&end| end <= size).count());
    }
}

#[test]
fn the_order_of_the_records_does_not_matter_and_a_missing_one_is_named() {
    let file = small_file();
    let whole = read(&file);
    let rebuilt = |records: &[kineo_wire::Record]| {
        let mut writer = Writer::new(Vec::new());
        for record in records {
            writer.push(record.kind, &record.head, &record.body, Compression::None).unwrap();
        }
        writer.finish().unwrap()
    };

    let mut records = records(&file);
    records.reverse();
    assert_eq!(read(&rebuilt(&records)), whole);
    assert_eq!(read(&rebuilt(&[records.clone(), records.clone()].concat())), whole);
    for missing in (0..records.len()).filter(|&index| [PART, LAST_PART].contains(&records[index].kind)) {
        let others = [&records[..missing], &records[missing + 1..]].concat();
        assert!(!check_salvage(&whole, &Replay::from_bytes(rebuilt(&others)).unwrap()).is_empty());
    }
}

#[test]
fn what_a_slow_disk_drops_is_named_and_the_rest_is_kept() {
    const TICKS: u32 = 100;
    let whole = read(&file(LINE, 10.0, TICKS, |recorder, tick| recorder.record("t", [(1, at(tick.into()))])));
    for stall in [0..35, 12..33, 25..65, 45..TICKS, 75..TICKS] {
        let disk = Disk::default();
        let config = balanced(LINE, "block_seconds = 1\nrestart_seconds = 4\nbacklog_bytes = 1");
        let mut recorder = Recorder::new(disk.clone(), &config).unwrap();
        let mut reports = 0;
        for tick in 0..TICKS {
            disk.fail_with(stall.contains(&tick).then_some(ErrorKind::WouldBlock));
            reports += usize::from(recorder.tick(f64::from(tick) / 10.0).is_err());
            recorder.record("t", [(1, at(tick.into()))]).unwrap();
        }
        disk.fail_with(None);

        let lost = check_salvage(&whole, &Replay::from_bytes(recorder.finish().unwrap().bytes()).unwrap());
        let is_in_stall = |(time, _): &(Time, String)| stall.contains(&((time.micros() / 100_000) as u32));
        assert!(reports > 0 && lost.len() == 10 * reports && lost.iter().all(is_in_stall), "{stall:?}");
    }
}

#[test]
fn rolling_over_in_the_middle_of_a_block_loses_and_repeats_nothing() {
    let mut recorder = Recorder::new(Vec::new(), &balanced(WORLD, "block_seconds = 1\nroll_seconds = 7.5")).unwrap();
    let mut rng = rng(3);
    let mut files = Vec::new();
    for tick in 0..500 {
        recorder.tick(f64::from(tick) / 20.0).unwrap();
        if recorder.should_roll_over() {
            files.push(recorder.roll_over(Vec::new()).unwrap());
        }
        world_tick(&mut recorder, tick, &mut rng).unwrap();
    }
    files.push(recorder.finish().unwrap());
    assert!(files.len() == 4 && files.iter().all(|file| count(file, PART) > 0));
    assert_eq!(Contents::from_iter(files.iter().flat_map(|file| read(file))), read(&recording("", 500)));
}

#[test]
fn a_compressed_part_is_damage_and_is_not_expanded() {
    let file = small_file();
    let whole = read(&file);
    for (kind, padding) in [(PART, 0), (PART, 1 << 20), (LAST_PART, 0), (LAST_PART, 1 << 20)] {
        let mut writer = Writer::new(Vec::new());
        for mut record in records(&file) {
            let is_compressed = record.kind == kind;
            if is_compressed {
                // A container stores a body as it is, unless compressing makes it smaller.
                record.body.resize(record.body.len() + 100 + padding, 0);
            }
            let compression = if is_compressed { Compression::Gzip } else { Compression::None };
            writer.push(record.kind, &record.head, &record.body, compression).unwrap();
        }
        let replay = Replay::from_bytes(writer.finish().unwrap()).unwrap();
        let kept = replay.frames("dense").unwrap().flatten().count();
        assert_eq!(kept, if kind == PART { 0 } else { 20 });
        check_salvage(&whole, &replay);
    }
}

#[test]
fn damage_in_the_open_block_of_a_killed_recording_says_when() {
    let disk = Disk::default();
    let mut recorder = Recorder::new(disk.clone(), &balanced(LINE, "")).unwrap();
    for tick in 0..420 {
        recorder.tick(f64::from(tick) / 10.0).unwrap();
        recorder.record("t", [(1, at(0.0))]).unwrap();
    }
    for (head, end) in [([1, 1, 0], "29.9"), ([1, 1, 1], "34.9")] {
        let mut file = disk.bytes();
        let place = entries(&file).iter().find(|entry| entry.kind == PART && entry.head == head).unwrap().place;
        file[(place.offset + place.size) as usize - 1] ^= 1;
        let damage = Replay::from_bytes(file).unwrap().damage();
        assert!(damage[0].to_string().starts_with(&format!("track `t` lost frames after {end} s: ")), "{damage:?}");
    }
}
