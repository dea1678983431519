//! A track's cuts and gaps. Finding them decodes it all, so that is done a piece at a time, and can be abandoned.

use std::collections::BTreeSet;
use std::time::Duration;

use kineo::{Replay, Result, Time, Track};

use super::Scene;

/// Each piece decodes its first block again, so pieces are short only in a crowd, whose blocks are short too.
const PIECE: Duration = Duration::from_secs(120);
const PIECE_OF_CROWD: Duration = Duration::from_secs(5);
const CROWD: usize = 500;
/// A replay with few frames may still be years long.
const MOST_PIECES: u32 = 1000;

impl Scene<'_> {
    pub(super) fn cuts(&self, track: &Track) -> Result<BTreeSet<(Time, u64)>> {
        self.in_pieces(track, |piece| Ok(piece.cuts(track.name())?.iter().map(|cut| (cut.time, cut.id)).collect()))
    }

    /// Returns each gap's ends, and whether its frames were lost.
    pub(super) fn gaps(&self, track: &Track) -> Result<BTreeSet<(Time, Time, bool)>> {
        self.in_pieces(track, |piece| {
            Ok(piece.gaps(track.name())?.iter().map(|gap| (gap.from, gap.to, gap.lost)).collect())
        })
    }

    fn in_pieces<T: Ord>(&self, track: &Track, find: impl Fn(&Replay) -> Result<Vec<T>>) -> Result<BTreeSet<T>> {
        let first_frame = self.replay.frames(track.name())?.next();
        let is_crowd = first_frame.is_some_and(|frame| frame.is_ok_and(|frame| frame.samples().len() > CROWD));
        let length = if is_crowd { PIECE_OF_CROWD } else { PIECE }.max(self.replay.duration() / MOST_PIECES);

        let mut found = BTreeSet::new();
        let mut from = self.replay.start();
        loop {
            self.leash.check()?;
            let to = from + length;
            found.extend(find(&self.replay.clip(from, to))?);
            if to >= self.replay.end() {
                return Ok(found);
            }
            from = to;
        }
    }
}
