//! One entity's row: decides which parts of it need coding, and codes them in order.
//!
//! A row with no useful history is coded **afresh**, as plain differences. Any other row is coded as:
//!
//! 1. If the entity is **asleep**, having been unchanged for a while: whether it still is. If so, that is all.
//! 2. If it is moving fast: whether the row is a **repeat**, with every axis exactly as before.
//! 3. Its discrete cells.
//! 4. Unless it is a repeat, the move of each axis.

use super::chart;
use super::discrete::{self, DiscreteCell, Rhythm};
use super::entity::{Entity, EntityState};
use super::lane::{AxisModel, Lane};
use super::timing::Timing;
use super::trend::Trend;
use super::tuning::{
    CHANGE_SURPRISE, DORMANT_AFTER, FIRST_STEADINESS, REPEAT_PRIOR, REPEAT_SPEED, SLEEP_PRIOR, SURPRISE_KEPT_PER_ROW,
};
use crate::Shape;
use crate::adaptive::axis::{Axis, Geometry, push_axes};
use crate::adaptive::context::context;
use crate::adaptive::history::History;
use crate::adaptive::math::times_gain;
use crate::adaptive::model::Model;
use crate::adaptive::range::Coder;
use crate::layout::ROTATION_COORDINATES;
use crate::roster::Entry;

/// An entity that is coded afresh is nearly asleep already. Scenery must fall asleep sooner than something that has
/// moved, or a large world would never be asleep within a block.
const FIRST_IDLE: u32 = DORMANT_AFTER - 2;

/// The parts of a row, and what rows have taught about all entities.
pub(super) struct RowCoder {
    pub(super) axes: Vec<Axis>,
    pub(super) discrete_cells: Vec<DiscreteCell>,
    /// One for each axis.
    axis_models: Vec<AxisModel>,
    /// See [`timing`](super::timing). The step after a repeat spans a missed sample, so it is learned apart.
    steadiness: i64,
    steadiness_after_repeat: i64,
    /// For each fast entity so far in this frame: was its row a repeat?
    frame_repeats: History,
    now: i64,
}

impl RowCoder {
    pub(super) fn new(shape: &Shape) -> Self {
        let mut rows = RowCoder {
            axes: Vec::new(),
            discrete_cells: discrete::cells(shape),
            axis_models: Vec::new(),
            steadiness: 0,
            steadiness_after_repeat: 0,
            frame_repeats: History::default(),
            now: 0,
        };
        rows.reset(shape);
        rows
    }

    pub(super) fn reset(&mut self, shape: &Shape) {
        self.steadiness = FIRST_STEADINESS;
        self.steadiness_after_repeat = FIRST_STEADINESS;
        // The axes are listed again, because a block changes their source grids.
        self.axes.clear();
        push_axes(shape, &mut self.axes);
        self.axis_models.clear();
        self.axis_models.resize(self.axes.len(), AxisModel::default());
    }

    pub(super) fn begin_frame(&mut self, now: i64) {
        self.now = now;
        self.frame_repeats = History::default();
    }

    /// Forgets the entity's motion, and codes its row as differences from the last, which is zeros if it just arrived.
    pub(super) fn code_afresh<C: Coder>(&self, model: &mut Model<C>, state: EntityState, entry: Entry, input: &[i32]) {
        let EntityState { entity, cells, lanes, rhythms, .. } = state;
        *entity = Entity { idle: FIRST_IDLE, timing: Timing::starting_at(self.now), ..Entity::default() };
        lanes.fill(Lane::default());
        rhythms.fill(Rhythm::default());

        let mut code_cell = |field, cell: usize, geometry: Geometry| {
            model.coder.set_field(Some(field));
            let input_change = if C::ENCODING { geometry.change(cells[cell], input[cell]) } else { 0 };
            let change = model.number([context!(FirstCell, cell, entry.arrived)], input_change.into());
            cells[cell] = geometry.apply(cells[cell], change as i32);
        };
        for discrete in &self.discrete_cells {
            code_cell(discrete.field, discrete.cell, Geometry::Line);
        }
        for axis in &self.axes {
            if let Some(chart_cell) = axis.chart_cell() {
                code_cell(axis.field, chart_cell, Geometry::Line);
            }
            code_cell(axis.field, axis.cell, axis.geometry);
        }
    }

