//! What each cell of a row is, arranged by groups of eight.

use super::lanes::{GROUP, Mask};
use crate::layout::ROTATION_COORDINATES;
use crate::{Layout, Shape, circle};

/// What `largest` is for a cell that does not wrap.
const NO_LIMIT: u32 = u32::MAX;

/// Eight neighbouring cells of a row. The last group may run past the row's end.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    /// The number of its first cell in the row.
    pub(super) first_cell: usize,
    /// The cells that are inside the row.
    pub(super) cells: Mask,
    pub(super) axes: Mask,
    pub(super) charts: Mask,
    pub(super) discrete: Mask,
    /// For each cell, the most that it can be if it is read as unsigned.
    pub(super) largest: [u32; GROUP],
    pub(super) fields: [usize; GROUP],
}

impl Group {
    /// Makes `lane` the cell at this `offset` within a field.
    fn add(&mut self, lane: usize, field: usize, layout: Layout, offset: usize) {
        self.fields[lane] = field;
        match (layout, offset) {
            (Layout::Smooth { .. }, _) | (Layout::Rotation, 1..=ROTATION_COORDINATES) => self.axes |= 1 << lane,
            (Layout::Wrapping { turn }, _) => {
                self.axes |= 1 << lane;
                self.largest[lane] = turn - 1;
            }
            (Layout::Rotation, _) => self.charts |= 1 << lane,
            (Layout::Discrete | Layout::Wide, 0) => self.discrete |= 1 << lane,
            (Layout::Discrete | Layout::Wide | Layout::Blob, _) => {}
        }
    }

    /// Returns the cells that are not rare.
    pub(super) fn ordinary(&self) -> Mask {
        self.axes | self.charts | self.discrete
    }

    /// Returns the move from `old` to `new`.
    pub(super) fn change(&self, lane: usize, old: i32, new: i32) -> i32 {
        match self.largest[lane] {
            NO_LIMIT => new.wrapping_sub(old),
            largest => circle::shorter_arc(old, new, largest as i32 + 1),
        }
    }

    /// Returns the cell that a move of `change` leads to from `old`.
    pub(super) fn apply(&self, lane: usize, old: i32, change: i32) -> i32 {
        match self.largest[lane] {
            NO_LIMIT => old.wrapping_add(change),
            largest => circle::add(old, change, largest as i32 + 1),
        }
    }
}

pub(super) struct Plan {
    pub(super) groups: Vec<Group>,
    /// The number of each group that has axes, and those axes.
    pub(super) axes: Vec<(usize, Mask)>,
    pub(super) charts: Vec<usize>,
    pub(super) rare_cells: Vec<usize>,
    pub(super) first_mark: usize,
}

impl Plan {
    pub(super) fn new(shape: &Shape) -> Self {
        let mut groups = vec![Group { largest: [NO_LIMIT; GROUP], ..Group::default() }; shape.width().div_ceil(GROUP)];
        for cell in 0..shape.width() {
            let group = &mut groups[cell / GROUP];
            group.first_cell = cell - cell % GROUP;
            group.cells |= 1 << (cell % GROUP);
        }

        let mut charts = Vec::new();
        for (field, (layout, first_cell)) in shape.fields().enumerate() {
            for cell in shape.cells(field) {
                groups[cell / GROUP].add(cell % GROUP, field, layout, cell - first_cell);
            }
            if layout == Layout::Rotation {
                charts.push(first_cell);
            }
        }
        let axes = groups.iter().map(|group| group.axes).enumerate().filter(|&(_, axes)| axes != 0).collect();
        Plan { groups, axes, charts, rare_cells: shape.rare_cells().collect(), first_mark: shape.first_mark() }
    }
}
