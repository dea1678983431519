//! How far from a time the frames lie that playback needs there.

use super::jump::LOOKOUT;
use crate::Track;

/// How far playback looks to either side of a time: this long, and then this many more frames.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Reach {
    /// In microseconds.
    pub(crate) time: i64,
    pub(crate) frames: usize,
}

/// A segment's own end, its neighbour's end, and as far as the search for a cut in that neighbour looks.
pub(crate) const SAMPLES_IN_REACH: usize = 2 + LOOKOUT;
/// In a sparse track, each of those three spans at most one `max_gap`.
const GAPS_IN_REACH: i64 = 3;

pub(crate) fn reach(track: &Track) -> Reach {
    if track.sparse {
        Reach { time: GAPS_IN_REACH * track.gap_micros(), frames: 1 }
    } else {
        Reach { time: 0, frames: SAMPLES_IN_REACH }
    }
}
