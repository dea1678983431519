//! Which entities a frame lists.
//!
//! In a dense shape, the list is usually the same as the last. If not, there is a decision for each entity of the last
//! frame, which says whether it stays, and then the ids that arrive.
//!
//! In a sparse shape, entities tend to report in the same order each time. So each is predicted to be the one that last
//! followed the entity before it. Failing that, it is coded by its slot, or as a new id.

use super::context::{Context, context};
use super::math::bucket;
use super::model::Model;
use super::range::Coder;
use super::tuning::{STAY_PRIOR, SURE_PRIOR};
use crate::Limits;
use crate::error::Fault;
use crate::ids::{Cursor, missing};
use crate::roster::Roster;

#[derive(Default)]
pub(crate) struct Presence {
    last_new_id: u64,
    /// Sparse shapes: the slot of the last row, which may be in an earlier frame.
    last_slot: usize,
    /// Sparse shapes: for each slot, the slot that last followed it.
    successors: Vec<usize>,
    /// The frame's ids that have been coded so far.
    ids: Vec<u64>,
}

impl Presence {
    pub(crate) fn reset(&mut self) {
        self.last_new_id = 0;
        self.last_slot = 0;
        self.successors.clear();
    }

    /// Codes the ids of a dense frame, and gives them to the `roster`. `hint` gives a number for the entity in each
    /// slot, which says something of whether it will leave.
    pub(crate) fn code_dense<C: Coder>(
        &mut self,
        model: &mut Model<C>,
        roster: &mut Roster,
        hint: &dyn Fn(usize) -> u32,
        input: &[u64],
        limits: &Limits,
    ) -> Result<(), Fault> {
        let is_same = model.expect(SURE_PRIOR, [context!(SameEntities)], C::ENCODING && input == roster.ids);
        if is_same {
            return limits.check_entities(roster.ids.len() as u64);
        }
        self.code_changes(model, roster, hint, input, limits)
    }

    /// Like [`code_dense`](Self::code_dense), for a frame whose ids are known to differ from the last's.
    pub(crate) fn code_changes<C: Coder>(
        &mut self,
        model: &mut Model<C>,
        roster: &mut Roster,
        hint: &dyn Fn(usize) -> u32,
        input: &[u64],
        limits: &Limits,
    ) -> Result<(), Fault> {
        self.ids.clear();
        let mut input_cursor = Cursor::new(input);
        for (&id, entry) in roster.ids.iter().zip(&roster.entries) {
            let input_position = input_cursor.seek(id);
            let contexts = [context!(StaysByAge, bucket(hint(entry.slot))), context!(StaysById, id)];
            let stays = model.expect(STAY_PRIOR, contexts, input_position.is_some());
            if stays {
                self.ids.push(id);
            }
        }

        let mut input_arrivals = missing(input, &roster.ids).map(|(_, id)| id);
        let arrivals = self.code_count(model, input_arrivals.clone().count(), limits)?;
        for _ in 0..arrivals {
            let input_id = input_arrivals.next().unwrap_or(0);
            let id = self.code_new_id(model, input_id)?;
            self.ids.push(id);
        }
        self.ids.sort_unstable();
        self.update(roster)
    }

    /// Codes the ids of a sparse frame, and gives them to the `roster`.
    pub(crate) fn code_sparse<C: Coder>(
        &mut self,
        model: &mut Model<C>,
        roster: &mut Roster,
        input: &[u64],
        limits: &Limits,
    ) -> Result<(), Fault> {
        self.ids.clear();
        let rows = self.code_count(model, input.len(), limits)?;
        let mut previous_slot = Some(self.last_slot);
        for index in 0..rows {
            let input_id = input.get(index).copied().unwrap_or(0);
            let input_slot = if C::ENCODING { roster.remembered_slot(input_id) } else { None };
            let slot = self.code_slot(model, previous_slot, input_slot);
            let id = match slot {
                Some(slot) => {
                    *roster.owners.get(slot).ok_or(Fault::Malformed("an entity is recalled but never seen"))?
                }
                None => self.code_new_id(model, input_id)?,
            };
            self.ids.push(id);
            previous_slot = slot;
        }
        self.update(roster)?;
        self.learn_successors(roster);
        Ok(())
    }

