use std::ops::RangeInclusive;

use super::*;
use crate::file::Body;
use crate::{Limits, Recorder, Replay, Time, Value};

const SECOND: i64 = 1_000_000;

/// Its reach is 14 frames to either side.
const DENSE: &str = "max_gap = 2";
/// Its reach is 6 s and then one more frame.
const SPARSE: &str = "max_gap = 2\nsparse = true";

/// Ticks at each of `seconds`, in blocks of 10 s, and records the ids that `each` returns.
fn record(
    track: &str,
    seconds: impl IntoIterator<Item = i64>,
    mut each: impl FnMut(&mut Recorder<Vec<u8>>, i64) -> Vec<u64>,
) -> Vec<u8> {
    let config = format!("recording.block_seconds = 10\n[tracks.t]\nfields.n = {{ kind = 'int' }}\n{track}");
    let mut recorder = Recorder::new(Vec::new(), &config.parse().unwrap()).unwrap();
    for second in seconds {
        recorder.tick(Time(second * SECOND)).unwrap();
        let ids = each(&mut recorder, second);
        recorder.record_values("t", ids.into_iter().map(|id| (id, [Value::Int(second)]))).unwrap();
    }
    recorder.finish().unwrap()
}

/// Entity 1 at each second from 0 to 99.
fn steady(track: &str) -> Vec<u8> {
    record(track, 0..100, |_, _| vec![1])
}

fn open(file: Vec<u8>) -> Cursor {
    Cursor::new(&Replay::from_bytes(file).unwrap().contents, 0)
}

/// Makes a block fail its checksum.
fn damage(mut file: Vec<u8>, block: usize) -> Vec<u8> {
    let contents = open(file.clone()).contents;
    let Body::Stored(place) = contents.streams[Stream::of_track(0).0][block].body else { panic!("not in the file") };
    file[(place.offset + place.size - 1) as usize] ^= 1;
    file
}

/// Moves the cursor, and returns the seconds of the first and last frames that it then holds.
fn move_to(cursor: &mut Cursor, second: i64) -> RangeInclusive<i64> {
    cursor.move_to(second * SECOND).unwrap();
    cursor.frames.front().unwrap().frame.time / SECOND..=cursor.frames.back().unwrap().frame.time / SECOND
}

fn second_of(cursor: &Cursor, sample: SampleRef) -> i64 {
    cursor.frame(sample.frame).unwrap().frame.time / SECOND
}

/// Returns each id that is live at `time`, with the second of its last sample.
fn live(cursor: &Cursor, time: i64) -> Vec<(u64, i64)> {
    let mut live = Vec::new();
    cursor.live_at(time, &mut live);
    live.iter().map(|entity| (entity.id, second_of(cursor, entity.sample))).collect()
}

/// Returns, for each held sample of `id`, its second, the second that it is joined to, and its lifetime.
fn links(cursor: &Cursor, id: u64) -> Vec<(i64, Option<i64>, u64)> {
    let mut links = Vec::new();
    for held in &cursor.frames {
        let Ok(row) = held.frame.ids.binary_search(&id) else { continue };
        let link = held.links[row];
        let joined_to = link.joined_to.map(|sample| second_of(cursor, sample));
        links.push((held.frame.time / SECOND, joined_to, link.lifetime));
    }
    links
}

#[test]
fn playing_forwards_holds_exactly_the_reach_and_never_restarts() {
    let mut cursor = open(steady(DENSE));
    for second in 0..100 {
        assert_eq!(move_to(&mut cursor, second), (second - 14).max(0)..=(second + 14).min(99));
    }
    assert_eq!(cursor.restarts, 0);
}

#[test]
fn a_sparse_track_holds_three_gaps_and_one_more_frame() {
    assert_eq!(move_to(&mut open(steady(SPARSE)), 50), 43..=57);
}

#[test]
fn a_seek_steps_back_until_it_has_enough_earlier_frames() {
    let mut cursor = open(steady(DENSE));
    assert_eq!(move_to(&mut cursor, 55), 41..=69);
    // The block from 50 s has only 5 earlier frames. With the block from 40 s there are 15.
    assert_eq!(cursor.restarts, 2);

    let mut cursor = open(steady(DENSE));
    assert_eq!(move_to(&mut cursor, 51), 37..=65);
    assert_eq!(cursor.restarts, 3);
}

