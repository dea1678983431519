use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Debug;

use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::*;
use crate::bind::{Content, TextSource};

fn write(value: &impl Serialize) -> Result<(String, TextSource), Mismatch> {
    let mut out = Vec::new();
    let source = JsonWriter::default().write(value, Content::Whole, &mut out)?;
    Ok((String::from_utf8(out).unwrap(), source))
}

/// Returns the JSON, and checks that it reads back. `Debug` tells NaN and -0 apart, which `==` does not.
fn json<T: Serialize + DeserializeOwned + Debug>(value: &T) -> String {
    let (json, _) = write(value).unwrap();
    check(&json).unwrap();
    assert_eq!(format!("{:?}", T::deserialize(JsonReader::new(&json)).unwrap()), format!("{value:?}"));
    json
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Tree {
    Leaf,
    Float(f32, f64),
    Maybe(Option<Option<Box<Tree>>>),
    Map { by_text: BTreeMap<String, Tree>, by_pair: BTreeMap<(i8, bool), Tree> },
    Wide(i128, u128, char),
    List(Vec<Tree>),
}

#[test]
fn ordinary_values_are_ordinary_json() {
    let tree = Tree::List(vec![Tree::Leaf, Tree::Float(0.1, -0.0), Tree::Maybe(None)]);
    assert_eq!(json(&tree), serde_json::to_string(&tree).unwrap());
}

#[test]
fn what_json_cannot_say_gets_a_special_key() {
    assert_eq!(json(&(f32::NAN, f64::NEG_INFINITY)), r#"[{"$float":"NaN"},{"$float":"-Infinity"}]"#);
    assert_eq!(json(&Some(Some(None::<u8>))), r#"{"$some":{"$some":null}}"#);
    assert_eq!(json(&BTreeMap::from([(7, 'a')])), r#"{"$map":[[7,"a"]]}"#);
    assert_eq!(json(&BTreeMap::from([("$some".to_string(), 1)])), r#"{"$map":[["$some",1]]}"#);
}

#[test]
fn hashed_collections_are_written_in_one_order() {
    let map: HashMap<_, _> = ('a'..='e').map(|key| (key, HashSet::from([3, 1, 2]))).collect();
    let expected: BTreeMap<_, _> = ('a'..='e').map(|key| (key, [1, 2, 3])).collect();
    assert_eq!(write(&map).unwrap().0, json(&expected));
}

#[test]
fn only_text_and_large_numbers_can_name_someone() {
    assert_eq!(write(&(Tree::Leaf, 9_999, 1e9)).unwrap().1, TextSource::Variants);
    assert_eq!(write(&"Ada").unwrap().1, TextSource::Anywhere);
    assert_eq!(write(&10_000).unwrap().1, TextSource::Anywhere);
}

#[test]
fn whatever_is_not_too_deep_to_write_can_be_read() {
    let mut tree = Tree::Leaf;
    while write(&tree).is_ok() {
        json(&tree);
        tree = Tree::Map { by_text: BTreeMap::new(), by_pair: BTreeMap::from([((0, true), tree)]) };
    }
    let bottomless = "[".repeat(100_000) + &"]".repeat(100_000);
    let error = serde_json::Value::deserialize(JsonReader::new(&bottomless)).unwrap_err();
    assert_eq!(error.to_string(), "it is nested more than 64 deep");
}

fn trees() -> impl Strategy<Value = Tree> {
    let leaf = prop_oneof![
        Just(Tree::Leaf),
        (prop::num::f32::ANY, prop::num::f64::ANY).prop_map(|(a, b)| Tree::Float(a, b)),
        any::<(i128, u128, char)>().prop_map(|(a, b, c)| Tree::Wide(a, b, c)),
    ];
    leaf.prop_recursive(4, 24, 3, |tree| {
        let by_text = prop::collection::btree_map("[$a\"\\\\]{0,2}|\\$map", tree.clone(), 0..3);
        let by_pair = prop::collection::btree_map(any::<(i8, bool)>(), tree.clone(), 0..3);
        prop_oneof![
            prop::option::of(prop::option::of(tree.clone().prop_map(Box::new))).prop_map(Tree::Maybe),
            (by_text, by_pair).prop_map(|(by_text, by_pair)| Tree::Map { by_text, by_pair }),
            prop::collection::vec(tree, 0..3).prop_map(Tree::List),
        ]
    })
}

proptest! {
    #[test]
    fn every_value_reads_back_exactly(tree in trees()) {
        json(&tree);
    }
}
