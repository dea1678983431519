//! Anonymising `level.glb`.

use kineo::{Replay, WriteOptions, WriteReport};
use proptest::prelude::*;

use crate::support::replay;

fn chunk(sort: &[u8], content: &[u8]) -> Vec<u8> {
    [&(content.len() as u32).to_le_bytes(), sort, content].concat()
}

fn glb(json: &str, later_chunks: &[u8]) -> Vec<u8> {
    let padded = format!("{json}{}", " ".repeat(json.len().next_multiple_of(4) - json.len()));
    let chunks = [chunk(b"JSON", padded.as_bytes()), later_chunks.to_vec()].concat();
    [b"glTF\x02\0\0\0".as_slice(), &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat()
}

fn anonymised(name: &str, level: &[u8]) -> (Option<Vec<u8>>, WriteReport) {
    let replay = replay("", 1.0, 1, |recorder, _| {
        recorder.label(1, name, Some("account"));
        recorder.attach("level.glb", level)
    });
    let options = WriteOptions::default().anonymise_account("account");
    let (bytes, report) = replay.write_with_report(Vec::new(), &options).unwrap();
    (Replay::from_bytes(bytes).unwrap().attachment("level.glb").unwrap(), report)
}

#[test]
fn names_go_and_meshes_stay_and_other_chunks_are_left_behind() {
    let binary = chunk(b"BIN\0", &[1, 2, 3, 4]);
    let json = r#"{"nodes":[{"name":"EXT_Ann"},{"name":"Ann's base","extras":{"type":"Ann"}}]}   "#;
    let (level, report) = anonymised("Ann", &glb(json, &[binary.clone(), chunk(b"NOTE", b"Ann!")].concat()));
    assert_eq!(level, Some(glb(&json.replace("Ann", "Player 1"), &binary)));
    assert!(report.changed.contains(&"level.glb".into()) && report.warnings.is_empty(), "{report:?}");
}

#[test]
fn a_player_who_is_named_after_a_keyword_breaks_nothing() {
    let json = r#"{"accessors":[{"type":"VEC3"}],"buffers":[{"uri":"data:application/gltf-buffer;base64,A/Bob+AA"}],
        "extensionsUsed":["KHR_lights_punctual"],"images":[{"mimeType":"image/png"}]}"#;
    for name in ["vec3", "Bob", "lights", "png"] {
        let (level, report) = anonymised(name, &glb(json, &[]));
        assert_eq!(level, Some(glb(json, &[])), "{name}");
        assert_eq!(report.warnings, ["`level.glb` has pictures, which stay; they may show a name or a face"]);
    }
}

proptest! {
    #[test]
    fn a_level_that_is_cut_short_or_changed_is_anonymised_or_dropped_with_a_warning(
        length in 0..60_usize,
        changes in prop::collection::vec((0..24_usize, any::<u8>()), 0..2),
    ) {
        let mut level = glb(r#"{"name":"Annabel"}"#, &chunk(b"BIN\0", &[0; 8]));
        for (place, byte) in changes {
            level[place] = byte;
        }
        level.truncate(length);
        match anonymised("Annabel", &level) {
            (Some(level), _) => prop_assert!(crate::support::holds(&level, "Player 1")),
            (None, report) => prop_assert_eq!(report.warnings, ["`level.glb` was dropped, since it is not binary glTF 2"]),
        }
    }
}
