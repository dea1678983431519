//! Finding what a Rust file takes from the root of its crate. Comments and strings do not count.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, anyhow, bail};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The tokens of `super::` or `crate::`.
const SEGMENT_TOKENS: usize = 3;

fn tokens_of(code: &str) -> Result<Vec<TokenTree>> {
    let stream: TokenStream = code.parse().map_err(|error| anyhow!("this is not Rust: {error}"))?;
    Ok(stream.into_iter().collect())
}

/// Whether the tokens start with these words and marks.
fn starts_with(tokens: &[TokenTree], words: &[&str]) -> bool {
    let is_word = |token: &TokenTree, word: &str| match token {
        TokenTree::Ident(name) => name == word,
        TokenTree::Punct(mark) => word.starts_with(mark.as_char()),
        TokenTree::Group(_) | TokenTree::Literal(_) => false,
    };
    tokens.len() >= words.len() && tokens.iter().zip(words).all(|(token, word)| is_word(token, word))
}

/// Returns the module or crate behind each name that `lib.rs` re-exports.
pub(super) fn reexports(lib: &str) -> Result<BTreeMap<String, String>> {
    let mut owners = BTreeMap::new();
    for statement in tokens_of(lib)?.split(|token| token.to_string() == ";") {
        let Some(start) = statement.iter().position(|token| token.to_string() == "use") else { continue };
        let [owner, rest @ ..] = &statement[start + 1..] else { continue };
        let rest = TokenStream::from_iter(rest.iter().cloned()).to_string();
        for name in rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
            owners.insert(name.to_string(), owner.to_string());
        }
    }
    Ok(owners)
}

/// Returns the first name of each path that starts at the crate's root. The file's module is `depth` below that.
pub(super) fn names_from_root(code: &str, depth: usize) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    collect(&tokens_of(code)?, depth, &mut names)?;
    Ok(names)
}

fn collect(tokens: &[TokenTree], depth: usize, names: &mut BTreeSet<String>) -> Result<()> {
    for (index, token) in tokens.iter().enumerate() {
        if let Some(first) = first_after_root(&tokens[index..], depth) {
            add_names(first, names)?;
        }
        let TokenTree::Group(group) = token else { continue };
        let heading = &tokens[index.saturating_sub(2)..index];
        if starts_with(heading, &["mod", "tests"]) {
            continue;
        }
        let is_module = group.delimiter() == Delimiter::Brace && starts_with(heading, &["mod"]);
        let inner: Vec<_> = group.stream().into_iter().collect();
        collect(&inner, depth + usize::from(is_module), names)?;
    }
    Ok(())
}

/// If the tokens start with `crate::`, or with enough of `super::` to reach the root, returns what follows.
fn first_after_root(mut tokens: &[TokenTree], depth: usize) -> Option<&TokenTree> {
    if starts_with(tokens, &["crate", ":", ":"]) {
        return tokens.get(SEGMENT_TOKENS);
    }
    for _ in 0..depth {
        if !starts_with(tokens, &["super", ":", ":"]) {
            return None;
        }
        tokens = &tokens[SEGMENT_TOKENS..];
    }
    tokens.first()
}

/// `token` is a name, or a list of paths in braces.
fn add_names(token: &TokenTree, names: &mut BTreeSet<String>) -> Result<()> {
    match token {
        TokenTree::Ident(name) => {
            names.insert(name.to_string());
        }
        TokenTree::Group(list) => {
            let tokens: Vec<_> = list.stream().into_iter().collect();
            for first in tokens.split(|token| token.to_string() == ",").filter_map(<[_]>::first) {
                add_names(first, names)?;
            }
        }
        TokenTree::Punct(_) | TokenTree::Literal(_) => bail!("name what you import from the crate's root, without `*`"),
    }
    Ok(())
}
