//! One frame of the predictive codec.

use super::blob::Dictionary;
use super::clock::Clock;
use super::context::context;
use super::discrete::Rhythm;
use super::lane::Lane;
use super::model::Model;
use super::presence::Presence;
use super::range::{Coder, NO_FIELD};
use super::row::{Entity, Memory, Rows};
use super::tuning::SURE_PRIOR;
use crate::error::Fault;
use crate::layout::TRANSIENT_MARKS;
use crate::roster::{Entry, Roster};
use crate::{Frame, Layout, Limits, Shape};

pub(super) struct FrameCoder<C> {
    pub(super) shape: Shape,
    pub(super) model: Model<C>,
    clock: Clock,
    presence: Presence,
    rows: Rows,
    rare_cells: Vec<usize>,
    /// One for each blob of a row, after its field.
    dictionaries: Vec<(usize, Dictionary)>,
    /// The row that a decoder wants.
    blank: Vec<i32>,
    pub(super) roster: Roster,
    /// By the roster's slots.
    entities: Vec<Entity>,
    lanes: Vec<Lane>,
    rhythms: Vec<Rhythm>,
}

impl<C: Coder> FrameCoder<C> {
    pub(super) fn new(shape: &Shape, coder: C) -> Self {
        let blob_fields = shape.fields().enumerate().filter(|(_, (layout, _))| *layout == Layout::Blob);
        FrameCoder {
            shape: shape.clone(),
            model: Model::new(coder),
            clock: Clock::default(),
            presence: Presence::default(),
            rows: Rows::new(shape),
            rare_cells: shape.rare_cells().collect(),
            dictionaries: blob_fields.map(|(field, _)| (field, Dictionary::default())).collect(),
            blank: vec![0; shape.width()],
            roster: Roster::new(shape),
            entities: Vec::new(),
            lanes: Vec::new(),
            rhythms: Vec::new(),
        }
    }

    pub(super) fn reset(&mut self) {
        self.model.forget();
        self.clock.reset();
        self.presence.reset();
        self.rows.reset(&self.shape);
        self.dictionaries.iter_mut().for_each(|(_, dictionary)| dictionary.reset());
        self.roster.clear();
    }

    pub(super) fn code(&mut self, step: i64, wanted: &Frame, limits: &Limits) -> Result<i64, Fault> {
        self.model.coder.charge(NO_FIELD);
        let step = self.clock.code(&mut self.model, step);
        self.code_presence(&wanted.ids, limits)?;
        self.code_grids(&wanted.cells);
        self.code_rare_cells(&wanted.cells);
        self.code_rows(&wanted.cells);
        self.code_blobs(wanted, limits)?;
        Ok(step)
    }

    fn code_presence(&mut self, wanted: &[u64], limits: &Limits) -> Result<(), Fault> {
        let FrameCoder { model, presence, roster, .. } = self;
        roster.begin_frame();
        if self.shape.is_sparse() {
            presence.code_sparse(model, roster, wanted, limits)?;
        } else {
            presence.code_dense(model, roster, &self.entities, wanted, limits)?;
        }
        let slots = roster.owners.len().max(self.entities.len());
        self.entities.resize(slots, Entity::default());
        self.lanes.resize(slots * self.rows.axes.len(), Lane::default());
        self.rhythms.resize(slots * self.rows.discrete.len(), Rhythm::default());
        Ok(())
    }

    fn code_grids(&mut self, wanted: &[i32]) {
        let count = self.rows.axes.len();
        for (index, axis) in self.rows.axes.iter_mut().enumerate() {
            if axis.code_grid(&mut self.model, self.clock.is_first_frame(), wanted, self.shape.width()) {
                self.lanes.iter_mut().skip(index).step_by(count).for_each(|lane| *lane = Lane::default());
            }
        }
    }

    /// Marks and high halves. Most frames need one flag for them all.
    fn code_rare_cells(&mut self, wanted: &[i32]) {
        let FrameCoder { model, rare_cells, roster: Roster { entries, cells, .. }, .. } = self;
        let (width, first_mark) = (self.shape.width(), self.shape.first_mark());
        entries.iter().for_each(|entry| cells[entry.slot * width + first_mark] &= !TRANSIENT_MARKS);
        let same = |entry: &Entry, row: &[i32], cells: &[i32]| {
            rare_cells.iter().all(|&cell| row[cell] == cells[entry.slot * width + cell])
        };
        let all_same = entries.iter().zip(wanted.chunks_exact(width)).all(|(entry, row)| same(entry, row, cells));
        if model.expect(SURE_PRIOR, [context!(AllRareSame)], all_same) {
            return;
        }
        for (index, entry) in entries.iter().enumerate() {
            let row = if C::ENCODING { &wanted[index * width..][..width] } else { &self.blank };
            if model.flag([context!(RareSame, entry.arrived)], C::ENCODING && same(entry, row, cells)) {
                continue;
            }
            for &cell in rare_cells.iter() {
                let old = &mut cells[entry.slot * width + cell];
                *old ^= model.number([context!(RareChange, cell)], (*old ^ row[cell]).into()) as i32;
            }
        }
    }

    fn code_rows(&mut self, wanted: &[i32]) {
        let (width, lanes, rhythms) = (self.shape.width(), self.rows.axes.len(), self.rows.discrete.len());
        // The steps between the frames of a sparse track say little of any one entity.
        let gap = self.clock.gap && !self.shape.is_sparse();
        self.rows.begin_frame(self.clock.now);
        for (index, (&Entry { slot, arrived }, &id)) in self.roster.entries.iter().zip(&self.roster.ids).enumerate() {
            let row = if C::ENCODING { &wanted[index * width..][..width] } else { &self.blank };
            let memory = Memory {
                id,
                entity: &mut self.entities[slot],
                cells: &mut self.roster.cells[slot * width..][..width],
                lanes: &mut self.lanes[slot * lanes..][..lanes],
                rhythms: &mut self.rhythms[slot * rhythms..][..rhythms],
            };
            if arrived || gap || memory.cells[self.shape.first_mark()] & TRANSIENT_MARKS != 0 {
                self.rows.code_afresh(&mut self.model, memory, arrived, row);
            } else {
                self.rows.code(&mut self.model, memory, row);
            }
        }
    }

    fn code_blobs(&mut self, wanted: &Frame, limits: &Limits) -> Result<(), Fault> {
        let (count, mut spelled) = (self.dictionaries.len(), 0);
        for (at, (field, dictionary)) in self.dictionaries.iter_mut().enumerate() {
            self.model.coder.charge(*field);
            for (index, entry) in self.roster.entries.iter().enumerate() {
                let (blob, wanted) =
                    (&mut self.roster.blobs[entry.slot * count + at], wanted.blobs.get(index * count + at));
                dictionary.code(&mut self.model, *field, blob, wanted, &mut spelled, limits)?;
            }
        }
        Ok(())
    }
}
