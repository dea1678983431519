//! Compares two ascending lists of ids by walking both once, as a merge does.

/// Looks up ascending ids in an ascending list. Each search resumes where the last one stopped.
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    ids: &'a [u64],
    position: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(ids: &'a [u64]) -> Self {
        Cursor { ids, position: 0 }
    }

    /// Returns the position of `id` in the list. It must not be less than the last id that was sought.
    #[inline]
    pub(crate) fn seek(&mut self, id: u64) -> Option<usize> {
        while let Some(&listed) = self.ids.get(self.position) {
            if listed >= id {
                return (listed == id).then_some(self.position);
            }
            self.position += 1;
        }
        None
    }
}

/// Returns the position and value of each of `ids` that is not in `others`. Both ascend.
pub(crate) fn missing<'a>(ids: &'a [u64], others: &'a [u64]) -> Missing<'a> {
    Missing { ids: ids.iter().enumerate(), others: Cursor::new(others) }
}

/// The iterator that [`missing`] returns.
#[derive(Clone)]
pub(crate) struct Missing<'a> {
    ids: std::iter::Enumerate<std::slice::Iter<'a, u64>>,
    others: Cursor<'a>,
}

impl Iterator for Missing<'_> {
    type Item = (usize, u64);

    #[inline]
    fn next(&mut self) -> Option<(usize, u64)> {
        for (position, &id) in &mut self.ids {
            if self.others.seek(id).is_none() {
                return Some((position, id));
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_finds_only_listed_ids() {
        let mut cursor = Cursor::new(&[2, 5, 9]);
        assert_eq!(cursor.seek(1), None);
        assert_eq!(cursor.seek(2), Some(0));
        assert_eq!(cursor.seek(6), None);
        assert_eq!(cursor.seek(9), Some(2));
        assert_eq!(cursor.seek(10), None);
    }

    #[test]
    fn missing_ids_come_with_their_positions() {
        assert_eq!(Vec::from_iter(missing(&[1, 2, 6, 9, 10], &[2, 5, 9])), [(0, 1), (2, 6), (4, 10)]);
    }
}
