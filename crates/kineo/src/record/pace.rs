//! Decides at which ticks a sample is due.
//!
//! The game's clock is divided into slots of one sampling period, counted from the first sample. Each slot is filled by
//! the tick nearest to its start. So the samples never drift, and the slots that a stall skips stay empty.
//!
//! For example, at a rate of 10 Hz with a tick every 30 ms, samples are due at 0, 90, 210, 300 and 390 ms.

use crate::time::MICROS_PER_SECOND;

/// Paces one dense track, or one entity of a sparse track. Times are in microseconds.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pacer {
    /// The start of slot 0.
    origin: i64,
    last_tick: i64,
    /// The number of the first slot that can still be filled.
    next_slot: f64,
}

impl Pacer {
    /// Creates a pacer whose first sample is due at `now`.
    pub(super) fn new(now: i64) -> Self {
        Pacer { origin: now, last_tick: now, next_slot: 0.0 }
    }

    /// Advances to the tick at `now`, and returns whether a sample is due. If one is, it counts as taken.
    ///
    /// `rate` is in samples a second. Without one, a sample is due at every tick.
    pub(super) fn advance(&mut self, rate: Option<f64>, now: i64) -> bool {
        let Some(rate) = rate else { return true };
        let in_slots = |micros: i64| micros as f64 * rate / MICROS_PER_SECOND as f64;

        // The last tick predicts the length of the next. The cap keeps a stall from claiming slots far ahead.
        let tick_length = in_slots(now - self.last_tick).min(1.0);
        self.last_tick = now;

        // A slot that starts within half a tick from now is nearer to this tick than to the next.
        let elapsed = in_slots(now - self.origin);
        let slot = (elapsed + tick_length / 2.0).floor();

        let is_due = slot >= self.next_slot;
        self.next_slot = self.next_slot.max(slot + 1.0);
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns those of `ticks` at which a sample is due. Times are in milliseconds.
    fn due_ticks(rate: Option<f64>, ticks: impl IntoIterator<Item = i64>) -> Vec<i64> {
        let mut pacer = None;
        let mut due = Vec::new();
        for millis in ticks {
            let now = millis * 1000;
            let is_due = pacer.get_or_insert(Pacer::new(now)).advance(rate, now);
            if is_due {
                due.push(millis);
            }
        }
        due
    }

    #[test]
    fn each_slot_takes_the_tick_nearest_to_its_start() {
        assert_eq!(due_ticks(Some(10.0), (0..=420).step_by(30)), [0, 90, 210, 300, 390]);
    }

    #[test]
    fn slots_are_counted_from_the_first_tick() {
        assert_eq!(due_ticks(Some(10.0), (-130..=100).step_by(20)), [-130, -30, 70]);
    }

    #[test]
    fn an_hour_of_uneven_samples_does_not_drift() {
        let due = due_ticks(Some(10.0), (0..=3_600_000).step_by(30));
        assert_eq!(due.len(), 36_001);
        assert_eq!(due[35_998..], [3_599_790, 3_599_910, 3_600_000]);
    }

    #[test]
    fn a_stall_causes_neither_a_burst_nor_a_delay() {
        let ticks = [0, 20, 40, 1020, 1040, 1060, 1080, 1100, 1120];
        assert_eq!(due_ticks(Some(10.0), ticks), [0, 1020, 1100]);
    }

    #[test]
    fn ticks_that_jitter_around_the_rate_are_all_due() {
        assert_eq!(due_ticks(Some(10.0), [0, 98, 203, 297, 401]), [0, 98, 203, 297, 401]);
    }

    #[test]
    fn a_repeated_tick_is_due_once() {
        assert_eq!(due_ticks(Some(10.0), [0, 0, 95, 95]), [0, 95]);
    }

    #[test]
    fn without_a_rate_every_tick_is_due() {
        assert_eq!(due_ticks(None, [0, 1, 1, 500]), [0, 1, 1, 500]);
    }
}
