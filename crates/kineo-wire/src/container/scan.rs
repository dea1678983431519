//! Listing a file by walking its records, past any damage.

use memchr::memmem;

use super::index::{check_preamble, read_footer};
use super::record::{Header, LONGEST_HEADER, SYNC};
use super::source::fetch;
use super::{Entry, Error, FOOTER_SIZE, INDEX_KIND, Limits, Listing, PREAMBLE_SIZE, Place, Source};

/// Lists the records from offset `from`, which is 0 or an earlier listing's [`end`](Listing::end), without trusting
/// the index.
///
/// # Errors
/// As for [`list`](super::list).
pub fn scan(source: &(impl Source + ?Sized), from: u64, limits: &Limits) -> Result<Listing, Error> {
    let mut finder = Finder { source, size: source.size()?, window: Vec::new(), window_start: 0 };
    let mut listing = Listing { end: from, ..Listing::default() };
    if from == 0 && check_preamble(source, finder.size)? {
        listing.end = PREAMBLE_SIZE;
    }
    // A torn record is shorter than its header says, so a search starts from the last header, not from its end.
    let mut search_from = listing.end;
    let mut seen = 0;
    loop {
        let found = match finder.at(listing.end)? {
            Some(found) => found,
            None => match finder.search(search_from)? {
                Some(found) => found,
                None => break,
            },
        };
        let Found { entry, body_start } = found;
        let Place { offset, size } = entry.place;
        search_from = body_start;
        if offset > listing.end {
            listing.damage.push(Place { offset: listing.end, size: offset - listing.end });
        }
        listing.end = offset + size;
        Error::check_limit(offset, "records", seen, limits.records)?;
        seen += 1;
        if entry.kind != INDEX_KIND {
            listing.entries.push(entry);
        } else if listing.end + FOOTER_SIZE > finder.size {
            listing.end = offset;
            break;
        } else {
            close(source, entry.place, limits, &mut listing)?;
        }
    }
    if listing.end == 0 {
        return Err(Error::NotKineo);
    }
    if listing.closed && listing.end < finder.size {
        listing.damage.push(Place { offset: listing.end, size: finder.size - listing.end });
        listing.end = finder.size;
    }
    Ok(listing)
}

/// Takes in the index record and the footer after it.
fn close(source: &(impl Source + ?Sized), index: Place, limits: &Limits, listing: &mut Listing) -> Result<(), Error> {
    let intact = match super::read(source, index, limits) {
        Ok(_) => read_footer(source, listing.end)? == index.size,
        Err(Error::Damaged { .. }) => false,
        Err(error) => return Err(error),
    };
    if !intact {
        listing.damage.push(Place { size: index.size + FOOTER_SIZE, ..index });
    }
    listing.end += FOOTER_SIZE;
    listing.closed = true;
    Ok(())
}

struct Found {
    entry: Entry,
    body_start: u64,
}

/// Finds headers through a window, so that neither tiny records nor false markers each cost a read.
struct Finder<'a, S: ?Sized> {
    source: &'a S,
    size: u64,
    window: Vec<u8>,
    window_start: u64,
}

impl<S: Source + ?Sized> Finder<'_, S> {
    const WINDOW: u64 = 4096;

    /// The bytes from `offset`: enough for any header, unless the file ends first.
    fn bytes(&mut self, offset: u64) -> Result<&[u8], Error> {
        let needed = offset.saturating_add(LONGEST_HEADER).min(self.size).max(offset);
        if offset < self.window_start || needed > self.window_start + self.window.len() as u64 {
            self.window = fetch(self.source, offset, Self::WINDOW, self.size)?;
            self.window_start = offset;
        }
        Ok(&self.window[(offset - self.window_start) as usize..])
    }

    /// The record at `offset`, if its header is intact and the file is long enough to hold it.
    fn at(&mut self, offset: u64) -> Result<Option<Found>, Error> {
        let room = self.size.saturating_sub(offset);
        let header = Header::parse(self.bytes(offset)?).filter(|header| header.total_size <= room);
        Ok(header.map(|Header { kind, head, size, total_size, .. }| Found {
            entry: Entry { kind, head: head.to_vec(), place: Place { offset, size: total_size } },
            body_start: offset + size as u64,
        }))
    }

    fn search(&mut self, mut offset: u64) -> Result<Option<Found>, Error> {
        while offset.saturating_add(SYNC.len() as u64) < self.size {
            let bytes = self.bytes(offset)?;
            let Some(skip) = memmem::find(bytes, &SYNC) else {
                offset += (bytes.len() + 1 - SYNC.len()) as u64;
                continue;
            };
            offset += skip as u64;
            if let Some(found) = self.at(offset)? {
                return Ok(Some(found));
            }
            offset += 1;
        }
        Ok(None)
    }
}
