//! Where each field and mark is in a row, and whether a frame fits that.

use std::ops::Range;

use crate::{Error, Frame, Layout, Mark};

/// The layout of a row: each field's cells in order, then one cell for every 32 [`Mark`]s.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    /// Each field's layout, and its cells.
    fields: Vec<(Layout, Range<usize>)>,
    /// Each wrapping cell, and its turn.
    turns: Vec<(usize, u32)>,
    marks: Range<usize>,
    blobs: usize,
    sparse: bool,
}

impl Shape {
    /// Returns a shape for frames that list every live entity.
    ///
    /// # Errors
    /// [`Error::Layout`] if a layout has no axes, or a turn outside 1 to 2³⁰.
    pub fn dense(layouts: &[Layout]) -> Result<Self, Error> {
        let mut fields = Vec::with_capacity(layouts.len());
        let mut turns = Vec::new();
        let mut blobs = 0;
        let mut next_cell = 0;
        for (field, &layout) in layouts.iter().enumerate() {
            if !layout.is_valid() {
                return Err(Error::Layout { field });
            }
            if let Layout::Wrapping { turn } = layout {
                turns.push((next_cell, turn));
            }
            if layout == Layout::Blob {
                blobs += 1;
            }
            fields.push((layout, next_cell..next_cell + layout.width()));
            next_cell += layout.width();
        }
        let marks = next_cell..next_cell + Mark::cells_for(layouts.len());
        Ok(Shape { fields, turns, marks, blobs, sparse: false })
    }

    /// Returns a shape for frames that list only the entities that reported at that time.
    ///
    /// # Errors
    /// [`Error::Layout`] if a layout has no axes, or a turn outside 1 to 2³⁰.
    pub fn sparse(layouts: &[Layout]) -> Result<Self, Error> {
        Ok(Shape { sparse: true, ..Shape::dense(layouts)? })
    }

    /// Returns the number of cells in a row, marks included.
    #[inline]
    pub fn width(&self) -> usize {
        self.marks.end
    }

    /// Returns the number of blobs in a row.
    #[inline]
    pub fn blobs(&self) -> usize {
        self.blobs
    }

    /// Returns the cells of the field at this position. The range is empty for a blob, and past the last field.
    #[inline]
    pub fn cells(&self, field: usize) -> Range<usize> {
        self.fields.get(field).map_or(0..0, |(_, cells)| cells.clone())
    }

    /// Returns whether `row` carries `mark`.
    #[inline]
    pub fn has(&self, row: &[i32], mark: Mark) -> bool {
        row.get(self.marks.start + mark.cell()).is_some_and(|cell| cell & mark.mask() != 0)
    }

    /// Returns the cell of a row that holds `mark`, and the bit of it that does.
    #[inline]
    pub fn place_of(&self, mark: Mark) -> (usize, i32) {
        (self.marks.start + mark.cell(), mark.mask())
    }

    /// Puts `mark` on `row`.
    #[inline]
    pub fn mark(&self, row: &mut [i32], mark: Mark) {
        if let Some(cell) = row.get_mut(self.marks.start + mark.cell()) {
            *cell |= mark.mask();
        }
    }

    pub(crate) fn is_sparse(&self) -> bool {
        self.sparse
    }

    /// Returns each field's layout and first cell.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (Layout, usize)> {
        self.fields.iter().map(|(layout, cells)| (*layout, cells.start))
    }

    /// Returns the position of each blob field among all the fields.
    pub(crate) fn blob_fields(&self) -> impl Iterator<Item = usize> {
        self.fields().enumerate().filter(|(_, (layout, _))| *layout == Layout::Blob).map(|(field, _)| field)
    }

    /// Returns the first of the marks cells.
    pub(crate) fn first_mark(&self) -> usize {
        self.marks.start
    }

    /// Returns the cells that hardly ever change: the marks, then the high half of each wide field.
    pub(crate) fn rare_cells(&self) -> impl Iterator<Item = usize> {
        let wide_fields = self.fields().filter(|(layout, _)| *layout == Layout::Wide);
        let high_halves = wide_fields.map(|(_, low_half)| low_half + 1);
        self.marks.clone().chain(high_halves)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_are_followed_by_marks() {
        let shape = Shape::dense(&[Layout::Rotation, Layout::Blob, Layout::Wide, Layout::Discrete]).unwrap();
        assert_eq!([0, 1, 2, 3].map(|field| shape.cells(field)), [0..4, 4..4, 4..6, 6..7]);
        assert_eq!(shape.width(), 8);
        assert_eq!(Vec::from_iter(shape.rare_cells()), [7, 5]);
    }

    #[test]
    fn the_thirty_first_field_needs_a_second_cell_of_marks() {
        assert_eq!(Shape::dense(&[Layout::Blob; 30]).unwrap().width(), 1);
        let shape = Shape::dense(&[Layout::Blob; 31]).unwrap();
        let mut row = vec![0; shape.width()];
        for mark in [Mark::Respawn, Mark::Unknown(29), Mark::Unknown(30)] {
            shape.mark(&mut row, mark);
        }
        assert_eq!(row, [i32::MIN | 0b10, 1]);
        assert!(shape.has(&row, Mark::Unknown(29)));
        assert!(!shape.has(&row, Mark::Cut));
    }

    #[test]
    fn impossible_layouts_are_refused() {
        for layout in [
            Layout::Smooth { axes: 0, step: 0 },
            Layout::Wrapping { turn: 0 },
            Layout::Wrapping { turn: (1 << 30) + 1 },
        ] {
            assert_eq!(Shape::dense(&[Layout::Blob, layout]), Err(Error::Layout { field: 1 }));
        }
    }
}
