//! One frame of the predictive codec: its step, its ids, the source grids, the rare cells, each row, then the blobs.

use super::discrete::Rhythm;
use super::entity::{Entity, EntityState};
use super::lane::Lane;
use super::row::RowCoder;
use crate::adaptive::blob::Dictionary;
use crate::adaptive::clock::Clock;
use crate::adaptive::context::context;
use crate::adaptive::model::Model;
use crate::adaptive::presence::Presence;
use crate::adaptive::range::Coder;
use crate::adaptive::tuning::SURE_PRIOR;
use crate::error::Fault;
use crate::layout::TRANSIENT_MARKS;
use crate::roster::{Entry, Roster};
use crate::{Frame, Limits, Shape};

/// What the encoder and the decoder both remember from one frame to the next.
pub(super) struct FrameCoder<C> {
    pub(super) shape: Shape,
    pub(super) model: Model<C>,
    pub(super) roster: Roster,
    clock: Clock,
    presence: Presence,
    rows: RowCoder,
    rare_cells: Vec<usize>,
    /// One for each blob of a row.
    dictionaries: Vec<Dictionary>,
    /// The input for every row when decoding.
    dummy_row: Vec<i32>,
    /// For each of the roster's slots: one entity, a lane for each axis, and a rhythm for each discrete cell.
    entities: Vec<Entity>,
    lanes: Vec<Lane>,
    rhythms: Vec<Rhythm>,
}

impl<C: Coder> FrameCoder<C> {
    pub(super) fn new(shape: &Shape, coder: C) -> Self {
        FrameCoder {
            shape: shape.clone(),
            model: Model::new(coder),
            roster: Roster::new(shape),
            clock: Clock::default(),
            presence: Presence::default(),
            rows: RowCoder::new(shape),
            rare_cells: shape.rare_cells().collect(),
            dictionaries: shape.blob_fields().map(Dictionary::new).collect(),
            dummy_row: vec![0; shape.width()],
            entities: Vec::new(),
            lanes: Vec::new(),
            rhythms: Vec::new(),
        }
    }

    /// Forgets the frames so far. Entities, lanes and rhythms are left, because an entity's first row clears its own.
    pub(super) fn reset(&mut self) {
        self.model.forget();
        self.roster.clear();
        self.clock.reset();
        self.presence.reset();
        self.rows.reset(&self.shape);
        for dictionary in &mut self.dictionaries {
            dictionary.reset();
        }
    }

    /// Codes a frame, leaves its rows in the roster, and returns its step.
    pub(super) fn code(&mut self, input_step: i64, input: &Frame, limits: &Limits) -> Result<i64, Fault> {
        self.model.coder.set_field(None);
        let step = self.clock.code(&mut self.model, input_step);
        self.code_ids(&input.ids, limits)?;
        self.code_grids(&input.cells);
        self.code_rare_cells(&input.cells);
        self.code_rows(&input.cells);
        self.code_blobs(input, limits)?;
        Ok(step)
    }

    fn code_ids(&mut self, input: &[u64], limits: &Limits) -> Result<(), Fault> {
        self.roster.begin_frame();
        if self.shape.is_sparse() {
            self.presence.code_sparse(&mut self.model, &mut self.roster, input, limits)?;
        } else {
            let idleness = |slot: usize| self.entities[slot].idle;
            self.presence.code_dense(&mut self.model, &mut self.roster, &idleness, input, limits)?;
        }
        let slots = self.roster.owners.len().max(self.entities.len());
        self.entities.resize(slots, Entity::default());
        self.lanes.resize(slots * self.rows.axes.len(), Lane::default());
        self.rhythms.resize(slots * self.rows.discrete_cells.len(), Rhythm::default());
        Ok(())
    }

