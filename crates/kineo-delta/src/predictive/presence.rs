//! Which entities a frame lists.

use super::context::context;
use super::model::Model;
use super::range::Coder;
use super::row::Entity;
use super::tables::bucket;
use super::tuning::{STAY_PRIOR, SURE_PRIOR};
use crate::Limits;
use crate::error::Fault;
use crate::ids::{Cursor, missing};
use crate::roster::Roster;

#[derive(Default)]
pub(super) struct Presence {
    last_arrival: u64,
    /// Sparse shapes: the slot of the last row, and the slot that last followed each slot.
    last_slot: usize,
    successors: Vec<usize>,
    ids: Vec<u64>,
}

impl Presence {
    pub(super) fn reset(&mut self) {
        (self.last_arrival, self.last_slot) = (0, 0);
        self.successors.clear();
    }

    /// Seats the ids of a frame that lists every live entity: who stays, then who arrives.
    pub(super) fn code_dense<C: Coder>(
        &mut self,
        model: &mut Model<C>,
        roster: &mut Roster,
        entities: &[Entity],
        wanted: &[u64],
        limits: &Limits,
    ) -> Result<(), Fault> {
        if model.expect(SURE_PRIOR, [context!(SameEntities)], C::ENCODING && wanted == roster.ids) {
            return limits.check_entities(roster.ids.len() as u64);
        }
        self.ids.clear();
        let mut cursor = Cursor::new(wanted);
        for (&id, seat) in roster.ids.iter().zip(&roster.entries) {
            let stays = cursor.seek(id);
            let contexts = [context!(StaysByAge, bucket(entities[seat.slot].idle)), context!(StaysById, id)];
            if model.expect(STAY_PRIOR, contexts, stays.is_some()) {
                self.ids.push(id);
            }
        }
        let mut arrivals = missing(wanted, &roster.ids).map(|(_, id)| id);
        for _ in 0..self.code_count(model, arrivals.clone().count(), limits)? {
            let id = self.code_new_id(model, arrivals.next().unwrap_or(0))?;
            self.ids.push(id);
        }
        self.ids.sort_unstable();
        self.seat(roster)
    }

    /// Seats the ids of a frame that lists whoever reported. Entities tend to report in the same order each time.
    pub(super) fn code_sparse<C: Coder>(
        &mut self,
        model: &mut Model<C>,
        roster: &mut Roster,
        wanted: &[u64],
        limits: &Limits,
    ) -> Result<(), Fault> {
        self.ids.clear();
        let mut last = Some(self.last_slot);
        for index in 0..self.code_count(model, wanted.len(), limits)? {
            let id = wanted.get(index).copied().unwrap_or(0);
            let known = if C::ENCODING { roster.remembered_slot(id) } else { None };
            let guess = last.and_then(|last| self.successors.get(last).copied());
            last = if guess.is_some() && model.flag([context!(Successor)], known == guess) {
                guess
            } else if model.flag([context!(Remembered)], known.is_some()) {
                Some(model.number([context!(Slot)], known.unwrap_or(0) as i64).try_into().unwrap_or(usize::MAX))
            } else {
                None
            };
            let id = match last {
                Some(slot) => {
                    *roster.owners.get(slot).ok_or(Fault::Malformed("an entity is recalled but never seen"))?
                }
                None => self.code_new_id(model, id)?,
            };
            self.ids.push(id);
        }
        self.seat(roster)?;
        self.successors.resize(roster.owners.len(), 0);
        for seat in &roster.entries {
            if let Some(successor) = self.successors.get_mut(self.last_slot) {
                *successor = seat.slot;
            }
            self.last_slot = seat.slot;
        }
        Ok(())
    }

    /// Codes how many ids follow those in `self.ids`.
    fn code_count<C: Coder>(&self, model: &mut Model<C>, wanted: usize, limits: &Limits) -> Result<usize, Fault> {
        let count = model.number([context!(Arrivals)], wanted as i64).unsigned_abs();
        limits.check_entities(count + self.ids.len() as u64)?;
        Ok(count.try_into().unwrap_or(usize::MAX))
    }

    /// Codes an id as the differences of its two halves from the last new one's.
    fn code_new_id<C: Coder>(&mut self, model: &mut Model<C>, wanted: u64) -> Result<u64, Fault> {
        let mut half = |context, shift: u32| {
            let old = (self.last_arrival >> shift) as i32;
            let change = model.number([context], ((wanted >> shift) as i32).wrapping_sub(old).into());
            u64::from(old.wrapping_add(change as i32) as u32) << shift
        };
        self.last_arrival = half(context!(IdLow), 0) | half(context!(IdHigh), 32);
        if model.coder.overrun() { Err(Fault::CUT_SHORT) } else { Ok(self.last_arrival) }
    }

    fn seat(&self, roster: &mut Roster) -> Result<(), Fault> {
        if !self.ids.is_sorted_by(|a, b| a < b) {
            return Err(Fault::Malformed("an entity is listed twice or out of order"));
        }
        roster.set_ids(&self.ids);
        Ok(())
    }
}
