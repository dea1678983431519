//! A set of strings that keeps the order in which they were added.

use std::collections::HashSet;

/// Up to this length, a linear search is faster than hashing.
const LONGEST_UNINDEXED: usize = 16;

#[derive(Default)]
pub(super) struct OrderedSet {
    items: Vec<String>,
    /// The same items, for fast lookup. It is built only when a large set is changed, so readers do not pay for it.
    index: Option<HashSet<String>>,
}

impl OrderedSet {
    pub(super) fn new(items: Vec<String>) -> Self {
        OrderedSet { items, index: None }
    }

    pub(super) fn items(&self) -> &[String] {
        &self.items
    }

    pub(super) fn contains(&mut self, item: &str) -> bool {
        if self.items.len() <= LONGEST_UNINDEXED {
            return self.items.iter().any(|other| other == item);
        }
        let index = self.index.get_or_insert_with(|| self.items.iter().cloned().collect());
        index.contains(item)
    }

    pub(super) fn add(&mut self, item: String) {
        let is_present = self.contains(&item);
        if is_present {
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

impl Clone for OrderedSet {
    fn clone(&self) -> Self {
        OrderedSet::new(self.items.clone())
    }
}

impl PartialEq for OrderedSet {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl Eq for OrderedSet {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_follows_additions_and_removals() {
        let mut set = OrderedSet::new((0..20).map(|number| number.to_string()).collect());
        set.add("3".into());
        set.add("new".into());
        set.add("new".into());
        set.remove_if(|item| item == "5");
        set.add("5".into());

        assert_eq!(set.items().len(), 21);
        assert_eq!(set.items()[18..], ["19", "new", "5"]);
    }
}