#[test]
fn going_backwards_keeps_earlier_frames_so_that_the_next_steps_decode_nothing() {
    let mut cursor = open(steady(DENSE));
    move_to(&mut cursor, 54);

    // It tries the blocks from 50 s, 40 s and 20 s.
    assert_eq!(move_to(&mut cursor, 53), 20..=67);
    assert_eq!(move_to(&mut cursor, 34), 20..=67);
    assert_eq!(move_to(&mut cursor, 33), 0..=47);
}

#[test]
fn a_lost_block_does_not_count_towards_the_reach_and_breaks_the_link() {
    let mut cursor = open(damage(steady(DENSE), 4));
    assert_eq!(move_to(&mut cursor, 55), 31..=69);
    assert!(cursor.is_after_loss(cursor.number_after(45 * SECOND)));
    assert!(!cursor.is_after_loss(cursor.number_after(50 * SECOND)));

    // Even where `max_gap` would allow the step.
    let mut cursor = open(damage(record("max_gap = 60", 0..22, |_, _| vec![1]), 1));
    move_to(&mut cursor, 9);
    assert_eq!(links(&cursor, 1)[9..], [(9, Some(8), 1), (20, None, 1), (21, Some(20), 1)]);
}

#[test]
fn a_cut_breaks_the_link_and_a_respawn_or_an_absence_starts_a_lifetime() {
    let mut cursor = open(record(DENSE, 0..7, |recorder, second| {
        match second {
            2 => recorder.cut(1),
            3 => recorder.respawn(1),
            _ => {}
        }
        if second == 5 { vec![] } else { vec![1] }
    }));
    move_to(&mut cursor, 0);
    let expected = [(0, None, 1), (1, Some(0), 1), (2, None, 1), (3, None, 2), (4, Some(3), 2), (6, None, 3)];
    assert_eq!(links(&cursor, 1), expected);
}

#[test]
fn rows_are_linked_by_id_when_others_come_and_go() {
    let mut cursor = open(record(DENSE, 0..2, |_, second| if second == 0 { vec![1, 2, 5] } else { vec![3, 5] }));
    move_to(&mut cursor, 0);
    assert_eq!(links(&cursor, 5), [(0, None, 3), (1, Some(0), 3)]);
    assert_eq!(links(&cursor, 3), [(1, None, 4)]);
    assert_eq!(live(&cursor, SECOND - 1), [(1, 0), (2, 0), (5, 0)]);
    assert_eq!(live(&cursor, SECOND), [(3, 1), (5, 1)]);
}

#[test]
fn a_gap_holds_a_dense_entity_and_ends_a_sparse_one() {
    let with_gap = |track| {
        let mut cursor = open(record(track, [0, 2, 5], |_, _| vec![1]));
        move_to(&mut cursor, 2);
        cursor
    };

    let dense = with_gap(DENSE);
    assert_eq!(links(&dense, 1), [(0, None, 1), (2, Some(0), 1), (5, None, 1)]);
    assert_eq!(live(&dense, 4 * SECOND + 1), [(1, 2)]);

    let sparse = with_gap(SPARSE);
    assert_eq!(links(&sparse, 1), [(0, None, 1), (2, Some(0), 1), (5, None, 2)]);
    assert_eq!(live(&sparse, 4 * SECOND), [(1, 2)]);
    assert_eq!(live(&sparse, 4 * SECOND + 1), []);
}

#[test]
fn a_sparse_track_lists_each_live_entity_once_by_id() {
    let mut cursor = open(record(SPARSE, 0..3, |_, second| if second == 1 { vec![9] } else { vec![4] }));
    move_to(&mut cursor, 2);
    assert_eq!(live(&cursor, 2 * SECOND), [(4, 2), (9, 1)]);
}

#[test]
fn a_sparse_track_forgets_the_entities_of_dropped_frames() {
    let mut cursor = open(record(SPARSE, 0..100, |_, second| vec![second as u64]));
    for second in 0..=50 {
        move_to(&mut cursor, second);
    }
    let mut remembered: Vec<_> = cursor.last_samples.keys().copied().collect();
    remembered.sort_unstable();
    assert_eq!(remembered, Vec::from_iter(43..=57));
}

#[test]
fn frames_over_the_buffer_limit_are_refused() {
    let limits = Limits { buffer_bytes: 1000, ..Limits::default() };
    let replay = Replay::from_reader(std::io::Cursor::new(steady(DENSE)), &limits).unwrap();
    let result = Cursor::new(&replay.contents, 0).move_to(0);
    assert!(matches!(result, Err(Error::Limit { name: "buffer_bytes", limit: 1000, .. })), "{result:?}");
}
