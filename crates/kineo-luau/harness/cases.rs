//! `src/Core/Cases.luau`, which is made from Rust's Unicode tables.

use std::fmt::Write;

use crate::Luau;

const NUMBERS_ON_A_LINE: usize = 16;
/// A later Rust may know a few more letters than the table was made from.
const MOST_NEWER_LETTERS: usize = 200;

fn only(mut characters: impl ExactSizeIterator<Item = char>) -> Option<char> {
    if characters.len() == 1 { characters.next() } else { None }
}

fn fold(character: char) -> char {
    let upper = only(character.to_uppercase()).unwrap_or(character);
    only(upper.to_lowercase()).unwrap_or(upper)
}

fn cased() -> impl Iterator<Item = char> {
    ('\0'..=char::MAX).filter(|character| character.is_lowercase() || character.is_uppercase())
}

/// Each run's first code, last code, stride and shift.
fn fold_runs() -> Vec<[i32; 4]> {
    let mut runs: Vec<[i32; 4]> = Vec::new();
    for character in ('\0'..=char::MAX).filter(|&character| fold(character) != character) {
        let (code, shift) = (character as i32, fold(character) as i32 - character as i32);
        match runs.last_mut() {
            Some([first, last, stride, same]) if *same == shift && (code - *last == *stride || first == last) => {
                *stride = code - *last;
                *last = code;
            }
            _ => runs.push([code, code, 1, shift]),
        }
    }
    runs
}

fn cased_ranges() -> Vec<[i32; 2]> {
    let mut ranges: Vec<[i32; 2]> = Vec::new();
    for code in cased().map(|character| character as i32) {
        match ranges.last_mut() {
            Some([_, last]) if *last + 1 == code => *last = code,
            _ => ranges.push([code, code]),
        }
    }
    ranges
}

fn table() -> String {
    let (major, minor, _) = char::UNICODE_VERSION;
    let mut text =
        format!("--!strict\n-- Letter case in Unicode {major}.{minor}. Made by harness/cases.rs; do not edit.\n\n");
    text += "local Cases = {}\n";
    for (name, meaning, numbers) in [
        ("FOLDS", "Runs of letters that fold alike: first, last, stride and shift.", fold_runs().concat()),
        ("CASED", "Ranges of letters that have a case: first and last.", cased_ranges().concat()),
    ] {
        writeln!(text, "\n-- {meaning}\n-- stylua: ignore\nCases.{name} = {{").unwrap();
        for line in numbers.chunks(NUMBERS_ON_A_LINE) {
            writeln!(text, "\t{},", line.iter().map(i32::to_string).collect::<Vec<_>>().join(", ")).unwrap();
        }
        text += "} :: { number }\n";
    }
    text + "\nreturn Cases\n"
}

/// With `KINEO_WRITE_CASES` set, this makes the table again first.
#[test]
fn luau_finds_a_name_in_every_case_that_rust_does() {
    if std::env::var_os("KINEO_WRITE_CASES").is_some() {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/Core/Cases.luau"), table()).unwrap();
    }
    let script = "return function(name, text)
        local filter = require('../src/Core/NameFilter')()
        filter.hide(name, '#')
        return filter.apply(text)
    end";
    let luau = Luau::new();
    let hide: mlua::Function = luau.run(script, mlua::Nil);
    let differs = |&letter: &char| {
        let name = format!("x{letter}x");
        let text = format!("{}, {}, {name}{letter}", name.to_uppercase(), name.to_lowercase());
        let mut filter = kineo::NameFilter::default();
        filter.hide(&name, "#");
        hide.call::<String>((&*name, &*text)).unwrap() != filter.apply(&text)
    };
    let different: String = cased().filter(differs).collect();
    let is_same_version = include_str!("../src/Core/Cases.luau").lines().nth(1) == table().lines().nth(1);
    assert!(different.chars().count() <= if is_same_version { 0 } else { MOST_NEWER_LETTERS }, "{different}");
}
