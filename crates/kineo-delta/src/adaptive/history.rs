//! A shift register of recent yes-or-no outcomes, for use in contexts.

/// The last 32 outcomes, with the latest in the lowest bit.
#[derive(Clone, Copy, Default)]
pub(crate) struct History(u32);

impl History {
    #[inline(always)]
    pub(crate) fn push(&mut self, outcome: bool) {
        self.0 = self.0 << 1 | u32::from(outcome);
    }

    /// Returns the latest `count` outcomes as bits. `count` is below 32.
    #[inline(always)]
    pub(crate) fn latest(self, count: u32) -> u32 {
        self.0 % (1 << count)
    }

    /// Returns the outcome before the latest.
    #[inline(always)]
    pub(crate) fn previous(self) -> bool {
        self.0 & 0b10 != 0
    }

    /// Makes the latest outcome `true`.
    pub(crate) fn set_latest(&mut self) {
        self.0 |= 1;
    }
}
