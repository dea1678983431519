//! The vector kernel, which takes eight lanes at once and hardly branches. It follows [`scalar`](super::scalar) line by
//! line.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, i32x8, mask32x8, u16x16, u32x8};

use super::{
    BRIEF_STILL, EIGHTHS, FIRST_WIDE_LEVEL, Forecast, Gains, HALF_OF_QUARTERS, Job, Kernel, LEVEL_SHIFT, Largest,
    Lesson, QUARTERS, SHIFT_CLASS_SHIFT, WIDENING_LEVEL,
};
use crate::balanced::lanes::{Cells, FASTEST, FRACTION_BITS, HALF, Lanes, Mask, ONE, Tracker};
use crate::balanced::symbol::{FAR_CENTRE, LONGEST_SORTED_MOVE, MIDDLE, NARROW_REACH, STOP, WIDE_STARTS};
use crate::balanced::tables::{CHOICE_BITS, CHOICES, Table};
use crate::balanced::tuning::*;

/// A set of vector instructions that this processor has. AVX-512 would add nothing for eight lanes.
#[derive(Clone, Copy, Debug)]
pub(in crate::balanced) enum Instructions {
    #[cfg(not(target_arch = "aarch64"))]
    Avx2(fearless_simd::Avx2),
    #[cfg(not(target_arch = "aarch64"))]
    Sse4(fearless_simd::Sse4_2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

impl Instructions {
    /// Returns all that this processor has, starting with the fastest.
    pub(super) fn all() -> impl Iterator<Item = Instructions> {
        let level = Level::new();
        #[cfg(not(target_arch = "aarch64"))]
        let sets = [level.as_avx2().map(Instructions::Avx2), level.as_sse4_2().map(Instructions::Sse4)];
        #[cfg(target_arch = "aarch64")]
        let sets = [level.as_neon().map(Instructions::Neon)];
        sets.into_iter().flatten()
    }

    #[cfg(any(test, feature = "training"))]
    pub(super) fn name(self) -> &'static str {
        match self {
            #[cfg(not(target_arch = "aarch64"))]
            Instructions::Avx2(_) => "AVX2",
            #[cfg(not(target_arch = "aarch64"))]
            Instructions::Sse4(_) => "SSE4.2",
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(_) => "NEON",
        }
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            #[cfg(not(target_arch = "aarch64"))]
            Instructions::Avx2(simd) => run(simd, job),
            #[cfg(not(target_arch = "aarch64"))]
            Instructions::Sse4(simd) => run(simd, job),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(simd) => run(simd, job),
        }
    }
}

fn run<S: Simd, J: Job>(simd: S, job: J) -> J::Output {
    simd.vectorize(
        #[inline(always)]
        || job.run(Vector(simd)),
    )
}

#[derive(Clone, Copy)]
struct Vector<S>(S);

#[inline(always)]
fn times<S: Simd>(value: i32x8<S>, gain: i32) -> i32x8<S> {
    (value * gain) >> FRACTION_BITS
}

#[inline(always)]
fn within<S: Simd>(value: i32x8<S>, limit: i32) -> i32x8<S> {
    value.max(-limit).min(limit)
}

/// A logarithm is the top of an `f32`. Converting is exact below 2^24, so the thread's rounding mode cannot change it.
#[inline(always)]
fn log2<S: Simd>(value: i32x8<S>) -> i32x8<S> {
    const MANTISSA_BITS: u32 = 23;
    const EXPONENT_BIAS: i32 = 127;
    let bits: i32x8<S> = value.to_float::<f32x8<S>>().bitcast();
    (bits >> (MANTISSA_BITS - FRACTION_BITS)) - EXPONENT_BIAS * ONE
}

#[inline(always)]
fn bits<S: Simd>(mask: mask32x8<S>) -> Mask {
    mask.to_bitmask() as Mask
}

/// Adds 1 to the lanes in `mask`, whose own lanes are -1 or 0.
#[inline(always)]
fn plus_one_where<S: Simd>(value: i32x8<S>, mask: mask32x8<S>) -> i32x8<S> {
    value - mask.to_vector()
}

/// Negates the lanes of `value` in which `sign` is negative.
#[inline(always)]
fn signed_as<S: Simd>(value: i32x8<S>, sign: i32x8<S>) -> i32x8<S> {
    let flip = sign >> (i32::BITS - 1);
    (value ^ flip) - flip
}

impl<S: Simd> Vector<S> {
    #[inline(always)]
    fn load(self, cells: &Cells) -> i32x8<S> {
        i32x8::load_array_ref(self.0, cells)
    }

