//! Continuous cells: predicts a lane's next move and its spread, and codes the move against that.
//! Distances are in 4096ths of a cell.

use super::context::{Context, context};
use super::model::Model;
use super::range::Coder;
use super::tables::{BINS, LEVELS, cumulative, log2};
use super::tuning::*;

const CELL: i64 = 4096;
const LOG_CELL: i64 = 12 * 256;
/// Moves and velocities are clamped to this before they enter a lane's state.
const FAR: i64 = 1 << 29;

/// An alpha-beta-gamma filter. `position` is relative to the last cell; rates are per last step.
#[derive(Clone, Copy, Default)]
struct Tracker {
    position: i64,
    velocity: i64,
    acceleration: i64,
    error: i64,
}

/// What one entity remembers of one axis.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    /// One agile, one calm.
    trackers: [Tracker; 2],
    /// The trackers' blend.
    position: i64,
    velocity: i64,
    /// Fast and slow averages of the size of the miss; zero while the velocity is unknown.
    sizes: [i64; 2],
    /// The logarithm of the next miss's scale, as far as this lane alone can tell.
    scale: i64,
    /// The last move, in cells.
    pub(super) last_move: i32,
    /// One bit per recent sample: did it move?
    moves: u32,
}

/// What the cells already coded in a row say about the next.
#[derive(Default)]
pub(super) struct Trend {
    /// The expected time step over the last one, in 4096ths.
    pub(super) ratio: i64,
    /// Positive if the fast lanes went further than predicted.
    pub(super) overshoot: i64,
    /// By how many octaves recent misses exceeded their scales.
    pub(super) surprise: i64,
    /// One bit per cell so far: did it move?
    pub(super) moves: u32,
}

impl Lane {
    #[inline(always)]
    fn dormant(&self) -> bool {
        self.moves.is_multiple_of(1 << DORMANT_AFTER)
    }

    /// Codes a move of `delta` cells.
    #[inline(always)]
    pub(super) fn code<C: Coder>(&mut self, model: &mut Model<C>, cell: usize, row: &mut Trend, delta: i32) -> i64 {
        if self.dormant() && model.flag([context!(Dormant, cell, row.moves % 64)], delta == 0) {
            row.moves <<= 1;
            return 0;
        }
        let ask = (!self.dormant()).then(|| context!(Still, cell, row.moves % 32, self.moves % 16));
        let mean = self.position + ((self.velocity * row.ratio) >> 12);
        let scale = self.scale + ((row.surprise * SURPRISE[2]) >> 8);
        let delta = code_delta(model, ask, mean, scale, delta as i64) as i32 as i64;

        let (moved, miss) = ((delta * CELL).clamp(-FAR, FAR), delta * CELL - mean);
        let size = miss.abs().min(FAR) + 1;
        let surprise = log2(size) - LOG_CELL - scale.max(SURPRISE_FLOORS[0]);
        row.surprise = ((row.surprise * SURPRISE[0]) >> 8) + surprise.max(SURPRISE_FLOORS[1]);
        row.overshoot += miss.signum() * self.velocity.signum() * (self.velocity.abs() > 2 * CELL) as i64;
        row.moves = row.moves << 1 | (moved != 0) as u32;
        self.moves = self.moves << 1 | (moved != 0) as u32;
        self.last_move = delta as i32;
        self.learn(moved, size, row.ratio);
        delta
    }

    #[inline(always)]
    fn learn(&mut self, moved: i64, size: i64, ratio: i64) {
        if self.sizes[0] == 0 {
            self.trackers = [Tracker { velocity: moved, ..Tracker::default() }; 2];
            self.sizes = [FIRST_SIZE; 2];
        } else if size > JUMP[0] * CELL + JUMP[1] * self.sizes[0] || self.dormant() {
            // A teleport or a stop: the next move says what the velocity is.
            *self = Lane { moves: self.moves, ..Lane::default() };
            return;
        } else {
            for (k, t) in self.trackers.iter_mut().enumerate() {
                let velocity = (t.velocity * ratio) >> 12;
                let miss = moved - t.position - velocity;
                let small = miss.clamp(-SMALL_MISS, SMALL_MISS);
                let push = (small * BETA[k] + (miss - small) * WIDE_BETA[k] + 128) >> 8;
                t.position = ((ALPHA[k] - 256) * small) >> 8;
                t.acceleration = (t.acceleration * ACCELERATION_KEPT[k] + miss * GAMMA[k] + 128) >> 8;
                t.velocity = (velocity + t.acceleration + push).clamp(-FAR, FAR);
                t.error += ((miss.abs() - t.error) * ERROR_RATE) >> 8;
                self.sizes[k] += ((size - self.sizes[k]) * SIZE_RATES[k]) >> 8;
            }
        }
        self.forecast();
    }

