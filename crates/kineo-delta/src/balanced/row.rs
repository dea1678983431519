//! One entity's row: decides which parts of it need coding, and codes them in order.
//!
//! 1. Whether the row is **unusual**, unless its [squad](super::squad) has said that none is. If it is not, and no cell
//!    is live, that is all.
//! 2. If it is unusual: its rare cells and blobs. After a cut, the rest is coded afresh.
//! 3. If the entity is fast: whether the row is a **repeat**, with every axis exactly as before.
//! 4. If it is unusual and no repeat: its charts.
//! 5. Its live discrete cells.
//!
//! The rest waits, so that many rows can be done together: first the moves of the live axes, and at the end of the
//! frame the dormant cells that wake.

use super::counters::Counters;
use super::discrete::Successors;
use super::entity::{Entity, Restlessness, Row, Seat, World};
use super::kernel::Path;
use super::lanes::{GROUP, each};
use super::motion::{Flush, Moves, Task};
use super::plan::Plan;
use super::tables::Tables;
use super::tuning::{DISCRETE_LIVE_ROWS, OFTEN, SOMETIMES};
use super::unusual::{Blobs, Waking};
use crate::Shape;
use crate::adaptive::blob::Dictionary;
use crate::adaptive::context::context;
use crate::adaptive::model::Model;
use crate::adaptive::range::Coder;
use crate::error::Fault;
use crate::layout::TRANSIENT_MARKS;

/// An entity that had a repeat within this many rows has a **habit** of them. For any other, a repeat is unusual.
const HABIT_ROWS: u32 = 16;
/// A repeat is coded in the context of this many rows before it.
const REPEATS_REMEMBERED: u32 = 6;
/// The ages of a discrete cell from this one on share a context.
const OLDEST_AGE: u8 = 3;

/// The parts of a row, and what rows have taught about all entities.
pub(super) struct RowCoder<C> {
    pub(super) model: Model<C>,
    pub(super) counters: Counters,
    pub(super) successors: Successors,
    pub(super) plan: Plan,
    pub(super) path: Path,
    pub(super) moves: Moves,
    /// The frame's unusual rows so far.
    wakings: Vec<Waking>,
    /// One for each blob of a row.
    pub(super) dictionaries: Vec<Dictionary>,
    /// The size of the blobs that this frame has spelled out.
    pub(super) literal_bytes: u64,
    pub(super) now: i64,
}

impl<C: Coder> RowCoder<C> {
    pub(super) fn new(shape: &Shape, coder: C, path: Path, tables: &'static Tables) -> Self {
        RowCoder {
            model: Model::new(coder),
            counters: Counters::new(),
            successors: Successors::new(),
            plan: Plan::new(shape),
            path,
            moves: Moves::new(tables),
            wakings: Vec::new(),
            dictionaries: shape.blob_fields().map(Dictionary::new).collect(),
            literal_bytes: 0,
            now: 0,
        }
    }

    pub(super) fn reset(&mut self) {
        self.model.forget();
        self.counters.forget();
        self.successors.forget();
        self.moves.reset();
        for dictionary in &mut self.dictionaries {
            dictionary.reset();
        }
    }

    pub(super) fn begin_frame(&mut self, now: i64) {
        self.now = now;
        self.literal_bytes = 0;
    }

    /// Codes the moves that are waiting.
    #[inline(never)]
    pub(super) fn code_moves(&mut self, world: World) {
        let RowCoder { model, counters, plan, moves, .. } = self;
        self.path.run(Flush { moves, model, counters, groups: &plan.groups, world });
    }

    /// Codes all that is waiting.
    #[inline(always)]
    pub(super) fn end_frame(&mut self, mut world: World) {
        if !self.moves.is_empty() {
            self.code_moves(world.lend());
        }
        for index in 0..self.wakings.len() {
            let waking = self.wakings[index];
            self.code_wakes(world.row::<C>(waking.seat), waking);
        }
        self.wakings.clear();
    }

    /// Codes whether a row is unusual. `others` says whether any before it in its squad has been.
    #[inline(always)]
    pub(super) fn code_is_unusual(&mut self, entity: &Entity, others: bool, input: bool) -> bool {
        self.model.coder.set_field(None);
        let context = context!(Unusual, 8 * entity.live_cells + 2 * entity.restlessness as u32 + u32::from(others));
        self.counters.bit(&mut self.model.coder, OFTEN, context, input)
    }

