//! The parts of a row that are coded only when it is unusual. They are rare enough to take one cell at a time.

use super::counters::{Counters, EVEN};
use super::entity::{Entity, Restlessness, Row, Seat};
use super::lanes::{GROUP, Motion, each};
use super::pace::Pace;
use super::row::RowCoder;
use super::symbol::code_magnitude;
use super::tuning::{FAST_MOVE, OFTEN, SOMETIMES};
use crate::Limits;
use crate::adaptive::border::Heading;
use crate::adaptive::context::context;
use crate::adaptive::model::Model;
use crate::adaptive::range::Coder;
use crate::error::Fault;
use crate::layout::{ROTATION_COORDINATES, TRANSIENT_MARKS};

/// Where to find the blobs of a frame's rows. Most rows never look.
pub(super) struct Blobs<'a> {
    /// The roster's.
    pub(super) stored: &'a mut [Vec<u8>],
    /// Those to encode.
    pub(super) input: &'a crate::Blobs,
    pub(super) limits: &'a Limits,
}

impl Blobs<'_> {
    /// Encoding only: returns whether any of a row's `count` blobs differs from its last.
    #[inline(never)]
    pub(super) fn have_changed(&self, seat: Seat, count: usize) -> bool {
        let stored = &self.stored[seat.slot * count..][..count];
        stored.iter().zip(seat.index * count..).any(|(old, index)| old != self.input.get(index))
    }
}

/// An unusual row, whose dormant cells are coded at the end of the frame.
#[derive(Clone, Copy)]
pub(super) struct Waking {
    pub(super) seat: Seat,
    pub(super) restlessness: Restlessness,
    pub(super) is_repeat: bool,
    pub(super) is_explained: bool,
}

impl<C: Coder> RowCoder<C> {
    /// Codes the row of an entity that has just arrived, or that follows a gap.
    #[inline(never)]
    pub(super) fn code_new(
        &mut self,
        row: &mut Row,
        blobs: &mut Blobs,
        seat: Seat,
        arrived: bool,
    ) -> Result<(), Fault> {
        if arrived {
            for state in row.groups.iter_mut() {
                state.cells = [0; GROUP];
            }
        }
        *row.cell(self.plan.first_mark) &= !TRANSIENT_MARKS;
        self.code_rarities(row, blobs, seat, arrived)?;
        self.code_afresh(row, arrived);
        Ok(())
    }

    /// Codes the rare cells and the blobs. Returns whether any was coded as changed.
    #[inline(never)]
    pub(super) fn code_rarities(
        &mut self,
        row: &mut Row,
        blobs: &mut Blobs,
        seat: Seat,
        arrived: bool,
    ) -> Result<bool, Fault> {
        self.model.coder.set_field(None);
        let input_rare = C::ENCODING && !row.has_same(&self.plan.rare_cells);
        let is_rare = self.counters.bit(&mut self.model.coder, SOMETIMES, context!(RareSame, arrived), input_rare);
        if is_rare {
            for &cell in &self.plan.rare_cells {
                let input_flips = *row.cell(cell) ^ row.input(cell);
                *row.cell(cell) ^= self.model.number([context!(RareChange, cell)], input_flips.into()) as i32;
            }
        }

        let mut has_changed = is_rare;
        let count = self.dictionaries.len();
        for (offset, dictionary) in self.dictionaries.iter_mut().enumerate() {
            self.model.coder.set_field(Some(dictionary.field));
            let blob = &mut blobs.stored[seat.slot * count + offset];
            let input = blobs.input.get(seat.index * count + offset);
            has_changed |= dictionary.code(&mut self.model, blob, input, &mut self.literal_bytes, blobs.limits)?;
        }
        Ok(has_changed)
    }

    /// Makes every cell dormant, and codes each as a difference from the last row, which is zeros after an arrival.
    #[inline(never)]
    pub(super) fn code_afresh(&mut self, row: &mut Row, arrived: bool) {
        let pace = Pace::starting_at(self.now);
        *row.entity = Entity { restlessness: Restlessness::Fresh, pace, ..Entity::default() };
        for state in row.groups.iter_mut() {
            state.live = 0;
            state.discrete = Default::default();
        }

        for group in &self.plan.groups {
            for lane in each(group.ordinary()) {
                self.model.coder.set_field(Some(group.fields[lane]));
                let cell = group.first_cell + lane;
                let old = *row.cell(cell);
                let input_change = group.change(lane, old, row.input(cell));
                let change = self.model.number([context!(FirstCell, cell, arrived)], input_change.into());
                *row.cell(cell) = group.apply(lane, old, change as i32);
            }
        }
    }

