//! Any `Variant` but an object, as JSON.
//!
//! What JSON has no form for is an object with one of the marks below as its only key. The marks are no words, and all
//! text stays text, so anonymising replaces names and breaks nothing.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::obj::EngineEnum;
use godot::prelude::*;
use serde_json::{Value, json};

const STRING_NAME: &str = "$&";
const NODE_PATH: &str = "$^";
/// Two or three numbers.
const VECTOR: &str = "$#";
/// A dictionary, as a list of keys and values.
const PAIRS: &str = "${";
/// Any other value, as the hex digits of `var_to_bytes`.
const ENCODED: &str = "$=";
const MARK_START: char = '$';

/// An array may contain itself.
const MOST_DEPTH: usize = 16;
/// These can lead to live objects.
const REFERENCES: [VariantType; 4] =
    [VariantType::OBJECT, VariantType::CALLABLE, VariantType::SIGNAL, VariantType::RID];
const CONTAINERS: [VariantType; 2] = [VariantType::ARRAY, VariantType::DICTIONARY];

pub fn from_variant(variant: &Variant) -> Value {
    encode(variant, MOST_DEPTH)
}

fn encode(variant: &Variant, depth_left: usize) -> Value {
    let inner = |item: &Variant| encode(item, depth_left - 1);
    match variant.get_type() {
        sort if REFERENCES.contains(&sort) || (CONTAINERS.contains(&sort) && depth_left == 0) => Value::Null,
        VariantType::NIL => Value::Null,
        VariantType::BOOL => variant.booleanize().into(),
        VariantType::INT => variant.to::<i64>().into(),
        VariantType::FLOAT if variant.to::<f64>().is_finite() => variant.to::<f64>().into(),
        VariantType::STRING => variant.to_string().into(),
        VariantType::STRING_NAME => json!({ STRING_NAME: variant.to_string() }),
        VariantType::NODE_PATH => json!({ NODE_PATH: variant.to_string() }),
        VariantType::VECTOR2 if variant.to::<Vector2>().is_finite() => {
            json!({ VECTOR: variant.to::<Vector2>().to_array() })
        }
        VariantType::VECTOR3 if variant.to::<Vector3>().is_finite() => {
            json!({ VECTOR: variant.to::<Vector3>().to_array() })
        }
        VariantType::PACKED_STRING_ARRAY => {
            variant.to::<PackedStringArray>().as_slice().iter().map(GString::to_string).collect()
        }
        VariantType::ARRAY => variant.to::<AnyArray>().iter_shared().map(|item| inner(&item)).collect(),
        VariantType::DICTIONARY => {
            let entries: Vec<_> = variant.to::<AnyDictionary>().iter_shared().collect();
            if entries.iter().all(|(key, _)| is_plain_key(key)) {
                return entries.iter().map(|(key, item)| (key.to_string(), inner(item))).collect();
            }
            json!({ PAIRS: Vec::from_iter(entries.iter().map(|(key, item)| [inner(key), inner(item)])) })
        }
        _ => json!({ ENCODED: hex::encode(var_to_bytes(variant).as_slice()) }),
    }
}

/// A dictionary takes a `String` and a `StringName` for the same key.
fn is_plain_key(key: &Variant) -> bool {
    matches!(key.get_type(), VariantType::STRING | VariantType::STRING_NAME) && !key.to_string().starts_with(MARK_START)
}

pub fn to_variant(json: &Value) -> Variant {
    match json {
        Value::Null => Variant::nil(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(items) => items.iter().map(to_variant).collect::<VarArray>().to_variant(),
        Value::Object(members) => match members.iter().next() {
            Some((mark, content)) if mark.starts_with(MARK_START) => decode_marked(mark, content).unwrap_or_default(),
            _ => dictionary(members.iter().map(|(key, item)| (key.to_variant(), to_variant(item)))),
        },
    }
}

fn dictionary(entries: impl Iterator<Item = (Variant, Variant)>) -> Variant {
    let mut dictionary = VarDictionary::new();
    for (key, item) in entries {
        dictionary.set(&key, &item);
    }
    dictionary.to_variant()
}

fn decode_marked(mark: &str, content: &Value) -> Option<Variant> {
    match mark {
        STRING_NAME => Some(StringName::from(content.as_str()?).to_variant()),
        NODE_PATH => Some(NodePath::from(content.as_str()?).to_variant()),
        VECTOR => match *serde_json::from_value::<Vec<real>>(content.clone()).ok()? {
            [x, y] => Some(Vector2::new(x, y).to_variant()),
            [x, y, z] => Some(Vector3::new(x, y, z).to_variant()),
            _ => None,
        },
        PAIRS => Some(dictionary(content.as_array()?.iter().map(|pair| (to_variant(&pair[0]), to_variant(&pair[1]))))),
        ENCODED => {
            // The first byte is the type.
            let bytes = hex::decode(content.as_str()?).ok()?;
            let sort = VariantType::try_from_ord((*bytes.first()?).into())?;
            (!REFERENCES.contains(&sort) && !CONTAINERS.contains(&sort)).then(|| bytes_to_var(&bytes.into()))
        }
        _ => None,
    }
}
