//! What the codec remembers of each entity, and the row that it is to encode.

use super::discrete::Discrete;
use super::lanes::{Cells, GROUP, Lanes, Mask};
use super::pace::Pace;
use crate::adaptive::history::History;
use crate::adaptive::range::Coder;

/// Why an entity's next row is likely to be unusual. The numbers are part of the format.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Restlessness {
    #[default]
    Settled = 0,
    /// A lane teleported, and is dormant until it moves again.
    Teleported = 1,
    /// The row was coded afresh, so every cell is dormant.
    Fresh = 2,
}

/// What is remembered of an entity as a whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Entity {
    pub(super) live_cells: u32,
    /// It may be true when no discrete cell is live. It only saves looking.
    pub(super) has_live_discrete: bool,
    pub(super) restlessness: Restlessness,
    /// A lane made a fast move in the last row that was not a repeat.
    pub(super) is_fast: bool,
    /// For each recent row: was it a repeat?
    pub(super) repeats: History,
    pub(super) pace: Pace,
}

/// What is remembered of one group of an entity's cells. A group at rest needs only its first cache line.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct GroupState {
    /// The last row's, which are updated as the new one is coded.
    pub(super) cells: Cells,
    pub(super) live: Mask,
    pub(super) lanes: Lanes,
    pub(super) discrete: [Discrete; GROUP],
}

/// All that is remembered of the entities, and the frame to encode.
pub(super) struct World<'a> {
    /// For each of the roster's slots: one entity, and `group_count` states.
    pub(super) entities: &'a mut [Entity],
    pub(super) states: &'a mut [GroupState],
    pub(super) group_count: usize,
    /// The cells to encode, as points of their grids, in rows of `width`. The last row can be read in whole groups.
    pub(super) points: &'a [i32],
    pub(super) width: usize,
}

/// Where a row is: its entity's slot, and its position in the frame.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub(super) slot: usize,
    pub(super) index: usize,
}

impl World<'_> {
    /// Lends the world to code that is not inlined. The original can then stay in registers.
    #[inline(always)]
    pub(super) fn lend(&mut self) -> World<'_> {
        World { entities: self.entities, states: self.states, ..*self }
    }

    #[inline(always)]
    pub(super) fn row<C: Coder>(&mut self, Seat { slot, index }: Seat) -> Row<'_> {
        let count = self.group_count;
        let input = if C::ENCODING { self.points[index * self.width..][..count * GROUP].as_chunks().0 } else { &[] };
        Row { entity: &mut self.entities[slot], groups: &mut self.states[slot * count..][..count], input }
    }
}

/// One entity's row, as it is being coded.
pub(super) struct Row<'a> {
    pub(super) entity: &'a mut Entity,
    pub(super) groups: &'a mut [GroupState],
    /// The cells to encode, with others after them up to the end of the last group. When decoding it is empty.
    pub(super) input: &'a [Cells],
}

impl Row<'_> {
    pub(super) fn cell(&mut self, cell: usize) -> &mut i32 {
        &mut self.groups[cell / GROUP].cells[cell % GROUP]
    }

    pub(super) fn input(&self, cell: usize) -> i32 {
        self.input.get(cell / GROUP).map_or(0, |group| group[cell % GROUP])
    }

    /// Encoding only: returns whether these cells already have their new values.
    pub(super) fn has_same(&self, cells: &[usize]) -> bool {
        cells.iter().all(|&cell| self.groups[cell / GROUP].cells[cell % GROUP] == self.input(cell))
    }
}
