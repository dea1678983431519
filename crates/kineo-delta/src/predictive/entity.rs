//! What the codec remembers of each entity besides its last row, stored by the roster's slots.

use super::discrete::Rhythm;
use super::lane::Lane;
use super::timing::Timing;
use crate::adaptive::history::History;

/// What is remembered of an entity as a whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Entity {
    /// Rows since a cell last changed.
    pub(super) idle: u32,
    /// For each recent row: was it a repeat?
    pub(super) repeats: History,
    /// The surprise at the end of its last row.
    pub(super) surprise: i64,
    pub(super) timing: Timing,
}

/// Everything that is remembered of the entity whose row is being coded.
pub(super) struct EntityState<'a> {
    pub(super) id: u64,
    pub(super) entity: &'a mut Entity,
    /// Its last row, which is updated cell by cell.
    pub(super) cells: &'a mut [i32],
    /// One for each axis.
    pub(super) lanes: &'a mut [Lane],
    /// One for each discrete cell.
    pub(super) rhythms: &'a mut [Rhythm],
}
