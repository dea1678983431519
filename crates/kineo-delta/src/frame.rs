//! The state of some entities at one time.

/// Rows of entities at one time, laid out by a [`Shape`](crate::Shape).
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Frame {
    /// The predictive codec is tuned for microseconds.
    pub time: i64,
    /// Strictly ascending.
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
    ends: Vec<usize>,
}

impl Blobs {
    /// Adds a blob at the end.
    #[inline]
    pub fn push(&mut self, blob: &[u8]) {
        self.bytes.extend_from_slice(blob);
        self.ends.push(self.bytes.len());
    }

    /// The blob at `index`; empty past the end.
    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        self.ends.get(index).map_or(&[], |&end| &self.bytes[self.start(index)..end])
    }

    /// How many blobs there are.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// How many bytes they hold together.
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
        index.checked_sub(1).map_or(0, |previous| self.ends[previous])
    }
}
