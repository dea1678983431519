//! Keeping a long list within a budget.

/// Some of the items that it has been offered, evenly spread.
pub(super) struct Thinned<T> {
    kept: Vec<T>,
    offered: usize,
    stride: usize,
}

impl<T> Default for Thinned<T> {
    fn default() -> Self {
        Thinned { kept: Vec::new(), offered: 0, stride: 1 }
    }
}

impl<T> Thinned<T> {
    /// Returns whether it has kept the item.
    pub(super) fn offer(&mut self, item: impl FnOnce() -> T) -> bool {
        let is_kept = self.offered.is_multiple_of(self.stride);
        self.kept.extend(is_kept.then(item));
        self.offered += 1;
        is_kept
    }

    /// Like `offer`, and halves itself when it has more than `most`.
    pub(super) fn offer_within(&mut self, most: usize, item: T) {
        self.offer(|| item);
        if self.len() > most {
            self.halve();
        }
    }

    /// Returns how many items it has dropped.
    pub(super) fn halve(&mut self) -> usize {
        let before = self.len();
        self.kept = std::mem::take(&mut self.kept).into_iter().step_by(2).collect();
        self.stride = self.stride.saturating_mul(2);
        before - self.len()
    }

    pub(super) fn len(&self) -> usize {
        self.kept.len()
    }

    pub(super) fn into_items(self) -> Vec<T> {
        self.kept
    }
}

/// At most `most` of some items, evenly spread, without ever holding many more.
pub(super) fn thinned<T>(items: impl IntoIterator<Item = T>, most: usize) -> Vec<T> {
    let mut thinned = Thinned::default();
    for item in items {
        thinned.offer_within(most, item);
    }
    thinned.into_items()
}
