//! One changed row: a mask of the columns that changed, then their differences.

use kineo_wire::varint::{self, Reader};

use crate::error::Fault;
use crate::shape::{around, shorter_arc};
use crate::{Layout, Shape};

/// Columns under one mask: seven bytes of varint, which an `f64` holds exactly.
const GROUP: usize = 49;

#[derive(Clone, Copy)]
enum Source {
    Cell(usize),
    Wrapping { cell: usize, turn: i32 },
    Blob(usize),
}

struct Column {
    source: Source,
    /// Whose bytes these are; past the last field for marks.
    field: usize,
}

/// A row's cells and blobs, those that change most often first, so that most masks take one byte.
pub(super) struct Columns(Vec<Column>);

impl Columns {
    pub(super) fn new(shape: &Shape) -> Self {
        let (mut moving, mut discrete, mut blobs, mut charts) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (field, (layout, cell)) in shape.fields().enumerate() {
            let column = |source| Column { source, field };
            let cells = shape.cells(field).map(|cell| column(Source::Cell(cell)));
            match layout {
                Layout::Smooth { .. } => moving.extend(cells),
                Layout::Wrapping { turn } => moving.push(column(Source::Wrapping { cell, turn: turn as i32 })),
                Layout::Rotation => {
                    moving.extend(cells.skip(1));
                    charts.push(column(Source::Cell(cell)));
                }
                Layout::Discrete | Layout::Wide => discrete.push(column(Source::Cell(cell))),
                Layout::Blob => blobs.push(column(Source::Blob(blobs.len()))),
            }
        }
        let rare = shape.rare_cells().map(|cell| Column { source: Source::Cell(cell), field: usize::MAX });
        Columns([moving, discrete, blobs, charts].into_iter().flatten().chain(rare).collect())
    }

    /// Writes the differences from `cells` and `blobs`, and brings those up to date.
    #[inline]
    pub(super) fn encode<'a>(
        &self,
        cells: &mut [i32],
        blobs: &mut [Vec<u8>],
        row: &[i32],
        blob: impl Fn(usize) -> &'a [u8],
        out: &mut Vec<u8>,
    ) {
        for group in self.0.chunks(GROUP) {
            let changed = |column: &Column| match column.source {
                Source::Cell(cell) | Source::Wrapping { cell, .. } => cells[cell] != row[cell],
                Source::Blob(at) => blobs[at] != blob(at),
            };
            let mask = group.iter().rev().fold(0, |mask, column| mask << 1 | u64::from(changed(column)));
            varint::put(out, mask);
            for position in set_bits(mask) {
                match group[position].source {
                    Source::Cell(cell) => varint::put_signed(out, row[cell].wrapping_sub(cells[cell]).into()),
                    Source::Wrapping { cell, turn } => {
                        varint::put_signed(out, shorter_arc(cells[cell], row[cell], turn).into());
                    }
                    Source::Blob(at) => {
                        varint::put_run(out, blob(at));
                        blob(at).clone_into(&mut blobs[at]);
                    }
                }
            }
        }
        cells.copy_from_slice(row);
    }

    #[inline]
    pub(super) fn decode(
        &self,
        cells: &mut [i32],
        blobs: &mut [Vec<u8>],
        reader: &mut Reader,
        mut ledger: Option<&mut [f64]>,
    ) -> Result<(), Fault> {
        for group in self.0.chunks(GROUP) {
            for position in set_bits(reader.unsigned().ok_or(Fault::CUT_SHORT)?) {
                let column =
                    group.get(position).ok_or(Fault::Malformed("a mask names a column that does not exist"))?;
                let before = reader.rest().len();
                let mut change = || reader.signed().map(|change| change as i32).ok_or(Fault::CUT_SHORT);
                match column.source {
                    Source::Cell(cell) => cells[cell] = cells[cell].wrapping_add(change()?),
                    Source::Wrapping { cell, turn } => cells[cell] = around(cells[cell], change()?, turn),
                    Source::Blob(at) => reader.run().ok_or(Fault::CUT_SHORT)?.clone_into(&mut blobs[at]),
                }
                if let Some(account) = ledger.as_mut().and_then(|ledger| ledger.get_mut(column.field)) {
                    *account += (before - reader.rest().len()) as f64;
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}
