//! Codes the moves of the live axes, for many groups at a time.
//!
//! The work is done in passes: forecast every move, code every symbol, code whatever those leave open, and learn. Each
//! pass is a short loop whose turns hardly depend on each other, which a processor runs much faster than one long one.

use super::counters::Counters;
use super::entity::{Restlessness, World};
use super::kernel::{Forecast, Job, Kernel};
use super::lanes::{Cells, GROUP, Mask, each};
use super::pace::{FULL_PULL, Step};
use super::plan::Group;
use super::symbol::{MIDDLE, code_rest};
use super::tables::{TOTAL, Tables};
use super::tuning::FIRST_PULL;
use crate::adaptive::model::Model;
use crate::adaptive::range::Coder;

/// The most groups that are coded together. It is part of the format.
const BATCH: usize = 32;
/// A **place** numbers a lane within a batch, and fits a byte.
const PLACES: usize = BATCH * GROUP;

/// A decoder first tries the middle symbol, if its share is over this.
const LIKELY_SHARE: u32 = TOTAL / 4 * 3;

/// One group of one row, whose moves are waiting to be coded.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub(super) slot: usize,
    /// The group's number in the row, where its state is in the world, and where it starts in the frame.
    pub(super) group: usize,
    pub(super) state: usize,
    pub(super) input: usize,
    pub(super) step: Step,
    /// The live axes.
    pub(super) moving: Mask,
    pub(super) follows_repeat: bool,
}

/// A list of places.
struct Places {
    /// There is room to write a whole group after the last.
    places: [u8; PLACES + GROUP],
    count: usize,
}

/// For each mask, its lanes as the bytes of a number, from the lowest.
#[cfg(not(target_family = "wasm"))]
static LANES_OF: [u64; 1 << GROUP] = {
    let mut lists = [0; 1 << GROUP];
    let mut mask = 1_usize;
    while mask < lists.len() {
        lists[mask] = lists[mask & (mask - 1)] << u8::BITS | mask.trailing_zeros() as u64;
        mask += 1;
    }
    lists
};

impl Places {
    const EMPTY: Places = Places { places: [0; PLACES + GROUP], count: 0 };

    /// Appends the `lanes` of the task at `index`, without a branch.
    #[cfg(not(target_family = "wasm"))]
    #[inline(always)]
    fn extend(&mut self, index: usize, lanes: Mask) {
        let first_place = u64::from_le_bytes([(index * GROUP) as u8; GROUP]);
        let places = first_place + LANES_OF[usize::from(lanes)];
        self.places[self.count % PLACES..][..GROUP].copy_from_slice(&places.to_le_bytes());
        self.count += lanes.count_ones() as usize;
    }

    /// The same without the table, which would make the WebAssembly larger.
    #[cfg(target_family = "wasm")]
    fn extend(&mut self, index: usize, lanes: Mask) {
        for lane in each(lanes) {
            self.places[self.count] = (index * GROUP + lane) as u8;
            self.count += 1;
        }
    }

    /// Returns the places, and empties the list.
    #[inline(always)]
    fn take(&mut self) -> impl Iterator<Item = usize> {
        self.places[..std::mem::take(&mut self.count)].iter().map(|&place| place.into())
    }
}

/// What one pass leaves for the next, for each task of a batch.
struct Batch {
    forecasts: [Forecast; BATCH],
    tables: [Cells; BATCH],
    symbols: [Cells; BATCH],
    moves: [Cells; BATCH],
    moving: Places,
    open: Places,
}

/// The moves that are waiting, and what moves have taught about all entities.
pub(super) struct Moves {
    tables: &'static Tables,
    tasks: Vec<Task>,
    batch: Box<Batch>,
    /// See [`pace`](super::pace). The step after a repeat spans a missed sample, so it has the second to itself.
    pulls: [i32; 2],
}

impl Moves {
    pub(super) fn new(tables: &'static Tables) -> Self {
        let batch = Batch {
            forecasts: [Forecast::default(); BATCH],
            tables: [[0; GROUP]; BATCH],
            symbols: [[0; GROUP]; BATCH],
            moves: [[0; GROUP]; BATCH],
            moving: Places::EMPTY,
            open: Places::EMPTY,
        };
        Moves { tables, tasks: Vec::new(), batch: Box::new(batch), pulls: [FIRST_PULL; 2] }
    }

    pub(super) fn reset(&mut self) {
        self.pulls = [FIRST_PULL; 2];
    }

    #[inline(always)]
    pub(super) fn pull(&self, follows_repeat: bool) -> i32 {
        self.pulls[usize::from(follows_repeat)]
    }

    #[inline(always)]
    pub(super) fn push(&mut self, task: Task) {
        self.tasks.push(task);
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.tasks.is_empty()
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.tasks.len() >= BATCH
    }
}

/// The job of coding all the moves that are waiting.
pub(super) struct Flush<'a, C> {
    pub(super) moves: &'a mut Moves,
    pub(super) model: &'a mut Model<C>,
    pub(super) counters: &'a mut Counters,
    pub(super) groups: &'a [Group],
    pub(super) world: World<'a>,
}

impl<C: Coder> Job for Flush<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let Flush { moves: Moves { tables, tasks, batch, pulls }, model, counters, groups, mut world } = self;
        for tasks in tasks.chunks(BATCH) {
            let passes = Passes { kernel, tasks, groups };
            passes.forecast::<C>(batch, &mut world);
            if C::ENCODING {
                encode_symbols(&mut model.coder, tables, batch);
            } else if model.coder.is_measuring() {
                passes.decode_symbols::<C, true>(&mut model.coder, tables, batch);
            } else {
                passes.decode_symbols::<C, false>(&mut model.coder, tables, batch);
            }
            passes.code_rests(model, counters, batch);
            passes.learn::<C>(batch, &mut world, pulls);
        }
        tasks.clear();
    }
}

