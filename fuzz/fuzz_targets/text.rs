//! Bytes come back within the limits, and any text is safe to read.
#![no_main]

use kineo_text::{Encoding, Options, join, split};

libfuzzer_sys::fuzz_target!(|input: (bool, u8, &str, &str, &[u8])| {
    let (base64, limit, key, junk, bytes) = input;
    let (encoding, limit) = (if base64 { Encoding::Base64 } else { Encoding::Base91 }, 64 + usize::from(limit));
    let entries = split(key, bytes, &Options::default().with_encoding(encoding).with_limit(limit)).unwrap();
    let (primary, chunks) = entries.split_last().unwrap();
    assert!(entries.iter().all(|entry| entry.value.len() <= limit && !entry.value.contains(['"', '\\'])));
    assert!(chunks.iter().all(|chunk| chunk.key.len() <= 50));
    let get = |key: &str| chunks.iter().find(|chunk| chunk.key == key).map(|chunk| &chunk.value);
    assert_eq!(join(key, &primary.value, get).as_deref(), Ok(bytes));

    _ = join(key, junk, |_| Some(key));
    if let Ok(decoded) = encoding.decode(junk) {
        assert_eq!(encoding.decode(&encoding.encode(&decoded)), Ok(decoded));
    }
});
