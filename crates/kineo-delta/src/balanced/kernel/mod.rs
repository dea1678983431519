//! The arithmetic that is done for a whole group at once.
//!
//! [`scalar`] is the reference, which `docs/codecs.md` describes. [`vector`] gives the same results with the processor's
//! vector instructions, which are chosen at run time.

mod scalar;
#[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;

use super::lanes::{Cells, GROUP, Lanes, Mask};
use super::tables::Table;
use super::tuning::{CALM_LAG, CALM_SMALL_GAIN, CALM_WIDE_GAIN, QUICK_LAG, QUICK_SMALL_GAIN, QUICK_WIDE_GAIN};
use scalar::Scalar;

/// What to shift a product right by, if its gain is in quarters or in eighths.
const QUARTERS: u32 = 2;
const EIGHTHS: u32 = 3;
/// Added to a number of quarters, this makes the shift round to the nearest.
const HALF_OF_QUARTERS: i32 = 2;

/// A spread's logarithm is shifted right by this to give its level, so each level is half an octave.
const LEVEL_SHIFT: u32 = 7;
/// From two levels above this one, each two levels double the width of the bins.
const WIDENING_LEVEL: i32 = 6;
/// Wide bins take the tables of the levels that start here.
const FIRST_WIDE_LEVEL: i32 = 8;
/// With wide bins, the shift is shifted right by this, and takes the place of the centre in choosing a table.
const SHIFT_CLASS_SHIFT: u32 = 2;
/// A lane's stillness is its rows without a move, up to this many. A long stillness counts as one more.
const BRIEF_STILL: i32 = 2;

/// How a tracker answers a miss. [`tuning`](super::tuning) says what each number does.
#[derive(Clone, Copy)]
struct Gains {
    lag: i32,
    small: i32,
    wide: i32,
}

impl Gains {
    const QUICK: Gains = Gains { lag: QUICK_LAG, small: QUICK_SMALL_GAIN, wide: QUICK_WIDE_GAIN };
    const CALM: Gains = Gains { lag: CALM_LAG, small: CALM_SMALL_GAIN, wide: CALM_WIDE_GAIN };
}

/// What is expected of a group's moves. It means nothing for the lanes that are not moving.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Forecast {
    /// Each tracker's velocity, scaled to this time step.
    quick_step: Cells,
    calm_step: Cells,
    /// If it is negative, so that the lane runs backwards, the move is negated. Both directions then share tables.
    pub(super) mean: Cells,
    /// Bins are `2^shift` cells wide.
    pub(super) shift: Cells,
    /// The bin of the mean.
    pub(super) centre: Cells,
}

/// What the moving lanes did.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub(super) struct Lesson {
    /// Those that missed their forecast by so much that their motion must be forgotten.
    pub(super) teleported: Mask,
    /// Those that have been still for so long that they become dormant.
    pub(super) stopped: Mask,
    pub(super) fast: Mask,
}

/// The largest value of each cell of a group.
type Largest = [u32; GROUP];

/// One way of doing the arithmetic. Sums and differences of cells wrap.
///
/// Results are filled in, and not returned, because WebAssembly is slow to copy them. They mean nothing for the lanes
/// that are not moving.
pub(super) trait Kernel: Copy {
    /// Returns the cells in which `a` and `b` differ.
    fn differences(self, a: &Cells, b: &Cells) -> Mask;

    /// Sets the moving `cells` to `new`, and fills in their `moves`. Returns the lanes whose move is over half of their
    /// cell's `largest` value, and so may be shorter the other way round.
    fn set_cells(self, moving: Mask, cells: &mut Cells, new: &Cells, moves: &mut Cells, largest: &Largest) -> Mask;

    /// Adds their `moves` to the moving `cells`. Returns those that are then over their `largest` value, if they are read
    /// as unsigned.
    fn move_cells(self, moving: Mask, cells: &mut Cells, moves: &Cells, largest: &Largest) -> Mask;

    /// Fills in a `forecast`, and the number of each lane's table. `ratio` is this time step over the last.
    fn forecast(self, lanes: &Lanes, moving: Mask, ratio: i32, forecast: &mut Forecast, tables: &mut Cells);

    /// Fills in the symbol of each move. Returns the lanes in which that leaves something open.
    fn symbols(self, forecast: &Forecast, moving: Mask, moves: &Cells, symbols: &mut Cells) -> Mask;

    /// Fills in the move of each symbol that leaves nothing open. Returns the lanes of the others.
    fn moves(self, forecast: &Forecast, moving: Mask, symbols: &Cells, moves: &mut Cells) -> Mask;

    /// Returns how many lanes went further than a large forecast, less how many fell short of one.
    fn overshoot(self, forecast: &Forecast, moving: Mask, moves: &Cells) -> i32;

    /// Returns the symbol whose share holds `offset`, if each share counts for `part`.
    fn find(self, table: &Table, offset: u32, part: u32) -> usize;

    fn learn(self, lanes: &mut Lanes, forecast: &Forecast, moving: Mask, moves: &Cells) -> Lesson;
}

/// Some work that any kernel can do. All that it calls with the kernel must be inlined, or it cannot use vectors.
pub(super) trait Job {
    type Output;

    fn run<K: Kernel>(self, kernel: K) -> Self::Output;
}

/// A kernel that this processor can run.
#[derive(Clone, Copy, Debug)]
pub(super) enum Path {
    Scalar,
    #[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
    Vector(vector::Instructions),
}

impl Path {
    /// Returns every path that can run here, starting with the fastest and ending with the reference.
    pub(super) fn all() -> impl Iterator<Item = Path> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
        let vectors = vector::Instructions::all().map(Path::Vector);
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
        let vectors = std::iter::empty();
        vectors.chain([Path::Scalar])
    }

    pub(super) fn fastest() -> Path {
        Path::all().next().unwrap_or(Path::Scalar)
    }

    #[cfg(any(test, feature = "training"))]
    pub(super) fn name(self) -> &'static str {
        match self {
            Path::Scalar => "scalar",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
            Path::Vector(instructions) => instructions.name(),
        }
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Path::Scalar => job.run(Scalar),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
            Path::Vector(instructions) => instructions.run(job),
        }
    }
}
