//! Which entities a game has been told of, so that it can be told of the changes.

use super::cursor::{At, Cursor};
use crate::Result;

/// One stretch of an entity's presence in a track, as it begins or ends.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Lifetime {
    /// The name of the track.
    pub track: String,
    /// The entity.
    pub id: u64,
}

/// The entities of one track that were live at the last step: each id, and the cursor's number for its lifetime.
#[derive(Debug, Default)]
pub(super) struct Cast {
    members: Vec<(u64, u64)>,
    next: Vec<(u64, u64)>,
    /// The cursor's count when it gave those numbers.
    restarts: u64,
    live: Vec<(u64, At)>,
}

impl Cast {
    /// Finds who is live at `time`, having played there `from` the last step or, with `None`, jumped.
    pub(super) fn prepare(&mut self, cursor: &mut Cursor, from: Option<i64>, time: i64) -> Result<()> {
        cursor.move_to(time)?;
        // Lifetimes are numbered as they are decoded, so both times must be seen in one pass.
        if let Some(from) = from.filter(|_| cursor.restarts != self.restarts) {
            cursor.move_to(from.min(time))?;
            self.gather(cursor, from.min(time), from <= time);
            cursor.walk_to(from.max(time), time < from)?;
            self.gather(cursor, from.max(time), time < from);
            self.restarts = cursor.restarts;
        } else {
            self.gather(cursor, time, false);
        }
        Ok(())
    }

    fn gather(&mut self, cursor: &Cursor, time: i64, as_members: bool) {
        cursor.live_at(time, &mut self.live);
        let lifetimes = self.live.iter().filter_map(|&(id, at)| Some((id, cursor.link(at)?.lifetime)));
        if as_members {
            // The game knows of the members that it was told of, even if a longer replay now says otherwise.
            for (id, lifetime) in lifetimes {
                if let Ok(at) = self.members.binary_search_by_key(&id, |&(id, _)| id) {
                    self.members[at].1 = lifetime;
                }
            }
        } else {
            self.next.clear();
            self.next.extend(lifetimes);
        }
    }

    /// Reports the changes that [`prepare`](Self::prepare) found.
    pub(super) fn commit(&mut self, cursor: &Cursor, spawns: &mut Vec<Lifetime>, despawns: &mut Vec<Lifetime>) {
        self.restarts = cursor.restarts;
        if self.members == self.next {
            return;
        }
        for (list, these, those) in [(despawns, &self.members, &self.next), (spawns, &self.next, &self.members)] {
            let changed = these.iter().filter(|member| those.binary_search(member).is_err());
            list.extend(changed.map(|&(id, _)| Lifetime { track: cursor.schema().name.clone(), id }));
        }
        std::mem::swap(&mut self.members, &mut self.next);
    }
}
