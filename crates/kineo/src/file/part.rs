//! A block that is written in parts, while it is still open.
//!
//! A codec pays to start each block, so long blocks are smaller. But a crash loses whatever has not been written. Each
//! part therefore brings the file up to date with the open block's payload: it drops a few bytes from the end of what
//! the parts before it gave, and appends the rest. Only the last part has a block's full head.

use kineo_delta::Summary;
use kineo_wire::varint::{self, Reader};

use super::Stream;
use crate::Time;

/// The most parts that come before a block's last.
const MOST_PARTS: u64 = 1 << 12;

/// A part adds three amounts to its block: frames, rows and time. Its first varint has a bit for each, which says
/// whether the amount differs from that of the part before. The bits above those count the bytes to drop.
const AMOUNTS: usize = 3;

/// The head of a part that is not its block's last.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PartHead {
    pub(crate) stream: Stream,
    /// That of the block.
    pub(crate) sequence: u64,
    /// Counts from 0 in each block.
    pub(crate) number: u64,
}

impl PartHead {
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        for count in [self.stream.0 as u64, self.sequence, self.number] {
            varint::put(out, count);
        }
    }

    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader::new(bytes);
        let stream = Stream(reader.unsigned()?.try_into().ok()?);
        let sequence = reader.unsigned().filter(|&sequence| sequence < u64::MAX / MOST_PARTS)?;
        let number = reader.unsigned().filter(|&number| number < MOST_PARTS)?;
        Some(PartHead { stream, sequence, number })
    }

    /// Returns a number that sorts a stream's parts.
    pub(crate) fn order(&self) -> u64 {
        self.sequence * MOST_PARTS + self.number
    }
}

/// A block as far as its parts have given it. The writer and the reader each keep one.
#[derive(Debug, Default)]
pub(crate) struct Parts {
    pub(crate) payload: Vec<u8>,
    pub(crate) summary: Summary,
    pub(crate) parts: u64,
    /// The frames, rows and time that the latest part added. The next states its own as differences from these.
    growth: [i64; AMOUNTS],
}

impl Parts {
    /// Adds a part that is not the last. Returns `None`, with nothing changed, if it is malformed.
    pub(crate) fn add(&mut self, body: &[u8]) -> Option<()> {
        let mut reader = Reader::new(body);
        let opening = reader.unsigned()?;
        let mut summary = self.summary;
        if self.parts == 0 {
            summary.start = Time(reader.signed()?).checked_micros()?;
            summary.end = summary.start;
        }

        let mut growth = self.growth;
        for (bit, amount) in growth.iter_mut().enumerate() {
            if opening >> bit & 1 == 1 {
                *amount = amount.checked_add(reader.signed()?).filter(|&amount| amount >= 0)?;
            }
        }
        let [frames, rows, time] = growth;
        summary.frames = summary.frames.checked_add(frames as u64).filter(|_| frames > 0)?;
        summary.rows = summary.rows.checked_add(rows as u64)?;
        summary.end = Time(summary.end.checked_add(time)?).checked_micros()?;

        self.splice(opening >> AMOUNTS, reader.rest())?;
        self.summary = summary;
        self.growth = growth;
        self.parts += 1;
        Some(())
    }

    /// Adds the last part. Returns `None`, with nothing changed, if it is malformed or does not come next.
    pub(crate) fn finish(&mut self, body: &[u8]) -> Option<()> {
        let mut reader = Reader::new(body);
        reader.unsigned().filter(|&earlier_parts| earlier_parts == self.parts)?;
        self.splice(reader.unsigned()?, reader.rest())
    }

    fn splice(&mut self, dropped: u64, added: &[u8]) -> Option<()> {
        self.payload.truncate(self.payload.len().checked_sub(dropped.try_into().ok()?)?);
        self.payload.extend_from_slice(added);
        Some(())
    }
}

// Writing.
impl Parts {
    /// Starts another block, and keeps the memory.
    pub(super) fn clear(&mut self) {
        let mut payload = std::mem::take(&mut self.payload);
        payload.clear();
        *self = Parts { payload, ..Parts::default() };
    }

    pub(super) fn has_room(&self) -> bool {
        self.parts < MOST_PARTS
    }

    /// Appends to `body` the part that would bring the block up to this `summary` and `payload`.
    pub(super) fn write_next(&self, summary: Summary, payload: &[u8], body: &mut Vec<u8>) {
        let is_first = self.parts == 0;
        let frames = (summary.frames - self.summary.frames) as i64;
        let rows = (summary.rows - self.summary.rows) as i64;
        let time = summary.end - if is_first { summary.start } else { self.summary.end };
        let changes = [frames - self.growth[0], rows - self.growth[1], time - self.growth[2]];
        let changed = changes.iter().rev().fold(0, |bits, &change| bits << 1 | u64::from(change != 0));
        let (dropped, added) = self.difference(payload);

        varint::put(body, dropped << AMOUNTS | changed);
        if is_first {
            varint::put_signed(body, summary.start);
        }
        for change in changes.into_iter().filter(|&change| change != 0) {
            varint::put_signed(body, change);
        }
        body.extend_from_slice(added);
    }

    /// Appends to `body` the last part of a block that ends with this `payload`.
    pub(super) fn write_last(&self, payload: &[u8], body: &mut Vec<u8>) {
        let (dropped, added) = self.difference(payload);
        varint::put(body, self.parts);
        varint::put(body, dropped);
        body.extend_from_slice(added);
    }

    /// Returns how many bytes to drop, and which to add, to arrive at this `payload`.
    fn difference<'a>(&self, payload: &'a [u8]) -> (u64, &'a [u8]) {
        let kept = self.payload.iter().zip(payload).take_while(|(old, new)| old == new).count();
        ((self.payload.len() - kept) as u64, &payload[kept..])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn growths() -> impl Strategy<Value = Vec<(u64, u64, i64, usize, Vec<u8>)>> {
        let bytes = prop::collection::vec(any::<u8>(), 0..20);
        prop::collection::vec((1..500_u64, 0..1_u64 << 40, 0..1_i64 << 40, 0..5_usize, bytes), 1..8)
    }

    proptest! {
        #[test]
        fn each_part_brings_a_reader_up_to_date(start in -(1_i64 << 50)..1 << 50, growths in growths()) {
            let mut block = Parts::default();
            let mut summary = Summary { start, end: start, frames: 0, rows: 0 };
            let mut payload = Vec::new();
            for (frames, rows, time, dropped, bytes) in growths {
                summary = Summary { start, end: summary.end + time, frames: summary.frames + frames, rows: summary.rows + rows };
                payload.truncate(payload.len().saturating_sub(dropped));
                payload.extend(bytes);

                let mut body = Vec::new();
                block.write_next(summary, &payload, &mut body);
                prop_assert_eq!(block.add(&body), Some(()));
                prop_assert_eq!((block.summary, &block.payload), (summary, &payload));
            }

            let mut body = Vec::new();
            block.write_last(b"another payload", &mut body);
            prop_assert_eq!(Parts::default().finish(&body), None);
            prop_assert_eq!(block.finish(&body), Some(()));
            prop_assert_eq!(block.payload, b"another payload");
        }

        #[test]
        fn a_part_that_is_refused_changes_nothing(bodies: Vec<Vec<u8>>) {
            let mut block = Parts::default();
            for body in bodies {
                let before = format!("{block:?}");
                if block.add(&body).is_none() {
                    prop_assert_eq!(format!("{block:?}"), before);
                }
            }
        }
    }
}