    /// Codes the slot of the row after the one in the `previous` slot. A new entity has none yet.
    #[inline(always)]
    fn code_slot<C: Coder>(
        &self,
        model: &mut Model<C>,
        previous: Option<usize>,
        input: Option<usize>,
    ) -> Option<usize> {
        if let Some(&successor) = previous.and_then(|slot| self.successors.get(slot)) {
            let is_successor = model.flag([context!(Successor)], input == Some(successor));
            if is_successor {
                return Some(successor);
            }
        }
        let is_remembered = model.flag([context!(Remembered)], input.is_some());
        if !is_remembered {
            return None;
        }
        let slot = model.number([context!(Slot)], input.unwrap_or(0) as i64);
        // A damaged payload may give a negative slot. The caller refuses it as one that is too large.
        Some(slot.try_into().unwrap_or(usize::MAX))
    }

    fn learn_successors(&mut self, roster: &Roster) {
        self.successors.resize(roster.owners.len(), 0);
        for entry in &roster.entries {
            // The last slot is gone if the roster has just forgotten its entities.
            if let Some(successor) = self.successors.get_mut(self.last_slot) {
                *successor = entry.slot;
            }
            self.last_slot = entry.slot;
        }
    }

    /// Codes how many ids follow those in `self.ids`.
    fn code_count<C: Coder>(&self, model: &mut Model<C>, input: usize, limits: &Limits) -> Result<usize, Fault> {
        let count = model.number([context!(Arrivals)], input as i64).unsigned_abs();
        limits.check_entities(count + self.ids.len() as u64)?;
        Ok(count.try_into().unwrap_or(usize::MAX))
    }

    /// Codes an id as differences from the last new one. It is taken in halves, to stay below 2^53.
    fn code_new_id<C: Coder>(&mut self, model: &mut Model<C>, input: u64) -> Result<u64, Fault> {
        let last = self.last_new_id;
        let low = code_half(model, context!(IdLow), last as u32, input as u32);
        let high = code_half(model, context!(IdHigh), (last >> u32::BITS) as u32, (input >> u32::BITS) as u32);
        self.last_new_id = u64::from(high) << u32::BITS | u64::from(low);
        // Without this, a false count would go on decoding ids from the zeros past the end.
        if model.coder.overrun() {
            return Err(Fault::CUT_SHORT);
        }
        Ok(self.last_new_id)
    }

    /// Makes the ids that were coded the roster's, if they ascend.
    fn update(&self, roster: &mut Roster) -> Result<(), Fault> {
        if !self.ids.is_sorted_by(|a, b| a < b) {
            return Err(Fault::Malformed("an entity is listed twice or out of order"));
        }
        roster.set_ids(&self.ids);
        Ok(())
    }
}

/// Codes half of an id as a signed difference from `old`, which wraps.
fn code_half<C: Coder>(model: &mut Model<C>, context: Context, old: u32, input: u32) -> u32 {
    let input_change = input.wrapping_sub(old) as i32;
    let change = model.number([context], input_change.into());
    old.wrapping_add(change as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;
    use crate::adaptive::testing::encoder;

    #[test]
    fn successors_are_learned_across_frames() {
        let mut model = encoder();
        let mut roster = Roster::new(&Shape::sparse(&[]).unwrap());
        let mut presence = Presence::default();
        for ids in [&[10, 20, 30][..], &[20], &[10]] {
            roster.begin_frame();
            presence.code_sparse(&mut model, &mut roster, ids, &Limits::NONE).unwrap();
            assert_eq!(roster.ids, ids);
        }
        // The slots came in the order 0, 1, 2, 1, 0.
        assert_eq!(presence.successors, [1, 0, 1]);
    }
}
