//! The reference kernel, which takes one lane at a time.

use super::{
    BRIEF_STILL, EIGHTHS, FIRST_WIDE_LEVEL, Forecast, Gains, HALF_OF_QUARTERS, Kernel, LEVEL_SHIFT, Largest, Lesson,
    QUARTERS, SHIFT_CLASS_SHIFT, WIDENING_LEVEL,
};
use crate::adaptive::math;
use crate::balanced::lanes::{Cells, FASTEST, FRACTION_BITS, GROUP, HALF, Lanes, Mask, ONE, Tracker, distance, each};
use crate::balanced::symbol::{FAR_CENTRE, LONGEST_SORTED_MOVE, MIDDLE, NARROW_REACH, STOP, SYMBOLS, WIDE_STARTS};
use crate::balanced::tables::{CHOICE_BITS, CHOICES, Table};
use crate::balanced::tuning::*;

#[derive(Clone, Copy)]
pub(super) struct Scalar;

#[inline(always)]
fn times(value: i32, gain: i32) -> i32 {
    (value * gain) >> FRACTION_BITS
}

#[inline(always)]
fn within(value: i32, limit: i32) -> i32 {
    value.clamp(-limit, limit)
}

/// Negates `value` if `sign` is negative.
#[inline(always)]
fn signed_as(value: i32, sign: i32) -> i32 {
    if sign < 0 { -value } else { value }
}

#[inline(always)]
fn log2(value: i32) -> i32 {
    math::log2(value.into()) as i32
}

impl Kernel for Scalar {
    #[inline(always)]
    fn differences(self, a: &Cells, b: &Cells) -> Mask {
        (0..GROUP).fold(0, |mask, lane| mask | Mask::from(a[lane] != b[lane]) << lane)
    }

    #[inline(always)]
    fn set_cells(self, moving: Mask, cells: &mut Cells, new: &Cells, moves: &mut Cells, largest: &Largest) -> Mask {
        let mut past_half = 0;
        for lane in each(moving) {
            moves[lane] = new[lane].wrapping_sub(cells[lane]);
            cells[lane] = new[lane];
            past_half |= Mask::from(moves[lane].unsigned_abs() > largest[lane] / 2) << lane;
        }
        past_half
    }

    #[inline(always)]
    fn move_cells(self, moving: Mask, cells: &mut Cells, moves: &Cells, largest: &Largest) -> Mask {
        let mut past_largest = 0;
        for lane in each(moving) {
            cells[lane] = cells[lane].wrapping_add(moves[lane]);
            past_largest |= Mask::from(cells[lane] as u32 > largest[lane]) << lane;
        }
        past_largest
    }

    // One shared copy of this and of `learn` makes the WebAssembly smaller.
    #[inline(never)]
    fn forecast(self, lanes: &Lanes, moving: Mask, ratio: i32, forecast: &mut Forecast, tables: &mut Cells) {
        let Lanes { quick, calm, .. } = lanes;
        for lane in each(moving) {
            let quick_step = within(times(quick.velocity[lane], ratio), FASTEST);
            let calm_step = within(times(calm.velocity[lane], ratio), FASTEST);
            let calm_mean = calm.position[lane] + calm_step;
            let disagreement = quick.position[lane] + quick_step - calm_mean;
            let lead = log2(calm.error[lane] + MISS_FLOOR) - log2(quick.error[lane] + MISS_FLOOR);
            let share = (HALF + ((lead * SHARE_GAIN) >> QUARTERS)).clamp(0, ONE);
            let mean = calm_mean + times(disagreement, share);

            let step_effect = (quick_step - quick.velocity[lane]).abs();
            let doubts =
                lanes.short_miss[lane] * SHORT_WEIGHT + lanes.long_miss[lane] + step_effect + disagreement.abs();
            let spread = (doubts >> EIGHTHS) + MISS_FLOOR;
            let level = (log2(spread) - LEVEL_ZERO).max(0) >> LEVEL_SHIFT;
            let shift = (level - WIDENING_LEVEL).max(0) >> 1;

            let place = (mean.abs() + HALF) >> (FRACTION_BITS - CHOICE_BITS) >> shift;
            let centre = place >> CHOICE_BITS;
            let still = lanes.still[lane];
            let stillness = still.min(BRIEF_STILL) + i32::from(still >= LONG_STILL);
            let (level, range) = match shift {
                0 => (level, centre.min(FAR_CENTRE)),
                _ => (FIRST_WIDE_LEVEL + level % 2, shift >> SHIFT_CLASS_SHIFT),
            };

            forecast.quick_step[lane] = quick_step;
            forecast.calm_step[lane] = calm_step;
            forecast.mean[lane] = mean;
            forecast.shift[lane] = shift;
            forecast.centre[lane] = centre;
            tables[lane] = ((level * CHOICES + range) * CHOICES + place % CHOICES) * CHOICES + stillness;
        }
    }

