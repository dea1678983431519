//! Types and signatures in rustdoc's JSON, as text. Modules, lifetimes' names and parameters' names are left out, since
//! changing those breaks nobody.

use serde_json::Value;

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

/// The name and the content of a serialised enum.
pub(super) fn variant(value: &Value) -> (&str, &Value) {
    let member = value.as_object().and_then(|object| object.iter().next());
    member.map_or((text(value), &Value::Null), |(name, content)| (name, content))
}

fn in_angles(inside: String) -> String {
    if inside.is_empty() { inside } else { format!("<{inside}>") }
}

fn types(values: &Value) -> String {
    joined(list(values).iter().map(type_of), ", ")
}

pub(super) fn type_of(value: &Value) -> String {
    let (kind, inner) = variant(value);
    let mutable = if inner["is_mutable"] == true { "mut " } else { "" };
    match kind {
        "" => "()".into(),
        "resolved_path" => path(inner),
        "generic" | "primitive" => text(inner).into(),
        "tuple" => format!("({})", types(inner)),
        "slice" => format!("[{}]", type_of(inner)),
        "array" => format!("[{}; {}]", type_of(&inner["type"]), text(&inner["len"])),
        "borrowed_ref" if inner["lifetime"] == "'static" => format!("&'static {mutable}{}", type_of(&inner["type"])),
        "borrowed_ref" => format!("&{mutable}{}", type_of(&inner["type"])),
        "raw_pointer" => format!("*{mutable}{}", type_of(&inner["type"])),
        "impl_trait" => format!("impl {}", bounds(inner)),
        "dyn_trait" => format!("dyn {}", joined(list(&inner["traits"]).iter().map(|it| path(&it["trait"])), " + ")),
        "qualified_path" => format!("{}::{}", type_of(&inner["self_type"]), text(&inner["name"])),
        "function_pointer" => format!("fn{}", signature(&inner["sig"])),
        _ => value.to_string(),
    }
}

pub(super) fn path(value: &Value) -> String {
    let name = text(&value["path"]).rsplit("::").next().unwrap_or_default();
    let (kind, inner) = variant(&value["args"]);
    if kind == "parenthesized" {
        return format!("{name}({}) -> {}", types(&inner["inputs"]), type_of(&inner["output"]));
    }
    let arguments = list(&inner["args"]).iter().map(|argument| match variant(argument) {
        ("type", inner) => type_of(inner),
        ("const", inner) => text(&inner["expr"]).into(),
        _ => String::new(),
    });
    let constraints = list(&inner["constraints"]).iter().map(|constraint| match variant(&constraint["binding"]) {
        ("equality", term) => format!("{} = {}", text(&constraint["name"]), type_of(&term["type"])),
        (_, inner) => format!("{}: {}", text(&constraint["name"]), bounds(inner)),
    });
    format!("{name}{}", in_angles(joined(arguments.chain(constraints), ", ")))
}

pub(super) fn bounds(values: &Value) -> String {
    let bound = |value: &Value| match variant(value) {
        ("trait_bound", inner) if inner["modifier"] == "maybe" => format!("?{}", path(&inner["trait"])),
        ("trait_bound", inner) => path(&inner["trait"]),
        ("outlives", lifetime) if lifetime == "'static" => "'static".into(),
        _ => String::new(),
    };
    joined(list(values).iter().map(bound), " + ")
}

pub(super) fn generics(value: &Value) -> String {
    let bounded =
        |name: &str, bounds: String| if bounds.is_empty() { name.into() } else { format!("{name}: {bounds}") };
    let parameters = list(&value["params"]).iter().map(|parameter| match variant(&parameter["kind"]) {
        ("type", inner) if inner["is_synthetic"] != true => {
            let default =
                if inner["default"].is_null() { String::new() } else { format!(" = {}", type_of(&inner["default"])) };
            bounded(text(&parameter["name"]), bounds(&inner["bounds"])) + &default
        }
        ("const", inner) => format!("const {}", type_of(&inner["type"])),
        _ => String::new(),
    });
    let predicates = list(&value["where_predicates"]).iter().filter_map(|predicate| predicate.get("bound_predicate"));
    let predicates = predicates.map(|predicate| bounded(&type_of(&predicate["type"]), bounds(&predicate["bounds"])));
    let all = joined(parameters.chain(predicates), ", ");
    if all.is_empty() { all } else { format!(" with <{all}>") }
}

fn signature(value: &Value) -> String {
    let inputs = joined(list(&value["inputs"]).iter().map(|input| type_of(&input[1])), ", ");
    format!("({inputs}) -> {}", type_of(&value["output"]))
}

pub(super) fn function(value: &Value) -> String {
    let words = ["const", "async", "unsafe"].into_iter().filter(|word| value["header"][format!("is_{word}")] == true);
    let words = joined(words.chain(["fn"]).map(String::from), " ");
    format!("is {words}{}{}", signature(&value["sig"]), generics(&value["generics"]))
}
