//! The named spans of a recording.

use super::Replay;
use crate::error::unknown;
use crate::notes::{ChapterEnd, StoredChapter};
use crate::{Error, Result, Time};

/// A named span of a recording, such as a round.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chapter {
    /// The name that the game gave it.
    pub name: String,
    /// When it starts, or the start of the replay if that is later.
    pub start: Time,
    /// When it ends, or the end of the replay if that is earlier. A time that two chapters share belongs to the later.
    pub end: Time,
}

impl Replay {
    /// Returns the chapters that lie in this replay, wholly or in part, by their starts. This decodes no block.
    pub fn chapters(&self) -> Vec<Chapter> {
        let chapter = |stored: &StoredChapter| {
            let end = match stored.end {
                ChapterEnd::Open => self.end(),
                ChapterEnd::Before(time) | ChapterEnd::At(time) => Time(time).min(self.end()),
            };
            Chapter { name: stored.name.clone(), start: Time(stored.start).max(self.start()), end }
        };
        let mut chapters: Vec<_> = self.stored_chapters().map(chapter).collect();
        chapters.sort_by_key(|chapter| chapter.start);
        chapters
    }

    /// Returns the [`clip`](Self::clip) that a chapter spans.
    ///
    /// # Errors
    /// [`Error::Usage`] unless exactly one chapter has this name.
    pub fn chapter(&self, name: &str) -> Result<Replay> {
        let found: Vec<_> = self.stored_chapters().filter(|chapter| chapter.name == name).collect();
        match found[..] {
            [chapter] => Ok(self.clip(Time(chapter.start), Time(chapter.last()))),
            [] => Err(Error::Usage(unknown("chapter", name, self.stored_chapters().map(|chapter| &*chapter.name)))),
            _ => Err(Error::Usage(format!("{} chapters are named `{name}`; take one by its times", found.len()))),
        }
    }

    pub(crate) fn stored_chapters(&self) -> impl Iterator<Item = &StoredChapter> {
        self.notes.chapters.values().filter(|chapter| chapter.overlaps(self.start().0, self.end().0))
    }
}
