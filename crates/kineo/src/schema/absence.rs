//! Why a field is unknown. The cells of an unknown field are free, so its first cell or its blob holds this.

use super::Field;

/// Why a field has no value.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Reason {
    /// It, or something that contains it, was `None` or could not be recorded.
    #[default]
    Nothing = 0,
    /// serde skipped it, or something that contains it.
    Skipped = 1,
    /// A filtered clip left it out.
    Withheld = 2,
}

/// The number of codes that each depth has, one for each reason and a spare.
const CODES_PER_DEPTH: u32 = 4;
/// A code is one byte.
const MOST_PRESENT: u32 = u8::MAX as u32 / CODES_PER_DEPTH;

/// Tells `None` from an empty list, and from a struct whose members are all `None`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Absence {
    /// How many steps on the way to the field were there. An element of a list is one more step.
    pub(crate) present: u32,
    pub(crate) reason: Reason,
}

impl Absence {
    pub(crate) const WITHHELD: Absence = Absence { present: 0, reason: Reason::Withheld };

    /// The value that `depth` steps lead to is `None`.
    pub(crate) fn none_at(depth: u32) -> Self {
        Absence { present: depth.saturating_sub(1), reason: Reason::Nothing }
    }

    /// Only the first `present` steps on the way to a field exist.
    pub(crate) fn after(present: u8) -> Self {
        Absence { present: u32::from(present).min(MOST_PRESENT), reason: Reason::Nothing }
    }

    /// Only the field's own value is lacking. An element keeps its place in its list.
    #[inline]
    pub(crate) fn of_value(field: &Field) -> Self {
        let depth = field.depth();
        match field.element {
            Some(_) => Absence { present: depth + 1, reason: Reason::Nothing },
            None => Absence::none_at(depth),
        }
    }

    pub(crate) fn skipped_at(depth: u32) -> Self {
        Absence { reason: Reason::Skipped, ..Absence::none_at(depth) }
    }

    pub(crate) fn code(self) -> u8 {
        (self.present * CODES_PER_DEPTH + self.reason as u32) as u8
    }

    pub(crate) fn from_code(code: u8) -> Self {
        let code = u32::from(code);
        let reasons = [Reason::Nothing, Reason::Skipped, Reason::Withheld];
        let reason = reasons.into_iter().find(|&reason| reason as u32 == code % CODES_PER_DEPTH);
        Absence { present: code / CODES_PER_DEPTH, reason: reason.unwrap_or_default() }
    }

    /// Returns the blob of an unknown field that is stored as one.
    pub(crate) fn blob(self) -> impl Iterator<Item = u8> {
        Some(self.code()).filter(|&code| code != 0).into_iter()
    }
}
