//! Stores an event as a frame of one row.
//!
//! The row has five fields: the name of the event's kind, the number of entities, the first entity, the second entity,
//! and a blob for the rest. That blob holds any further entities, and then the event's own fields.

use std::sync::LazyLock;

use kineo_delta::{Frame, Layout, Mark, Shape};
use kineo_wire::varint::{self, Reader};

use crate::schema::{Fields, join, split};
use crate::time::LATEST;

/// The id of the one row, unless the event is [delayed](delay).
const ROW_ID: u64 = 0;

const KIND_BLOB: usize = 0;
const REST_BLOB: usize = 1;

const FIRST_ENTITY_FIELD: usize = 2;
/// Marks an event whose first entity is left out, as in a table with only its `other` column filled.
const NO_FIRST_ENTITY: Mark = Mark::Unknown(FIRST_ENTITY_FIELD);

pub(crate) fn shape() -> &'static Shape {
    static SHAPE: LazyLock<Shape> = LazyLock::new(|| {
        Shape::sparse(&[Layout::Blob, Layout::Discrete, Layout::Wide, Layout::Wide, Layout::Blob])
            .expect("none of these layouts has a parameter to get wrong")
    });
    &SHAPE
}

/// Moves a packed event to the time `earliest`, if it is earlier. The id of its row then says by how much.
pub(crate) fn delay(event: &mut Frame, earliest: i64) {
    if let [lateness] = &mut event.ids[..]
        && event.time < earliest
    {
        *lateness = earliest.abs_diff(event.time);
        event.time = earliest;
    }
}

/// Moves a packed event back to its own time, by no more than `most` microseconds.
pub(crate) fn undelay(event: &mut Frame, most: u64) {
    if let [lateness] = &mut event.ids[..] {
        let own_time = event.time.saturating_sub_unsigned(most.min(*lateness));
        event.time = own_time.max(-LATEST);
        *lateness = ROW_ID;
    }
}

/// An unpacked event.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct UnpackedEvent {
    pub(crate) kind: String,
    /// Whether the first entity is left out, so that `entities` starts with the second.
    pub(crate) first_is_absent: bool,
    pub(crate) entities: Vec<u64>,
    /// The event's time, and one row of its fields if the schema declares its kind.
    pub(crate) fields: Frame,
}

impl UnpackedEvent {
    /// Replaces the contents of `frame` with this event. `rest` is scratch space.
    pub(crate) fn pack(&self, frame: &mut Frame, rest: &mut Vec<u8>) {
        // A first entity that is left out is still counted, and is stored as 0.
        let count = self.entities.len() + usize::from(self.first_is_absent);
        let mut ids = self.entities.iter().copied();
        let first = if self.first_is_absent { None } else { ids.next() };
        let second = ids.next();
        let [first_low, first_high] = split(first.unwrap_or(0) as i64);
        let [second_low, second_high] = split(second.unwrap_or(0) as i64);
        let marks = 0;

        frame.clear();
        frame.time = self.fields.time;
        frame.ids.push(ROW_ID);
        frame.cells.extend([count as i32, first_low, first_high, second_low, second_high, marks]);
        if self.first_is_absent {
            shape().mark(&mut frame.cells, NO_FIRST_ENTITY);
        }

        rest.clear();
        for id in ids {
            varint::put(rest, id);
        }
        put_fields(rest, &self.fields);
        frame.blobs.push(self.kind.as_bytes());
        frame.blobs.push(rest);
    }

    /// Returns `None` if the frame is not an event. `declared_fields` looks up the fields of a kind by its name.
    pub(crate) fn unpack<'a>(frame: &Frame, declared_fields: impl FnOnce(&str) -> Option<&'a Fields>) -> Option<Self> {
        let &[count, first_low, first_high, second_low, second_high, _marks] = &frame.cells[..] else { return None };
        let kind = str::from_utf8(frame.blobs.get(KIND_BLOB)).ok()?;
        let mut rest = Reader::new(frame.blobs.get(REST_BLOB));
        let first_is_absent = shape().has(&frame.cells, NO_FIRST_ENTITY);

        let mut entities = Vec::new();
        if count >= 1 && !first_is_absent {
            entities.push(join([first_low, first_high]) as u64);
        }
        if count >= 2 {
            entities.push(join([second_low, second_high]) as u64);
        }
        for _ in 2..count {
            entities.push(rest.unsigned()?);
        }

        let mut fields = match declared_fields(kind) {
            Some(declared) => read_fields(&mut rest, &declared.shape)?,
            None => Frame::default(),
        };
        fields.time = frame.time;

        if !rest.rest().is_empty() {
            return None;
        }
        Some(UnpackedEvent { kind: kind.into(), first_is_absent, entities, fields })
    }
}

