//! Where the text in each field has come from.

/// A field's source only ever moves down this list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TextSource {
    #[default]
    Nothing,
    /// The names of an enum's variants, which the game's code fixes, and which so name nobody.
    Variants,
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
            self.by_field.resize(self.by_field.len().max(field + 1), TextSource::Nothing);
            self.by_field[field] = source;
            self.changed = true;
        }
    }

    #[inline]
    pub(crate) fn of(&self, field: usize) -> TextSource {
        self.by_field.get(field).copied().unwrap_or_default()
    }

    /// Whether any has changed since this was last asked.
    #[inline]
    pub(crate) fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}
