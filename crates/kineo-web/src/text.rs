//! Text chunking.

use std::collections::HashMap;

use kineo::Value;
use kineo_text::{Encoding, Options};
use wasm_bindgen::prelude::*;

use crate::tape::{self, Tape};
use crate::{Result, choose};

#[wasm_bindgen]
pub fn split(key: &str, bytes: &[u8], encoding: &str, limit: Option<usize>) -> Result<Tape> {
    let encodings = [("base91", Encoding::Base91), ("base64", Encoding::Base64)];
    let (_, encoding) = choose("encoding", encoding, &encodings, |(name, _)| name)?;
    let options = limit.into_iter().fold(Options::default().with_encoding(encoding), Options::with_limit);
    let mut tape = Tape::default();
    tape.rows(kineo_text::split(key, bytes, &options)?, |tape, entry| _ = tape.text(&*entry.key).text(&*entry.value));
    Ok(tape)
}

#[wasm_bindgen]
pub fn chunk_keys(key: &str, primary: &str) -> Result<Tape> {
    let keys = kineo_text::chunk_keys(key, primary)?;
    Ok(Tape::of(|tape| keys.iter().for_each(|key| _ = tape.text(&**key))))
}

/// The tape has the key and the value of each chunk that was found.
#[wasm_bindgen]
pub fn join(key: &str, primary: &str, numbers: &[f64], bytes: &[u8]) -> Result<Vec<u8>> {
    let values = tape::read(numbers, bytes)?;
    let texts = values
        .chunks(2)
        .filter_map(|pair| if let [Value::Text(key), Value::Text(value)] = *pair { Some((key, value)) } else { None });
    let chunks: HashMap<_, _> = texts.collect();
    Ok(kineo_text::join(key, primary, |key| chunks.get(key).copied())?)
}