    #[inline(always)]
    fn all(self, value: i32) -> i32x8<S> {
        i32x8::splat(self.0, value)
    }

    #[inline(always)]
    fn distance(self, moves: &Cells) -> i32x8<S> {
        within(self.load(moves), FASTEST / ONE) << FRACTION_BITS
    }

    #[inline(always)]
    fn follow(self, tracker: &mut Tracker, miss: i32x8<S>, velocity: i32x8<S>, gains: Gains) {
        let small = within(miss, ONE);
        let correction = small * gains.small + (miss - small) * gains.wide;
        let error = self.load(&tracker.error);
        tracker.position = (-((small * gains.lag) >> EIGHTHS)).to_array();
        tracker.velocity = within(velocity + ((correction + HALF_OF_QUARTERS) >> QUARTERS), FASTEST).to_array();
        tracker.error = (error + ((miss.abs() - error) >> TRACK_SHIFT)).to_array();
    }
}

impl<S: Simd> Kernel for Vector<S> {
    #[inline(always)]
    fn differences(self, a: &Cells, b: &Cells) -> Mask {
        !bits(self.load(a).simd_eq(self.load(b)))
    }

    #[inline(always)]
    fn set_cells(self, moving: Mask, cells: &mut Cells, new: &Cells, moves: &mut Cells, largest: &Largest) -> Mask {
        let old = self.load(cells);
        let new = mask32x8::from_bitmask(self.0, moving.into()).select(self.load(new), old);
        *cells = new.to_array();
        *moves = (new - old).to_array();
        bits((new - old).unsigned_abs().simd_gt(u32x8::load_array_ref(self.0, largest) >> 1))
    }

    #[inline(always)]
    fn move_cells(self, moving: Mask, cells: &mut Cells, moves: &Cells, largest: &Largest) -> Mask {
        let new = self.load(cells) + (self.load(moves) & mask32x8::from_bitmask(self.0, moving.into()).to_vector());
        *cells = new.to_array();
        bits(new.cast_unsigned().simd_gt(u32x8::load_array_ref(self.0, largest)))
    }

    #[inline(always)]
    fn forecast(self, lanes: &Lanes, _moving: Mask, ratio: i32, forecast: &mut Forecast, tables: &mut Cells) {
        let Lanes { quick, calm, .. } = lanes;
        let quick_velocity = self.load(&quick.velocity);
        let mut quick_step = quick_velocity;
        let mut calm_step = self.load(&calm.velocity);
        if ratio != ONE {
            quick_step = within(times(quick_step, ratio), FASTEST);
            calm_step = within(times(calm_step, ratio), FASTEST);
        }
        let calm_mean = self.load(&calm.position) + calm_step;
        let disagreement = self.load(&quick.position) + quick_step - calm_mean;
        let lead = log2(self.load(&calm.error) + MISS_FLOOR) - log2(self.load(&quick.error) + MISS_FLOOR);
        let share = (((lead * SHARE_GAIN) >> QUARTERS) + HALF).max(0).min(ONE);
        let mean = calm_mean + ((disagreement * share) >> FRACTION_BITS);

        let step_effect = (quick_step - quick_velocity).abs();
        let misses = self.load(&lanes.short_miss) * SHORT_WEIGHT + self.load(&lanes.long_miss);
        let spread = ((misses + step_effect + disagreement.abs()) >> EIGHTHS) + MISS_FLOOR;
        let level = (log2(spread) - LEVEL_ZERO).max(0) >> LEVEL_SHIFT;
        let shift = (level - WIDENING_LEVEL).max(0) >> 1_u32;

        let place = (mean.abs() + HALF) >> (FRACTION_BITS - CHOICE_BITS) >> shift;
        let centre = place >> CHOICE_BITS;
        let still = self.load(&lanes.still);
        let stillness = plus_one_where(still.min(BRIEF_STILL), still.simd_gt(LONG_STILL - 1));
        let wide = shift.simd_gt(0);
        let level = wide.select((level & 1) + FIRST_WIDE_LEVEL, level);
        let range = wide.select(shift >> SHIFT_CLASS_SHIFT, centre.min(FAR_CENTRE));
        let table = ((level * CHOICES + range) * CHOICES + (place & (CHOICES - 1))) * CHOICES + stillness;

        *forecast = Forecast {
            quick_step: quick_step.to_array(),
            calm_step: calm_step.to_array(),
            mean: mean.to_array(),
            shift: shift.to_array(),
            centre: centre.to_array(),
        };
        *tables = table.to_array();
    }

