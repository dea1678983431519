use super::*;
use crate::Layout;

fn arrived(slot: usize) -> Entry {
    Entry { slot, arrived: true }
}

fn stayed(slot: usize) -> Entry {
    Entry { slot, arrived: false }
}

fn next_frame(roster: &mut Roster, ids: &[u64]) {
    roster.begin_frame();
    roster.set_ids(ids);
}

#[test]
fn a_dense_roster_empties_and_reuses_the_slot_of_an_entity_that_left() {
    let mut roster = Roster::new(&Shape::dense(&[Layout::Discrete, Layout::Blob]).unwrap());
    next_frame(&mut roster, &[10, 20]);
    assert_eq!(roster.entries, [arrived(0), arrived(1)]);
    roster.cells.fill(7);
    roster.blobs.fill(vec![7]);

    next_frame(&mut roster, &[20, 30, 40]);
    assert_eq!(roster.entries, [stayed(1), arrived(0), arrived(2)]);
    assert_eq!(roster.owners, [30, 20, 40]);
    assert_eq!(roster.cells, [0, 0, 7, 7, 0, 0]);
    assert_eq!(roster.blobs, [vec![], vec![7], vec![]]);
}

#[test]
fn a_sparse_roster_remembers_an_absent_entity() {
    let mut roster = Roster::new(&Shape::sparse(&[Layout::Discrete]).unwrap());
    next_frame(&mut roster, &[20]);
    roster.cells.fill(7);
    next_frame(&mut roster, &[10]);
    next_frame(&mut roster, &[10, 20, 30]);
    assert_eq!(roster.entries, [stayed(1), stayed(0), arrived(2)]);
    assert_eq!(roster.cells, [7, 7, 0, 0, 0, 0]);
}

#[test]
fn a_sparse_roster_forgets_only_when_it_is_over_its_capacity() {
    let mut roster = Roster::new(&Shape::sparse(&[]).unwrap());
    next_frame(&mut roster, &Vec::from_iter(0..262_143));
    next_frame(&mut roster, &[262_143]);
    next_frame(&mut roster, &[5, 262_144]);
    assert_eq!(roster.entries, [stayed(5), arrived(262_144)]);
    next_frame(&mut roster, &[5]);
    assert_eq!(roster.entries, [arrived(0)]);
}

#[test]
fn blobs_over_the_limit_are_counted_but_not_copied() {
    let mut frame = Frame { ids: vec![1, 2, 3], cells: vec![0; 3], ..Frame::default() };
    for blob in [b"one", b"two", b"six"] {
        frame.blobs.push(blob);
    }
    let mut roster = Roster::new(&Shape::dense(&[Layout::Blob]).unwrap());
    roster.import(&frame);

    let mut exported = Frame::default();
    let result = roster.export(&mut exported, &Limits { blob_bytes: 5, ..Limits::default() });
    assert_eq!(result, Err(Fault::Limit { name: "blob_bytes", declared: 9, limit: 5 }));
    assert_eq!(exported.blobs.size(), 3);
}