#[inline(always)]
fn encode_symbols<C: Coder>(coder: &mut C, tables: &Tables, batch: &mut Batch) {
    for place in batch.moving.take() {
        let table = batch.tables.as_flattened()[place] as usize;
        let symbol = batch.symbols.as_flattened()[place] as usize;
        let (start, size) = tables.get(table).share(symbol);
        coder.narrow(start, size, TOTAL);
        coder.tally(table, symbol);
    }
}

/// The passes over one batch.
#[derive(Clone, Copy)]
struct Passes<'a, K> {
    kernel: K,
    tasks: &'a [Task],
    groups: &'a [Group],
}

impl<K: Kernel> Passes<'_, K> {
    /// Forecasts the moves. When encoding, it also makes them, and finds their symbols.
    #[inline(always)]
    fn forecast<C: Coder>(self, batch: &mut Batch, world: &mut World) {
        let kernel = self.kernel;
        for (index, task) in (0..BATCH).zip(self.tasks) {
            let state = &mut world.states[task.state];
            let forecast = &mut batch.forecasts[index];
            kernel.forecast(&state.lanes, task.moving, task.step.ratio, forecast, &mut batch.tables[index]);
            batch.moving.extend(index, task.moving);
            if !C::ENCODING {
                continue;
            }

            let group = &self.groups[task.group];
            let moves = &mut batch.moves[index];
            let input = &world.points[task.input..].as_chunks().0[0];
            for lane in each(kernel.set_cells(task.moving, &mut state.cells, input, moves, &group.largest)) {
                let old = input[lane].wrapping_sub(moves[lane]);
                moves[lane] = group.change(lane, old, input[lane]);
            }

            let open = kernel.symbols(forecast, task.moving, moves, &mut batch.symbols[index]);
            batch.open.extend(index, open);
        }
    }

    #[inline(always)]
    fn decode_symbols<C: Coder, const MEASURING: bool>(self, coder: &mut C, tables: &Tables, batch: &mut Batch) {
        for place in batch.moving.take() {
            if MEASURING {
                coder.set_field(Some(self.groups[self.tasks[place / GROUP].group].fields[place % GROUP]));
            }
            let table = tables.get(batch.tables.as_flattened()[place] as usize);
            let (offset, part) = coder.position(TOTAL);
            // Each search must wait for the last. A guess need not, so it is quicker wherever it is mostly right.
            let (start, size) = table.share(MIDDLE as usize);
            if size > LIKELY_SHARE && offset.wrapping_sub(start * part) < size * part {
                coder.narrow(start, size, TOTAL);
                batch.symbols.as_flattened_mut()[place] = MIDDLE;
                continue;
            }

            let symbol = self.kernel.find(table, offset, part);
            let (start, size) = table.share(symbol);
            coder.narrow(start, size, TOTAL);
            batch.symbols.as_flattened_mut()[place] = symbol as i32;
        }

        for (index, task) in (0..BATCH).zip(self.tasks) {
            let moves = &mut batch.moves[index];
            let open = self.kernel.moves(&batch.forecasts[index], task.moving, &batch.symbols[index], moves);
            batch.open.extend(index, open);
        }
    }

    #[inline(always)]
    fn code_rests<C: Coder>(self, model: &mut Model<C>, counters: &mut Counters, batch: &mut Batch) {
        for place in batch.open.take() {
            let (index, lane) = (place / GROUP, place % GROUP);
            let group = &self.groups[self.tasks[index].group];
            model.coder.set_field(Some(group.fields[lane]));
            let cell = (group.first_cell + lane, lane);
            let symbol = batch.symbols[index][lane];
            let coded = code_rest(model, counters, &batch.forecasts[index], cell, symbol, batch.moves[index][lane]);
            if !C::ENCODING {
                batch.moves[index][lane] = coded;
            }
        }
    }

    /// Learns from the moves. When decoding, it also makes them.
    #[inline(always)]
    fn learn<C: Coder>(self, batch: &Batch, world: &mut World, pulls: &mut [i32; 2]) {
        let kernel = self.kernel;
        for ((task, forecast), moves) in self.tasks.iter().zip(&batch.forecasts).zip(&batch.moves) {
            let state = &mut world.states[task.state];
            if !C::ENCODING {
                let group = &self.groups[task.group];
                for lane in each(kernel.move_cells(task.moving, &mut state.cells, moves, &group.largest)) {
                    let old = state.cells[lane].wrapping_sub(moves[lane]);
                    state.cells[lane] = group.apply(lane, old, moves[lane]);
                }
            }

            let lesson = kernel.learn(&mut state.lanes, forecast, task.moving, moves);
            let entity = &mut world.entities[task.slot];
            entity.is_fast |= lesson.fast & !lesson.teleported != 0;
            let now_dormant = lesson.teleported | lesson.stopped;
            if now_dormant != 0 {
                state.live &= !now_dormant;
                entity.live_cells -= now_dormant.count_ones();
                if lesson.teleported != 0 {
                    entity.restlessness = Restlessness::Teleported;
                }
            }

            if task.step.lesson != 0 {
                let pull = &mut pulls[usize::from(task.follows_repeat)];
                *pull = (*pull + task.step.lesson * kernel.overshoot(forecast, task.moving, moves)).clamp(0, FULL_PULL);
            }
        }
    }
}
