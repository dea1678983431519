//! An adaptive frequency table of time steps, with an escape for new ones.
//!
//! A game with an uneven frame rate still tends to reuse a set of exact steps, because its timer is coarse. Each is
//! coded with a probability in proportion to how often it has come.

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

#[derive(Default)]
pub(super) struct StepCounts {
    /// In the order in which they first came.
    entries: Vec<Entry>,
    /// How often a step was not in the table.
    novel: u32,
}

impl StepCounts {
    pub(super) fn reset(&mut self) {
        self.entries.clear();
        self.novel = 0;
    }

    /// Codes a step that is known to be neither of those `ruled_out`.
    pub(super) fn code<C: Coder>(&mut self, model: &mut Model<C>, ruled_out: [i64; 2], input: i64) -> i64 {
        let weight = |entry: &Entry| if ruled_out.contains(&entry.step) { 0 } else { entry.count };
        let listed_weight: u32 = self.entries.iter().map(weight).sum();
        let escape_weight = self.novel / 2 + 1;
        let total = listed_weight + escape_weight;

        // Find the entry, and the weight of those before it. The escape comes after them all.
        let target = model.coder.peek(total);
        let mut start = 0;
        let mut index = 0;
        while let Some(entry) = self.entries.get(index) {
            let end = start + weight(entry);
            let is_match = if C::ENCODING { entry.step == input } else { target < end };
            if is_match {
                break;
            }
            start = end;
            index += 1;
        }
        let size = self.entries.get(index).map_or(escape_weight, |entry| entry.count);
        model.coder.narrow(start, size, total);

        if total > MOST_TOTAL {
            self.halve();
        }
        match self.entries.get_mut(index) {
            Some(entry) => {
                entry.count += 1;
                entry.step
            }
            None => self.code_new(model, input),
        }
    }

    fn code_new<C: Coder>(&mut self, model: &mut Model<C>, input: i64) -> i64 {
        let step = model.number([context!(NewStep)], input);
        self.novel += 1;
        if self.entries.len() < MOST_ENTRIES {
            self.entries.push(Entry { step, count: 1 });
        }
        step
    }

    fn halve(&mut self) {
        self.novel /= 2;
        for entry in &mut self.entries {
            // Rounding up keeps every entry possible.
            entry.count = entry.count.div_ceil(2);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::predictive::testing::encoder;

    #[test]
    fn counts_are_halved_once_their_total_is_over_the_limit() {
        let entries = vec![Entry { step: 10, count: 8188 }, Entry { step: 20, count: 1 }];
        let mut counts = StepCounts { entries, novel: 5 };
        let mut model = encoder();
        counts.code(&mut model, [0, 0], 10);
        assert_eq!(counts.entries, [Entry { step: 10, count: 8189 }, Entry { step: 20, count: 1 }]);
        counts.code(&mut model, [0, 0], 10);
        assert_eq!(counts.entries, [Entry { step: 10, count: 4096 }, Entry { step: 20, count: 1 }]);
        assert_eq!(counts.novel, 2);
    }

    #[test]
    fn a_full_table_takes_no_more_steps() {
        let mut counts = StepCounts::default();
        let mut model = encoder();
        for step in 1..=200 {
            counts.code(&mut model, [0, 0], step);
        }
        assert_eq!(counts.entries.last(), Some(&Entry { step: 192, count: 1 }));
        assert_eq!(counts.novel, 200);
    }
}
