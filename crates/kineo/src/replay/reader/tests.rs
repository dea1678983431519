use super::*;
use crate::file::Body;
use crate::{Recorder, Replay, Time, Value};

const SECOND: i64 = 1_000_000;

/// A file with a frame at each whole second from 0, and two frames to a block.
fn file(frames: i64) -> Vec<u8> {
    let config = "tracks.t.fields.n = { kind = 'int' }\nrecording.block_seconds = 2".parse().unwrap();
    let mut recorder = Recorder::new(Vec::new(), &config).unwrap();
    for second in 0..frames {
        recorder.tick(Time(second * SECOND)).unwrap();
        recorder.record_values("t", [(1, [Value::Int(second)])]).unwrap();
    }
    recorder.finish().unwrap()
}

fn track() -> Stream {
    Stream::of_track(0)
}

fn open(file: Vec<u8>) -> Arc<Contents> {
    Replay::from_bytes(file).unwrap().contents
}

/// Six frames, of which the block with seconds 2 and 3 fails its checksum.
fn with_damaged_block() -> Arc<Contents> {
    let mut file = file(6);
    let Body::Stored(place) = open(file.clone()).streams[track().0][1].body else { panic!("not in the file") };
    file[(place.offset + place.size - 1) as usize] ^= 1;
    open(file)
}

/// Six frames, of which the block with seconds 2 and 3 is not listed.
fn with_missing_block() -> Arc<Contents> {
    let mut contents = Contents::clone(&open(file(6)));
    let blocks = &mut contents.streams[track().0];
    blocks.remove(1);
    blocks[1].after_missing = true;
    Arc::new(contents)
}

fn describe_loss(damage: &Damage) -> String {
    format!("lost {} to {}", damage.from.unwrap(), damage.to.unwrap())
}

/// Describes everything that `reader` finds from here to the end.
fn read_rest(reader: &mut StreamReader) -> Vec<String> {
    let mut found = Vec::new();
    let mut frame = Frame::default();
    loop {
        match reader.next(&mut frame).unwrap() {
            Next::Frame { after_loss: false } => found.push(Time(frame.time).to_string()),
            Next::Frame { after_loss: true } => found.push(format!("{} after a loss", Time(frame.time))),
            Next::Lost(damage) => found.push(describe_loss(&damage)),
            Next::End => return found,
        }
    }
}

fn read_range(contents: &Arc<Contents>, from: i64, to: i64) -> Vec<String> {
    let mut reader = RangeReader::new(contents, track(), TimeRange { from: from * SECOND, to: to * SECOND });
    let mut found = Vec::new();
    let mut frame = Frame::default();
    while let Some(result) = reader.next(&mut frame) {
        match result {
            Ok(()) => found.push(Time(frame.time).to_string()),
            Err(Error::Damaged(damage)) => found.push(describe_loss(&damage)),
            Err(error) => panic!("{error}"),
        }
    }
    found
}

#[test]
fn reading_starts_at_the_given_block_and_stays_at_the_end() {
    let mut reader = StreamReader::new(&open(file(6)), track(), 1);
    assert_eq!(read_rest(&mut reader), ["2", "3", "4", "5"]);
    assert_eq!(reader.next_block(), 3);
    assert!(read_rest(&mut reader).is_empty());
}

#[test]
fn a_damaged_block_loses_only_its_own_frames_on_any_number_of_threads() {
    for threads in [1, 3] {
        let contents = with_damaged_block();
        let mut reader = StreamReader::new(&contents, track(), 0);
        reader.read_ahead(threads, 5 * SECOND);
        assert_eq!(read_rest(&mut reader), ["0", "1", "lost 2 to 3", "4 after a loss", "5"]);
        assert_eq!(contents.damage().len(), 1);
    }
}

#[test]
fn blocks_beyond_the_read_ahead_are_still_read() {
    let mut reader = StreamReader::new(&open(file(6)), track(), 0);
    reader.read_ahead(3, SECOND);
    assert_eq!(read_rest(&mut reader), ["0", "1", "2", "3", "4", "5"]);
}

#[test]
fn a_missing_block_is_reported_once_as_the_span_between_its_neighbours() {
    let mut reader = StreamReader::new(&with_missing_block(), track(), 0);
    assert_eq!(read_rest(&mut reader), ["0", "1", "lost 1 to 4", "4 after a loss", "5"]);
}

#[test]
fn a_repaired_file_marks_the_frame_after_the_loss_and_reports_no_damage() {
    let damaged = Replay { contents: with_damaged_block(), ..Replay::from_bytes(file(6)).unwrap() };
    let repaired = damaged.write(Vec::new(), &Default::default()).unwrap();
    let mut reader = StreamReader::new(&open(repaired), track(), 0);
    assert_eq!(read_rest(&mut reader), ["0", "1", "4 after a loss", "5"]);
}

#[test]
fn rejecting_a_frame_skips_the_rest_of_its_block() {
    let mut reader = StreamReader::new(&open(file(4)), track(), 0);
    reader.next(&mut Frame::default()).unwrap();

    let damage = reader.reject("it is invalid").unwrap();
    assert_eq!(damage.to_string(), "track `t` lost 0 s to 1 s: it is invalid");
    assert!(reader.is_after_loss());
    assert_eq!(read_rest(&mut reader), ["2 after a loss", "3"]);
}

#[test]
fn a_reader_follows_a_longer_replay_only_if_its_blocks_have_not_moved() {
    let mut reader = StreamReader::new(&open(file(4)), track(), 0);
    assert_eq!(read_rest(&mut reader), ["0", "1", "2", "3"]);
    assert!(reader.follow(&open(file(6))));
    assert_eq!(read_rest(&mut reader), ["4", "5"]);

    let mut reader = StreamReader::new(&with_missing_block(), track(), 0);
    read_rest(&mut reader);
    assert!(!reader.follow(&open(file(6))));
}

#[test]
fn a_range_includes_its_ends_and_only_the_losses_that_touch_it() {
    let contents = with_damaged_block();
    assert_eq!(read_range(&contents, 1, 4), ["1", "lost 2 to 3", "4"]);
    assert_eq!(read_range(&contents, 0, 1), ["0", "1"]);
    assert_eq!(read_range(&contents, 0, 2), ["0", "1", "lost 2 to 3"]);
    assert_eq!(read_range(&with_missing_block(), 5, 9), ["5"]);
}
