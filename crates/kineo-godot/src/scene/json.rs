//! Any `Variant` but an object, as JSON.
//!
//! What JSON has no form for is `{"godot": ...}`, around what `JSON.from_native` makes of it. No object is ever decoded.

use godot::classes::Json;
use godot::prelude::*;
use serde_json::{Value, json};

const WRAPPER: &str = "godot";
/// An array may contain itself.
const MOST_DEPTH: usize = 16;

pub fn from_variant(variant: &Variant) -> Value {
    encode(variant, MOST_DEPTH)
}

fn encode(variant: &Variant, depth_left: usize) -> Value {
    match variant.get_type() {
        VariantType::NIL | VariantType::OBJECT | VariantType::CALLABLE | VariantType::SIGNAL | VariantType::RID => {
            Value::Null
        }
        VariantType::BOOL => variant.booleanize().into(),
        VariantType::INT => variant.to::<i64>().into(),
        VariantType::FLOAT if variant.to::<f64>().is_finite() => variant.to::<f64>().into(),
        VariantType::STRING => variant.to_string().into(),
        VariantType::ARRAY | VariantType::DICTIONARY if depth_left == 0 => Value::Null,
        VariantType::ARRAY => {
            variant.to::<AnyArray>().iter_shared().map(|item| encode(&item, depth_left - 1)).collect()
        }
        VariantType::DICTIONARY if has_plain_keys(&variant.to()) => {
            let entries = variant.to::<AnyDictionary>();
            entries.iter_shared().map(|(key, item)| (key.to_string(), encode(&item, depth_left - 1))).collect()
        }
        _ => {
            let text = Json::stringify_ex(&Json::from_native(variant)).sort_keys(false).full_precision(true).done();
            json!({ WRAPPER: serde_json::from_str::<Value>(&text.to_string()).unwrap_or_default() })
        }
    }
}

fn has_plain_keys(dictionary: &AnyDictionary) -> bool {
    let is_text = |key: &Variant| matches!(key.get_type(), VariantType::STRING | VariantType::STRING_NAME);
    dictionary.iter_shared().all(|(key, _)| is_text(&key) && key.to_string() != WRAPPER)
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
        Value::Object(members) => match members.get(WRAPPER) {
            Some(native) => Json::to_native(&Json::parse_string(&native.to_string())),
            None => {
                let mut dictionary = VarDictionary::new();
                for (key, item) in members {
                    dictionary.set(key.as_str(), &to_variant(item));
                }
                dictionary.to_variant()
            }
        },
    }
}