    /// Codes the charts of the rotations. Returns whether any was coded as changed.
    #[inline(never)]
    pub(super) fn code_charts(&mut self, row: &mut Row) -> bool {
        let charts = &self.plan.charts;
        let input_differ = C::ENCODING && !row.has_same(charts);
        let context = context!(AllChartsSame, row.entity.live_cells);
        self.model.coder.set_field(None);
        if charts.is_empty() || !self.counters.bit(&mut self.model.coder, OFTEN, context, input_differ) {
            return false;
        }

        for &chart in charts {
            self.model.coder.set_field(Some(self.plan.groups[chart / GROUP].fields[chart % GROUP]));
            code_chart(&mut self.model, &mut self.counters, row, chart);
        }
        true
    }

    /// Codes which dormant cells change, and how.
    #[inline(never)]
    pub(super) fn code_wakes(&mut self, row: Row, waking: Waking) {
        let Waking { restlessness, is_repeat, is_explained, .. } = waking;
        let RowCoder { model, counters, successors, plan, .. } = self;
        // A hash of the situation and of the cells that have woken so far, because they tend to wake together.
        let mut wakes = 4 * restlessness as u32 + 2 * u32::from(is_repeat) + u32::from(is_explained);

        for (index, (group, state)) in plan.groups.iter().zip(row.groups).enumerate() {
            let input = if C::ENCODING { &row.input[index] } else { &[0; GROUP] };
            let dormant = (group.axes | group.discrete) & !state.live;
            let input_wakes = C::ENCODING && each(dormant).any(|lane| state.cells[lane] != input[lane]);
            let context = context!(GroupWakes, index, dormant, wakes);
            model.coder.set_field(None);
            if dormant == 0 || !counters.bit(&mut model.coder, EVEN, context, input_wakes) {
                continue;
            }

            for lane in each(dormant) {
                model.coder.set_field(Some(group.fields[lane]));
                let cell = group.first_cell + lane;
                let (old, new) = (state.cells[lane], input[lane]);
                let context = context!(Wakes, cell, wakes);
                if !counters.bit(&mut model.coder, OFTEN, context, old != new) {
                    continue;
                }

                if group.discrete & 1 << lane != 0 {
                    let discrete = &mut state.discrete[lane];
                    state.cells[lane] = successors.code(&mut model.coder, counters, discrete, cell, [old, new]);
                    row.entity.has_live_discrete = true;
                } else {
                    let input_change = group.change(lane, old, new);
                    let change = code_first_move(model, counters, cell, restlessness, input_change);
                    state.cells[lane] = group.apply(lane, old, change);
                    state.lanes.set_motion(lane, Motion::starting(change));
                    row.entity.is_fast |= change.unsigned_abs() >= FAST_MOVE as u32;
                }
                state.live |= 1 << lane;
                row.entity.live_cells += 1;
                wakes = context.hash();
            }
        }
    }
}

/// Codes a move that is not 0.
fn code_first_move<C: Coder>(
    model: &mut Model<C>,
    counters: &mut Counters,
    cell: usize,
    restlessness: Restlessness,
    input: i32,
) -> i32 {
    let magnitude = code_magnitude(model, counters, context!(FirstMove, cell, restlessness), input.unsigned_abs());
    let is_negative = model.raw(1, i64::from(input < 0)) == 1;
    (if is_negative { -magnitude } else { magnitude }) as i32
}

/// Codes the chart in the cell `chart`. If it changes, the lanes of its coordinates are carried over, and become live.
fn code_chart<C: Coder>(model: &mut Model<C>, counters: &mut Counters, row: &mut Row, chart: usize) {
    let mut cells = [*row.cell(chart); 1 + ROTATION_COORDINATES];
    let mut motions = [Motion::starting(0); ROTATION_COORDINATES];
    for (coordinate, motion) in motions.iter_mut().enumerate() {
        let cell = chart + 1 + coordinate;
        let (state, lane) = (&row.groups[cell / GROUP], cell % GROUP);
        cells[1 + coordinate] = state.cells[lane];
        if state.live & 1 << lane != 0 {
            *motion = state.lanes.motion(lane);
        }
    }

    let heading = Heading::of(&cells, motions.map(|motion| motion.cells()));
    let input = row.input(chart);
    if !counters.bit(&mut model.coder, OFTEN, context!(SameChart, heading.log_distance), input != cells[0]) {
        return;
    }
    let crossing = heading.code_chart(model, &mut cells, input);
    *row.cell(chart) = cells[0];

    let Some(crossing) = crossing else { return };
    let [a, b] = crossing.swapped;
    motions.swap(a, b);
    for (coordinate, motion) in motions.into_iter().enumerate() {
        let cell = chart + 1 + coordinate;
        let (state, lane) = (&mut row.groups[cell / GROUP], cell % GROUP);
        state.cells[lane] = cells[1 + coordinate];
        state.lanes.set_motion(lane, motion.redirected(crossing.direction(coordinate)));
        row.entity.live_cells += u32::from(state.live & 1 << lane == 0);
        state.live |= 1 << lane;
    }
}
