//! The records of chapters.

use kineo_wire::varint::{self, Reader};

use super::labels::MOST_TIME_BYTES;
use super::{NoteBody, text_size, varint_size};
use crate::Time;
use crate::file::{put_text, read_text};
use crate::limits::NoteSize;
use crate::notes::{ChapterEnd, StoredChapter};

// One of these bytes says how a chapter ends.
const OPEN: u8 = 0;
const BEFORE: u8 = 1;
const AT: u8 = 2;

pub(crate) fn write_chapters<'a>(chapters: impl Iterator<Item = (&'a u64, &'a StoredChapter)>) -> NoteBody {
    let mut body = NoteBody::default();
    for (&number, chapter) in chapters {
        let out = &mut body.bytes;
        varint::put(out, number);
        put_text(out, &chapter.name);
        varint::put_signed(out, chapter.start);
        let (sort, end) = match chapter.end {
            ChapterEnd::Open => (OPEN, None),
            ChapterEnd::Before(time) => (BEFORE, Some(time)),
            ChapterEnd::At(time) => (AT, Some(time)),
        };
        out.push(sort);
        if let Some(end) = end {
            varint::put_signed(out, end);
        }
        body.items += 1;
    }
    body
}

pub(super) fn next_chapter(reader: &mut Reader<'_>) -> Option<(u64, StoredChapter)> {
    let read_time = |reader: &mut Reader<'_>| Time(reader.signed()?).checked_micros();
    let number = reader.unsigned()?;
    let name = read_text(reader)?;
    let start = read_time(reader)?;
    let end = match reader.byte()? {
        OPEN => ChapterEnd::Open,
        BEFORE => ChapterEnd::Before(read_time(reader)?),
        AT => ChapterEnd::At(read_time(reader)?),
        _ => return None,
    };
    Some((number, StoredChapter { name, start, end }))
}

/// Returns the largest size of one entry, whenever it starts and ends.
pub(crate) fn chapter_size(number: u64, name: &str) -> NoteSize {
    let times = 2 * MOST_TIME_BYTES + size_of_val(&OPEN) as u64;
    NoteSize { bytes: varint_size(number) + text_size(name) + times, items: 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chapters_have_the_bytes_that_the_format_specifies() {
        for (end, tail) in
            [(ChapterEnd::Open, &[0][..]), (ChapterEnd::Before(3), &[1, 6]), (ChapterEnd::At(3), &[2, 6])]
        {
            let chapter = StoredChapter { name: "A".into(), start: -1, end };
            let body = write_chapters([(&7, &chapter)].into_iter());
            assert_eq!(body.bytes, [&[7, 1, b'A', 1], tail].concat());
            assert_eq!(next_chapter(&mut Reader::new(&body.bytes)), Some((7, chapter)));
        }
    }
}
