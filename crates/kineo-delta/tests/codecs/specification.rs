//! The codecs' fitted constants are the same in the code as in the specification.

use std::collections::BTreeMap;

/// Reads lines such as `pub(super) const FAST_ALPHA: i64 = 230; // ALPHA[0]`. The comment, if there is one, is the
/// specification's name for the constant.
fn constants_in_code(sources: &[&str]) -> BTreeMap<String, i64> {
    let mut constants = BTreeMap::new();
    for line in sources.iter().flat_map(|source| source.lines()) {
        let Some((_, definition)) = line.split_once(") const ") else { continue };
        let (own_name, rest) = definition.split_once(':').unwrap();
        let (_, rest) = rest.split_once(" = ").unwrap();
        let (value, comment) = rest.split_once(';').unwrap();
        let name = comment.strip_prefix(" // ").unwrap_or(own_name);
        let earlier = constants.insert(name.to_owned(), value.parse().unwrap());
        assert_eq!(earlier, None, "two constants are called {name}");
    }
    constants
}

/// Reads the block that has `marker`, and lists `SETTLED = 75`, `ALPHA = [230, 82]` and so on. An array gives `ALPHA[0]`
/// and `ALPHA[1]`.
fn constants_in_specification(marker: &str) -> BTreeMap<String, i64> {
    let specification = include_str!("../../../../docs/codecs.md");
    let block = specification.split("```").find(|block| block.contains(marker)).unwrap();
    let block = block.replace(", ", ",");
    let words: Vec<&str> = block.split_whitespace().collect();

    let mut constants = BTreeMap::new();
    for window in words.windows(3) {
        let &[name, "=", value] = window else { continue };
        if value.starts_with('[') {
            for (index, element) in value.trim_matches(['[', ']']).split(',').enumerate() {
                constants.insert(format!("{name}[{index}]"), element.parse().unwrap());
            }
        } else {
            constants.insert(name.to_owned(), value.parse().unwrap());
        }
    }
    constants
}

#[test]
fn the_specification_has_the_constants_of_the_predictive_codec() {
    let sources = [include_str!("../../src/adaptive/tuning.rs"), include_str!("../../src/predictive/tuning.rs")];
    assert_eq!(constants_in_code(&sources), constants_in_specification("SETTLED = "));
}

#[test]
fn the_specification_has_the_constants_of_the_balanced_codec() {
    let source = include_str!("../../src/balanced/tuning.rs");
    assert_eq!(constants_in_code(&[source]), constants_in_specification("PUSH_KEPT = "));
}
