//! Contexts: multiplicative hashes of what is being decided, and of whatever is known that bears on it.
//!
//! The model learns separately for each context. For example, `context!(Sleeps, id)` learns how likely one particular
//! entity is to stay asleep, and `context!(Sleeps)` learns the same of all entities together.

/// What is being decided. The numbers are part of the format.
#[derive(Clone, Copy)]
pub(crate) enum Topic {
    StepByHistory = 1,
    StepByValue = 2,
    NewStep = 3,
    SameEntities = 4,
    StaysByAge = 5,
    StaysById = 6,
    Arrivals = 7,
    IdLow = 8,
    IdHigh = 9,
    Successor = 10,
    Remembered = 11,
    Slot = 12,
    OnGrid = 13,
    AllRareSame = 14,
    RareSame = 15,
    RareChange = 16,
    FirstCell = 17,
    Sleeps = 18,
    RepeatByRow = 19,
    RepeatByHistory = 20,
    SameByChanges = 21,
    SameByValue = 22,
    SameByRhythm = 23,
    TopBit = 24,
    TopBitByValue = 25,
    Dormant = 26,
    StillByHistory = 27,
    Escape = 28,
    SameChart = 29,
    NewChart = 30,
    SameBlob = 31,
    BlobEntry = 32,
    BlobLength = 33,
    BlobByte = 34,
    StillByForecast = 35,
    AllCalm = 36,
    EchoByJump = 37,
    EchoByValue = 38,
    BitByPrefix = 39,
    BitByValue = 40,
    BitByDistance = 41,
    // Only the balanced codec has these.
    Unusual = 42,
    GroupWakes = 43,
    Wakes = 44,
    FirstMove = 45,
    AllChartsSame = 46,
    Changes = 47,
    Guess = 48,
    Squad = 49,
}

/// A hash of a topic and some details.
#[derive(Clone, Copy)]
pub(crate) struct Context(u32);

impl Context {
    /// Small enough that each product stays below 2^53.
    const MULTIPLIER: u32 = 1_664_525;

    #[inline(always)]
    pub(crate) const fn of(topic: Topic) -> Self {
        Context(0).with(topic as u32).with(0)
    }

    /// Returns this context hashed further with `detail`.
    #[inline(always)]
    pub(crate) const fn with(self, detail: u32) -> Self {
        Context(self.0.wrapping_add(detail).wrapping_mul(Self::MULTIPLIER))
    }

    #[inline(always)]
    pub(crate) const fn hash(self) -> u32 {
        self.0
    }
}

/// `context!(Topic, a, b)` hashes a [`Topic`] with the details `a` and `b`, each taken modulo 2^32.
macro_rules! context {
    ($topic:ident $(, $detail:expr)*) => {
        $crate::adaptive::context::Context::of($crate::adaptive::context::Topic::$topic)$(.with($detail as u32))*
    };
}
pub(crate) use context;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_are_fixed_and_take_the_low_bits_of_a_detail() {
        assert_eq!(Context::of(Topic::Sleeps).hash(), 2_717_287_394);
        assert_eq!(context!(Sleeps, (1_u64 << 32) + 7).hash(), 1_406_437_589);
        assert_eq!(context!(Sleeps, -1_i64).hash(), 1_393_121_389);
    }
}
