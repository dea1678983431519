//! The npm package's stand-in for `crc32fast` agrees with it.

#[path = "../small-crc32/src/lib.rs"]
#[allow(unreachable_pub, reason = "it is the root of a crate")]
mod small;

#[test]
fn every_way_to_add_bytes_gives_the_real_checksum() {
    let bytes: Vec<u8> = (0..2000_u32).map(|index| (index * index / 7) as u8).collect();
    for split in [0, 1, 15, 1000, bytes.len()] {
        let (front, back) = bytes.split_at(split);
        assert_eq!(small::hash(front), crc32fast::hash(front));

        let mut first = small::Hasher::default();
        first.update(b"forgotten");
        first.reset();
        first.update(front);
        let mut second = small::Hasher::default();
        second.update(back);

        let mut combined = first.clone();
        combined.combine(&second);
        first.update(back);
        assert_eq!([first.finalize(), combined.finalize()], [crc32fast::hash(&bytes); 2]);
    }
}
