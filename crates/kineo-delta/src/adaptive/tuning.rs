//! The fitted constants that the codecs share. They are part of the format. [`math`](super::math) lists the units.
//!
//! A comment at the end of a line is the constant's name in `docs/codecs.md`, where that differs. A test checks that
//! the two lists agree.

// The probability model.

/// A decision that the model got right to within this many 65536ths teaches it nothing.
pub(crate) const SETTLED: i64 = 75;
/// How fast a context's doubt falls.
pub(crate) const CURVATURE: i64 = 20;

// Trusts: the first learning rate of a context, in 16ths.

/// For a decision that has no trusts of its own.
pub(crate) const FIRST_CONTEXT_TRUST: i64 = 45; // TRUST[0]
pub(crate) const OTHER_CONTEXT_TRUST: i64 = 35; // TRUST[1]

/// For a number's length and sign, with one context and with two.
pub(crate) const NODE_TRUST_ALONE: i64 = 66; // NODE_TRUST[0]
pub(crate) const NODE_TRUST_PAIRED: i64 = 40; // NODE_TRUST[1]

/// For a number's bits, with one context and with two.
pub(crate) const BIT_TRUST_ALONE: i64 = 31; // BIT_TRUST[0]
pub(crate) const BIT_TRUST_PAIRED: i64 = 35; // BIT_TRUST[1]

// Priors: the log-odds that a decision starts from.

/// That something which hardly ever changes is the same: the ids, the rare cells or a chart.
pub(crate) const SURE_PRIOR: i64 = 1500;
/// That an entity stays, in a frame whose ids change.
pub(crate) const STAY_PRIOR: i64 = 800;
/// That an escaped magnitude has another bit.
pub(crate) const ESCAPE_PRIOR: i64 = 200;
