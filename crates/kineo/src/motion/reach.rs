//! How far before and after a time playback needs frames in order to show that time.

use super::jump::STEPS_PER_SIDE;
use crate::Track;

/// How far playback looks on each side of a time: first a span of time, and then a number of frames beyond it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Reach {
    /// In microseconds.
    pub(crate) time: i64,
    pub(crate) frames: usize,
}

/// Interpolation needs the end of the current segment and the end of the neighbouring one.
const SAMPLES_TO_INTERPOLATE: usize = 2;
/// Playback also searches beyond those samples, to guess whether the neighbouring segment is a cut.
pub(crate) const SAMPLES_IN_REACH: usize = SAMPLES_TO_INTERPOLATE + STEPS_PER_SIDE;
/// In a sparse track, the current segment, its neighbour and the search each span at most one `max_gap`.
const GAPS_IN_REACH: i64 = 3;

/// Returns how far playback looks in `track`.
pub(crate) fn reach(track: &Track) -> Reach {
    if track.sparse {
        Reach { time: GAPS_IN_REACH * track.gap_micros(), frames: 1 }
    } else {
        Reach { time: 0, frames: SAMPLES_IN_REACH }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Config;

    fn reach_with(settings: &str) -> (i64, usize) {
        let config: Config = format!("tracks.cars = {{ {settings}, fields.on.kind = 'bool' }}").parse().unwrap();
        let reach = reach(&config.schema.tracks()[0]);
        (reach.time, reach.frames)
    }

    #[test]
    fn a_dense_track_reaches_by_frames_and_a_sparse_one_by_time() {
        assert_eq!(reach_with("max_gap = 2"), (0, 14));
        assert_eq!(reach_with("max_gap = 2, sparse = true"), (6_000_000, 1));
    }
}
