//! Everything that the clones and clips of a replay share.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kineo_wire::varint::Reader;
use kineo_wire::{Entry, Listing};

use super::stored::Stored;
use crate::file::{Block, Body, Head, Header, Span, Stream, kind};
use crate::notes::Notes;
use crate::{Compression, Damage, Error, Limits, Result, Schema};

#[derive(Debug, Clone)]
pub(super) struct Attachment {
    pub(super) head: Vec<u8>,
    pub(super) body: Body,
}

#[derive(Debug, Clone)]
pub(crate) struct Contents {
    pub(crate) schema: Arc<Schema>,
    pub(crate) limits: Limits,
    /// Each stream's blocks, in order.
    pub(crate) streams: Vec<Vec<Block>>,
    pub(super) attachments: BTreeMap<String, Attachment>,
    /// Every record of labels, superseded or not.
    pub(super) label_records: Vec<Entry>,
    /// Optional records of kinds that this release does not know.
    pub(crate) unknown_records: Vec<Entry>,
    /// The times of the first and last frame or event.
    pub(super) extent: Option<(i64, i64)>,
    pub(crate) stored: Option<Arc<Stored>>,
    /// Where to scan from if the file is unfinished and grows.
    pub(super) tail: Option<u64>,
    /// Grows as reading finds more.
    damage: Arc<Mutex<BTreeSet<Damage>>>,
}

/// The serial number in the head of a record that is not a block, and the name after it.
fn serial_and_name(entry: &Entry) -> Option<(u64, &str)> {
    let mut reader = Reader::new(&entry.head);
    Some((reader.unsigned()?, str::from_utf8(reader.rest()).ok()?))
}

impl Contents {
    pub(super) fn new(schema: Arc<Schema>, limits: Limits) -> Self {
        let streams = Stream::all(&schema).map(|_| Vec::new()).collect();
        Contents {
            schema,
            limits,
            streams,
            attachments: BTreeMap::new(),
            label_records: Vec::new(),
            unknown_records: Vec::new(),
            extent: None,
            stored: None,
            tail: None,
            damage: Arc::default(),
        }
    }

    pub(super) fn open(stored: Stored, limits: &Limits) -> Result<(Self, Span, Notes)> {
        let listing = stored.list()?;
        let Header { schema, span } = read_header(&stored, &listing, limits)?;
        let mut contents = Contents { stored: Some(Arc::new(stored)), ..Contents::new(schema, limits.clone()) };
        let mut notes = Notes::default();
        contents.extend(listing, &mut notes)?;
        Ok((contents, span, notes))
    }

    /// Takes in more of the file's records.
    pub(super) fn extend(&mut self, listing: Listing, notes: &mut Notes) -> Result<()> {
        self.tail = (!listing.closed).then_some(listing.end);
        for place in listing.damage {
            self.report(Damage::other(format!(
                "bytes {} to {} are damaged",
                place.offset,
                place.offset + place.size - 1
            )));
        }
        let mut numbered = Vec::new();
        for entry in listing.entries {
            let unknown = |what| {
                Error::Newer(format!(
                    "byte {}: {what} that this release does not know; update Kineo",
                    entry.place.offset
                ))
            };
            match entry.kind {
                kind::BLOCK => {
                    let head = Head::parse(&entry.head).filter(|head| head.stream.0 < self.streams.len());
                    let head = head.ok_or_else(|| unknown("a sort of block"))?;
                    self.streams[head.stream.0].push(Block {
                        head,
                        body: Body::Stored(entry.place),
                        after_missing: false,
                    });
                }
                kind::SCHEMA => {}
                known if kind::NUMBERED.contains(&known) => numbered.push(entry),
                other if other & kind::REQUIRED != 0 => return Err(unknown("a required record")),
                _ => self.unknown_records.push(entry),
            }
        }
        Stream::all(&self.schema).for_each(|stream| self.order(stream));
        self.check_sizes(listing.end)?;
        numbered.sort_by_cached_key(|entry| serial_and_name(entry).map_or(0, |(serial, _)| serial));
        self.read_notes(&numbered, notes)?;
        for entry in numbered {
            match entry.kind {
                kind::ATTACHMENT => self.add_attachment(&entry),
                kind::ALL_LABELS | kind::NEW_LABELS => self.label_records.push(entry),
                _ => {}
            }
        }
        self.measure_extent();
        Ok(())
    }

    fn add_attachment(&mut self, entry: &Entry) {
        if let Some((_, name)) = serial_and_name(entry) {
            let attachment = Attachment { head: entry.head.clone(), body: Body::Stored(entry.place) };
            self.attachments.insert(name.into(), attachment);
        }
    }

    /// Sorts a stream's blocks, and finds those that are missing or cannot belong.
    fn order(&mut self, stream: Stream) {
        let mut blocks = std::mem::take(&mut self.streams[stream.0]);
        blocks.sort_by_cached_key(|block| block.head.sequence);
        let mut last: Option<Head> = None;
        blocks.retain_mut(|block| {
            let Head { sequence, summary, .. } = block.head;
            // Events may share a time, and frames may not.
            let earliest = last.map_or(i64::MIN, |last| last.summary.end + i64::from(stream != Stream::EVENTS));
            if summary.start < earliest || last.is_some_and(|last| last.sequence == sequence) {
                self.report(Damage::other(format!(
                    "block {sequence} of {} overlaps another",
                    stream.describe(&self.schema)
                )));
                return false;
            }
            block.after_missing = sequence != last.map_or(0, |last| last.sequence + 1);
            if block.after_missing {
                self.report(self.missing_before(block, last));
            }
            last = Some(block.head);
            true
        });
        blocks.shrink_to_fit();
        self.streams[stream.0] = blocks;
    }

    pub(super) fn missing_before(&self, block: &Block, last: Option<Head>) -> Damage {
        let (track, from) = (block.head.stream.name(&self.schema), last.map(|last| last.summary.end));
        Damage::lost(track, from, block.head.summary.start, "a block is missing")
    }

    /// A record's body and how it was stored, or why it is lost.
    pub(super) fn read(&self, kind: u8, head: &[u8], body: &Body) -> Result<Result<(Vec<u8>, Compression), String>> {
        Ok(match (body, &self.stored) {
            (Body::Memory(bytes), _) => Ok((bytes.to_vec(), Compression::None)),
            (Body::Stored(place), Some(stored)) => {
                stored.fetch(kind, head, *place, u64::MAX)?.map(|record| (record.body, record.compression))
            }
            (Body::Stored(_), None) => Err("there is no file".into()),
        })
    }

    /// Notes damage, and gives it back.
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
        self.extent = start.zip(end);
    }
}

fn read_header(stored: &Stored, listing: &Listing, limits: &Limits) -> Result<Header> {
    let mut cause = "it is missing, so the file is cut short or badly damaged".to_string();
    for entry in listing.entries.iter().filter(|entry| entry.kind == kind::SCHEMA).take(2) {
        match stored.fetch_entry(entry)? {
            Ok(record) => match Header::parse(&record.body, limits)? {
                Some(header) => return Ok(header),
                None => cause = format!("byte {}: it is malformed, or from a later release", entry.place.offset),
            },
            Err(damage) => cause = damage,
        }
    }
    Err(Error::Unreadable(format!("the schema cannot be read: {cause}")))
}
