//! Finding a table's header, and what separates its cells.

use std::io::Read;

use super::input::Text;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How much of a file may be titles, comments and header.
const OPENING: u64 = 256 << 10;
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
}

/// The line that best looks like a header: the first with a `time` column among others, or failing that the first.
pub(super) fn find(text: Text, time: &str) -> std::io::Result<Option<Header>> {
    let mut opening = Vec::new();
    text.take(OPENING).read_to_end(&mut opening)?;
    if opening.trim_ascii_start().starts_with(b"{") {
        return Ok(Some(Header { syntax: Syntax::JsonLines, offset: 0, names: Vec::new() }));
    }
    let (mut offset, mut first) = (0, None);
    for line in opening.split(|byte| matches!(byte, b'\r' | b'\n')).take(2 * MOST_TITLE_LINES) {
        let splits = DELIMITERS.iter().rev().map(|&delimiter| Header {
            syntax: Syntax::Delimited(delimiter),
            offset,
            names: split(line, delimiter),
        });
        let has_time = |header: &Header| {
            header.names.len() > 1 && header.names.iter().any(|name| name.trim().eq_ignore_ascii_case(time))
        };
        match splits.max_by_key(|header| (has_time(header), header.names.len())) {
            Some(header) if has_time(&header) => return Ok(Some(header)),
            header if !line.trim_ascii().is_empty() => first = first.or(header),
            _ => {}
        }
        offset += line.len() as u64 + 1;
    }
    Ok(first)
}

fn split(line: &[u8], delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(line);
    reader
        .byte_headers()
        .map(|cells| cells.iter().map(|cell| String::from_utf8_lossy(cell).into_owned()).collect())
        .unwrap_or_default()
}
