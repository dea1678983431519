//! Keeping a long list within a budget.

/// At most `most` of some items, evenly spread, without ever holding more.
pub(super) fn thinned<T>(items: impl IntoIterator<Item = T>, most: usize) -> Vec<T> {
    let (mut kept, mut stride) = (Vec::new(), 1);
    for (index, item) in items.into_iter().enumerate() {
        if index % stride == 0 && kept.len() == most {
            (kept, stride) = (kept.into_iter().step_by(2).collect(), 2 * stride);
        }
        if index % stride == 0 {
            kept.push(item);
        }
    }
    kept
}
