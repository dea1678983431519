//! Checks a frame against the limits before it is recorded, so that its block cannot be refused later.

use kineo_delta::{Frame, Mark, Shape};

use super::block_cells;
use crate::{Error, Limits, Result, rows};

/// Checks a frame each time that it grows. It keeps a running total, so that no row is measured twice.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct FrameChecker {
    measured_rows: usize,
    measured_bytes: u64,
}

impl FrameChecker {
    /// Checks that the rows of `frame` from `first_row` on could be written and read, in a block of their own.
    #[inline]
    pub(crate) fn check(
        &mut self,
        limits: &Limits,
        shape: &Shape,
        frame: &Frame,
        first_row: usize,
        place: impl Fn() -> String,
    ) -> Result<()> {
        let rows = (frame.ids.len() - first_row) as u64;
        let skipped_bytes: usize = (0..first_row * shape.blobs()).map(|blob| frame.blobs.get(blob).len()).sum();
        let blob_bytes = (frame.blobs.size() - skipped_bytes) as u64;
        limits.check_frame(shape, rows, blob_bytes, &place)?;
        limits.check_padding(block_cells(shape, 1, rows), &place)?;

        // The worst case is far within the usual limit, so measuring is rare.
        if shape.most_plain_bytes(rows, blob_bytes) <= limits.for_container().safe_body_bytes() {
            return Ok(());
        }

        let first_unmeasured = first_row.max(self.measured_rows);
        for row in first_unmeasured..frame.ids.len() {
            self.measured_bytes += measure_row(shape, frame, row);
        }
        self.measured_rows = frame.ids.len();
        Error::check_limit("record_bytes", self.measured_bytes, limits.record_bytes, place)
    }
}

/// Returns the size of a row as a plain frame of its own, with every mark that it may still get.
///
/// Rows take less space together, so the sum of these sizes is an upper bound for the frame.
#[cold]
fn measure_row(shape: &Shape, frame: &Frame, row: usize) -> u64 {
    let mut alone = Frame::default();
    rows::copy_row(shape, frame, row, &mut alone);
    shape.mark(&mut alone.cells, Mark::Cut);
    shape.mark(&mut alone.cells, Mark::Respawn);

    let mut payload = Vec::new();
    match kineo_delta::encode_frame(shape, &Frame::default(), &alone, &mut payload) {
        Ok(()) => kineo_wire::most_stored_bytes(&payload),
        Err(_) => shape.most_plain_bytes(1, alone.blobs.size() as u64),
    }
}