    /// Blends the trackers, favouring the one that has missed by less, and estimates the next miss.
    #[inline(always)]
    fn forecast(&mut self) {
        let [agile, calm] = self.trackers;
        let errors = (agile.error + calm.error + 2 * ERROR_FLOOR) as u64;
        let share = (((calm.error + ERROR_FLOOR) * BLEND_SLOPE) as u64 / errors) as i64;
        let weight = (share - BLEND_SLOPE / 2 + 128).clamp(0, 256);
        self.position = calm.position + (((agile.position - calm.position) * weight) >> 8);
        self.velocity = calm.velocity + (((agile.velocity - calm.velocity) * weight) >> 8);
        let inputs = [self.sizes[0], self.sizes[1], self.velocity.abs().min(SPEED_CAP)];
        let spread = (0..3).map(|i| inputs[i] * SCALE_WEIGHTS[i]).sum::<i64>() >> 8;
        self.scale = log2((spread - ROUNDING).max(LEAST_SCALE)) - LOG_CELL;
    }

    /// Carries the lane over to another rotation chart, on which it runs in the direction `sign`.
    pub(super) fn redirect(&mut self, sign: i64) {
        for t in &mut self.trackers {
            (t.position, t.velocity, t.acceleration) = (0, t.velocity * sign, t.acceleration * sign);
        }
        self.moves |= 1;
        self.forecast();
    }
}

/// Codes `delta` against a t distribution: "unchanged?" in the context `ask`, then a bin, then the place within
/// the bin. With no context, zero is already ruled out.
#[inline(always)]
fn code_delta<C: Coder>(model: &mut Model<C>, ask: Option<Context>, mean: i64, scale: i64, delta: i64) -> i64 {
    // Bins are 2^bits cells wide, and bin 0 starts at `base << bits`.
    let level = ((scale + 800) >> 6).clamp(0, 80);
    let bits = ((level - (LEVELS - 4)) >> 2).max(0);
    let place = (mean + CELL / 2) >> (8 + bits);
    let (sums, base) = (cumulative(level - 4 * bits, place.rem_euclid(16)), (place >> 4) - 7);
    let edge = |bin: i64| sums[bin as usize % 16] as i64;

    let still = (-base).clamp(0, BINS - 1);
    let mass = edge(still + 1) - edge(still);
    if let Some(context) = ask
        && model.decide(log2(mass) - log2(edge(BINS) - mass) - 256 * bits, [context], [ZERO_TRUST], delta == 0)
    {
        return 0;
    }
    // Once zero is ruled out, a bin that holds nothing else is taken out.
    let taken = mass * (bits == 0 && 0 < still && still < BINS - 1) as i64;
    let total = edge(BINS) - taken;
    let bin = if C::ENCODING {
        ((delta >> bits) - base).clamp(0, BINS - 1)
    } else {
        let target = i64::from(model.coder.peek(total as u32));
        let target = (target + taken * (target >= edge(still)) as i64) as u16;
        sums.iter().map(|&sum| (sum <= target) as u16).sum::<u16>() as i64 - 1
    };
    model.coder.narrow(
        (edge(bin) - taken * (bin > still) as i64) as u32,
        (edge(bin + 1) - edge(bin)) as u32,
        total as u32,
    );
    let mut index = base + bin;
    if bin == 0 || bin == BINS - 1 {
        index += model.escape(((delta >> bits) - index).abs()) * if bin == 0 { -1 } else { 1 };
    }
    (index << bits) + model.raw(bits, delta)
}
