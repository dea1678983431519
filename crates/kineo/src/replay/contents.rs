//! Everything that the clones and clips of a replay share.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kineo_wire::Entry;

use super::TimeRange;
use super::parts::Part;
use super::stored::{Fetched, Stored};
use crate::file::{Block, Body, Head, Stream};
use crate::{Compression, Damage, Limits, Result, Schema};

#[derive(Debug, Clone)]
pub(super) struct Attachment {
    /// The head of its record, if it is in the file.
    pub(super) head: Vec<u8>,
    pub(super) body: Body,
}

impl Attachment {
    pub(super) fn in_memory(bytes: Arc<[u8]>) -> Self {
        Attachment { head: Vec::new(), body: Body::Memory(bytes) }
    }
}

/// The bytes of a block or an attachment, after decompression.
pub(super) struct Payload {
    pub(super) bytes: Vec<u8>,
    /// How the bytes were stored.
    pub(super) compression: Compression,
}

#[derive(Debug, Clone)]
pub(crate) struct Contents {
    pub(crate) schema: Arc<Schema>,
    /// The schema as its own record has it, before the structure is applied.
    pub(super) flat_schema: Arc<Schema>,
    /// The most that an event is stored after its own time, in microseconds.
    pub(crate) lateness: i64,
    pub(crate) limits: Limits,
    /// Each stream's blocks, in order.
    pub(crate) streams: Vec<Vec<Block>>,
    /// Each stream's parts of blocks, except their last ones, in order.
    pub(super) parts: Vec<Vec<Part>>,
    pub(super) attachments: BTreeMap<String, Attachment>,
    /// Every record of labels, superseded or not.
    pub(super) label_records: Vec<Entry>,
    /// Optional records of kinds that this release does not know.
    pub(crate) unknown_records: Vec<Entry>,
    /// The times of the first and last frame or event.
    pub(crate) extent: Option<TimeRange>,
    /// The file, unless the replay is a snapshot of a recorder's window.
    pub(crate) stored: Option<Arc<Stored>>,
    /// Where to scan from if the file is unfinished and grows.
    pub(super) tail: Option<u64>,
    /// The damage found so far. Reading adds to it.
    damage: Arc<Mutex<BTreeSet<Damage>>>,
}

impl Contents {
    pub(super) fn new(schema: Arc<Schema>, limits: Limits) -> Self {
        let streams = Stream::all(&schema).map(|_| Vec::new()).collect();
        let parts = Stream::all(&schema).map(|_| Vec::new()).collect();
        Contents {
            flat_schema: Arc::clone(&schema),
            schema,
            lateness: 0,
            limits,
            streams,
            parts,
            attachments: BTreeMap::new(),
            label_records: Vec::new(),
            unknown_records: Vec::new(),
            extent: None,
            stored: None,
            tail: None,
            damage: Arc::default(),
        }
    }

    /// Describes the loss of the blocks between `previous` and `block`.
    pub(super) fn missing_before(&self, block: &Block, previous: Option<Head>) -> Damage {
        let track = block.head.stream.name(&self.schema);
        let from = previous.map(|previous| previous.summary.end);
        Damage::lost(track, from, block.head.summary.start, "a block is missing")
    }

    /// Reads the body of a block or an attachment, from memory or from the file.
    pub(super) fn read_body(&self, kind: u8, head: &[u8], body: &Body) -> Result<Fetched<Payload>> {
        let place = match body {
            Body::Stored(place) => *place,
            Body::Memory(bytes) => {
                return Ok(Fetched::Intact(Payload { bytes: bytes.to_vec(), compression: Compression::None }));
            }
        };
        let Some(stored) = &self.stored else { return Ok(Fetched::Lost("there is no file".into())) };
        Ok(match stored.fetch(kind, head, place, u64::MAX)? {
            Fetched::Intact(record) => Fetched::Intact(Payload { bytes: record.body, compression: record.compression }),
            Fetched::Lost(cause) => Fetched::Lost(cause),
        })
    }

    /// Adds `damage` to the replay's list, and returns it.
    pub(crate) fn report(&self, damage: Damage) -> Damage {
        self.damage().insert(damage.clone());
        damage
    }

    pub(super) fn damage(&self) -> MutexGuard<'_, BTreeSet<Damage>> {
        self.damage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn measure_extent(&mut self) {
        let start = self.streams.iter().filter_map(|blocks| Some(blocks.first()?.head.summary.start)).min();
        let end = self.streams.iter().filter_map(|blocks| Some(blocks.last()?.head.summary.end)).max();
        self.extent = start.zip(end).map(|(from, to)| TimeRange { from, to });
    }
}
