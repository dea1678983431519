//! Stores any serde value exactly, as JSON. What JSON cannot say becomes an object with one special key.

mod read;
#[cfg(test)]
mod tests;
mod write;

use serde::de::IgnoredAny;

pub(super) use read::JsonReader;
pub(super) use write::JsonWriter;

use super::Mismatch;

/// Holds "NaN", "Infinity" or "-Infinity".
const FLOAT_KEY: &str = "$float";
/// Holds the content of a `Some` that would otherwise read as `None`.
const SOME_KEY: &str = "$some";
/// Holds the pairs of a map whose keys are not all plain text.
const MAP_KEY: &str = "$map";

/// A value may nest this deeply. Reading and writing recurse, so there must be a limit.
const MOST_DEPTH: u32 = 64;

/// Checks JSON that the game has written itself.
pub(super) fn check(json: &str) -> Result<(), Mismatch> {
    match serde_json::from_str(json) {
        Ok(IgnoredAny) => Ok(()),
        Err(error) => Err(Mismatch::new(format_args!("its kind is `any`, which takes JSON: {error}"))),
    }
}

fn too_deep() -> Mismatch {
    Mismatch::new(format_args!("it is nested more than {MOST_DEPTH} deep"))
}
