use std::fs;
use std::path::Path;

use crate::Luau;

#[test]
fn the_conformance_files_read_as_expected_and_compressed_ones_are_refused_by_name() {
    let (luau, folder) = (Luau::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance"));
    let mut names = Vec::new();
    for prefix in ["", "structure/"] {
        let files = folder.join(prefix).read_dir().unwrap();
        names.extend(files.map(|file| format!("{prefix}{}", file.unwrap().file_name().display())));
    }
    names.retain(|name| name.ends_with(".kineo"));
    assert!(names.len() >= 29);
    for name in names {
        let file = luau.bytes(&fs::read(folder.join(&name)).unwrap());
        if let Some(method) = ["gzip", "zstd"].into_iter().find(|method| name.contains(method)) {
            let (_, refusal): (bool, String) = luau.run("return pcall(Kineo.open, input)", file);
            assert!(refusal.contains(&format!("compressed with {method}")), "{refusal}");
            continue;
        }
        let expected = fs::read(folder.join(format!("{}.json", name.split(['-', '.']).next().unwrap()))).unwrap();
        let input = [
            mlua::Value::String(luau.bytes(name.as_bytes())),
            mlua::Value::String(file),
            luau.json(&serde_json::from_slice(&expected).unwrap()),
        ];
        let script = "local Describe = require('./describe')
            Describe.same(input[1], Describe.contents(Kineo, Kineo.open(input[2]), input[3]), input[3])";
        luau.run::<()>(script, input);
    }
}

#[test]
fn text_goes_both_ways_and_a_lost_chunk_is_named() {
    let luau = Luau::new();
    for (size, limit) in (0..40).map(|size| (size, 64)).chain([(999, 64), (999, 101), (200_000, 3_999_000)]) {
        let (bytes, key) = (Vec::from_iter((0..size).map(|at: u32| (at * 7919 % 257) as u8)), "a-key-of-nineteen--é");
        let script = format!(
            "local all = {{}}; for _, it in Kineo.splitText('{key}', input, {limit}) do all[it.key] = it.value end; return all"
        );
        let ours: std::collections::HashMap<String, String> = luau.run(&script, luau.bytes(&bytes));
        assert!(ours.values().all(|value| value.len() <= limit));
        assert_eq!(kineo_text::join(key, &ours[key], |key| ours.get(key)).unwrap(), bytes);

        for encoding in [kineo_text::Encoding::Base91, kineo_text::Encoding::Base64] {
            let entries = kineo_text::split(
                key,
                &bytes,
                &kineo_text::Options::default().with_limit(limit).with_encoding(encoding),
            )
            .unwrap();
            let join = |skip| {
                let table =
                    luau.lua.create_table_from(entries.iter().skip(skip).map(|it| (&*it.key, &*it.value))).unwrap();
                let script =
                    format!("return select(2, pcall(Kineo.joinText, '{key}', function(key) return input[key] end))");
                luau.run::<mlua::String>(&script, table).as_bytes().to_vec()
            };
            assert_eq!(join(0), bytes);
            assert_eq!(String::from_utf8(join(1)).unwrap(), format!("key \"{}\" is missing", entries[0].key));
        }
    }
}
