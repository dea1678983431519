//! When a sample is due.

/// An accumulator on the game's clock. Time is cut into slots of one period, counted from the first sample, and each
/// slot takes the tick nearest its start. So it never drifts, and the slots that a stall skips stay empty.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pace {
    origin: i64,
    last_tick: i64,
    next_slot: f64,
}

impl Pace {
    pub(super) fn new(now: i64) -> Self {
        Pace { origin: now, last_tick: now, next_slot: 0.0 }
    }

    /// Whether a sample is due at the tick `now`. If so, it counts as taken.
    pub(super) fn take(&mut self, rate: Option<f64>, now: i64) -> bool {
        let Some(rate) = rate else { return true };
        let slots = |micros: i64| micros as f64 * rate / 1e6;
        let half_a_tick = slots(now - std::mem::replace(&mut self.last_tick, now)).min(1.0) / 2.0;
        let slot = (slots(now - self.origin) + half_a_tick).floor();
        let due = slot >= self.next_slot;
        self.next_slot = self.next_slot.max(slot + 1.0);
        due
    }
}
