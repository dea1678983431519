//! The state of some entities at one time.

/// Rows of entities at one time, laid out by a [`Shape`](crate::Shape).
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Frame {
    /// In any unit, though the predictive codec is tuned for microseconds.
    pub time: i64,
    /// The entity of each row, in strictly ascending order.
    pub ids: Vec<u64>,
    /// [`Shape::width`](crate::Shape::width) cells for each id.
    pub cells: Vec<i32>,
    /// [`Shape::blobs`](crate::Shape::blobs) blobs for each id.
    pub blobs: Blobs,
}

impl Frame {
    /// Removes every row, and keeps the memory.
    pub fn clear(&mut self) {
        self.ids.clear();
        self.cells.clear();
        self.blobs.truncate(0);
    }
}

/// A list of byte strings in one buffer.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Blobs {
    bytes: Vec<u8>,
    /// Where in `bytes` each blob ends.
    ends: Vec<usize>,
}

impl Blobs {
    /// Adds a blob at the end.
    #[inline]
    pub fn push(&mut self, blob: &[u8]) {
        self.bytes.extend_from_slice(blob);
        self.ends.push(self.bytes.len());
    }

    /// Returns the blob at `index`, or an empty one past the end.
    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        match self.ends.get(index) {
            Some(&end) => &self.bytes[self.start(index)..end],
            None => &[],
        }
    }

    /// Returns how many blobs there are.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// Returns how many bytes they hold together.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Keeps the first `count` blobs.
    pub fn truncate(&mut self, count: usize) {
        self.ends.truncate(count);
        self.bytes.truncate(self.start(self.ends.len()));
    }

    #[inline]
    fn start(&self, index: usize) -> usize {
        if index == 0 { 0 } else { self.ends[index - 1] }
    }
}
