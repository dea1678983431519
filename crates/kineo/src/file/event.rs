//! An event as a frame of one row: its kind, how many entities it involves, the first two, and a blob of the rest.

use std::sync::LazyLock;

use kineo_delta::{Frame, Layout, Mark, Shape};
use kineo_wire::varint::{self, Reader};

use crate::schema::{Fields, join, split};

/// The first entity is left out, as in a table with only its `other` column filled.
const NO_FIRST: Mark = Mark::Unknown(2);

pub(crate) fn shape() -> &'static Shape {
    static SHAPE: LazyLock<Shape> = LazyLock::new(|| {
        Shape::sparse(&[Layout::Blob, Layout::Discrete, Layout::Wide, Layout::Wide, Layout::Blob])
            .expect("none of these layouts has a parameter to get wrong")
    });
    &SHAPE
}

/// An event, taken apart.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Parts {
    pub(crate) kind: String,
    pub(crate) no_first: bool,
    pub(crate) entities: Vec<u64>,
    /// The event's time, and one row of its kind's fields if that is declared.
    pub(crate) fields: Frame,
}

impl Parts {
    /// `rest` is scratch space.
    pub(crate) fn pack(&self, frame: &mut Frame, rest: &mut Vec<u8>) {
        let mut slots = self.no_first.then_some(0).into_iter().chain(self.entities.iter().copied());
        let [first, second] = [(); 2].map(|()| split(slots.next().unwrap_or(0) as i64));
        frame.clear();
        frame.time = self.fields.time;
        frame.ids.push(0);
        frame.cells.extend([
            (self.entities.len() + usize::from(self.no_first)) as i32,
            first[0],
            first[1],
            second[0],
            second[1],
            0,
        ]);
        if self.no_first {
            shape().mark(&mut frame.cells, NO_FIRST);
        }

        rest.clear();
        slots.for_each(|id| varint::put(rest, id));
        self.fields.cells.iter().for_each(|&cell| varint::put_signed(rest, cell.into()));
        (0..self.fields.blobs.count()).for_each(|blob| varint::put_run(rest, self.fields.blobs.get(blob)));
        frame.blobs.push(self.kind.as_bytes());
        frame.blobs.push(rest);
    }

    /// `None` if the frame is not an event. `declared` gives the fields of a kind.
    pub(crate) fn unpack<'a>(frame: &Frame, declared: impl FnOnce(&str) -> Option<&'a Fields>) -> Option<Self> {
        let &[count, a, b, c, d, _] = &frame.cells[..] else { return None };
        let (kind, mut rest) = (str::from_utf8(frame.blobs.get(0)).ok()?, Reader::new(frame.blobs.get(1)));
        let no_first = shape().has(&frame.cells, NO_FIRST);
        let entities = (i32::from(no_first)..count).map(|slot| match slot {
            0 => Some(join([a, b]) as u64),
            1 => Some(join([c, d]) as u64),
            _ => rest.unsigned(),
        });
        let entities = entities.collect::<Option<_>>()?;

        let mut fields = Frame { time: frame.time, ..Frame::default() };
        if let Some(Fields { shape, .. }) = declared(kind) {
            fields.ids.push(0);
            fields.cells = (0..shape.width()).map(|_| rest.signed()?.try_into().ok()).collect::<Option<_>>()?;
            for _ in 0..shape.blobs() {
                fields.blobs.push(rest.run()?);
            }
        }
        rest.rest().is_empty().then(|| Parts { kind: kind.into(), no_first, entities, fields })
    }
}
