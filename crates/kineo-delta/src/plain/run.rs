//! Run-length coding of a frame's rows. A run is some unchanged rows, which take no bytes, then some changed ones.
//!
//! A run's header is one byte, with the unchanged count in its high half and the changed count in its low half. A half
//! that is 15 continues in a varint, which is added to it.

use kineo_wire::varint::{self, Reader};

use crate::error::Fault;

const HALF_BITS: u32 = 4;
const LOW_HALF: usize = (1 << HALF_BITS) - 1;
/// A count of this or more continues in a varint.
const LONG_COUNT: usize = LOW_HALF;

/// How many rows a run has.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Run {
    pub(super) unchanged: usize,
    pub(super) changed: usize,
}

impl Run {
    /// Reads the header of a run, which must cover from 1 to `rows_left` rows.
    #[inline]
    pub(super) fn read(reader: &mut Reader, rows_left: usize) -> Result<Run, Fault> {
        let header = usize::from(reader.byte().ok_or(Fault::CUT_SHORT)?);
        let unchanged = read_count(reader, header >> HALF_BITS, rows_left)?;
        let changed = read_count(reader, header & LOW_HALF, rows_left)?;
        if !(1..=rows_left).contains(&(unchanged + changed)) {
            return Err(Fault::Malformed("a run does not fit the frame's rows"));
        }
        Ok(Run { unchanged, changed })
    }
}

/// Returns the count that starts in one `half` of a header.
#[inline]
fn read_count(reader: &mut Reader, half: usize, rows_left: usize) -> Result<usize, Fault> {
    if half != LONG_COUNT {
        return Ok(half);
    }
    let more = reader.unsigned().ok_or(Fault::CUT_SHORT)?;
    // The cap prevents overflow. A count that reaches it is still too large, and is refused.
    Ok(LONG_COUNT + more.min(rows_left as u64) as usize)
}

/// A run that is being written. Its header comes before its rows, but is not known until after them.
pub(super) struct OpenRun {
    header_position: usize,
    pub(super) rows: Run,
}

impl OpenRun {
    /// Reserves a byte for the header.
    #[inline]
    pub(super) fn begin(out: &mut Vec<u8>) -> Self {
        let header_position = out.len();
        out.push(0);
        OpenRun { header_position, rows: Run::default() }
    }

    /// Fills in the header.
    #[inline]
    pub(super) fn end(&self, out: &mut Vec<u8>) {
        let Run { unchanged, changed } = self.rows;
        out[self.header_position] = (unchanged.min(LONG_COUNT) << HALF_BITS | changed.min(LONG_COUNT)) as u8;

        // The varints of long counts are appended after the rows, then rotated to the front of them.
        let rows_end = out.len();
        for count in [unchanged, changed] {
            if count >= LONG_COUNT {
                varint::put(out, (count - LONG_COUNT) as u64);
            }
        }
        let varint_bytes = out.len() - rows_end;
        if varint_bytes > 0 {
            out[self.header_position + 1..].rotate_right(varint_bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns a run whose rows take one byte, 0xEE.
    fn written(unchanged: usize, changed: usize) -> Vec<u8> {
        let mut out = Vec::new();
        let mut run = OpenRun::begin(&mut out);
        run.rows = Run { unchanged, changed };
        out.push(0xEE);
        run.end(&mut out);
        out
    }

    #[test]
    fn long_counts_continue_between_the_header_and_the_rows() {
        assert_eq!(written(14, 1), [0xE1, 0xEE]);
        assert_eq!(written(15, 1), [0xF1, 0, 0xEE]);
        assert_eq!(written(143, 17), [0xFF, 0x80, 0x01, 2, 0xEE]);
    }

    #[test]
    fn a_run_must_cover_some_rows_and_no_more_than_are_left() {
        let read = |bytes: &[u8], rows_left| Run::read(&mut Reader::new(bytes), rows_left);
        let misfit = Err(Fault::Malformed("a run does not fit the frame's rows"));
        assert_eq!(read(&[0xFF, 0x80, 0x01, 2], 160), Ok(Run { unchanged: 143, changed: 17 }));
        assert_eq!(read(&[0xFF, 0x80, 0x01, 2], 159), misfit);
        assert_eq!(read(&[0x00], 5), misfit);
        assert_eq!(read(&[0xF0], 20), Err(Fault::CUT_SHORT));
    }
}
