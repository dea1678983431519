//! Changing the values in a JSON text, and no other byte of it.

use std::borrow::Cow;

use serde::de::IgnoredAny;

const BYTE_ORDER_MARK: char = '\u{feff}';
const BACKSPACE: u16 = 0x08;
const FORM_FEED: u16 = 0x0C;

/// A token that may name someone.
#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    Key(&'a str),
    Text(&'a str),
    Number(&'a str),
}

/// Returns whether a text is a JSON object or array.
pub(super) fn is_structured(text: &str) -> bool {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    text.trim_start().starts_with(['{', '[']) && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// Replaces each token for which `change` returns something. `json` must be valid.
pub(super) fn rewrite<'a>(json: &'a str, mut change: impl FnMut(Token<'_>) -> Option<String>) -> Cow<'a, str> {
    let mut rewritten = String::new();
    let mut copied = 0;
    let mut position = 0;
    while let Some(offset) = json[position..].find(|first: char| first == '"' || is_in_number(first)) {
        let start = position + offset;
        let rest = &json[start..];
        let is_string = rest.starts_with('"');
        let length = if is_string { string_length(rest) } else { number_length(rest) };
        let (literal, after) = rest.split_at(length);
        position = start + length;

        let replacement = if is_string {
            let text = decode(literal);
            let is_key = after.trim_start().starts_with(':');
            let changed = change(if is_key { Token::Key(&text) } else { Token::Text(&text) });
            changed.and_then(|text| serde_json::to_string(&text).ok())
        } else {
            change(Token::Number(literal))
        };
        if let Some(replacement) = replacement {
            rewritten += &json[copied..start];
            rewritten += &replacement;
            copied = position;
        }
    }
    if copied == 0 { Cow::Borrowed(json) } else { Cow::Owned(rewritten + &json[copied..]) }
}

fn is_in_number(character: char) -> bool {
    character.is_ascii_digit() || character == '-'
}

fn number_length(text: &str) -> usize {
    text.find(|character| !is_in_number(character) && !".+eE".contains(character)).unwrap_or(text.len())
}

/// Returns the length of the string literal at the start of `text`, with its quotes.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    for (index, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && !is_escaped {
            return index + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    text.len()
}

/// Returns the text of a valid string literal. JSON allows half of a surrogate pair, which `serde_json` would refuse.
fn decode(literal: &str) -> String {
    let mut units = Vec::new();
    let mut rest = literal.get(1..literal.len() - 1).unwrap_or_default();
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (unit, length) = match escaped.as_bytes().first() {
            Some(b'u') => (escaped.get(1..5).and_then(|hex| u16::from_str_radix(hex, 16).ok()), "u0000".len()),
            Some(b'b') => (Some(BACKSPACE), 1),
            Some(b'f') => (Some(FORM_FEED), 1),
            Some(b'n') => (Some(b'\n'.into()), 1),
            Some(b'r') => (Some(b'\r'.into()), 1),
            Some(b't') => (Some(b'\t'.into()), 1),
            itself => (itself.map(|&byte| byte.into()), 1),
        };
        units.extend(plain.encode_utf16().chain(unit));
        rest = escaped.get(length..).unwrap_or_default();
    }
    String::from_utf16_lossy(&units) + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_change_however_they_are_escaped_and_the_rest_stays_byte_for_byte() {
        let json =
            "\u{feff}{ \"Zoë\" : [1e-07, -0.50, true], \"a\\\\\": \"Zo\\u00eb\", \"b\": \"\\ud800\\\"\", \"c\": 7 }";
        assert!(is_structured(json));
        let rewritten = rewrite(json, |token| match token {
            Token::Text("Zoë") => Some("\"x\"".into()),
            Token::Number("7") => Some("8".into()),
            _ => None,
        });
        assert_eq!(rewritten, json.replace("Zo\\u00eb", "\\\"x\\\"").replace(" 7 ", " 8 "));
        assert!(!is_structured("[Zoë] hi") && !is_structured("\"Zoë\""));
    }
}
