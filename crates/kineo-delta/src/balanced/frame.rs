//! One frame of the balanced codec: its step, its ids, its source grids, each row, and then the cells that wake.

use super::counters::EVEN;
use super::entity::{Entity, GroupState, World};
use super::grids::Grids;
use super::kernel::Path;
use super::lanes::GROUP;
use super::row::RowCoder;
use super::squad::Squads;
use super::tables::Tables;
use super::tuning::SELDOM;
use super::unusual::Blobs;
use crate::adaptive::clock::{CHOICE_BITS, Clock};
use crate::adaptive::context::context;
use crate::adaptive::presence::Presence;
use crate::adaptive::range::Coder;
use crate::error::Fault;
use crate::roster::Roster;
use crate::{Frame, Limits, Shape};

/// The context of a step looks back over a run of at most this many equal choices, after the latest.
const LONGEST_RUN: u32 = 12;

/// What the encoder and the decoder both remember from one frame to the next.
pub(super) struct FrameCoder<C> {
    pub(super) shape: Shape,
    pub(super) roster: Roster,
    pub(super) rows: RowCoder<C>,
    clock: Clock,
    presence: Presence,
    grids: Grids,
    /// For each of the roster's slots: one entity, and a state for each group.
    entities: Vec<Entity>,
    states: Vec<GroupState>,
    /// The cells to encode, as points of their grids. Enough zeros follow that the last row can be read in whole groups.
    points: Vec<i32>,
}

impl<C: Coder> FrameCoder<C> {
    pub(super) fn new(shape: &Shape, coder: C, path: Path, tables: &'static Tables) -> Self {
        FrameCoder {
            shape: shape.clone(),
            roster: Roster::without_cells(shape),
            rows: RowCoder::new(shape, coder, path, tables),
            clock: Clock::default(),
            presence: Presence::default(),
            grids: Grids::new(shape),
            entities: Vec::new(),
            states: Vec::new(),
            points: Vec::new(),
        }
    }

    /// Forgets the frames so far. Entities and states are left, because an entity's first row clears its own.
    pub(super) fn reset(&mut self) {
        self.roster.clear();
        self.clock.reset();
        self.presence.reset();
        self.grids.reset(&self.shape);
        self.rows.reset();
    }

    /// Codes a frame, and returns its step. Its ids and blobs are left in the roster.
    #[inline]
    pub(super) fn code(&mut self, input_step: i64, input: &Frame, limits: &Limits) -> Result<i64, Fault> {
        if C::ENCODING {
            self.points.clear();
            self.points.extend_from_slice(&input.cells);
            self.points.extend_from_slice(&[0; GROUP]);
        }

        self.rows.model.coder.set_field(None);
        let step = self.code_step(input_step);
        self.code_ids(&input.ids, limits)?;
        if !self.grids.is_empty() {
            let coders = (&mut self.rows.model, &mut self.rows.counters);
            let points = &mut self.points[..input.cells.len()];
            self.grids.code(coders, &self.clock, &mut self.states, &input.cells, points);
        }

        let FrameCoder { shape, roster, rows, clock, entities, states, points, .. } = self;
        rows.begin_frame(clock.now);
        let world = World { entities, states, group_count: rows.plan.groups.len(), points, width: shape.width() };
        let blobs = Blobs { stored: &mut roster.blobs, input: &input.blobs, limits };
        // The steps between the frames of a sparse shape say little about any one entity.
        let after_gap = clock.gap && !shape.is_sparse();
        rows.path.run(Squads { rows, world, entries: &roster.entries, blobs, after_gap })?;
        Ok(step)
    }

    /// A fixed rate, rounded to microseconds, gives runs of the same choice between two steps. So the context is the
    /// latest run, and the choice before it.
    #[inline(always)]
    fn code_step(&mut self, input: i64) -> i64 {
        let RowCoder { model, counters, .. } = &mut self.rows;
        self.clock.code_with(model, input, |model, history, [_, step], choice| {
            let run = ((history ^ history >> CHOICE_BITS).trailing_zeros() / CHOICE_BITS).min(LONGEST_RUN);
            let recent = history % (1 << (CHOICE_BITS * (run + 2)));
            let context = context!(StepByHistory, 16 * recent + run, choice);
            !counters.bit(&mut model.coder, EVEN, context, input != step)
        })
    }

    #[inline(always)]
    fn code_ids(&mut self, input: &[u64], limits: &Limits) -> Result<(), Fault> {
        let RowCoder { model, counters, plan, .. } = &mut self.rows;
        let FrameCoder { roster, entities, states, .. } = self;
        roster.begin_frame();
        if self.shape.is_sparse() {
            self.presence.code_sparse(model, roster, input, limits)?;
        } else {
            let is_empty = roster.ids.is_empty();
            let chance = if is_empty { EVEN } else { SELDOM };
            let input_differ = C::ENCODING && input != roster.ids;
            if !counters.bit(&mut model.coder, chance, context!(SameEntities, is_empty), input_differ) {
                return limits.check_entities(roster.ids.len() as u64);
            }
            let liveliness = |slot: usize| entities[slot].live_cells;
            self.presence.code_changes(model, roster, &liveliness, input, limits)?;
        }

        let slots = roster.owners.len();
        if slots > entities.len() {
            entities.resize(slots, Entity::default());
            states.resize(slots * plan.groups.len(), GroupState::default());
        }
        Ok(())
    }

    /// Decoding only: replaces `cells` with those of the frame that was just coded.
    #[inline]
    pub(super) fn export_cells(&self, cells: &mut Vec<i32>) {
        let width = self.shape.width();
        let group_count = self.rows.plan.groups.len();
        let length = self.roster.entries.len() * width;
        // Each row is copied in whole groups, so the last group of one runs into the next, and must be copied first.
        cells.resize(length + GROUP, 0);
        let (states, output) = (&self.states[..], &mut cells[..]);
        for group in (0..group_count).rev() {
            let mut at = group * GROUP;
            for entry in &self.roster.entries {
                output[at..at + GROUP].copy_from_slice(&states[entry.slot * group_count + group].cells);
                at += width;
            }
        }
        cells.truncate(length);
        if !self.grids.is_empty() {
            self.grids.restore(cells);
        }
    }
}
