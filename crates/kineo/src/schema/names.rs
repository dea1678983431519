//! Finds a track or a kind of event by its name quickly, however many there are.

use std::collections::HashMap;
use std::fmt;
use std::ops::{Deref, DerefMut};

/// Searching a list of up to this many names is faster than hashing one.
const LONGEST_LINEAR_SEARCH: usize = 8;

/// A list that can be searched by name. Its items must not be renamed or reordered.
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

    /// Returns the index of the first item with this name.
    #[inline]
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        if self.names.len() <= LONGEST_LINEAR_SEARCH {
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
