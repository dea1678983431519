//! Starts, ends and forgets chapters.

use std::sync::Arc;

use super::{NoteTracker, PartSizes};
use crate::Result;
use crate::file::notes::chapter_size;
use crate::notes::{ChapterEnd, StoredChapter};

impl NoteTracker {
    /// Ends any open chapter, and starts another.
    pub(in crate::record) fn start_chapter(&mut self, name: &str, start: i64) -> Result<()> {
        let number = self.chapter_count;
        let sizes = PartSizes { chapters: self.sizes.chapters + chapter_size(number, name), ..self.sizes };
        sizes.check(&self.limits, || format!("chapter `{name}`"))?;
        self.sizes = sizes;

        self.end_chapter(ChapterEnd::Before(start));
        let chapter = StoredChapter { name: name.into(), start, end: ChapterEnd::Open };
        Arc::make_mut(&mut self.accepted.chapters).insert(number, chapter);
        self.unwritten.chapters.insert(number);
        self.chapter_count += 1;
        Ok(())
    }

    pub(in crate::record) fn end_chapter(&mut self, end: ChapterEnd) {
        if let Some(mut last) = Arc::make_mut(&mut self.accepted.chapters).last_entry()
            && last.get().end == ChapterEnd::Open
        {
            last.get_mut().end = end;
            self.unwritten.chapters.insert(*last.key());
        }
    }

    pub(super) fn forget_chapters_until(&mut self, time: i64) {
        while let Some((&number, chapter)) = self.accepted.chapters.first_key_value()
            && chapter.last() < time
        {
            self.sizes.chapters = self.sizes.chapters - chapter_size(number, &chapter.name);
            Arc::make_mut(&mut self.accepted.chapters).remove(&number);
        }
    }
}
