//! This codec's own fitted constants. They are part of the format. [`lanes`](super::lanes) gives the units.
//!
//! A comment at the end of a line is the constant's name in `docs/codecs.md`, where that differs. A test checks that
//! the two lists agree. Most are powers of two, or sums of two, which cost a few bytes in a thousand and save time.

// The trackers. Their gains are in quarters, and their lags in eighths.

/// The share of a small miss by which a tracker's position stays behind the cell.
pub(super) const QUICK_LAG: i32 = 1; // LAG[0]
pub(super) const CALM_LAG: i32 = 6; // LAG[1]
/// The share of a small miss that is added to the velocity, and the share of the rest.
pub(super) const QUICK_SMALL_GAIN: i32 = 2; // SMALL_GAIN[0]
pub(super) const CALM_SMALL_GAIN: i32 = 1; // SMALL_GAIN[1]
pub(super) const QUICK_WIDE_GAIN: i32 = 5; // WIDE_GAIN[0]
pub(super) const CALM_WIDE_GAIN: i32 = 2; // WIDE_GAIN[1]
/// The share of the quick tracker's acceleration that is kept, and the share of its miss that is added.
pub(super) const PUSH_KEPT: i32 = 3;
pub(super) const PUSH_GAIN: i32 = 1;

/// A tracker's average error moves towards each miss by their difference, shifted right by this.
pub(super) const TRACK_SHIFT: u32 = 3;
/// Added to both trackers' errors before they are compared, and to the spread, so that tiny errors count as equal.
pub(super) const MISS_FLOOR: i32 = 16;
/// The quick tracker's share of the forecast grows by this many quarters for each octave by which it leads.
pub(super) const SHARE_GAIN: i32 = 3;

// The spread: how far a forecast is expected to miss.

/// The rate of the short-term average of the miss, in eighths, and the shift of the long-term average.
pub(super) const SHORT_RATE: i32 = 3;
pub(super) const LONG_SHIFT: u32 = 5;
/// What those averages start from, besides a 16th of the first move.
pub(super) const FIRST_MISS: i32 = 256;
/// The spread is an eighth of a sum, in which the short-term average has this weight. The long-term average, the effect
/// of an uneven time step, and the difference between the trackers' forecasts each have a weight of 1.
pub(super) const SHORT_WEIGHT: i32 = 3;
/// The logarithm of the spread at which the levels start.
pub(super) const LEVEL_ZERO: i32 = 1440;

// Thresholds.

/// A miss of more than this, plus this many times the short-term average, is a teleport.
pub(super) const TELEPORT_FLOOR: i32 = 24576; // TELEPORT[0]
pub(super) const TELEPORT_MISSES: i32 = 12; // TELEPORT[1]
/// Rows without a change after which an axis is dormant, and after which a discrete cell is.
pub(super) const AXIS_LIVE_ROWS: i32 = 31; // LIVE_ROWS[0]
pub(super) const DISCRETE_LIVE_ROWS: u8 = 16; // LIVE_ROWS[1]
/// Rows without a move after which a lane has tables of its own.
pub(super) const LONG_STILL: i32 = 8;
/// The move, in cells, from which an exact repeat of the row is taken for a missed sample.
pub(super) const FAST_MOVE: i32 = 4;
/// A forecast beyond this says whether the time step was longer than its estimate.
pub(super) const TELLING_MOVE: i32 = 512;

/// How far an entity's time step is pulled towards its usual one at first, in 4096ths.
pub(super) const FIRST_PULL: i32 = 3316;

// Chances: the probability that a quick decision starts from, in 65536ths.

/// That the ids or the source grids change, or that a settled entity's row is unusual.
pub(super) const SELDOM: u16 = 2000;
/// That a live discrete cell changes.
pub(super) const SOMETIMES: u16 = 7000;
/// That a row is a repeat, a cell wakes, a guess is right, or a count goes up by four.
pub(super) const OFTEN: u16 = 20000;
