//! Finding names in free text.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// A longer name is found only where it is the whole text. This bounds the work for each character.
const LONGEST_INSIDE_TEXT: usize = 256;
/// A number, or a single letter, of fewer bytes is found only where it is the whole text: "1" is too often just a
/// number.
const SHORTEST_INSIDE_TEXT: usize = 3;
const COMBINING_MARKS: RangeInclusive<char> = '\u{300}'..='\u{36f}';
/// Small letters that share their capital with another, and that other.
const SECOND_SMALL_FORMS: &str =
    "µıſ\u{345}ςϐϑϕϖϰϱϵ\u{1c80}\u{1c81}\u{1c82}\u{1c83}\u{1c84}\u{1c85}\u{1c86}\u{1c87}\u{1c88}ẛ\u{1fbe}";
const USUAL_SMALL_FORMS: &str = "μisισβθφπκρεвдосттъѣꙋṡι";

/// Replaces names in free text, as anonymising does. It finds them in any letter case, and only as whole words in
/// scripts that have case.
///
/// ```
/// let mut filter = kineo::NameFilter::default();
/// filter.hide("Zoë", "[erased]");
/// filter.keep("Zoë Lee");
/// assert_eq!(filter.apply("ZOË beat Zoë Lee"), "[erased] beat Zoë Lee");
/// ```
#[derive(Debug, Clone, Default)]
pub struct NameFilter {
    /// The replacement for each hidden name, as it is spelled.
    exact: HashMap<String, String>,
    /// Every name, folded. A name that is kept has no replacement.
    folded: HashMap<String, Option<String>>,
    /// For each length up to the longest, whether a folded name has it.
    has_length: Vec<bool>,
}

/// A name at some place in a text.
struct Found<'a> {
    end: usize,
    replacement: Option<&'a str>,
}

/// A place between two characters where a name may start or end.
#[derive(Clone, Copy)]
struct Boundary {
    in_text: usize,
    in_folded: usize,
}

impl NameFilter {
    /// Replaces `name` with `replacement`. If a name is hidden twice, the first replacement holds. A name that is
    /// padded with spaces or control characters is found without them too.
    pub fn hide(&mut self, name: &str, replacement: &str) {
        for name in [name, name.trim_matches(|character| character <= ' ')] {
            if let Some(slot) = self.slot(name) {
                slot.get_or_insert_with(|| replacement.into());
                self.exact.entry(name.into()).or_insert_with(|| replacement.into());
            }
        }
    }

    /// Leaves `name` whole where a hidden name is only a part of it. It does not protect a name that is itself hidden.
    pub fn keep(&mut self, name: &str) {
        self.slot(name);
    }

    fn slot(&mut self, name: &str) -> Option<&mut Option<String>> {
        if name.is_empty() {
            return None;
        }
        let folded = fold(name);
        if is_found_inside_text(&folded) {
            self.has_length.resize(self.has_length.len().max(folded.len() + 1), false);
            self.has_length[folded.len()] = true;
        }
        Some(self.folded.entry(folded).or_default())
    }

    /// Returns whether all of `text` is a hidden name.
    pub(super) fn is_hidden(&self, text: &str) -> bool {
        self.folded.get(&fold(text)).is_some_and(Option::is_some)
    }

    /// Returns whether `text` is a hidden name, in its own letter case.
    pub(super) fn is_spelled(&self, text: &str) -> bool {
        self.exact.contains_key(text)
    }

    /// Returns `text` without the hidden names. Where names overlap, the first and then the longest counts.
    pub fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let (folded, boundaries) = fold_with_boundaries(text);
        if let Some(whole) = self.look_up(text, &folded) {
            return whole.map_or(Cow::Borrowed(text), |replacement| Cow::Owned(replacement.into()));
        }
        let mut replaced = String::new();
        // The text is in `replaced` up to `copied`, and belongs to a name up to `covered`.
        let mut copied = 0;
        let mut covered = 0;
        for (index, start) in boundaries.iter().enumerate() {
            let Some(found) = self.longest_at(text, &folded, &boundaries[index..]) else { continue };
            if found.end <= covered {
                continue;
            }
            if let Some(replacement) = found.replacement {
                replaced += &text[copied..covered.max(start.in_text)];
                if start.in_text >= covered {
                    replaced += replacement;
                }
                copied = found.end;
            }
            covered = found.end;
        }
        if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(replaced + &text[copied..]) }
    }

    /// Returns the longest name from the first of `boundaries` to any other.
    fn longest_at(&self, text: &str, folded: &str, boundaries: &[Boundary]) -> Option<Found<'_>> {
        let (start, ends) = boundaries.split_first()?;
        let longest = self.has_length.len().checked_sub(1)?;
        let in_reach = ends.partition_point(|end| end.in_folded - start.in_folded <= longest);
        ends[..in_reach].iter().rev().find_map(|end| {
            let name = &folded[start.in_folded..end.in_folded];
            if !self.has_length[name.len()] || !is_found_inside_text(name) {
                return None;
            }
            let replacement = self.look_up(&text[start.in_text..end.in_text], name)?;
            Some(Found { end: end.in_text, replacement })
        })
    }

    /// Returns a name's replacement. The result is `None` if it is not a name, and `Some(None)` if it is one to keep.
    fn look_up(&self, spelled: &str, folded: &str) -> Option<Option<&str>> {
        let any_case = self.folded.get(folded)?.as_ref();
        Some(self.exact.get(spelled).or(any_case).map(String::as_str))
    }
}