    #[inline(always)]
    fn symbols(self, forecast: &Forecast, moving: Mask, moves: &Cells, symbols: &mut Cells) -> Mask {
        let mut open = 0;
        for lane in each(moving) {
            let (shift, centre) = (forecast.shift[lane], forecast.centre[lane]);
            if moves[lane] == 0 && (shift > 0 || centre >= FAR_CENTRE) {
                symbols[lane] = STOP;
                continue;
            }

            let forward = signed_as(within(moves[lane], LONGEST_SORTED_MOVE), forecast.mean[lane]);
            let bin = (forward >> shift) - centre;
            let wide_symbols = WIDE_STARTS.iter().filter(|&&start| bin.abs() >= start).count() as i32;
            let reach = bin.abs().min(NARROW_REACH) + wide_symbols;
            symbols[lane] = MIDDLE + signed_as(reach, bin);
            open |= Mask::from(shift > 0 || reach > NARROW_REACH) << lane;
        }
        open
    }

    #[inline(always)]
    fn moves(self, forecast: &Forecast, moving: Mask, symbols: &Cells, moves: &mut Cells) -> Mask {
        let mut open = 0;
        for lane in each(moving) {
            if symbols[lane] == STOP {
                moves[lane] = 0;
                continue;
            }

            let bin = symbols[lane] - MIDDLE;
            moves[lane] = signed_as(forecast.centre[lane] + bin, forecast.mean[lane]);
            open |= Mask::from(forecast.shift[lane] > 0 || bin.abs() > NARROW_REACH) << lane;
        }
        open
    }

    #[inline(always)]
    fn overshoot(self, forecast: &Forecast, moving: Mask, moves: &Cells) -> i32 {
        let telling = each(moving).filter(|&lane| forecast.mean[lane].abs() > TELLING_MOVE);
        telling.map(|lane| signed_as(distance(moves[lane]) - forecast.mean[lane], forecast.mean[lane]).signum()).sum()
    }

    #[inline(always)]
    fn find(self, table: &Table, offset: u32, part: u32) -> usize {
        let is_reached = |symbol: usize| u32::from(table.starts[symbol]) * part <= offset;
        let mut symbol = MIDDLE as usize;
        while symbol > 0 && !is_reached(symbol) {
            symbol -= 1;
        }
        while symbol + 1 < SYMBOLS && is_reached(symbol + 1) {
            symbol += 1;
        }
        symbol
    }

    #[inline(never)]
    fn learn(self, lanes: &mut Lanes, forecast: &Forecast, moving: Mask, moves: &Cells) -> Lesson {
        let mut lesson = Lesson::default();
        for lane in each(moving) {
            let moved = distance(moves[lane]);
            let miss = (moved - forecast.mean[lane]).abs();
            lanes.still[lane] = if moved == 0 { lanes.still[lane] + 1 } else { 0 };

            let has_teleported = miss > TELEPORT_FLOOR + TELEPORT_MISSES * lanes.short_miss[lane];
            lesson.teleported |= Mask::from(has_teleported) << lane;
            lesson.stopped |= Mask::from(lanes.still[lane] >= AXIS_LIVE_ROWS) << lane;
            lesson.fast |= Mask::from(moved.abs() >= FAST_MOVE * ONE) << lane;
            lanes.short_miss[lane] += ((miss - lanes.short_miss[lane]) * SHORT_RATE) >> EIGHTHS;
            lanes.long_miss[lane] += (miss - lanes.long_miss[lane]) >> LONG_SHIFT;

            let quick_step = forecast.quick_step[lane];
            let quick_miss = moved - lanes.quick.position[lane] - quick_step;
            let push = lanes.acceleration[lane] * PUSH_KEPT + quick_miss * PUSH_GAIN;
            lanes.acceleration[lane] = (push + HALF_OF_QUARTERS) >> QUARTERS;
            follow(&mut lanes.quick, lane, quick_miss, quick_step + lanes.acceleration[lane], Gains::QUICK);

            let calm_step = forecast.calm_step[lane];
            let calm_miss = moved - lanes.calm.position[lane] - calm_step;
            follow(&mut lanes.calm, lane, calm_miss, calm_step, Gains::CALM);
        }
        lesson
    }
}

/// Updates a tracker that had this `miss`. `velocity` is what it would have without the miss.
#[inline(always)]
fn follow(tracker: &mut Tracker, lane: usize, miss: i32, velocity: i32, gains: Gains) {
    // Rounding could explain a miss of up to a cell.
    let small = within(miss, ONE);
    let correction = small * gains.small + (miss - small) * gains.wide;
    tracker.position[lane] = -((small * gains.lag) >> EIGHTHS);
    tracker.velocity[lane] = within(velocity + ((correction + HALF_OF_QUARTERS) >> QUARTERS), FASTEST);
    tracker.error[lane] += (miss.abs() - tracker.error[lane]) >> TRACK_SHIFT;
}
