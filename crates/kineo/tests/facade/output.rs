//! Disks that are slow or full.

use std::io::{self, ErrorKind, Write};
use std::sync::mpsc;

use kineo::{Background, Recorder, Replay};

use crate::support::*;

fn one_second_blocks(backlog: u32) -> kineo::Config {
    config(&format!("{LINE}[recording]\nblock_seconds = 1\nbacklog_bytes = {backlog}"))
}

/// Records these ticks at 10 Hz, and gives what they reported.
fn record(recorder: &mut Recorder<impl Write>, ticks: std::ops::Range<u32>) -> Vec<String> {
    let report = |tick: u32| {
        let report = recorder.tick(f64::from(tick) / 10.0).err();
        recorder.record("t", [(1, at(tick.into()))]).unwrap();
        report.map(|error| error.to_string())
    };
    ticks.filter_map(report).collect()
}

#[test]
fn a_full_disk_is_reported_once_and_nothing_is_lost_if_it_clears() {
    let disk = Disk::default();
    let mut recorder = Recorder::new(disk.clone(), &one_second_blocks(100_000)).unwrap();
    disk.fail_with(Some(ErrorKind::StorageFull));
    assert_eq!(record(&mut recorder, 0..100), ["no storage space"]);
    assert!(recorder.flush().is_err());
    disk.fail_with(None);
    assert!(record(&mut recorder, 100..120).is_empty());
    let replay = Replay::from_bytes(recorder.finish().unwrap().bytes()).unwrap();
    assert_eq!((times(&replay, "t").len(), replay.verify().unwrap()), (120, vec![]));
}

#[test]
fn beyond_the_backlog_whole_blocks_are_dropped_named_and_play_as_a_gap() {
    let disk = Disk::default();
    let mut recorder = Recorder::new(disk.clone(), &one_second_blocks(1)).unwrap();
    disk.fail_with(Some(ErrorKind::WouldBlock));
    let dropped = |span| format!("the output is more than `backlog_bytes` behind, so {span} was dropped");
    assert_eq!(record(&mut recorder, 0..35), [dropped("1 s to 1.9 s"), dropped("2 s to 2.9 s")]);
    disk.fail_with(None);
    record(&mut recorder, 35..50);
    let replay = Replay::from_bytes(recorder.finish().unwrap().bytes()).unwrap();
    assert_eq!(replay.verify().unwrap()[0].to_string(), "track `t` lost 0.9 s to 3 s: a block is missing");
    assert!(replay.state_at("t", 2.0).unwrap().in_gap());
}

/// A disk whose writes hang until the sender is dropped.
struct Stuck(mpsc::Receiver<()>, Vec<u8>);

impl Write for Stuck {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.recv().unwrap_err();
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_stuck_disk_behind_the_background_writer_blocks_no_tick() {
    let (gate, stuck) = mpsc::channel();
    let mut recorder =
        Recorder::new(Background::with_capacity(100, Stuck(stuck, Vec::new())).unwrap(), &one_second_blocks(100_000))
            .unwrap();
    assert!(record(&mut recorder, 0..300).is_empty());
    drop(gate);
    let replay = Replay::from_bytes(recorder.finish().unwrap().finish().unwrap().1).unwrap();
    assert_eq!((times(&replay, "t").len(), replay.verify().unwrap()), (300, vec![]));
}

#[test]
fn the_background_queue_is_bounded() {
    let (gate, stuck) = mpsc::channel();
    let mut writer = Background::with_capacity(100, Stuck(stuck, Vec::new())).unwrap();
    assert_eq!([60, 60].map(|size| writer.write(&vec![7; size]).unwrap()), [60, 40]);
    assert_eq!(writer.write(&[7]).unwrap_err().kind(), ErrorKind::WouldBlock);
    drop(gate);
    assert_eq!(writer.finish().unwrap().1, [7; 100]);
}

#[test]
fn a_full_disk_behind_the_background_writer_is_reported_and_retried() {
    for clears in [true, false] {
        let disk = Disk::default();
        disk.fail_with(Some(ErrorKind::StorageFull));
        let mut writer = Background::new(disk.clone()).unwrap();
        writer.write_all(b"kept").unwrap();
        let failure = std::iter::repeat_with(|| writer.write(&[]).err()).flatten().next();
        assert_eq!(failure.unwrap().kind(), ErrorKind::StorageFull);
        disk.fail_with((!clears).then_some(ErrorKind::StorageFull));
        assert_eq!(writer.finish().map(|disk| disk.bytes()).ok(), clears.then(|| b"kept".to_vec()));
    }
}

#[test]
fn a_healthy_disk_drops_nothing_however_large_the_blocks() {
    let mut recorder = Recorder::new(Vec::new(), &one_second_blocks(1)).unwrap();
    recorder.event_at(0.0, "closes before the track", &[], &()).unwrap();
    assert!(record(&mut recorder, 0..30).is_empty());
    assert_eq!(times(&Replay::from_bytes(recorder.finish().unwrap()).unwrap(), "t").len(), 30);
}

#[test]
fn a_streams_last_block_being_dropped_fails_verify_too() {
    let disk = Disk::default();
    let mut recorder = Recorder::new(disk.clone(), &one_second_blocks(1)).unwrap();
    disk.fail_with(Some(ErrorKind::WouldBlock));
    record(&mut recorder, 0..15);
    recorder.event("last", &[], &()).unwrap();
    record(&mut recorder, 15..25);
    disk.fail_with(None);
    let damage = Replay::from_bytes(recorder.finish().unwrap().bytes()).unwrap().verify().unwrap();
    assert!(damage.iter().any(|damage| damage.to_string().starts_with("the events lost 1.4 s to 1.4 s")), "{damage:?}");
}

#[test]
fn a_disk_that_fails_again_after_a_good_flush_is_reported_again() {
    let disk = Disk::default();
    let mut recorder = Recorder::new(disk.clone(), &one_second_blocks(100_000)).unwrap();
    for ticks in [0..30, 30..60] {
        disk.fail_with(Some(ErrorKind::StorageFull));
        assert_eq!(record(&mut recorder, ticks), ["no storage space"]);
        disk.fail_with(None);
        recorder.flush().unwrap();
    }
}

#[test]
fn any_sink_gives_the_bytes_of_its_writer_or_only_a_window() {
    use kineo::{AnySink, Recorder, Value};

    fn record<W: std::io::Write>(mut recorder: Recorder<W>) -> W {
        for tick in 0..20 {
            recorder.tick(f64::from(tick)).unwrap();
            recorder.record_values("t", [(1, [Value::Int(tick.into())])]).unwrap();
        }
        let recent = recorder.last(std::time::Duration::from_secs(3)).unwrap();
        assert_eq!(recent.frames("t").unwrap().count(), 3);
        recorder.finish().unwrap()
    }
    let config = config("tracks.t.fields.n.kind = 'int'");
    let direct = record(Recorder::new(Vec::new(), &config).unwrap());
    let through_sink = record(Recorder::with_sink(AnySink::new(Vec::<u8>::new()), &config).unwrap());
    assert_eq!(through_sink.into_writer(), Some(direct));

    let window_only = record(Recorder::with_sink(AnySink::none(), &config).unwrap());
    assert_eq!(window_only.into_writer::<Vec<u8>>(), None);
    assert!(Recorder::new(AnySink::none(), &config).is_err());
}
