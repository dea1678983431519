//! Round trips, salvage and limits.

use std::io::{self, Write};

use kineo_wire::{Compression, Error, Limits, Writer, list, most_stored_bytes, read, scan, varint};
use proptest::prelude::*;

type Content = (u8, Vec<u8>, Vec<u8>);

fn write(records: &[Content], compression: Compression) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new());
    for (kind, head, body) in records {
        writer.push(*kind, head, body, compression).unwrap();
    }
    writer.finish().unwrap()
}

/// The intact records, and whether anything was amiss.
fn salvage(file: &[u8]) -> (Vec<Content>, bool) {
    let Ok(listing) = list(file, &Limits::default()) else { return (Vec::new(), true) };
    let records = listing.entries.iter().filter_map(|entry| read(file, entry.place, &Limits::default()).ok());
    let records: Vec<_> = records.map(|record| (record.kind, record.head, record.body)).collect();
    let amiss = !listing.closed || !listing.damage.is_empty() || records.len() < listing.entries.len();
    (records, amiss)
}

/// Bodies rich in the bytes of the sync marker.
fn records() -> impl Strategy<Value = Vec<Content>> {
    let byte = prop_oneof![any::<u8>(), prop::sample::select(vec![0xF5, 0x4B, 0x4C, 0xB1, 0])];
    let bytes = |most| prop::collection::vec(byte.clone(), 0..most);
    prop::collection::vec((1..=255_u8, bytes(20), bytes(300)), 0..8)
}

fn compression() -> impl Strategy<Value = Compression> {
    let all = [Compression::None, Compression::Gzip, Compression::Zstd];
    prop::sample::select(all.into_iter().filter(|method| method.is_writable()).collect::<Vec<_>>())
}

fn sample() -> Vec<Content> {
    let nested = write(&[(9, b"inner".to_vec(), b"must never surface".to_vec())], Compression::None);
    vec![
        (1, b"a".to_vec(), vec![1; 40]),
        (2, b"b".to_vec(), nested),
        (3, Vec::new(), Vec::new()),
        (1, vec![4], vec![4; 9]),
    ]
}

proptest! {
    #[test]
    fn varints_round_trip(value: u64, shift in 0..64) {
        let (value, mut bytes) = (value >> shift, Vec::new());
        varint::put(&mut bytes, value);
        varint::put_signed(&mut bytes, (value as i64).wrapping_neg());
        let mut reader = varint::Reader::new(&bytes);
        prop_assert_eq!((reader.unsigned(), reader.signed()), (Some(value), Some((value as i64).wrapping_neg())));
        prop_assert!(reader.rest().is_empty());
    }

    #[test]
    fn index_and_scan_agree_on_what_was_written(records in records(), compression in compression()) {
        let file = write(&records, compression);
        prop_assert_eq!(salvage(&file), (records, false));
        prop_assert_eq!(scan(&file, 0, &Limits::default())?, list(&file, &Limits::default())?);
    }

    #[test]
    fn a_growing_file_can_be_followed(records in records(), stride in 1..200_usize) {
        let file = write(&records, Compression::None);
        let (mut entries, mut from, mut closed) = (Vec::new(), 0, false);
        for size in (8..file.len()).step_by(stride).chain([file.len()]) {
            let listing = scan(&file[..size], from, &Limits::default())?;
            prop_assert!(listing.damage.is_empty());
            (from, closed) = (listing.end, listing.closed);
            entries.extend(listing.entries);
        }
        prop_assert!(closed);
        prop_assert_eq!(entries, list(&file, &Limits::default())?.entries);
    }
}

#[test]
fn the_bytes_are_fixed() {
    let file = write(&[(1, vec![0xAA], b"123456789".to_vec())], Compression::None);
    assert_eq!(file[..16], *b"\x89KINEO\x01\xFE\xF5\x4B\xB1\x01\x00\x09\x01\xAA");
    assert_eq!(file[20..33], *b"123456789\x26\x39\xF4\xCB");
    assert_eq!(varint::Reader::new(&[0xAC, 0x02]).unsigned(), Some(300));
    assert_eq!(varint::Reader::new(&[0xFF; 10]).unsigned(), None);
}

