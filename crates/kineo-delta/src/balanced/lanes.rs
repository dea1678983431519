//! What is remembered of the motion of eight neighbouring cells. Each cell that is an axis has a **lane**.
//!
//! Distances and ratios are in 256ths, and logarithms in 256ths of an octave.
//!
//! # Why nothing overflows
//!
//! Moves, velocities and steps are clamped to [`FASTEST`], which is 2^21, and a position is within a cell of zero. So a
//! miss and the difference between two forecasts are under 2^22 + 2^10, and so are the averages of misses, of which the
//! acceleration is one. None of those is multiplied by more than 256. A velocity is multiplied by at most
//! [`LARGEST_RATIO`], which is under 2^10.

use super::tuning::FIRST_MISS;

/// How many cells make a group.
pub(super) const GROUP: usize = 8;

pub(super) const FRACTION_BITS: u32 = 8;
pub(super) const ONE: i32 = 1 << FRACTION_BITS;
pub(super) const HALF: i32 = ONE / 2;
pub(super) const FASTEST: i32 = 1 << 21;
pub(super) const LARGEST_RATIO: i32 = 4 * ONE - 1;

/// The averages of the miss start from the first move, shifted right by this.
const FIRST_MOVE_SHIFT: u32 = 4;

/// A number for each cell of a group.
pub(super) type Cells = [i32; GROUP];

/// Some of a group's cells, as bits. The first cell is the lowest.
pub(super) type Mask = u8;

/// Returns the positions of the cells in `mask`, in order.
#[inline(always)]
pub(super) fn each(mask: Mask) -> impl Iterator<Item = usize> {
    let mut mask = u32::from(mask);
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let position = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(position % GROUP)
    })
}

/// Returns a move in whole cells as the distance that the trackers take it for.
#[inline(always)]
pub(super) fn distance(cells: i32) -> i32 {
    cells.clamp(-FASTEST / ONE, FASTEST / ONE) * ONE
}

/// A filter that follows each lane's position and velocity.
#[derive(Clone, Copy, Default)]
pub(super) struct Tracker {
    /// Relative to the lane's cell.
    pub(super) position: Cells,
    /// The distance covered in the last time step.
    pub(super) velocity: Cells,
    /// The average size of its own miss.
    pub(super) error: Cells,
}

/// The lanes of one group. What a dormant lane holds is never used, so a kernel may change it freely.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Lanes {
    pub(super) quick: Tracker,
    pub(super) calm: Tracker,
    /// The quick tracker's.
    pub(super) acceleration: Cells,
    /// Averages of the size of the forecast's miss.
    pub(super) short_miss: Cells,
    pub(super) long_miss: Cells,
    /// Rows since the lane moved.
    pub(super) still: Cells,
}

/// What a lane takes with it to another chart. Its positions start again from 0.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    velocities: [i32; 2],
    errors: [i32; 2],
    acceleration: i32,
    misses: [i32; 2],
}

impl Motion {
    /// Returns the motion of a lane that was dormant, and has just moved by so many cells.
    pub(super) fn starting(cells: i32) -> Self {
        let velocity = distance(cells);
        let miss = FIRST_MISS + (velocity.abs() >> FIRST_MOVE_SHIFT);
        Motion { velocities: [velocity; 2], errors: [0; 2], acceleration: 0, misses: [miss; 2] }
    }

    /// Returns how many cells the lane is expected to move.
    pub(super) fn cells(&self) -> i32 {
        self.velocities[0] >> FRACTION_BITS
    }

    /// Returns this motion times a `direction` of 1 or -1.
    pub(super) fn redirected(self, direction: i32) -> Self {
        let velocities = self.velocities.map(|velocity| velocity * direction);
        Motion { velocities, acceleration: self.acceleration * direction, ..self }
    }
}

impl Lanes {
    pub(super) fn motion(&self, lane: usize) -> Motion {
        Motion {
            velocities: [self.quick.velocity[lane], self.calm.velocity[lane]],
            errors: [self.quick.error[lane], self.calm.error[lane]],
            acceleration: self.acceleration[lane],
            misses: [self.short_miss[lane], self.long_miss[lane]],
        }
    }

    pub(super) fn set_motion(&mut self, lane: usize, motion: Motion) {
        [self.quick.position[lane], self.calm.position[lane]] = [0; 2];
        [self.quick.velocity[lane], self.calm.velocity[lane]] = motion.velocities;
        [self.quick.error[lane], self.calm.error[lane]] = motion.errors;
        self.acceleration[lane] = motion.acceleration;
        [self.short_miss[lane], self.long_miss[lane]] = motion.misses;
        self.still[lane] = 0;
    }
}
