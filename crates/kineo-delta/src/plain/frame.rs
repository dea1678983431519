//! One frame of the plain codec: a header, the changes to the list of ids, then runs of rows.
//!
//! The header is a signed varint. It is twice the change in the time step, plus 1 if the ids changed, so a frame at a
//! steady rate has a header of one byte.

use kineo_wire::varint::{self, Reader};

use super::presence;
use super::row::{NewRow, RowCoder};
use super::run::{OpenRun, Run};
use crate::error::Fault;
use crate::layout::TRANSIENT_MARKS;
use crate::roster::Roster;
use crate::{Frame, Limits, Shape};

/// The bit of a frame's header that says that its ids differ from the last frame's.
const IDS_CHANGED: i64 = 1;

/// What the encoder and the decoder both remember from one frame to the next.
pub(super) struct FrameCoder {
    shape: Shape,
    rows: RowCoder,
    roster: Roster,
    last_step: i64,
    /// A buffer for the ids that are being decoded.
    decoded_ids: Vec<u64>,
    /// `None` until it is first asked for, because counting slows decoding.
    bytes_by_field: Option<Vec<f64>>,
}

impl FrameCoder {
    pub(super) fn new(shape: &Shape) -> Self {
        FrameCoder {
            shape: shape.clone(),
            rows: RowCoder::new(shape),
            roster: Roster::new(shape),
            last_step: 0,
            decoded_ids: Vec::new(),
            bytes_by_field: None,
        }
    }

    /// Starts as if `baseline`, which fits the shape, had been the last frame.
    pub(super) fn with_baseline(shape: &Shape, baseline: &Frame) -> Self {
        let mut coder = FrameCoder::new(shape);
        coder.roster.import(baseline);
        coder
    }

    pub(super) fn reset(&mut self) {
        self.roster.clear();
        self.last_step = 0;
    }

    pub(super) fn bytes_by_field(&mut self) -> Vec<f64> {
        let fields = self.shape.fields().count();
        let counts = self.bytes_by_field.get_or_insert_with(|| vec![0.0; fields]);
        counts.clone()
    }

    /// Appends a frame that comes `step` after the last.
    pub(super) fn encode(&mut self, step: i64, frame: &Frame, out: &mut Vec<u8>) {
        self.roster.begin_frame();
        let ids_changed = frame.ids != self.roster.ids;
        let step_change = step - self.last_step;
        varint::put_signed(out, 2 * step_change + if ids_changed { IDS_CHANGED } else { 0 });
        self.last_step = step;

        if ids_changed {
            presence::encode(&self.shape, &self.roster.ids, &frame.ids, out);
            self.roster.set_ids(&frame.ids);
        }
        if !frame.ids.is_empty() {
            self.encode_rows(frame, out);
        }
    }

    #[inline(always)]
    fn encode_rows(&mut self, frame: &Frame, out: &mut Vec<u8>) {
        let width = self.shape.width();
        let mut run = OpenRun::begin(out);
        for index in 0..frame.ids.len() {
            let cells = &frame.cells[index * width..][..width];
            let stored = self.roster.row(self.roster.entries[index].slot);
            // This loop visits every row anyway, so it saves the pass that `Roster::clear_transient_marks` would take.
            stored.cells[self.shape.first_mark()] &= !TRANSIENT_MARKS;

            // Entities at rest tend to be listed together, and comparing a row is quicker than encoding it.
            let follows_unchanged = run.rows.changed == 0 && run.rows.unchanged > 0;
            if follows_unchanged && stored.blobs.is_empty() && stored.cells == cells {
                run.rows.unchanged += 1;
                continue;
            }

            let new = NewRow { cells, frame_blobs: &frame.blobs, first_blob: index * stored.blobs.len() };
            let changed = self.rows.encode(stored, new, out);
            if changed {
                run.rows.changed += 1;
                continue;
            }
            // A run's unchanged rows come first, so one that follows a changed row starts the next run.
            if run.rows.changed > 0 {
                run.end(out);
                run = OpenRun::begin(out);
            }
            run.rows.unchanged += 1;
        }
        run.end(out);
    }

    /// Decodes a frame's rows into `frame`, and returns its step.
    pub(super) fn decode(&mut self, reader: &mut Reader, limits: &Limits, frame: &mut Frame) -> Result<i64, Fault> {
        self.roster.begin_frame();
        let header = reader.signed().ok_or(Fault::CUT_SHORT)?;
        let step_change = header >> 1;
        self.last_step = self.last_step.wrapping_add(step_change);

        if header & IDS_CHANGED != 0 {
            presence::decode(&self.shape, &self.roster.ids, reader, limits, &mut self.decoded_ids)?;
            self.roster.set_ids(&self.decoded_ids);
        }
        limits.check_entities(self.roster.ids.len() as u64)?;
        self.roster.clear_transient_marks(self.shape.first_mark());
        self.decode_rows(reader)?;
        self.roster.export(frame, limits)?;
        Ok(self.last_step)
    }

    #[inline(always)]
    fn decode_rows(&mut self, reader: &mut Reader) -> Result<(), Fault> {
        let rows = self.roster.ids.len();
        let mut run_start = 0;
        while run_start < rows {
            let run = Run::read(reader, rows - run_start)?;
            let first_changed = run_start + run.unchanged;
            let run_end = first_changed + run.changed;
            for index in first_changed..run_end {
                let stored = self.roster.row(self.roster.entries[index].slot);
                self.rows.decode(stored, reader, self.bytes_by_field.as_deref_mut())?;
            }
            run_start = run_end;
        }
        Ok(())
    }
}
