//! The Luau functions that the manual names, from their source.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::Lines;

const MANUAL: [&str; 2] = ["crates/kineo-luau/README.md", "docs/roblox.md"];
/// The tables whose functions users call, or that the server hands on.
const OBJECTS: [&str; 7] = ["recorder", "replay", "player", "Text", "rounds", "archive", "upkeep"];
/// The modules that return a frozen table of functions, and what users call that.
const FACADES: [(&str, &str); 4] =
    [("Kineo", "init"), ("Core", "Core/init"), ("server", "Server/Start"), ("client", "Client/Start")];

pub(super) fn list(checkout: &Path) -> Result<Lines> {
    let manual = MANUAL.iter().map(|page| fs::read_to_string(checkout.join(page))).collect::<Result<String, _>>()?;
    let is_documented = |name: &str| [format!("`{name}`"), format!("{name}(")].iter().any(|form| manual.contains(form));
    let source = checkout.join("crates/kineo-luau/src");

    let mut lines = Lines::new();
    for (facade, module) in FACADES {
        let text = fs::read_to_string(source.join(format!("{module}.luau")))?;
        let members = text.split_once("return table.freeze({").map_or("", |(_, members)| members);
        for (name, value) in members.lines().filter_map(|line| line.trim().split_once(" = ")) {
            if is_documented(name) {
                lines.extend(describe(&format!("{facade}.{name}"), value.strip_prefix("function").unwrap_or_default()));
            }
        }
    }
    for folder in ["Core", "Server"] {
        for file in source.join(folder).read_dir()? {
            let path = file?.path();
            // A folder holds the insides of one module.
            if path.is_dir() {
                continue;
            }
            let text = fs::read_to_string(path)?;
            for (name, signature) in text.split("function ").filter_map(|rest| Some(rest.split_at(rest.find('(')?))) {
                let is_public = |(object, member)| OBJECTS.contains(&object) && is_documented(member);
                if name.split_once('.').is_some_and(is_public) {
                    lines.extend(describe(name, signature));
                }
            }
        }
    }
    Ok(lines)
}

/// A line for the function, for each parameter's type, and for any result. `signature` starts at its parameters.
fn describe(name: &str, signature: &str) -> Vec<String> {
    let mut lines = vec![name.to_string()];
    let (mut depth, mut start) = (0, 1);
    for (at, character) in signature.char_indices() {
        depth += i32::from("({".contains(character)) - i32::from(")}".contains(character));
        if depth == 0 || (depth == 1 && character == ',') {
            if let Some((_, kind)) = signature.get(start..at).and_then(|parameter| parameter.split_once(':')) {
                lines.push(format!("{name} argument {}: {}", lines.len(), kind.trim()));
            }
            start = at + 1;
        }
        if depth == 0 {
            let result = signature[start..].lines().next().and_then(|rest| rest.strip_prefix(": "));
            lines.extend(result.map(|result| format!("{name} returns {result}")));
            break;
        }
    }
    lines
}
