//! A replay's entry, as JSON.

use std::collections::BTreeMap;

use kineo::Replay;
use serde_json::{Value, json};

use crate::{keys, time};

const VERSION: u64 = 1;

/// Why a value is no entry that this release can use.
#[derive(Debug)]
pub enum Unusable {
    /// It needs a later release.
    Newer,
    /// It is damaged or forged, for this reason.
    Malformed(String),
}

/// Describes a replay, as the entry of a body that has no key yet.
pub fn describe(id: &str, replay: &Replay, bytes: &[u8]) -> Value {
    let metadata = replay.metadata();
    let stored = time::now();
    let date = metadata.get("date").and_then(time::parse).map_or(stored, |(first, _)| first);
    let mut entry = json!({
        "v": VERSION,
        "id": id,
        "body": "",
        "crc": crc32fast::hash(bytes),
        "size": bytes.len(),
        "stored": time::millis(stored),
        "date": time::millis(date),
        "seconds": replay.duration().as_secs_f64(),
        "participants": participants(replay),
        "tags": metadata.tags(),
        "pinned": false,
    });
    for key in ["game", "map"] {
        if let Some(value) = metadata.get(key) {
            entry[key] = value.into();
        }
    }
    if let Some(score) = metadata.score() {
        entry["score"] = score.into();
    }
    entry
}

fn participants(replay: &Replay) -> Vec<Value> {
    let mut names: BTreeMap<&str, &str> = BTreeMap::new();
    for account in replay.metadata().participants() {
        names.insert(account, "");
    }
    let earlier = replay.earlier_labels().map(|(_, label, _)| label);
    for label in earlier.chain(replay.labels().map(|(_, label)| label)) {
        if let Some(account) = &label.account {
            names.insert(account, &label.name);
        }
    }
    names.remove("");

    let participant = |(account, name): (&str, &str)| match name {
        "" => json!({ "account": account }),
        name => json!({ "account": account, "name": name }),
    };
    names.into_iter().map(participant).collect()
}

/// Reads the value of an entry's key, as far as every reader must check it. A tombstone gives `None`.
pub fn parse(key: &str, bytes: &[u8]) -> Result<Option<Value>, Unusable> {
    let entry: Value = serde_json::from_slice(bytes).map_err(|error| Unusable::Malformed(error.to_string()))?;
    if entry["removed"] == true {
        return Ok(None);
    }
    if entry["v"].as_u64() > Some(VERSION) {
        return Err(Unusable::Newer);
    }

    let (Some(id), Some(body)) = (entry["id"].as_str(), entry["body"].as_str()) else {
        return Err(Unusable::Malformed("it lacks an id or a body".into()));
    };
    // Otherwise a forged entry could have any other key read or deleted.
    if keys::entry(id) != key || keys::parse_body(body).is_none_or(|(_, owner)| owner != key) {
        return Err(Unusable::Malformed("its id or its body belongs to another key".into()));
    }
    Ok(Some(entry))
}
