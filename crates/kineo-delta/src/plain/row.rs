//! One changed row: a bit mask of the columns that changed, then their differences as zigzag varints.
//!
//! Columns are taken in groups, each with a mask of its own. The bit after the last column's says that a blob changed.
//! If it is set, each blob follows as a varint: 0 if it is unchanged, or its length plus 1 and then its bytes.

use kineo_wire::varint::{self, Reader};

use super::columns::{Column, columns};
use crate::error::Fault;
use crate::roster::StoredRow;
use crate::{Blobs, Shape};

/// A mask of this many bits is seven bytes of varint, and an `f64` holds it exactly.
pub(super) const COLUMNS_PER_GROUP: usize = 49;
/// The most bytes that a mask and a difference can take.
pub(super) const LONGEST_MASK: usize = 7;
pub(super) const LONGEST_CELL: usize = 5;

/// A varint has seven bits in each byte, and sets the eighth if more bytes follow.
const VARINT_BITS: u32 = 7;
const VARINT_CONTINUES: u8 = 0x80;

/// What stands for a blob that did not change.
const SAME_BLOB: u64 = 0;

/// Any `u8` is an index into this, so the encoder's inner loop needs no bounds checks on it.
type Scratch = [u8; SCRATCH_SIZE];
const SCRATCH_SIZE: usize = 256;
const _: () = assert!(LONGEST_MASK + LONGEST_CELL * COLUMNS_PER_GROUP <= SCRATCH_SIZE, "a group must fit");

/// One row of the frame that is being encoded.
#[derive(Clone, Copy)]
pub(super) struct NewRow<'a> {
    pub(super) cells: &'a [i32],
    pub(super) frame_blobs: &'a Blobs,
    /// Where in `frame_blobs` this row's start.
    pub(super) first_blob: usize,
}

impl<'a> NewRow<'a> {
    #[inline(always)]
    fn blob(self, index: usize) -> &'a [u8] {
        self.frame_blobs.get(self.first_blob + index)
    }
}

pub(super) struct RowCoder {
    columns: Vec<Column>,
    /// The field of each blob in a row.
    blob_fields: Vec<usize>,
    /// Where a group's differences are written until its mask, which comes before them, is known.
    scratch: Box<Scratch>,
}

impl RowCoder {
    pub(super) fn new(shape: &Shape) -> Self {
        let scratch = Box::new([0; SCRATCH_SIZE]);
        RowCoder { columns: columns(shape), blob_fields: shape.blob_fields().collect(), scratch }
    }

    /// Appends the differences from `stored` to `new`, and updates `stored`. If there are none, it appends nothing and
    /// returns `false`.
    #[inline(always)]
    pub(super) fn encode(&mut self, stored: StoredRow, new: NewRow, out: &mut Vec<u8>) -> bool {
        let blobs_changed = stored.blobs.iter().enumerate().any(|(index, old)| old != new.blob(index));
        // With equal lengths, one bounds check covers a cell in both rows.
        let new_cells = &new.cells[..stored.cells.len()];
        let row_start = out.len();
        let mut all_masks = 0;
        let mut remaining = &self.columns[..];
        loop {
            let (group, rest) = remaining.split_at(remaining.len().min(COLUMNS_PER_GROUP));
            let mut encoded = encode_group(group, stored.cells, new_cells, &mut self.scratch);
            // The blobs' bit needs room in the last mask, so a full group is followed by another, even an empty one.
            let is_last = group.len() < COLUMNS_PER_GROUP;
            if is_last && blobs_changed {
                encoded.mask |= 1 << group.len();
            }
            all_masks |= encoded.mask;
            append_group(encoded, &mut self.scratch, out);
            if is_last {
                break;
            }
            remaining = rest;
        }
        if blobs_changed {
            encode_blobs(stored.blobs, new, out);
        }

        let changed = all_masks != 0;
        if !changed {
            out.truncate(row_start);
        }
        changed
    }

    /// Reads a row's differences, and applies them to `stored`.
    #[inline]
    pub(super) fn decode(
        &self,
        stored: StoredRow,
        reader: &mut Reader,
        mut bytes_by_field: Option<&mut [f64]>,
    ) -> Result<(), Fault> {
        let blobs_position = self.columns.len();
        let mut blobs_changed = false;
        for group_start in (0..=blobs_position).step_by(COLUMNS_PER_GROUP) {
            let last_position = blobs_position.min(group_start + COLUMNS_PER_GROUP - 1);
            let mut mask = reader.unsigned().ok_or(Fault::CUT_SHORT)?;
            while mask != 0 {
                // Take the lowest set bit.
                let position = group_start + mask.trailing_zeros() as usize;
                mask &= mask - 1;
                if position > last_position {
                    return Err(Fault::Malformed("a mask names a column that does not exist"));
                }
                let Some(column) = self.columns.get(position) else {
                    blobs_changed = true;
                    continue;
                };

                let unread = reader.rest().len();
                let change = reader.signed().ok_or(Fault::CUT_SHORT)? as i32;
                let cell = &mut stored.cells[column.cell];
                *cell = column.apply(*cell, change);
                if let Some(counts) = &mut bytes_by_field
                    && let Some(field) = column.field
                {
                    counts[field] += (unread - reader.rest().len()) as f64;
                }
            }
        }
        if blobs_changed {
            self.decode_blobs(stored.blobs, reader, bytes_by_field)?;
        }
        Ok(())
    }