    /// Codes a row that continues from the last. Its rare cells are already up to date.
    #[inline(always)]
    pub(super) fn code<C: Coder>(&mut self, model: &mut Model<C>, mut state: EntityState, input: &[i32]) {
        model.coder.set_field(None);
        state.entity.idle = state.entity.idle.saturating_add(1);
        let asleep = state.entity.idle > DORMANT_AFTER;
        if asleep {
            let contexts = [context!(Sleeps), context!(Sleeps, state.id)];
            let unchanged = model.expect(SLEEP_PRIOR, contexts, C::ENCODING && input == state.cells);
            if unchanged {
                state.entity.timing.sampled = self.now;
                return;
            }
        }

        let repeat = self.code_repeat(model, &state, input);
        state.entity.repeats.push(repeat);

        let situation = u32::from(asleep) << 1 | u32::from(repeat);
        discrete::code_all(model, &self.discrete_cells, &mut state, situation, input);
        if !repeat {
            self.code_motion(model, state, input);
        }
    }

    /// Codes whether the row is a repeat. A fast entity does not stop dead, so a repeat means that the game did not
    /// update it in time. Its trackers must not take that for a stop.
    #[inline(always)]
    fn code_repeat<C: Coder>(&mut self, model: &mut Model<C>, state: &EntityState, input: &[i32]) -> bool {
        let is_fast = state.lanes.iter().any(|lane| lane.last_move.unsigned_abs() >= REPEAT_SPEED);
        if !is_fast {
            return false;
        }
        let repeats = state.entity.repeats;
        let contexts = [
            context!(RepeatByRow, repeats.latest(2), self.frame_repeats.latest(3)),
            context!(RepeatByHistory, repeats.latest(10)),
        ];
        let input_repeats = C::ENCODING && self.axes.iter().all(|axis| axis.is_same(state.cells, input));
        let repeat = model.expect(REPEAT_PRIOR, contexts, input_repeats);
        self.frame_repeats.push(repeat);
        repeat
    }

    /// Codes the move of each axis.
    #[inline(always)]
    fn code_motion<C: Coder>(&mut self, model: &mut Model<C>, state: EntityState, input: &[i32]) {
        let EntityState { entity, cells, lanes, .. } = state;
        let follows_repeat = entity.repeats.previous();
        let steadiness = if follows_repeat { &mut self.steadiness_after_repeat } else { &mut self.steadiness };
        let step = entity.timing.begin_step(self.now, *steadiness);

        let discrete_changed = entity.idle == 0;
        let kept_surprise = times_gain(entity.surprise, SURPRISE_KEPT_PER_ROW);
        let surprise = kept_surprise + CHANGE_SURPRISE * i64::from(discrete_changed);
        let mut trend = Trend { step_ratio: step.ratio, surprise, ..Trend::default() };
        // The first bit marks where the row's history starts. The second treats the discrete cells as one more lane.
        trend.moves.push(true);
        trend.moves.push(discrete_changed);

        for (index, &axis) in self.axes.iter().enumerate() {
            let Axis { field, cell, geometry } = axis;
            model.coder.set_field(Some(field));
            if let Some(chart_cell) = axis.chart_cell() {
                let rotation_cells = &mut cells[chart_cell..][..1 + ROTATION_COORDINATES];
                let rotation_lanes = &mut lanes[index..][..ROTATION_COORDINATES];
                chart::code(model, rotation_cells, rotation_lanes, input[chart_cell]);
            }
            let input_change = if C::ENCODING { geometry.change(cells[cell], input[cell]) } else { 0 };
            let change = lanes[index].code(model, &mut self.axis_models[index], cell, &mut trend, input_change);
            // Even a move of zero must be applied: the cell may be from a coarser grid, and off this one.
            cells[cell] = if C::ENCODING { input[cell] } else { geometry.apply(cells[cell], change) };
            if change != 0 {
                entity.idle = 0;
            }
        }

        entity.timing.end_step(self.now, step, trend.overshoot, steadiness);
        entity.surprise = trend.surprise;
    }
}
