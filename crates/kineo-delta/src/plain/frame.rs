//! One frame of the plain codec.

use kineo_wire::varint::{self, Reader};

use super::presence;
use super::row::Columns;
use crate::error::Fault;
use crate::roster::Roster;
use crate::shape::PASSING_MARKS;
use crate::{Frame, Limits, Shape};

/// Half a byte of a run header. A longer run continues in a varint.
const LONG_RUN: usize = 15;

pub(super) struct FrameCoder {
    shape: Shape,
    columns: Columns,
    roster: Roster,
    last_step: i64,
    spare_ids: Vec<u64>,
    /// Bytes by field, once someone has asked.
    ledger: Option<Vec<f64>>,
}

impl FrameCoder {
    pub(super) fn new(shape: &Shape) -> Self {
        FrameCoder {
            shape: shape.clone(),
            columns: Columns::new(shape),
            roster: Roster::new(shape),
            last_step: 0,
            spare_ids: Vec::new(),
            ledger: None,
        }
    }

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
        self.ledger.get_or_insert_with(|| vec![0.0; self.shape.fields().count()]).clone()
    }

    pub(super) fn encode(&mut self, step: i64, frame: &Frame, out: &mut Vec<u8>) {
        self.roster.begin();
        let regrouped = frame.ids != self.roster.ids;
        varint::put_signed(out, 2 * (step - self.last_step) + i64::from(regrouped));
        self.last_step = step;
        if regrouped {
            presence::encode(self.shape.is_sparse(), &self.roster.ids, &frame.ids, out);
            self.roster.seat(&frame.ids);
        }

        if frame.ids.is_empty() {
            return;
        }
        let (width, mut run) = (self.shape.width(), Run::begin(out));
        for index in 0..frame.ids.len() {
            let (row, (cells, blobs)) =
                (&frame.cells[index * width..][..width], self.roster.row(self.roster.seats[index].slot));
            cells[self.shape.first_mark()] &= !PASSING_MARKS;
            let first_blob = index * blobs.len();
            // Resting entities tend to come together, and comparing is quicker than coding.
            let resting = run.changed == 0 && run.unchanged > 0 && blobs.is_empty() && cells == row;
            if !resting && self.columns.encode(cells, blobs, row, |at| frame.blobs.get(first_blob + at), out) {
                run.changed += 1;
                continue;
            } else if run.changed > 0 {
                run.end(out);
                run = Run::begin(out);
            }
            run.unchanged += 1;
        }
        run.end(out);
    }

    /// Gives the time since the last frame.
    pub(super) fn decode(&mut self, reader: &mut Reader, limits: &Limits, frame: &mut Frame) -> Result<i64, Fault> {
        self.roster.begin();
        let header = reader.signed().ok_or(Fault::CUT_SHORT)?;
        self.last_step = self.last_step.wrapping_add(header >> 1);
        if header & 1 == 1 {
            presence::decode(self.shape.is_sparse(), &self.roster.ids, reader, limits, &mut self.spare_ids)?;
            self.roster.seat(&self.spare_ids);
        }
        let rows = self.roster.ids.len();
        limits.check_entities(rows as u64)?;

        let mut done = 0;
        while done < rows {
            let (unchanged, changed) = read_run(reader, rows - done)?;
            for index in done..done + unchanged + changed {
                let (cells, blobs) = self.roster.row(self.roster.seats[index].slot);
                cells[self.shape.first_mark()] &= !PASSING_MARKS;
                if index >= done + unchanged {
                    self.columns.decode(cells, blobs, reader, self.ledger.as_deref_mut())?;
                }
            }
            done += unchanged + changed;
        }
        self.roster.export(frame, limits)?;
        Ok(self.last_step)
    }
}

/// Some rows to skip, then some that changed. Its header comes before them, and is filled in last.
struct Run {
    header: usize,
    unchanged: usize,
    changed: usize,
}

impl Run {
    #[inline]
    fn begin(out: &mut Vec<u8>) -> Self {
        out.push(0);
        Run { header: out.len() - 1, unchanged: 0, changed: 0 }
    }

    #[inline]
    fn end(&self, out: &mut Vec<u8>) {
        out[self.header] = (self.unchanged.min(LONG_RUN) << 4 | self.changed.min(LONG_RUN)) as u8;
        let rows_end = out.len();
        for count in [self.unchanged, self.changed].into_iter().filter(|&count| count >= LONG_RUN) {
            varint::put(out, (count - LONG_RUN) as u64);
        }
        if let added @ 1.. = out.len() - rows_end {
            out[self.header + 1..].rotate_right(added);
        }
    }
}

fn read_run(reader: &mut Reader, rows_left: usize) -> Result<(usize, usize), Fault> {
    let header = usize::from(reader.byte().ok_or(Fault::CUT_SHORT)?);
    let mut count = |short: usize| match short {
        LONG_RUN => {
            reader.unsigned().map(|more| LONG_RUN + more.min(rows_left as u64) as usize).ok_or(Fault::CUT_SHORT)
        }
        _ => Ok(short),
    };
    let (unchanged, changed) = (count(header >> 4)?, count(header % 16)?);
    if !(1..=rows_left).contains(&(unchanged + changed)) {
        return Err(Fault::Malformed("a run does not fit the frame's rows"));
    }
    Ok((unchanged, changed))
}
