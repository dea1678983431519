//! Entities as a table names them.
//!
//! A whole number in its usual spellings is an id. Anything else is a name: it gets an id that no number has, and a
//! label, so that it comes back as it was.

use std::collections::{BTreeSet, HashMap};

use kineo::Replay;

use crate::read::cell::is_unknown;

/// The metadata that says that labels are the entities' names in a table.
pub(crate) const NAMED_BY_LABELS: (&str, &str) = ("entity_names", "labels");

#[inline]
fn digits(cell: &str) -> Option<u64> {
    cell.parse().ok().filter(|_| cell == "0" || !cell.starts_with(['0', '+']))
}

/// Data frames write 7 as `7.0` in a column that has holes. `7.000` may be seven thousand, so it stays a name.
#[inline]
pub(crate) fn number(cell: &str) -> Option<u64> {
    let is_zeros = |fraction: &str| !matches!(fraction.len(), 0 | 3) && fraction.bytes().all(|byte| byte == b'0');
    digits(cell).or_else(|| digits(cell.split_once(['.', ',']).filter(|(_, fraction)| is_zeros(fraction))?.0))
}

/// The names that a table gave a replay's entities in place of numbers.
///
/// Such a name is the entity's first label, so that `--labels` can give it another and the table still comes back.
#[derive(Debug, Default)]
pub(crate) struct Names(HashMap<u64, String>);

impl Names {
    /// The first label of an entity that has a number, among others that have names.
    pub(crate) const NUMBERED: &str = "";

    pub(crate) fn are_in(replay: &Replay) -> bool {
        replay.metadata().get(NAMED_BY_LABELS.0) == Some(NAMED_BY_LABELS.1)
    }

    pub(crate) fn of(replay: &Replay) -> Self {
        let mut names = HashMap::new();
        if Names::are_in(replay) {
            let earlier = replay.earlier_labels().map(|(id, label, _)| (id, label));
            for (id, label) in earlier.chain(replay.labels()) {
                names.entry(id).or_insert_with(|| label.name.clone());
            }
        }
        names.retain(|_, name| name != Names::NUMBERED);
        Names(names)
    }

    pub(crate) fn get(&self, id: u64) -> Option<&str> {
        self.0.get(&id).map(String::as_str)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Entities {
    /// Until [`assign`](Self::assign), the order in which each name first appeared.
    names: HashMap<String, u64>,
    highest: Option<u64>,
    /// Ids in the upper half, from which those for names must be picked one by one.
    high: BTreeSet<u64>,
    /// Ids that a table of labels has, and that no row or event has had so far.
    pub(crate) unmet: BTreeSet<u64>,
}

impl Entities {
    const HALF: u64 = 1 << 63;

    pub(crate) fn of(replay: &Replay) -> Self {
        let names = Names::of(replay).0.into_iter().map(|(id, name)| (name, id)).collect();
        Entities { names, ..Entities::default() }
    }

    /// Notes an entity. Gives a key that tells it from the others.
    pub(crate) fn note(&mut self, cell: &str) -> (bool, u64) {
        if !self.unmet.is_empty()
            && let Some(id) = number(cell)
        {
            self.unmet.remove(&id);
        }
        match (number(cell), self.names.get(cell)) {
            (Some(id @ Self::HALF..), _) => _ = self.high.insert(id),
            (Some(id), _) => self.highest = self.highest.max(Some(id)),
            (None, None) => _ = self.names.insert(cell.into(), self.names.len() as u64),
            (None, Some(_)) => {}
        }
        number(cell).map_or_else(|| (true, self.names[cell]), |id| (false, id))
    }

    /// Gives each name its id, in alphabetical order so that the order of rows does not matter.
    pub(crate) fn assign(&mut self) {
        let mut names: Vec<_> = self.names.iter_mut().collect();
        names.sort_unstable();
        let free = (self.highest.map_or(0, |highest| highest + 1)..).filter(|id| !self.high.contains(id));
        names.into_iter().zip(free).for_each(|((_, slot), id)| *slot = id);
    }

    #[inline]
    pub(crate) fn id(&self, cell: &str) -> Option<u64> {
        number(cell).or_else(|| self.names.get(cell).copied())
    }

    pub(crate) fn id_if_met(&self, cell: &str) -> Option<u64> {
        self.id(cell).filter(|id| number(cell).is_none() || !self.unmet.contains(id))
    }

    /// Whether an event's cell says that there is no entity: `NA` does, unless a track has an entity of that name.
    pub(crate) fn is_nobody(&self, cell: &str) -> bool {
        is_unknown(cell) && !self.names.contains_key(cell)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = (u64, &str)> {
        self.names.iter().map(|(name, &id)| (id, name.as_str()))
    }
}