    /// Codes a row that is known not to be unusual.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn code_usual(&mut self, world: &mut World, seat: Seat, input_repeats: bool) {
        let entity = &mut world.entities[seat.slot];
        entity.restlessness = Restlessness::Settled;
        if entity.live_cells == 0 {
            entity.pace.sampled = self.now;
            return;
        }
        let is_repeat = has_habit(entity) && entity.is_fast && self.code_is_repeat(entity, input_repeats);
        self.code_live_cells(world, seat, is_repeat);
    }

    /// Codes a row that is known to be unusual.
    #[inline(never)]
    pub(super) fn code_unusual(
        &mut self,
        world: &mut World,
        blobs: &mut Blobs,
        seat: Seat,
        input_repeats: bool,
    ) -> Result<(), Fault> {
        let row = &mut world.row::<C>(seat);
        let restlessness = std::mem::take(&mut row.entity.restlessness);
        // Whether something has been found that makes the row unusual. If so, cells are less likely to wake.
        let mut is_explained = self.code_rarities(row, blobs, seat, false)?;
        if *row.cell(self.plan.first_mark) & TRANSIENT_MARKS != 0 {
            self.code_afresh(row, false);
            return Ok(());
        }

        let is_repeat = row.entity.is_fast && self.code_is_repeat(row.entity, input_repeats);
        is_explained |= !is_repeat && self.code_charts(row);
        self.wakings.push(Waking { seat, restlessness, is_repeat, is_explained });
        self.code_live_cells(world, seat, is_repeat);
        Ok(())
    }

    /// A fast entity does not stop dead, so a repeat means that the game did not update it in time. Its trackers must
    /// not take that for a stop.
    #[inline(always)]
    fn code_is_repeat(&mut self, entity: &Entity, input: bool) -> bool {
        self.model.coder.set_field(None);
        let context =
            context!(RepeatByRow, 2 * entity.repeats.latest(REPEATS_REMEMBERED) + u32::from(has_habit(entity)));
        self.counters.bit(&mut self.model.coder, OFTEN, context, input)
    }

    /// Codes the live discrete cells, and queues the live axes.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn code_live_cells(&mut self, world: &mut World, seat: Seat, is_repeat: bool) {
        if world.entities[seat.slot].has_live_discrete {
            self.code_discrete_cells(world.row::<C>(seat), is_repeat);
        }

        let entity = &mut world.entities[seat.slot];
        entity.repeats.push(is_repeat);
        if is_repeat {
            return;
        }
        let follows_repeat = entity.repeats.previous();
        let step = entity.pace.advance(self.now, self.moves.pull(follows_repeat));
        entity.is_fast = false;

        for &(group, axes) in &self.plan.axes {
            let state = seat.slot * world.group_count + group;
            let moving = world.states[state].live & axes;
            if moving != 0 {
                let input = seat.index * world.width + group * GROUP;
                self.moves.push(Task { slot: seat.slot, group, state, input, step, moving, follows_repeat });
            }
        }
    }

    #[inline(always)]
    fn code_discrete_cells(&mut self, row: Row, is_repeat: bool) {
        let RowCoder { model, counters, successors, plan, .. } = self;
        let coder = &mut model.coder;
        // A hash of the cells that have changed so far, because changes tend to come together.
        let mut changes = u32::from(is_repeat);
        row.entity.has_live_discrete = false;
        for (index, (group, state)) in plan.groups.iter().zip(row.groups).enumerate() {
            for lane in each(state.live & group.discrete) {
                coder.set_field(Some(group.fields[lane]));
                let cell = index * GROUP + lane;
                let discrete = &mut state.discrete[lane];
                let old = state.cells[lane];
                let input = if C::ENCODING { row.input[index][lane] } else { 0 };
                row.entity.has_live_discrete = true;

                let context = context!(Changes, changes, 4 * cell + usize::from(discrete.age.min(OLDEST_AGE)));
                if counters.bit(coder, SOMETIMES, context, input != old) {
                    state.cells[lane] = successors.code(coder, counters, discrete, cell, [old, input]);
                    changes = context!(Changes, changes, cell).hash();
                    continue;
                }
                discrete.age += 1;
                if discrete.age == DISCRETE_LIVE_ROWS {
                    state.live &= !(1 << lane);
                    row.entity.live_cells -= 1;
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn has_habit(entity: &Entity) -> bool {
    entity.repeats.latest(HABIT_ROWS) != 0
}
