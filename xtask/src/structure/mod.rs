//! The rules that keep the code in layers.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::shell::root;

const FACADE: &str = "crates/kineo/src";

/// For each top-level module, those that it imports, each with a file that does so.
type Graph = BTreeMap<String, BTreeMap<String, String>>;

pub(crate) fn check() -> Result<()> {
    refuse_hidden_items()?;
    let graph = import_graph(&root().join(FACADE))?;
    ensure!(graph.values().any(|imports| !imports.is_empty()), "no imports were found in {FACADE}");
    if let Some(circle) = find_circle(&graph) {
        let mut steps = String::new();
        for pair in circle.windows(2) {
            steps += &format!("\n  {} imports `{}`", graph[pair[0]][pair[1]], pair[1]);
        }
        bail!("the facade's modules import each other in a circle; move what they share beneath them:{steps}");
    }
    Ok(())
}

/// If no crate has a hidden item, none can use another's.
fn refuse_hidden_items() -> Result<()> {
    for folder in root().join("crates").read_dir()? {
        for file in rust_files(&folder?.path().join("src"))? {
            let has_hidden_item = fs::read_to_string(&file)?.contains("doc(hidden)");
            ensure!(!has_hidden_item, "{} hides an item; make it private, or document it", file.display());
        }
    }
    Ok(())
}

fn rust_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir().with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(rust_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    Ok(files)
}

/// Unit tests are left out, since they may use anything to set a scene.
fn import_graph(source: &Path) -> Result<Graph> {
    let owners = imports::reexports(&fs::read_to_string(source.join("lib.rs"))?)?;
    let mut graph = Graph::new();
    for file in rust_files(source)? {
        let relative = file.strip_prefix(source)?;
        let without_extension = relative.with_extension("");
        let path: Vec<_> =
            without_extension.iter().filter_map(|part| part.to_str()).filter(|&part| part != "mod").collect();
        if path == ["lib"] || path.contains(&"tests") {
            continue;
        }
        let module = path[0];
        let names = imports::names_from_root(&fs::read_to_string(&file)?, path.len());
        let names = names.with_context(|| relative.display().to_string())?;

        let imported = graph.entry(module.into()).or_default();
        for name in names {
            let owner = owners.get(&name).unwrap_or(&name);
            if owner != module {
                imported.insert(owner.clone(), relative.display().to_string());
            }
        }
    }
    Ok(graph)
}

/// Returns modules that each import the next, where the last is the first again.
fn find_circle(graph: &Graph) -> Option<Vec<&str>> {
    let mut cleared = BTreeSet::new();
    graph.keys().find_map(|module| search(graph, module, &mut Vec::new(), &mut cleared))
}

fn search<'a>(
    graph: &'a Graph,
    module: &'a str,
    trail: &mut Vec<&'a str>,
    cleared: &mut BTreeSet<&'a str>,
) -> Option<Vec<&'a str>> {
    if let Some(start) = trail.iter().position(|&earlier| earlier == module) {
        return Some([&trail[start..], &[module]].concat());
    }
    if cleared.contains(module) {
        return None;
    }
    trail.push(module);
    for imported in graph.get(module).into_iter().flat_map(BTreeMap::keys) {
        if let Some(circle) = search(graph, imported, trail, cleared) {
            return Some(circle);
        }
    }
    trail.pop();
    cleared.insert(module);
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn circle_in(files: &[(&str, &str)]) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, code) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, code).unwrap();
        }
        let graph = import_graph(folder.path()).unwrap();
        find_circle(&graph).map(|circle| circle.join(" "))
    }

    #[test]
    fn a_circle_is_found_however_the_import_is_spelled() {
        let lib = ("lib.rs", "pub use top::{Other, Top}; pub use top::Inner as Alias;");
        let top = ("top/mod.rs", "use crate::middle::Thing;");
        let middle = ("middle.rs", "use crate::{low::{self, X}, Unknown};");
        for upwards in [
            "use crate::top::Top;",
            "use crate::{Unknown, Top};",
            "fn f() { crate::Alias::new(); }",
            "use super::super::top;",
            "mod inner { use super::super::super::Top; }",
        ] {
            assert_eq!(circle_in(&[lib, top, middle, ("low/part.rs", upwards)]).as_deref(), Some("low top middle low"));
        }
        for harmless in
            ["/// [`Top`](crate::Top)\nstruct X;", "use super::top;", "#[cfg(test)] mod tests { use crate::Top; }"]
        {
            assert_eq!(circle_in(&[lib, top, middle, ("low/part.rs", harmless)]), None, "{harmless}");
        }
    }
}
