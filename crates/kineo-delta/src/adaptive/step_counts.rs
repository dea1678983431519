//! An adaptive frequency table of time steps, with an escape for new ones.
//!
//! A game with an uneven frame rate still tends to reuse a set of exact steps, because its timer is coarse. Each is
//! coded with a probability in proportion to how often it has come.

use std::mem;

use super::context::context;
use super::model::Model;
use super::range::Coder;

const MOST_ENTRIES: usize = 192;
/// Counts are halved once the weights add up to more than this, so that old steps fade.
const MOST_TOTAL: u32 = 1 << 13;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Entry {
    step: i64,
    count: u32,
}

/// A step, and where it is in the table. Knowing that saves a search.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct KnownStep {
    pub(crate) step: i64,
    entry: Option<usize>,
}

#[derive(Default)]
pub(crate) struct StepCounts {
    /// In the order in which they first came.
    entries: Vec<Entry>,
    /// The sum of their counts.
    listed: u32,
    /// How often a step was not in the table.
    novel: u32,
}

impl StepCounts {
    pub(crate) fn reset(&mut self) {
        self.entries.clear();
        self.listed = 0;
        self.novel = 0;
    }

    /// Codes a step that is known to be neither of those `ruled_out`.
    pub(crate) fn code<C: Coder>(&mut self, model: &mut Model<C>, ruled_out: [KnownStep; 2], input: i64) -> KnownStep {
        // For the search, the steps that are ruled out weigh nothing.
        let set_aside = ruled_out.map(|known| known.entry.map_or(0, |entry| mem::take(&mut self.entries[entry].count)));
        let escape_weight = self.novel / 2 + 1;
        let total = self.listed - set_aside[0] - set_aside[1] + escape_weight;

        // Find the entry, and the weight of those before it. The escape comes after them all.
        let target = model.coder.peek(total);
        let mut start = 0;
        let found = self.entries.iter().position(|entry| {
            let is_match = if C::ENCODING { entry.step == input } else { target < start + entry.count };
            if !is_match {
                start += entry.count;
            }
            is_match
        });
        let size = found.map_or(escape_weight, |entry| self.entries[entry].count);
        model.coder.narrow(start, size, total);

        for (known, count) in ruled_out.iter().zip(set_aside) {
            if let Some(entry) = known.entry {
                self.entries[entry].count += count;
            }
        }
        if total > MOST_TOTAL {
            self.halve();
        }
        let Some(entry) = found else { return self.code_new(model, input) };
        self.entries[entry].count += 1;
        self.listed += 1;
        KnownStep { step: self.entries[entry].step, entry: found }
    }

    fn code_new<C: Coder>(&mut self, model: &mut Model<C>, input: i64) -> KnownStep {
        let step = model.number([context!(NewStep)], input);
        self.novel += 1;
        if self.entries.len() == MOST_ENTRIES {
            return KnownStep { step, entry: None };
        }
        self.entries.push(Entry { step, count: 1 });
        self.listed += 1;
        KnownStep { step, entry: Some(self.entries.len() - 1) }
    }

    fn halve(&mut self) {
        self.novel /= 2;
        self.listed = 0;
        for entry in &mut self.entries {
            // Rounding up keeps every entry possible.
            entry.count = entry.count.div_ceil(2);
            self.listed += entry.count;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adaptive::testing::encoder;

    #[test]
    fn counts_are_halved_once_their_total_is_over_the_limit() {
        let entries = vec![Entry { step: 10, count: 8188 }, Entry { step: 20, count: 1 }];
        let mut counts = StepCounts { entries, listed: 8189, novel: 5 };
        let mut model = encoder();
        counts.code(&mut model, [KnownStep::default(); 2], 10);
        assert_eq!(counts.entries, [Entry { step: 10, count: 8189 }, Entry { step: 20, count: 1 }]);
        counts.code(&mut model, [KnownStep::default(); 2], 10);
        assert_eq!(counts.entries, [Entry { step: 10, count: 4096 }, Entry { step: 20, count: 1 }]);
        assert_eq!(counts.novel, 2);
    }

    #[test]
    fn a_full_table_takes_no_more_steps() {
        let mut counts = StepCounts::default();
        let mut model = encoder();
        for step in 1..=200 {
            counts.code(&mut model, [KnownStep::default(); 2], step);
        }
        assert_eq!(counts.entries.last(), Some(&Entry { step: 192, count: 1 }));
        assert_eq!(counts.novel, 200);
    }
}