/// Writes the row of an event's own fields: its cells, and then its blobs.
#[inline]
fn put_fields(out: &mut Vec<u8>, fields: &Frame) {
    for &cell in &fields.cells {
        varint::put_signed(out, cell.into());
    }
    for blob in 0..fields.blobs.count() {
        varint::put_run(out, fields.blobs.get(blob));
    }
}

fn read_fields(reader: &mut Reader<'_>, shape: &Shape) -> Option<Frame> {
    let mut fields = Frame::default();
    fields.ids.push(ROW_ID);
    for _ in 0..shape.width() {
        let cell = reader.signed()?.try_into().ok()?;
        fields.cells.push(cell);
    }
    for _ in 0..shape.blobs() {
        fields.blobs.push(reader.run()?);
    }
    Some(fields)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Config;

    fn event(entities: &[u64]) -> UnpackedEvent {
        let fields = Frame { time: 42, ..Frame::default() };
        UnpackedEvent { kind: "hit".into(), first_is_absent: false, entities: entities.to_vec(), fields }
    }

    /// Packs an event, and checks that it unpacks unchanged.
    fn pack(event: &UnpackedEvent, declared: Option<&Fields>) -> Frame {
        let mut frame = Frame::default();
        event.pack(&mut frame, &mut Vec::new());
        assert_eq!(UnpackedEvent::unpack(&frame, |_| declared).as_ref(), Some(event));
        frame
    }

    #[test]
    fn an_event_is_one_row_with_its_kind_in_the_first_blob() {
        let frame = pack(&event(&[]), None);
        assert_eq!(frame.time, 42);
        assert_eq!(frame.ids, [0]);
        assert_eq!(frame.cells, [0; 6]);
        assert_eq!(frame.blobs.get(0), b"hit");
        assert_eq!(frame.blobs.get(1), b"");
    }

    #[test]
    fn two_entities_go_in_cells_and_the_others_in_the_second_blob() {
        assert_eq!(pack(&event(&[7]), None).cells, [1, 7, 0, 0, 0, 0]);

        let frame = pack(&event(&[u64::MAX, (1 << 32) + 5, 300, 9]), None);
        assert_eq!(frame.cells, [4, -1, 0, 5, 1, 0]);
        assert_eq!(frame.blobs.get(1), [0xAC, 0x02, 9]);
    }

    #[test]
    fn a_first_entity_that_is_left_out_is_counted_and_marked_unknown() {
        let frame = pack(&UnpackedEvent { first_is_absent: true, ..event(&[7, 8]) }, None);
        assert_eq!(frame.cells, [3, 0, 0, 7, 0, 1 << 4]);
        assert_eq!(frame.blobs.get(1), [8]);
    }

    #[test]
    fn declared_fields_follow_the_entities_as_cells_and_then_blobs() {
        let toml = "[events.hit.fields]\nweapon = { kind = \"text\" }\ndamage = { kind = \"int\" }";
        let config: Config = toml.parse().unwrap();
        let mut event = event(&[1, 2, 3]);
        event.fields.ids.push(0);
        event.fields.cells.extend([-2, 0, 0]);
        event.fields.blobs.push(b"axe");

        let frame = pack(&event, Some(&config.schema().events[0].fields));
        assert_eq!(frame.blobs.get(1), [3, 3, 0, 0, 3, b'a', b'x', b'e']);
    }

    #[test]
    fn the_second_blob_must_hold_exactly_what_is_expected() {
        let mut frame = pack(&event(&[1, 2, 3]), None);
        for wrong_count in [2, 4, i32::MAX] {
            frame.cells[0] = wrong_count;
            assert_eq!(UnpackedEvent::unpack(&frame, |_| None), None, "{wrong_count} entities");
        }
    }
}
