//! Texts in the order that they were added, each once.

use std::collections::HashSet;

/// A list this short is searched faster than it is hashed.
const LONGEST_UNINDEXED: usize = 16;

#[derive(Default)]
pub(super) struct List {
    items: Vec<String>,
    /// The same items. It is made only for a long list that is being changed, so readers do not pay for it.
    index: Option<HashSet<String>>,
}

impl List {
    pub(super) fn new(items: Vec<String>) -> Self {
        List { items, index: None }
    }

    pub(super) fn items(&self) -> &[String] {
        &self.items
    }

    pub(super) fn contains(&mut self, item: &str) -> bool {
        if self.items.len() <= LONGEST_UNINDEXED {
            return self.items.iter().any(|other| other == item);
        }
        self.index.get_or_insert_with(|| self.items.iter().cloned().collect()).contains(item)
    }

    pub(super) fn add(&mut self, item: String) {
        if self.contains(&item) {
            return;
        }
        if let Some(index) = &mut self.index {
            index.insert(item.clone());
        }
        self.items.push(item);
    }

    pub(super) fn remove_if(&mut self, is_removed: impl Fn(&str) -> bool) {
        for item in self.items.extract_if(.., |item| is_removed(item)) {
            if let Some(index) = &mut self.index {
                index.remove(&item);
            }
        }
    }
}

impl Clone for List {
    fn clone(&self) -> Self {
        List::new(self.items.clone())
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl Eq for List {}
