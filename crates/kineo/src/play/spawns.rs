//! Finding the entities that spawn and despawn between one step of playback and the next.

use super::cursor::{Cursor, LiveEntity};
use super::{Direction, Step};
use crate::Result;

/// An entity that has spawned or despawned in a track.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Lifetime {
    /// The name of the track.
    pub track: String,
    /// The entity's id.
    pub id: u64,
}

/// An id, with the cursor's number for its lifetime.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Instance {
    id: u64,
    lifetime: u64,
}

/// Remembers which entities of one track the game has been told about.
///
/// Each step calls a `prepare` method, which may fail, and then `commit`, which cannot. So an error in
/// one track does not lose the changes that were found in another.
#[derive(Debug, Default)]
pub(super) struct SpawnTracker {
    /// The entities that were live at the last step, by ascending id.
    reported: Vec<Instance>,
    /// The cursor's count of restarts when it numbered the lifetimes in `reported`.
    restarts: u64,
    /// The entities that are live at the step being prepared, by ascending id.
    pending: Vec<Instance>,
    /// Scratch space.
    live: Vec<LiveEntity>,
}

impl SpawnTracker {
    /// Takes it that no entity is live, without decoding anything.
    pub(super) fn prepare_nothing(&mut self) {
        self.pending.clear();
    }

    /// Finds the entities that are live at `time`, after the playhead has jumped there.
    pub(super) fn prepare_seek(&mut self, cursor: &mut Cursor, time: i64) -> Result<()> {
        cursor.move_to(time)?;
        self.find_pending(cursor, time);
        Ok(())
    }

    /// Finds the entities that are live at `to`, after the playhead has played there from the last step at `from`.
    pub(super) fn prepare_play(&mut self, cursor: &mut Cursor, from: i64, to: i64) -> Result<()> {
        cursor.move_to(to)?;
        if cursor.restarts == self.restarts {
            self.find_pending(cursor, to);
            return Ok(());
        }

        // A restart renumbers the lifetimes, so both times must be decoded in one pass, the earlier first.
        if from <= to {
            cursor.move_to(from)?;
            self.renumber_reported(cursor, from);
            cursor.decode_to(to, Direction::Forward)?;
            self.find_pending(cursor, to);
        } else {
            cursor.move_to(to)?;
            self.find_pending(cursor, to);
            cursor.decode_to(from, Direction::Backward)?;
            self.renumber_reported(cursor, from);
        }
        self.restarts = cursor.restarts;
        Ok(())
    }

    /// Appends the changes that were prepared to `step`. The cursor may be that of a further layer of `track`.
    pub(super) fn commit(&mut self, cursor: &Cursor, track: &str, step: &mut Step) {
        self.restarts = cursor.restarts;
        if self.reported == self.pending {
            return;
        }
        append_difference(&mut step.despawns, track, &self.reported, &self.pending);
        append_difference(&mut step.spawns, track, &self.pending, &self.reported);
        std::mem::swap(&mut self.reported, &mut self.pending);
    }

    fn find_pending(&mut self, cursor: &Cursor, time: i64) {
        cursor.live_at(time, &mut self.live);
        self.pending.clear();
        for entity in &self.live {
            if let Some(link) = cursor.link(entity.sample) {
                self.pending.push(Instance { id: entity.id, lifetime: link.lifetime });
            }
        }
    }

    /// Updates the lifetime numbers in `reported`. Its ids stay, even if a longer replay now says that others were live
    /// at `time`, because the game knows only those that it was told about.
    fn renumber_reported(&mut self, cursor: &Cursor, time: i64) {
        cursor.live_at(time, &mut self.live);
        for entity in &self.live {
            if let Some(link) = cursor.link(entity.sample)
                && let Ok(index) = self.reported.binary_search_by_key(&entity.id, |instance| instance.id)
            {
                self.reported[index].lifetime = link.lifetime;
            }
        }
    }
}

/// Appends to `out` the members of `these` that are not in `others`.
fn append_difference(out: &mut Vec<Lifetime>, track: &str, these: &[Instance], others: &[Instance]) {
    for instance in these {
        if others.binary_search(instance).is_err() {
            out.push(Lifetime { track: track.into(), id: instance.id });
        }
    }
}