    fn code_grids(&mut self, input: &[i32]) {
        let lanes_per_slot = self.rows.axes.len();
        for (index, axis) in self.rows.axes.iter_mut().enumerate() {
            let changed = axis.code_grid(&mut self.model, &self.clock, input, self.shape.width());
            if changed {
                // What the axis's lanes have learned is in the units of the old grid.
                for lane in self.lanes.iter_mut().skip(index).step_by(lanes_per_slot) {
                    *lane = Lane::default();
                }
            }
        }
    }

    /// Codes the marks and the high halves of wide fields. In most frames, one decision says that none changed.
    fn code_rare_cells(&mut self, input: &[i32]) {
        self.roster.clear_transient_marks(self.shape.first_mark());
        let FrameCoder { model, rare_cells, roster: Roster { entries, cells, .. }, .. } = self;
        let width = self.shape.width();

        let is_same = |entry: &Entry, input_row: &[i32], cells: &[i32]| {
            rare_cells.iter().all(|&cell| input_row[cell] == cells[entry.slot * width + cell])
        };
        let input_all_same =
            entries.iter().zip(input.chunks_exact(width)).all(|(entry, row)| is_same(entry, row, cells));
        let all_same = model.expect(SURE_PRIOR, [context!(AllRareSame)], input_all_same);
        if all_same {
            return;
        }

        for (index, entry) in entries.iter().enumerate() {
            let input_row = if C::ENCODING { &input[index * width..][..width] } else { &self.dummy_row };
            let input_same = C::ENCODING && is_same(entry, input_row, cells);
            let row_same = model.flag([context!(RareSame, entry.arrived)], input_same);
            if row_same {
                continue;
            }
            for &cell in rare_cells.iter() {
                let stored = &mut cells[entry.slot * width + cell];
                let flipped_bits = model.number([context!(RareChange, cell)], (*stored ^ input_row[cell]).into());
                *stored ^= flipped_bits as i32;
            }
        }
    }

    fn code_rows(&mut self, input: &[i32]) {
        let width = self.shape.width();
        let lanes_per_slot = self.rows.axes.len();
        let rhythms_per_slot = self.rows.discrete_cells.len();
        // The steps between the frames of a sparse shape say little about any one entity.
        let after_gap = self.clock.gap && !self.shape.is_sparse();
        self.rows.begin_frame(self.clock.now);
        for (index, (&entry, &id)) in self.roster.entries.iter().zip(&self.roster.ids).enumerate() {
            let input_row = if C::ENCODING { &input[index * width..][..width] } else { &self.dummy_row };
            let slot = entry.slot;
            let state = EntityState {
                id,
                entity: &mut self.entities[slot],
                cells: &mut self.roster.cells[slot * width..][..width],
                lanes: &mut self.lanes[slot * lanes_per_slot..][..lanes_per_slot],
                rhythms: &mut self.rhythms[slot * rhythms_per_slot..][..rhythms_per_slot],
            };
            // A transient mark is a cut or a respawn.
            if entry.arrived || after_gap || state.cells[self.shape.first_mark()] & TRANSIENT_MARKS != 0 {
                self.rows.code_afresh(&mut self.model, state, entry, input_row);
            } else {
                self.rows.code(&mut self.model, state, input_row);
            }
        }
    }

    /// Codes one blob field for every row, then the next field.
    fn code_blobs(&mut self, input: &Frame, limits: &Limits) -> Result<(), Fault> {
        let blobs_per_row = self.dictionaries.len();
        let mut literal_bytes = 0;
        for (offset, dictionary) in self.dictionaries.iter_mut().enumerate() {
            self.model.coder.set_field(Some(dictionary.field));
            for (index, entry) in self.roster.entries.iter().enumerate() {
                let stored = &mut self.roster.blobs[entry.slot * blobs_per_row + offset];
                let input_blob = input.blobs.get(index * blobs_per_row + offset);
                dictionary.code(&mut self.model, stored, input_blob, &mut literal_bytes, limits)?;
            }
        }
        Ok(())
    }
}
