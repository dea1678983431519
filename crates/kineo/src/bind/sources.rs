//! Tracks where each field's text has come from, which shows whether the field may name people.

/// Where a field's text has come from. It only ever changes to a variant further down this list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TextSource {
    #[default]
    /// The field has had no text yet.
    Nothing,
    /// Only the names of an enum's variants. They are fixed in the game's code, so they name nobody.
    Variants,
    /// Any other text or bytes.
    Anywhere,
}

#[derive(Debug, Default)]
pub(crate) struct TextSources {
    by_field: Vec<TextSource>,
    changed: bool,
}

impl TextSources {
    #[inline]
    pub(super) fn note(&mut self, field: usize, source: TextSource) {
        if source > self.of(field) {
            if field >= self.by_field.len() {
                self.by_field.resize(field + 1, TextSource::Nothing);
            }
            self.by_field[field] = source;
            self.changed = true;
        }
    }

    #[inline]
    pub(crate) fn of(&self, field: usize) -> TextSource {
        self.by_field.get(field).copied().unwrap_or_default()
    }

    /// Returns whether any field's source has changed since the last call.
    #[inline]
    pub(crate) fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}