#[test]
fn any_changed_added_or_lost_byte_is_noticed_and_costs_one_record() {
    let (records, file) = (sample(), write(&sample(), Compression::None));
    for at in 0..file.len() {
        for replacement in [&[file[at] ^ 1][..], &[!file[at]], &[], &[0x55, file[at]]] {
            let (kept, amiss) = salvage(&[&file[..at], replacement, &file[at + 1..]].concat());
            assert!(amiss && kept.len() + 1 >= records.len(), "byte {at} as {replacement:?}");
            assert!(kept.iter().all(|record| records.contains(record)), "byte {at} as {replacement:?}");
        }
    }
}

#[test]
fn a_file_cut_anywhere_keeps_its_whole_records() {
    let file = write(&sample(), Compression::None);
    let entries = list(&file, &Limits::default()).unwrap().entries;
    for size in 0..file.len() {
        let whole = entries.iter().filter(|entry| entry.place.offset + entry.place.size <= size as u64).count();
        assert_eq!(salvage(&file[..size]), (sample()[..whole].to_vec(), true));
    }
}

#[test]
fn limits_are_named_and_other_files_refused() {
    let file = write(&[(1, Vec::new(), vec![0; 1 << 20]), (1, Vec::new(), Vec::new())], Compression::Gzip);
    let mut limits = Limits::default();
    limits.record_bytes = 1 << 16;
    let place = list(&file, &limits).unwrap().entries[0].place;
    assert!(matches!(read(&file, place, &limits), Err(Error::Limit { name: "record_bytes", declared: 1_048_576, .. })));
    limits.records = 1;
    assert!(matches!(list(&file, &limits), Err(Error::Limit { name: "records", .. })));
    assert!(matches!(scan(&file, 0, &limits), Err(Error::Limit { name: "records", .. })));
    assert!(matches!(list(&b"time,entity\n"[..], &limits), Err(Error::NotKineo)));
    assert!(matches!(list(&b"\x89KINEO\x02\xFD"[..], &limits), Err(Error::Version(2))));
}

#[test]
fn a_refused_write_loses_nothing() {
    /// Takes seven bytes, then fails, in turn.
    struct Fitful(Vec<u8>, bool);
    impl Write for Fitful {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.1 = !self.1;
            if self.1 { self.0.write(&bytes[..bytes.len().min(7)]) } else { Err(io::ErrorKind::StorageFull.into()) }
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut writer = Writer::new(Fitful(Vec::new(), false));
    for (kind, head, body) in sample() {
        writer.push(kind, &head, &body, Compression::None).unwrap();
        assert!(writer.flush().is_err());
    }
    writer.close().unwrap();
    while writer.flush().is_err() {}
    assert_eq!(writer.finish().unwrap().0, write(&sample(), Compression::None));
}

proptest! {
    #[test]
    fn a_writer_with_limits_takes_what_is_safe_and_only_what_opens(
        records in records(),
        record_bytes in 1..200_u64,
        most_records in 0..8_u64,
    ) {
        let mut limits = Limits::default();
        limits.record_bytes = record_bytes;
        limits.records = most_records;
        let mut writer = Writer::with_limits(Vec::new(), limits.clone());
        let mut taken = Vec::new();
        for (kind, head, body) in records {
            let is_safe = body.len() as u64 <= limits.safe_body_bytes() || most_stored_bytes(&body) <= record_bytes;
            match writer.push(kind, &head, &body, Compression::None) {
                Ok(()) => taken.push(body),
                Err(_) => prop_assert!(!is_safe || taken.len() as u64 == most_records),
            }
        }
        let file = writer.finish()?;
        let listing = list(&file, &limits)?;
        prop_assert!(listing.closed && listing.damage.is_empty());
        let bodies = listing.entries.iter().map(|entry| read(&file, entry.place, &limits).unwrap().body);
        prop_assert_eq!(bodies.collect::<Vec<_>>(), taken);
    }
}
