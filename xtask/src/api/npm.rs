//! What the npm package exports, from the declarations that TypeScript makes of it.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::Lines;
use crate::browser::node_tool;
use crate::shell;

/// The modules whose types users can reach.
const MODULES: [&str; 8] = ["index", "module", "player", "recorder", "replay", "store", "text", "types"];
const THREE_MODULES: [&str; 3] = ["three/index", "three/player", "three/recorder"];

pub(super) fn list(checkout: &Path) -> Result<Lines> {
    let folder = tempfile::tempdir()?;
    let mut tsc = node_tool("npx --no -- tsc --noCheck --removeComments --project")?;
    shell::run(tsc.arg(checkout.join("crates/kineo-web")).arg("--outDir").arg(folder.path()))?;

    let read = |module: &str| fs::read_to_string(folder.path().join(format!("{module}.d.ts")));
    // The first release has no adapter for three.js.
    let has_three = checkout.join("crates/kineo-web/js/three").exists();
    let three_modules = THREE_MODULES.into_iter().filter(|_| has_three);
    let index = read("index")? + &if has_three { read("three/index")? } else { String::new() };
    let exports = index.lines().filter_map(|line| line.strip_prefix("export { ")?.split(" }").next());
    let exports: Vec<_> = exports.flat_map(|names| names.split(", ")).collect();
    let mut lines: Lines = exports.iter().map(|name| format!("export {name}")).collect();
    for module in MODULES.into_iter().chain(three_modules) {
        lines.extend(flatten(&read(module)?, &exports));
    }
    Ok(lines)
}

/// The first word that is no keyword.
fn name_in(line: &str) -> &str {
    let keywords = ["", "export", "declare", "class", "function", "type", "const", "readonly", "get", "set", "static"];
    let mut words = line.split(|character: char| !character.is_alphanumeric());
    words.find(|word| !keywords.contains(word)).unwrap_or_default()
}

/// Each line, after the names of whatever it is nested in, so that a new member changes no other line.
fn flatten(declarations: &str, exports: &[&str]) -> Vec<String> {
    let (mut lines, mut parents) = (Vec::new(), Vec::new());
    let mut is_public = false;
    for line in declarations.lines().map(str::trim) {
        if parents.is_empty() {
            is_public =
                line.starts_with("export type") || (line.contains(" declare ") && exports.contains(&name_in(line)));
        }
        if is_public && !["}", "};", "#private;"].contains(&line) {
            lines.push(format!("{}{}", parents.concat(), without_patterns(line)));
        }
        match (line.starts_with('}'), line.ends_with('{')) {
            (true, false) => _ = parents.pop(),
            (false, true) => parents.push(format!("{}: ", name_in(line))),
            _ => {}
        }
    }
    lines
}

/// A parameter such as `{ id, ...rest }` names its options again, and gains each new one.
fn without_patterns(line: &str) -> String {
    match line.split_once("{ ").and_then(|(before, rest)| Some((before, rest.split_once(" }")?.1))) {
        Some((before, after)) => format!("{before}options{}", without_patterns(after)),
        None => line.into(),
    }
}
