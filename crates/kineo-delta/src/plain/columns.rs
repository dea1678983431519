//! The order in which a row's cells are coded: those that change most often come first, so most masks take one byte.

use std::num::NonZeroI32;

use crate::{Layout, Shape, circle};

/// One cell of a row, and how its changes are measured.
pub(super) struct Column {
    pub(super) cell: usize,
    /// The field that its bytes are counted towards. Rare cells have none.
    pub(super) field: Option<usize>,
    /// The cells in a turn, if it wraps.
    turn: Option<NonZeroI32>,
    /// Half a turn, or `u32::MAX` if it does not wrap. One comparison with this settles nearly every cell, whether or
    /// not it wraps.
    longest_direct_change: u32,
}

impl Column {
    fn straight(cell: usize, field: Option<usize>) -> Self {
        Column { cell, field, turn: None, longest_direct_change: u32::MAX }
    }

    fn wrapping(cell: usize, field: usize, turn: u32) -> Self {
        Column { cell, field: Some(field), turn: NonZeroI32::new(turn as i32), longest_direct_change: turn / 2 }
    }

    /// Returns the difference that takes the cell from `old` to `new`.
    #[inline(always)]
    pub(super) fn change(&self, old: i32, new: i32) -> i32 {
        let direct = new.wrapping_sub(old);
        if direct.unsigned_abs() <= self.longest_direct_change { direct } else { self.long_change(old, new) }
    }

    // This is kept apart and cold. Written in line, it made the compiler branch on the sign of every change, which the
    // processor cannot predict, and encoding was up to 29% slower.
    #[cold]
    fn long_change(&self, old: i32, new: i32) -> i32 {
        match self.turn {
            None => new.wrapping_sub(old),
            Some(turn) => circle::shorter_arc(old, new, turn.get()),
        }
    }

    /// Returns the cell that is `change` from `old`.
    #[inline(always)]
    pub(super) fn apply(&self, old: i32, change: i32) -> i32 {
        match self.turn {
            None => old.wrapping_add(change),
            Some(turn) => circle::add(old, change, turn.get()),
        }
    }
}

/// Returns a column for each cell: moving cells, then discrete cells, then charts, then rare cells.
pub(super) fn columns(shape: &Shape) -> Vec<Column> {
    let mut moving = Vec::new();
    let mut discrete = Vec::new();
    let mut charts = Vec::new();
    for (field, (layout, first_cell)) in shape.fields().enumerate() {
        let column = |cell| Column::straight(cell, Some(field));
        match layout {
            Layout::Smooth { .. } => moving.extend(shape.cells(field).map(column)),
            Layout::Wrapping { turn } => moving.push(Column::wrapping(first_cell, field, turn)),
            Layout::Rotation => {
                charts.push(column(first_cell));
                moving.extend(shape.cells(field).skip(1).map(column));
            }
            Layout::Discrete | Layout::Wide => discrete.push(column(first_cell)),
            Layout::Blob => {}
        }
    }

    let mut columns = Vec::with_capacity(shape.width());
    columns.append(&mut moving);
    columns.append(&mut discrete);
    columns.append(&mut charts);
    for cell in shape.rare_cells() {
        columns.push(Column::straight(cell, None));
    }
    columns
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cells_that_change_most_come_first() {
        let layouts = [Layout::Wide, Layout::Rotation, Layout::Blob, Layout::Wrapping { turn: 360 }];
        let columns = columns(&Shape::dense(&layouts).unwrap());
        let cells: Vec<_> = columns.iter().map(|column| column.cell).collect();
        assert_eq!(cells, [3, 4, 5, 6, 0, 2, 7, 1]);
    }
}