    #[inline(always)]
    fn symbols(self, forecast: &Forecast, moving: Mask, moves: &Cells, symbols: &mut Cells) -> Mask {
        let (shift, centre) = (self.load(&forecast.shift), self.load(&forecast.centre));
        let moves = self.load(moves);
        let stops = moves.simd_eq(0) & (shift.simd_gt(0) | centre.simd_gt(FAR_CENTRE - 1));

        let forward = signed_as(within(moves, LONGEST_SORTED_MOVE), self.load(&forecast.mean));
        let bin = (forward >> shift) - centre;
        let mut reach = bin.abs().min(NARROW_REACH);
        for start in WIDE_STARTS {
            reach = plus_one_where(reach, bin.abs().simd_gt(start - 1));
        }
        *symbols = stops.select(self.all(STOP), signed_as(reach, bin) + MIDDLE).to_array();
        let open = (shift.simd_gt(0) | reach.simd_gt(NARROW_REACH)) & !stops;
        bits(open) & moving
    }

    #[inline(always)]
    fn moves(self, forecast: &Forecast, moving: Mask, symbols: &Cells, moves: &mut Cells) -> Mask {
        let symbols = self.load(symbols);
        let stops = symbols.simd_eq(STOP);
        let bin = symbols - MIDDLE;
        let whole = signed_as(self.load(&forecast.centre) + bin, self.load(&forecast.mean));
        *moves = (whole & !stops.to_vector()).to_array();
        let open = self.load(&forecast.shift).simd_gt(0) | bin.abs().simd_gt(NARROW_REACH);
        bits(open & !stops) & moving
    }

    #[inline(always)]
    fn overshoot(self, forecast: &Forecast, moving: Mask, moves: &Cells) -> i32 {
        let mean = self.load(&forecast.mean);
        let telling = bits(mean.abs().simd_gt(TELLING_MOVE)) & moving;
        let excess = signed_as(self.distance(moves) - mean, mean);
        let further = bits(excess.simd_gt(0)) & telling;
        let shorter = bits(excess.simd_lt(0)) & telling;
        further.count_ones() as i32 - shorter.count_ones() as i32
    }

    #[inline(always)]
    fn find(self, table: &Table, offset: u32, part: u32) -> usize {
        let (low, high) = u16x16::load_array_ref(self.0, &table.starts).widen();
        let low_reached = bits((low * part).simd_le(offset)).count_ones();
        let high_reached = bits((high * part).simd_le(offset)).count_ones();
        (low_reached + high_reached - 1) as usize
    }

    #[inline(always)]
    fn learn(self, lanes: &mut Lanes, forecast: &Forecast, moving: Mask, moves: &Cells) -> Lesson {
        let moved = self.distance(moves);
        let miss = (moved - self.load(&forecast.mean)).abs();
        let still = (self.load(&lanes.still) + 1) & moved.simd_eq(0).to_vector();
        lanes.still = still.to_array();

        let short_miss = self.load(&lanes.short_miss);
        let long_miss = self.load(&lanes.long_miss);
        let lesson = Lesson {
            teleported: bits(miss.simd_gt(short_miss * TELEPORT_MISSES + TELEPORT_FLOOR)) & moving,
            stopped: bits(still.simd_gt(AXIS_LIVE_ROWS - 1)) & moving,
            fast: bits(moved.abs().simd_gt(FAST_MOVE * ONE - 1)) & moving,
        };
        lanes.short_miss = (short_miss + (((miss - short_miss) * SHORT_RATE) >> EIGHTHS)).to_array();
        lanes.long_miss = (long_miss + ((miss - long_miss) >> LONG_SHIFT)).to_array();

        let quick_step = self.load(&forecast.quick_step);
        let quick_miss = moved - self.load(&lanes.quick.position) - quick_step;
        let push = self.load(&lanes.acceleration) * PUSH_KEPT + quick_miss * PUSH_GAIN;
        let acceleration = (push + HALF_OF_QUARTERS) >> QUARTERS;
        lanes.acceleration = acceleration.to_array();
        self.follow(&mut lanes.quick, quick_miss, quick_step + acceleration, Gains::QUICK);

        let calm_step = self.load(&forecast.calm_step);
        let calm_miss = moved - self.load(&lanes.calm.position) - calm_step;
        self.follow(&mut lanes.calm, calm_miss, calm_step, Gains::CALM);
        lesson
    }
}
