//! The JSON of an `any` field.

use serde_json::value::RawValue;

/// Returns the JSON without any space between its tokens, so that it fits on one line. Each token stays as it is
/// written, because parsing could round a number.
pub(crate) fn compact(json: &str) -> serde_json::Result<String> {
    serde_json::from_str::<&RawValue>(json)?;

    let mut compact = String::with_capacity(json.len());
    let mut in_string = false;
    let mut is_escaped = false;
    for character in json.chars() {
        if in_string || !character.is_ascii_whitespace() {
            compact.push(character);
        }
        if character == '"' && !is_escaped {
            in_string = !in_string;
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    Ok(compact)
}

/// Returns what is wrong with some JSON, without the place.
pub(crate) fn fault(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_space_outside_strings_goes() {
        let json = " {\r\n\t\"a \\\" b\" : [ 1.50 , 340282366920938463463374607431768211455, \"\\\\\" , \" \" ] } ";
        assert_eq!(compact(json).unwrap(), r#"{"a \" b":[1.50,340282366920938463463374607431768211455,"\\"," "]}"#);
        assert!(compact("1 2").is_err());
    }
}
