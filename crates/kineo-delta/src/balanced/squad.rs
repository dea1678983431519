//! The rows of a frame, in **squads** of eight. One decision says that none of a squad's rows is unusual.

use super::counters::EVEN;
use super::entity::{Restlessness, Seat, World};
use super::kernel::{Job, Kernel};
use super::row::{RowCoder, has_habit};
use super::tuning::SOMETIMES;
use super::unusual::Blobs;
use crate::adaptive::context::context;
use crate::adaptive::range::Coder;
use crate::error::Fault;
use crate::layout::TRANSIENT_MARKS;
use crate::roster::Entry;

/// How many rows make a squad.
const SQUAD: usize = 8;
/// Each of a frame's first squads has a context of its own, and the rest share one.
const SQUAD_CONTEXTS: usize = 32;

/// The job of coding a frame's rows.
pub(super) struct Squads<'a, C> {
    pub(super) rows: &'a mut RowCoder<C>,
    pub(super) world: World<'a>,
    pub(super) entries: &'a [Entry],
    pub(super) blobs: Blobs<'a>,
    /// Every row is coded afresh.
    pub(super) after_gap: bool,
}

/// What is known of a squad before it is coded. In each mask, bit `n` is for the squad's row `n`.
#[derive(Clone, Copy, Default)]
struct Survey {
    /// The rows that are coded afresh, whatever they hold.
    new: u32,
    /// The numbers of all the other entities' restlessness, joined by a bitwise or.
    restlessness: u32,
    /// Encoding only: the rows that are unusual, and those that are repeats.
    unusual: u32,
    repeats: u32,
}

impl<C: Coder> Job for Squads<'_, C> {
    type Output = Result<(), Fault>;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Result<(), Fault> {
        let Squads { rows, mut world, entries, mut blobs, after_gap } = self;
        for (number, squad) in entries.chunks(SQUAD).enumerate() {
            let first_row = number * SQUAD;
            let survey = if after_gap {
                Survey { new: u32::MAX, ..Survey::default() }
            } else {
                survey(kernel, rows, &mut world, &blobs, squad, first_row)
            };

            rows.model.coder.set_field(None);
            let chance = if survey.restlessness == 0 { SOMETIMES } else { EVEN };
            let context = context!(Squad, 4 * number.min(SQUAD_CONTEXTS - 1) as u32 + survey.restlessness);
            let has_unusual = rows.counters.bit(&mut rows.model.coder, chance, context, survey.unusual != 0);

            if has_unusual || survey.new != 0 {
                code_mixed_squad(rows, world.lend(), &mut blobs, (squad, first_row), survey, has_unusual)?;
            } else {
                for (member, entry) in squad.iter().enumerate() {
                    let seat = Seat { slot: entry.slot, index: first_row + member };
                    rows.code_usual(&mut world, seat, survey.repeats >> member & 1 != 0);
                }
            }
            if rows.moves.is_full() {
                rows.code_moves(world.lend());
            }
        }

        rows.end_frame(world);
        Ok(())
    }
}

/// Looks a squad over. It also clears the marks that last for one row.
#[inline(always)]
fn survey<K: Kernel, C: Coder>(
    kernel: K,
    rows: &RowCoder<C>,
    world: &mut World,
    blobs: &Blobs,
    squad: &[Entry],
    first_row: usize,
) -> Survey {
    let groups = &rows.plan.groups[..world.group_count];
    let mut survey = Survey::default();
    for (member, entry) in squad.iter().enumerate() {
        if entry.arrived {
            survey.new |= 1 << member;
            continue;
        }
        let seat = Seat { slot: entry.slot, index: first_row + member };
        let restlessness = world.entities[seat.slot].restlessness;
        survey.restlessness |= restlessness as u32;
        if restlessness == Restlessness::Fresh {
            *world.row::<C>(seat).cell(rows.plan.first_mark) &= !TRANSIENT_MARKS;
        }
        if !C::ENCODING {
            continue;
        }

        let row = world.row::<C>(seat);
        let mut woken = 0;
        let mut moved = 0;
        for ((group, state), input) in groups.iter().zip(row.groups.iter()).zip(row.input) {
            let changed = kernel.differences(&state.cells, input) & group.cells;
            woken |= changed & !state.live;
            moved |= changed & (group.axes | group.charts);
        }

        let is_repeat = row.entity.is_fast & (moved == 0);
        let has_new_blob = !rows.dictionaries.is_empty() && blobs.have_changed(seat, rows.dictionaries.len());
        let is_unusual = (woken != 0) | has_new_blob | (is_repeat & !has_habit(row.entity));
        survey.unusual |= u32::from(is_unusual) << member;
        survey.repeats |= u32::from(is_repeat) << member;
    }
    survey
}

/// Codes a squad in which some rows are new or unusual.
#[inline(never)]
fn code_mixed_squad<C: Coder>(
    rows: &mut RowCoder<C>,
    mut world: World,
    blobs: &mut Blobs,
    (squad, first_row): (&[Entry], usize),
    survey: Survey,
    has_unusual: bool,
) -> Result<(), Fault> {
    let mut has_had_unusual = false;
    for (member, entry) in squad.iter().enumerate() {
        let seat = Seat { slot: entry.slot, index: first_row + member };
        let is_in = |mask: u32| mask >> member & 1 != 0;
        if is_in(survey.new) {
            rows.code_new(&mut world.row::<C>(seat), blobs, seat, entry.arrived)?;
        } else if has_unusual
            && rows.code_is_unusual(&world.entities[seat.slot], has_had_unusual, is_in(survey.unusual))
        {
            has_had_unusual = true;
            rows.code_unusual(&mut world, blobs, seat, is_in(survey.repeats))?;
        } else {
            rows.code_usual(&mut world, seat, is_in(survey.repeats));
        }
    }
    Ok(())
}
