//! What the cells of a row mean.

use std::ops::Range;

use crate::{Error, Frame};

/// How one field behaves, which tells a codec how to predict it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Coordinates that move gradually: one cell for each axis.
    Smooth {
        /// At least one.
        axes: u8,
        /// A cell's size in millionths of the source's unit, or 0 if that is not a whole number. With it the codec can
        /// notice a source that was already rounded to a coarser grid.
        step: u32,
    },
    /// An angle: one cell, from 0 to `turn - 1`.
    Wrapping {
        /// From 1 to 2³⁰.
        turn: u32,
    },
    /// A chart from 0 to 3 and three coordinates, as `kineo-quant` gives them.
    Rotation,
    /// One cell that changes in jumps.
    Discrete,
    /// A discrete cell, then one that hardly ever changes: the low and high halves of a 64-bit number.
    Wide,
    /// Bytes of any length, and no cells.
    Blob,
}

impl Layout {
    fn width(self) -> usize {
        match self {
            Layout::Smooth { axes, .. } => axes.into(),
            Layout::Wrapping { .. } | Layout::Discrete => 1,
            Layout::Rotation => 4,
            Layout::Wide => 2,
            Layout::Blob => 0,
        }
    }
}

/// One bit of the cells that end a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// The entity jumped here.
    Cut,
    /// The id names a new lifetime from here.
    Respawn,
    /// The field at this position has no value. Its cells are kept all the same; zeros cost least.
    Unknown(usize),
}

/// The marks that say something of one row alone, and so are not expected again in the next.
pub(crate) const PASSING_MARKS: i32 = 0b11;

impl Mark {
    #[inline]
    fn bit(self) -> usize {
        match self {
            Mark::Cut => 0,
            Mark::Respawn => 1,
            Mark::Unknown(field) => field.saturating_add(2),
        }
    }
}

/// The layout of a row: each field's cells in order, then one cell for every 32 [`Mark`]s.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    fields: Vec<(Layout, Range<usize>)>,
    /// Each wrapping cell, and its turn.
    turns: Vec<(usize, u32)>,
    marks: Range<usize>,
    blobs: usize,
    sparse: bool,
}

impl Shape {
    /// A shape for frames that list every live entity.
    ///
    /// # Errors
    /// [`Error::Layout`].
    pub fn dense(layouts: &[Layout]) -> Result<Self, Error> {
        let (mut fields, mut turns, mut width) = (Vec::with_capacity(layouts.len()), Vec::new(), 0);
        for (field, &layout) in layouts.iter().enumerate() {
            if matches!(layout, Layout::Smooth { axes: 0, .. } | Layout::Wrapping { turn: 0 | 0x4000_0001.. }) {
                return Err(Error::Layout { field });
            }
            if let Layout::Wrapping { turn } = layout {
                turns.push((width, turn));
            }
            fields.push((layout, width..width + layout.width()));
            width += layout.width();
        }
        let blobs = layouts.iter().filter(|&&layout| layout == Layout::Blob).count();
        Ok(Shape { fields, turns, marks: width..width + (layouts.len() + 2).div_ceil(32), blobs, sparse: false })
    }

    /// A shape for frames that list only the entities that reported at that time.
    ///
    /// # Errors
    /// [`Error::Layout`].
    pub fn sparse(layouts: &[Layout]) -> Result<Self, Error> {
        Ok(Shape { sparse: true, ..Shape::dense(layouts)? })
    }

    /// Cells in a row, marks included.
    #[inline]
    pub fn width(&self) -> usize {
        self.marks.end
    }

    /// Blobs in a row.
    #[inline]
    pub fn blobs(&self) -> usize {
        self.blobs
    }

    /// Where in a row the cells of the field at this position are; empty for a blob or past the last field.
    #[inline]
    pub fn cells(&self, field: usize) -> Range<usize> {
        self.fields.get(field).map_or(0..0, |(_, cells)| cells.clone())
    }

    /// Whether `row` carries `mark`.
    #[inline]
    pub fn has(&self, row: &[i32], mark: Mark) -> bool {
        row.get(self.marks.start + mark.bit() / 32).is_some_and(|cell| cell >> (mark.bit() % 32) & 1 == 1)
    }

    /// Puts `mark` on `row`.
    #[inline]
    pub fn mark(&self, row: &mut [i32], mark: Mark) {
        if let Some(cell) = row.get_mut(self.marks.start + mark.bit() / 32) {
            *cell |= 1 << (mark.bit() % 32);
        }
    }

    pub(crate) fn is_sparse(&self) -> bool {
        self.sparse
    }

    /// Each field's layout and first cell.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (Layout, usize)> {
        self.fields.iter().map(|(layout, cells)| (*layout, cells.start))
    }

    pub(crate) fn first_mark(&self) -> usize {
        self.marks.start
    }

    /// The cells that hardly ever change: marks, then high halves.
    pub(crate) fn rare_cells(&self) -> impl Iterator<Item = usize> {
        self.marks.clone().chain(self.fields().filter(|(layout, _)| *layout == Layout::Wide).map(|(_, cell)| cell + 1))
    }

    /// Returns what is wrong with `frame`, if it does not fit this shape.
    pub(crate) fn check(&self, frame: &Frame) -> Result<(), &'static str> {
        let rows = frame.ids.len();
        if frame.cells.len() != rows * self.width() || frame.blobs.count() != rows * self.blobs {
            return Err("the cells or blobs do not make one row for each id");
        }
        if !frame.ids.is_sorted_by(|a, b| a < b) {
            return Err("the ids do not ascend");
        }
        for &(cell, turn) in &self.turns {
            // As a `u32`, a negative cell is larger than any turn.
            if (0..rows).any(|row| frame.cells[row * self.width() + cell] as u32 >= turn) {
                return Err("a wrapping cell is outside its turn");
            }
        }
        Ok(())
    }
}

/// The shorter way from `old` to `new` around a circle of `turn` cells.
#[inline(always)]
pub(crate) fn shorter_arc(old: i32, new: i32, turn: i32) -> i32 {
    let change = new.wrapping_sub(old);
    if change.unsigned_abs() > turn as u32 / 2 { change.wrapping_sub(turn * change.signum()) } else { change }
}

/// `old + change` around a circle of `turn` cells.
#[inline(always)]
pub(crate) fn around(old: i32, change: i32, turn: i32) -> i32 {
    let sum = i64::from(old) + i64::from(change);
    (if (0..turn.into()).contains(&sum) { sum } else { sum.rem_euclid(turn.into()) }) as i32
}
