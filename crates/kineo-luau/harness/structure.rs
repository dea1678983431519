//! Replays that have a structure, late events or chapters.

use std::fs;
use std::path::Path;

use crate::Luau;
use crate::agreement::assert_rewrites_alike;
use crate::roblox::run_all;

/// Far more than the tests need, and far less than their records ask for.
const MOST_MEMORY: usize = 256 << 20;

#[test]
fn values_nest_and_mistakes_are_refused() {
    run_all("./structure");
}

#[test]
fn hostile_records_cost_bounded_memory() {
    let luau = Luau::new();
    luau.lua.set_memory_limit(MOST_MEMORY).unwrap();
    luau.run::<()>("require('./hostile')", mlua::Nil);
}

#[test]
fn the_conformance_files_are_rewritten_alike() {
    let luau = Luau::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance/structure");
    for name in ["parents", "filtered", "layers", "late", "rolled", "chapters", "facing", "names"] {
        let file = fs::read(folder.join(format!("{name}.kineo"))).unwrap();
        assert_rewrites_alike(&luau, &file, None, Some("user-2"));
        assert_rewrites_alike(&luau, &file, Some([0.2, 2.4]), None);
    }
}
