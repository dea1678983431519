//! A config from JavaScript. `js/config.js` is the other half.

use std::slice::Iter;

use kineo::{Config, Value};

use crate::{Failure, Result, tape};

/// The tape has each key at the top of the config, and then its value.
pub(crate) fn read(numbers: &[f64], bytes: &[u8]) -> Result<Config> {
    let values = tape::read(numbers, bytes)?;
    let mut values = values.iter();
    let mut builder = Config::builder();
    while values.len() > 0 {
        let (key, value) = read_entry(&mut values).ok_or_else(|| Failure::usage("the config is malformed"))?;
        builder = builder.set(&[key], value);
    }
    Ok(builder.build()?)
}

fn read_entry<'a>(values: &mut Iter<'_, Value<'a>>) -> Option<(&'a str, toml::Value)> {
    let Value::Text(key) = *values.next()? else { return None };
    Some((key, read_value(values)?))
}

/// A table is its count of entries, which follow. A list is the complement of its count of items.
fn read_value(values: &mut Iter<'_, Value<'_>>) -> Option<toml::Value> {
    match *values.next()? {
        Value::Text(text) => Some(text.into()),
        Value::Float(number) => Some(number.into()),
        Value::Bool(flag) => Some(flag.into()),
        Value::Int(count @ 0..) => {
            let mut table = toml::Table::new();
            for _ in 0..count {
                let (key, value) = read_entry(values)?;
                table.insert(key.into(), value);
            }
            Some(toml::Value::Table(table))
        }
        Value::Int(complement) => {
            let mut items = Vec::new();
            for _ in 0..!complement {
                items.push(read_value(values)?);
            }
            Some(toml::Value::Array(items))
        }
        _ => None,
    }
}
