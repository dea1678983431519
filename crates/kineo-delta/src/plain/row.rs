//! One changed row: a mask of the columns that changed, then their differences.

use kineo_wire::varint::{self, Reader};

use crate::error::Fault;
use crate::shape::{around, shorter_arc};
use crate::{Layout, Shape};

/// Columns under one mask: seven bytes of varint, which an `f64` holds exactly.
pub(super) const GROUP: usize = 49;
pub(super) const LONGEST_MASK: usize = 7;
pub(super) const LONGEST_CELL: usize = 5;
const LONGEST_GROUP: usize = LONGEST_MASK + LONGEST_CELL * GROUP;

struct Column {
    cell: usize,
    /// Cells in a turn, or 0 if it does not wrap.
    turn: i32,
    /// The longest change that is not shorter the other way round.
    reach: u32,
    /// Whose bytes these are; past the last field for rare cells.
    field: usize,
}

/// A row's cells, those that change most often first, so that most masks take one byte. One more bit after the last
/// says that a blob changed.
pub(super) struct Columns {
    columns: Vec<Column>,
    blob_fields: Vec<usize>,
    /// Where a group is written before its mask is known.
    scratch: Box<[u8; 256]>,
}

impl Columns {
    pub(super) fn new(shape: &Shape) -> Self {
        let column = |field, cell| Column { cell, turn: 0, reach: u32::MAX, field };
        let (mut moving, mut discrete, mut charts, mut blob_fields) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (field, (layout, first)) in shape.fields().enumerate() {
            let cells = shape.cells(field).map(|cell| column(field, cell));
            match layout {
                Layout::Smooth { .. } => moving.extend(cells),
                Layout::Wrapping { turn } => {
                    moving.push(Column { cell: first, turn: turn as i32, reach: turn / 2, field })
                }
                Layout::Rotation => {
                    moving.extend(cells.skip(1));
                    charts.push(column(field, first));
                }
                Layout::Discrete | Layout::Wide => discrete.push(column(field, first)),
                Layout::Blob => blob_fields.push(field),
            }
        }
        let rare = shape.rare_cells().map(|cell| column(usize::MAX, cell));
        let columns = [moving, discrete, charts].into_iter().flatten().chain(rare).collect();
        Columns { columns, blob_fields, scratch: Box::new([0; 256]) }
    }

    /// Writes the differences from `cells` and `blobs`, and brings those up to date. If there are none, writes nothing
    /// and gives `false`.
    #[inline(always)]
    pub(super) fn encode<'a>(
        &mut self,
        cells: &mut [i32],
        blobs: &mut [Vec<u8>],
        row: &[i32],
        blob: impl Fn(usize) -> &'a [u8],
        out: &mut Vec<u8>,
    ) -> bool {
        const { assert!(LONGEST_GROUP <= 256, "a byte indexes the scratch space") };
        let blobs_changed = blobs.iter().enumerate().any(|(at, old)| old != blob(at));
        let (start, row, mut any, mut rest) = (out.len(), &row[..cells.len()], 0, &self.columns[..]);
        loop {
            let group = rest.split_off(..rest.len().min(GROUP)).unwrap_or_default();
            let (mut mask, mut bit, mut end) = (0_u64, 1, 1_u8);
            for column in group {
                let (old, new) = (std::mem::replace(&mut cells[column.cell], row[column.cell]), row[column.cell]);
                let mut change = new.wrapping_sub(old);
                if change.unsigned_abs() > column.reach {
                    change = shorter_arc(old, new, column.turn);
                }
                // Whether a cell changed is a coin toss to the processor, so the byte is written either way.
                let mut coded = (change << 1 ^ change >> 31) as u32;
                while coded >= 0x80 {
                    (self.scratch[usize::from(end)], end, coded) = (coded as u8 | 0x80, end + 1, coded >> 7);
                }
                self.scratch[usize::from(end)] = coded as u8;
                (end, mask, bit) = (end + u8::from(change != 0), mask | if change != 0 { bit } else { 0 }, bit << 1);
            }
            let last = group.len() < GROUP;
            mask |= if last && blobs_changed { bit } else { 0 };
            any |= mask;
            while mask >= 0x80 {
                out.push(mask as u8 | 0x80);
                mask >>= 7;
            }
            self.scratch[0] = mask as u8;
            append(out, &self.scratch, end.into());
            if last {
                break;
            }
        }
        for (at, old) in blobs.iter_mut().enumerate().filter(|_| blobs_changed) {
            varint::put(out, if old == blob(at) { 0 } else { blob(at).len() as u64 + 1 });
            if old != blob(at) {
                out.extend_from_slice(blob(at));
                blob(at).clone_into(old);
            }
        }
        if any == 0 {
            out.truncate(start);
        }
        any != 0
    }

    #[inline]
    pub(super) fn decode(
        &self,
        cells: &mut [i32],
        blobs: &mut [Vec<u8>],
        reader: &mut Reader,
        mut ledger: Option<&mut [f64]>,
    ) -> Result<(), Fault> {
        let mut charge = |field: usize, bytes: usize| {
            ledger
                .as_mut()
                .and_then(|ledger| ledger.get_mut(field))
                .into_iter()
                .for_each(|account| *account += bytes as f64);
        };
        let mut blobs_changed = false;
        for first in (0..=self.columns.len()).step_by(GROUP) {
            let mut mask = reader.unsigned().ok_or(Fault::CUT_SHORT)?;
            while mask != 0 {
                let (position, before) = (first + mask.trailing_zeros() as usize, reader.rest().len());
                mask &= mask - 1;
                if position > self.columns.len().min(first + GROUP - 1) {
                    return Err(Fault::Malformed("a mask names a column that does not exist"));
                }
                let Some(&Column { cell, turn, field, .. }) = self.columns.get(position) else {
                    blobs_changed = true;
                    continue;
                };
                let change = reader.signed().ok_or(Fault::CUT_SHORT)? as i32;
                cells[cell] =
                    if turn == 0 { cells[cell].wrapping_add(change) } else { around(cells[cell], change, turn) };
                charge(field, before - reader.rest().len());
            }
        }
        for (blob, &field) in blobs.iter_mut().zip(&self.blob_fields).filter(|_| blobs_changed) {
            if let Some(length) = reader.unsigned().ok_or(Fault::CUT_SHORT)?.checked_sub(1) {
                length
                    .try_into()
                    .ok()
                    .and_then(|length| reader.bytes(length))
                    .ok_or(Fault::CUT_SHORT)?
                    .clone_into(blob);
                charge(field, 1 + blob.len());
            }
        }
        Ok(())
    }
}

/// Appends the first `count` of `bytes`. A copy of a fixed size is one instruction, and one of any size is a call.
#[inline(always)]
fn append(out: &mut Vec<u8>, bytes: &[u8; 256], count: usize) {
    if count <= 16 {
        out.extend_from_slice(&bytes[..16]);
        out.truncate(out.len() - 16 + count);
    } else {
        out.extend_from_slice(&bytes[..count]);
    }
}
