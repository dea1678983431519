//! Finding a track or a kind of event by its name, however many there are.

use std::collections::HashMap;
use std::fmt;
use std::ops::{Deref, DerefMut};

/// A list this short is searched faster than a name is hashed.
const LONGEST_UNINDEXED: usize = 8;

/// A list whose items keep their names and positions.
#[derive(Clone, PartialEq)]
pub(crate) struct Named<T> {
    items: Vec<T>,
    names: Vec<String>,
    positions: HashMap<String, usize>,
}

impl<T> Named<T> {
    pub(crate) fn new(items: Vec<T>, name: fn(&T) -> &str) -> Self {
        let names: Vec<_> = items.iter().map(|item| name(item).to_string()).collect();
        let mut positions = HashMap::new();
        for (position, name) in names.iter().enumerate() {
            positions.entry(name.clone()).or_insert(position);
        }
        Named { items, names, positions }
    }

    /// The first of this name.
    #[inline]
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        if self.names.len() <= LONGEST_UNINDEXED {
            self.names.iter().position(|known| known == name)
        } else {
            self.positions.get(name).copied()
        }
    }
}

impl<T> Deref for Named<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Named<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T: fmt::Debug> fmt::Debug for Named<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.items.fmt(formatter)
    }
}
