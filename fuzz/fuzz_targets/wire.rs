//! Records come back, damage never turns one into another, and any bytes are safe to list and read.
#![no_main]

use std::num::NonZero;

use kineo_wire::{Compression, Limits, Writer, list, read};

type Content = (NonZero<u8>, [u8; 2], Vec<u8>);

fn salvage(file: &[u8]) -> Vec<Content> {
    let limits = Limits::default();
    let entries = list(file, &limits).map(|listing| listing.entries).unwrap_or_default();
    let records = entries.iter().filter_map(|entry| read(file, entry.place, &limits).ok());
    records.filter_map(|record| Some((NonZero::new(record.kind)?, record.head.try_into().ok()?, record.body))).collect()
}

libfuzzer_sys::fuzz_target!(|input: (bool, u16, NonZero<u8>, Vec<Content>, &[u8])| {
    let (gzip, at, flip, records, junk) = input;
    let mut writer = Writer::new(Vec::new());
    for (kind, head, body) in &records {
        writer.push(kind.get(), head, body, if gzip { Compression::Gzip } else { Compression::None }).unwrap();
    }
    let mut file = writer.finish().unwrap();
    assert_eq!(salvage(&file), records);

    let at = usize::from(at) % file.len();
    file[at] ^= flip.get();
    let kept = salvage(&file);
    assert!(kept.len() + 1 >= records.len() && kept.iter().all(|record| records.contains(record)));
    salvage(&[&file[..at], junk].concat());
});