    // Blobs seldom change. Keeping them out of the row loop makes it about 5% faster in WebAssembly.
    #[inline(never)]
    fn decode_blobs(
        &self,
        blobs: &mut [Vec<u8>],
        reader: &mut Reader,
        mut bytes_by_field: Option<&mut [f64]>,
    ) -> Result<(), Fault> {
        for (blob, &field) in blobs.iter_mut().zip(&self.blob_fields) {
            let header = reader.unsigned().ok_or(Fault::CUT_SHORT)?;
            if header == SAME_BLOB {
                continue;
            }
            let length = usize::try_from(header - 1).map_err(|_| Fault::CUT_SHORT)?;
            let bytes = reader.bytes(length).ok_or(Fault::CUT_SHORT)?;
            bytes.clone_into(blob);
            if let Some(counts) = &mut bytes_by_field {
                // The header counts as one byte, whatever its size.
                counts[field] += (1 + length) as f64;
            }
        }
        Ok(())
    }
}

/// A group whose differences are in the scratch buffer, from index 1 to `end`. Index 0 is kept for the mask.
struct EncodedGroup {
    mask: u64,
    end: u8,
}

/// Writes a group's differences to `scratch`, and updates its `stored` cells.
#[inline(always)]
fn encode_group(group: &[Column], stored: &mut [i32], new: &[i32], scratch: &mut Scratch) -> EncodedGroup {
    let mut mask = 0;
    let mut column_bit = 1;
    let mut end = 1_u8;
    for column in group {
        let old_cell = stored[column.cell];
        let new_cell = new[column.cell];
        stored[column.cell] = new_cell;
        let change = column.change(old_cell, new_cell);

        let mut zigzag = (change << 1 ^ change >> 31) as u32;
        while zigzag >= VARINT_CONTINUES.into() {
            scratch[usize::from(end)] = zigzag as u8 | VARINT_CONTINUES;
            end += 1;
            zigzag >>= VARINT_BITS;
        }
        // The processor cannot predict whether a cell changed, so this must not branch on it. The last byte is always
        // written, and `end` moves past it only if there was a change.
        scratch[usize::from(end)] = zigzag as u8;
        let changed = change != 0;
        end += u8::from(changed);
        mask |= if changed { column_bit } else { 0 };
        column_bit <<= 1;
    }
    EncodedGroup { mask, end }
}

/// Appends a group's mask and differences. The mask's last byte goes through `scratch`, so most groups take one copy.
#[inline(always)]
fn append_group(group: EncodedGroup, scratch: &mut Scratch, out: &mut Vec<u8>) {
    const SHORT_COPY: usize = 16;

    let mut mask = group.mask;
    while mask >= VARINT_CONTINUES.into() {
        out.push(mask as u8 | VARINT_CONTINUES);
        mask >>= VARINT_BITS;
    }
    scratch[0] = mask as u8;

    let size = usize::from(group.end);
    if size <= SHORT_COPY {
        // A copy of a fixed size is one instruction, and any other is a call. So copy too much, and drop the excess.
        out.extend_from_slice(&scratch[..SHORT_COPY]);
        out.truncate(out.len() - SHORT_COPY + size);
    } else {
        out.extend_from_slice(&scratch[..size]);
    }
}

/// Appends each of a row's blobs, and updates the `stored` ones.
// Out of line for the same reason as `decode_blobs`.
#[inline(never)]
fn encode_blobs(stored: &mut [Vec<u8>], new: NewRow, out: &mut Vec<u8>) {
    for (index, old) in stored.iter_mut().enumerate() {
        let blob = new.blob(index);
        if old == blob {
            varint::put(out, SAME_BLOB);
        } else {
            varint::put(out, blob.len() as u64 + 1);
            out.extend_from_slice(blob);
            blob.clone_into(old);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Layout;

    /// Checks that a row with one blob takes these `bytes` after a row of zeros, and that they decode.
    fn check(axes: u8, cells: &[i32], blob: &[u8], bytes: &[u8]) {
        let shape = Shape::dense(&[Layout::Smooth { axes, step: 0 }, Layout::Blob]).unwrap();
        let mut coder = RowCoder::new(&shape);
        let mut frame_blobs = Blobs::default();
        frame_blobs.push(blob);

        let mut out = Vec::new();
        let stored = StoredRow { cells: &mut vec![0; shape.width()], blobs: &mut [Vec::new()] };
        coder.encode(stored, NewRow { cells, frame_blobs: &frame_blobs, first_blob: 0 }, &mut out);
        assert_eq!(out, bytes);

        let mut decoded_cells = vec![0; shape.width()];
        let mut decoded_blobs = [Vec::new()];
        let stored = StoredRow { cells: &mut decoded_cells, blobs: &mut decoded_blobs };
        coder.decode(stored, &mut Reader::new(bytes), None).unwrap();
        assert_eq!(decoded_cells, cells);
        assert_eq!(decoded_blobs, [blob]);
    }

    #[test]
    fn a_row_is_a_mask_then_differences_then_blobs() {
        check(3, &[-1, 0, 64, 0], b"hi", &[0b10101, 1, 0x80, 0x01, 3, b'h', b'i']);
        check(1, &[i32::MIN, 0], b"", &[0b1, 0xFF, 0xFF, 0xFF, 0xFF, 0x0F]);
    }

    #[test]
    fn after_a_full_group_the_blobs_have_a_mask_of_their_own() {
        check(48, &[0; 49], b"a", &[0, 0b1, 2, b'a']);
    }
}
