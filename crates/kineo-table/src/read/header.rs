//! Finding a table's header, what separates its cells, and how it writes numbers.

use std::io::Read;

use super::bounds::Bounds;
use super::input::Text;
use super::numbers::Numbers;
use super::records::Records;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
const MOST_TITLE_LINES: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Delimited(u8),
    JsonLines,
}

pub(super) struct Header {
    pub(super) syntax: Syntax,
    /// Where in the text it starts.
    pub(super) offset: u64,
    /// Empty for JSON Lines.
    pub(super) names: Vec<String>,
    pub(super) numbers: Numbers,
}

/// The line that best looks like a header: the first with the `known` column among others, or failing that the first.
pub(super) fn find(text: Text, known: &str, decimal: Option<char>, bounds: Bounds) -> Result<Option<Header>, String> {
    let mut opening = Vec::new();
    text.take(bounds.header_bytes() as u64).read_to_end(&mut opening).map_err(|error| error.to_string())?;
    match opening.trim_ascii_start() {
        [b'{', ..] => {
            let numbers = Numbers::new(b',', decimal, []);
            return Ok(Some(Header { syntax: Syntax::JsonLines, offset: 0, names: Vec::new(), numbers }));
        }
        [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => {
            return Err("this is a JSON array; save it as JSON Lines, with one object on each line".into());
        }
        [b'P', b'K', 3, 4, ..] => return Err("this is a workbook or an archive; save the sheet as CSV".into()),
        _ => {}
    }
    let has_known =
        |names: &[String]| names.len() > 1 && names.iter().any(|name| name.to_lowercase() == known.to_lowercase());
    let (mut offset, mut best) = (0, None);
    for line in opening.split(|byte| matches!(byte, b'\r' | b'\n')).take(2 * MOST_TITLE_LINES) {
        if offset + line.len() >= bounds.header_bytes() && (best.is_none() || line.len() > offset) {
            return Err(bounds.too_many_columns());
        }
        let splits: Vec<_> = DELIMITERS
            .iter()
            .rev()
            .map(|&delimiter| Ok((delimiter, split(line, delimiter, bounds)?)))
            .collect::<Result<_, String>>()?;
        match splits.into_iter().max_by_key(|(_, names)| (has_known(names), names.len())) {
            Some(split) if has_known(&split.1) => {
                best = Some((offset, split));
                break;
            }
            Some(split) if !line.trim_ascii().is_empty() => best = best.or(Some((offset, split))),
            _ => {}
        }
        offset += line.len() + 1;
    }
    Ok(best.map(|(offset, (delimiter, names))| {
        // A last line that is cut off could show a number that is not there.
        let is_whole = opening.len() < bounds.header_bytes();
        let end = if is_whole { None } else { memchr::memrchr2(b'\n', b'\r', &opening) };
        let (mut rows, mut sample) =
            (Records::new(&opening[offset..end.unwrap_or(opening.len()).max(offset)], delimiter, bounds), Vec::new());
        let (mut more, start) = (rows.next(), offset as u64 + rows.start);
        while more == Ok(true) {
            sample.extend(rows.cells().filter_map(|cell| Numbers::proven_mark(str::from_utf8(cell).ok()?)));
            more = rows.next();
        }
        let numbers = Numbers::new(delimiter, decimal, sample);
        Header { syntax: Syntax::Delimited(delimiter), offset: start, names, numbers }
    }))
}

fn split(line: &[u8], delimiter: u8, bounds: Bounds) -> Result<Vec<String>, String> {
    let mut row = Records::new(line, delimiter, bounds);
    match row.next() {
        Err((column, cause)) if column >= bounds.columns() => Err(cause),
        // A title may have an odd quote in it.
        _ => Ok(row.cells().map(|cell| String::from_utf8_lossy(cell).trim().into()).collect()),
    }
}