fn is_found_inside_text(name: &str) -> bool {
    let is_letter_or_number = name.chars().nth(1).is_none() || name.bytes().all(|byte| byte.is_ascii_digit());
    let is_too_short = name.len() < SHORTEST_INSIDE_TEXT && is_letter_or_number;
    !is_too_short && name.len() <= LONGEST_INSIDE_TEXT
}

/// Scripts without case often have no spaces either, or join particles to a name, so a name may end anywhere in them.
fn is_part_of_word(character: char) -> bool {
    character.is_ascii_digit()
        || character.is_lowercase()
        || character.is_uppercase()
        || COMBINING_MARKS.contains(&character)
}

/// Appends the form that a character has in common with its other cases.
fn push_folded(folded: &mut String, character: char) {
    match character {
        'ß' | 'ẞ' => folded.push_str("ss"),
        'İ' => folded.push('i'),
        _ if character.is_ascii() => folded.push(character.to_ascii_lowercase()),
        _ => {
            let lower = only(character.to_lowercase()).unwrap_or(character);
            let usual = SECOND_SMALL_FORMS.chars().zip(USUAL_SMALL_FORMS.chars()).find(|(second, _)| *second == lower);
            folded.push(usual.map_or(lower, |(_, usual)| usual));
        }
    }
}

fn only(mut characters: impl ExactSizeIterator<Item = char>) -> Option<char> {
    if characters.len() == 1 { characters.next() } else { None }
}

fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for character in text.chars() {
        push_folded(&mut folded, character);
    }
    folded
}

fn fold_with_boundaries(text: &str) -> (String, Vec<Boundary>) {
    let mut folded = String::with_capacity(text.len());
    let mut boundaries = Vec::new();
    let mut was_in_word = false;
    for (in_text, character) in text.char_indices() {
        let is_in_word = is_part_of_word(character);
        if !(was_in_word && is_in_word) {
            boundaries.push(Boundary { in_text, in_folded: folded.len() });
        }
        was_in_word = is_in_word;
        push_folded(&mut folded, character);
    }
    boundaries.push(Boundary { in_text: text.len(), in_folded: folded.len() });
    (folded, boundaries)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hiding(hidden: &str, kept: &str, text: &str) -> String {
        let mut filter = NameFilter::default();
        filter.keep(kept);
        filter.hide(hidden, "#");
        filter.apply(text).into_owned()
    }

    #[test]
    fn names_are_found_in_any_case_and_script() {
        assert_eq!(hiding("Иван", "", "ИВАН, иван и Иванов"), "#, # и Иванов");
        assert_eq!(hiding("Οδυσσεύς", "", "ΟΔΥΣΣΕΎΣ!"), "#!");
        assert_eq!(hiding("Straße", "", "gg STRASSE"), "gg #");
        assert_eq!(hiding("İpek", "", "ipek, IPEK"), "#, #");
        assert_eq!(hiding("太郎", "", "太郎さんの勝ち"), "#さんの勝ち");
        assert_eq!(hiding(" Zed\0\0", "", "gg Zed!"), "gg #!");
        assert_eq!(hiding("[x]", "", "a[X]b"), "a#b");
        assert_eq!(hiding("Zoe", "", "Zoe\u{308} Zoeé zoe_1"), "Zoe\u{308} Zoeé #_1");
    }

    #[test]
    fn every_letter_folds_as_its_capital_does() {
        for letter in ('\0'..='\u{1ffff}').filter(|letter| letter.is_lowercase()) {
            let capital = only(letter.to_uppercase()).unwrap_or(letter);
            assert_eq!(fold(&letter.to_string()), fold(&capital.to_string()), "{letter}");
        }
    }

    #[test]
    fn a_letter_or_a_small_number_counts_only_as_the_whole_text() {
        assert_eq!([hiding("A", "", "a"), hiding("A", "", "a win")], ["#", "a win"]);
        assert_eq!([hiding("17", "", "17"), hiding("17", "", "17 kills")], ["#", "17 kills"]);
        assert_eq!(hiding("Al", "", "al won it all"), "# won it all");
    }

    #[test]
    fn a_kept_name_protects_its_parts_and_not_a_namesake() {
        assert_eq!(hiding("Lee", "Ann Lee", "ann lee beat Lee"), "ann lee beat #");
        assert_eq!(hiding("Ann Lee", "Lee", "Ann Lee beat Lee"), "# beat Lee");
        assert_eq!(hiding("Lee Min", "Ann Lee", "Ann Lee Min!"), "Ann Lee!");
        assert_eq!(hiding("alex", "Alex", "Alex won"), "# won");
    }
}
